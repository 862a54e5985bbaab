"""The bare ground's height and slope at each pixel. A level world never runs this."""

import math

from renderer.model.rect import Rect
from renderer.pacing import Steps
from renderer.pages import pages_over, step_for
from renderer.sheets import POSTS
from renderer.studio import Studio


def draw_relief(studio: Studio, area: Rect) -> Steps[None]:
    """From north to south, so that the nearest ground lands last."""
    program = studio.device.program("relief.vert", "relief.frag")
    studio.draw_into(studio.relief)
    for pane in studio.panes(area):
        region, _, _ = studio.ground_under(studio.canvas.to_picture(pane.area))
        for page in pages_over(None, region, step_for(studio.canvas.zoom)):
            sheets, rect = (yield from studio.pages.sheets(page)), page.rect
            yield studio.canvas.to_pixels(rect).area
            square = rect.width / POSTS
            if sheets:
                placed = {"posts": sheets[0].texture, "page": (rect.x0, rect.y0, square)}
                yield from studio.use(program, pane.uniforms, placed, level=False)
                first = max(math.floor((region.y0 - rect.y0) / square), 0)
                stop = min(math.ceil((region.y1 - rect.y0) / square), POSTS)
                sheets[0].grids[0].draw(first, stop)
            else:
                placed = {"page": (rect.x0, rect.y0, rect.width)}
                yield from studio.use(program, pane.uniforms, placed, level=True)
                studio.device.bare.quads(1)
