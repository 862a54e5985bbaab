"""The inside of a closed outline, chunk by chunk."""

import numpy as np

from editor.document.ground.cover import smoothstep
from editor.document.ground.lattice import Lattice, Patch
from editor.document.ground.segments import Segment, by_cell, distances
from editor.document.store.chunks import CHUNK, Cell
from editor.document.store.indexing import ranges
from renderer.model.arrays import Array


class Polygon:
    """Only chunks on the outline are worked out by the pixel. The rest are wholly in or out."""

    def __init__(self, outline: Array, lattice: Lattice, feather: float, crisp: bool) -> None:
        self._edges = np.hstack([outline, np.roll(outline, -1, 0)])
        self._lattice = lattice
        self._feather = 0.0 if crisp or lattice.grid else max(feather, 0.5)
        segments = (Segment(*edge) for edge in self._edges.tolist())
        self._rim = by_cell(segments, self._feather + lattice.grid + 1, lattice.bounds)
        xs, ys = (np.arange(0, side, CHUNK) + 0.5 for side in (lattice.columns, lattice.rows))
        self._chunks = self._inside(xs, ys)
        for column, row in self._rim:
            self._chunks[row, column] = True

    def cells(self) -> list[Cell]:
        return [(column, row) for row, column in np.argwhere(self._chunks).tolist()]

    def patch(self, cell: Cell, opacity: float) -> Patch:
        if cell not in self._rim:
            return self._lattice.whole(cell, opacity)
        xs, ys = self._lattice.places(cell)
        weight = self._inside(xs, ys)
        if self._feather and not weight.all():
            distance = distances(self._rim[cell], xs, ys, self._feather)
            weight = np.maximum(weight, smoothstep(1 - distance / self._feather))
        even = weight.min() == weight.max()
        return self._lattice.whole(cell, (weight[0, 0] if even else weight) * opacity)

    def _inside(self, xs: Array, ys: Array) -> Array:
        """Counts windings along each row, so a lasso that laps its own start has no hole."""
        x0, y0, x1, y1 = self._edges.T
        edge, row = ranges(*ys.searchsorted(np.sort([y0, y1], axis=0)))
        x0, y0, x1, y1 = self._edges[edge].T
        column = xs.searchsorted(x0 + (ys[row] - y0) * (x1 - x0) / (y1 - y0))
        turns = np.zeros((len(ys), len(xs) + 1), np.int32)
        np.add.at(turns, (row, column), np.where(y1 > y0, 1, -1))
        inside: Array = turns[:, :-1].cumsum(1, dtype=np.int32) != 0
        return inside
