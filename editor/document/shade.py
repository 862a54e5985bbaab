"""Is this point in shade, and what shades it? Answered with no GL, for gameplay and the probe."""

import math
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from editor.document.arguments import numbers
from editor.document.day import parse_time
from editor.document.daylight import daylight
from editor.document.errors import Error
from editor.document.fields import Sun, checked
from editor.document.heights import SPACING
from editor.document.picking import seen_at
from editor.document.world import World
from renderer.model.arrays import Array
from renderer.model.instances import cover, enclosing, figure_axes
from renderer.model.light import Daylight
from renderer.model.rays import blocked

_HILL = -1
_BUCKET = 384  # Points whose shadows fall in one such square share a search for casters.
_MOST_PAIRS = 1 << 22
_CLEARANCE = 2.5  # How far a ray from an object's own surface starts from it.


class Probe(NamedTuple):
    point: tuple[float, float, float]
    lookup: tuple[float, float]  # Its place in the shadow map.
    shade: float
    caster: int | Literal["ground"] | None


def shade_at(
    world: World, points: ArrayLike, time: str | float | None = None, sun: Sun | None = None
) -> Array:
    """How much of the sun is blocked, from 0 to 1, at (x, y) on the ground or at (x, y, z)."""
    given = numbers(points, "points").astype(float)
    if not given.size:
        return np.zeros(0, np.float32)
    if not given.ndim or given.shape[-1] not in (2, 3) or np.abs(given).max() > 1e7:
        raise Error(f"points: expected (x, y) or (x, y, z) in the world, got shape {given.shape}")
    flat = given.reshape(-1, given.shape[-1])
    if flat.shape[1] == 2:
        flat = np.column_stack([flat, world.heights.at(*flat.T)])
    return _trace(world, flat, _light(world, time, sun))[0].reshape(given.shape[:-1])


def probe(
    world: World,
    x: float,
    picture_y: float,
    time: str | float | None = None,
    sun: Sun | None = None,
) -> Probe:
    """Follows the pixel at a place on the picture to the sun."""
    light = _light(world, time, sun)
    owner, z = seen_at(world, x, picture_y)
    point = x, picture_y + z, z
    start = np.array([point])
    if owner is not None:
        start += _CLEARANCE * np.add(_toward(light), (0, 0.3, 0.3))
    (shade,), (caster,) = (column.tolist() for column in _trace(world, start, light))
    lookup = point[0] + z * light.slide[0], point[1] + z * light.slide[1]
    return Probe(point, lookup, shade, "ground" if caster == _HILL else caster or None)


def _light(world: World, time: str | float | None, sun: Sun | None) -> Daylight:
    hour = 12.0 if time is None else parse_time(time)
    return daylight(world.day, hour, checked(sun, Sun | None, "sun"))


def _toward(light: Daylight) -> Array:
    return np.array([-light.slide[0], -light.slide[1], 1]) * math.sin(light.pitch)


def _trace(world: World, points: Array, light: Daylight) -> tuple[Array, Array]:
    """Each point's shade, and the id of the darkest caster above it."""
    shade, casters = np.zeros(len(points), np.float32), np.zeros(len(points), np.int64)
    receivers, instances = _pairs(world, points, light)
    to_figure = np.linalg.inv(figure_axes(world.stage.figures(), instances) + 1e-12 * np.eye(3))
    origins = np.einsum("nij,nj->ni", to_figure, points[receivers] - instances["foot"])
    directions, hit = to_figure @ _toward(light), np.zeros(len(receivers), bool)
    for index in np.unique(instances["figure"]):
        rays = instances["figure"] == index
        hit[rays] = blocked(world.stage.figures()[index], origins[rays], directions[rays])
    darkness = instances["darkness"]
    darkest_last = np.flatnonzero(hit & (darkness > 0))
    darkest_last = darkest_last[np.argsort(darkness[darkest_last])]
    shade[receivers[darkest_last]] = darkness[darkest_last]
    casters[receivers[darkest_last]] = instances["id"][darkest_last]
    behind_hills = _behind_hills(world, points, light)
    shade[behind_hills], casters[behind_hills] = 1, _HILL
    return shade, casters


def _pairs(world: World, points: Array, light: Daylight) -> tuple[Array, Array]:
    """Each point's index beside each instance whose bounds its ray may cross."""
    lookups = points[:, :2] + points[:, 2:] * light.slide
    buckets = np.floor(lookups / _BUCKET) @ (1, 1 << 24)
    order = np.argsort(buckets)
    receivers, casters = [], []
    for group in np.split(order, np.flatnonzero(np.diff(buckets[order])) + 1):
        instances = world.stage.near(enclosing(np.tile(lookups[group], 2).T).grown(1), light.slide)
        x0, y0, x1, y1 = cover(instances, light.slide)
        for part in np.array_split(group, len(group) * len(instances) // _MOST_PAIRS + 1):
            x, y = lookups[part].T[..., None]
            above = instances["high"][:, 2] > points[part, 2:]
            point, caster = np.nonzero((x >= x0) & (x <= x1) & (y >= y0) & (y <= y1) & above)
            receivers.append(part[point])
            casters.append(instances.take(caster))
    return np.concatenate(receivers), np.concatenate(casters)


def _behind_hills(world: World, points: Array, light: Daylight) -> Array:
    hidden = np.zeros(len(points), bool)
    top = world.heights.range()[1]
    step = _toward(light) * SPACING / 2 / max(np.cos(light.pitch), 0.1)
    rays, taken = np.flatnonzero((points[:, 2] < top) & bool(world.heights)), 0
    while len(rays):
        count = min(max(_MOST_PAIRS // 16 // len(rays), 1), 256)
        along = taken + 1 + np.arange(count)[:, None, None]
        x, y, z = np.moveaxis(points[rays] + along * step, 2, 0)
        hidden[rays] = (world.heights.at(x, y) > z + 0.1).any(0)
        rays, taken = rays[~hidden[rays] & (z[-1] < top)], taken + count
    return hidden
