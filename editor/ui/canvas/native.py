"""Keeps Qt's compositing out of the canvas's frames, where OpenGL runs on the CPU.

Qt draws a QOpenGLWidget into a texture, and composites the whole main window from textures whenever
anything in it changes. On a software rasteriser that costs twice as much as a brush dab. So under X
the canvas gets a window of its own, and the frames that it asks for go straight into that.
"""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication

from editor.ui.canvas.surface import Surface
from renderer.gl import GL, driver


class NativeWindow(QObject):
    def __init__(self, surface: Surface) -> None:
        super().__init__(surface)
        self._surface = surface
        self._apart = QGuiApplication.platformName() == "xcb"
        self._direct = False
        self._behind = False  # The widget's own texture lacks what the window shows.
        if self._apart:
            surface.setAttribute(Qt.WidgetAttribute.WA_DontCreateNativeAncestors)
            surface.setAttribute(Qt.WidgetAttribute.WA_NativeWindow)
            surface.installEventFilter(self)
            surface.aboutToCompose.connect(self._catch_up)

    def texture_painted(self) -> None:
        """Call from paintGL."""
        self._direct = self._apart and "llvmpipe" in driver.name()
        self._behind = False

    def present(self) -> bool:
        """Returns whether it could, in place of the widget."""
        surface = self._surface
        context, window = surface.context(), surface.windowHandle()
        if not (self._direct and window and window.isExposed() and context.makeCurrent(window)):
            return False
        surface.paint(0)
        self._behind = True
        context.swapBuffers(window)
        surface.frameSwapped.emit()
        context.doneCurrent()
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """With a native child, Qt 6 fails to restore what a menu or a dialog has covered."""
        if event.type() == QEvent.Type.Show and watched is self._surface:
            self._surface.window().windowHandle().installEventFilter(self)
        elif event.type() == QEvent.Type.Expose:
            self._surface.window().update()
        return False

    def _catch_up(self) -> None:
        """Brings the texture up to date, for Qt to composite."""
        if self._behind:
            self._behind = False
            self._surface.makeCurrent()
            self._surface.paint(self._surface.defaultFramebufferObject())
            GL.glFinish()
