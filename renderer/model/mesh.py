"""Triangles over a square of posts."""

from typing import NamedTuple

import numpy as np

from renderer.model.arrays import Array, dilate


class Triangles(NamedTuple):
    indices: Array  # Posts, numbered row by row.
    row_starts: list[int]  # Where each row's indices start, and where the last one's end.


def triangulate(posts: Array, merge: bool = True) -> Triangles:
    """Each square is cut along its more level diagonal, or cliffs would grow teeth.

    `posts` has a border, which gives the normals. With `merge`, a run of level squares becomes one.
    """
    heights = posts[1:-1, 1:-1]
    calm = ((dilate(posts, 1) == -dilate(-posts, 1)) & merge)[1:-1, 1:-1]
    a, b, c, d = heights[:-1, :-1], heights[:-1, 1:], heights[1:, :-1], heights[1:, 1:]
    level = calm[:-1, :-1] & calm[:-1, 1:] & calm[1:, :-1] & calm[1:, 1:]
    starts = np.ones(level.shape, bool)
    starts[:, 1:] = ~(level[:, 1:] & level[:, :-1])
    side = len(level)
    first = np.flatnonzero(starts)
    north_west = (first + first // side).astype(np.uint16)
    north_east = north_west + np.diff(first, append=side * side).astype(np.uint16)
    south_west, south_east = north_west + side + 1, north_east + side + 1
    falling = (np.abs(a - d) < np.abs(b - c)).ravel()[first]
    indices = [
        *(north_west, north_east, np.where(falling, south_east, south_west)),
        *(south_west, np.where(falling, north_west, north_east), south_east),
    ]
    return Triangles(np.stack(indices, 1).ravel(), [0, *(6 * starts.sum(1).cumsum()).tolist()])
