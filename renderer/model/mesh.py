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


def steepest_first(triangles: Triangles, posts: Array, spacing: float) -> Triangles:
    """The sloping squares, in a row for each degree from 90 down. Only those can hide a sun."""
    squares = triangles.indices.reshape(-1, 6)
    a, b, c, d = posts[1:-1, 1:-1].ravel()[squares[:, [0, 1, 3, 5]]].T
    rise = np.hypot(np.maximum(abs(b - a), abs(d - c)), np.maximum(abs(c - a), abs(d - b)))
    row = (90 - np.ceil(np.degrees(np.arctan2(rise, spacing)))).astype(np.uint8)
    counts = np.bincount(row, minlength=91)
    return Triangles(
        squares[np.argsort(row, kind="stable")].ravel(), [0, *(6 * counts.cumsum()).tolist()]
    )
