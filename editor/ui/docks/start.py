"""The samples and the recent files, beside the world that is already open."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QPushButton

from editor.ui import recent
from editor.ui.theme import icon
from editor.ui.widgets import Part, Scroller, button, label, literal, row, spoken, tip

if TYPE_CHECKING:
    from editor.ui.window import MainWindow

_TIPS = (
    "Drag the bar under the picture, and every shadow moves.\n"
    "B paints, S scatters trees and W goes for a walk.\n"
    "Drop a PNG or a Tiled map on the window.\n"
    "Ctrl+K finds any command."
)


class StartPanel(Scroller):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self._window = window
        self.links: dict[Path, QPushButton] = {}
        window.desk.watch(self, ["file"], self._refresh)

    def _refresh(self) -> None:
        commands, self.links = self._window.commands, {}
        samples = [self._link(path, spoken(path.stem), "sample") for path in recent.samples()]
        files: list[Part] = [self._link(path, path.name, "recent") for path in recent.files()[:6]]
        self.fill(
            label("Gloaming", "title"),
            row(
                button("New world…", lambda: commands["New…"].trigger()),
                button("Open…", lambda: commands["Open…"].trigger()),
            ),
            label("Samples", "heading"),
            *samples,
            label("Recent", "heading"),
            *(files or [label("Worlds that you save or open are listed here.", "dim", True)]),
            label("Try", "heading"),
            *(label(line, "dim", wrap=True) for line in _TIPS.splitlines()),
        )

    def _link(self, path: Path, title: str, picture: str) -> QPushButton:
        made = self.links[path] = button("", lambda: self._window.files.open(path))
        made.setText(" " + literal(title))
        made.setObjectName("link")
        made.setIcon(icon(picture))
        made.setIconSize(QSize(18, 18))
        made.setSizePolicy(made.sizePolicy().Policy.Ignored, made.sizePolicy().Policy.Fixed)
        made.setToolTip(tip("Opens a copy" if picture == "sample" else str(path)))
        return made
