"""For the small calls that a frame makes by the dozen."""

from collections.abc import Callable
from ctypes import c_void_p
from typing import Any

from OpenGL import platform
from OpenGL.arrays.arraydatatype import ArrayDatatype

from renderer.gl import GL

_ARRAYS = ArrayDatatype, c_void_p


class _Pointer(c_void_p):
    """PyOpenGL would put its own slow conversion in place of a plain c_void_p."""


def quick(function: Any, returns: Any = None) -> Callable[..., Any]:
    """At half the cost: it takes only pointers for arrays, and does not ask for errors.

    OpenGL keeps an error until it is asked, so the next plain call raises it.
    """
    kinds = [_Pointer if issubclass(kind, _ARRAYS) else kind for kind in function.argtypes]
    plain: Callable[..., Any] = platform.nullFunction(
        function.__name__, function.DLL, returns, kinds, extension=function.extension
    )
    return plain


use_program, activate_unit = quick(GL.glUseProgram), quick(GL.glActiveTexture)
bind_texture = quick(GL.glBindTexture)
