"""Where the sun and the moon are at an hour, and what light they and the sky give."""

import math
from bisect import bisect_right
from functools import lru_cache

import numpy as np

from editor.document.artwork.art import color_bytes
from editor.document.light.day import TEMPERATE, Day, Key
from renderer.model.arrays import Array
from renderer.model.light import LOWEST_SUN, Daylight

_AXIAL_TILT = 23.44
_SOURCES = "sun", "moon", "sky"
_MOON_HIGH = 17.0  # Near 45 degrees and south, every shadow would hide behind its caster.


def sun_position(day: Day, hour: float) -> tuple[float, float]:
    """Azimuth and elevation in degrees. The elevation is negative at night."""
    if day.path == "arc":
        turn = (solar_hour(day, hour) - 6) / 12 * math.pi
        return (90 + math.degrees(turn) + day.turn) % 360, day.noon_elevation * math.sin(turn)
    latitude, declination = math.radians(day.latitude), _declination(day)
    angle = math.radians((hour - 12) * 15)
    meridian = math.cos(declination) * math.cos(angle)
    east = -math.cos(declination) * math.sin(angle)
    north = math.sin(declination) * math.cos(latitude) - meridian * math.sin(latitude)
    up = math.sin(declination) * math.sin(latitude) + meridian * math.cos(latitude)
    azimuth, elevation = math.atan2(east, north), math.atan2(up, math.hypot(east, north))
    return (math.degrees(azimuth) + day.turn) % 360, math.degrees(elevation)


def daytime(day: Day) -> tuple[float, float]:
    """The hours of sunrise and sunset. A polar day or night keeps a minute of the other."""
    if day.path == "arc":
        return day.sunrise, day.sunset
    cosine = -math.tan(math.radians(day.latitude)) * math.tan(_declination(day))
    half = min(max(math.degrees(math.acos(min(max(cosine, -1), 1))) / 15, 0.01), 11.99)
    return 12 - half, 12 + half


def solar_hour(day: Day, hour: float) -> float:
    """The hour on the keys' clock, where the sun rises at 6 and sets at 18."""
    return _retimed(hour, daytime(day), (6, 18))


def clock_hour(day: Day, solar: float) -> float:
    """The inverse of `solar_hour`."""
    return _retimed(solar, (6, 18), daytime(day))


def daylight(day: Day, hour: float, sun: tuple[float, float] | None = None) -> Daylight:
    """One body casts at a time. Each fades to nothing at the horizon, so the light never jumps."""
    solar = solar_hour(day, hour)
    azimuth, elevation = sun or sun_position(day, hour)
    (direct, moon, sky), strength = _blend(day, solar), 1.0
    if sun is None and elevation < 0:
        turn = (solar - 18) % 24 / 12 * math.pi
        azimuth = (90 + math.degrees(turn) + day.turn) % 360
        # The moon waits for the dusk to deepen.
        direct, strength = moon, _fade(-elevation / (3 * LOWEST_SUN))
        elevation = max(_MOON_HIGH * math.sin(turn), 0) + 3 * LOWEST_SUN
    strength *= _fade(elevation / LOWEST_SUN)
    return Daylight(azimuth, elevation, tuple(part * strength for part in direct), tuple(sky), hour)


def linear_color(color: str) -> Array:
    """Colours are squared to make them linear, as the shaders do."""
    return np.square(color_bytes(color)[:3] / 255)


def _retimed(hour: float, old: tuple[float, float], new: tuple[float, float]) -> float:
    """Stretches a day and its night from one sunrise and sunset to another."""
    since, length, new_length = (hour - old[0]) % 24, old[1] - old[0], new[1] - new[0]
    if since <= length:
        return (new[0] + since / length * new_length) % 24
    return (new[1] + (since - length) / (24 - length) * (24 - new_length)) % 24


@lru_cache(maxsize=8)
def _keyed_light(keys: tuple[Key, ...]) -> tuple[list[float], list[list[float]]]:
    """The keys' hours in order, a day before and after too, and the sun, moon and sky at each."""
    keys = tuple(sorted(keys, key=lambda key: key.hour % 24))
    colors = [
        [linear_color(getattr(key, name)) * getattr(key, f"{name}_strength") for name in _SOURCES]
        for key in keys
    ]
    hours = [key.hour % 24 + day for day in (-24, 0, 24) for key in keys]
    return hours, np.reshape(colors, (len(keys), -1)).tolist() * 3


def _blend(day: Day, solar: float) -> list[list[float]]:
    hours, colors = _keyed_light(day.keys)
    after = bisect_right(hours, solar)
    share = (solar - hours[after - 1]) / (hours[after] - hours[after - 1])
    pairs = zip(colors[after - 1], colors[after], strict=True)
    blended = [early * (1 - share) + late * share for early, late in pairs]
    return [blended[:3], blended[3:6], blended[6:]]


def _declination(day: Day) -> float:
    return math.radians(-_AXIAL_TILT * math.cos(2 * math.pi * (day.day_of_year + 10) / 365))


def _fade(amount: float) -> float:
    amount = min(max(amount, 0), 1)
    return amount * amount * (3 - 2 * amount)


def _graded(sun: str, sun_gain: float, sky: str, sky_gain: float) -> tuple[Key, ...]:
    """The temperate day, leaning halfway toward other colours."""

    def lean(color: str, toward: str) -> str:
        mixed = color_bytes(color)[:3] // 2 + color_bytes(toward)[:3] // 2
        return "#" + mixed.tobytes().hex()

    return tuple(
        Key(
            key.hour,
            lean(key.sun, sun),
            round(key.sun_strength * sun_gain, 2),
            lean(key.sky, sky) if key.sun_strength else key.sky,
            round(key.sky_strength * (sky_gain if key.sun_strength else 1), 2),
        )
        for key in TEMPERATE
    )


PRESETS = {
    "Temperate": Day(),
    "Desert": Day(noon_elevation=80, softness=0.5, keys=_graded("#ffe0a0", 1.15, "#e0c0a8", 0.95)),
    "Winter": Day(
        sunrise=8, sunset=16.5, noon_elevation=22, keys=_graded("#ffe8e0", 1.1, "#a8c8ff", 1.15)
    ),
    "Overcast": Day(keys=_graded("#e8ecf0", 0.25, "#d0d4d8", 1.45)),
    "Enchanted": Day(noon_elevation=40, keys=_graded("#ffc0e0", 1.1, "#70c8d8", 1.0)),
}
