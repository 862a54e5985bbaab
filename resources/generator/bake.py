"""Splats a model in the engine's projection and resolves it into a sprite's images."""

from dataclasses import dataclass

import numpy as np

from . import lighting
from .model import SUPERSAMPLING, Model, Surface
from .palette import Paint, colourise
from .solids import joined
from .sprite import Sprite
from .vectors import TO_VIEWER, UP, Array, unit

# Rows are the right, up and out of the normal map.
_VIEW_FRAME = np.array([(1, 0, 0), (0, -np.sqrt(0.5), np.sqrt(0.5)), TO_VIEWER])
_WALL_FRAME = np.array([(1, 0, 0), (0, 0, 1), (0, 1, 0)])
_ROOF_FRAME = np.array([(1, 0, 0), (0, -1, 0), (0, 0, 1)])
_PADDING = 4  # keeps the wrapping blurs from joining opposite edges


@dataclass(frozen=True)
class Baked:
    images: dict[str, Array]  # uint8, by their key in library.json
    foot: tuple[int, int]


@dataclass(frozen=True)
class _Splat:
    """Supersampled buffers: the index of the visible point, and both ends of each view ray."""

    visible: Array
    covered: Array
    top: Array
    bottom: Array
    foot: tuple[int, int]


def bake(model: Model, sprite: Sprite) -> Baked:
    cloud, paints, which = _flatten(model, sprite)
    from_above = sprite.shape == "lying"
    splat = _splat(cloud.points, from_above)
    normals = cloud.normals[splat.visible]
    normals[normals @ (UP if from_above else TO_VIEWER) < 0] *= -1

    which = which[splat.visible]
    glow = np.array([paint.glow for paint in paints])[which]
    tone = cloud.tone[splat.visible] + (1 - glow) * _light(cloud, splat, normals, sprite)
    alpha = _to_bytes(255 * _samples(splat.covered).mean(axis=2))
    colour = _average(colourise(paints, which, tone), splat.covered)
    height = splat.foot[1] - int(np.argmax((alpha >= 128).any(axis=1)))

    mean_normals = unit(_average(normals, splat.covered))
    maps = {"normal_map": 127.5 + 127.5 * _in_map_frame(mean_normals, sprite, splat, height)}
    if sprite.shape in ("round", "box") and not sprite.cuboid:
        maps["height_map"] = _median(splat.top, splat.covered) * 255 / height
        maps["underside_map"] = _median(splat.bottom, splat.covered) * 255 / height
    if glow[splat.covered].any():
        maps["glow_map"] = 255 * _average(glow[..., None], splat.covered)[..., 0]
    images = {"image": np.dstack([_bleed(colour, alpha > 0), alpha])}
    images |= {key: _bleed(values, alpha > 0) for key, values in maps.items()}
    return _crop(Baked(images, splat.foot), alpha > 0, sprite)


def _flatten(model: Model, sprite: Sprite) -> tuple[Surface, list[Paint], Array]:
    """One cloud, cut at the ground, with each point's index into a list of paints."""
    shifts = (-sprite.period, 0, sprite.period) if sprite.period else (0,)
    parts = [
        (surface.moved((shift, 0, 0)) if shift else surface, paint)
        for surface, paint in model.parts
        for shift in shifts
    ]
    paints = list(dict.fromkeys(paint for _, paint in parts))
    which = np.repeat(
        [paints.index(paint) for _, paint in parts], [len(surface.tone) for surface, _ in parts]
    )
    cloud = joined([surface for surface, _ in parts])
    above_ground = cloud.points[:, 2] >= 0
    return cloud.where(above_ground), paints, which[above_ground]


def _splat(points: Array, from_above: bool) -> _Splat:
    x, y, z = points.T
    picture = np.array([x, y if from_above else y - z])
    corner = np.floor(picture.min(axis=1)) - _PADDING
    width, height = (np.ceil(picture.max(axis=1)) + _PADDING - corner).astype(int) * SUPERSAMPLING
    column, row = ((picture - corner[:, None]) * SUPERSAMPLING).astype(np.int32)
    sample = row * width + column

    top = np.full(width * height, -1.0, z.dtype)
    bottom = np.full(width * height, 1e4, z.dtype)
    np.maximum.at(top, sample, z)
    np.minimum.at(bottom, sample, z)
    winners = np.flatnonzero(z == top[sample])
    visible = np.zeros(width * height, np.int64)
    np.maximum.at(visible, sample[winners], winners)  # of points level with each other, the last
    visible, top, bottom = (buffer.reshape(height, width) for buffer in (visible, top, bottom))
    return _Splat(visible, top >= 0, top, bottom, (-int(corner[0]), -int(corner[1])))


