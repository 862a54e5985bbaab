"""Parts of buildings. Each is set on a wall that faces south, at a given y."""

import itertools

import numpy as np

from . import palette
from .foliage import Leaf, add_clump
from .model import Model, Surface
from .noise import solid_noise
from .plants import add_bloom
from .solids import block, ellipsoid, plank, quad, tube
from .vectors import TO_VIEWER, Rng, vector

Span = tuple[float, float]

_QUARRY = (palette.STONE, palette.WARM_STONE, palette.WARM_STONE, palette.SANDSTONE)


def cuboid(x: Span, y: Span, z: Span, bevel: float = 0.6) -> Surface:
    bounds = vector((x, y, z))
    return block(bounds.mean(axis=1), np.ptp(bounds, axis=1), bevel)


def roughened(stone: Surface) -> Surface:
    """Dented and mottled, so that it no longer looks sawn."""
    dents = solid_noise(stone.points + 9.7 * stone.points[0], 4.5)
    mottle = 0.05 * dents + 0.035 * solid_noise(stone.points, 1.7)
    return stone.moved(stone.normals * (0.7 * dents[:, None] - 0.15)).toned(mottle)


def divide(rng: Rng, span: Span, size: float) -> list[Span]:
    """Cut a span into uneven pieces of about `size`."""
    count = max(round((span[1] - span[0]) / size), 1)
    cuts = np.linspace(*span, count + 1)
    cuts[1:-1] += rng.uniform(-0.27, 0.27, count - 1) * size
    return list(itertools.pairwise(cuts))


def add_masonry(model: Model, rng: Rng, x: Span, y: Span, z: Span, size: float = 13.0) -> None:
    """Courses of rough stones, each running the whole thickness `y`."""
    mortar = cuboid((x[0] + 1, x[1] - 1), (y[0] + 1.4, y[1] - 1.4), (z[0], z[1] - 1.4))
    model.add(mortar, palette.WARM_STONE, -0.15)
    for course in divide(rng, z, 0.52 * size):
        for run in divide(rng, x, size * rng.uniform(0.8, 1.15)):
            stone = cuboid(run, (y[0], y[1] + rng.uniform(-0.5, 0.5)), course, bevel=2.1)
            stone = roughened(stone)
            paint = _QUARRY[rng.integers(len(_QUARRY))]
            model.add(stone, paint, rng.normal(0.13, 0.04))


def add_plaster(model: Model, wall: Surface) -> None:
    stains = 0.06 * solid_noise(wall.points, (7, 7, 13)) + 0.03 * solid_noise(wall.points, 1.8)
    model.add(wall, palette.PLASTER, 0.26 + stains)


def add_beam(model: Model, start: Span, end: Span, y: float, width: float = 4.5) -> None:
    """A timber between two (x, z) points."""
    beam = plank((start[0], y, start[1]), (end[0], y, end[1]), width, 0.6 * width)
    model.add(beam, palette.TIMBER, 0.14)


def add_framing(model: Model, posts: list[float], braces: list[Span], y: float, z: Span) -> None:
    """A sill, a head, posts at each x, and braces from an x on the sill to an x on the head."""
    for level in z:
        add_beam(model, (posts[0] - 3, level), (posts[-1] + 3, level), y, 5.0)
    for x in posts:
        add_beam(model, (x, z[0]), (x, z[1]), y)
    for low, high in braces:
        add_beam(model, (low, z[0]), (high, z[1]), y, 3.6)


def window(width: float, height: float, shutters: palette.Paint | None = None) -> Model:
    """Lit panes in a frame. The origin is the middle of the sill."""
    model = Model()
    half = width / 2
    glass = quad((-half, 1, 0), (width, 0, 0), (0, 0, height))
    model.add(glass, palette.LIT_GLASS, 0.2 - 0.45 * glass.points[:, 2] / height)
    for x, thickness in [(-half, 2.6), (0, 1.4), (half, 2.6)]:
        add_beam(model, (x, 0), (x, height), 1.4, thickness)
    for z, thickness in [(height / 2, 1.2), (height, 2.6)]:
        add_beam(model, (-half - 1, z), (half + 1, z), 1.4, thickness)
    model.add(plank((-half - 3, 2, -1), (half + 3, 2, -1), 2.2, 3), palette.WOOD, 0.05)
    if shutters:
        for side in (-1, 1):
            for x in (side * (half + 3.3), side * (half + 6.8)):
                model.add(plank((x, 2, 0), (x, 2, height + 1), 3.4, 1.5), shutters, 0.14)
            for z in (0.2 * height, 0.85 * height):
                model.add(block((side * (half + 5), 3, z), (6.5, 0.8, 1.2)), shutters, -0.05)
    return model


