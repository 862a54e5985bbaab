"""Into blocks and out of them, for the passes that light two pixels by two. Software only."""

import numpy as np

from renderer.canvas import whole_blocks
from renderer.gl.device import Blend
from renderer.gl.texture import RG32UI, Texture
from renderer.model.arrays import Pixels
from renderer.model.rect import Rect
from renderer.pacing import Steps
from renderer.studio import Studio


def pack_blocks(studio: Studio, area: Rect) -> Steps[None]:
    studio.draw_into(*studio.packed.values(), studio.parts, block=studio.block)
    program = studio.device.program("fullscreen.vert", "pack_blocks.frag", BLOCKS=True)
    studio.device.depth_test("all")
    yield from studio.fill(program, area)
    studio.device.depth_test(None)


class Blocks:
    """Where the composite leaves the lit picture. It wraps round as the other buffers do."""

    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        # A texel holds two pixels' bytes, so these are the picture's even rows and its odd ones.
        self._rows = [studio.device.texture(RG32UI) for _ in range(2)]

    def bind(self, merging: bool) -> None:
        studio = self._studio
        blend: Blend = "or" if merging else None
        studio.draw_into(*self._rows, *studio.sieve, blend=blend, block=studio.block)

    def read(self, area: Rect) -> Pixels:
        whole = whole_blocks(area)
        pixels = np.empty((int(whole.height), int(whole.width), 4), np.uint8)
        for pane in self._studio.canvas.panes(whole):
            x, y, _, _ = pane.area.moved(-whole.x0, -whole.y0).pixels()
            for row, texture in enumerate(self._rows):
                self._studio.device.read(texture, pane.box.scaled(0.5), pixels[y + row :: 2, x:])
        x0, y0, x1, y1 = area.moved(-whole.x0, -whole.y0).pixels()
        return np.ascontiguousarray(pixels[y0:y1, x0:x1])

    def unpack(self, area: Rect, target: Texture) -> None:
        """Two plain copies, which cost a third of what a shader would."""
        target.resize(*self._studio.canvas.size)
        for pane in self._studio.canvas.panes(area):
            target.write(self.read(pane.area), *pane.box.pixels()[:2])
