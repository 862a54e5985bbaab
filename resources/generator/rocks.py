"""Stones and fallen wood: what lies about in the wild."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from . import palette
from .model import Model, Surface
from .noise import solid_noise
from .palette import Paint
from .plants import add_toadstool, tuft
from .solids import ellipsoid, lathe, tube
from .sprite import Sprite
from .trees import add_roots
from .vectors import Rng, even_directions, length, smoothstep, unit, vector

Placement = tuple[tuple[float, float, float], tuple[float, float, float]]  # centre, radii


def stone(rng: Rng, centre: ArrayLike, radii: ArrayLike) -> Surface:
    """A ball cut by random planes. A soft minimum over the planes wears its edges."""
    size = vector(radii)
    facets = unit(even_directions(22) + rng.normal(0, 0.2, (22, 3)))
    distances = rng.uniform(0.8, 1.0, len(facets))
    rays = ellipsoid((0, 0, 0), 1.25 * size).points / (1.25 * size)
    nearness = np.maximum(rays @ facets.T / distances, 0.0) ** 48
    total = nearness.sum(axis=1)
    points = rays * size / total[:, None] ** (1 / 48) + vector(centre)
    share = nearness / total[:, None]
    worn = 1 - share.max(axis=1)
    normals = unit(share @ facets / size)
    grain = 0.05 * solid_noise(points, (5, 5, 1.6)) + 0.035 * solid_noise(points, 1.2)
    fault = np.abs(solid_noise(points, (22, 22, 11)) + 0.12 * solid_noise(points, 3.0))
    cracks = smoothstep(0.05, 0.0, fault) * smoothstep(-0.2, 0.3, solid_noise(points, 12.0))
    tone = share @ rng.normal(0, 0.05, len(facets)) + 0.2 * worn + 0.1 * normals[:, 2] + grain
    return Surface(points, normals, tone - 0.22 * cracks - 0.08)


def add_mossy(model: Model, surface: Surface, paint: Paint, cover: float) -> None:
    """Moss takes about `cover` of what faces the sky."""
    fine = solid_noise(surface.points, 1.3)
    damp = 0.7 * solid_noise(surface.points, 9.0) + 0.25 * fine + surface.normals[:, 2]
    moss = damp > 1.25 - cover
    model.add_patchy(surface.toned(moss * (0.1 * fine - 0.1)), paint, moss, palette.MOSS)


def outcrop(rng: Rng, stones: list[Placement], moss: float) -> Model:
    model = Model()
    for centre, radii in stones:
        add_mossy(model, stone(rng, centre, radii), palette.STONE, moss)
    width, depth, _ = stones[0][1]
    model.include(tuft(rng, palette.GRASS, 5 + width / 6, 7, 3), (-0.45 * width, 0.95 * depth, 0))
    return model


def _sawn_face(radius: float) -> Surface:
    face = lathe([(0, 0), (radius, 0)])
    rings = length(face.points) + 0.7 * solid_noise(face.points, 4.0)
    return face.toned(0.16 + 0.07 * np.sin(2.3 * rings) - 0.4 * (rings > radius - 1.1))


def log(rng: Rng) -> Model:
    trunk = Model()
    body = tube([(-29, 0, 6), (0, -1, 6.5), (28, 0, 6)], (6.8, 7.2, 7.5), furrows=1.3)
    add_mossy(trunk, body.toned(0.03), palette.BARK, 0.45)
    trunk.add(tube([(-8, 0, 9), (-13, -2, 19)], (2.8, 1.7), furrows=0.8), palette.BARK)
    for x in (-29, 28):
        trunk.add(_sawn_face(7.3).turned("y", 90).moved((x, 0, 6)), palette.WOOD, 0.14)
    # Turned just enough to show one end.
    model = trunk.transformed(lambda surface: surface.turned("z", 28).scaled((1, 0.62, 1)))
    add_toadstool(model, (-8, 5, 0), 2.8)
    model.include(tuft(rng, palette.GRASS, 9, 8, 4), (8, 10, 0))
    return model


def stump(rng: Rng) -> Model:
    model = Model()
    add_mossy(
        model, tube([(0, 0, -1), (0, 0, 15)], (11, 9.3, 9), 1.3).toned(0.08), palette.BARK, 0.4
    )
    add_roots(model, rng, 8.5, palette.BARK)
    model = model.transformed(lambda surface: surface.where(surface.points[:, 2] < 14.9))
    model.add(_sawn_face(9.2).moved((0, 0, 15)), palette.WOOD, -0.04)
    return model.transformed(lambda surface: surface.scaled((1, 0.75, 1)))


def _rock(stones: list[Placement], moss: float, footprint: tuple[int, int]) -> Sprite:
    return Sprite(partial(outcrop, stones=stones, moss=moss), "Rocks", footprint=footprint)


SPRITES = {
    "rock": _rock([((0, 0, 4), (15, 9, 11)), ((14, 6, 1), (5, 3.5, 4))], 0.25, (30, 18)),
    "rock_2": _rock(
        [((-5, 0, 3), (12, 7, 8)), ((9, -2, 4), (9, 6, 12)), ((5, 7, 1), (6, 4, 4))], 0.1, (34, 18)
    ),
    "boulder": _rock(
        [((-3, -1, 13), (29, 17, 27)), ((22, 6, 5), (15, 10, 14)), ((-26, 10, 2), (8, 5, 6))],
        0.5,
        (68, 36),
    ),
    "log": Sprite(log, "Rocks", footprint=(58, 20)),
    "stump": Sprite(stump, "Rocks", footprint=(24, 18)),
}
