"""A widget that shows a world, which it draws between the turns of the event loop."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtOpenGLWidgets import QOpenGLWidget
from PySide6.QtWidgets import QDialog

from editor.document.world import World
from editor.ui.canvas.camera import Camera
from editor.ui.canvas.native import NativeWindow
from editor.ui.desk import Desk
from editor.ui.offscreen import OffscreenContext, new_surface
from editor.ui.turns import Turns
from editor.view.live import LiveViewer
from editor.view.viewer import BACKDROP
from renderer.pacing import SLICE_SECONDS
from renderer.screen import Screen


class Plan(NamedTuple):
    """One frame, as things stood when it began."""

    world: World
    options: dict[str, Any]  # For `Viewer.shot`, beside the camera's.
    overlay: Callable[[], None] = lambda: None


class Surface(QOpenGLWidget):
    """Everything on the GPU is rebuilt from the world, so a lost context loses nothing."""

    reframed = Signal()
    drawn = Signal()  # A frame is ready.

    def __init__(self, desk: Desk, dialog: QDialog | None = None) -> None:
        super().__init__()
        self._native = NativeWindow(self)
        if dialog:
            # Qt remakes for OpenGL the nearest window that exists. Were that the main window, the
            # canvas would be lost with it.
            dialog.winId()
            self.setParent(dialog)
            dialog.setAttribute(Qt.WidgetAttribute.WA_Moved, False)  # So that it is still centred.
        self.desk = desk
        self.camera = Camera()
        self.frames = 0
        self._viewer: LiveViewer | None = None
        self._screen: Screen | None = None
        self._planned: Plan | None = None
        self._shown: Plan | None = None  # Not if it was made for another size.
        self._wanted = True
        self.setUpdateBehavior(QOpenGLWidget.UpdateBehavior.PartialUpdate)  # Spares a clear.

    def plan(self) -> Plan:
        """What the next frame is to show. It may move the camera."""
        raise NotImplementedError

    @property
    def mid_frame(self) -> bool:
        return bool(self._viewer and self._viewer.under_way)

    @property
    def behind(self) -> bool:
        """Whether more frames will come unasked."""
        return self._wanted or self.mid_frame

    def redraw(self) -> None:
        """One more frame, once the waiting input has been dealt with."""
        self._wanted = True
        self.go_on()

    def start_over(self) -> None:
        """As `redraw`, but a frame that is under way is not worth finishing."""
        if self._viewer:
            self._viewer.give_up()
        self.redraw()

    def measure(self) -> None:
        ratio = self.devicePixelRatioF()
        size = max(int(self.width() * ratio + 0.5), 1), max(int(self.height() * ratio + 0.5), 1)
        if (ratio, size) != (self.camera.ratio, self.camera.size):
            self.camera.ratio, self.camera.size, self._shown = ratio, size, None
            self.start_over()
            self.reframed.emit()

    def release(self) -> None:
        """Frees what is on the GPU. The next frame builds it again."""
        self.desk.turns.withdraw(self._take_turn)
        self._wanted = True
        self.desk.turns.withdraw(self._native.present)
        self._close_viewer()
        if self._screen:
            self.makeCurrent()
            self._screen.close()
            self._screen = None
            self.doneCurrent()

    def initializeGL(self) -> None:
        self.context().aboutToBeDestroyed.connect(self.release)
        self._native.choose()

    def resizeGL(self, width: int, height: int) -> None:
        self.measure()

    def paintGL(self) -> None:
        self.measure()
        if self.frames and not self._shown:
            self._advance()  # A GPU can fill the new size at once, with no flicker.
        self.paint(self.defaultFramebufferObject())
        self.go_on()

    def paint(self, framebuffer: int) -> None:
        """Shows the last frame that was ready, with the context current."""
        with self.desk.guarded():
            self._screen = self._screen or Screen(BACKDROP)
            picture = self._viewer.ready if self._viewer else None
            self._screen.show(picture, framebuffer, self.camera.size)
            if self._shown:
                self._shown.overlay()

    def go_on(self) -> None:
        if self.behind:
            self.desk.turns.ask(self._take_turn)

    def _take_turn(self) -> None:
        """When it is shown again, or a job has ended, it is asked anew."""
        if self.isValid() and self.isVisible() and not self.desk.lent:
            self._advance()
            self.go_on()

    def _advance(self) -> None:
        if not self.desk.lent:
            with self.desk.guarded():
                if self._wanted and not self.mid_frame:
                    began = time.perf_counter()
                    self._start()
                    if time.perf_counter() - began > SLICE_SECONDS:
                        return
                if self._viewer and self.mid_frame and self._viewer.advance():
                    self._finish(self._viewer)

    def _start(self) -> None:
        camera = self.camera
        try:
            self.measure()
            self._planned = plan = self.plan()
        finally:
            self._wanted = False
        if self._viewer and self._viewer.world is not plan.world:
            self._close_viewer()
        if not self._viewer:
            context = OffscreenContext(new_surface(), sharing=self.context())
            self._viewer = LiveViewer(plan.world, camera.size, context)
        elif self._viewer.size != camera.size:
            self._viewer.size = camera.size
        self._viewer.start(origin=camera.origin, zoom=camera.scale, **plan.options)

    def _finish(self, viewer: LiveViewer) -> None:
        self._shown = self._planned
        self._wanted |= viewer.lacking
        self.frames += 1
        self._native.update()
        self.drawn.emit()

    def _close_viewer(self) -> None:
        viewer, self._viewer, self._shown = self._viewer, None, None
        if viewer:
            retire(viewer, self.desk.turns)


def retire(viewer: LiveViewer, turns: Turns) -> None:
    """Closes it, once that would not mean waiting for a shader to compile."""
    if viewer.compiling():
        turns.ask(partial(retire, viewer, turns))
    else:
        viewer.close()
