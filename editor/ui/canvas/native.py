"""Keeps Qt's compositing out of the canvas's frames, where OpenGL runs on the CPU.

Qt draws a QOpenGLWidget into a texture, and composites the whole main window from textures whenever
anything in it changes. On a software rasteriser that costs twice as much as a brush dab. So under X
the canvas gets a window of its own, and the frames that it asks for go straight into that.
"""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtOpenGLWidgets import QOpenGLWidget

from renderer.gl import GL


class Presenter(QObject):
    def __init__(self, widget: QOpenGLWidget, paint: Callable[[int], bool]) -> None:
        """`paint` fills a framebuffer, and tells whether it did."""
        super().__init__(widget)
        self._widget, self._paint = widget, paint
        self._apart = QGuiApplication.platformName() == "xcb"
        self._direct = False
        self._behind = False  # The widget's own texture lacks what the window shows.
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._present)
        if self._apart:
            widget.setAttribute(Qt.WidgetAttribute.WA_DontCreateNativeAncestors)
            widget.setAttribute(Qt.WidgetAttribute.WA_NativeWindow)
            widget.installEventFilter(self)
            widget.aboutToCompose.connect(self.catch_up)

    def request(self) -> None:
        """One frame, once the waiting input has been dealt with."""
        if not self._direct:
            self._widget.update()
        elif not self._timer.isActive():
            self._timer.start()

    def paint_texture(self) -> None:
        """Call from paintGL."""
        self._direct = self._apart and b"llvmpipe" in GL.glGetString(GL.GL_RENDERER)
        if self._paint(self._widget.defaultFramebufferObject()):
            self._behind = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """With a native child, Qt 6 fails to restore what a menu or a dialog has covered."""
        if event.type() == QEvent.Type.Show and watched is self._widget:
            self._widget.window().windowHandle().installEventFilter(self)
        elif event.type() == QEvent.Type.Expose:
            self._widget.window().update()
        return False

    def _present(self) -> None:
        context, window = self._widget.context(), self._widget.windowHandle()
        if not (context and window and window.isExposed() and context.makeCurrent(window)):
            self._widget.update()
            return
        self._behind = True
        if self._paint(0):
            context.swapBuffers(window)
            self._widget.frameSwapped.emit()
        context.doneCurrent()

    def catch_up(self) -> None:
        """Brings the texture up to date, for Qt to composite."""
        if self._behind:
            self._widget.makeCurrent()
            self.paint_texture()
            GL.glFinish()
