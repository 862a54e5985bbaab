"""Solid noise for models, and noise that wraps for materials."""

import itertools
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .vectors import Array, Rng, smoothstep, vector

_LATTICE_SIZE = 32
_LATTICE = np.random.default_rng(1).uniform(-1, 1, (_LATTICE_SIZE,) * 3).astype(np.float32)


def scramble(*keys: ArrayLike) -> Array:
    """A fixed random value from -1 to 1 for each combination of whole numbers: a brick's tone."""
    state = np.zeros(np.broadcast(*keys).shape, np.int64)
    for key in keys:
        state = (state * 31 + np.floor(vector(key)).astype(np.int64) + 977) * 40503 % 65521
        state = (state * state + 12345) % 65521
    return np.asarray(state / 32760.0 - 1.0)


def solid_noise(points: Array, size: ArrayLike) -> Array:
    """Value noise from -1 to 1, with features of `size` px (one number, or one for each axis)."""
    scaled = (points / vector(size) + 7.3).astype(np.float32)
    cell = np.floor(scaled).astype(np.int32)
    blend = smoothstep(0.0, 1.0, scaled - np.floor(scaled))
    low, high = cell % _LATTICE_SIZE, (cell + 1) % _LATTICE_SIZE
    axes = [[(low[..., a], 1 - blend[..., a]), (high[..., a], blend[..., a])] for a in range(3)]
    total = np.zeros(points.shape[:-1], np.float32)
    for (i, wx), (j, wy), (k, wz) in itertools.product(*axes):
        total += _LATTICE[i, j, k] * wx * wy * wz
    return total


def blur(image: Array, sigma: float | tuple[float, float]) -> Array:
    """A Gaussian blur that wraps round the edges. `sigma` is in samples: one, or (x, y)."""
    sigma_x, sigma_y = np.broadcast_to(sigma, 2)
    fy = np.fft.fftfreq(image.shape[0])[:, None] * sigma_y
    fx = np.fft.rfftfreq(image.shape[1])[None, :] * sigma_x
    response = np.exp(-2 * np.pi**2 * (fx**2 + fy**2))
    return np.fft.irfft2(np.fft.rfft2(image) * response, image.shape)


def wrapping_noise(rng: Rng, samples: int, sigma: float | tuple[float, float]) -> Array:
    """Unit-variance noise in one band. Its lack of larger features hides a texture's repeat."""
    soft = blur(rng.normal(size=(samples, samples)), sigma)
    band = soft - blur(soft, 2.0 * float(np.max(sigma)))
    return np.asarray(band / band.std())


class Cells(NamedTuple):
    """A Voronoi pattern, sampled."""

    label: Array
    border: Array  # distance to the cell's edge, with corners rounded
    dx: Array  # offset from the cell's seed
    dy: Array


def wrapping_cells(
    rng: Rng, x: Array, y: Array, period: float, counts: tuple[int, int], rounding: float = 1.0
) -> Cells:
    """Jittered cells in staggered rows, `counts` (columns, even rows) of them to the period."""
    columns, rows = counts
    width, height = period / columns, period / rows
    jitter = rng.uniform(-0.33, 0.33, (2, rows, columns)).astype(np.float32)
    offsets, indices = [], []
    for down, across in itertools.product((-1, 0, 1), repeat=2):
        row = np.floor(y / height).astype(np.int32) + down
        stagger = (row % 2) * np.float32(0.5)
        column = np.floor(x / width - stagger).astype(np.int32) + across
        shift_x, shift_y = jitter[:, row % rows, column % columns]
        offset = x / width - (column + stagger + 0.5 + shift_x), y / height - (row + 0.5 + shift_y)
        offsets.append(np.array(offset, np.float32))
        indices.append(row % rows * columns + column % columns)
    nearest = np.argmin([dx * dx + dy * dy for dx, dy in offsets], axis=0)
    own_x, own_y = np.choose(nearest[None], offsets)
    crowding = np.zeros(x.shape)
    for neighbour, (dx, dy) in enumerate(offsets):
        apart = np.hypot((dx - own_x) / width, (dy - own_y) / height) + 1e-9
        to_bisector = (dx * dx + dy * dy - own_x * own_x - own_y * own_y) / (2 * apart)
        crowding += np.where(nearest == neighbour, 0.0, np.exp(-to_bisector / rounding))
    border = -rounding * np.log(crowding + 1e-30)  # a soft minimum over the neighbours
    return Cells(np.choose(nearest, indices), border, own_x * width, own_y * height)
