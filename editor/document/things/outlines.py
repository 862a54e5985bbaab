"""Many points against one line or polygon. All are (n, 2) arrays."""

import numpy as np

from renderer.model.arrays import Array
from renderer.model.rect import Rect


def bounding(points: Array) -> Rect:
    return Rect(*points.min(0).tolist(), *points.max(0).tolist())


def corners(rect: Rect) -> Array:
    x0, y0, x1, y1 = rect
    return np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], float)


def ellipse(rect: Rect, sides: int = 64) -> Array:
    angle = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    unit = (np.stack([np.cos(angle), np.sin(angle)], axis=1) + 1) / 2
    return np.asarray(unit * (rect.width, rect.height) + rect[:2])


def inside(polygon: Array, points: Array) -> Array:
    """By winding, so that a lasso which laps its own start has no hole."""
    order = np.argsort(points[:, 1])
    x, y = points[order].T
    winding = np.zeros(len(points), np.int32)
    for (x0, y0), (x1, y1) in zip(polygon, np.roll(polygon, -1, 0), strict=True):
        if y0 != y1:
            beside = slice(*np.searchsorted(y, sorted((y0, y1))))
            crossed = x[beside] < x0 + (y[beside] - y0) * (x1 - x0) / (y1 - y0)
            winding[beside] += crossed * (1 if y1 > y0 else -1)
    result = np.empty(len(points), bool)
    result[order] = winding != 0
    return result


def distance_to(line: Array, points: Array, within: float) -> Array:
    """Exact up to `within`; farther points may read as infinitely far."""
    order = np.argsort(points[:, 1])
    x, y = points[order].T
    nearest = np.full(len(points), np.inf)
    for (x0, y0), (x1, y1) in zip(line, line[1:] if len(line) > 1 else line, strict=False):
        beside = slice(*np.searchsorted(y, (min(y0, y1) - within, max(y0, y1) + within + 1)))
        east, south, dx, dy = x[beside] - x0, y[beside] - y0, x1 - x0, y1 - y0
        along = np.clip((east * dx + south * dy) / max(dx * dx + dy * dy, 1e-12), 0, 1)
        distance = np.hypot(east - along * dx, south - along * dy)
        nearest[beside] = np.minimum(nearest[beside], distance)
    result = np.empty(len(points))
    result[order] = nearest
    return result


def subdivided(line: Array, longest: float) -> Array:
    """The same line, with points added until no segment is over `longest`."""
    counts = np.maximum(np.ceil(np.hypot(*np.diff(line, axis=0).T) / longest), 1).astype(int)
    return divided(line, counts)


def divided(line: Array, counts: Array) -> Array:
    """The same line, with each segment cut into its count of equal parts."""
    stops = np.concatenate([[0], counts.cumsum()])
    every = np.arange(stops[-1] + 1)
    return np.stack([np.interp(every, stops, axis) for axis in line.T], axis=1)
