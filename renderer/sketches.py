"""Keeps a window responsive when a frame holds more objects than can be drawn in time.

Such an area is first sketched with every n-th object, enlarged to cover as much. Later frames then
draw it properly, a strip at a time.
"""

import math

from renderer.model.rect import Rect
from renderer.studio import Studio

# Objects that one frame has time for: where it must draw them, and where only the light changed.
_SOFTWARE = {"ground": 9_000, "surface": 9_000, "lamps": 25_000, "picture": 25_000}
_HARDWARE = {"ground": 40_000, "surface": 40_000, "lamps": 100_000, "picture": 100_000}


class Sketches:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._budgets = _SOFTWARE if studio.device.software else _HARDWARE
        self._sketched: list[tuple[Rect, str]] = []
        self._counted: tuple[object, int] = None, 0

    def __bool__(self) -> bool:
        return bool(self._sketched)

    def thinning(self, area: Rect, stage: str) -> int:
        """One object in how many to draw. More than 1 is remembered as a sketch."""
        crowd = self._crowd(area)
        if crowd <= 1.3 * self._budgets[stage]:
            return 1
        self._sketched = [
            (other, first)
            for other, first in self._sketched
            if first != stage or not area.contains(other)
        ]
        self._sketched.append((area, stage))
        return math.ceil(crowd / self._budgets["surface"] * 2)

    def next_strip(self) -> tuple[Rect, str] | None:
        """A part of a sketch that is in view and small enough to draw, with its first stage."""
        while self._sketched:
            area, stage = self._sketched.pop(0)
            area = area.clipped(self._studio.canvas.window)
            if not area.empty:
                rows = math.ceil(area.height * self._budgets["surface"] / max(self._crowd(area), 1))
                strip = area._replace(y1=min(area.y0 + rows, area.y1))
                self._sketched.insert(0, (area._replace(y0=strip.y1), stage))
                return strip, stage
        return None

    def take_all(self) -> list[tuple[Rect, str]]:
        sketched, self._sketched = self._sketched, []
        return sketched

    def _crowd(self, area: Rect) -> int:
        studio = self._studio
        key = studio.version, studio.canvas.to_picture(area)
        if key != self._counted[0]:  # A moving sun asks again for each frame.
            self._counted = key, studio.scene.crowd(key[1])
        return self._counted[1]
