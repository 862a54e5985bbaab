"""A close look at an entry that did not decode: what is wrong with it, and what can be kept."""

import re
from collections.abc import Callable
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec import Raw, Struct

from editor.formats.native.layout import fields

# Is told of each problem. If it returns, reading goes on with what can be saved.
Report = Callable[[str], object]

UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)

_POINT_ZERO = re.compile(rb'("(?:[^"\\]++|\\.)*+"?)|(?<=\d)\.0++(?![\deE])')
_BAD = object()


def whole_numbers(text: bytes | Raw) -> bytes:
    """Spells 2.0 as 2. To JSON they are one number, and some tools write only the first."""
    return _POINT_ZERO.sub(rb"\1", bytes(text))


def mended(entry: Raw, kind: type[Struct], report: Report) -> Struct | None:
    """The entry without its bad fields, unless it needs them. Raises if it is not JSON."""
    try:
        given = msgspec.json.decode(entry, type=dict[str, Raw])
    except msgspec.ValidationError as error:
        report(str(error))
        return None
    sound = {}
    for name, text in given.items():
        if name not in fields(kind):
            report(f"there is no field {name!r:.80}")
        elif (
            value := _value(whole_numbers(text), fields(kind)[name].type, name, report)
        ) is not _BAD:
            sound[name] = value
    required = [name for name, field in fields(kind).items() if field.required]
    for name in required:
        if name not in given:
            report(f"{name} is missing")
    try:
        return kind(**sound) if all(name in sound for name in required) else None
    except (ValueError, TypeError) as error:
        report(str(error))
        return None


def _value(text: bytes, kind: Any, name: str, report: Report) -> Any:
    try:
        if get_origin(kind) is not dict:
            return msgspec.json.decode(text, type=kind)
        # One bad property does not take the others with it.
        key_kind, item_kind = get_args(kind)
        items = msgspec.json.decode(text, type=dict[key_kind, Raw])  # type: ignore[valid-type]
    except UNREADABLE as error:
        shown = " ".join(text[:60].decode(errors="replace").split()) + "..." * (len(text) > 60)
        cause = f"{error!s:.200}".replace("`$", f"`{name}")
        if isinstance(error, UnicodeError):
            cause = "not UTF-8"
        elif get_origin(kind) is Literal:
            cause = f"expected one of {', '.join(get_args(kind))}"
        report(f"{name} is {shown}: {cause}")
        return _BAD
    values = {
        key: _value(bytes(item), item_kind, f"{name}[{key!r}]", report)
        for key, item in items.items()
    }
    return {key: value for key, value in values.items() if value is not _BAD}
