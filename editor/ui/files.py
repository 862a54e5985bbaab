"""New, Open and Save, and the questions that keep work from being lost."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from editor.formats import registry
from editor.formats.world_file import read_world

if TYPE_CHECKING:
    from editor.ui.window import MainWindow


class Files(QObject):
    SUFFIXES = (".world", *(suffix for it in registry.IMPORTERS for suffix in it.suffixes))

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._desk = window, window.desk
        self.path: Path | None = None
        self.stem = "Untitled"

    def start(self, path: Path | None) -> None:
        if path:
            self.open(path)
        self._window.show()

    def close(self) -> bool:
        return True

    def open(self, path: Path) -> None:
        self._desk.open(read_world(path))
