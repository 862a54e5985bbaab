"""The ground's height: a grid of posts, with straight slopes between them."""

import numpy as np

from editor.document import limits
from editor.document.store.chunks import CHUNK, Chunks
from editor.document.store.history import History
from renderer.model.arrays import Array
from renderer.model.rect import Rect

SPACING = 4  # Post (i, j) stands at (i, j) * SPACING.
UNITS = 16  # Stored steps in one pixel of height.


def stored_heights(heights: Array) -> Array:
    units: Array = np.rint(np.clip(heights, -limits.GROUND_HEIGHT, limits.GROUND_HEIGHT) * UNITS)
    return units.astype(np.int16).view(np.uint16)


class Heights(Chunks):
    def __init__(self, history: History) -> None:
        super().__init__("heights", CHUNK // SPACING, history)
        self._range, self._range_version = (0.0, 0.0), 0

    def posts(self, area: Rect, step: int = 1) -> Array:
        """The heights of an area that is given in posts."""
        return self.read((), area, step).view(np.int16) / np.float32(UNITS)

    def range(self, region: Rect | None = None) -> tuple[float, float]:
        """Bounds on the height in a region, or anywhere. They always include 0."""
        if region is not None:
            return self.range_of(self.occupied(region.scaled(1 / SPACING).grown(1)))
        if self._range_version != self.version:
            self._range, self._range_version = self.range_of(list(self.cells)), self.version
        return self._range

    def at(self, x: Array | float, y: Array | float) -> Array:
        x, y = np.broadcast_arrays(np.divide(x, SPACING), np.divide(y, SPACING))
        if not self:
            return np.zeros(x.shape)
        column, row = np.floor(x).astype(np.int64), np.floor(y).astype(np.int64)
        columns = np.stack([column, column + 1, column, column + 1])
        rows = np.stack([row, row, row + 1, row + 1])
        a, b, c, d = self.gather((), columns, rows).view(np.int16) / UNITS
        north, south = a + (b - a) * (x - column), c + (d - c) * (x - column)
        return np.asarray(north + (south - north) * (y - row))

    def seen_at(self, x: float, picture_y: float) -> tuple[float, float, float]:
        """The ground point that is drawn at a place on the picture: the nearest, where several."""
        if not self:
            return x, picture_y, 0.0
        low, high = self.range()
        y = np.arange((picture_y + high) // SPACING + 1, (picture_y + low) // SPACING - 2, -1)
        y *= SPACING
        drawn = y - self.at(x, y) - picture_y
        behind = int(np.argmax(drawn <= 0))
        part = drawn[behind] / (drawn[behind] - drawn[behind - 1])
        ground_y = float(y[behind] + part * SPACING)
        return x, ground_y, ground_y - picture_y

    def range_of(self, cells: list[tuple[int, int]]) -> tuple[float, float]:
        ends = [0, *(end for cell in cells for end in self.cells[cell][()].signed_range)]
        return min(ends) / UNITS, max(ends) / UNITS
