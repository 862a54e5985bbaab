"""Array types and the little vector algebra the models need. x is east, y south, z up."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Rng = np.random.Generator

UP: Array = np.array([0.0, 0.0, 1.0])
TO_VIEWER: Array = np.array([0.0, 1.0, 1.0]) / np.sqrt(2.0)


def vector(values: ArrayLike) -> Array:
    return np.asarray(values, dtype=np.float64)


def length(vectors: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("...i,...i", vectors, vectors)))


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(length(vectors), 1e-9)[..., None])


def xyz(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Array:
    """Broadcast three coordinates into points."""
    return np.stack(np.broadcast_arrays(vector(x), vector(y), vector(z)), axis=-1)


def smoothstep(low: float, high: float, values: Array) -> Array:
    t = np.clip((values - low) / (high - low), 0.0, 1.0)
    return np.asarray(t * t * (3.0 - 2.0 * t))


def random_directions(rng: Rng, count: int) -> Array:
    return unit(rng.normal(size=(count, 3)))


def even_directions(count: int, lowest: float = -1.0, turn: float = 0.0) -> Array:
    """A Fibonacci spiral over the part of the unit sphere above z = `lowest`, from the top down."""
    index = np.arange(count)
    z = 1.0 - (index + 0.5) / count * (1.0 - lowest)
    angle = index * np.pi * (3.0 - np.sqrt(5.0)) + turn
    ring = np.sqrt(1.0 - z * z)
    return xyz(ring * np.cos(angle), ring * np.sin(angle), z)


def spline(controls: ArrayLike, t: Array) -> Array:
    """A Catmull-Rom curve through `controls` (one a row), for t from 0 to 1."""
    knots = vector(controls)
    padded = np.concatenate([[2 * knots[0] - knots[1]], knots, [2 * knots[-1] - knots[-2]]])
    span = np.minimum((t * (len(knots) - 1)).astype(int), len(knots) - 2)
    f = (t * (len(knots) - 1) - span)[:, None]
    a, b, c, d = (padded[span + offset] for offset in range(4))
    cubic = 3 * (b - c) + d - a
    return np.asarray(b + 0.5 * f * (c - a + f * (2 * a - 5 * b + 4 * c - d + f * cubic)))
