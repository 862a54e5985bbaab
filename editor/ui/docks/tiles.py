"""An imported map: what may be stood up, what was left out, and importing it again."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from editor.document.progress import Progress
from editor.document.tiling.candidates import Candidate
from editor.document.tiling.patterns import GAMEPLAY_LAYER
from editor.ui import thumbnails
from editor.ui.docks.gallery import Gallery
from editor.ui.forms.controls import Choice
from editor.ui.widgets import ElidedLabel, boxed, button, column, label, row, spoken
from renderer.model.arrays import Array
from renderer.model.figure import Shape

if TYPE_CHECKING:
    from editor.ui.window import MainWindow

_SHAPES: dict[Shape | None, str] = {None: "Guess shape"} | {s: spoken(s) for s in get_args(Shape)}


class TilesPanel(QWidget):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self._window = window
        self.desk = desk = window.desk
        self.candidates: dict[str, Candidate] = {}
        self._title = ElidedLabel("heading")
        self._shape = Choice(lambda: _SHAPES)
        self._shape.show_value(None)
        self._shape.setAccessibleName("Shape")
        self.gallery = Gallery(self._picture)
        self.gallery.caption = self._caption
        self.gallery.setAccessibleName("Things to stand up")
        self.gallery.chosen.connect(self._stand_up)
        self.all = button("", self._stand_up_likely)
        self.all.setToolTip("All but the doubtful ones, which have a question mark")
        self.look = button("Look through the tiles", self._look)
        self.notes = QPlainTextEdit(readOnly=True)
        self.notes.setMaximumHeight(64)
        self.notes.setAccessibleName("Left out")
        self._advice = label(role="dim", wrap=True)
        again = button("Import again", lambda: window.commands["Import the map again"].trigger())
        self._map = boxed(
            column(
                row(self._title, again),
                self._advice,
                self.look,
                row(self._shape, self.all),
                self.gallery,
                self.notes,
            )
        )
        text = "Open a Tiled map, and the trees and houses in its tiles can be stood up from here."
        opener = button("Open a Tiled map…", lambda: window.commands["Open…"].trigger())
        self._empty = boxed(column(label(text, "dim", wrap=True), opener, None))
        self.setLayout(column(self._empty, self._map, margin=8))
        self._map.hide()
        desk.watch(self, ["tiles", "source", "layers", "survey_declined"], self._refresh)
        desk.touched.connect(self._touched)

    def welcome(self) -> None:
        """Comes forward for a map that has just been opened, and offers to clear the view of it."""
        self._window.docks.bring_up("Tiles")
        world = self.desk.world
        marks = [key for key in world.tiles if GAMEPLAY_LAYER.search(world.layers[key].name)]
        if marks := [key for key in marks if world.layers[key].visible]:
            text = f"The layer {world.layers[marks[0]].name} is drawn over the art, as in Tiled."
            self._window.banners.post("marks", text, {"Hide it": partial(self._hide, marks)})

    def _hide(self, layers: list[int]) -> None:
        with self.desk.guarded(), self.desk.world.step("Hide layer"):
            for key in layers:
                self.desk.world.edit_layer(key, visible=False)

    def _touched(self, topic: str) -> None:
        if topic in ("layers", "world"):
            self._window.banners.withdraw("marks")

    def _refresh(self) -> None:
        world = self.desk.world
        self._empty.setVisible(not world.source)
        self._map.setVisible(bool(world.source))
        if not world.source:
            return
        survey = self.desk.workspace.survey_unasked()
        found = survey.candidates if survey else []
        self.look.setVisible(not survey)
        self._advice.setVisible(bool(survey))
        self.candidates = {str(number): candidate for number, candidate in enumerate(found)}
        likely = sum(candidate.likely for candidate in found)
        self._title.setText(Path(world.source.map).name)
        self._advice.setText(
            "Click one to stand up all like it. For a house, press U and drag round it."
            if found
            else "Nothing is left to stand up."
        )
        self.all.setText(f"Stand up all {likely or ''}".strip())
        self.all.setEnabled(bool(likely))
        self.notes.setPlainText("\n".join(["From the import:", *world.source.notes]))
        self.notes.setVisible(bool(world.source.notes))
        self.gallery.forget()
        self.gallery.show_names(list(self.candidates))

    def _look(self) -> None:
        with self.desk.guarded():
            self.desk.workspace.survey()

    def _picture(self, key: str, side: int) -> QPixmap:
        return thumbnails.of_pixels(self.candidates[key].pixels, side)

    def _caption(self, key: str) -> str:
        found = self.candidates[key]
        return f"{found.count:,} {found.shape}" + ("" if found.likely else "?")

    def _stand_up(self, key: str) -> None:
        shape = list(_SHAPES)[self._shape.box.currentIndex()]
        self._run(lambda _: self.desk.world.stand_up(self.candidates[key], shape))

    def _stand_up_likely(self) -> None:
        self._run(partial(self.desk.world.stand_up_all, self.desk.workspace.survey().likely))

    def _run(self, work: Callable[[Progress], Array]) -> None:
        with self.desk.guarded():
            self.desk.noticed.emit(f"Stood up {len(self.desk.workspace.edit('Stand up', work)):,}")
