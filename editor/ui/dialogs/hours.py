"""What is on screen, at a few hours side by side. One viewer draws them in turn."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from editor.document.light.daylight import clock_hour
from editor.ui import prompts
from editor.ui.canvas.camera import Camera
from editor.ui.canvas.surface import retire
from editor.ui.forms.number import Clock, NumberEdit
from editor.ui.offscreen import OffscreenContext, new_surface
from editor.ui.thumbnails import to_image
from editor.ui.timeline import set_hour
from editor.ui.widgets import button, row
from editor.view.live import LiveViewer

if TYPE_CHECKING:
    from editor.ui.window import MainWindow

_SOLAR_HOURS = (6.9, 12.0, 17.4, 22.0)


class Moment(QWidget):
    def __init__(self, hour: float) -> None:
        super().__init__()
        self.clock = NumberEdit(Clock(0, 24))
        self.clock.show_value(hour)
        self.image = QImage()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), self.image)


class HoursDialog(QDialog):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.setWindowTitle("Hours side by side")
        self._desk = desk = window.desk
        self._viewer = LiveViewer(desk.world, (1, 1), OffscreenContext(new_surface()))
        self._due: dict[Moment, None] = {}
        self._drawing: Moment | None = None

        hours = [round(clock_hour(desk.world.day, solar) * 4) / 4 for solar in _SOLAR_HOURS]
        self.moments = [Moment(hour) for hour in hours]
        grid = QGridLayout(self)
        for index, moment in enumerate(self.moments):
            line, place = divmod(index, 2)
            go = button("Go to this hour", partial(self._choose, moment))
            moment.clock.edited.connect(lambda _, moment=moment: self._redraw(moment))
            grid.addWidget(moment, 2 * line, place)
            grid.setRowStretch(2 * line, 1)
            grid.addLayout(row(moment.clock, go), 2 * line + 1, place)
        size = window.canvas.size() * 9 / 8 + QSize(0, 60)
        self.resize(size.boundedTo(window.screen().availableSize() - QSize(20, 60)))

    @classmethod
    def show_for(cls, window: "MainWindow") -> None:
        dialog = cls(window)
        prompts.run(dialog)
        window.desk.turns.withdraw(dialog._take_turn)
        retire(dialog._viewer, window.desk.turns)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw(*self.moments)

    def _redraw(self, *moments: Moment) -> None:
        self._due |= dict.fromkeys(moments)
        self._desk.turns.ask(self._take_turn)

    def _take_turn(self) -> None:
        if self._desk.lent:  # Changed art is being read again.
            self._redraw()
            return
        with self._desk.guarded():
            if not self._viewer.under_way:
                self._start(next(iter(self._due)))
            if self._drawing and self._viewer.advance():
                self._show(self._drawing)
            if self._due or self._viewer.under_way:
                self._redraw()

    def _start(self, moment: Moment) -> None:
        """All take the first one's size, so that only the light is drawn anew."""
        del self._due[moment]
        size = self.moments[0].size().expandedTo(QSize(1, 1)) * self.devicePixelRatioF()
        camera = Camera(size=(size.width(), size.height()))
        camera.fit(self._desk.workspace.view, margin=0)
        self._drawing, self._viewer.size = moment, camera.size
        light = {"time": moment.clock.value, "show": self._desk.display.show}
        self._viewer.start(origin=camera.origin, zoom=camera.scale, **light)

    def _show(self, moment: Moment) -> None:
        """Each gets a sketch before any is finished."""
        sketched, moment.image = not moment.image.isNull(), to_image(self._viewer.pixels())
        moment.update()
        if self._viewer.lacking:
            self._due = {moment: None} | self._due if sketched else self._due | {moment: None}

    def _choose(self, moment: Moment) -> None:
        set_hour(self._desk, moment.clock.value or 0)
        self.accept()
