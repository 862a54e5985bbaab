"""Play and Walk: the only times that the picture moves by itself."""

import time

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent

from editor.tools.walker import Walker
from editor.ui.canvas.canvas import Canvas
from editor.ui.timeline import set_hour

Key = Qt.Key

_SECONDS_PER_HOUR = 1.5
_FRAME_MS = 16
_LONGEST_STEP = 0.25
_RUN = 2.0
_FOLLOW = 1e-3  # The part of the camera's lag that is left after a second.

# East, south and up: the keys for each, and for its opposite.
_AXES = (
    ({Key.Key_D, Key.Key_Right}, {Key.Key_A, Key.Key_Left}),
    ({Key.Key_S, Key.Key_Down}, {Key.Key_W, Key.Key_Up}),
    ({Key.Key_E, Key.Key_Space}, {Key.Key_Q}),
)
_WALK_KEYS = {Key.Key_F, Key.Key_Shift, Key.Key_Escape}.union(*(a | b for a, b in _AXES))


class Motion(QObject):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas, self._desk = canvas, canvas.desk
        self.walker: Walker | None = None
        self._held: set[int] = set()
        self._last = 0.0
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._desk.touched.connect(self._touched)
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The walker's keys come before the shortcuts of the tools."""
        if not self.walker:
            return False
        if event.type() == QEvent.Type.FocusOut:
            self._held.clear()
        if not isinstance(event, QKeyEvent) or event.key() not in _WALK_KEYS:
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(not event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        elif event.isAutoRepeat():
            pass
        elif event.type() == QEvent.Type.KeyRelease:
            self._held.discard(event.key())
        elif event.key() == Key.Key_Escape:
            self._desk.set_display(walking=False)
        elif event.key() == Key.Key_F:
            self.walker.toggle_torch()
        else:
            self._held.add(event.key())
        return True

    def _touched(self, topic: str) -> None:
        display = self._desk.display
        if topic == "tool" and display.walking:
            self._desk.set_display(walking=False)
        elif topic == "display":
            if display.walking != bool(self.walker):
                self._switch_walker(display.walking)
            if not (display.playing or display.walking):
                self._timer.stop()
            elif not self._timer.isActive():
                self._last = time.monotonic()
                self._timer.start()

    def _switch_walker(self, out: bool) -> None:
        """It starts under the pointer, or in the middle of the view."""
        canvas, world = self._canvas, self._desk.world
        self.walker, self._held, canvas.actors = None, set(), ()
        if out:
            pointer = canvas.pointer
            x, y, _ = pointer.ground if pointer else world.heights.seen_at(*canvas.camera.center)
            self.walker = Walker(world, x, y)
            canvas.point(None)
            canvas.setFocus()

    def _tick(self) -> None:
        if self._canvas.mid_frame and not self._desk.lent:
            return
        desk, now = self._desk, time.monotonic()
        elapsed, self._last = min(now - self._last, _LONGEST_STEP), now
        if desk.lent:
            return
        self._canvas.seconds += elapsed
        if desk.display.playing:
            set_hour(desk, desk.workspace.hour + elapsed / _SECONDS_PER_HOUR)
        if self.walker:
            self._walk(self.walker, elapsed)
        self._canvas.redraw()

    def _walk(self, walker: Walker, elapsed: float) -> None:
        held, canvas = self._held, self._canvas
        directions = (bool(held & forth) - bool(held & back) for forth, back in _AXES)
        walker.step(elapsed * (_RUN if Key.Key_Shift in held else 1), *directions)
        canvas.actors = (walker.actor,)
        (x, y, z), (was_x, was_y), lag = walker.position, canvas.camera.center, _FOLLOW**elapsed
        canvas.center_on(x + (was_x - x) * lag, y - z + (was_y - y + z) * lag)
