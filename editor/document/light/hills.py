"""Which points the ground hides from the sun."""

import math

import numpy as np

from editor.document.store.chunks import CHUNK
from editor.document.store.heights import SPACING, UNITS, Heights
from editor.document.things.outlines import bounding
from renderer.model.arrays import Array
from renderer.model.rect import Rect

_BLOCK = 8  # Posts a side.
_LEG = 14  # Steps of up to half a post: they read at most two blocks each way.
_MOST_LEGS = 1 << 13  # Looked at together.
_CLEARANCE = 0.1


def behind_hills(heights: Heights, points: Array, to_sun: tuple[float, ...]) -> Array:
    """Rays go leg by leg, and step by step only on the legs that pass below a summit nearby."""
    hidden = np.zeros(len(points), bool)
    if not heights or not len(points):
        return hidden
    step = np.array(to_sun) * SPACING / 2 / max(math.hypot(*to_sun[:2]), 0.1)
    climb = max(heights.range()[1] - points[:, 2].min(), 0)
    summits = _Summits(heights, bounding(points[:, :2]).swept(step[:2] / step[2], 0, climb))
    below = np.flatnonzero(points[:, 2] < summits.top)
    for rays in np.array_split(below, len(below) // _MOST_LEGS + 1):
        taken = 0
        while len(rays):
            count = min(max(_MOST_LEGS // len(rays), 1), 32)
            steps = taken + 1 + np.arange(count * _LEG).reshape(count, _LEG)
            start = points[rays].T[..., None]
            first, last = (start + steps[:, end] * step[:, None, None] for end in (0, -1))
            ray, leg = np.nonzero(summits.between(first, last) > first[2] + _CLEARANCE)
            x, y, z = start[:, ray] + steps[leg] * step[:, None, None]
            hidden[rays[ray[(heights.at(x, y) > z + _CLEARANCE).any(1)]]] = True
            rays, taken = rays[~hidden[rays] & (last[2, :, -1] < summits.top)], taken + steps.size
    return hidden


class _Summits:
    """The highest post of each block in a region."""

    def __init__(self, heights: Heights, region: Rect) -> None:
        cells = heights.occupied(region.scaled(1 / SPACING).grown(2))
        self.top = heights.range_of(cells)[1]
        blocks = heights.side // _BLOCK
        places = np.array(cells or [(0, 0)])
        low = places.min(0) - 1  # A level rim stands for all the ground beyond.
        self._corner = low * CHUNK
        self._grid = np.zeros((places.max(0) - low + 2) * blocks, np.int16)
        for cell, (x, y) in zip(cells, ((places - low) * blocks).tolist(), strict=False):
            posts = heights.cells[cell][()].values.view(np.int16)
            highest = posts.reshape(blocks, _BLOCK, -1).max(1).T.reshape(blocks, _BLOCK, -1).max(1)
            self._grid[x : x + blocks, y : y + blocks] = highest

    def between(self, first: Array, last: Array) -> Array:
        """A bound on the ground's height along legs, whose ends are rows of x and y."""
        columns, rows = (
            [
                ((end - corner) / (SPACING * _BLOCK)).clip(0, side - 1).astype(np.intp)
                for end in (np.minimum(a, b), np.maximum(a, b) + SPACING)
            ]
            for a, b, corner, side in zip(first, last, self._corner, self._grid.shape, strict=False)
        )
        return np.asarray(np.max([self._grid[x, y] for x in columns for y in rows], 0) / UNITS)
