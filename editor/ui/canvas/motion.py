"""The only clock in the window. It runs while the day plays or the walker is out."""

import time

from PySide6.QtCore import QObject, Qt, QTimer

from editor.ui.canvas.canvas import Canvas
from editor.ui.timeline import set_hour

_SECONDS_PER_HOUR = 1.5
_FRAME_MS = 16
_LONGEST_STEP = 0.25


class Motion(QObject):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas, self._desk = canvas, canvas.desk
        self._last = 0.0
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._desk.touched.connect(self._touched)

    def _touched(self, topic: str) -> None:
        display = self._desk.display
        if topic == "display" and (display.playing or display.walking) != self._timer.isActive():
            self._last = time.monotonic()
            (self._timer.stop if self._timer.isActive() else self._timer.start)()

    def _tick(self) -> None:
        desk, now = self._desk, time.monotonic()
        elapsed, self._last = min(now - self._last, _LONGEST_STEP), now
        if desk.lent:
            return
        self._canvas.seconds += elapsed
        if desk.display.playing:
            set_hour(desk, desk.workspace.hour + elapsed / _SECONDS_PER_HOUR)
        self._canvas.update()
