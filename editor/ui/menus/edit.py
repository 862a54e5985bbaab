"""The Edit menu."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QMimeData
from PySide6.QtGui import QGuiApplication

from editor.tools import commands
from editor.tools.workspace import Workspace
from editor.ui import prompts
from editor.ui.menus.command import Command, Menu

if TYPE_CHECKING:
    from editor.ui.window import MainWindow

_TEXT = "text/plain"  # As bytes: Qt is slow to convert the text of a crowd.


def _on_selection(label: str, keys: str, command: Callable[[Workspace], str | None]) -> Command:
    """Text that the command returns goes on the clipboard."""

    def work(workspace: Workspace) -> QByteArray | None:
        return QByteArray(text.encode()) if (text := command(workspace)) else None

    def run(window: "MainWindow") -> None:
        if data := commands.on_selection(window.desk.workspace, label, work):
            (clip := QMimeData()).setData(_TEXT, data)
            QGuiApplication.clipboard().setMimeData(clip)

    return Command(label, run, keys, enabled=_any_selected)


def _any_selected(window: "MainWindow") -> int:
    return len(window.desk.workspace.selection)


def _select_all(window: "MainWindow") -> None:
    commands.select_all(window.desk.workspace)


def _deselect(window: "MainWindow") -> None:
    commands.deselect(window.desk.workspace)


def _paste(window: "MainWindow") -> None:
    at = window.canvas.pointer.ground[:2] if window.canvas.pointer else None
    workspace, clip = window.desk.workspace, QGuiApplication.clipboard().mimeData()
    data: Any = clip.data(_TEXT) if clip else b""
    workspace.edit("Paste", lambda _: commands.paste(workspace, memoryview(data), at))


def _undo(window: "MainWindow") -> None:
    history = window.desk.world.history
    window.desk.go_to_step(history.position - 1)
    window.desk.noticed.emit(f"Undone: {history.steps[history.position].label}")


def _redo(window: "MainWindow") -> None:
    history = window.desk.world.history
    window.desk.go_to_step(history.position + 1)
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
        _on_selection("Cut", "Ctrl+X", commands.cut),
        _on_selection("Copy", "Ctrl+C", commands.copy),
        Command("Paste", _paste, "Ctrl+V"),
        _on_selection("Duplicate", "Ctrl+D", commands.duplicate),
        Command("Flip", lambda window: window.desk.offer_key("x"), "X", anytime=True),
        Command("Delete", lambda window: window.desk.offer_key("delete"), "Del; Backspace"),
        None,
        Command("Select all", _select_all, "Ctrl+A"),
        Command("Deselect", _deselect, "Ctrl+Shift+A", enabled=_any_selected),
        None,
        Command("Add a layer of objects", lambda window: window.layers.add("objects")),
        Command("Add a layer of ground", lambda window: window.layers.add("ground")),
        None,
        Command("World settings", _inspect_world, icon="edit"),
        Command("Resize the world…", _resize),
    ],
)
