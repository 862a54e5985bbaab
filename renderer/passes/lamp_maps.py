"""A shadow map for each lamp: the distance to the first caster, in every direction.

A map is kept until its lamp moves or something within its reach changes.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from renderer.crowds import gather
from renderer.gl.texture import DEPTH, R32F, RGBA32F, Texture
from renderer.model.light import PointLight
from renderer.model.mesh import triangulate
from renderer.model.rect import Rect
from renderer.pacing import Steps
from renderer.pages import step_for
from renderer.sheets import POSTS
from renderer.studio import NOTHING, SOLID_DARKNESS, Studio

_LEAST_SHADOWED_RADIUS = 12  # In device pixels.
_SPARE_MAPS = 32

_PLAIN, _TRACED, _ROUND, _FAINT = range(4)  # Faint casters of each group follow the solid ones.


class LampMaps:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._maps: dict[tuple[PointLight, float], Texture] = {}
        self._depth = studio.device.texture(DEPTH)
        self._posts = studio.device.texture(R32F, smooth=True)
        self._grid = studio.device.grid(triangulate(np.zeros((POSTS + 3,) * 2), merge=False))
        self._batch = studio.device.batch()
        self._half_drawn: Texture | None = None
        self._no_casters = studio.device.texture(R32F).load(np.full((1, 1), -NOTHING, np.float32))

    def lacks(self, light: PointLight) -> bool:
        key = self._key(light)
        return key[1] >= _LEAST_SHADOWED_RADIUS and key not in self._maps

    def forget(self, region: Rect | None = None) -> None:
        """Drops the maps that reach a region of the ground."""
        keys = [key for key in self._maps if region is None or key[0].reaches(region)]
        for key in keys:
            self._studio.device.free(self._maps.pop(key))

    def keep_only(self, lights: Sequence[PointLight]) -> None:
        if len(self._maps) <= len(lights) + _SPARE_MAPS:
            return
        wanted = {self._key(light) for light in lights}
        for key in [key for key in self._maps if key not in wanted][:-_SPARE_MAPS]:
            self._studio.device.free(self._maps.pop(key))

    def uniforms(self, light: PointLight) -> Steps[dict[str, Any]]:
        """Draws the lamp's map if need be, and describes it for shaders/lamp.glsl."""
        key = self._key(light)
        above_ground = max(light.z - light.ground, 1)
        uniforms: dict[str, Any] = {
            "lamp": (light.x, light.y, light.z, light.radius),
            "lamp_height": above_ground,
            "lamp_squeeze": min(max(light.radius / above_ground / 2, 1), 8),
        }
        if self.lacks(light):
            self._maps[key] = yield from self._draw(*key, uniforms)
        texture = self._maps.get(key, self._no_casters)
        return uniforms | {"lamp_map": texture, "lamp_map_size": texture.size}

    def _key(self, light: PointLight) -> tuple[PointLight, float]:
        """The lamp less its colour, and its radius at the scale that it is seen."""
        zoom = min(2.0 ** round(math.log2(self._studio.canvas.zoom)), 2)
        return light._replace(color=()), light.radius * zoom

    def _draw(self, light: PointLight, radius: float, uniforms: dict[str, Any]) -> Steps[Texture]:
        studio, device = self._studio, self._studio.device
        counts = yield from self._load_casters(light)
        hills = studio.hills and studio.scene.height_range(light.reach) != (0, 0)
        size = _map_size(radius, sum(counts)) if any(counts) or hills else (1, 1)
        uniforms = uniforms | {"lamp_map_size": size}
        if self._half_drawn:  # Its frame was given up.
            device.free(self._half_drawn)
        self._half_drawn = texture = device.texture(RGBA32F if any(counts[_FAINT:]) else R32F)
        texture.resize(*size)
        self._depth.reserve(*size)
        device.draw_into(texture, self._depth, blend="min")
        device.clip(Rect(0, 0, *size))
        device.clear(-NOTHING)
        for group, count in enumerate(counts):
            if count:
                traced = group % _FAINT != _PLAIN
                program = device.program("lamp_caster.vert", "lamp_caster.frag", TRACED=traced)
                # Compact solids come nearest first, so what is hidden is never traced.
                device.depth_test("nearer" if group == _ROUND else None)
                yield from studio.use(
                    program, studio.atlas.uniforms, self._batch.uniforms, uniforms
                )
                self._batch.draw(sum(counts[:group]), count)
        device.depth_test(None)
        if hills:
            yield from self._draw_hills(light, radius, uniforms)
        self._half_drawn = None
        return texture

    def _load_casters(self, light: PointLight) -> Steps[list[int]]:
        """Returns how many there are in each group."""
        scene = self._studio.scene
        near = yield from gather(scene.near(light.reach, (0, 0)))
        instances = yield from self._studio.atlas.hold(figures := scene.figures(near), near)
        index = instances["figure"].astype(np.intp)
        groups = np.where(figures.round[index], _ROUND, figures.traced[index] * _TRACED)
        groups += _FAINT * (instances["darkness"] < SOLID_DARKNESS)
        distance = np.hypot(*(instances["foot"][:, :2] - (light.x, light.y)).T)
        order = np.lexsort((distance, groups))
        order = order[instances["id"][order] != light.carrier]
        # Whatever lies across the map's seam, due north, is drawn on both sides of it.
        low, high = instances["low"][order], instances["high"][order]
        astride = (low[:, 0] <= light.x) & (high[:, 0] >= light.x) & (high[:, 1] < light.y)
        order = np.repeat(order, 1 + astride)
        if len(order):
            casters = instances.take(order)
            casters["slot"] = np.diff(order, prepend=-1) == 0
            self._batch.load(casters)
        counts: list[int] = np.bincount(groups[order], minlength=2 * _FAINT).tolist()
        return counts

    def _draw_hills(
        self, light: PointLight, radius: float, uniforms: dict[str, Any]
    ) -> Steps[None]:
        """The ground as rings and spokes round the lamp, which stay straight in its map."""
        studio = self._studio
        spacing = studio.scene.ground().post_spacing
        step = max(step_for(studio.canvas.zoom), math.ceil(light.radius / 1024))
        area = light.reach.scaled(1 / spacing).grown(step).rounded()
        self._posts.load(studio.scene.posts(area, step))
        sectors = math.ceil(min(radius, light.radius, 800) / POSTS)
        rings = math.ceil(sectors / spacing)
        program = studio.device.program("lamp_hill.vert", "lamp_hill.frag")
        placed = area.x0 * spacing, area.y0 * spacing, step * spacing
        tiling = {"posts": self._posts, "page": placed, "tiles": (sectors, rings)}
        yield from studio.use(program, uniforms, tiling)
        self._grid.draw(copies=sectors * rings)


def _map_size(radius: float, casters: int) -> tuple[int, int]:
    """In a thicket, fine edges are lost among other shadows, so the map can be coarser."""
    fineness = min(max(math.sqrt(16 / max(casters, 1)), 0.5), 1.0)
    columns, rows = 3 * min(radius, 800), min(1.25 * radius, 300 + radius / 2, 700)
    return 4 * math.ceil(columns * fineness / 4), math.ceil(rows * fineness)
