"""A context with no window, for the platforms that have no EGL."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from PySide6.QtGui import QGuiApplication, QOffscreenSurface, QOpenGLContext, QSurfaceFormat

from editor.document.errors import Error


@cache
def shared_surface() -> QOffscreenSurface:
    """It may be a hidden window, so the first call must come from the main thread."""
    surface = QOffscreenSurface()
    surface.setParent(QGuiApplication.instance() or QGuiApplication([]))
    surface.setFormat(core_format())
    surface.create()
    return surface


def core_format() -> QSurfaceFormat:
    core = QSurfaceFormat()
    core.setVersion(3, 3)
    core.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
    return core


class OffscreenContext:
    def __init__(self) -> None:
        self._surface, self._context = shared_surface(), QOpenGLContext()
        self._context.setFormat(core_format())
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
        del self._context  # Qt frees it here, on the thread that made it.
