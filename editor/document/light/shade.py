"""Is this point in shade, and what shades it? Answered with no GL, for gameplay and the probe."""

import math
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from editor.document.arguments import numbers
from editor.document.errors import Error
from editor.document.fields import Sun, checked
from editor.document.light.day import parse_time
from editor.document.light.daylight import daylight
from editor.document.store.heights import SPACING
from editor.document.store.indexing import distinct
from editor.document.things.picking import seen_at
from editor.document.world import World
from renderer.model.arrays import Array
from renderer.model.instances import enclosing, figure_axes
from renderer.model.light import Daylight
from renderer.model.rays import blocked, through_gap

_HILL = -1
_BUCKET = 384  # Points whose shadows fall in one such square share a search for casters.
_MOST_PAIRS = 1 << 22
_ROUNDS = (0, 1, 3, 8, math.inf)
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
        start += _CLEARANCE * np.add(np.array(light.to_sun), (0, 0.3, 0.3))
    (shade,), (caster,) = (column.tolist() for column in _trace(world, start, light))
    lookup = point[0] + z * light.slide[0], point[1] + z * light.slide[1]
    return Probe(point, lookup, shade, "ground" if caster == _HILL else caster or None)


def _light(world: World, time: str | float | None, sun: Sun | None) -> Daylight:
    hour = 12.0 if time is None else parse_time(time)
    return daylight(world.day, hour, checked(sun, Sun | None, "sun"))


def _trace(world: World, points: Array, light: Daylight) -> tuple[Array, Array]:
    """Each point's shade, and the id of the darkest caster above it."""
    shade, casters = np.zeros(len(points), np.float32), np.zeros(len(points), np.int64)
    instances, receivers, candidates, turns = _pairs(world, points, light)
    figures = world.stage.figures()
    to_figure = np.linalg.inv(figure_axes(figures, instances) + 1e-12 * np.eye(3))
    directions, darkness = to_figure @ np.array(light.to_sun), instances["darkness"]
    # The likeliest casters go first, and most points are dark before the rest have their turn.
    for first, stop in pairwise(_ROUNDS):
        due = (turns >= first) & (turns < stop) & (darkness[candidates] > shade[receivers])
        point, caster = receivers[due], candidates[due]
        offsets = points[point] - instances["foot"][caster]
        origins = np.einsum("nij,nj->ni", to_figure[caster], offsets)
        seen = offsets @ _facing_plane(light) / instances["scale"][caster, None]
        kinds, hit = instances["figure"][caster], np.zeros(len(point), bool)
        for kind in distinct(kinds):
            rays = kinds == kind
            hit[rays] = blocked(figures[kind], origins[rays], directions[caster[rays]])
            hit[rays] &= ~through_gap(figures[kind], seen[rays], light.pitch, world.day.dapple)
        darkest_last = np.flatnonzero(hit)[np.argsort(darkness[caster[hit]])]
        point, caster = point[darkest_last], caster[darkest_last]
        shade[point], casters[point] = darkness[caster], instances["id"][caster]
    lit = np.flatnonzero(shade < 1)
    behind_hills = lit[_behind_hills(world, points[lit], light)]
    shade[behind_hills], casters[behind_hills] = 1, _HILL
    return shade, casters


def _pairs(world: World, points: Array, light: Daylight) -> tuple[Array, Array, Array, Array]:
    """Instances; and each point beside each of them whose bounds its ray may cross.

    The last array ranks a point's pairs by how near its ray passes to their middles.
    """
    lookups = points[:, :2] + points[:, 2:] * light.slide
    buckets = np.floor(lookups / _BUCKET) @ (1, 1 << 24)
    order = np.argsort(buckets)
    plane = _facing_plane(light)
    found: list[Array] = []
    pairs, count = [], 0
    for group in np.split(order, np.flatnonzero(np.diff(buckets[order])) + 1):
        instances = world.stage.near(enclosing(np.tile(lookups[group], 2).T).grown(1), light.slide)
        middle = (instances["low"] + instances["high"]) / 2 @ plane
        half = (instances["high"] - instances["low"]) / 2 @ np.abs(plane) + 0.01
        for part in np.array_split(group, len(group) * len(instances) // _MOST_PAIRS + 1):
            x, y = (
                np.abs(points[part] @ plane[:, i, None] - middle[:, i]) / half[:, i] for i in (0, 1)
            )
            point, caster = np.nonzero(
                (x <= 1) & (y <= 1) & (instances["high"][:, 2] > points[part, 2:])
            )
            caster = caster[np.lexsort((np.hypot(x[point, caster], y[point, caster]), point))]
            pairs.append(
                (part[point], caster + count, np.arange(len(point)) - point.searchsorted(point))
            )
        found.append(instances)
        count += len(instances)
    receivers, casters, turns = map(np.concatenate, zip(*pairs, strict=True))
    return np.concatenate(found), receivers, casters, turns


def _facing_plane(light: Daylight) -> Array:
    """Two columns, across and up, at right angles to the sun. On them, a ray is a point."""
    across = np.array([light.heading[1], -light.heading[0], 0])
    return np.array([across, np.cross(light.to_sun, across)]).T


def _behind_hills(world: World, points: Array, light: Daylight) -> Array:
    hidden = np.zeros(len(points), bool)
    top = world.heights.range()[1]
    step = np.array(light.to_sun) * SPACING / 2 / max(np.cos(light.pitch), 0.1)
    rays, taken = np.flatnonzero((points[:, 2] < top) & bool(world.heights)), 0
    while len(rays):
        count = min(max(_MOST_PAIRS // 16 // len(rays), 1), 256)
        along = taken + 1 + np.arange(count)[:, None, None]
        x, y, z = np.moveaxis(points[rays] + along * step, 2, 0)
        hidden[rays] = (world.heights.at(x, y) > z + 0.1).any(0)
        rays, taken = rays[~hidden[rays] & (z[-1] < top)], taken + count
    return hidden
