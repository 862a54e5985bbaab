"""The only light that is baked in: an overcast sky. The engine adds the sun and the lamps."""

import numpy as np

from .noise import blur
from .vectors import Array, even_directions, smoothstep, unit

_SKY = even_directions(20, lowest=0.1)
_TEXEL = 1.0
_OCCLUDER_STRIDE = 7  # models are far denser than these coarse depth maps need


def open_sky(occluders: Array, points: Array, normals: Array) -> Array:
    """How much of the sky in front of each point is unblocked, 0 to 1."""
    occluders = occluders[::_OCCLUDER_STRIDE]
    lifted = points + 1.2 * normals
    seen, possible = np.zeros(len(points)), np.zeros(len(points))
    for direction in _SKY:
        weight = np.maximum(normals @ direction, 0.0) + 0.03
        seen += weight * _visibility(occluders, lifted, direction)
        possible += weight
    return np.asarray(seen / possible)


def _visibility(occluders: Array, points: Array, direction: Array) -> Array:
    side = unit(np.cross(direction, (0.0, 1.0, 0.0)))
    frame = np.array([side / _TEXEL, np.cross(direction, side) / _TEXEL, direction], np.float32)
    casters, receivers = frame @ occluders.T, frame @ points.T
    corner = casters[:2].min(axis=1, keepdims=True) - 4
    size = (casters[:2].max(axis=1) - corner[:, 0]).astype(int) + 5

    def texel(projected: Array) -> Array:
        u, v = (projected[:2] - corner).astype(np.int32)
        return np.asarray(np.clip(u * size[1] + v, 0, size.prod() - 1))

    nearest = np.full(size.prod(), -1e4, np.float32)
    np.maximum.at(nearest, texel(casters), casters[2])
    return 1.0 - smoothstep(0.3, 2.5, nearest[texel(receivers)] - receivers[2])


def creases(z: Array, covered: Array, sigma: float) -> Array:
    """How far each sample lies behind its neighbours, 0 to 1: a painter's line between forms."""
    around = blur(z * covered, sigma) / np.maximum(blur(covered * 1.0, sigma), 1e-3)
    return smoothstep(0.1, 2.5, around - z)


def rim(covered: Array, sigma: float) -> Array:
    """1 at the silhouette, falling to 0 inside it. Darkened, it lifts a sprite off the ground."""
    return 1.0 - smoothstep(0.55, 0.95, blur(covered * 1.0, sigma))
