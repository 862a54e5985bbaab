"""The File menu."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from editor.formats.registry import EXPORTERS
from editor.ui import prompts, recent
from editor.ui.menus.command import Command, Menu
from editor.ui.widgets import spoken

if TYPE_CHECKING:
    from editor.ui.window import MainWindow


def _open(label: str, path: Path) -> Command:
    return Command(label, lambda window: window.files.open(path))


def _recent(window: "MainWindow") -> Sequence[Command]:
    return [_open(f"{path.name} in {path.parent.name}", path) for path in recent.files()]


def _samples(window: "MainWindow") -> Sequence[Command]:
    return [_open(spoken(path.stem), path) for path in recent.samples()]


def _export(key: str) -> Command:
    return Command(f"{EXPORTERS[key].label}…", lambda window: window.exports.ask(key))


def _slice(window: "MainWindow") -> None:
    window.art.slice(prompts.file_to_open(window, "Slice a sheet", prompts.IMAGES))


def _add_folder(window: "MainWindow") -> None:
    if folder := prompts.folder(window, "Add a folder of sprites"):
        window.art.add_sprites([folder])


MENU = Menu(
    "&File",
    [
        Command("New…", lambda window: window.files.new(), "Ctrl+N", "new"),
        Command("Open…", lambda window: window.files.browse(), "Ctrl+O", "open"),
        Menu("Open recent", _recent),
        Menu("Open a sample", _samples),
        None,
        Command("Save", lambda window: window.files.save(), "Ctrl+S", "save"),
        Command("Save as…", lambda window: window.files.save_as(), "Ctrl+Shift+S"),
        Command("Gather into a folder…", lambda window: window.files.gather()),
        None,
        Command(
            "Import the map again",
            lambda window: window.files.import_again(),
            "Ctrl+R",
            enabled=lambda window: window.desk.world.source,
        ),
        Menu("Export", [_export(key) for key in EXPORTERS]),
        Command("Export again", lambda window: window.exports.again(), "Ctrl+E", "export"),
        None,
        Command("Quit", lambda window: window.close(), "Ctrl+Q"),
    ],
)

ART_MENU = Menu(
    "&Art",
    [
        Command("Add sprites…", lambda window: window.art.browse("sprite"), "Ctrl+I", "image"),
        Command("Add a folder of sprites…", _add_folder),
        Command("Slice a sheet…", _slice, "Ctrl+Shift+I"),
        Command("Add ground textures…", lambda window: window.art.browse("material")),
        None,
        Command(
            "Edit the sprite…",
            lambda w: w.art.edit_sprite(w.desk.workspace.sprite),
            "Ctrl+U",
            "edit",
        ),
        Command(
            "Edit the material", lambda w: w.desk.inspect("materials", w.desk.workspace.material)
        ),
        Command(
            "Relink missing art…",
            lambda window: window.art.relink(),
            enabled=lambda window: window.art.missing,
        ),
    ],
)
