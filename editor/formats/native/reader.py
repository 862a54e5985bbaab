"""Text to a world. One reader serves loading, which stops at a problem, and salvage."""

from collections import defaultdict
from collections.abc import Hashable
from contextlib import closing, suppress
from functools import cache
from itertools import count
from typing import Any

import msgspec
import numpy as np

from editor.document import limits
from editor.document.document import FIRST_LAYERS, Document
from editor.document.errors import Error
from editor.document.garbage import uncollected
from editor.document.progress import Progress, part_of, silently
from editor.document.records import Settings
from editor.document.store.chunks import CHUNK
from editor.document.store.indexing import take_rows
from editor.document.store.objects import new_rows, room_for
from editor.document.store.table import Table
from editor.formats.native.checking import Checker, KnownChunks
from editor.formats.native.columns import object_filler, unpack_tiles
from editor.formats.native.layout import D, blank, is_record, record_tables, sections
from editor.formats.native.links import Relink, relinked, verbatim
from editor.formats.native.mending import Report
from editor.formats.native.references import dangling
from editor.formats.native.skimming import SkimmedSource
from editor.formats.native.source import Source
from editor.formats.native.text import Text


def refuse(problem: str) -> None:
    raise Error(problem)


def decode(
    text: Text,
    kind: type[D],
    relink: Relink = verbatim,
    report: Report = refuse,
    progress: Progress = silently,
    known: KnownChunks | None = None,
) -> D:
    """A sound file is read once, quickly. Any other is read again, to find each problem's place."""
    known = {} if known is None else known
    parsing, checking = part_of(progress, 0, 0.8), part_of(progress, 0.8, 1)

    def read(skim: bool) -> D:
        document = blank(kind)
        with uncollected(), closing(Checker(document, known)) as checker:
            if skim:
                source: Source = SkimmedSource(text, sections(document), checker.add, parsing)
            else:
                source = Source(text.whole(), sections(document), report, parsing)
            reader = _Reader(document, source)
            for table in record_tables(document):
                reader.read_records(table, cache(relink))
            reader.read_objects()
            reader.read_tiles()
            reader.read_ground(checker, checking)
        reader.fill_gaps()
        return document

    with suppress(Error):
        return read(skim=True)
    return read(skim=False)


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
                table.store(key, relinked(record, relink))

    def read_objects(self) -> None:
        objects, filled = self._document.objects, 0
        room = room_for(most := self._source.most("objects"))
        indices, fill = np.zeros(most, np.int64), object_filler(objects)
        for batch_indices, entries, most_fields in self._source.batches("objects"):
            batch = slice(filled, filled := filled + len(entries))
            fill(room[batch], entries, most_fields)
            indices[batch] = batch_indices
        rows, indices = room[:filled], indices[:filled]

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
            room[: keep.sum()] = take_rows(rows, keep)
        objects.adopt(room, int(keep.sum()))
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

    def read_ground(self, checker: Checker, progress: Progress) -> None:
        stores = self._document.coverage, self._document.heights
        found: dict[str, list[tuple[int, Any]]] = defaultdict(list)
        for chunks in stores:
            for index, entry in self._source.each(chunks.name):
                checker.add(chunks.name, entry.data)
                found[chunks.name].append((index, entry))
        checker.finish(progress)
        for chunks in stores:
            for index, entry in found[chunks.name]:
                key = entry.plane, entry.cell
                if self._is_first(chunks.name, index, key, f"chunk at {entry.cell}"):
                    try:
                        chunks.store(*key, checker.chunk(chunks.name, entry.data))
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
