"""What kind of driver a context has. Each kind is fastest when it is asked in its own way."""

from ctypes import c_char_p
from enum import Enum, auto

from renderer.gl import GL, Unsupported, ask
from renderer.gl.quick import quick
from shaders import COMPUTE_EXTENSIONS

_DIRECT_ACCESS = "GL_ARB_direct_state_access"
_string, _nth_string = quick(GL.glGetString, c_char_p), quick(GL.glGetStringi, c_char_p)


class Driver(Enum):
    SOFTWARE = auto()  # llvmpipe, which shades blocks of pixels. See shaders/blocks.glsl.
    RASTER = auto()  # Plain OpenGL 3.3.
    COMPUTE = auto()  # The sun's passes run as compute shaders.


def name() -> str:
    return str(_string(GL.GL_RENDERER).decode())


def current_driver() -> Driver:
    version = _string(GL.GL_VERSION)
    if not version:
        raise Unsupported("no OpenGL context is current")
    if version.startswith(b"OpenGL ES") or tuple(map(int, version[:3].split(b"."))) < (3, 3):
        raise Unsupported(f"OpenGL 3.3 is needed, and this driver offers {version.decode()}")
    if "llvmpipe" in name():
        return Driver.SOFTWARE
    # NVIDIA's server cards run fragment shaders on a thirtieth of their cores. No other maker's
    # driver has been tried with the compute shaders.
    if b"NVIDIA" in version and _extensions() >= {*COMPUTE_EXTENSIONS, _DIRECT_ACCESS}:
        return Driver.COMPUTE
    return Driver.RASTER


def _extensions() -> set[str]:
    count = ask(GL.glGetIntegerv, GL.GL_NUM_EXTENSIONS)
    return {_nth_string(GL.GL_EXTENSIONS, index).decode() for index in range(count)}
