"""A program that has a context and a framebuffer of its own."""

import numpy as np
from OpenGL import GL

SIZE = 400, 300


def shown():
    pixels = GL.glReadPixels(0, 0, *SIZE, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE)
    return np.frombuffer(pixels, np.uint8).reshape(SIZE[1], SIZE[0], 4)[::-1]


def hurry(viewer, screen, **view):
    """Shows one frame, and returns whether it lacks nothing."""
    viewer.start(**view)
    while not viewer.advance():
        pass
    viewer.show(screen)
    return not viewer.lacking
