"""Primitive shapes, sampled as surfaces."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .model import SPACING, Surface
from .noise import solid_noise
from .vectors import Array, even_directions, length, smoothstep, spline, unit, vector, xyz


def steps(extent: float | Array) -> Array:
    """Values from 0 to 1, enough of them to cover `extent` px without gaps."""
    return np.linspace(0.0, 1.0, max(int(extent / SPACING), 2) + 1)


def sheet(grid: Array, tone: ArrayLike = 0.0) -> Surface:
    """The surface through a (rows, columns, 3) grid. Baking turns its normals to the viewer."""
    normals = unit(np.cross(np.gradient(grid, axis=0), np.gradient(grid, axis=1)))
    tones = np.broadcast_to(vector(tone), grid.shape[:2])
    return Surface(grid.reshape(-1, 3), normals.reshape(-1, 3), tones.ravel())


def joined(surfaces: Sequence[Surface]) -> Surface:
    return Surface(
        np.concatenate([surface.points for surface in surfaces]),
        np.concatenate([surface.normals for surface in surfaces]),
        np.concatenate([surface.tone for surface in surfaces]),
    )


def quad(corner: ArrayLike, across: ArrayLike, along: ArrayLike) -> Surface:
    u, v = vector(across), vector(along)
    return sheet(
        vector(corner) + steps(length(u))[:, None, None] * u + steps(length(v))[:, None] * v
    )


def block(centre: ArrayLike, size: ArrayLike, bevel: float = 0.6) -> Surface:
    """A cuboid with rounded edges."""
    extent = vector(size)
    edges = np.diag(extent)
    faces = [
        quad(-extent / 2 + side * edges[axis], edges[axis - 1], edges[axis - 2]).points
        for axis in range(3)
        for side in (0, 1)
    ]
    points = np.concatenate(faces)
    radius = min(bevel, float(extent.min()) / 2)
    core = np.clip(points, radius - extent / 2, extent / 2 - radius)
    normals = unit(points - core)
    return Surface(core + normals * radius + vector(centre), normals, np.zeros(len(points)))


def plank(start: ArrayLike, end: ArrayLike, width: float, thickness: float) -> Surface:
    """A board with grain. Its width lies in the upright east-west plane where it can."""
    run = vector(end) - vector(start)
    board = block((0, 0, 0), (float(length(run)), thickness, width))
    grain = solid_noise(board.points + 13.7 * vector(start).sum(), (11.0, 0.9, 0.9))
    along = unit(run)
    sideways = unit(np.cross(along, (0.0, 1.0, 1e-3)))
    frame = np.array([along, np.cross(sideways, along), sideways])
    return Surface(
        board.points @ frame + vector(start) + run / 2, board.normals @ frame, 0.1 * grain
    )


def ellipsoid(centre: ArrayLike, radii: ArrayLike) -> Surface:
    semi_axes = np.broadcast_to(vector(radii), 3)
    _, middle, longest = np.sort(semi_axes)
    directions = even_directions(int(4 * np.pi * middle * longest / SPACING**2) + 20)
    points = vector(centre) + directions * semi_axes
    return Surface(points, unit(directions / semi_axes), np.zeros(len(points)))


def tube(path: ArrayLike, radii: Sequence[float], furrows: float = 0.0) -> Surface:
    """An open-ended limb through `path`. `furrows` is the depth of its bark: 1 for an oak."""
    extent = float(length(np.diff(vector(path), axis=0)).max()) * (len(vector(path)) - 1)
    t = steps(1.2 * extent + max(radii))
    spine = spline(path, t)
    tangent = unit(np.gradient(spine, axis=0))
    least_followed = np.eye(3)[np.abs(tangent).max(axis=0).argmin()]
    side = unit(np.cross(tangent, least_followed))
    angle = 2 * np.pi * steps(2 * np.pi * max(radii))[:, None]
    outward = side[:, None] * np.cos(angle) + np.cross(tangent, side)[:, None] * np.sin(angle)
    radius = np.interp(t, np.linspace(0, 1, len(radii)), radii)[:, None]
    tone = np.zeros(outward.shape[:2])
    if furrows:
        girth = float(np.mean(radii))
        unrolled = xyz(girth * np.cos(angle.T), girth * np.sin(angle.T), t[:, None] * extent)
        ridges = smoothstep(0.0, 0.4, np.abs(solid_noise(unrolled + spine[-1], (2.6, 2.6, 14.0))))
        tone = furrows * 0.26 * (ridges - 0.6)
    points = spine[:, None] + outward * (radius + 1.5 * tone)[..., None]
    return Surface(points.reshape(-1, 3), outward.reshape(-1, 3), tone.ravel())


def lathe(profile: Sequence[tuple[float, float]], squash: float = 1.0) -> Surface:
    """A (radius, z) polyline spun round the z axis. `squash` makes it shallower north to south."""
    corners = vector(profile)
    travelled = np.concatenate([[0.0], np.cumsum(length(np.diff(corners, axis=0)))])
    places = steps(travelled[-1]) * travelled[-1]
    radius, z = (np.interp(places, travelled, column)[:, None] for column in corners.T)
    radius = np.maximum(radius, 0.01)
    angle = 2 * np.pi * steps(2 * np.pi * corners[:, 0].max())
    return sheet(xyz(radius * np.cos(angle), squash * radius * np.sin(angle), z))
