"""The grid of device pixels that the cached buffers share.

Buffers wrap round in both directions. A pixel keeps its place in them for as long as it is in
view, so a pan copies nothing and draws only the strip that came in.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from renderer.model.rect import Rect

MARGIN = 64  # Buffers reach this far past the window, for passes that read their neighbours.
_AHEAD = 64  # A pan draws this much more than it needs, since a thin strip costs nearly as much.
_MOST_RECTS = 6


class Pane(NamedTuple):
    """A part of an area that does not cross the buffers' edge."""

    area: Rect
    box: Rect  # The same pixels, as the buffers number them.
    uniforms: dict[str, Any]  # For shaders/pane.glsl.


class Canvas:
    def __init__(self, origin: tuple[float, float], zoom: float, size: tuple[int, int]) -> None:
        self._origin, self.zoom, self._view_size = origin, zoom, size
        self.size = tuple(side // 2 * 2 + 2 * MARGIN + 2 * _AHEAD + 2 for side in size)
        corner, self.phase = _whole_and_phase(origin, zoom)
        self.view = Rect.sized(*corner, *size)
        self.window = whole_blocks(self.view)  # All that is kept up to date.
        self._heading = 0.0, 0.0  # The last move of the view.
        self._anchor = tuple(start - MARGIN for start in self.window[:2])
        self._last_split: tuple[Rect | None, list[Pane]] = None, []

    def scroll(self, origin: tuple[float, float], zoom: float, size: tuple[int, int]) -> bool:
        """Moves the view, if its pixels stay on the same grid and some stay in view."""
        if (origin, zoom, size) == (self._origin, self.zoom, self._view_size):
            return True
        corner, phase = _whole_and_phase(origin, zoom)
        view = Rect.sized(*corner, *size)
        if (zoom, size, phase) != (self.zoom, self._view_size, self.phase):
            return False
        if not view.overlaps(self.view):
            return False
        self._heading = view.x0 - self.view.x0, view.y0 - self.view.y0
        self.view, self._origin = view, origin
        needed = whole_blocks(view)
        (x0, x1), (y0, y1) = (_following(self.window[i::2], needed[i::2]) for i in range(2))
        self.window = Rect(x0, y0, x1, y1)
        return True

    def drop_surplus(self) -> None:
        self.window, self._heading = whole_blocks(self.view), (0, 0)

    @property
    def ahead(self) -> Rect:
        """A window in which the pan could go on for a while with nothing to draw."""
        needed = whole_blocks(self.view)
        (x0, x1), (y0, y1) = (
            _leading(self.window[i::2], needed[i::2], self._heading[i]) for i in range(2)
        )
        return Rect(x0, y0, x1, y1)

    def to_picture(self, area: Rect) -> Rect:
        (x0, y0, x1, y1), (dx, dy), scale = area, self.phase, 1 / self.zoom
        return Rect((x0 + dx) * scale, (y0 + dy) * scale, (x1 + dx) * scale, (y1 + dy) * scale)

    def to_pixels(self, rect: Rect) -> Rect:
        return rect.scaled(self.zoom).moved(-self.phase[0], -self.phase[1]).rounded()

    def panes(self, area: Rect) -> list[Pane]:
        if area != self._last_split[0]:  # One pass after another asks for the same.
            self._last_split = area, list(self._split(area))
        return self._last_split[1]

    def _split(self, area: Rect) -> Iterator[Pane]:
        (x, y), (width, height) = self._anchor, self.size
        for row in range(int((area.y0 - y) // height), math.ceil((area.y1 - y) / height)):
            for column in range(int((area.x0 - x) // width), math.ceil((area.x1 - x) / width)):
                corner = x + column * width, y + row * height
                part = area.clipped(Rect.sized(*corner, width, height))
                uniforms = {"pane": (*corner, *self.phase), "zoom": self.zoom, "size": self.size}
                yield Pane(part, part.moved(-corner[0], -corner[1]), uniforms)


class Damage:
    """Which pixels of one cached buffer are out of date."""

    def __init__(self) -> None:
        self._valid: Rect | None = None
        self._stale: list[Rect] = []

    def add(self, area: Rect) -> None:
        if self._valid is None or (area := area.clipped(self._valid)).empty:
            return
        area = whole_blocks(area)
        # Each rectangle costs a round of every pass, so near ones are drawn as one.
        for other in sorted(self._stale, key=lambda other: other.union(area).area):
            joined = other.union(area)
            if joined.area <= 1.3 * (other.area + area.area) or len(self._stale) >= _MOST_RECTS:
                self._stale.remove(other)
                return self.add(joined)
        self._stale.append(area)

    def repair(self, window: Rect) -> list[Rect]:
        """What must be drawn to make `window` whole. It then counts as whole."""
        if window == self._valid and self._stale in ([], [window]):
            areas, self._stale = self._stale, []
            return areas
        kept = window.clipped(self._valid or Rect(0, 0, 0, 0))
        stale = (area.clipped(kept) for area in self._stale)
        areas = [*window.without(kept), *(area for area in stale if not area.empty)]
        self._valid, self._stale = window, []
        return [window] if sum(area.area for area in areas) > 0.8 * window.area else areas


def whole_blocks(area: Rect) -> Rect:
    """Grown to even pixels, since some passes shade two by two."""
    x0, y0, x1, y1 = area.pixels()
    return Rect(x0 & ~1, y0 & ~1, (x1 + 1) & ~1, (y1 + 1) & ~1)


def strips(areas: list[Rect], most: float) -> list[Rect]:
    """The areas, cut across into whole blocks where they have more pixels than `most`."""
    cut = []
    for area in areas:
        rows = 2 * math.ceil(area.height / math.ceil(area.area / most) / 2)
        tops = range(int(area.y0), int(area.y1), rows)
        cut += [Rect(area.x0, top, area.x1, min(top + rows, area.y1)) for top in tops]
    return cut


def _following(kept: tuple[float, ...], needed: tuple[float, ...]) -> tuple[float, float]:
    """The window's next extent along one axis."""
    if needed[0] < kept[0]:
        return needed[0] - _AHEAD, needed[1]
    return (needed[0], needed[1] + _AHEAD) if needed[1] > kept[1] else (kept[0], kept[1])


def _leading(
    kept: tuple[float, ...], needed: tuple[float, ...], heading: float
) -> tuple[float, float]:
    if heading < 0 and needed[0] - kept[0] < _AHEAD:
        return needed[0] - 2 * _AHEAD, needed[1]
    if heading > 0 and kept[1] - needed[1] < _AHEAD:
        return needed[0], needed[1] + 2 * _AHEAD
    return kept[0], kept[1]


def _whole_and_phase(
    origin: tuple[float, float], zoom: float
) -> tuple[tuple[int, int], tuple[float, float]]:
    """The whole device pixel at an origin, and what is left, in 256ths so that noise is lost."""
    (x, x_phase), (y, y_phase) = (divmod(round(value * zoom * 256), 256) for value in origin)
    return (x, y), (x_phase / 256, y_phase / 256)
