"""The arithmetic of cover: each material's share of a pixel, as a 16-bit whole number."""

from collections.abc import Mapping

import numpy as np

from renderer.model.arrays import Array

FULL = 65535

Covers = dict[str, Array]


def falloff(distance: Array, radius: Array | float, hardness: float, edge: float = 1.0) -> Array:
    """1 in the hard core and 0 at the radius. It takes at least `edge` to fall, to anti-alias."""
    middle = radius * (1 + hardness) / 2
    width = np.maximum(radius * (1 - hardness), edge, dtype=np.float32)
    return smoothstep((middle - distance) / width + 0.5)


def smoothstep(t: Array) -> Array:
    t = t.clip(0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def painted(covers: Mapping[str, Array], material: str, weight: Array) -> Covers:
    """`covers` under a coat of `material`.

    Every share rounds toward the new coat, so the faintest dab makes progress, repeated dabs end
    at exactly full cover, and the sum never passes it.
    """
    kept = _kept(weight)
    result = {name: _part(cover, kept) for name, cover in covers.items() if name != material}
    result[material] = FULL - _part(FULL - covers.get(material, np.uint16(0)), kept)
    return result


def erased(covers: Mapping[str, Array], material: str | None, weight: Array) -> Covers:
    """`covers` with less of one material, or with None of all."""
    kept = _kept(weight)
    return {
        name: _part(cover, kept) if material in (None, name) else cover
        for name, cover in covers.items()
    }


def _kept(weight: Array) -> Array:
    return np.asarray((1 - weight) * 65536 + 0.5, np.uint32)


def _part(cover: Array | np.uint16, kept: Array) -> Array:
    return (cover * kept >> 16).astype(np.uint16)
