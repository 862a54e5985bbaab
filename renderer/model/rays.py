"""Rays against figures, for answers that must not need GL. shaders/trace.glsl is its twin."""

import numpy as np

from renderer.model.arrays import Array
from renderer.model.figure import Figure


def blocked(figure: Figure, origins: Array, directions: Array) -> Array:
    """Which rays meet the solid. Both arrays are (n, 3), in figure space."""
    (u0, v0, u1, v1), (t0, t1) = figure.extent, figure.span
    directions = np.where(np.abs(directions) < 1e-9, 1e-9, directions)
    if figure.traced:
        return _march(
            figure, origins, directions, *_clip(origins, directions, (u0, v0, t0), (u1, v1, t1))
        )
    if figure.shape == "box":
        upright = np.array([(1, 0, 0), (0, 1, 0), (0, 1, 1)])  # To (u, z, t).
        enter, leave = _clip(
            origins @ upright, directions @ upright, (u0, 0, t0), (u1, figure.wall, t1)
        )
        return np.asarray(enter < leave)
    along = -origins[:, 2] / directions[:, 2]
    return np.asarray((along > 0) & _texels(figure, origins + along[:, None] * directions)[0])


def _clip(
    origins: Array, directions: Array, low: tuple[float, ...], high: tuple[float, ...]
) -> tuple[Array, Array]:
    with np.errstate(divide="ignore", invalid="ignore"):
        ends = np.sort([(low - origins) / directions, (high - origins) / directions], axis=0)
    return np.maximum(ends[0].max(1), 0), ends[1].min(1)


def _texels(figure: Figure, points: Array) -> tuple[Array, Array, Array]:
    """Whether each point is over the silhouette, and its nearest row and column."""
    art = np.floor(figure.foot + points[:, :2] * (1, -1))
    nearest = np.clip(art, 0, np.array(figure.silhouette.shape[::-1]) - 1)
    columns, rows = nearest.astype(np.intp).T
    return (art == nearest).all(1) & figure.silhouette[rows, columns], rows, columns


def _march(figure: Figure, origins: Array, directions: Array, enter: Array, leave: Array) -> Array:
    front, back = figure.surfaces
    hit = np.zeros(len(origins), bool)
    stride = 1 / np.linalg.norm(directions, axis=1)
    rays = np.flatnonzero(enter < leave)
    while len(rays):
        points = origins[rays] + enter[rays, None] * directions[rays]
        covered, rows, columns = _texels(figure, points)
        swept = np.abs(directions[rays, 2]) * stride[rays] / 2
        t = points[:, 2]
        hit[rays] = (
            covered & (t - swept <= front[rows, columns]) & (t + swept >= back[rows, columns])
        )
        enter[rays] += stride[rays]
        rays = rays[~hit[rays] & (enter[rays] < leave[rays])]
    return hit
