"""The sun's shadow map: every caster, drawn where its shadow falls, with its height.

The map's columns run across the sun's heading and its rows along it. Its grid is fixed to the
world, and each drawing is a window of whole texels on that grid, so edges hold still in a pan.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from renderer.canvas import whole_blocks
from renderer.crowds import Seen
from renderer.gl.driver import Driver
from renderer.gl.texture import R32F, RG32F, Texture
from renderer.model.light import Daylight
from renderer.model.rect import Rect
from renderer.pacing import Steps
from renderer.passes.casters import FAINT_PLAIN, FAINT_STAMP, PLAIN, QUADS, STAMP, Casters
from renderer.passes.slopes import cast_slopes, casting_slopes
from renderer.passes.stamps import CONSTANTS, Stamps
from renderer.studio import NOTHING, Studio

_FINEST_TEXEL = 0.5
_MOST_STRETCH = 8.0  # A low sun draws shadows out, and texels with them, up to this much.
_BAND_TEXELS = 1536  # How much one band of heights may add to the map's side.
_MARGIN = 5  # Texels round the lookups, for the filter and the bias.
_FAR_ZOOM = 0.13

_STAMP_SHADERS = "cast_stamp.vert", "cast_stamp.frag"
_PLAIN_SHADERS = "cast_plain.vert", "cast_plain.frag"

_Map = tuple[Texture, ...]


class Band(NamedTuple):
    """The receivers between two heights."""

    low: float
    high: float
    has_ground: bool
    slack: float = 0  # How far they may step off their surfaces.

    @property
    def reach(self) -> tuple[float, float]:
        """The heights that they look up from. A foot may sink into a slope, and a bias lifts."""
        return self.low - 6 - self.slack, self.high + 2 + self.slack


class SunMap:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._solid = (studio.device.texture(R32F),)
        self._faint = (studio.device.texture(RG32F),)
        self._stamps = Stamps(studio)
        self._quads = tuple(studio.device.texture(RG32F) for _ in range(2))  # See quads.glsl.
        self._casters = Casters(studio)
        self.texel = 1.0, 1.0  # Its size on the ground, across the sun's heading and along it.

    def prepare(self) -> None:
        """Call for each shot."""
        shot = self._studio.shot
        across = max(1 / self._studio.canvas.zoom, _FINEST_TEXEL) * (2 if shot.draft else 1)
        self.texel = across, across * min(1 / math.sin(shot.daylight.pitch), _MOST_STRETCH)

    def bands(self, rect: Rect, seen: Seen) -> Iterator[Band]:
        """Splits the visible heights, since at dusk tall receivers look far beyond one texture."""
        _, low, high = self._studio.ground_under(rect)
        drift = _drift(self._studio.shot.daylight, self.texel)
        height = _BAND_TEXELS / max(*map(abs, drift), 1e-3)
        top = max(high, min(seen.tallest, low + height))
        yield Band(low, top, True, seen.slack)
        while seen.tallest > top:
            bottom = max(top, float(seen.bottoms[seen.tops > top].min()))
            top = min(seen.tallest, bottom + height)
            yield Band(bottom, top, False, seen.slack)

    def draw(self, rect: Rect, band: Band) -> Steps[tuple[dict[str, Any], dict[str, bool]]]:
        """Covers the lookups of a part of the picture. Returns how shaders are to read it."""
        studio = self._studio
        daylight, texel, rect = studio.shot.daylight, self.texel, rect.grown(band.slack)
        window = _window(daylight, texel, rect, band)
        while max(window.width, window.height) > studio.device.largest_side - 256:
            texel = texel[0] * 2, texel[1] * 2
            window = _window(daylight, texel, rect, band)
        sx, sy = daylight.slide
        lookups = rect.swept((sx, sy + 1), *band.reach).grown(_MARGIN * texel[1])
        sun = sun_uniforms(daylight) | {"map_texel": texel, "map_corner": window[:2]}
        sun |= {"lowest": band.low, "faint_base": math.floor(band.low) - 8, "lookups": lookups}

        casters, size = self._casters, (int(window.width), int(window.height))
        yield from casters.gather(rect, *band.reach, texel[0], 4 * texel[0] * _MOST_STRETCH)
        slopes = yield from casting_slopes(studio, rect, band.low, band.high, 4 * texel[1])
        yield 0
        stamps = (yield from self._stamps.prepare(casters.poses, sun)) if casters.poses else {}
        yield size[0] * size[1]
        shared = studio.uniforms | studio.atlas.uniforms | casters.uniforms | sun | stamps
        quads = dict(zip(("solid_map", "odd_rows"), self._quads, strict=True))
        solid = self._quads if studio.device.software else self._solid
        yield from self._start(solid, size)
        for kind in (QUADS, STAMP, PLAIN):
            yield from self._cast(kind, solid, shared)
        if slopes:
            yield size[0] * size[1]
            if solid is self._quads:  # A mesh's outline must be rasterised texel by texel.
                self._bind(solid := self._solid, size)
                spread = studio.device.program("spread_quads.vert", "spread_quads.frag")
                yield from studio.use(spread, sun, quads, map_size=solid[0].size)
                studio.device.bare.quads(1)
            yield from cast_slopes(studio, slopes, sun | {"map_size": solid[0].size})
        if has_faint := any(casters.counts[FAINT_STAMP:]):
            yield from self._start(self._faint, size)
            for kind in (FAINT_STAMP, FAINT_PLAIN):
                yield from self._cast(kind, self._faint, shared)
        switches = {"QUAD_MAP": solid is self._quads, "FAINT": has_faint}
        return sun | quads | {"solid_map": solid[0], "faint_map": self._faint[0]}, switches

    def _bind(self, target: _Map, size: tuple[int, int]) -> None:
        device = self._studio.device
        if target is self._quads:
            size = size[0] // 2, size[1] // 2
        for texture in target:
            texture.reserve(*size)
        device.draw_into(*target)
        device.clip(Rect(0, 0, *size))

    def _start(self, target: _Map, size: tuple[int, int]) -> Steps[None]:
        self._bind(target, size)
        device = self._studio.device
        if device.driver is Driver.COMPUTE:
            program = device.filler("clear_map.frag")
            yield from self._studio.use(program)
            device.cover(program)
        else:
            device.clear(NOTHING)

    def _cast(self, kind: int, target: _Map, uniforms: dict[str, Any]) -> Steps[None]:
        studio, casters = self._studio, self._casters
        if not casters.counts[kind]:
            return
        size = tuple(side * len(target) for side in target[0].size)
        if kind == STAMP and studio.device.driver is Driver.COMPUTE:
            switches = {"WIND": bool(studio.sway)}
            program = studio.device.program(None, "cast_stamp.comp", **switches, **CONSTANTS)
            maps = {"signed_map": target[0], "unsigned_map": target[0]}
            yield from studio.use(program, uniforms, maps, map_size=size)
            casters.dispatch(kind, program)
            return
        # In sun order the higher shadow lands last, so a rough map can do with no height test.
        rough = studio.shot.draft or studio.canvas.zoom < _FAR_ZOOM
        untested = rough and kind == STAMP and target is self._solid
        points = casters.specks and kind not in (PLAIN, FAINT_PLAIN)
        switches = {"FAINT": kind >= FAINT_STAMP, "POINTS": points}
        switches |= {"QUADS": kind == QUADS, "BLOCKS": target is self._quads}
        # Wind stretches stamps, and so does a sun so low that the map's rows no longer follow it.
        stretched = bool(studio.sway) or math.sin(studio.shot.daylight.pitch) * _MOST_STRETCH < 1
        switches |= {"WIND": bool(studio.sway), "ENLARGED": casters.enlarged or stretched}
        studio.device.blend(None if untested else "max")
        vertex, fragment = _PLAIN_SHADERS if kind in (PLAIN, FAINT_PLAIN) else _STAMP_SHADERS
        program = studio.device.program(vertex, fragment, **switches, **CONSTANTS)
        yield from studio.use(program, uniforms, map_size=size)
        casters.draw(kind, points)


def sun_uniforms(daylight: Daylight) -> dict[str, Any]:
    """For shaders/sun.glsl."""
    cos, sin = math.cos(daylight.pitch), math.sin(daylight.pitch)
    return {
        "along": (*daylight.heading, cos / sin),
        "to_sun": daylight.to_sun,
        "facing_slope": cos * sin,
    }


def _onto_map(
    daylight: Daylight, texel: tuple[float, float], x: float, y: float
) -> tuple[float, float]:
    east, south = daylight.heading
    return (x * south - y * east) / texel[0], (x * east + y * south) / texel[1]


def _drift(daylight: Daylight, texel: tuple[float, float]) -> tuple[float, float]:
    """How many texels a pixel's lookup moves for each pixel of its height."""
    x, y = daylight.slide
    return _onto_map(daylight, texel, x, y + 1)


def _window(daylight: Daylight, texel: tuple[float, float], rect: Rect, band: Band) -> Rect:
    """The texels, in whole blocks, that a band of the picture can look up."""
    corners = [_onto_map(daylight, texel, x, y) for x in rect[::2] for y in rect[1::2]]
    columns, rows = zip(*corners, strict=True)
    level = Rect(min(columns), min(rows), max(columns), max(rows))
    return whole_blocks(level.swept(_drift(daylight, texel), *band.reach).grown(_MARGIN))
