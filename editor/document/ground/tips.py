"""Textured brush tips: a grain that eats into the brush from its edge inward."""

from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from renderer.model.arrays import Array

Tip = Literal["round", "rough", "spatter", "chalk", "streaks"]

_SIDE = 256
_STRIDE = _SIDE + 2  # With the first values again, so that reading on needs no wrapping.
_SPECK = 8  # About how many noise values make one speck.


class Grain(NamedTuple):
    width: float  # A speck's size, as a part of the radius.
    height: float
    bite: float  # The most that it takes off the radius. Past 1, it opens holes in the middle.


GRAINS: dict[Tip, Grain] = {
    "rough": Grain(0.5, 0.5, 0.5),
    "spatter": Grain(0.3, 0.3, 2.6),
    "chalk": Grain(0.08, 0.08, 1.1),
    "streaks": Grain(0.08, 0.7, 1.5),
}


def bites(tip: Tip, radius: float, xs: Array, ys: Array) -> Array | None:
    """The part of the radius that the grain takes at each sample; None for a plain tip.

    The grain lies still on the ground, as paper's does, so a stroke never smears it.
    """
    if tip not in GRAINS:
        return None
    width, height, bite = GRAINS[tip]
    return noise(xs / max(width * radius, 2), ys[:, None] / max(height * radius, 2)) * bite


def noise(x: Array, y: Array) -> Array:
    """Smooth values from 0 to 1, in specks 1 or 2 across."""
    (column, east), (row, south) = (np.divmod(place * _SPECK % _SIDE, 1) for place in (x, y))
    corner, tile = row.astype(np.int32) * _STRIDE + column.astype(np.int32), _tile()
    east, south = east.astype(np.float32), south.astype(np.float32)
    a, b, c, d = (tile.take(corner + offset) for offset in (0, 1, _STRIDE, _STRIDE + 1))
    above, below = a + (b - a) * east, c + (d - c) * east
    return np.asarray(above + (below - above) * south)


@cache
def _tile() -> Array:
    """A tile of soft blobs, with values spread evenly from 0 to 1."""
    frequency = np.hypot(np.fft.fftfreq(_SIDE)[:, None], np.fft.rfftfreq(_SIDE)) * _SPECK
    white = np.fft.rfft2(np.random.default_rng(0).random((_SIDE, _SIDE)))
    blobs = np.fft.irfft2(white * frequency / (1 + (1.8 * frequency) ** 4))
    ranks = blobs.argsort(axis=None).argsort().reshape(blobs.shape)
    return np.pad(ranks / ranks.size, (0, _STRIDE - _SIDE), "wrap").astype(np.float32)
