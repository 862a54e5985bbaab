"""Where a store's values lie on the ground, so that one brush serves paint and heights alike."""

from typing import NamedTuple

import numpy as np

from editor.document.document import Document
from editor.document.ground.segments import Window
from editor.document.store.chunks import CHUNK, Cell
from editor.document.store.heights import SPACING
from renderer.model.arrays import Array
from renderer.model.rect import Rect


class Patch(NamedTuple):
    """How strongly an edit acts on a part of one chunk."""

    cell: Cell
    window: Window
    weight: Array  # With no dimensions where it is the same all over.

    def area(self, side: int) -> Rect:
        """Counted in values, of which a chunk has `side` each way."""
        rows, columns = self.window
        part = Rect(columns.start, rows.start, columns.stop, rows.stop)
        return part.moved(self.cell[0] * side, self.cell[1] * side)


class Lattice(NamedTuple):
    columns: int
    rows: int
    spacing: int
    offset: float
    edge: float  # The narrowest edge that it can hold without jaggies.
    grid: int = 0  # If set, each sample takes the place of its grid square's centre.

    @staticmethod
    def of_pixels(document: Document, snap: bool = False) -> "Lattice":
        grid = document.settings.grid if snap else 0
        return Lattice(document.width, document.height, 1, 0.5, 1.0, grid)

    @staticmethod
    def of_posts(document: Document) -> "Lattice":
        """Posts stand on the world's far edges too."""
        columns, rows = (-(-side // SPACING) + 1 for side in (document.width, document.height))
        return Lattice(columns, rows, SPACING, 0.0, 2.0 * SPACING)

    @property
    def side(self) -> int:
        return CHUNK // self.spacing

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, self.columns, self.rows).scaled(self.spacing)

    def shape(self, cell: Cell) -> tuple[int, int]:
        """The rows and columns of a chunk that are inside the world."""
        side = self.side
        return min(side, self.rows - cell[1] * side), min(side, self.columns - cell[0] * side)

    def places(self, cell: Cell) -> tuple[Array, Array]:
        """Their x and their y."""
        rows, columns = self.shape(cell)
        return self.along(cell[0] * CHUNK, columns), self.along(cell[1] * CHUNK, rows)

    def along(self, start: int, count: int) -> Array:
        places = start + np.arange(count) * self.spacing + self.offset
        return (places // self.grid + 0.5) * self.grid if self.grid else places

    def whole(self, cell: Cell, weight: Array | float) -> Patch:
        rows, columns = self.shape(cell)
        return Patch(cell, (slice(0, rows), slice(0, columns)), np.asarray(weight, np.float32))
