"""Leaves, and the clumps they grow in."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .model import Model, Surface
from .palette import Paint
from .solids import ellipsoid, steps
from .vectors import TO_VIEWER, UP, Array, Rng, even_directions, random_directions, unit, vector

# A ball looks sqrt 2 taller than wide in this projection. Squashed like this, it looks round.
LOOKS_ROUND = np.array([1.0, 0.78, 0.62])


@dataclass(frozen=True)
class Leaf:
    paint: Paint
    length: float = 5.4
    width: float = 3.7
    droop: float = 0.45


def leaves(
    leaf: Leaf, stalks: Array, pointing: Array, normals: Array, tones: Array, sizes: Array
) -> Surface:
    """Pointed blades, paler at the tip. They lie open to the viewer, as a painter draws them."""
    t, s = np.meshgrid(steps(leaf.length * sizes.max()), 2 * steps(leaf.width * sizes.max()) - 1)
    inside = np.abs(s) <= np.sin(np.pi * t**0.85) ** 0.8
    t, s = t[inside], s[inside]
    along = unit(pointing)
    across = unit(np.cross(along, normals + 1.2 * TO_VIEWER))
    offsets = (
        along[:, None] * (t * leaf.length)[:, None]
        + across[:, None] * (s * leaf.width / 2)[:, None]
    )
    points = stalks[:, None] + offsets * sizes[:, None, None]
    # Baking would flip a normal that faces away, so stop it at the horizon.
    facing = unit(normals + np.maximum(0.1 - normals @ TO_VIEWER, 0)[:, None] * TO_VIEWER)
    tone = tones[:, None] + 0.09 * (t - 0.55)
    return Surface(points.reshape(-1, 3), np.repeat(facing, len(t), axis=0), tone.ravel())


def add_clump(
    model: Model, rng: Rng, leaf: Leaf, centre: Array, radius: float, outward: Array, tone: float
) -> None:
    """Leaves laid like shingles over a dark core. `outward` is the normal of the crown here."""
    radii = radius * LOOKS_ROUND
    count = int(13 * radius**2 / (leaf.length * leaf.width))
    shell = unit(even_directions(count, -0.7, rng.uniform(0, 7)) + rng.normal(0, 0.1, (count, 3)))
    stalks = centre + shell * radii * rng.uniform(0.8, 1.05, (count, 1))
    flow = shell * (1.0, 1.0, 0.0) + 0.35 * TO_VIEWER + 0.4 * random_directions(rng, count)
    pointing = unit(flow - leaf.droop * UP * (1.0 - 0.7 * shell[:, 2:]))
    normals = unit(0.8 * shell + outward + 0.22 * random_directions(rng, count))
    tones = tone + 0.12 * shell[:, 2] + rng.normal(0, 0.022, count)
    stalks -= 0.3 * leaf.length * pointing
    sizes = rng.uniform(0.8, 1.15, count)
    model.add(leaves(leaf, stalks, pointing, normals, tones, sizes), leaf.paint)
    core = ellipsoid(centre, 0.72 * radii)
    model.add(
        Surface(core.points, unit(core.normals + outward), core.tone), leaf.paint, tone - 0.08
    )


def add_lobe(
    model: Model, rng: Rng, leaf: Leaf, centre: ArrayLike, radius: float, heart: ArrayLike
) -> None:
    """A bough's worth of clumps, in a crown whose middle is at `heart`."""
    clump_radius = min(0.52 * radius, 2.0 * leaf.length)
    count = int(2.3 * (radius / clump_radius) ** 2)
    tone = rng.normal(-0.1, 0.02)
    model.add(ellipsoid(centre, 0.6 * radius * LOOKS_ROUND), leaf.paint, -0.15)
    for direction in even_directions(count, -0.55, rng.uniform(0, 7)):
        reach = (radius - 0.7 * clump_radius) * rng.uniform(0.85, 1.15)
        at = vector(centre) + unit(direction + rng.normal(0, 0.14, 3)) * reach * LOOKS_ROUND
        outward = 0.8 * unit(at - vector(heart)) + 0.35 * direction
        size = clump_radius * rng.uniform(0.8, 1.15)
        add_clump(
            model, rng, leaf, at, size, outward, tone + 0.17 * (direction[2] - 0.5 * direction[1])
        )
    # Sprigs that stand proud of the lobe make the silhouette, and so the shadow, ragged.
    away = unit(vector(centre) - vector(heart))
    for scatter in random_directions(rng, int(radius / 3.5)):
        direction = unit(0.7 * away + scatter * (1.2, 0.7, 0.7))
        at = vector(centre) + direction * radius * rng.uniform(1.0, 1.2) * LOOKS_ROUND
        lift = 0.04 + 0.17 * (direction[2] - 0.5 * direction[1])
        add_clump(model, rng, leaf, at, 0.45 * clump_radius, away + 0.3 * direction, tone + lift)
