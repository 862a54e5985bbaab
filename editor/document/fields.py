"""The kinds of value that records hold.

A field's type, range and default are declared once. Validation, the file, its schema and the
inspector all read the declaration.
"""

import os
from typing import Annotated, Any, Literal, TypeVar

import msgspec
import numpy as np
from msgspec import Meta

from editor.document import limits
from editor.document.errors import Error

T = TypeVar("T")

Id = Annotated[int, Meta(ge=1, le=2**53 - 1)]  # The most that every JSON tool keeps exact.
Name = Annotated[str, Meta(min_length=1, max_length=256)]
Link = Annotated[str, Meta(max_length=4096, extra={"link": True})]
Color = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?$(?!\n)", max_length=9)]
Coordinate = Annotated[float, Meta(ge=-limits.COORDINATE, le=limits.COORDINATE)]
Point = tuple[Coordinate, Coordinate]
Length = Annotated[float, Meta(ge=0, le=limits.HEIGHT)]
Height = Annotated[float, Meta(gt=0, le=limits.HEIGHT)]
Altitude = Annotated[float, Meta(ge=-limits.HEIGHT, le=limits.HEIGHT)]
Fraction = Annotated[float, Meta(ge=0, le=1)]
Factor = Annotated[float, Meta(ge=0.001, le=1000)]
Strength = Annotated[float, Meta(ge=0, le=100)]
Degrees = Annotated[float, Meta(ge=-360, le=360)]
Hour = Annotated[float, Meta(ge=0, le=24)]
Zoom = Annotated[float, Meta(ge=1e-4, le=256)]
Sun = tuple[Coordinate, Annotated[float, Meta(ge=-90, le=90)]]  # Azimuth and elevation.
Order = Annotated[int, Meta(ge=-(2**31), le=2**31 - 1)]
ArtSize = Annotated[int, Meta(ge=0, le=limits.IMAGE_SIDE)]
Side = Annotated[int, Meta(ge=1, le=limits.WORLD_SIDE)]


class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An immutable value. An edit replaces it whole."""


class Property(Record, frozen=True, gc=False):
    """A user's own value. The type is spelt out, since JSON tools turn 1.0 into 1."""

    type: Literal["bool", "int", "float", "string", "color", "file", "object"]
    value: bool | int | float | str

    def __post_init__(self) -> None:
        value = msgspec.convert(self.value, _PROPERTY_TYPES[self.type])
        msgspec.structs.force_setattr(self, "value", value)


_PROPERTY_TYPES: dict[str, Any] = {
    "bool": bool,
    "int": Annotated[int, Meta(ge=-(2**53), le=2**53)],
    "float": Annotated[float, Meta(ge=-1e308, le=1e308)],
    "string": str,
    "color": Color,
    "file": str,
    "object": Annotated[int, Meta(ge=0, le=2**53 - 1)],
}

Properties = dict[Name, Property]


def checked(value: object, kind: type[T] | Any, what: str) -> T:
    """`value` as a `kind`, or an Error that names `what` and the field at fault."""
    try:
        plain = msgspec.to_builtins(value, enc_hook=_plain)
        result: T = msgspec.convert(plain, kind)
        msgspec.json.encode(plain)  # Text with no UTF-8 form could never be saved.
    except (TypeError, ValueError, OverflowError, msgspec.ValidationError) as error:
        raise Error(f"{what}: {str(error).replace('`$.', '`')}") from None
    return result


def changed(record: T, what: str, **changes: object) -> T:
    """A checked copy of a record with other values in some fields."""
    assert isinstance(record, Record)
    return checked(msgspec.structs.asdict(record) | changes, type(record), what)


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"{value!r} is not a number, a text or a list")
