"""The light of all lamps at each visible pixel, added up in linear colour."""

import math

from renderer.canvas import whole_blocks
from renderer.gl.texture import R32F
from renderer.model.instances import PICTURE
from renderer.model.light import PointLight
from renderer.model.rect import Rect
from renderer.pacing import Steps
from renderer.passes.lamp_maps import LampMaps
from renderer.studio import Studio

_MAP_COST = 2  # Of drawing a lamp's map, beside that of its light.


class LampPass:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self.maps = LampMaps(studio)

    def draw(self, area: Rect) -> Steps[None]:
        studio = self._studio
        studio.draw_into(*studio.lamplight, block=studio.block)
        studio.clear(area)
        # All maps first: a change of target between lamps would stall the rasteriser.
        ready = []
        for light, part in (yield from lit_parts(studio, area)):
            yield _MAP_COST * part.area * self.maps.lacks(light)
            ready.append((light, part, (yield from self.maps.uniforms(light))))
        studio.draw_into(*studio.lamplight, *studio.sieve, blend="add", block=studio.block)
        through = studio.shot.show != "lamps"
        for light, part, uniforms in ready:
            yield part.area
            faint, color = uniforms["lamp_map"].form != R32F, {"lamp_color": light.color}
            yield from studio.fill_parts(
                "lamp_light.frag", part, {"FAINT": faint, "THROUGH": through}, uniforms, color
            )


def lit_parts(studio: Studio, area: Rect) -> Steps[list[tuple[PointLight, Rect]]]:
    """Each lamp that reaches an area, with the part that it reaches."""
    tallest, parts = (yield from studio.seen(area)).tallest, []
    for count, light in enumerate(studio.shot.lights, 1):
        if not (part := lit_area(studio, light, tallest).clipped(area)).empty:
            parts.append((light, part))
        if count % 256 == 0:
            yield 0
    return parts


def lit_area(studio: Studio, light: PointLight, tallest: float = math.inf) -> Rect:
    """The pixels that a lamp can reach, where no object is higher than `tallest`."""
    low, high = studio.scene.height_range(light.reach) if studio.hills else (0, 0)
    top = min(max(tallest, high), light.z + abs(light.z - light.ground) + light.radius)
    return whole_blocks(studio.canvas.to_pixels(light.reach.swept(PICTURE, low, max(top, 0))))
