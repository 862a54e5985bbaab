"""What gets drawn: batches of instances, grids, and bare vertices."""

import ctypes

import numpy as np

from renderer.gl import GL
from renderer.model.arrays import Array
from renderer.model.instances import INSTANCE
from renderer.model.mesh import Triangles

# The first field, size and type of each attribute in shaders/instance.glsl.
_ATTRIBUTES = [
    ("foot", 4, GL.GL_FLOAT),
    ("across", 4, GL.GL_FLOAT),
    ("up", 4, GL.GL_FLOAT),
    ("ground", 3, GL.GL_FLOAT),
    ("tint", 4, GL.GL_UNSIGNED_BYTE),
    ("low", 3, GL.GL_FLOAT),
    ("high", 3, GL.GL_FLOAT),
]


_LARGEST_SPECK = 28  # Pixels. Every driver has points twice this size.


def are_specks(instances: Array, zoom: float) -> bool:
    """Whether they are many, and all so small that corners would cost more than pixels."""
    if len(instances) < 4000:
        return False
    return bool((instances["high"] - instances["low"]).max() * zoom < _LARGEST_SPECK)


class _Buffered:
    def __init__(self) -> None:
        self._array, self._buffer = int(GL.glGenVertexArrays(1)), int(GL.glGenBuffers(1))

    def release(self) -> None:
        GL.glDeleteVertexArrays(1, [self._array])
        GL.glDeleteBuffers(1, [self._buffer])


class Batch(_Buffered):
    """Instances on the GPU. The vertex shader makes each one's corners."""

    def __init__(self) -> None:
        super().__init__()
        self._pointed = (-1, False)

    def load(self, instances: Array) -> None:
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, self._buffer)
        GL.glBufferData(GL.GL_ARRAY_BUFFER, instances.view(np.uint8), GL.GL_STREAM_DRAW)

    def draw(self, first: int, count: int, points: bool = False) -> None:
        """As quads, or as one point each: far cheaper, for shaders that can."""
        GL.glBindVertexArray(self._array)
        if (first, points) != self._pointed:  # OpenGL 3.3 has no base instance.
            self._pointed = first, points
            GL.glBindBuffer(GL.GL_ARRAY_BUFFER, self._buffer)
            for index, (field, size, kind) in enumerate(_ATTRIBUTES):
                offset = ctypes.c_void_p(first * INSTANCE.itemsize + _offset(field))
                GL.glEnableVertexAttribArray(index)
                GL.glVertexAttribDivisor(index, 0 if points else 1)
                GL.glVertexAttribPointer(index, size, kind, True, INSTANCE.itemsize, offset)
        if points:
            GL.glDrawArrays(GL.GL_POINTS, 0, count)
        else:
            GL.glDrawArraysInstanced(GL.GL_TRIANGLE_STRIP, 0, 4, count)


class Grid(_Buffered):
    """Triangles over a square of posts, row by row. The vertex shader unpacks gl_VertexID."""

    def __init__(self, triangles: Triangles) -> None:
        super().__init__()
        self._row_starts = triangles.row_starts
        GL.glBindVertexArray(self._array)
        GL.glBindBuffer(GL.GL_ELEMENT_ARRAY_BUFFER, self._buffer)
        GL.glBufferData(GL.GL_ELEMENT_ARRAY_BUFFER, triangles.indices, GL.GL_STATIC_DRAW)

    def draw(self, first_row: int = 0, stop_row: int = -1, copies: int = 1) -> None:
        GL.glBindVertexArray(self._array)
        start, stop = self._row_starts[first_row], self._row_starts[stop_row]
        GL.glDrawElementsInstanced(
            GL.GL_TRIANGLES, stop - start, GL.GL_UNSIGNED_SHORT, ctypes.c_void_p(2 * start), copies
        )


class Bare(_Buffered):
    """For vertex shaders that need only gl_VertexID and gl_InstanceID."""

    def quads(self, count: int) -> None:
        GL.glBindVertexArray(self._array)
        GL.glDrawArraysInstanced(GL.GL_TRIANGLE_STRIP, 0, 4, count)

    def cover(self) -> None:
        """One triangle over the whole target, for fullscreen.vert."""
        GL.glBindVertexArray(self._array)
        GL.glDrawArrays(GL.GL_TRIANGLES, 0, 3)


def _offset(field: str) -> int:
    assert INSTANCE.fields is not None
    return int(INSTANCE.fields[field][1])
