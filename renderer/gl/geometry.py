"""What gets drawn: batches of instances, grids, and bare vertices."""

import ctypes
from collections.abc import Callable

import numpy as np

from renderer.gl import GL, ask
from renderer.gl.texture import RGBA32UI, Texture
from renderer.model.arrays import Array
from renderer.model.instances import INSTANCE
from renderer.model.mesh import Triangles

_ROW = 512  # Instances in one row of a batch's texture.
_TEXELS = INSTANCE.itemsize // 16
_QUAD = np.array([0, 1, 2, 2, 1, 3], np.uint32)

CONSTANTS: dict[str, float] = {"INSTANCE_ROW": _ROW, "INSTANCE_TEXELS": _TEXELS}

_LARGEST_SPECK = 28  # Pixels. Every driver has points twice this size.


def are_specks(instances: Array, zoom: float) -> bool:
    """Whether they are many, and all so small that corners would cost more than pixels."""
    if len(instances) < 4000:
        return False
    return bool((instances["high"] - instances["low"]).max() * zoom < _LARGEST_SPECK)


class _Buffered:
    def __init__(self, settle: Callable[[], None]) -> None:
        """`settle` readies the target for a drawing."""
        self._settle = settle
        self._array, self._buffer = ask(GL.glGenVertexArrays, 1), ask(GL.glGenBuffers, 1)

    def _load_indices(self, indices: Array) -> None:
        GL.glBindVertexArray(self._array)
        GL.glBindBuffer(GL.GL_ELEMENT_ARRAY_BUFFER, self._buffer)
        GL.glBufferData(GL.GL_ELEMENT_ARRAY_BUFFER, indices.nbytes, indices, GL.GL_STATIC_DRAW)

    def _ready(self) -> None:
        self._settle()
        GL.glBindVertexArray(self._array)

    def release(self) -> None:
        GL.glDeleteVertexArrays(1, [self._array])
        GL.glDeleteBuffers(1, [self._buffer])


class Batch(_Buffered):
    """Instances on the GPU, as a texture for shaders/instance.glsl."""

    def __init__(self, settle: Callable[[], None]) -> None:
        super().__init__(settle)
        self._texture = Texture(RGBA32UI)
        self._quads = 0
        self.uniforms = {"instances": self._texture}

    def load(self, instances: Array) -> None:
        rows, rest = divmod(len(instances), _ROW)
        texels, width = instances.view(np.uint32).reshape(-1, 4), _ROW * _TEXELS
        self._texture.reserve(width, rows + 1, step=8)
        if rows:
            self._texture.write(texels[: rows * width].reshape(rows, width, 4))
        if rest:
            self._texture.write(texels[None, rows * width :], 0, rows)

    def draw(self, first: int, count: int, points: bool = False) -> None:
        """As quads, or as one point each: far cheaper, for shaders that can."""
        self._ready()
        if points:
            GL.glDrawArrays(GL.GL_POINTS, first, count)
            return
        if first + count > self._quads:
            self._quads = 1 << (first + count).bit_length()
            indices = 4 * np.arange(self._quads, dtype=np.uint32)[:, None] + _QUAD
            self._load_indices(indices)
        start = ctypes.c_void_p(first * _QUAD.nbytes)
        GL.glDrawElements(GL.GL_TRIANGLES, count * len(_QUAD), GL.GL_UNSIGNED_INT, start)

    def release(self) -> None:
        super().release()
        self._texture.release()


class Grid(_Buffered):
    """Triangles over a square of posts, row by row. The vertex shader unpacks gl_VertexID."""

    def __init__(self, settle: Callable[[], None], triangles: Triangles) -> None:
        super().__init__(settle)
        self.row_starts = triangles.row_starts
        self._load_indices(triangles.indices)

    def draw(self, first_row: int = 0, stop_row: int = -1, copies: int = 1) -> None:
        self._ready()
        start, stop = self.row_starts[first_row], self.row_starts[stop_row]
        GL.glDrawElementsInstanced(
            GL.GL_TRIANGLES, stop - start, GL.GL_UNSIGNED_SHORT, ctypes.c_void_p(2 * start), copies
        )


class Bare(_Buffered):
    """For vertex shaders that need only gl_VertexID and gl_InstanceID."""

    def quads(self, count: int) -> None:
        self._ready()
        GL.glDrawArraysInstanced(GL.GL_TRIANGLE_STRIP, 0, 4, count)

    def cover(self) -> None:
        """One triangle over the whole target, for fullscreen.vert."""
        self._ready()
        GL.glDrawArrays(GL.GL_TRIANGLES, 0, 3)
