"""Objects and tiles, between their arrays and their entries, with no Python loop over rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import repeat
from operator import attrgetter
from typing import Any

import numpy as np
import zstandard
from msgspec import UNSET

from editor.document import limits
from editor.document.errors import Error
from editor.document.records import Object
from editor.document.store.objects import FIELDS, ROW, Objects, new_rows, pack_color, unpack_color
from editor.document.tiling.tiles import TILE
from editor.formats.native.layout import TileLayer
from renderer.model.arrays import Array, opaque

_STORED_TILE = TILE.newbyteorder("<")


def object_entries(objects: Objects, batch: int) -> Iterator[list[Object]]:
    """All objects by id, in batches. Fields at their defaults are UNSET, which JSON leaves out."""
    slots = objects.slots[np.argsort(objects.ids)]
    names, color = np.array(objects.sprite_names, object), cache(unpack_color)

    def column(name: str, values: Array) -> Iterable[Any]:
        if name == "sprite":
            return list(names[values])
        if values.dtype.kind == "f":
            values = values + 0.0  # Drops the sign of -0.0, as JSON formatters do.
        default = pack_color(FIELDS[name].default) if name == "tint" else FIELDS[name].default
        if FIELDS[name].required:
            return list(values.tolist())
        if not (stated := values != default).any():
            return repeat(UNSET)
        cells = np.full(len(values), UNSET, object)
        given = values[stated]
        cells[stated] = np.frompyfunc(color, 1, 1)(given) if name == "tint" else given
        return list(cells.tolist())

    for start in range(0, len(slots), batch):
        rows = objects.in_slots(slots[start : start + batch])
        yield list(map(Object, *(column(name, rows[name]) for name in FIELDS)))


def object_filler(objects: Objects) -> Callable[[Array, Sequence[Object], int], None]:
    """A function that writes entries into as many rows, given the most fields that they state.

    Once so many are found, the other columns hold only their defaults, and need no look.
    """
    numbered = {"sprite": cache(objects.sprite_index), "tint": cache(pack_color)}
    defaults, stated = new_rows(1), dict.fromkeys(FIELDS, 0)

    def fill(rows: Array, entries: Sequence[Object], most_fields: int) -> None:
        opaque(rows)[:] = opaque(defaults)
        for name in sorted(FIELDS, key=lambda name: (not FIELDS[name].required, -stated[name])):
            if most_fields <= 0:
                break
            values = map(attrgetter(name), entries)
            if name in numbered:
                values = map(numbered[name], values)
            rows[name] = column = np.fromiter(values, ROW[name], len(entries))
            stated[name] = int(np.count_nonzero(FIELDS[name].required | (column != defaults[name])))
            most_fields -= stated[name]

    return fill


def pack_tiles(layer: int, tiles: Array, objects: Objects) -> TileLayer:
    """Sprites are numbered by name, so the bytes do not depend on the order of interning."""
    used = np.flatnonzero(np.bincount(tiles["sprite"]))
    names = [objects.sprite_names[index] for index in used]
    ranks = np.zeros(len(objects.sprite_names), np.int32)
    ranks[used[sorted(range(len(names)), key=names.__getitem__)]] = np.arange(len(names))
    stored = tiles.astype(_STORED_TILE)
    stored["sprite"] = ranks[tiles["sprite"]]
    planes = stored.view(np.uint8).reshape(len(tiles), _STORED_TILE.itemsize).T.tobytes()
    packed = zstandard.ZstdCompressor(write_checksum=True).compress(planes)
    return TileLayer(layer, tuple(sorted(names)), len(tiles), packed)


def unpack_tiles(entry: TileLayer, objects: Objects) -> Array:
    try:
        if zstandard.frame_content_size(entry.data) != entry.count * _STORED_TILE.itemsize:
            raise Error(f"the data does not hold {entry.count:,} tiles")
        planes = np.frombuffer(zstandard.decompress(entry.data), np.uint8)
    except zstandard.ZstdError as error:
        raise Error(f"the tiles are damaged: {error}") from None
    stored = planes.reshape(_STORED_TILE.itemsize, entry.count).T.copy()
    tiles = stored.ravel().view(_STORED_TILE).astype(TILE, copy=False)
    if not ((tiles["sprite"] >= 0) & (tiles["sprite"] < len(entry.sprites))).all():
        raise Error("a tile's sprite is not in the list of sprites")
    for name in ("x", "y", "rotation"):
        if not (np.abs(tiles[name]) <= limits.COORDINATE).all():
            raise Error(f"a tile's {name} is not a number within {limits.COORDINATE:,} of 0")
    indices = np.array([objects.sprite_index(name) for name in entry.sprites], np.int32)
    tiles["sprite"] = indices[tiles["sprite"]]
    return tiles
