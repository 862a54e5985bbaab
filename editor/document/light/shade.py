"""Is this point in shade, and what shades it? Answered with no GL, for gameplay and the probe."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from editor.document.arguments import numbers
from editor.document.errors import Error
from editor.document.fields import Sun, checked
from editor.document.light.day import parse_time
from editor.document.light.daylight import daylight
from editor.document.light.hills import behind_hills
from editor.document.store.indexing import distinct, ranges, runs
from editor.document.things.outlines import bounding
from editor.document.things.picking import seen_at
from editor.document.world import World
from renderer.model.arrays import Array, opaque
from renderer.model.instances import INSTANCE, figure_axes
from renderer.model.light import Daylight
from renderer.model.rays import blocked, through_gap
from renderer.model.rect import Rect

_HILL = -1
_MOST_AT_ONCE = 1 << 15  # Points, or instances.
_SEARCH_COST = 500  # A search for casters costs as much as looking at this many.
_LEAST_SEARCH = 256
_STRIP = 32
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
    for batch, instances in _batches(world, points[:, :2] + points[:, 2:] * light.slide, light):
        shade[batch], casters[batch] = _darkest(world, points[batch], instances, light)
    lit = np.flatnonzero(shade < 1)
    hidden = lit[behind_hills(world.heights, points[lit], light.to_sun)]
    shade[hidden], casters[hidden] = 1, _HILL
    return shade, casters


def _batches(world: World, lookups: Array, light: Daylight) -> Iterator[tuple[Array, Array]]:
    """Groups of points, each with all the instances that may shade them."""
    groups: list[Array] = []
    found: list[Array] = []
    for group, area in _groups(world, lookups, np.arange(len(lookups))):
        groups.append(group)
        found.append(world.stage.near(area, light.slide))
        if max(sum(map(len, groups)), sum(map(len, found))) > _MOST_AT_ONCE // 2:
            yield _joined(groups, found)
            groups, found = [], []
    if groups:
        yield _joined(groups, found)


def _groups(world: World, lookups: Array, group: Array) -> Iterator[tuple[Array, Rect]]:
    """Halves the points until one search for casters is worth sharing among each part."""
    area = bounding(lookups[group]).grown(1)
    worthwhile = min(_SEARCH_COST * len(group), _MOST_AT_ONCE)
    small = max(area.width, area.height) < _LEAST_SEARCH
    if len(group) <= _MOST_AT_ONCE and (small or world.stage.crowd(area) <= worthwhile):
        yield group, area
        return
    along = lookups[group, int(area.height > area.width)]
    for half in np.split(group[along.argpartition(len(group) // 2)], [len(group) // 2]):
        yield from _groups(world, lookups, half)


def _joined(groups: list[Array], found: list[Array]) -> tuple[Array, Array]:
    instances = np.concatenate([opaque(part) for part in found]).view(INSTANCE)
    once = np.unique(instances["id"], return_index=True)[1]
    return np.concatenate(groups), instances.take(once)


def _darkest(world: World, points: Array, instances: Array, light: Daylight) -> tuple[Array, Array]:
    shade, casters = np.zeros(len(points), np.float32), np.zeros(len(points), np.int64)
    receivers, candidates, turns = _pairs(points, instances, light)
    used = np.bincount(candidates, minlength=len(instances)) > 0
    instances, candidates = instances.take(np.flatnonzero(used)), (used.cumsum() - 1)[candidates]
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
            rays &= hit
            hit[rays] = ~through_gap(figures[kind], seen[rays], light.pitch, world.day.dapple)
        darkest_last = np.flatnonzero(hit)[np.argsort(darkness[caster[hit]])]
        point, caster = point[darkest_last], caster[darkest_last]
        shade[point], casters[point] = darkness[caster], instances["id"][caster]
    return shade, casters


def _pairs(points: Array, instances: Array, light: Daylight) -> tuple[Array, Array, Array]:
    """Each point beside each instance whose bounds its ray may cross.

    The last array ranks a point's pairs by how near its ray passes to their middles.
    """
    plane = _facing_plane(light)
    x, y = (points @ plane).T
    middle = ((instances["low"] + instances["high"]) / 2 @ plane).T
    half = ((instances["high"] - instances["low"]) / 2 @ np.abs(plane)).T + 0.01
    # With the points in strips, sorted along each, an instance covers one run of a few strips.
    left, stride, strips = x.min(), np.ptp(x) + 2, y // _STRIP
    places = strips * stride + (x - left)
    order = np.argsort(places)
    ends = np.clip((middle[1] + [[-1], [1]] * half[1]) // _STRIP, strips.min(), strips.max())
    owner, strip = ranges(*ends.astype(np.intp) + np.array([[0], [1]]))
    edges = np.clip(middle[0] - left + [[-1], [1]] * half[0], -0.5, stride - 1.5)
    run, place = ranges(*places[order].searchsorted(strip * stride + edges[:, owner]))
    point, caster = order[place], owner[run]
    across, up = ((it[point] - middle[i][caster]) / half[i][caster] for i, it in enumerate((x, y)))
    kept = np.flatnonzero((np.abs(up) <= 1) & (instances["high"][caster, 2] > points[point, 2]))
    kept = kept[np.argsort((4 * point + across**2 + up**2)[kept])]
    counts = np.bincount(point[kept])
    return point[kept], caster[kept], runs(np.zeros_like(counts), counts)


def _facing_plane(light: Daylight) -> Array:
    """Two columns, across and up, at right angles to the sun. On them, a ray is a point."""
    across = np.array([light.heading[1], -light.heading[0], 0])
    return np.array([across, np.cross(light.to_sun, across)]).T
