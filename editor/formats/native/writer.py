"""A world as text: one line for each record, object and chunk, in a stable order."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any

import msgspec

from editor.document import limits
from editor.document.document import Document
from editor.document.errors import Error
from editor.document.progress import Progress, silently
from editor.formats.native.columns import object_entries, pack_tiles
from editor.formats.native.layout import (
    FORMAT,
    VERSION,
    HeightChunk,
    PaintChunk,
    Section,
    fields,
    is_record,
    record_tables,
    sections,
)
from editor.formats.native.links import Relink, relinked, verbatim
from editor.formats.native.references import dangling

_BATCH = 2048  # Entries encoded at once: few enough to stay in the processor's cache.
_FEW = 32  # The same for entries that may be long, as chunks are.
_ENCODER = msgspec.json.Encoder()


def encode(
    document: Document, relink: Relink = verbatim, progress: Progress = silently
) -> Iterator[bytes]:
    """The file, piece by piece. Whatever this finishes, the reader accepts."""
    size = 0
    for piece in _pieces(document, cache(relink), progress):
        size += len(piece)
        _hold_to(limits.FILE_BYTES, size, "bytes")
        yield piece


def plain(value: Any) -> Any:
    """A record as JSON values, in one spelling: no defaults, keys sorted, and no -0.0."""
    if isinstance(value, msgspec.Struct):
        stated = ((name, getattr(value, name), default) for name, default in _defaults(type(value)))
        return {name: plain(item) for name, item, default in stated if item != default}
    if isinstance(value, dict):
        return {key: plain(value[key]) for key in sorted(value)}
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    return value + 0.0 if isinstance(value, float) else value


def _pieces(document: Document, relink: Relink, progress: Progress) -> Iterator[bytes]:
    layout = sections(document)
    lists: dict[str, Sequence[object] | _Entries]
    lists = {**_record_entries(document, relink), **_packed_entries(document)}
    total, done = sum(map(len, lists.values())) + len(document.objects), 0
    yield f'{{\n"format": "{FORMAT}",\n"version": {VERSION}'.encode()
    for name, section in layout.items():
        if section.single:
            for entry in lists[name][:]:
                yield f',\n"{name}": '.encode() + _ENCODER.encode(entry)
            continue
        batches: Iterable[Sequence[object]]
        if name == "objects":
            batches = object_entries(document.objects, _BATCH)
        else:
            _hold_to(section.most, len(lists[name]), f"entries of {name}")
            batches = (lists[name][i : i + _FEW] for i in range(0, len(lists[name]), _FEW))
        yield f',\n"{name}": ['.encode()
        for number, batch in enumerate(batches):
            yield b",\n" if number else b"\n"
            yield _ENCODER.encode_lines(batch)[:-1].replace(b"\n", b",\n")
            done += len(batch)
            progress(done / total)
        yield b"\n]"
    yield b"\n}\n"


def _record_entries(document: Document, relink: Relink) -> dict[str, "_Entries"]:
    records = {table.name: dict(table.records) for table in record_tables(document)}
    # Refusing to save would put the user's work at risk, so what is missing gets a stand-in.
    for missing in dangling(document):
        records[missing.table][missing.key] = missing.stand_in
    return {
        name: _Entries(records[name], section, is_record(document.tables[name].value_type), relink)
        for name, section in sections(document).items()
        if name in records
    }


class _Entries:
    """A table's, made a slice at a time. A million at once would keep the collector busy."""

    def __init__(
        self, records: dict[Any, Any], section: Section, whole: bool, relink: Relink
    ) -> None:
        self._records, self._keys = records, sorted(records)
        self._section, self._whole, self._relink = section, whole, relink

    def __len__(self) -> int:
        return len(self._keys)

    def __getitem__(self, part: slice) -> list[object]:
        section, keys = self._section, self._keys[part]
        values = (plain(relinked(self._records[key], self._relink)) for key in keys)
        return [
            ({} if section.single else {section.key: key})
            | (value if self._whole else {"value": value})
            for key, value in zip(keys, values, strict=True)
        ]


def _packed_entries(document: Document) -> dict[str, Sequence[object]]:
    tiles = document.tiles
    _hold_to(limits.TILES, sum(map(len, tiles.values())), "tiles")
    paint, heights = (
        sorted(chunks, key=lambda item: (item[1][::-1], item[0]))
        for chunks in (document.coverage, document.heights)
    )
    return {
        "tiles": [pack_tiles(layer, tiles[layer], document.objects) for layer in sorted(tiles)],
        "paint": [PaintChunk(*plane, cell, chunk.packed) for plane, cell, chunk in paint if plane],
        "heights": [HeightChunk(cell, chunk.packed) for _, cell, chunk in heights],
    }


def _hold_to(most: int, count: int, what: str) -> None:
    if count > most:
        raise Error(f"a world file holds at most {most:,} {what}")


@cache
def _defaults(kind: type[msgspec.Struct]) -> list[tuple[str, object]]:
    return [
        (name, field.default_factory() if callable(field.default_factory) else field.default)
        for name, field in fields(kind).items()
    ]
