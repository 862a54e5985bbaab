"""Where each orientation puts a map's cells and objects on the picture."""

import numpy as np

from editor.formats.tiled.schema import Map
from renderer.model.arrays import Array
from renderer.model.rect import Rect


class Grid:
    """Rectangular cells, drawn from the top of the picture down."""

    object_alignment = "bottomleft"

    def __init__(self, tiled: Map) -> None:
        self.map = tiled
        self.width, self.height = tiled.tilewidth, tiled.tileheight

    def corner(self, column: Array, row: Array) -> tuple[Array, Array]:
        """The bottom left of each cell, where its tile's own goes."""
        return column * self.width, (row + 1) * self.height

    def order(self, column: Array, row: Array) -> Array:
        x, y = self.corner(column, row)
        return np.argsort((y << 32) + x, kind="stable")

    def bounds(self, cells: Rect) -> Rect:
        x0, y0, x1, y1 = cells
        return Rect(x0 * self.width, y0 * self.height, x1 * self.width, y1 * self.height)

    def project(self, x: Array, y: Array) -> tuple[Array, Array]:
        """From the coordinates that objects are stored in."""
        return x, y


class Orthogonal(Grid):
    def order(self, column: Array, row: Array) -> Array:
        across, down = self.map.renderorder.split("-")
        return super().order(
            column if across == "right" else -column, row if down == "down" else -row
        )


class Isometric(Grid):
    object_alignment = "bottom"

    def corner(self, column: Array, row: Array) -> tuple[Array, Array]:
        x = (column - row + self.map.height - 1) * self.width // 2
        return x, (column + row + 2) * self.height // 2

    def bounds(self, cells: Rect) -> Rect:
        side = cells.width + cells.height
        x, y = cells.x0 - cells.y1 + self.map.height, cells.x0 + cells.y0
        return Rect.sized(
            x * self.width // 2,
            y * self.height // 2,
            side * self.width // 2,
            side * self.height // 2,
        )

    def project(self, x: Array, y: Array) -> tuple[Array, Array]:
        return ((x - y) / self.height + self.map.height) * self.width / 2, (x + y) / 2


class Staggered(Grid):
    """Hexagons. A staggered isometric map is one whose hexagons have a side of no length."""

    def __init__(self, tiled: Map) -> None:
        super().__init__(tiled)
        self.width, self.height = self.width & ~1, self.height & ~1
        self._by_columns = tiled.staggeraxis == "x"
        side = tiled.hexsidelength if tiled.orientation == "hexagonal" else 0
        # Lines are the rows or the columns, whichever are staggered.
        thickness, self._length = (self.width, self.height)[:: 1 if self._by_columns else -1]
        self._overlap = (thickness - side) // 2
        self._pitch = self._overlap + side

    def corner(self, column: Array, row: Array) -> tuple[Array, Array]:
        line, place = (column, row) if self._by_columns else (row, column)
        shifted = (line & 1) ^ (self.map.staggerindex == "even")
        across, along = line * self._pitch, place * self._length + shifted * self._length // 2
        x, y = (across, along) if self._by_columns else (along, across)
        return x, y + self.height

    def bounds(self, cells: Rect) -> Rect:
        first, start, last, end = cells if self._by_columns else _transposed(cells)
        stagger = self._length // 2 if last - first > 1 else 0
        area = Rect(
            first * self._pitch,
            start * self._length,
            last * self._pitch + self._overlap,
            end * self._length + stagger,
        )
        return area if self._by_columns else _transposed(area)


def _transposed(rect: Rect) -> Rect:
    return Rect(rect.y0, rect.x0, rect.y1, rect.x1)


def grid_of(tiled: Map) -> Grid:
    kinds = {"orthogonal": Orthogonal, "isometric": Isometric}
    return kinds.get(tiled.orientation, Staggered)(tiled)
