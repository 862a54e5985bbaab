"""Reads one page of the scene's ground, and puts what is on it on the GPU."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from renderer.gl.device import Device
from renderer.gl.geometry import Grid
from renderer.gl.texture import R8, R32F, RGBA8, Texture
from renderer.model.arrays import Array, box_blur, dilate
from renderer.model.mesh import steepest_first, triangulate
from renderer.model.rect import Rect
from renderer.pacing import Steps
from renderer.scene import Scene

PAGE = 256  # Texels a side, with one more all round for filtering.
POSTS = 64  # Squares a side in a page of heights.
SHORE = 36  # Water is at its deepest this far from land.
_WHOLE_STEP = 4  # A page of a larger step may span thousands of chunks, and is read in bands.


class Sheet(NamedTuple):
    """One thing on a page: a material's cover, or with no material, tile art or heights."""

    material: str | None
    texture: Texture
    bounds: Rect  # Where it is not empty.
    grids: tuple[Grid, ...] = ()  # A page of heights has its mesh by rows, and by steepness.


def height_sheets(device: Device, scene: Scene, rect: Rect, step: int) -> Steps[list[Sheet]]:
    """None for a level page."""
    spacing = scene.ground().post_spacing
    if scene.height_range(rect.grown(2 * step * spacing)) == (0, 0):
        return []
    area, parts = Rect(*(edge // spacing for edge in rect)), []
    for band in _bands(area.grown(step).union(area.moved(2 * step, 2 * step)), step):
        yield 0
        parts.append(scene.posts(band, step))
    if not (posts := np.concatenate(parts)).any():
        return []
    by_rows = triangulate(posts)
    meshes = by_rows, steepest_first(by_rows, posts, step * spacing)
    grids = tuple(device.grid(mesh) for mesh in meshes)
    return [Sheet(None, device.texture(R32F).load(posts), rect, grids)]


def paint_sheets(
    device: Device, scene: Scene, layer: int, rect: Rect, step: int
) -> Steps[list[Sheet]]:
    """From the bottom up."""
    area, sheets = rect.grown(step), []
    coats = yield from _coats(scene, layer, area, step)
    if (tiles := scene.tiles(layer, area, step)) is not None:
        premultiplied = tiles.copy()
        premultiplied[..., :3] = (tiles[..., :3] * tiles[..., 3:].astype(np.uint16) + 127) // 255
        sheets.append(Sheet(None, device.texture(RGBA8, True).load(premultiplied), rect))
    names = sorted(coats, key=lambda name: (bool(scene.finish(name).water), name))
    for name, alpha in zip(names, _alphas([coats[name] for name in names]), strict=True):
        columns, rows = np.flatnonzero(alpha.any(0)), np.flatnonzero(alpha.any(1))
        if not len(rows):
            continue
        texels = Rect(int(columns[0]), int(rows[0]), int(columns[-1]), int(rows[-1]))
        bounds = texels.moved(0.5, 0.5).grown(1).scaled(step).moved(area.x0, area.y0)
        if scene.finish(name).water:
            radius, cover = SHORE // 2 // step, coats[name]
            if radius:
                wider = scene.coats(layer, area.grown(2 * radius * step), step)
                cover = wider.get(name, np.pad(cover, 2 * radius))  # It may be gone by now.
            depth = _depth(cover, radius)
            texture = device.texture(RGBA8, True).load(np.dstack([alpha, depth] * 2))
        else:
            texture = device.texture(R8, True).load(alpha)
        sheets.append(Sheet(name, texture, bounds.clipped(rect)))
    return sheets


def _coats(scene: Scene, layer: int, area: Rect, step: int) -> Steps[dict[str, Array]]:
    if step <= _WHOLE_STEP:
        return scene.coats(layer, area, step)
    coats: dict[str, Array] = defaultdict(lambda: np.zeros((PAGE + 2, PAGE + 2), np.uint16))
    for band in _bands(area, step):
        yield 0
        top = int(band.y0 - area.y0) // step
        for name, cover in scene.coats(layer, band, step).items():
            coats[name][top : top + len(cover)] = cover
    return coats


def _bands(area: Rect, step: int) -> list[Rect]:
    rows = int(area.height) // step
    count = min(max(step**2 // (2 * _WHOLE_STEP**2), 1), rows)
    edges = (area.y0 + rows * index // count * step for index in range(count + 1))
    return [area._replace(y0=top, y1=bottom) for top, bottom in pairwise(edges)]


def _depth(cover: Array, radius: int) -> Array:
    """The water's cover, blurred: a half at the shore, and 1 far from it."""
    blurred = box_blur(box_blur(cover / np.float32(257), radius), radius)
    inner = slice(2 * radius, 2 * radius + PAGE + 2)
    return (blurred[inner, inner] + 0.5).astype(np.uint8)


def _alphas(covers: list[Array]) -> list[Array]:
    """The opacities that give these shares of cover, when they are laid one over another."""
    alphas: list[Array] = []
    uncovered = np.full(covers[0].shape if covers else (), 65535, np.float32)
    for cover in reversed(covers):
        alpha = np.minimum(cover * (255 / np.maximum(uncovered, 1)) + 0.5, 255).astype(np.uint8)
        # Run on under what covers it, or filtering shows a line of the base between.
        if alphas and uncovered.min() < 256:
            alpha = np.where(uncovered < 256, dilate(alpha, 1), alpha)
        alphas.append(alpha)
        uncovered -= cover
    return alphas[::-1]
