"""Straight pieces of a line, and how far a lattice of samples lies from them."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from editor.document.store.chunks import CHUNK, Cell
from renderer.model.arrays import Array
from renderer.model.rect import Rect

Window = tuple[slice, slice]  # Rows and columns.


class Segment(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float
    pressure0: float = 1.0
    pressure1: float = 1.0

    @property
    def length(self) -> float:
        return math.hypot(self.x1 - self.x0, self.y1 - self.y0)

    @property
    def direction(self) -> tuple[float, float]:
        length = self.length
        return ((self.x1 - self.x0) / length, (self.y1 - self.y0) / length) if length else (1, 0)

    @property
    def bounds(self) -> Rect:
        x0, y0, x1, y1 = self[:4]
        return Rect(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))

    def distance(self, x: float, y: float) -> float:
        dx, dy = self.direction
        along = min(max((x - self.x0) * dx + (y - self.y0) * dy, 0), self.length)
        return math.hypot(x - self.x0 - along * dx, y - self.y0 - along * dy)

    def cells(self, reach: float, within: Rect) -> Iterator[Cell]:
        """At least the chunks of `within` that lie in reach, found without visiting the others."""
        area = self.bounds.grown(reach).clipped(within)
        if area.empty:
            return
        for row in range(int(area.y0 // CHUNK), math.ceil(area.y1 / CHUNK)):
            strip = Rect(area.x0, row * CHUNK, area.x1, (row + 1) * CHUNK)
            if abs(self.y1 - self.y0) > 1:
                slope = (self.x1 - self.x0) / (self.y1 - self.y0)
                ends = [
                    self.x0 + (y - self.y0) * slope for y in (strip.y0 - reach, strip.y1 + reach)
                ]
                strip = strip.clipped(strip._replace(x0=min(ends) - reach, x1=max(ends) + reach))
            yield from strip.cells(CHUNK)

    def window(self, xs: Array, ys: Array, reach: float) -> Window | None:
        """The part of a lattice, given by its rising coordinates, that may lie in reach."""
        x0, y0, x1, y1 = self.bounds.grown(reach)
        columns = slice(int(xs.searchsorted(x0)), int(xs.searchsorted(x1, "right")))
        rows = slice(int(ys.searchsorted(y0)), int(ys.searchsorted(y1, "right")))
        return (rows, columns) if rows.start < rows.stop and columns.start < columns.stop else None

    def frame(self, xs: Array, ys: Array) -> tuple[Array, Array, float, float]:
        """Each sample's place along and across the line, and both ends' places along it.

        Places count from the lattice's corner, so float32 stays exact on a line of any length.
        """
        dx, dy = self.direction
        east, south = float(xs[0]) - self.x0, float(ys[0]) - self.y0
        x, y = (xs - xs[0]).astype(np.float32), (ys - ys[0]).astype(np.float32)[:, None]
        start = -(east * dx + south * dy)
        across = (y * dx + (south * dx - east * dy)) - x * dy
        return x * dx + y * dy, across, start, start + self.length


def distances(segments: Iterable[Segment], xs: Array, ys: Array, reach: float) -> Array:
    """From each sample of a lattice to the nearest segment, up to `reach`."""
    squares = np.full((len(ys), len(xs)), reach * reach, np.float32)
    for segment in segments:
        if window := segment.window(xs, ys, reach):
            along, across, start, end = segment.frame(xs[window[1]], ys[window[0]])
            along -= along.clip(start, end)
            np.minimum(squares[window], along * along + across * across, out=squares[window])
    return np.sqrt(squares)


def by_cell(segments: Iterable[Segment], reach: float, within: Rect) -> dict[Cell, list[Segment]]:
    found: dict[Cell, list[Segment]] = {}
    for segment in segments:
        for cell in segment.cells(reach, within):
            found.setdefault(cell, []).append(segment)
    return found
