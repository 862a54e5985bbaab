"""Smooth curves, as lines of short straight pieces."""

import math

import numpy as np
from numpy.typing import ArrayLike

from editor.document.ground.tips import noise
from editor.document.store.indexing import ranges
from editor.document.things.outlines import bounding, ellipse, subdivided
from renderer.model.arrays import Array
from renderer.model.rect import Rect

TOLERANCE = 0.1  # How far a piece may stray from its curve, in pixels.


def curve_through(points: ArrayLike, tolerance: float = TOLERANCE) -> tuple[Array, Array]:
    """A centripetal Catmull-Rom curve: (n, 2) vertices, and the index of the point before each.

    It has no loops or cusps between points, and joins smoothly if it ends where it began.
    """
    knots = np.asarray(points, float)
    kept = np.flatnonzero(np.append(np.diff(knots, axis=0).any(1), True))
    knots = knots[kept]
    if len(knots) < 3:
        return knots[[0, -1]], kept[[0, -1]]
    if (knots[0] == knots[-1]).all():
        padded = np.vstack([knots[-2], knots, knots[1]])
    else:
        padded = np.vstack([2 * knots[0] - knots[1], knots, 2 * knots[-1] - knots[-2]])
    runs = np.diff(padded, axis=0)
    times = np.sqrt(np.linalg.norm(runs, axis=1, keepdims=True))
    speeds = runs / times
    tangents = (speeds[:-1] * times[1:] + speeds[1:] * times[:-1]) / (times[:-1] + times[1:])
    thirds = times[1:-1] / 3
    starts, ends = knots[:-1], knots[1:]
    bezier = np.stack(
        [starts, starts + tangents[:-1] * thirds, ends - tangents[1:] * thirds, ends], axis=1
    )

    # Wang's formula: this many even pieces keep a cubic within the tolerance.
    bend = np.linalg.norm(np.diff(bezier, 2, axis=1), axis=2).max(1)
    counts = np.ceil(np.sqrt(0.75 * bend / tolerance)).astype(int).clip(1)
    span, piece = ranges(np.zeros_like(counts), counts)
    t = piece / counts[span]
    weights = np.stack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3], axis=1)
    vertices = np.einsum("nk,nkd->nd", weights, bezier[span])
    return np.vstack([vertices, knots[-1]]), np.append(kept[span], kept[-1])


def ellipse_outline(box: Rect) -> Array:
    """With as many sides as its size needs."""
    sides = math.pi * math.sqrt(max(box.width, box.height) / (4 * TOLERANCE))
    return ellipse(box, min(4 * math.ceil(sides / 4) + 24, 8192))


def roughened(outline: Array, roughness: float) -> Array:
    """A closed outline with bays and headlands in proportion to its size, as a pond has."""
    box = bounding(outline)
    size = min(box.width, box.height)
    if not roughness or not size:
        return outline
    longest = max(size / 64, (box.width + box.height) / 2048)
    line = subdivided(np.vstack([outline, outline[:1]]), longest)
    # The noise keeps to the shape, so that it does not boil while a drag resizes it.
    x, y = ((line - box[:2]) / (0.4 * size) + np.divide(box[:2], 500)).T
    drift = np.stack([noise(x, y), noise(x + 11, y + 17)], axis=1) - 0.5
    return np.asarray(line + drift * roughness * size / 5)
