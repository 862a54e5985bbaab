"""The picture: the surface under sun, sky and lamps. Or one of those inputs, shown alone."""

from functools import reduce
from itertools import pairwise
from typing import Any, NamedTuple

from renderer.gl import GL
from renderer.gl.texture import RGBA32F, SCREEN, Texture
from renderer.model.rect import Rect
from renderer.pacing import Steps
from renderer.passes.blocks import Blocks
from renderer.passes.lamps import lit_parts
from renderer.passes.penumbra import APRON, Penumbra
from renderer.passes.sun_map import Band, SunMap
from renderer.studio import NOTHING, Studio

# Each has a shaders/show_NAME.frag. The number is its channels, or 0 for an 8-bit picture.
PASSES = {"lit": 0, "albedo": 0, "shadow": 1, "height": 1, "lamps": 3, "shadowmap": 2}
SUNLIT = ("lit", "shadow", "shadowmap")


class _Shadows(NamedTuple):
    uniforms: dict[str, Any]
    switches: dict[str, bool]


class CompositePass:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._sun_map = SunMap(studio)
        self._penumbra = Penumbra(studio)
        self.blocks = Blocks(studio)
        self._drawn: tuple[object, _Shadows] | None = None

    def prepare(self) -> None:
        """Call for each shot."""
        self._sun_map.prepare()
        self._penumbra.prepare()

    @property
    def apron(self) -> float:
        """How many device pixels away a change in the shadow map may show."""
        return APRON * self._penumbra.cell + 2 * self._sun_map.texel[1] * self._studio.canvas.zoom

    @property
    def in_blocks(self) -> bool:
        """Whether the shot is drawn into `blocks`. Only the screen's target then gets a copy."""
        return self._studio.shot.show == "lit" and self._studio.block > 1

    def draw(self, area: Rect, target: Texture) -> Steps[None]:
        studio, shot = self._studio, self._studio.shot
        yield 0
        if shot.show not in SUNLIT:
            studio.draw_into(target)
            yield from self._fill(area, target, _Shadows({}, {}), banded=False)
            return
        rect = studio.canvas.to_picture(area.grown(APRON * self._penumbra.cell))
        if shot.show == "shadowmap":
            bands = [Band(studio.ground_under(rect)[1], 0, False)]
        else:
            bands = list(self._sun_map.bands(rect, (yield from studio.seen(area))))
        edges = [NOTHING, *(band.high for band in bands[:-1]), -NOTHING]
        for band, between in zip(bands, pairwise(edges), strict=True):
            shadows = yield from self._shadows(area, rect, band)
            yield area.area
            shadows.uniforms["band"] = between
            if self.in_blocks:
                self.blocks.bind(merging=band is not bands[0])
            else:
                studio.draw_into(target)
            yield from self._fill(area, target, shadows, banded=len(bands) > 1)
        if self.in_blocks and target.form == SCREEN:
            yield 0
            self.blocks.unpack(area, target)

    def _shadows(self, area: Rect, rect: Rect, band: Band) -> Steps[_Shadows]:
        """Kept from the last drawing while only lamps, water or clouds move."""
        studio, shot = self._studio, self._studio.shot
        sun = (
            shot.daylight.azimuth,
            shot.daylight.pitch,
            self._sun_map.texel,
            shot.draft,
            shot.dapple,
        )
        key = (
            studio.version,
            studio.thinning,
            studio.canvas,
            area,
            band,
            sun,
            shot.breeze,
            self._penumbra.spread,
        )
        if self._drawn is None or self._drawn[0] != key:
            self._drawn = None  # The frame may be given up with the map half drawn.
            uniforms, switches = yield from self._sun_map.draw(rect, band)
            soft = band.has_ground and self._penumbra.spread > 0
            if soft:
                yield 0
                uniforms |= yield from self._penumbra.draw(area, uniforms, switches)
            if not studio.device.software:
                GL.glFlush()  # A GPU can start while the rest of the frame is being issued.
            self._drawn = key, _Shadows(uniforms, switches | {"SOFT": soft})
        return self._drawn[1]

    def _fill(self, area: Rect, target: Texture, shadows: _Shadows, banded: bool) -> Steps[None]:
        studio, shot = self._studio, self._studio.shot
        air, daylight = shot.air, shot.daylight
        lighting = {
            "sunlight": daylight.direct,
            "skylight": daylight.sky,
            "night": daylight.night,
            "lamp_gain": daylight.lamp_gain,
            "contact_strength": shot.contact,
            "clouds": air.clouds,
            "mist": (air.mist, air.mist_height),
            "backdrop": shot.backdrop,
        }
        switches = shadows.switches | {
            "AS_PICTURE": target.form != RGBA32F,
            "BGRA": target.form == SCREEN,
            "OPAQUE": shot.backdrop[3] == 1,
            "NIGHT": daylight.night > 0,
            "BANDS": banded,
            "DRAFT": shot.draft and not shot.pixel_art,
            "UNFILTERED": shot.pixel_art or shot.show == "shadowmap",
            "WEATHER": bool(air.clouds or air.mist),
            "CONTOURS": shot.contours and studio.hills,
        }
        fragment = f"show_{shot.show}.frag"
        for part, lamps in (yield from self._by_lamplight(area)):
            yield from studio.fill_parts(
                fragment, part, switches | {"LAMPS": lamps}, lighting, shadows.uniforms
            )

    def _by_lamplight(self, area: Rect) -> Steps[list[tuple[Rect, bool]]]:
        """Its parts, and whether lamps reach each. In software, reading their light is costly."""
        studio = self._studio
        if not (studio.shot.lights and studio.device.software and studio.shot.show == "lit"):
            return [(area, bool(studio.shot.lights))]
        if not (parts := (yield from lit_parts(studio, area))):
            return [(area, False)]
        lit = reduce(Rect.union, (part for _, part in parts))
        return [(lit, True), *((strip, False) for strip in area.without(lit))]
