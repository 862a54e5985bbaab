"""A shadow map for each lamp: the distance to the first caster, in every direction.

A map is kept until its lamp moves or something within its reach changes.
"""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from renderer.gl import GL
from renderer.gl.geometry import Batch
from renderer.gl.texture import DEPTH, R32F, RGBA32F, Texture
from renderer.model.light import PointLight
from renderer.model.rect import Rect
from renderer.pages import POSTS, step_for
from renderer.studio import NOTHING, SOLID_DARKNESS, Studio

_LEAST_SHADOWED_RADIUS = 12  # In device pixels.
_SPARE_MAPS = 32

_PLAIN, _TRACED, _ROUND, _FAINT = range(4)  # Faint casters of each group follow the solid ones.


class LampMaps:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._maps: dict[tuple[PointLight, tuple[int, int]], Texture] = {}
        self._depth = studio.device.texture(DEPTH)
        self._posts = studio.device.texture(R32F, smooth=True)
        self._batch = studio.device.own(Batch())

    def forget(self, region: Rect | None = None) -> None:
        """Drops the maps that reach a region of the ground."""
        keys = [key for key in self._maps if region is None or key[0].reach.overlaps(region)]
        for key in keys:
            self._studio.device.free(self._maps.pop(key))

    def keep_only(self, lights: Iterable[PointLight]) -> None:
        wanted = {self._key(light) for light in lights}
        for key in [key for key in self._maps if key not in wanted][:-_SPARE_MAPS]:
            self._studio.device.free(self._maps.pop(key))

    def uniforms(self, light: PointLight) -> dict[str, Any]:
        """Draws the lamp's map if need be, and describes it for shaders/lamp.glsl."""
        key = self._key(light)
        above_ground = max(light.z - light.ground, 1)
        uniforms: dict[str, Any] = {
            "lamp": (light.x, light.y, light.z, light.radius),
            "lamp_height": above_ground,
            "lamp_squeeze": min(max(light.radius / above_ground / 2, 1), 8),
            "lamp_map_size": key[1],
        }
        if key not in self._maps:
            self._maps[key] = self._draw(light, key[1], uniforms)
        return uniforms | {"lamp_map": self._maps[key]}

    def _key(self, light: PointLight) -> tuple[PointLight, tuple[int, int]]:
        zoom = min(2.0 ** round(math.log2(self._studio.canvas.zoom)), 2)
        radius = min(light.radius * zoom, 800)
        size = 4 * math.ceil(radius * 0.75), math.ceil(min(radius * 1.25, 300 + radius / 2))
        return light._replace(color=()), size if radius >= _LEAST_SHADOWED_RADIUS else (1, 1)

    def _draw(self, light: PointLight, size: tuple[int, int], uniforms: dict[str, Any]) -> Texture:
        studio, device = self._studio, self._studio.device
        counts = self._load_casters(light) if size != (1, 1) else []
        texture = device.texture(RGBA32F if any(counts[_FAINT:]) else R32F)
        texture.resize(*size)
        self._depth.reserve(*size)
        device.draw_into(texture, self._depth, blend="min")
        device.clip(Rect(0, 0, *size))
        GL.glDepthMask(True)
        GL.glClearDepth(1)
        GL.glDepthFunc(GL.GL_LESS)
        device.clear(-NOTHING)
        for group, count in enumerate(counts):
            if count:
                traced = group % _FAINT != _PLAIN
                program = device.program("lamp_caster.vert", "lamp_caster.frag", TRACED=traced)
                if group == _ROUND:
                    # Compact solids come nearest first, so what is hidden is never traced.
                    GL.glEnable(GL.GL_DEPTH_TEST)
                for turn in (0, -1):  # Again, for those that straddle the map's seam.
                    program.use(studio.atlas.uniforms, uniforms, turn=turn)
                    self._batch.draw(sum(counts[:group]), count)
                GL.glDisable(GL.GL_DEPTH_TEST)
        if counts and studio.hills and studio.scene.height_range(light.reach) != (0, 0):
            self._draw_hills(light, size, uniforms)
        return texture

    def _load_casters(self, light: PointLight) -> list[int]:
        """Returns how many there are in each group."""
        scene = self._studio.scene
        instances = scene.near(light.reach, (0, 0))
        instances["darkness"] *= instances["tint"][:, 3] / 255
        figures, index = scene.figures(), instances["figure"].astype(np.intp)
        groups = np.where(
            figures.round[index], _ROUND, np.where(figures.traced[index], _TRACED, _PLAIN)
        )
        groups += _FAINT * (instances["darkness"] < SOLID_DARKNESS)
        distance = np.hypot(*(instances["foot"][:, :2] - (light.x, light.y)).T)
        order = np.lexsort((instances["id"], distance, groups))
        order = order[instances["id"][order] != light.carrier]
        if len(order):
            self._studio.atlas.hold(figures, instances)
            self._batch.load(instances.take(order))
        counts: list[int] = np.bincount(groups[order], minlength=2 * _FAINT).tolist()
        return counts

    def _draw_hills(
        self, light: PointLight, size: tuple[int, int], uniforms: dict[str, Any]
    ) -> None:
        """The ground as rings and spokes round the lamp, which stay straight in its map."""
        studio = self._studio
        spacing = studio.scene.ground().post_spacing
        step = max(step_for(studio.canvas.zoom), math.ceil(light.radius / 1024))
        area = light.reach.scaled(1 / spacing).grown(step).rounded()
        self._posts.load(studio.scene.posts(area, step))
        sectors, rings = math.ceil(size[0] / 3 / POSTS), math.ceil(size[0] / 3 / 4 / POSTS)
        program = studio.device.program("lamp_hill.vert", "lamp_hill.frag")
        placed = area.x0 * spacing, area.y0 * spacing, step * spacing
        program.use(uniforms, posts=self._posts, page=placed, tiles=(sectors, rings))
        studio.device.grid.tiled(sectors * rings)
