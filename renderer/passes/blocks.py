"""Into blocks and out of them, for the passes that light two pixels by two. Software only."""

import ctypes

import numpy as np

from renderer.gl import GL
from renderer.gl.device import Blend
from renderer.gl.texture import RG32UI, Texture
from renderer.model.rect import Rect
from renderer.studio import Studio


def pack_blocks(studio: Studio, area: Rect) -> None:
    studio.draw_into(*studio.packed.values(), studio.parts, block=studio.block)
    program = studio.device.program("fullscreen.vert", "pack_blocks.frag", BLOCKS=True)
    program.use(studio.uniforms)
    studio.device.depth_test("all")
    studio.fill(program, area)
    studio.device.depth_test(None)


class Blocks:
    """Where the composite leaves its pixels."""

    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        # A texel holds two pixels' bytes, so these are the picture's even rows and its odd ones.
        self._rows = [studio.device.texture(RG32UI) for _ in range(2)]
        self._scratch = np.empty(0, np.uint32)

    def bind(self, merging: bool) -> None:
        studio = self._studio
        blend: Blend = "or" if merging else None
        studio.draw_into(*self._rows, *studio.sieve, blend=blend, block=studio.block)

    def unpack(self, area: Rect, target: Texture) -> None:
        """Two plain copies, which cost a third of what a shader would."""
        target.resize(*self._studio.canvas.size)
        if len(self._scratch) < area.area:
            self._scratch = np.empty(int(area.area), np.uint32)
        for pane in self._studio.canvas.panes(area):
            x0, y0, x1, y1 = pane.box.pixels()
            pixels = self._scratch[: int(pane.box.area)].reshape(y1 - y0, x1 - x0)
            GL.glPixelStorei(GL.GL_PACK_ROW_LENGTH, x1 - x0)
            for row in (1, 0):
                GL.glReadBuffer(GL.GL_COLOR_ATTACHMENT0 + row)
                box = x0 // 2, y0 // 2, (x1 - x0) // 2, (y1 - y0) // 2
                GL.glReadPixels(*box, *RG32UI[1:], ctypes.c_void_p(pixels[row].ctypes.data))
            target.write(pixels, x0, y0)
        GL.glPixelStorei(GL.GL_PACK_ROW_LENGTH, 0)
