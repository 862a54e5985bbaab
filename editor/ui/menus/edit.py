"""The Edit menu."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from editor.tools import commands
from editor.tools.workspace import Workspace
from editor.ui import prompts
from editor.ui.menus.command import Command, Menu

if TYPE_CHECKING:
    from editor.ui.window import MainWindow


def _on_selection(label: str, keys: str, run: Callable[[Workspace], object]) -> Command:
    return Command(
        label,
        lambda window: run(window.desk.workspace),
        keys,
        enabled=lambda window: len(window.desk.workspace.selection),
    )


def _to_clipboard(take: Callable[[Workspace], str]) -> Callable[[Workspace], None]:
    return lambda workspace: QGuiApplication.clipboard().setText(take(workspace))


def _paste(window: "MainWindow") -> None:
    at = window.canvas.pointer.ground[:2] if window.canvas.pointer else None
    commands.paste(window.desk.workspace, QGuiApplication.clipboard().text(), at)


def _undo(window: "MainWindow") -> None:
    history = window.desk.world.history
    if history.undo():
        window.desk.noticed.emit(f"Undone: {history.steps[history.position].label}")


def _redo(window: "MainWindow") -> None:
    history = window.desk.world.history
    if history.redo():
        window.desk.noticed.emit(f"Redone: {history.steps[history.position - 1].label}")


def _can_redo(window: "MainWindow") -> bool:
    return window.desk.world.history.position < len(window.desk.world.history.steps)


def _resize(window: "MainWindow") -> None:
    from editor.ui.dialogs.size import resize_dialog

    prompts.run(resize_dialog(window))


def _inspect_world(window: "MainWindow") -> None:
    window.desk.inspect("settings", "")


MENU = Menu(
    "&Edit",
    [
        Command("Undo", _undo, "Ctrl+Z", "undo", enabled=lambda w: w.desk.world.history.position),
        Command("Redo", _redo, "Ctrl+Shift+Z; Ctrl+Y", "redo", enabled=_can_redo),
        None,
        _on_selection("Cut", "Ctrl+X", _to_clipboard(commands.cut)),
        _on_selection("Copy", "Ctrl+C", _to_clipboard(commands.copy)),
        Command("Paste", _paste, "Ctrl+V"),
        _on_selection("Duplicate", "Ctrl+D", commands.duplicate),
        Command("Flip", lambda window: window.desk.offer_key("x"), "X", anytime=True),
        Command("Delete", lambda window: window.desk.offer_key("delete"), "Del; Backspace"),
        None,
        Command("Select all", lambda window: commands.select_all(window.desk.workspace), "Ctrl+A"),
        _on_selection("Deselect", "Ctrl+Shift+A", commands.deselect),
        None,
        Command("Add a layer of objects", lambda window: window.layers.add("objects")),
        Command("Add a layer of ground", lambda window: window.layers.add("ground")),
        None,
        Command("World settings", _inspect_world, icon="edit"),
        Command("Resize the world…", _resize),
    ],
)
