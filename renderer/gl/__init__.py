"""Thin wrappers over OpenGL 3.3 core. Everything takes `GL` from here, so it is set up once."""

import OpenGL

# With debug output on, PyOpenGL loses errors once a second context exists.
OpenGL.ERROR_DEBUG_OUTPUT = False

from OpenGL import GL  # noqa: E402

__all__ = ["GL", "Unsupported"]


class Unsupported(Exception):
    """The machine's OpenGL cannot do what is asked."""
