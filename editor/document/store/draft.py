"""One gesture's writes to a store of chunks."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from editor.document.store.chunks import Cell, Chunks, Plane
from renderer.model.arrays import Array
from renderer.model.rect import Rect

Store = TypeVar("Store", bound=Chunks)

_UNCOMPRESSED_CELLS = 128


class Draft(Generic[Store]):
    """Keeps the ground as the gesture found it, and compresses what it has left behind."""

    def __init__(self, chunks: Store, empty: Store) -> None:
        self._chunks, self._found = chunks, empty
        self._remembered: set[Cell] = set()
        self._recent: dict[Cell, None] = {}

    def found(self, cells: Iterable[Cell]) -> Store:
        """The store as it was, in these cells at least."""
        for cell in cells:
            if cell not in self._remembered:
                self._remembered.add(cell)
                for plane, chunk in self._chunks.cells.get(cell, {}).items():
                    self._found.store(plane, cell, chunk)
        return self._found

    def write(self, plane: Plane, area: Rect, values: Array) -> None:
        cells = list(area.cells(self._chunks.side))
        self.found(cells)
        self._chunks.write(plane, int(area.x0), int(area.y0), values)
        for cell in cells:
            self._recent.pop(cell, None)
            self._recent[cell] = None
        while len(self._recent) > _UNCOMPRESSED_CELLS:
            del self._recent[oldest := next(iter(self._recent))]
            for chunk in self._chunks.cells.get(oldest, {}).values():
                chunk.compress()
