"""The sections of a world file, and what one entry of each holds.

Sections follow from `Document.tables` and the records' declarations, so a new field or table needs
no code here.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from editor.document import limits
from editor.document.document import Document
from editor.document.fields import Id, Name, Record
from editor.document.records import Object
from editor.document.store.chunks import CHUNK, Plane
from editor.document.store.table import Table

FORMAT = "gloaming-world"
VERSION = 1

D = TypeVar("D", bound=Document)

_FARTHEST_CELL = limits.COORDINATE // CHUNK + 1
CellIndex = Annotated[int, Meta(ge=-_FARTHEST_CELL, le=_FARTHEST_CELL)]


class PaintChunk(Record, frozen=True):
    """How much one material covers each pixel of one square of one layer."""

    layer: Id
    material: Name
    cell: tuple[CellIndex, CellIndex]
    data: bytes

    @property
    def plane(self) -> Plane:
        return self.layer, self.material


class HeightChunk(Record, frozen=True):
    """The height of each post in one square."""

    cell: tuple[CellIndex, CellIndex]
    data: bytes

    @property
    def plane(self) -> Plane:
        return ()


class TileLayer(Record, frozen=True):
    """All the tile art of one layer."""

    layer: Id
    sprites: tuple[Name, ...]
    count: Annotated[int, Meta(ge=0, le=limits.TILES)]
    data: bytes


@dataclass(frozen=True)
class Section:
    entry: type[Struct]
    most: int = limits.OBJECTS
    single: bool = False  # One entry that stands alone, in place of a list.
    key: str = ""  # For a list of records, the field that holds each one's key.

    @cached_property
    def list_decoder(self) -> msgspec.json.Decoder[list[Any]]:
        return msgspec.json.Decoder(list[self.entry])  # type: ignore[name-defined]


def sections(document: Document) -> dict[str, Section]:
    """In the file's order: what people read comes before what is packed."""
    records = {
        table.name: _section(table.name, table.key_type, table.value_type)
        for table in record_tables(document)
    }
    return records | {
        "objects": Section(Object),
        "tiles": Section(TileLayer),
        "paint": Section(PaintChunk, limits.CHUNKS),
        "heights": Section(HeightChunk, limits.CHUNKS),
    }


def record_tables(document: Document) -> list[Table[Any, Any]]:
    return [table for table in document.tables.values() if table is not document.tiles]


def blank(kind: type[D]) -> D:
    """A world with nothing in it, for a reader to fill."""
    document = kind(1, 1, None)
    document.layers.records.clear()
    return document


def is_record(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


@cache
def fields(kind: type[Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.name: field for field in msgspec.structs.fields(kind)}


@cache
def _section(name: str, key_type: Any, value_type: Any) -> Section:
    if key_type is str:
        return Section(value_type, single=True)
    title, key = name.title().replace("_", "") + "Entry", "id" if key_type == Id else "name"
    if not is_record(value_type):
        own = [(key, key_type), ("value", value_type)]
        return Section(msgspec.defstruct(title, own, bases=(Record,)), key=key)
    if key in fields(value_type):
        key = "key"
    entry = msgspec.defstruct(title, [(key, key_type)], bases=(value_type,), kw_only=True)
    return Section(entry, key=key)
