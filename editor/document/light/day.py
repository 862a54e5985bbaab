"""The day and the weather, as a world stores them."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from editor.document.errors import Error
from editor.document.fields import Color, Degrees, Fraction, Hour, Record, Strength, checked


class Key(Record, frozen=True):
    """The light at one hour, on a clock where the sun rises at 6 and sets at 18."""

    hour: Hour
    sun: Color
    sun_strength: Strength
    sky: Color
    sky_strength: Strength
    moon: Color = "#a9c2ff"
    moon_strength: Strength = 0.2


TEMPERATE = (
    Key(0.0, "#ff7a45", 0.0, "#6578c8", 0.3),
    Key(4.6, "#ff7a45", 0.0, "#6578c8", 0.3),
    Key(5.5, "#ff7a45", 0.6, "#9092e4", 0.6),
    Key(6.2, "#ff9a68", 1.7, "#d8b4d0", 0.64),
    Key(7.5, "#ffd9a8", 1.3, "#b9c8ee", 0.55),
    Key(10.0, "#fff3dc", 0.9, "#bfd2f2", 0.56),
    Key(14.0, "#fff3dc", 0.9, "#bfd2f2", 0.56),
    Key(16.2, "#ffdca4", 1.3, "#b8c6ec", 0.54),
    Key(17.3, "#ffb86b", 2.0, "#b0b0e2", 0.53),
    Key(17.9, "#ff8850", 2.0, "#dcaec8", 0.68),
    Key(18.6, "#ff6a4a", 0.6, "#868ce8", 0.66),
    Key(19.6, "#ff6a4a", 0.0, "#6578c8", 0.3),
)


class Day(Record, frozen=True):
    path: Literal["arc", "latitude"] = "arc"
    sunrise: Annotated[float, Meta(ge=1, le=11)] = 5.5  # These three shape the arc.
    sunset: Annotated[float, Meta(ge=13, le=23)] = 19.0
    noon_elevation: Annotated[float, Meta(ge=5, le=90)] = 66.0
    latitude: Annotated[float, Meta(ge=-90, le=90)] = 48.0  # These two give the true path.
    day_of_year: Annotated[int, Meta(ge=1, le=366)] = 130
    turn: Degrees = 0.0  # Added to every azimuth.
    softness: Fraction = 1.0  # 1 spreads a far shadow's edge over about 12 px.
    contact: Fraction = 0.6
    dapple: Fraction = 0.0  # Flecks of sun through the crowns of what sways.
    keys: Annotated[tuple[Key, ...], Meta(min_length=1, max_length=96)] = TEMPERATE


class Weather(Record, frozen=True):
    wind: Fraction = 0.0
    wind_from: Degrees = 270.0
    clouds: Fraction = 0.0
    mist: Fraction = 0.0
    mist_height: Annotated[float, Meta(ge=1, le=4096)] = 40.0


_CLOCK = re.compile(r"(\d{1,2})(?:[:h](\d\d)(?::(\d\d))?|([.,]\d+))?\s*(?:([ap])\.?m?\.?)?")
_NAMED_HOURS = {"noon": 12.0, "midnight": 0.0}


def parse_time(time: str | float) -> float:
    """The hour, from 0 up to 24, of `17:30`, `5:30pm` or `17.5`."""
    if not isinstance(time, str):
        number: float = checked(time, Hour, "time")
        return number % 24
    text = time.strip().lower()
    if text in _NAMED_HOURS:
        return _NAMED_HOURS[text]
    if match := _CLOCK.fullmatch(text):
        hours, minutes, seconds = (int(part or 0) for part in match.groups()[:3])
        fraction, half = match.groups()[3:]
        past = minutes / 60 + seconds / 3600 + float((fraction or "0").replace(",", "."))
        if max(minutes, seconds) < 60:
            if half and 1 <= hours <= 12 and not fraction:
                return hours % 12 + (12 if half == "p" else 0) + past
            if not half and hours + past <= 24:
                return (hours + past) % 24
    raise Error(f"{time!r} is not a time of day: write it as 17:30, 5:30pm or 17.5")


def format_time(hour: float) -> str:
    minutes = round(hour * 60) % (24 * 60)
    return f"{minutes // 60:02}:{minutes % 60:02}"
