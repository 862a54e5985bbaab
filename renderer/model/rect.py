"""Axis-aligned rectangles."""

import math
from collections.abc import Iterator
from typing import NamedTuple


class Rect(NamedTuple):
    """From (x0, y0) up to, but without, (x1, y1)."""

    x0: float
    y0: float
    x1: float
    y1: float

    @staticmethod
    def sized(x: float, y: float, width: float, height: float) -> "Rect":
        return Rect(x, y, x + width, y + height)

    @staticmethod
    def around(x: float, y: float, radius: float) -> "Rect":
        return Rect(x - radius, y - radius, x + radius, y + radius)

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def area(self) -> float:
        return 0 if self.empty else self.width * self.height

    @property
    def empty(self) -> bool:
        return self.x1 <= self.x0 or self.y1 <= self.y0

    def grown(self, margin: float) -> "Rect":
        return Rect(self.x0 - margin, self.y0 - margin, self.x1 + margin, self.y1 + margin)

    def moved(self, dx: float, dy: float) -> "Rect":
        return Rect(self.x0 + dx, self.y0 + dy, self.x1 + dx, self.y1 + dy)

    def scaled(self, factor: float) -> "Rect":
        return Rect(self.x0 * factor, self.y0 * factor, self.x1 * factor, self.y1 * factor)

    def swept(self, slide: tuple[float, float], low: float, high: float) -> "Rect":
        """All that it covers when moved by `z * slide`, for z from `low` to `high`."""
        (x0, y0, x1, y1), (dx, dy) = self, slide
        west, east = (dx * low, dx * high) if dx * (high - low) > 0 else (dx * high, dx * low)
        north, south = (dy * low, dy * high) if dy * (high - low) > 0 else (dy * high, dy * low)
        return Rect(x0 + west, y0 + north, x1 + east, y1 + south)

    def clipped(self, other: "Rect") -> "Rect":
        (x0, y0, x1, y1), (left, top, right, bottom) = self, other
        return Rect(max(x0, left), max(y0, top), min(x1, right), min(y1, bottom))

    def union(self, other: "Rect") -> "Rect":
        (x0, y0, x1, y1), (left, top, right, bottom) = self, other
        return Rect(min(x0, left), min(y0, top), max(x1, right), max(y1, bottom))

    def without(self, inner: "Rect") -> list["Rect"]:
        """The strips that are left when a rectangle inside it is taken away."""
        strips = (
            Rect(self.x0, self.y0, self.x1, inner.y0),
            Rect(self.x0, inner.y1, self.x1, self.y1),
            Rect(self.x0, inner.y0, inner.x0, inner.y1),
            Rect(inner.x1, inner.y0, self.x1, inner.y1),
        )
        return [self] if inner.empty else [strip for strip in strips if not strip.empty]

    def overlaps(self, other: "Rect") -> bool:
        return not self.clipped(other).empty

    def contains(self, other: "Rect") -> bool:
        return self.union(other) == self

    def pixels(self) -> tuple[int, int, int, int]:
        """The corners of the whole pixels that it touches."""
        return math.floor(self.x0), math.floor(self.y0), math.ceil(self.x1), math.ceil(self.y1)

    def rounded(self) -> "Rect":
        return Rect(*self.pixels())

    def cells(self, size: float) -> Iterator[tuple[int, int]]:
        """The (column, row) of each square of a grid that it touches, row by row."""
        if not self.empty:
            x0, y0, x1, y1 = Rect(*(edge / size for edge in self)).pixels()
            yield from ((column, row) for row in range(y0, y1) for column in range(x0, x1))
