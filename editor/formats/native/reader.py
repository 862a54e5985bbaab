"""Text to a world. One reader serves loading, which stops at a problem, and salvage."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import count, islice
from typing import Any

import msgspec
import numpy as np

from editor.document import limits
from editor.document.document import FIRST_LAYERS, Document
from editor.document.errors import Error
from editor.document.progress import Progress, silently
from editor.document.records import Settings
from editor.document.store.chunks import CHUNK, Chunk, Chunks, all_sound, inflate
from editor.document.store.indexing import take_rows
from editor.document.store.objects import ROW, new_rows
from editor.document.store.table import Table
from editor.formats.native.columns import object_filler, unpack_tiles
from editor.formats.native.layout import D, blank, is_record, record_tables, sections
from editor.formats.native.links import Relink, relinked, verbatim
from editor.formats.native.mending import Report
from editor.formats.native.references import dangling
from editor.formats.native.source import Source

# The chunks that have proved sound, by side and content. Ground that is filled repeats one chunk,
# and the sides of a merge share most of theirs.
KnownChunks = dict[tuple[int, bytes], Chunk]

_CHUNKS_AT_ONCE = 128


def refuse(problem: str) -> None:
    raise Error(problem)


def decode(
    text: bytes,
    kind: type[D],
    relink: Relink = verbatim,
    report: Report = refuse,
    progress: Progress = silently,
    known: KnownChunks | None = None,
) -> D:
    document = blank(kind)
    source = Source(text, sections(document), report, progress)
    if not source.entries["settings"]:
        report("the settings are missing")
    reader = _Reader(document, source)
    for table in record_tables(document):
        reader.read_records(table, cache(relink))
    reader.read_objects()
    reader.read_tiles()
    for chunks in (document.coverage, document.heights):
        reader.read_chunks(chunks, {} if known is None else known)
    reader.fill_gaps()
    return document


class _Reader:
    def __init__(self, document: Document, source: Source) -> None:
        self._document, self._source = document, source
        self._indices: dict[str, dict[Hashable, int]] = defaultdict(dict)  # By section and key.
        self._object_indices = np.zeros(0, np.int64)

    def read_records(self, table: Table[Any, Any], relink: Relink) -> None:
        section = sections(self._document)[table.name]
        for index, entry in self._source.each(table.name):
            values = msgspec.structs.asdict(entry)
            key = "" if section.single else values.pop(section.key)
            if self._is_first(table.name, index, key, f"{section.key or 'section'} {key!r}"):
                whole = is_record(table.value_type)
                record = table.value_type(**values) if whole else values["value"]
                table.records[key] = relinked(record, relink)

    def read_objects(self) -> None:
        objects, filled = self._document.objects, 0
        rows = np.zeros(len(self._source.entries["objects"]), ROW)
        indices, fill = np.zeros(len(rows), np.int64), object_filler(objects)
        for batch_indices, entries, most_fields in self._source.batches("objects"):
            batch = slice(filled, filled := filled + len(entries))
            fill(rows[batch], entries, most_fields)
            indices[batch] = batch_indices
        rows, indices = rows[:filled], indices[:filled]

        # Of two objects with one id, an exact copy goes, and any other is kept under a new id.
        order = np.argsort(rows["id"], kind="stable")
        ids, keep = rows["id"][order], np.ones(filled, bool)
        repeats = np.flatnonzero(ids[1:] == ids[:-1])
        for place in repeats.tolist():
            self._source.complain(
                "objects", indices[order[place + 1]], f"duplicate id {ids[place]}"
            )
        if len(repeats):
            earlier, later = order[repeats], order[repeats + 1]
            keep[later] = rows[earlier] != rows[later]
            rows["id"][later] = new_rows(len(later))["id"]
            rows = take_rows(rows, keep)
        objects.store(rows["id"], rows)
        self._object_indices = indices[keep]

    def read_tiles(self) -> None:
        total = 0
        for index, entry in self._source.each("tiles"):
            if self._is_first("tiles", index, entry.layer, f"layer {entry.layer}"):
                try:
                    if (total := total + entry.count) > limits.TILES:
                        raise Error(f"a world holds at most {limits.TILES:,} tiles")
                    tiles = unpack_tiles(entry, self._document.objects)
                except Error as error:
                    self._source.complain("tiles", index, str(error))
                else:
                    self._document.tiles.records[entry.layer] = tiles

    def read_chunks(self, chunks: Chunks, known: KnownChunks) -> None:
        side = chunks.side
        for batch in _checked_ahead(self._source.each(chunks.name), side, known):
            for index, entry in batch:
                key = entry.plane, entry.cell
                if self._is_first(chunks.name, index, key, f"chunk at {entry.cell}"):
                    try:
                        if (side, entry.data) not in known:
                            inflate(entry.data, side)
                            known[side, entry.data] = Chunk(side, entry.data)
                        chunks.store(*key, known[side, entry.data])
                    except Error as error:
                        self._source.complain(chunks.name, index, str(error))

    def fill_gaps(self) -> None:
        document = self._document
        if not self._indices["settings"]:
            self._guess_settings()
        for missing in dangling(document):
            if missing.section == "objects" and not self._indices["objects"]:
                pairs = zip(document.objects, self._object_indices.tolist(), strict=True)
                self._indices["objects"].update(pairs)
            index = self._indices[missing.section][missing.user]
            cause = f"there is no {missing.table.removesuffix('s')} {missing.key!r}"
            self._source.complain(missing.section, index, cause)
            document.tables[missing.table].records[missing.key] = missing.stand_in
        layers = document.layers.records
        for first, layer in FIRST_LAYERS.items():  # A file need list no layers.
            if all(other.kind != layer.kind for other in layers.values()):
                layers[next(key for key in count(first) if key not in layers)] = layer

    def _guess_settings(self) -> None:
        """Without its settings, a world is made large enough for what it holds."""
        document = self._document
        cells = np.array([(3, 3), *document.coverage.cells, *document.heights.cells])
        feet = [document.objects.column(axis).max(initial=0) for axis in "xy"]
        size = (np.maximum(cells.max(0), np.floor_divide(feet, CHUNK)) + 1) * CHUNK
        width, height = np.minimum(size, limits.WORLD_SIDE).astype(int).tolist()
        document.tables["settings"].records[""] = Settings(width, height)

    def _is_first(self, name: str, index: int, key: Hashable, what: str) -> bool:
        if self._indices[name].setdefault(key, index) == index:
            return True
        self._source.complain(name, index, f"duplicate {what}")
        return False


def _checked_ahead(
    entries: Iterator[tuple[int, Any]], side: int, known: KnownChunks
) -> Iterator[list[tuple[int, Any]]]:
    """In batches. Each one's chunks join `known`, if sound, while the next is being parsed."""

    def check(batch: list[tuple[int, Any]]) -> list[tuple[int, Any]]:
        fresh = list({entry.data for _, entry in batch if (side, entry.data) not in known})
        if all_sound(fresh, side):
            for packed in fresh:
                known.setdefault((side, packed), Chunk(side, packed))
        return batch

    with ThreadPoolExecutor(1) as checker:
        checking = checker.submit(check, [])
        while batch := list(islice(entries, _CHUNKS_AT_ONCE)):
            last, checking = checking, checker.submit(check, batch)
            yield last.result()
        yield checking.result()
