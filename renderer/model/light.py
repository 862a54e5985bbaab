"""Lights, as the passes take them. Colours are linear."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from renderer.model.rect import Rect

LOWEST_SUN = 5.0  # Below this elevation, shadows grow no longer.

Color = tuple[float, ...]


def heading_of(azimuth: float) -> tuple[float, float]:
    """The unit vector away from a compass bearing."""
    return -math.sin(math.radians(azimuth)), math.cos(math.radians(azimuth))


@dataclass(frozen=True)
class Daylight:
    """The sun or the moon, whichever casts, and the sky."""

    azimuth: float
    elevation: float
    direct: Color
    sky: Color
    hour: float

    @cached_property
    def heading(self) -> tuple[float, float]:
        """The way that shadows fall, as a unit vector."""
        return heading_of(self.azimuth)

    @cached_property
    def pitch(self) -> float:
        """The elevation that shadows are cast from, in radians."""
        return math.radians(max(self.elevation, LOWEST_SUN))

    @property
    def to_sun(self) -> tuple[float, float, float]:
        (east, south), level = self.heading, math.cos(self.pitch)
        return -east * level, -south * level, math.sin(self.pitch)

    @cached_property
    def brightness(self) -> float:
        """Of level ground in the open: about 1 at noon, and under 0.2 by moonlight."""
        return (sum(self.sky) + sum(self.direct) * math.sqrt(math.sin(self.pitch))) / 3

    @property
    def night(self) -> float:
        """From 0 to 1: how far the eye has adapted to the dark."""
        return min(max((0.36 - self.brightness) / 0.18, 0), 1)

    @property
    def lamp_gain(self) -> float:
        """An eye that is adapted to daylight makes little of a lamp."""
        return min(max(1.4 - 1.7 * self.brightness, 0.35), 1)

    @cached_property
    def slide(self) -> tuple[float, float]:
        """A point at height z shades the ground at (x, y) + z * slide."""
        length = math.cos(self.pitch) / math.sin(self.pitch)
        return self.heading[0] * length, self.heading[1] * length


class PointLight(NamedTuple):
    x: float
    y: float
    z: float
    radius: float
    ground: float  # The height of the ground beneath it.
    carrier: int  # The id of the instance that does not block it, or 0.
    color: Color

    @property
    def reach(self) -> Rect:
        return Rect.around(self.x, self.y, self.radius)

    def reaches(self, region: Rect) -> bool:
        x, y, _, radius, *_ = self
        return (
            region.x0 - radius < x < region.x1 + radius
            and region.y0 - radius < y < region.y1 + radius
        )
