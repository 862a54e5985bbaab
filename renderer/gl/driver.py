"""What kind of driver a context has. Each kind is fastest when it is asked in its own way."""

from enum import Enum, auto

from renderer.gl import GL, Unsupported
from shaders import COMPUTE_EXTENSIONS

_DIRECT_ACCESS = "GL_ARB_direct_state_access"


class Driver(Enum):
    SOFTWARE = auto()  # llvmpipe, which shades blocks of pixels. See shaders/blocks.glsl.
    RASTER = auto()  # Plain OpenGL 3.3.
    COMPUTE = auto()  # The sun's passes run as compute shaders.


def current_driver() -> Driver:
    version = GL.glGetString(GL.GL_VERSION)
    if not version:
        raise Unsupported("no OpenGL context is current")
    if version.startswith(b"OpenGL ES") or tuple(map(int, version[:3].split(b"."))) < (3, 3):
        raise Unsupported(f"OpenGL 3.3 is needed, and this driver offers {version.decode()}")
    if b"llvmpipe" in GL.glGetString(GL.GL_RENDERER):
        return Driver.SOFTWARE
    # NVIDIA's server cards run fragment shaders on a thirtieth of their cores. No other maker's
    # driver has been tried with the compute shaders.
    if b"NVIDIA" in version and _extensions() >= {*COMPUTE_EXTENSIONS, _DIRECT_ACCESS}:
        return Driver.COMPUTE
    return Driver.RASTER


def _extensions() -> set[str]:
    count = GL.glGetIntegerv(GL.GL_NUM_EXTENSIONS)
    return {GL.glGetStringi(GL.GL_EXTENSIONS, index).decode() for index in range(count)}
