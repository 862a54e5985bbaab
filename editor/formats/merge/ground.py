"""Merges paint by pixel, heights by post, and tile art by layer."""

import numpy as np

from editor.document.document import Document
from editor.document.store.chunks import CHUNK, Cell, Chunk, Chunks, Plane
from editor.formats.merge.objects import sprite_numbers
from editor.formats.merge.sides import Sides
from renderer.model.arrays import Array


def merge_paint(sides: Sides) -> None:
    """A pixel is all its materials on one layer. They merge as one, so cover never passes full."""
    stores = sides.base.coverage, sides.ours.coverage, sides.theirs.coverage
    squares: dict[tuple[int, Cell], set[Plane]] = {}
    for store in stores:
        for plane, cell, _ in store:
            if plane:
                squares.setdefault((plane[0], cell), set()).add(plane)
    for (layer, cell), planes in sorted(squares.items(), key=lambda item: item[0]):
        if (contested := _merge_square(*stores, sorted(planes), cell)) is None:
            continue
        for plane in planes:
            if plane and (chunk := sides.theirs.coverage.get(plane, cell)):
                aside = sides.aside(layer, "ground"), plane[1]
                _store(sides.ours.coverage, aside, cell, chunk.values * contested)
        erased = not any(sides.theirs.coverage.get(plane, cell) for plane in planes)
        outcome = "kept ours, where theirs erased" if erased else sides.aside_note(layer)
        sides.conflicts.append(f"paint {_extent(contested, cell)}: both changed it; {outcome}")


def merge_heights(sides: Sides) -> None:
    stores = sides.base.heights, sides.ours.heights, sides.theirs.heights
    for cell in sorted({cell for store in stores for cell in store.cells}):
        if (contested := _merge_square(*stores, [()], cell)) is not None:
            extent = _extent(contested, cell)
            sides.conflicts.append(f"ground height {extent}: both changed it; kept ours")


def merge_tiles(sides: Sides) -> None:
    versions = [_tiles(side, sides.ours) for side in (sides.base, sides.ours, sides.theirs)]
    result, their_tiles = sides.ours.tiles.records, versions[2]
    for layer in sorted({*result, *their_tiles}):
        base, ours, theirs = (side[layer].tobytes() if layer in side else None for side in versions)
        place = f"tiles of layer {layer}"
        if theirs in (base, ours):
            continue
        if ours == base and theirs is None:
            del result[layer]
        elif ours == base:
            result[layer] = their_tiles[layer]
        elif theirs is None:
            sides.conflicts.append(f"{place}: theirs removed them and ours changed them; kept ours")
        else:
            result[sides.aside(layer, "ground")] = their_tiles[layer]
            sides.conflicts.append(f"{place}: both changed them; {sides.aside_note(layer)}")


def _tiles(side: Document, result: Document) -> dict[int, Array]:
    """A side's tiles, with the result's sprite indices."""
    numbers = sprite_numbers(side, result)
    layers = {layer: tiles.copy() for layer, tiles in side.tiles.items()}
    for tiles in layers.values():
        tiles["sprite"] = numbers[tiles["sprite"]]
    return layers


def _merge_square(
    base: Chunks, ours: Chunks, theirs: Chunks, planes: list[Plane], cell: Cell
) -> Array | None:
    """Brings their changes into ours. Returns where both made different ones, if anywhere."""
    chunks = [[store.get(plane, cell) for plane in planes] for store in (base, ours, theirs)]
    old, our, their = ([chunk and chunk.packed for chunk in side] for side in chunks)
    if their in (old, our):
        return None
    if our == old:
        for plane, chunk in zip(planes, chunks[2], strict=True):
            ours.store(plane, cell, chunk)
        return None

    nothing = np.zeros((ours.side, ours.side), np.uint16)
    before, mine, yours = (
        np.stack([chunk.values if chunk else nothing for chunk in side]) for side in chunks
    )
    we_changed, they_changed = (mine != before).any(0), (yours != before).any(0)
    for plane, values in zip(planes, np.where(we_changed, mine, yours), strict=True):
        _store(ours, plane, cell, values)
    contested: Array = we_changed & they_changed & (mine != yours).any(0)
    return contested if contested.any() else None


def _store(store: Chunks, plane: Plane, cell: Cell, values: Array) -> None:
    chunk = Chunk(store.side, values) if values.any() else None
    if chunk:
        chunk.compress()
    store.store(plane, cell, chunk)


def _extent(mask: Array, cell: Cell) -> str:
    rows, columns = np.nonzero(mask)
    spacing = CHUNK // len(mask)
    x, y = cell[0] * CHUNK + columns * spacing, cell[1] * CHUNK + rows * spacing
    return f"from ({x.min()}, {y.min()}) to ({x.max()}, {y.max()})"
