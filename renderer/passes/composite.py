"""The picture: the surface under sun, sky and lamps. Or one of those inputs, shown alone."""

from typing import Any

from renderer.gl.texture import Texture
from renderer.model.rect import Rect
from renderer.passes.penumbra import APRON, Penumbra
from renderer.passes.sun_map import Band, SunMap, sun_uniforms
from renderer.studio import NOTHING, Studio

# Each has a shaders/show_NAME.frag. The number is its channels, or 0 for an 8-bit picture.
PASSES = {"lit": 0, "albedo": 0, "shadow": 1, "height": 1, "lamps": 3, "shadowmap": 2}
SUNLIT = ("lit", "shadow", "shadowmap")


class CompositePass:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._sun_map = SunMap(studio)
        self._penumbra = Penumbra(studio)

    @property
    def apron(self) -> float:
        """How many device pixels away a change in the shadow map may show."""
        return APRON * self._penumbra.cell + 2 * self._sun_map.texel[1] * self._studio.canvas.zoom

    def draw(self, area: Rect, target: Texture, as_picture: bool) -> None:
        studio, shot = self._studio, self._studio.shot
        dark = shot.show == "lit" and not any(shot.daylight.direct)
        if dark or shot.show not in SUNLIT:
            self._fill(
                area, target, as_picture, {}, SUN=False, SOFT=False, FAINT=False, BANDS=False
            )
            return
        rect = studio.canvas.to_picture(area.grown(APRON * self._penumbra.cell))
        bands = list(self._sun_map.bands(rect, studio.seen(area)))
        if shot.show == "shadowmap":
            bands = [Band(min(bands[0].low, 0), 0, False)]
        for index, band in enumerate(bands):
            uniforms = self._sun_map.draw(rect, band)
            faint = self._sun_map.has_faint
            soft = band.has_ground and self._penumbra.spread > 0
            if soft:
                uniforms |= self._penumbra.draw(area, uniforms, faint)
            uniforms["band"] = (
                bands[index - 1].high if index else NOTHING,
                band.high if band is not bands[-1] else -NOTHING,
            )
            self._fill(
                area,
                target,
                as_picture,
                uniforms,
                SUN=True,
                SOFT=soft,
                FAINT=faint,
                BANDS=len(bands) > 1,
            )

    def _fill(
        self,
        area: Rect,
        target: Texture,
        as_picture: bool,
        uniforms: dict[str, Any],
        **switches: bool,
    ) -> None:
        studio, shot = self._studio, self._studio.shot
        air, daylight = shot.air, shot.daylight
        program = studio.device.program(
            "fullscreen.vert",
            f"show_{shot.show}.frag",
            AS_PICTURE=as_picture,
            ONE_TAP=shot.draft or shot.pixel_art,
            HILLS=studio.hills,
            LAMPS=bool(shot.lights),
            WATER=studio.pages.has_water,
            WEATHER=bool(air.clouds or air.mist),
            CONTOURS=shot.contours and studio.hills,
            **switches,
        )
        program.use(
            studio.uniforms,
            sun_uniforms(daylight),
            uniforms,
            sunlight=daylight.direct,
            skylight=daylight.sky,
            contact_strength=shot.contact,
            clouds=air.clouds,
            mist=(air.mist, air.mist_height),
            backdrop=shot.backdrop,
        )
        studio.draw_into(target)
        studio.fill(program, area)
