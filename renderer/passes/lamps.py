"""The light of all lamps at each visible pixel, added up in linear colour."""

from renderer.gl.texture import R32F
from renderer.model.light import PointLight
from renderer.model.rect import Rect
from renderer.passes.lamp_maps import LampMaps
from renderer.studio import Studio


class LampPass:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self.maps = LampMaps(studio)

    def lit_area(self, light: PointLight, tallest: float) -> Rect:
        """The pixels that a lamp can reach, where nothing is higher than `tallest`."""
        studio = self._studio
        low, high = studio.scene.height_range(light.reach) if studio.hills else (0, 0)
        top = min(max(tallest, high), 2 * light.z - light.ground + light.radius)
        return studio.canvas.to_pixels(light.reach.swept((0, -1), low, max(top, 0)))

    def draw(self, area: Rect) -> None:
        studio = self._studio
        studio.draw_into(studio.lamplight)
        studio.clear(area)
        tallest = float(studio.seen(area).tops.max(initial=0))
        parts = [
            (light, self.lit_area(light, tallest).clipped(area)) for light in studio.shot.lights
        ]
        # All maps first: a change of target between lamps would stall the rasteriser.
        ready = [
            (light, part, self.maps.uniforms(light)) for light, part in parts if not part.empty
        ]
        studio.draw_into(studio.lamplight, blend="add")
        for light, part, uniforms in ready:
            program = studio.device.program(
                "fullscreen.vert",
                "lamp_light.frag",
                FAINT=uniforms["lamp_map"].form != R32F,
                WATER=studio.pages.has_water,
            )
            program.use(studio.uniforms, uniforms, lamp_color=light.color)
            studio.fill(program, part)
