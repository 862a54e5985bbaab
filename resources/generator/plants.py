"""Bushes and small plants."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from . import palette
from .foliage import Leaf, add_lobe, leaves
from .model import Model
from .noise import solid_noise
from .palette import Paint
from .solids import ellipsoid, lathe, sheet, steps, tube
from .sprite import Sprite
from .vectors import TO_VIEWER, UP, Array, Rng, even_directions, spline, unit, vector, xyz


def bush(rng: Rng, leaf: Leaf, spread: float) -> Model:
    model = Model()
    add_lobe(model, rng, leaf, (0, -2, 17), 15, (0, 0, 4))
    for angle in np.linspace(0, 2 * np.pi, 5, endpoint=False) + rng.uniform(0, 1):
        centre = spread * np.cos(angle), 0.4 * spread * np.sin(angle), 8
        add_lobe(model, rng, leaf, centre, rng.uniform(11, 13), (0, 0, 4))
    return model


def berry_bush(rng: Rng) -> Model:
    model = bush(rng, Leaf(palette.OAK_DEEP, 5.0, 3.2), spread=14)
    for direction in even_directions(26, 0.05):
        bunch = direction * (24, 17, 20) + (0, 1, 10)
        for offset in rng.normal(0, 1.2, (2, 3)):
            model.add(ellipsoid(bunch + offset, (1.8, 1.4, 1.3)), palette.RED, 0.1)
    return model


def add_blade(
    model: Model, paint: Paint, root: Array, lean: float, tall: float, tone: float
) -> Array:
    """A ribbon of grass that bows sideways by `lean` px. Returns its tip."""
    t, s = steps(1.5 * tall + abs(lean))[:, None], steps(3.0) - 0.5
    x = lean * t**2 + 2.1 * s * (1 - t**2.5)
    y = 0.5 * s**2 - 0.1 * tall * t
    blade = sheet(root + xyz(x, y, tall * (1.15 * t - 0.25 * t**3)), tone + 0.3 * (t - 0.5))
    model.add(blade, paint)
    return np.asarray(blade.points[-1])


def _scatter(rng: Rng, count: int, spread: float) -> Array:
    """Roots in a shallow patch, evenly spaced from west to east."""
    return xyz(np.linspace(-spread, spread, count), rng.uniform(-2.5, 1.0, count), 0)


def tuft(rng: Rng, paint: Paint, tall: float, blades: int = 15, spread: float = 5) -> Model:
    model = Model()
    for root in _scatter(rng, blades, spread):
        lean = tall * (0.45 * root[0] / spread + rng.normal(0, 0.12))
        add_blade(model, paint, root, lean, tall * rng.uniform(0.55, 1), rng.normal(0.13, 0.06))
    return model


def reeds(rng: Rng) -> Model:
    model = tuft(rng, palette.WILLOW, 32, blades=18, spread=8)
    for root in _scatter(rng, 5, 6):
        tip = root + xyz(root[0] + rng.normal(0, 1.5), 1, rng.uniform(31, 45))
        path = [root, (root + tip) / 2 - (0.3 * root[0], 0, 0), tip]
        model.add(tube(path, (0.7, 0.45)), palette.WILLOW, 0.1)
        model.add(ellipsoid(tip - 6 * UP, (1.7, 1.5, 4.4)), palette.TIMBER, 0.22)
    return model


def wheat(rng: Rng) -> Model:
    model = tuft(rng, palette.STRAW, 14, blades=12, spread=9)
    grain = Leaf(palette.STRAW, 3.4, 1.7)
    for root in _scatter(rng, 10, 11):
        tip = root + xyz(0.3 * root[0] + rng.normal(1.5, 1.5), 0, rng.uniform(18, 31))
        path = [root, root + (tip - root) * (0.3, 0, 0.5), tip]
        model.add(tube(path, (0.55, 0.45)), palette.STRAW, rng.normal(0, 0.05))
        stalks = spline(path, np.linspace(0.75, 1, 10)) + xyz(0, 0.6, 0)
        pointing = xyz(0.55 * (-1) ** np.arange(10), 0, 1)
        normals, tones = (
            np.tile(TO_VIEWER, (10, 1)),
            np.linspace(-0.12, 0.1, 10) + rng.normal(0, 0.06),
        )
        model.add(leaves(grain, stalks, pointing, normals, tones, np.ones(10)), grain.paint)
    return model


def add_bloom(model: Model, rng: Rng, petal: Leaf, centre: ArrayLike, count: int) -> None:
    """A flower head that faces the viewer."""
    angle = 2 * np.pi * (np.arange(count) + rng.uniform()) / count
    pointing = xyz(np.cos(angle), -0.4 * np.sin(angle), 0.5 * np.sin(angle))
    stalks, normals = np.tile(vector(centre), (count, 1)), np.tile(TO_VIEWER, (count, 1))
    tones = rng.normal(0.08, 0.03, count) + 0.05 * np.sin(angle)
    sizes = np.where(np.abs(np.sin(angle)) > 0.5, 0.7, 1.0)  # undoes the projection's stretch
    model.add(leaves(petal, stalks, pointing, normals, tones, sizes), petal.paint)
    model.add(ellipsoid(vector(centre) + 0.5 * TO_VIEWER, (1.1, 0.8, 0.8)), palette.YELLOW)


def flowers(rng: Rng, petal: Leaf, petals: int) -> Model:
    model = tuft(rng, palette.HERB, 10, blades=11, spread=6)
    for index, root in enumerate(_scatter(rng, 6, 6)):
        head = root + xyz(0.7 * root[0], 1, 9 + 7 * (index % 2) + rng.uniform(0, 4))
        model.add(tube([root, head - TO_VIEWER], (0.55, 0.45)), palette.HERB)
        add_bloom(model, rng, petal, head, petals)
    return model


def lupins(rng: Rng) -> Model:
    model = tuft(rng, palette.HERB, 11, blades=13, spread=6)
    for root in _scatter(rng, 5, 6):
        tip = root + xyz(0.6 * root[0], 0, rng.uniform(18, 28))
        model.add(tube([root, tip], (0.55, 0.45)), palette.HERB)
        for index, t in enumerate(np.linspace(0, 1, 16)):
            around = 2.0 * (1.1 - t) * xyz(np.cos(2.4 * index), 0.5 * np.sin(2.4 * index), 0)
            floret = ellipsoid(root + (tip - root) * (0.52 + 0.48 * t) + around, (1.3, 1.0, 1.0))
            model.add(floret, palette.VIOLET, 0.25 * t + 0.03)
    return model


def fern(rng: Rng) -> Model:
    model = Model()
    pinna = Leaf(palette.HERB, 5.2, 1.9)
    t = np.linspace(0.2, 1, 12)
    for index, angle in enumerate(np.linspace(0, 4 * np.pi, 11, endpoint=False) + 0.3):
        reach, rise = (24, 10) if index < 6 else (16, 17)
        out = reach * rng.uniform(0.85, 1.1) * xyz(np.cos(angle), 0.55 * np.sin(angle), 0)
        path = [0 * out, 0.45 * out + rise * UP, out + 0.8 * rise * UP]
        model.add(tube(path, (0.6, 0.35)), palette.HERB, -0.1)
        stalks = spline(path, t)
        ahead = unit(np.gradient(stalks, axis=0))
        normals = np.tile(unit(out / reach + 1.5 * UP), (len(t), 1))
        for side in (-1, 1):
            pointing = side * unit(np.cross(ahead, TO_VIEWER)) + 0.5 * ahead
            frond = leaves(pinna, stalks, pointing, normals, 0.25 * t - 0.1, np.sin(2.8 * t) ** 0.8)
            model.add(frond, pinna.paint)
    return model


def add_toadstool(model: Model, at: ArrayLike, size: float) -> None:
    model.add(
        tube([vector(at), vector(at) + 1.8 * size * UP], (0.4 * size, 0.28 * size)),
        palette.PLASTER,
        0.35,
    )
    dome = [(size * np.cos(a), 0.7 * size * np.sin(a)) for a in np.linspace(0, np.pi / 2, 8)]
    cap = lathe(dome, squash=0.6).moved(vector(at) + 1.7 * size * UP)
    model.add_patchy(cap, palette.RED, solid_noise(cap.points, 1.3) > 0.42, palette.WHITE)


def mushrooms(rng: Rng) -> Model:
    model = tuft(rng, palette.HERB, 5, blades=8, spread=8)
    for at, size in [((-1, -1, 0), 5.6), ((7, 2, 0), 3.8), ((-7, 3, 0), 3.0)]:
        add_toadstool(model, at, size)
    return model


def lily_pads(rng: Rng) -> Model:
    model = Model()
    for x, y, radius in [(-12, -4, 10), (8, -9, 7.5), (7, 8, 9), (22, 1, 5), (-9, 13, 4.5)]:
        r, angle = steps(radius)[:, None] + 0.01, 0.25 + 5.8 * steps(7 * radius)
        veins = 0.12 * r**2 - 0.06 * np.cos(4.5 * angle) ** 8 + rng.normal(-0.1, 0.04)
        pad = sheet(
            xyz(radius * r * np.cos(angle), radius * r * np.sin(angle), 1 + 0.6 * r**4), veins
        )
        model.add(pad.turned("z", rng.uniform(0, 360)).moved((x, y, 0)), palette.HERB)
    for ring, reach in enumerate((3.6, 2.2)):
        for heading in range(22 * ring, 360, 45):
            petal = ellipsoid((reach, 0, 3 + ring), (0.7 * reach, 1.3, 0.6)).turned("z", heading)
            model.add(petal.moved((-8, -5, 0)), palette.BLOSSOM, 0.08 + 0.15 * ring)
    model.add(ellipsoid((-8, -5, 4.5), 1.4), palette.YELLOW)
    return model


_bush = partial(Sprite, group="Plants", footprint=(38, 20), sway=0.3)
_card = partial(Sprite, group="Plants", shape="flat", sway=1.0, outline=0.03)

SPRITES = {
    "bush": _bush(partial(bush, leaf=Leaf(palette.OAK, 4.8, 3.2), spread=14)),
    "bush_2": _bush(partial(bush, leaf=Leaf(palette.OAK_OLIVE, 5.6, 2.8, -0.3), spread=19)),
    "berry_bush": _bush(berry_bush),
    "fern": Sprite(fern, "Plants", sway=0.6, outline=0.06),
    "reeds": _card(reeds),
    "flowers": _card(partial(flowers, petal=Leaf(palette.WHITE, 3.7, 1.9), petals=8)),
    "flowers_2": _card(partial(flowers, petal=Leaf(palette.RED, 3.6, 3.4), petals=5)),
    "flowers_3": _card(lupins),
    "tuft": _card(partial(tuft, paint=palette.GRASS, tall=15)),
    "tuft_2": _card(partial(tuft, paint=palette.DRY_GRASS, tall=21, blades=20, spread=7)),
    "mushrooms": Sprite(mushrooms, "Plants", outline=0.08),
    "wheat": _card(wheat),
    "lily_pads": Sprite(lily_pads, "Plants", "lying"),
}
