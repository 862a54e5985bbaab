"""The real window, with a 1920 x 1080 canvas: from an input event to the swap of its frame."""

import gc
from functools import cache

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

import gloaming
from benchmarks.scenes import CORNER, SCREEN
from editor.ui import app, theme
from editor.ui.timeline import set_hour
from editor.ui.window import MainWindow
from gloaming.heap import warm_heap

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
_MIDDLE, _NO_BUTTON = Qt.MouseButton.MiddleButton, Qt.MouseButton.NoButton


@cache
def application() -> QApplication:
    warm_heap()
    app.prepare()
    created = QApplication([])
    theme.apply(created)
    gc.freeze()  # As the editor does when it has started.
    return created


class WindowScreen:
    def __init__(self, world: gloaming.World) -> None:
        application()
        self.window = window = MainWindow(world)
        self._canvas, self._swapped = window.canvas, 0
        self._held = _NO_BUTTON
        self._at = QPointF()
        window.canvas.frameSwapped.connect(self._count)
        window.canvas.setFixedSize(*SCREEN)
        window.show()
        QTest.qWaitForWindowExposed(window)
        QTest.qWait(300)
        window.desk.set_display(scenery=False)
        window.canvas.camera.zoom = 1.0
        window.canvas.center_on(CORNER[0] + SCREEN[0] / 2, CORNER[1] + SCREEN[1] / 2)
        window.commands["Brush tool"].trigger()
        self.show()

    def show(self) -> None:
        """A frame that is already under way began too early to count."""
        frames = self._canvas.frames + self._canvas.mid_frame
        self._canvas.redraw()
        while self._swapped <= frames:
            application().processEvents()

    def set_hour(self, hour: float, dragging: bool = False) -> None:
        self.release()
        self.window.desk.set_drafting(dragging)
        set_hour(self.window.desk, hour)
        self.show()

    def pan(self, dx: int) -> None:
        self._drag(_MIDDLE, self._at, self._at - QPointF(dx, 0))

    def dab(self, x: float, y: float) -> None:
        self.point(*self._canvas.camera.to_screen(x, y), LEFT)

    def point(self, x: float, y: float, button: Qt.MouseButton = _NO_BUTTON) -> None:
        """Moves to a place on the canvas, with a button held or none."""
        self._drag(button, QPointF(x, y), QPointF(x, y))

    def release(self) -> None:
        self._hold(_NO_BUTTON, self._at)

    def idle_frames(self) -> int:
        QTest.qWait(500)
        frames = self._canvas.frames
        QTest.qWait(1500)
        return self._canvas.frames - frames

    def close(self) -> None:
        print(f"\nThe idle window drew {self.idle_frames()} frames in 1.5 s.")
        self.quit()

    def quit(self) -> None:
        self.window.desk.world.history.mark_saved()
        self.window.close()

    def _count(self) -> None:
        self._swapped = self._canvas.frames

    def _drag(self, button: Qt.MouseButton, start: QPointF, end: QPointF) -> None:
        self._hold(button, start)
        self._at = end
        self._send(self._canvas, QEvent.Type.MouseMove, _NO_BUTTON)
        self.show()

    def _hold(self, button: Qt.MouseButton, place: QPointF) -> None:
        if button != self._held:
            released, self._held = self._held, _NO_BUTTON
            if released != _NO_BUTTON:
                self._send(self._canvas, QEvent.Type.MouseButtonRelease, released)
            self._held, self._at = button, place
            if button != _NO_BUTTON:
                self._send(self._canvas, QEvent.Type.MouseButtonPress, button)

    def _send(self, widget: QWidget, kind: QEvent.Type, button: Qt.MouseButton) -> None:
        places = self._at, widget.mapToGlobal(self._at)
        event = QMouseEvent(kind, *places, button, self._held, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(widget, event)
