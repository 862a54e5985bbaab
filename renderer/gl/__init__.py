"""Thin wrappers over OpenGL 3.3 core. Everything takes `GL` from here, so it is set up once."""

from collections.abc import Callable
from ctypes import byref, c_int
from importlib import import_module
from types import SimpleNamespace
from typing import Any

import OpenGL

# With debug output on, PyOpenGL loses errors once a second context exists.
OpenGL.ERROR_DEBUG_OUTPUT = False

# The functions as C declares them. `OpenGL.GL` takes three times as long to import.
_VERSIONS = "1_0 1_1 1_2 1_3 1_4 1_5 2_0 3_0 3_1 3_2 3_3 4_2 4_3 4_5"
GL: Any = SimpleNamespace()
for _version in _VERSIONS.split():
    vars(GL).update(vars(import_module(f"OpenGL.raw.GL.VERSION.GL_{_version}")))


class Unsupported(Exception):
    """The machine's OpenGL cannot do what is asked."""


def ask(function: Callable[..., None], *arguments: int) -> int:
    """The integer that a function writes through its last argument."""
    answer = c_int()
    function(*arguments, byref(answer))
    return answer.value
