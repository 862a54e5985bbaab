"""Keeps Qt's compositing away from a `Surface`, where OpenGL runs on the CPU.

Qt draws a QOpenGLWidget into a texture, and composites that whenever anything near it changes. On a
software rasteriser that costs twice as much as a brush dab. So under X the widget gets a window of
its own, Qt is told to leave it alone, and its frames go straight into it.
"""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication

from renderer.gl import driver

if TYPE_CHECKING:
    from editor.ui.canvas.surface import Surface


class NativeWindow(QObject):
    def __init__(self, surface: "Surface") -> None:
        super().__init__(surface)
        self._surface = surface
        self._apart = QGuiApplication.platformName() == "xcb"
        self._direct = False
        if self._apart:
            surface.setAttribute(Qt.WidgetAttribute.WA_DontCreateNativeAncestors)
            surface.setAttribute(Qt.WidgetAttribute.WA_NativeWindow)
            surface.installEventFilter(self)

    def choose(self) -> None:
        """Call from initializeGL."""
        self._direct = self._apart and "llvmpipe" in driver.name()
        self._surface.setUpdatesEnabled(not self._direct)

    def update(self) -> None:
        """Has the surface's last frame shown soon."""
        if self._direct:
            self._surface.desk.turns.ask(self.present)
        else:
            self._surface.update()

    def present(self) -> None:
        surface = self._surface
        context, window = surface.context(), surface.windowHandle()
        if context and window.isExposed() and context.makeCurrent(window):
            surface.paint(0)
            context.swapBuffers(window)
            context.doneCurrent()
            surface.frameSwapped.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        surface = self._surface
        if event.type() == QEvent.Type.Show and watched is surface:
            for widget in (surface, surface.window()):
                widget.windowHandle().installEventFilter(self)
        elif event.type() == QEvent.Type.Expose:
            if watched is not surface.windowHandle():
                # With a native child, Qt 6 fails to restore what a menu or a dialog has covered.
                surface.window().update()
            elif self._direct:
                surface.measure()
                self.update()
                surface.go_on()
        return False
