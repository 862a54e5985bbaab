"""The JSON Schema of the format. Run this module to write it to resources/."""

from typing import Annotated, Any, Literal

import msgspec

import resources
from editor.document.document import Document
from editor.document.fields import Record
from editor.formats.native.layout import FORMAT, VERSION, Section, blank, sections

SCHEMA_FILE = resources.ROOT / "world.schema.json"


def schema_text() -> bytes:
    constant: Any = Literal
    parts: list[Any] = [("format", constant[FORMAT]), ("version", constant[VERSION])]
    for name, section in sections(blank(Document)).items():
        kind = _declaration(section)
        parts.append((name, kind) if name == "settings" else (name, kind, msgspec.UNSET))
    root = msgspec.defstruct("World", parts, bases=(Record,), kw_only=True)
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Gloaming world"}
    return msgspec.json.format(msgspec.json.encode(head | msgspec.json.schema(root))) + b"\n"


def _declaration(section: Section) -> Any:
    if section.single:
        return section.entry
    return Annotated[list[section.entry], msgspec.Meta(max_length=section.most)]  # type: ignore[name-defined]


if __name__ == "__main__":
    SCHEMA_FILE.write_bytes(schema_text())
