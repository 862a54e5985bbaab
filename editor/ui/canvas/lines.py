"""Smooth lines in one draw. QPainter smooths only by multisampling, which software GL pays for."""

import ctypes

import numpy as np

from editor.ui.canvas.camera import Camera
from renderer.gl import GL, ask
from renderer.gl.program import Program
from renderer.model.arrays import Array

_REACH = 2.0  # From the middle of a line to the end of its rim, in logical pixels.
_CORNER_END = [0, 0, 1, 1, 0, 1]
_CORNER_SIDE = np.array([-1, 1, -1, -1, 1, 1]) * _REACH


class Lines:
    """Made and used with the canvas's context current. It goes when the context does."""

    def __init__(self) -> None:
        self._program = Program("overlay.vert", "overlay.frag", {"REACH": _REACH})
        self._array, self._buffer = ask(GL.glGenVertexArrays, 1), ask(GL.glGenBuffers, 1)
        GL.glBindVertexArray(self._array)
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, self._buffer)
        for location, (first, count) in enumerate(((0, 2), (2, 1), (3, 4))):
            GL.glEnableVertexAttribArray(location)
            offset = ctypes.c_void_p(4 * first)
            GL.glVertexAttribPointer(location, count, GL.GL_FLOAT, False, 4 * 7, offset)
        GL.glBindVertexArray(0)

    def draw(self, camera: Camera, segments: Array, colors: Array) -> None:
        """Segments are (n, 2, 2) on the picture plane, and colours (n, 4)."""
        ends = (segments - camera.origin) * camera.zoom
        along = ends[:, 1] - ends[:, 0]
        normal = along[:, ::-1] * (1, -1) / np.maximum(np.hypot(*along.T), 1e-9)[:, None]
        corners = ends[:, _CORNER_END] + normal[:, None] * _CORNER_SIDE[:, None]
        vertices = np.empty((len(ends), 6, 7), np.float32)
        vertices[..., :2] = (corners * (2 * camera.ratio) / camera.size - 1) * (1, -1)
        vertices[..., 2], vertices[..., 3:] = _CORNER_SIDE, colors[:, None]

        self._program.use({"ratio": camera.ratio})
        GL.glViewport(0, 0, *camera.size)
        GL.glEnable(GL.GL_BLEND)
        GL.glBlendEquation(GL.GL_FUNC_ADD)
        GL.glBlendFunc(GL.GL_ONE, GL.GL_ONE_MINUS_SRC_ALPHA)
        GL.glBindVertexArray(self._array)
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, self._buffer)
        GL.glBufferData(GL.GL_ARRAY_BUFFER, vertices.nbytes, vertices, GL.GL_STREAM_DRAW)
        GL.glDrawArrays(GL.GL_TRIANGLES, 0, 6 * len(ends))
        GL.glBindVertexArray(0)
        GL.glDisable(GL.GL_BLEND)
