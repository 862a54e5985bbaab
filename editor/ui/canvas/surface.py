"""A widget that draws a world through a Viewer in its own GL context."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtOpenGLWidgets import QOpenGLWidget
from PySide6.QtWidgets import QDialog

from editor.document.world import World
from editor.ui.canvas.camera import Camera
from editor.view.viewer import Viewer


class Surface(QOpenGLWidget):
    """Everything on the GPU is rebuilt from the world, so a lost context loses nothing."""

    reframed = Signal()

    def __init__(self, dialog: QDialog | None = None) -> None:
        super().__init__()
        if dialog:
            # Qt remakes for OpenGL the nearest window that exists. Were that the main window, the
            # canvas would be lost with it.
            dialog.winId()
            self.setParent(dialog)
            dialog.setAttribute(Qt.WidgetAttribute.WA_Moved, False)  # So that it is still centred.
        self.camera = Camera()
        self.frames = 0
        self._viewer: Viewer | None = None
        self._viewed: World | None = None
        self.setUpdateBehavior(QOpenGLWidget.UpdateBehavior.PartialUpdate)  # Spares a clear.

    def initializeGL(self) -> None:
        self.context().aboutToBeDestroyed.connect(self.release)

    def resizeGL(self, width: int, height: int) -> None:
        self.measure()

    def measure(self) -> None:
        ratio = self.devicePixelRatioF()
        size = max(int(self.width() * ratio + 0.5), 1), max(int(self.height() * ratio + 0.5), 1)
        if (ratio, size) != (self.camera.ratio, self.camera.size):
            self.camera.ratio, self.camera.size = ratio, size
            self.reframed.emit()

    def redraw(self) -> None:
        self.update()

    def draw(self, world: World, framebuffer: int, **arguments: Any) -> None:
        """Call from paintGL, with the arguments of `Viewer.draw`."""
        camera = self.camera
        if self._viewer and world is not self._viewed:
            self._close_viewer()
        if not self._viewer:
            self._viewer, self._viewed = Viewer.in_current_context(world, camera.size), world
        if self._viewer.size != camera.size:
            self._viewer.size = camera.size
        view = {"origin": camera.origin, "zoom": camera.scale}
        if not self._viewer.draw(framebuffer, hurry=True, **view, **arguments):
            self.redraw()
        self.frames += 1

    def release(self) -> None:
        """Frees what is on the GPU. The next frame builds it again."""
        if self._viewer:
            self.makeCurrent()
            self._close_viewer()
            self.doneCurrent()

    def _close_viewer(self) -> None:
        viewer, self._viewer, self._viewed = self._viewer, None, None
        if viewer:
            viewer.close()
