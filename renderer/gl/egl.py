"""An OpenGL context that needs no display."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ctypes import byref, c_int, c_void_p
from functools import cache

from renderer.gl import Unsupported

_NONE, _OPENGL_API, _DRAW, _READ = 0x3038, 0x30A2, 0x3059, 0x305A
_SURFACELESS_PLATFORM = 0x31DD
_CONFIG = (0x3033, 0x0001, 0x3040, 0x0008, _NONE)  # Pbuffer surfaces, desktop OpenGL.
_CORE_3_3 = (0x3098, 3, 0x30FB, 3, 0x30FD, 1, _NONE)


class EglContext:
    def __init__(self) -> None:
        try:
            self._egl = egl = _library("libEGL.so.1")
        except OSError as error:
            raise Unsupported(f"drawing without a window needs EGL: {error}") from None
        self._display, self._context = _first_context(egl)

    @contextmanager
    def current(self) -> Iterator[None]:
        """Whatever context the thread had, such as a window's, is current again afterwards."""
        egl = self._egl
        previous = (
            egl.eglGetCurrentDisplay() or self._display,
            egl.eglGetCurrentSurface(_DRAW),
            egl.eglGetCurrentSurface(_READ),
            egl.eglGetCurrentContext(),
        )
        with _glx_released():
            egl.eglBindAPI(_OPENGL_API)
            if not egl.eglMakeCurrent(self._display, None, None, self._context):
                raise Unsupported("the OpenGL context is lost, or in use on another thread")
            try:
                yield
            finally:
                egl.eglMakeCurrent(*previous)

    def close(self) -> None:
        self._egl.eglDestroyContext(self._display, self._context)


def _first_context(egl: ctypes.CDLL) -> tuple["_Handle", "_Handle"]:
    """NVIDIA's driver answers on the default display, and Mesa on the surfaceless platform."""
    for display in (
        egl.eglGetPlatformDisplay(_SURFACELESS_PLATFORM, None, None),
        egl.eglGetDisplay(None),
    ):
        config, count = c_void_p(), c_int()
        if display and egl.eglInitialize(display, None, None) and egl.eglBindAPI(_OPENGL_API):
            egl.eglChooseConfig(display, _list(_CONFIG), byref(config), 1, byref(count))
            context = count.value and egl.eglCreateContext(display, config, None, _list(_CORE_3_3))
            if context:
                return display, context
    raise Unsupported("no driver on this machine offers OpenGL 3.3")


@contextmanager
def _glx_released() -> Iterator[None]:
    """A thread cannot hold a GLX context and an EGL one at once."""
    glx = _glx()
    context = glx and glx.glXGetCurrentContext()
    if not glx or not context:
        yield
        return
    display = glx.glXGetCurrentDisplay()
    drawables = glx.glXGetCurrentDrawable(), glx.glXGetCurrentReadDrawable()
    glx.glXMakeContextCurrent(display, None, None, None)
    try:
        yield
    finally:
        glx.glXMakeContextCurrent(display, *drawables, context)


class _Handle(c_void_p):
    """A subclass, so that ctypes hands back a pointer and not an int that it would truncate."""


_RETURN_HANDLES = {
    "libEGL.so.1": "eglGetDisplay eglGetPlatformDisplay eglCreateContext eglGetCurrentDisplay "
    "eglGetCurrentSurface eglGetCurrentContext",
    "libGL.so.1": "glXGetCurrentContext glXGetCurrentDisplay glXGetCurrentDrawable "
    "glXGetCurrentReadDrawable",
}


@cache
def _library(name: str) -> ctypes.CDLL:
    library = ctypes.CDLL(name)
    for function in _RETURN_HANDLES[name].split():
        getattr(library, function).restype = _Handle
    return library


@cache
def _glx() -> ctypes.CDLL | None:
    with suppress(OSError):
        return _library("libGL.so.1")
    return None


def _list(attributes: tuple[int, ...]) -> "ctypes.Array[c_int]":
    return (c_int * len(attributes))(*attributes)
