"""The present state of some parts of a world: what the journal stores for one step."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np

from editor.document.document import Document
from editor.document.store.chunks import Cell, Chunk, Plane, ReplaceChunk
from editor.document.store.history import Edit
from editor.document.store.indexing import distinct, take_rows
from editor.document.store.objects import ROW, ReplaceObjects
from editor.document.store.properties import ReplaceProperties
from editor.document.store.table import ReplaceRecord, packed_batches
from editor.document.tiling.tiles import TILE
from renderer.model.arrays import Array

Buffer = bytes | memoryview

# The number changes with `_Contents`. Arrays are stored as they lie in memory.
LAYOUT = f"3 {ROW} {TILE}"


class _Contents(msgspec.Struct):
    """Describes the buffers after it: ids, rows, then one for each of the lists' items."""

    names: list[str]
    records: list[str]  # A table. Its buffer maps some of its keys to a record or None.
    tiles: list[tuple[int, bool]]
    chunks: list[tuple[str, tuple[int, str] | None, Cell]]
    sizes: list[int]


@dataclass(frozen=True)
class Delta:
    """Holds only copies and immutable values, so another thread may encode it."""

    names: list[str]  # Sprite names interned since the delta before.
    records: dict[str, dict[Any, Any]]  # By table and key, the record or None.
    ids: Array  # The objects to take away,
    rows: Array  # and those to put in.
    chunks: list[tuple[str, Plane, Cell, Chunk | None]]

    @staticmethod
    def of_all(world: Document) -> "Delta":
        return Delta(
            list(world.objects.sprite_names),
            {name: table.records.copy() for name, table in world.tables.items()},
            np.zeros(0, np.int64),
            world.objects.rows(),
            [(store.name, *item) for store in (world.coverage, world.heights) for item in store],
        )

    @staticmethod
    def of_edits(world: Document, edits: Iterable[Edit], known_names: int) -> "Delta":
        """Takes time in proportion to the edits, whatever the size of the world."""
        records: dict[str, dict[Any, Any]] = defaultdict(dict)
        chunks, id_runs = [], [np.zeros(0, np.int64)]
        for edit in edits:
            match edit:
                case ReplaceRecord(table, key):
                    records[table.name][key] = table.get(key)
                case ReplaceProperties(owned, values):
                    records[owned.name] |= {key: owned.records.get(key) for key in values}
                case ReplaceChunk(store, plane, cell):
                    chunks.append((store.name, plane, cell, store.get(plane, cell)))
                case ReplaceObjects():
                    id_runs.append(edit.ids)
                case _:
                    raise TypeError(f"the journal cannot store a {type(edit).__name__}")
        ids = np.concatenate(id_runs)
        rows = world.objects.rows(ids, missing_ok=True) if len(ids) else np.zeros(0, ROW)
        return Delta(world.objects.sprite_names[known_names:], records, ids, rows, chunks)

    def encode(self) -> list[Buffer]:
        """Arrays and chunks are handed on uncopied: writing them does not hold the GIL."""
        tiles = self.records.get("tiles", {}).items()
        batches = [
            (table, batch)
            for table, records in self.records.items()
            if table != "tiles"
            for batch in packed_batches(records)
        ]
        buffers = [_bytes(self.ids), _bytes(self.rows), *(batch for _, batch in batches)]
        buffers += [b"" if array is None else _bytes(array) for _, array in tiles]
        buffers += [chunk.packed if chunk else b"" for *_, chunk in self.chunks]
        contents = _Contents(
            self.names,
            [table for table, _ in batches],
            [(layer, array is not None) for layer, array in tiles],
            [(store, plane or None, cell) for store, plane, cell, _ in self.chunks],
            [len(buffer) for buffer in buffers],
        )
        head = msgspec.msgpack.encode(contents)
        return [len(head).to_bytes(8), head, *buffers]


def replay(world: Document, encoded: bytes) -> None:
    """Brings the parts that an encoded delta holds to their state in it, with no history."""
    view = memoryview(encoded)
    start = 8 + int.from_bytes(view[:8])
    contents = msgspec.msgpack.decode(view[8:start], type=_Contents)
    buffers = iter([view[start : (start := start + size)] for size in contents.sizes])

    for name in contents.names:
        world.objects.sprite_index(name)
    ids, rows = np.frombuffer(next(buffers), np.int64), np.frombuffer(next(buffers), ROW)
    for name in contents.records:
        table = world.tables[name]
        for key, value in msgspec.msgpack.decode(next(buffers)).items():
            table.store(key, None if value is None else msgspec.convert(value, table.value_type))

    if len(ids) or len(rows):
        # Several edits of one step may have touched the same object.
        once = take_rows(rows, np.unique(rows["id"], return_index=True)[1])
        world.objects.store(distinct(ids), once)

    for layer, present in contents.tiles:
        world.tiles.records[layer] = np.frombuffer(next(buffers), TILE).copy()
        if not present:
            del world.tiles.records[layer]
    stores = {store.name: store for store in (world.coverage, world.heights)}
    for (name, plane, cell), packed in zip(contents.chunks, buffers, strict=True):
        chunk = Chunk(stores[name].side, bytes(packed)) if packed else None
        stores[name].store(plane or (), cell, chunk)


def _bytes(array: Array) -> Buffer:
    return np.ascontiguousarray(array).view(np.uint8).data
