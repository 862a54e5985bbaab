"""A context with no window: for the window's viewers, and for platforms that have no EGL."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QOffscreenSurface, QOpenGLContext, QSurfaceFormat

from editor.document.errors import Error


@cache
def shared_surface() -> QOffscreenSurface:
    """For other threads, which cannot make one. The first call must come from the main thread."""
    application = QGuiApplication.instance() or QGuiApplication([])
    surface = new_surface()
    surface.setParent(application)
    return surface


def new_surface() -> QOffscreenSurface:
    surface = QOffscreenSurface()
    surface.setFormat(core_format())
    surface.create()
    return surface


def core_format() -> QSurfaceFormat:
    core = QSurfaceFormat()
    core.setVersion(3, 3)
    core.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
    return core


class OffscreenContext:
    """Any thread may make it current, one at a time."""

    def __init__(
        self, surface: QOffscreenSurface | None = None, sharing: QOpenGLContext | None = None
    ) -> None:
        QGuiApplication.setAttribute(
            Qt.ApplicationAttribute.AA_DontCheckOpenGLContextThreadAffinity
        )
        self._surface, self._context = surface or shared_surface(), QOpenGLContext()
        if sharing:
            self._context.setShareContext(sharing)
            self._context.setScreen(sharing.screen())
        self._context.setFormat(core_format())
        if not self._context.create():
            raise Error("no driver on this machine offers OpenGL 3.3")
        if sharing and not QOpenGLContext.areSharing(self._context, sharing):
            raise Error("this graphics driver will not let two contexts share their textures")

    @contextmanager
    def current(self) -> Iterator[None]:
        previous = QOpenGLContext.currentContext()
        surface = previous.surface() if previous else None
        if not self._context.makeCurrent(self._surface):
            raise Error("the OpenGL context is lost")
        try:
            yield
        finally:
            self._context.doneCurrent()
            if surface:
                previous.makeCurrent(surface)

    def close(self) -> None:
        del self._context, self._surface  # Qt frees them here, on the thread that made them.
