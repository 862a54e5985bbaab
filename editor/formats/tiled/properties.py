"""Custom properties and colours, to and from Tiled's spelling of them."""

from collections.abc import Iterator
from typing import Any, cast

from msgspec import ValidationError

from editor.document.errors import Error
from editor.document.fields import Properties, Property
from editor.formats.tiled import schema
from editor.formats.tiled.files import converted

_KINDS: dict[str, Any] = {"bool": bool, "int": int, "float": float, "object": int}
_JSON_TYPES = {bool: "bool", int: "int", float: "float", dict: "class", list: "list"}


def from_argb(color: str) -> str:
    digits = color.removeprefix("#").lower()
    return "#" + digits[-6:] + digits[:-6].removesuffix("ff")


def to_argb(color: str) -> str:
    return "#" + color[7:] + color[1:7]


def read_properties(element: schema.Element, **extra: str) -> Properties:
    """A class's members become `name.member`. `extra` adds text under names that are free."""
    extra["class"] = element.class_name or extra.get("class", "")
    texts = {name: Property("string", text) for name, text in extra.items() if text}
    return texts | dict(_flattened(element.properties, ""))


def _flattened(members: Any, prefix: str) -> Iterator[tuple[str, Property]]:
    if isinstance(members, dict):
        members = [
            schema.Property(name, _JSON_TYPES.get(type(value), "string"), value)
            for name, value in members.items()
        ]
    for member in members:
        name = prefix + member.name
        if member.type not in ("class", "list"):
            yield name or "unnamed", _property(name, member.type, member.value)
        elif isinstance(member.value, dict):
            yield from _flattened(member.value, name + ".")
        else:
            items = converted(member.value, list[dict[str, Any]])
            named = [{"name": str(n)} | item for n, item in enumerate(items)]
            yield from _flattened(converted(named, list[schema.Property]), name + ".")


def _property(name: str, kind: str, value: Any) -> Property:
    try:
        if kind in _KINDS:
            value = converted(value or _KINDS[kind](), _KINDS[kind])
        elif kind == "color" and value:
            value = from_argb(str(value))
        else:
            kind, value = "file" if kind == "file" else "string", str(value)
        return Property(cast(Any, kind), value)
    except (Error, ValidationError) as error:
        raise Error(f"property {name!r}: {error}") from None
