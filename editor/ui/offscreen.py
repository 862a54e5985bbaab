"""A context with no window, for the platforms that have no EGL."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtGui import QGuiApplication, QOffscreenSurface, QOpenGLContext, QSurfaceFormat

from editor.document.errors import Error


class OffscreenContext:
    def __init__(self) -> None:
        self._application = QGuiApplication.instance() or QGuiApplication([])
        core = QSurfaceFormat()
        core.setVersion(3, 3)
        core.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
        self._surface, self._context = QOffscreenSurface(), QOpenGLContext()
        self._surface.setFormat(core)
        self._surface.create()
        self._context.setFormat(core)
        if not self._context.create():
            raise Error("no driver on this machine offers OpenGL 3.3")

    @contextmanager
    def current(self) -> Iterator[None]:
        previous = QOpenGLContext.currentContext()
        surface = previous.surface() if previous else None
        self._context.makeCurrent(self._surface)
        try:
            yield
        finally:
            self._context.doneCurrent()
            if surface:
                previous.makeCurrent(surface)

    def close(self) -> None:
        self._surface.destroy()
