"""Every format that is imported or exported. The menus and the command line follow this list."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, overload

from editor.document.arguments import PathLike
from editor.document.errors import Error
from editor.document.fields import Link, Record, checked
from editor.document.progress import Progress, silently
from editor.document.world import World
from editor.formats.bundle.exporter import BundleOptions, export_bundle
from editor.formats.stills import DayOptions, PictureOptions, export_day, export_picture
from editor.formats.tiled.exporter import TiledOptions, export_tiled
from editor.formats.tiled.importer import import_tiled

W = TypeVar("W", bound=World)


@dataclass(frozen=True)
class Importer:
    label: str
    suffixes: tuple[str, ...]
    read: Callable[[World, Path, Progress], None]  # Into the world, as one undo step.


@dataclass(frozen=True)
class Exporter:
    label: str
    options: type[Record]  # Every field has a default.
    write: Callable[[World, PathLike, Any, Progress], None]
    suffixes: tuple[str, ...] = ()  # Of the file that it writes. With none, it writes a folder.


IMPORTERS = [
    Importer("Tiled map", (".tmx", ".tmj", ".json", ".xml"), import_tiled),
]

EXPORTERS = {
    "bundle": Exporter("Game bundle", BundleOptions, export_bundle),
    "tiled": Exporter("Tiled map", TiledOptions, export_tiled),
    "picture": Exporter("Picture", PictureOptions, export_picture, (".png", ".jpg", ".webp")),
    "day": Exporter("Day as an animation", DayOptions, export_day, (".webp", ".gif", ".png")),
}


def importer_for(path: PathLike) -> Importer | None:
    suffix = Path(path).suffix.lower()
    return next((importer for importer in IMPORTERS if suffix in importer.suffixes), None)


@overload
def import_map(path: PathLike, *, progress: Progress = ...) -> World: ...
@overload
def import_map(path: PathLike, kind: type[W], progress: Progress = ...) -> W: ...
def import_map(path: PathLike, kind: type[World] = World, progress: Progress = silently) -> World:
    """A new world, not yet saved. `world.source.notes` lists what was left out."""
    world = kind(1, 1, None)
    import_again(world, path, progress)
    world.history.clear()
    world.history.mark_unsaved()
    return world


def import_again(world: World, path: PathLike | None = None, progress: Progress = silently) -> None:
    """Reads the world's map afresh, or the map at `path` in its place. One undo step."""
    if path is None:
        if world.source is None:
            raise Error("this world was not imported from a map")
        path = world.source.map
    path = Path(checked(path, Link, "path"))
    if (importer := importer_for(path)) is None:
        known = ", ".join(suffix for importer in IMPORTERS for suffix in importer.suffixes)
        raise Error(f"{path}: not a map that can be imported ({known})")
    importer.read(world, path, progress)


def export(
    world: World, to: str, path: PathLike, progress: Progress = silently, **options: object
) -> None:
    if not isinstance(to, str) or to not in EXPORTERS:
        raise Error(f"there is no export format {to!r}: choose from {', '.join(EXPORTERS)}")
    exporter = EXPORTERS[to]
    defaults = exporter.options()
    for name, value in options.items():  # Times and lists, which a form holds as text.
        if isinstance(getattr(defaults, name, None), str):
            options[name] = (
                ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
            )
    exporter.write(world, path, checked(options, exporter.options, f"{to} options"), progress)
