"""The sun's shadow map: every caster, drawn where its shadow falls, with its height.

The map's columns run across the sun's heading and its rows along it. Its grid is fixed to the
world, and each drawing is a window of whole texels on that grid, so edges hold still in a pan.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from renderer.gl.geometry import Batch, are_specks
from renderer.gl.texture import R32F, RG32F, largest_side
from renderer.model.arrays import Array
from renderer.model.light import Daylight
from renderer.model.order import sun_order
from renderer.model.rect import Rect
from renderer.passes.relief import draw_hills
from renderer.passes.stamps import CONSTANTS, Pose, Stamps, poses_of
from renderer.studio import NOTHING, SOLID_DARKNESS, Seen, Studio

_FINEST_TEXEL = 0.5
_MOST_STRETCH = 8.0  # A low sun draws shadows out, and texels with them, up to this much.
_BAND_TEXELS = 1536  # How much one band of heights may add to the map's side.
_MOST_RESORTED = 5_000  # Larger crowds keep their order until they are gathered again.
_FAR_ZOOM = 0.13

_KINDS = ("stamp", "plain")
_FAINT = len(_KINDS)  # Faint casters of each kind follow the solid ones.


class Band(NamedTuple):
    """The receivers between two heights."""

    low: float
    high: float
    has_ground: bool


class Casters(NamedTuple):
    """Enough casters for any sun whose slide is close to `slide`."""

    key: object
    slide: tuple[float, float]
    instances: Array
    kinds: Array
    poses: list[Pose]
    specks: bool


class SunMap:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._solid = studio.device.texture(R32F)
        self._faint = studio.device.texture(RG32F)
        self._stamps = Stamps(studio)
        self._batch = studio.device.own(Batch())
        self._casters: Casters | None = None
        self._counts: list[int] = []
        self.has_faint = False

    @property
    def texel(self) -> tuple[float, float]:
        """Its size on the ground, across the sun's heading and along it."""
        shot = self._studio.shot
        across = max(1 / self._studio.canvas.zoom, _FINEST_TEXEL) * (2 if shot.draft else 1)
        return across, across * min(1 / math.sin(shot.daylight.pitch), _MOST_STRETCH)

    def bands(self, rect: Rect, seen: Seen) -> Iterator[Band]:
        """Splits the visible heights, since at dusk tall receivers look far beyond one texture."""
        _, low, high = self._studio.ground_under(rect)
        slide = self._studio.shot.daylight.slide
        drift = _onto_map(self._studio.shot.daylight, self.texel, slide[0], slide[1] + 1)
        height = _BAND_TEXELS / max(*map(abs, drift), 1e-3)
        bottoms, tops = seen.bottoms, seen.tops
        top = max(high, min(tops.max(initial=0), low + height))
        yield Band(low, top, True)
        while (above := tops > top).any():
            bottom = max(top, bottoms[above].min())
            top = min(tops.max(), bottom + height)
            yield Band(float(bottom), float(top), False)

    def draw(self, rect: Rect, band: Band) -> dict[str, Any]:
        """Covers the lookups of a part of the picture. Returns the uniforms for reading it."""
        studio, device = self._studio, self._studio.device
        daylight, texel = studio.shot.daylight, self.texel
        while max((window := _window(daylight, texel, rect, band))[2:]) > largest_side() - 256:
            texel = texel[0] * 2, texel[1] * 2
        sun = sun_uniforms(daylight) | {"map_texel": texel, "map_corner": window[:2]}
        sun |= {"lowest": band.low, "faint_base": math.floor(band.low) - 8}

        casters = self._gather(rect, band, texel[0])
        stamps = self._stamps.prepare(casters.poses, sun) if casters.poses else {}
        self.has_faint = any(self._counts[_FAINT:])
        shared = studio.uniforms | studio.atlas.uniforms | sun | stamps
        for faint, target in enumerate([self._solid, self._faint][: 1 + self.has_faint]):
            target.reserve(*window[2:])
            device.draw_into(target)
            device.clip(Rect(0, 0, *window[2:]))
            device.clear(NOTHING)
            for kind, name in enumerate(_KINDS, faint * _FAINT):
                if self._counts[kind]:
                    # In sun order the higher shadow lands last, so a sketch needs no height test.
                    sketch = kind == 0 and (studio.shot.draft or studio.canvas.zoom < _FAR_ZOOM)
                    device.blend(None if sketch else "max")
                    vertex, fragment = f"cast_{name}.vert", f"cast_{name}.frag"
                    points = name == "stamp" and casters.specks
                    program = device.program(
                        vertex, fragment, FAINT=faint, SKETCH=sketch, POINTS=points, **CONSTANTS
                    )
                    program.use(shared, map_size=target.size)
                    self._batch.draw(sum(self._counts[:kind]), self._counts[kind], points)
            if studio.hills and not faint:
                self._draw_hills(rect, band, sun)
        return sun | {"solid_map": self._solid, "faint_map": self._faint}

    def _draw_hills(self, rect: Rect, band: Band, sun: dict[str, Any]) -> None:
        studio = self._studio
        slide = studio.shot.daylight.slide
        receivers = rect.swept((0, 1), band.low, band.high).grown(4 * self.texel[1])
        region, high = receivers, studio.scene.height_range()[1]
        for _ in range(2):  # The hills nearby may be lower than the highest anywhere.
            region = receivers.swept(slide, min(band.low - high, 0), 0)
            high = studio.scene.height_range(region)[1]
        studio.device.blend("max")
        program = studio.device.program("cast_hill.vert", "cast_hill.frag")
        program.use(sun, map_size=self._solid.size)
        draw_hills(studio, program, region, level_too=band.low < 0)

    def _gather(self, rect: Rect, band: Band, texel: float) -> Casters:
        studio = self._studio
        exact = studio.shot.daylight.slide
        step = 2 ** math.floor(math.log2(max(math.hypot(*exact), 1))) / 2
        slide = round(exact[0] / step) * step, round(exact[1] / step) * step
        key = studio.version, studio.thinning, rect, band, texel, slide, step, studio.sway
        casters = self._casters
        fresh = casters is None or casters.key != key
        if casters is None or fresh:
            casters = self._casters = self._find(key, rect, band, texel, slide, step / 2)
        if len(casters.instances) <= _MOST_RESORTED:
            slide = exact
        if len(casters.instances) and (fresh or slide != casters.slide):
            order = sun_order(casters.instances["foot"], slide)
            order = order[np.argsort(casters.kinds[order], kind="stable")]
            self._batch.load(casters.instances.take(order))
            self._casters = casters._replace(slide=slide)
        return casters

    def _find(
        self,
        key: object,
        rect: Rect,
        band: Band,
        texel: float,
        slide: tuple[float, float],
        error: float,
    ) -> Casters:
        studio = self._studio
        lookups = rect.swept((slide[0], slide[1] + 1), band.low, band.high)
        margin = studio.sway + 4 * texel * _MOST_STRETCH
        # A ray strays from the rounded slide only as it climbs from receiver to caster.
        instances = studio.scene.near(lookups.grown(margin), slide, error, studio.thinning)
        figures = studio.scene.figures()
        index = instances["figure"].astype(np.intp)
        kinds = np.where(figures.traced[index], 0, 1)
        kinds = (kinds + _FAINT * (instances["darkness"] < SOLID_DARKNESS)).astype(np.uint8)
        self._counts = np.bincount(kinds, minlength=2 * _FAINT).tolist()
        studio.atlas.hold(figures, instances)
        traced = np.flatnonzero(figures.traced[index])
        poses, instances["slot"][traced] = poses_of(studio, instances.take(traced), texel)
        return Casters(key, slide, instances, kinds, poses, are_specks(instances, 1 / texel))


def sun_uniforms(daylight: Daylight) -> dict[str, Any]:
    """For shaders/sun.glsl."""
    return {"sun": (*daylight.heading, math.cos(daylight.pitch), math.sin(daylight.pitch))}


def _onto_map(
    daylight: Daylight, texel: tuple[float, float], x: float, y: float
) -> tuple[float, float]:
    east, south = daylight.heading
    return (x * south - y * east) / texel[0], (x * east + y * south) / texel[1]


def _window(
    daylight: Daylight, texel: tuple[float, float], rect: Rect, band: Band
) -> tuple[int, int, int, int]:
    """The corner and the size, in texels, of all that a band of the picture can look up."""
    sx, sy = daylight.slide
    columns, rows = zip(
        *(
            _onto_map(daylight, texel, x + z * sx, y + z * (sy + 1))
            for x in (rect.x0, rect.x1)
            for y in (rect.y0, rect.y1)
            for z in (band.low - 6, band.high + 2)
        ),
        strict=True,
    )
    x0, y0, x1, y1 = Rect(min(columns), min(rows), max(columns), max(rows)).grown(12).pixels()
    return x0, y0, x1 - x0, y1 - y0
