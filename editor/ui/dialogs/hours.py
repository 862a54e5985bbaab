"""What is on screen, at a few hours side by side."""

from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QPushButton

from editor.document.light.daylight import clock_hour
from editor.ui import prompts
from editor.ui.canvas.surface import Plan, Surface
from editor.ui.desk import Desk
from editor.ui.forms.number import Clock, NumberEdit
from editor.ui.timeline import set_hour
from editor.ui.widgets import button, row

if TYPE_CHECKING:
    from editor.ui.window import MainWindow

_SOLAR_HOURS = (6.9, 12.0, 17.4, 22.0)


class Moment(Surface):
    def __init__(self, dialog: QDialog, desk: Desk, hour: float) -> None:
        super().__init__(desk, dialog)
        self._view = desk.workspace.view
        self.clock = NumberEdit(Clock(0, 24))
        self.clock.show_value(hour)
        self.clock.edited.connect(lambda: self.redraw())
        self._due = False

    def appear(self) -> None:
        self._due = True
        self.redraw()

    def plan(self) -> Plan | None:
        self.camera.fit(self._view, margin=0)
        options = {"time": self.clock.value, "show": self.desk.display.show}
        return Plan(self.desk.world, options) if self._due else None


class HoursDialog(QDialog):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.setWindowTitle("Hours side by side")
        self._desk = desk = window.desk
        hours = [round(clock_hour(desk.world.day, solar) * 4) / 4 for solar in _SOLAR_HOURS]
        self.moments = [Moment(self, desk, hour) for hour in hours]
        grid = QGridLayout(self)
        for index, moment in enumerate(self.moments):
            line, place = divmod(index, 2)
            grid.addWidget(moment, 2 * line, place)
            grid.setRowStretch(2 * line, 1)
            grid.addLayout(row(moment.clock, self._chooser(moment)), 2 * line + 1, place)
        # A first frame is slow, so they come one after another.
        self.moments[0].appear()
        for moment, following in pairwise(self.moments):
            moment.drawn.connect(following.appear, Qt.ConnectionType.SingleShotConnection)
        size = window.canvas.size() * 9 / 8 + QSize(0, 60)
        self.resize(size.boundedTo(window.screen().availableSize() - QSize(20, 60)))

    @classmethod
    def show_for(cls, window: "MainWindow") -> None:
        dialog = cls(window)
        prompts.run(dialog)
        for moment in dialog.moments:
            moment.release()

    def _chooser(self, moment: Moment) -> QPushButton:
        def choose() -> None:
            set_hour(self._desk, moment.clock.value or 0)
            self.accept()

        return button("Go to this hour", choose)
