"""Turns weights into paint on one layer."""

from collections.abc import Callable, Hashable, Iterable

import numpy as np

from editor.document.document import Document
from editor.document.ground.cover import Covers, erased, painted
from editor.document.ground.lattice import Patch
from editor.document.store.chunks import CHUNK, Cell, Chunk, Chunks
from editor.document.store.draft import Draft
from renderer.model.arrays import Array

Recipe = Callable[[Covers, Array], Covers]  # From the old covers and the weights, the new covers.

_WHOLE = slice(0, CHUNK), slice(0, CHUNK)


class Coating:
    """Always works from the paint that it first found, so a patch can be laid again, stronger."""

    def __init__(self, document: Document, layer: int, recipe: Recipe, opaque: bool) -> None:
        """An `opaque` recipe at full weight leaves no trace of the old covers."""
        self._coverage, self._layer = document.coverage, layer
        self._recipe, self._opaque = recipe, opaque
        self._draft = paint_draft(document)
        self._results: dict[Hashable, dict[str, Chunk]] = {}

    @staticmethod
    def painting(document: Document, layer: int, material: str | None) -> "Coating":
        """With no material, it erases."""
        if material is None:
            return Coating.erasing(document, layer)
        document.material(material)
        name = str(material)  # A subclass, such as numpy's, could not be saved.
        return Coating(document, layer, lambda old, weight: painted(old, name, weight), True)

    @staticmethod
    def erasing(document: Document, layer: int, only: str | None = None) -> "Coating":
        if only is not None:
            document.material(only)
        return Coating(document, layer, lambda old, weight: erased(old, only, weight), not only)

    def lay(self, patches: Iterable[Patch]) -> None:
        """Call inside a history step."""
        for patch in patches:
            old = layer_chunks(self._draft.found([patch.cell]), self._layer, patch.cell)
            if patch.window == _WHOLE and not patch.weight.ndim:
                self._replace(patch.cell, self._evenly_coated(old, patch.weight))
            elif patch.weight.any():
                area = patch.area(CHUNK)
                weight = np.broadcast_to(patch.weight, (int(area.height), int(area.width)))
                covers = {name: chunk.values[patch.window] for name, chunk in old.items()}
                for name, cover in self._recipe(covers, weight).items():
                    self._draft.write((self._layer, name), area, cover)

    def _evenly_coated(self, old: dict[str, Chunk], weight: Array) -> dict[str, Chunk]:
        """Chunks that start alike share one result, so a fill's inside costs next to nothing."""
        if self._opaque and weight == 1:
            old = {}
        key = float(weight), *((name, chunk.packed) for name, chunk in old.items())
        if key not in self._results:
            covers = {name: chunk.values for name, chunk in old.items()}
            covers = self._recipe(covers, np.broadcast_to(weight, (CHUNK, CHUNK)))
            self._results[key] = {
                n: Chunk(CHUNK, cover) for n, cover in covers.items() if cover.any()
            }
            for chunk in self._results[key].values():
                chunk.compress()
        return self._results[key]

    def _replace(self, cell: Cell, new: dict[str, Chunk]) -> None:
        current = layer_chunks(self._coverage, self._layer, cell)
        for name in current.keys() - new.keys():
            self._coverage.put((self._layer, name), cell, None)
        for name, chunk in new.items():
            if name not in current or current[name].packed != chunk.packed:
                self._coverage.put((self._layer, name), cell, chunk)


def paint_draft(document: Document) -> Draft[Chunks]:
    return Draft(document.coverage, Chunks("paint", CHUNK, document.history))


def layer_chunks(coverage: Chunks, layer: int, cell: Cell) -> dict[str, Chunk]:
    planes = coverage.cells.get(cell, {})
    return {plane[1]: chunk for plane, chunk in planes.items() if plane and plane[0] == layer}
