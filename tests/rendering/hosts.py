"""A program that has a context and a framebuffer of its own."""

from ctypes import c_void_p

import numpy as np
from OpenGL import GL

from editor.view.live import LiveViewer
from editor.view.viewer import BACKDROP
from renderer.gl import egl
from renderer.screen import Screen

SIZE = 400, 300


def shown():
    pixels = GL.glReadPixels(0, 0, *SIZE, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE)
    return np.frombuffer(pixels, np.uint8).reshape(SIZE[1], SIZE[0], 4)[::-1]


class SharingContext(egl.EglContext):
    """It shares the textures of the one that is current."""

    def __init__(self):
        self._egl = library = egl._library("libEGL.so.1")
        self._display, host = library.eglGetCurrentDisplay(), library.eglGetCurrentContext()
        attributes = egl._list(egl._CORE_3_3)
        self._context = library.eglCreateContext(self._display, c_void_p(), host, attributes)


def live(world):
    return LiveViewer(world, SIZE, SharingContext())


def show(viewer, framebuffer):
    screen = Screen(BACKDROP)
    screen.show(viewer.ready, framebuffer, SIZE)
    screen.close()


def hurry(viewer, screen, **view):
    """Shows one frame, and returns whether it lacks nothing."""
    viewer.start(**view)
    while not viewer.advance():
        pass
    show(viewer, screen)
    return not viewer.lacking
