"""Links to art: absolute in memory, and relative to the world's real folder in its file."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, get_args

import msgspec

from editor.document.artwork.library import BUILTIN
from editor.formats.native.layout import fields

Relink = Callable[[str], str]


def verbatim(link: str) -> str:
    return link


def relinked(value: Any, relink: Relink, is_link: bool = False) -> Any:
    """A record with `relink` applied to each link to a user's file, however deep."""
    if isinstance(value, str):
        return relink(value) if is_link and value and not value.startswith(BUILTIN) else value
    if isinstance(value, tuple):
        return tuple(relinked(item, relink, is_link) for item in value)
    if isinstance(value, dict):
        return {key: relinked(item, relink, is_link) for key, item in value.items()}
    if isinstance(value, msgspec.Struct) and (leads := _fields_with_links(type(value))):
        changes = {name: relinked(getattr(value, name), relink, link) for name, link in leads}
        return msgspec.structs.replace(value, **changes)
    return value


def absolute(folder: Path, link: str) -> str:
    # A backslash is a separator, unless a file really has one in its name.
    if "\\" in link and not os.path.lexists(folder / link):
        link = link.replace("\\", "/")
    return os.path.normpath(folder / link)


def relative_to(folder: Path) -> Relink:
    """Gives the way from `folder` to a file that climbs least, so that a project can be moved.

    A symlink that leads to the project is followed, and one inside the project is kept.
    """

    @cache
    def way_to(place: Path) -> Path:
        ways = [
            Path(os.path.relpath(Path(os.path.realpath(parent), rest), folder))
            for parent in reversed([place, *place.parents])
            if ".." not in (rest := place.relative_to(parent)).parts
        ]
        return min(ways, key=lambda way: way.parts.count(".."))

    def relative(link: str) -> str:
        path = Path(link).absolute()
        try:
            way = (way_to(path.parent) / path.name).as_posix()
        except ValueError:  # There is no way: the file is on another drive, or its name is illegal.
            return path.as_posix()
        return f"./{way}" if way.startswith(BUILTIN) else way

    return relative


@cache
def _fields_with_links(kind: type[msgspec.Struct]) -> list[tuple[str, bool]]:
    """The fields that lead to links, and whether each holds them itself or in its records."""
    return [
        (name, _holds_link(field.type, False))
        for name, field in fields(kind).items()
        if _holds_link(field.type, True)
    ]


def _holds_link(annotation: Any, in_records: bool) -> bool:
    if isinstance(annotation, msgspec.Meta):
        return bool(annotation.extra and annotation.extra.get("link"))
    if isinstance(annotation, type) and issubclass(annotation, msgspec.Struct):
        return in_records and bool(_fields_with_links(annotation))
    return any(_holds_link(part, in_records) for part in get_args(annotation))
