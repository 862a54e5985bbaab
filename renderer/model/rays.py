"""Rays against figures, for answers that must not need GL. shaders/trace.glsl is its twin."""

from functools import reduce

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
    return np.asarray((along > 0) & _covered(figure, origins + along[:, None] * directions))


def through_gap(figure: Figure, seen: Array, pitch: float, dapple: float) -> Array:
    """Which sun rays slip between a crown's leaves. shaders/stamp.frag has its twin.

    `seen` is where each crosses the plane that faces the sun, in art pixels from the foot.
    """
    x, y = seen[:, 0], seen[:, 1] - 0.58 * figure.height * np.cos(pitch)
    waves = np.sin(0.41 * x + 1.9 * np.sin(0.17 * y)) + np.sin(
        0.47 * y + 1.7 * np.sin(0.21 * x + 1)
    )
    waves += 0.7 * np.sin(0.11 * x + 0.13 * y)
    leafy = dapple > 0 and figure.shape == "round" and figure.sway > 0
    return np.asarray(leafy & (np.hypot(x, y) < 0.4 * figure.height) & (waves > 2.5 - 1.7 * dapple))


def _clip(
    origins: Array, directions: Array, low: tuple[float, ...], high: tuple[float, ...]
) -> tuple[Array, Array]:
    with np.errstate(divide="ignore", invalid="ignore"):
        ends = ((low - origins) / directions).T, ((high - origins) / directions).T
    return reduce(np.maximum, np.minimum(*ends), np.zeros(1)), reduce(np.minimum, np.maximum(*ends))


def _covered(figure: Figure, points: Array) -> Array:
    art = np.floor(figure.foot + points[:, :2] * (1, -1))
    nearest = np.clip(art, 0, np.array(figure.silhouette.shape[::-1]) - 1)
    columns, rows = nearest.astype(np.intp).T
    return np.asarray((art == nearest).all(1) & figure.silhouette[rows, columns])


def _march(figure: Figure, origins: Array, directions: Array, enter: Array, leave: Array) -> Array:
    """Steps by an art pixel near the solid, and leaps where its surroundings are clear."""
    hit = np.zeros(len(origins), bool)
    rays = np.flatnonzero(enter < leave)
    speed = np.linalg.norm(directions[rays], axis=1)
    way = (directions[rays] / speed[:, None]).T
    start = (origins[rays] + enter[rays, None] * directions[rays]).T
    # Each row of `state` is one quantity: column, row, t, their rates, and the distance left.
    place = figure.foot[0] + start[0], figure.foot[1] - start[1], start[2]
    left = (leave - enter)[rays] * speed
    state = np.array([*place, way[0], -way[1], way[2], left], np.float32)
    rows, columns = figure.silhouette.shape
    last, reach = np.array([[columns - 1], [rows - 1]], np.float32), figure.reach
    depths = figure.depths.reshape(4, -1)
    while len(rays):
        t, rate, left = state[2], np.abs(state[5]), state[6]
        column, row = np.minimum(np.maximum(state[:2], 0), last).astype(np.intp)
        front, back, most, least = depths.take(row * columns + column, axis=1)
        inside = (front >= back) & (np.abs(2 * t - front - back) <= np.maximum(front - back, rate))
        hit[rays[inside]] = True
        step = np.minimum(np.maximum(np.maximum(t - most, least - t) / rate, 1), reach)
        state[:3] += state[3:6] * step
        left -= step
        (going,) = (~inside & (left > 0)).nonzero()
        rays, state = rays[going], state.take(going, axis=1)
    return hit
