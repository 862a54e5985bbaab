"""The Help menu."""

from typing import TYPE_CHECKING

from editor.ui import prompts
from editor.ui.menus.command import Command, Menu

if TYPE_CHECKING:
    from editor.ui.window import MainWindow


def _find(window: "MainWindow") -> None:
    from editor.ui.dialogs.finder import Finder

    finder = Finder(window)
    if prompts.run(finder) and finder.chosen:
        window.commands.run(finder.chosen)


def _about(window: "MainWindow") -> None:
    from importlib.metadata import version

    text = "A world editor for top-down 2D games, with live light and shadow.\nMIT licence."
    prompts.tell(window, f"Gloaming {version('gloaming')}", text)


MENU = Menu(
    "&Help",
    [
        Command("Find a command…", _find, "Ctrl+K; Ctrl+Shift+P; F1", "search"),
        Command("About Gloaming", _about),
    ],
)