def flower_box(rng: Rng, width: float, petals: palette.Paint) -> Model:
    """Hangs under a window with the same origin."""
    model = Model()
    model.add(plank((-width / 2, 4, -4), (width / 2, 4, -4), 5.5, 5), palette.WOOD, 0.05)
    for x in np.linspace(3 - width / 2, width / 2 - 3, 5):
        add_clump(
            model, rng, Leaf(palette.HERB, 3.2, 2.2), vector((x, 5, 1)), 3.8, TO_VIEWER, -0.05
        )
        add_bloom(model, rng, Leaf(petals, 2.4, 2.2), (x + rng.normal(), 8.5, rng.uniform(3, 7)), 5)
    return model


def door(rng: Rng, width: float, height: float) -> Model:
    """Arched boards in a stone surround, over a step. The origin is the middle of the threshold."""
    model = Model()
    half = width / 2
    spring = height - half
    for left, right in itertools.pairwise(np.linspace(-half, half, 6)):
        x = (left + right) / 2
        board = plank((x, 1.2, 0), (x, 1.2, height), right - left, 2.4)
        across, _, z = board.points.T
        inside = np.hypot(across, np.maximum(z - spring, 0)) < half
        gaps = 0.2 * (np.abs(across - x) > (right - left) / 2 - 0.45)
        model.add(board.toned(-gaps).where(inside), palette.WOOD, rng.normal(0.08, 0.03))
    for z in (0.24 * height, 0.68 * height):
        model.add(block((-3, 2.6, z), (width - 7, 0.8, 1.8)), palette.IRON, 0.1)
    model.add(ellipsoid((half - 4, 3.4, 0.47 * height), 1.4), palette.YELLOW)
    stones = [
        block((x, 2, z), (5.5, 4, spring / 5), 1.3)
        for x in (-half - 2, half + 2)
        for z in (np.arange(5) + 0.5) * spring / 5
    ]
    for angle in np.linspace(-77, 77, 7):
        stones.append(
            block((0, 2, half + 2), (6.6, 4, 6), 1.3).turned("y", angle).moved((0, 0, spring))
        )
    for stone in [*stones, block((0, 5, 1.5), (width + 12, 9, 3), 1.2)]:
        model.add(roughened(stone), palette.WARM_STONE, rng.normal(0.2, 0.04))
    return model


def chimney(rng: Rng, height: float) -> Model:
    model = Model()
    add_masonry(model, rng, (-9, 9), (-6, 6), (0, height), size=8.5)
    model.add(cuboid((-10.5, 10.5), (-6, 7), (height, height + 3.5), 1.2), palette.SANDSTONE, -0.04)
    pot = tube([(0, 0, height), (0, 0, height + 11)], (4.8, 4.2, 3.8, 4.4))
    model.add(pot.scaled((1, 0.7, 1)), palette.TERRACOTTA, 0.08)
    model.add(ellipsoid((0, 0, height + 10), (3.6, 2.5, 0.4)), palette.IRON, -0.5)
    return model


def add_ivy(model: Model, rng: Rng, x: float, y: float, height: float) -> None:
    leaf = Leaf(palette.OAK_DEEP, 4.0, 3.2)
    for z in np.linspace(4, height, int(height / 2.6)):
        centre = vector((x + rng.normal(0, 7 - 5 * z / height) + 3 * np.sin(z / 7), y, z))
        add_clump(
            model, rng, leaf, centre, rng.uniform(3.5, 5.5), TO_VIEWER, rng.normal(0.02, 0.04)
        )