def _light(cloud: Surface, splat: _Splat, normals: Array, sprite: Sprite) -> Array:
    """The change in tone from an overcast sky, plus the lines that make forms read."""
    covered = splat.covered
    sky = np.zeros(covered.shape)
    sky[covered] = lighting.open_sky(
        cloud.points, cloud.points[splat.visible[covered]], normals[covered]
    )
    near_ground = 0.0 if sprite.shape == "lying" else np.exp(-splat.top / 4)
    return np.asarray(
        0.42 * (sky - 0.72)
        + 0.22 * (normals[..., 2] - 0.2)
        - 0.11 * near_ground
        - 0.16 * lighting.creases(splat.top, covered, 1.2 * SUPERSAMPLING)
        - sprite.outline * lighting.rim(covered, 0.9 * SUPERSAMPLING)
    )


def _in_map_frame(normals: Array, sprite: Sprite, splat: _Splat, height: int) -> Array:
    if sprite.shape == "box":
        above_foot = splat.foot[1] - (np.arange(len(normals)) + 0.5)
        is_wall = (above_foot < height - (sprite.depth or 0))[:, None, None]
        return np.asarray(np.where(is_wall, normals @ _WALL_FRAME.T, normals @ _ROOF_FRAME.T))
    frame = {"round": _VIEW_FRAME, "flat": _WALL_FRAME, "lying": _ROOF_FRAME}[sprite.shape]
    return np.asarray(normals @ frame.T)


def _samples(buffer: Array) -> Array:
    """Gather each pixel's samples along axis 2."""
    rows, columns = buffer.shape[0] // SUPERSAMPLING, buffer.shape[1] // SUPERSAMPLING
    tiles = buffer.reshape(rows, SUPERSAMPLING, columns, SUPERSAMPLING, *buffer.shape[2:])
    return tiles.swapaxes(1, 2).reshape(rows, columns, SUPERSAMPLING**2, *buffer.shape[2:])


def _average(buffer: Array, covered: Array) -> Array:
    weights = _samples(covered)[..., None]
    return np.asarray((_samples(buffer) * weights).sum(axis=2) / np.maximum(weights.sum(axis=2), 1))


def _median(z: Array, covered: Array) -> Array:
    """A mean would hang pixels in the air between a crown and the trunk behind it."""
    ordered = np.sort(_samples(np.where(covered, z, 1e4)), axis=2)
    middle = _samples(covered).sum(axis=2, keepdims=True) // 2
    return np.take_along_axis(ordered, middle, axis=2)[..., 0]


def _bleed(image: Array, known: Array) -> Array:
    """Spread values into transparent pixels, so that filtering draws no fringe. Returns bytes."""
    image, known = _to_bytes(image), known.copy()
    image[~known] = image[known].mean(axis=0)
    for shift, axis in [(1, 0), (-1, 0), (1, 1), (-1, 1)] * 2:
        reached = np.roll(known, shift, axis) & ~known
        image[reached] = np.roll(image, shift, axis)[reached]
        known |= reached
    return image


def _to_bytes(image: Array) -> Array:
    return np.asarray(np.clip(np.rint(image), 0, 255), np.uint8)


def _crop(baked: Baked, drawn: Array, sprite: Sprite) -> Baked:
    foot_x, foot_y = baked.foot
    rows, columns = np.flatnonzero(drawn.any(axis=1)), np.flatnonzero(drawn.any(axis=0))
    top, bottom = int(rows[0]) - 1, max(int(rows[-1]) + 2, foot_y)
    left, right = int(columns[0]) - 1, int(columns[-1]) + 2
    if sprite.period:
        left, right = foot_x - sprite.period // 2, foot_x + sprite.period // 2
    images = {key: image[top:bottom, left:right] for key, image in baked.images.items()}
    return Baked(images, (foot_x - left, foot_y - top))
