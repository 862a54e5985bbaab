"""Hills in the sun's map. Only squares that are steeper than the sun can hide it."""

import math
from typing import Any

from renderer.model.rect import Rect
from renderer.pacing import Steps
from renderer.pages import pages_over, step_for
from renderer.sheets import POSTS, Sheet
from renderer.studio import Studio


def casting_slopes(
    studio: Studio, rect: Rect, low: float, high: float, margin: float
) -> Steps[list[Sheet]]:
    """The pages that may shade what lies between two heights in a part of the picture."""
    if not studio.hills:
        return []
    receivers = rect.swept((0, 1), low, high).grown(margin)
    region, peak = receivers, studio.scene.height_range()[1]
    for _ in range(2):  # The hills nearby may be lower than the highest anywhere.
        region = receivers.swept(studio.shot.daylight.slide, min(low - peak, 0), 0)
        peak = studio.scene.height_range(region)[1]
    steep, rows = [], _steep_rows(studio)
    for page in pages_over(None, region, step_for(studio.canvas.zoom)):
        sheets = yield from studio.pages.sheets(page)
        steep += [sheet for sheet in sheets if sheet.grids[1].row_starts[rows]]
    return steep


def cast_slopes(studio: Studio, sheets: list[Sheet], uniforms: dict[str, Any]) -> Steps[None]:
    studio.device.blend("max")
    program = studio.device.program("cast_hill.vert", "cast_hill.frag")
    yield from studio.use(program, uniforms, posts=sheets[0].texture)
    for _, posts, page, grids in sheets:
        program.set({"posts": posts, "page": (page.x0, page.y0, page.width / POSTS)})
        grids[1].draw(0, _steep_rows(studio))


def _steep_rows(studio: Studio) -> int:
    return 91 - math.floor(math.degrees(studio.shot.daylight.pitch))
