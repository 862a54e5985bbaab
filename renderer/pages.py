"""The ground on the GPU, in pages. Far out, a page covers more world with the same texels."""

import math
import time
from collections import OrderedDict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from renderer.gl.device import Device
from renderer.gl.geometry import Grid
from renderer.gl.texture import R8, R32F, RGBA8, Texture
from renderer.model.arrays import Array, box_blur, dilate
from renderer.model.mesh import steepest_first, triangulate
from renderer.model.rect import Rect
from renderer.scene import Scene

PAGE = 256  # Texels a side, with one more all round for filtering.
POSTS = 64  # Squares a side in a page of heights.
SHORE = 36  # Water is at its deepest this far from land.
_MOST_PAGES = 2048
# A far page may read thousands of chunks. A hurried frame has so many seconds for making those,
# and then each frame that fills in the rest has so many.
_FAR_STEP, _PATIENCE, _RATION = 4, 0.08, 0.03


class Sheet(NamedTuple):
    """One thing on a page: a material's cover, or with no material, tile art or heights."""

    material: str | None
    texture: Texture
    bounds: Rect  # Where it is not empty.
    grids: tuple[Grid, ...] = ()  # A page of heights has its mesh by rows, and by steepness.


Key = tuple[int | None, int, int, int]  # Layer (None for heights), step, column and row.


def step_for(zoom: float) -> int:
    return 1 << min(max(math.floor(0.5 - math.log2(zoom)), 0), 8)


class Pages:
    def __init__(self, device: Device, scene: Scene) -> None:
        self._device, self._scene = device, scene
        self._pages: OrderedDict[Key, list[Sheet]] = OrderedDict()
        self._steps: set[int] = set()
        self._time_left = math.inf
        self.waiting: dict[Key, Rect] = {}  # Pages of paint that a hurried frame left out.
        self.has_water = False

    def catch_up(self, hurry: bool) -> Iterator[Rect]:
        """Run before each frame. Makes some of the pages that were left out, and yields those."""
        behind = bool(self.waiting)
        self._time_left = (_RATION if behind else _PATIENCE) if hurry else math.inf
        while self.waiting and self._time_left > 0:
            key = next(iter(self.waiting))
            self._make(key, rect := self.waiting.pop(key))
            yield rect

    def forget(self, region: Rect, layers: list[int | None]) -> None:
        for step in self._steps:
            margin = 8 * step if None in layers else step + SHORE * self.has_water
            area, side = region.grown(margin), PAGE * step
            if area.area < len(self._pages) * side**2:
                keys = [(layer, step, *cell) for layer in layers for cell in area.cells(side)]
            else:
                keys = [key for key in self._pages if key[0] in layers and key[1] == step]
            for key in keys:
                self._drop(key)

    def clear(self) -> None:
        self.waiting.clear()
        for key in list(self._pages):
            self._drop(key)

    def paint(self, layer: int, region: Rect, step: int) -> Iterator[tuple[Rect, list[Sheet]]]:
        return self._over(layer, region, step)

    def heights(self, region: Rect, step: int) -> Iterator[tuple[Rect, list[Sheet]]]:
        """From north to south. A level page has no sheet."""
        return self._over(None, region, step)

    def _over(
        self, layer: int | None, region: Rect, step: int
    ) -> Iterator[tuple[Rect, list[Sheet]]]:
        self._steps.add(step)
        for cell in region.cells(PAGE * step):
            key, rect = (layer, step, *cell), Rect.sized(*cell, 1, 1).scaled(PAGE * step)
            if key not in self._pages:
                if layer is not None and step >= _FAR_STEP and self._time_left <= 0:
                    self.waiting[key] = rect
                    continue
                self._make(key, rect)
            self._pages.move_to_end(key)
            yield rect, self._pages[key]

    def _make(self, key: Key, rect: Rect) -> None:
        if key in self._pages:
            return
        if len(self._pages) >= _MOST_PAGES:
            self._drop(next(iter(self._pages)))
        (layer, step, _, _), start = key, time.perf_counter()
        self._pages[key] = (
            self._heights(rect, step) if layer is None else self._paint(layer, rect, step)
        )
        self._time_left -= time.perf_counter() - start

    def _drop(self, key: Key) -> None:
        for sheet in self._pages.pop(key, ()):
            self._device.free(sheet.texture)
            for grid in sheet.grids:
                self._device.free(grid)

    def _heights(self, rect: Rect, step: int) -> list[Sheet]:
        spacing = self._scene.ground().post_spacing
        if self._scene.height_range(rect.grown(2 * step * spacing)) == (0, 0):
            return []
        area = Rect(*(edge // spacing for edge in rect))
        posts = self._scene.posts(area.grown(step).union(area.moved(2 * step, 2 * step)), step)
        if not posts.any():
            return []
        by_rows = triangulate(posts)
        meshes = by_rows, steepest_first(by_rows, posts, step * spacing)
        grids = tuple(self._device.grid(mesh) for mesh in meshes)
        return [Sheet(None, self._device.texture(R32F).load(posts), rect, grids)]

    def _paint(self, layer: int, rect: Rect, step: int) -> list[Sheet]:
        scene, area, sheets = self._scene, rect.grown(step), []
        if (tiles := scene.tiles(layer, area, step)) is not None:
            premultiplied = tiles.copy()
            premultiplied[..., :3] = (
                tiles[..., :3] * tiles[..., 3:].astype(np.uint16) + 127
            ) // 255
            sheets.append(Sheet(None, self._device.texture(RGBA8, True).load(premultiplied), rect))
        coats = scene.coats(layer, area, step)
        names = sorted(coats, key=lambda name: (bool(scene.finish(name).water), name))
        for name, alpha in zip(names, _alphas([coats[name] for name in names]), strict=True):
            columns, rows = np.flatnonzero(alpha.any(0)), np.flatnonzero(alpha.any(1))
            if not len(rows):
                continue
            texels = Rect(int(columns[0]), int(rows[0]), int(columns[-1]), int(rows[-1]))
            bounds = texels.moved(0.5, 0.5).grown(1).scaled(step).moved(area.x0, area.y0)
            if scene.finish(name).water:
                self.has_water = True
                depth = self._depth(layer, name, area, step)
                texture = self._device.texture(RGBA8, True).load(np.dstack([alpha, depth] * 2))
            else:
                texture = self._device.texture(R8, True).load(alpha)
            sheets.append(Sheet(name, texture, bounds.clipped(rect)))
        return sheets

    def _depth(self, layer: int, water: str, area: Rect, step: int) -> Array:
        """The water's cover, blurred: a half at the shore, and 1 far from it."""
        radius = SHORE // 2 // step
        cover = self._scene.coats(layer, area.grown(2 * radius * step), step)[water]
        blurred = box_blur(box_blur(cover / np.float32(257), radius), radius)
        inner = slice(2 * radius, 2 * radius + PAGE + 2)
        return (blurred[inner, inner] + 0.5).astype(np.uint8)


def _alphas(covers: list[Array]) -> list[Array]:
    """The opacities that give these shares of cover, when they are laid one over another."""
    alphas: list[Array] = []
    uncovered = np.full(covers[0].shape if covers else (), 65535, np.float32)
    for cover in reversed(covers):
        alpha = np.minimum(cover * (255 / np.maximum(uncovered, 1)) + 0.5, 255).astype(np.uint8)
        if alphas:  # Run on under what covers it, or filtering shows a line of the base between.
            alpha = np.where(uncovered < 256, dilate(alpha, 1), alpha)
        alphas.append(alpha)
        uncovered -= cover
    return alphas[::-1]
