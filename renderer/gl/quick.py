"""For the small calls that a frame makes by the dozen."""

from collections.abc import Callable
from ctypes import c_size_t, c_void_p
from typing import Any

from OpenGL import platform
from OpenGL.arrays.arraydatatype import ArrayDatatype


def quick(function: Any) -> Callable[..., None]:
    """At half the cost: it takes addresses in place of arrays, and does not ask for errors.

    OpenGL keeps an error until it is asked, so the next drawing raises it.
    """
    pointers = ArrayDatatype, c_void_p
    kinds = [c_size_t if issubclass(kind, pointers) else kind for kind in function.argtypes]
    plain: Callable[..., None] = platform.nullFunction(
        function.__name__, function.DLL, None, kinds, extension=function.extension
    )
    return plain
