"""A cloaked traveller, modelled facing south and turned for the other views."""

from functools import partial

import numpy as np

from . import palette
from .model import Model
from .solids import block, ellipsoid, sheet, steps, tube
from .sprite import Sprite
from .vectors import Rng, xyz

# Flattened north to south, a figure is seen more from the front, and shows its face.
_FLATTENING = (1.0, 0.5, 1.0)


def _add_cloak(model: Model) -> None:
    for top, hem, flare, opening in [(30, 7, 10.0, 0.5), (32, 22.5, 9.8, 0.2)]:  # skirt, then cape
        t = steps(30)[:, None]
        angle = opening * t**0.6 + (2 * np.pi - 2 * opening * t**0.6) * steps(75)
        folds = np.sin(9 * angle) * t
        radius = 3.5 + (flare - 3.5) * t**0.55 + 0.55 * folds
        cloth = xyz(radius * np.sin(angle), 0.82 * radius * np.cos(angle), top + (hem - top) * t)
        model.add(
            sheet(cloth, 0.03 + 0.07 * folds + 0.14 * (t > 1 - 1.2 / (top - hem))), palette.RED
        )
    model.add(ellipsoid((0, 5, 29.5), 1.3), palette.YELLOW, 0.2)


def _add_head(model: Model) -> None:
    hood = ellipsoid((0, -0.5, 37.5), (7.3, 7.2, 7.2))
    x, y, z = hood.points.T
    from_face = np.where(y > 0, np.hypot(x / 5.6, (z - 37.4) / 5.0), 9.0)
    model.add(hood.toned(0.16 * (from_face < 1.18)).where(from_face > 1), palette.RED)
    model.add(tube([(0, -3, 41), (0, -7.5, 40), (0, -10, 35)], (3.4, 2.4, 0.4)), palette.RED)
    head = ellipsoid((0, 1.4, 37), (5.5, 5.6, 5.2))
    x, y, z = head.points.T
    hair = (z > 39.8 + 0.5 * np.sin(1.8 * x) - 0.06 * x**2) | (y < 1)
    model.add_patchy(head.toned(0.24), palette.SKIN, hair, palette.TIMBER)
    for side in (-1, 1):
        model.add(ellipsoid((2.3 * side, 6.3, 37.3), (0.8, 0.8, 1.15)), palette.IRON, -0.3)


def walker(_: Rng, heading: float) -> Model:
    model = Model()
    for side in (-1, 1):
        model.add(
            tube([(3 * side, side, 1), (2.6 * side, 0, 13)], (1.9, 2.2)), palette.TIMBER, 0.15
        )
        model.add(ellipsoid((3 * side, 1.3 + side, 1.5), (2.3, 3.4, 2)), palette.TIMBER, 0.2)
    tunic = tube([(0, 0.6, 10), (0, 0, 30)], (6.2, 5.2, 3.4))
    belt = np.abs(tunic.points[:, 2] - 17) < 1.1
    model.add_patchy(tunic.toned(0.2), palette.TEAL, belt, palette.TIMBER)
    _add_cloak(model)
    _add_head(model)
    model.add(block((0, -8.5, 21), (10, 6, 11), 2.2), palette.WOOD)
    model.add(block((0, -9, 24), (10.4, 6.4, 5), 1.8), palette.WOOD, 0.12)
    model.add(tube([(-6.5, -9, 28.5), (6.5, -9, 28.5)], (1.6, 2.5, 2.5, 2.5, 1.6)), palette.PLASTER)
    model.add(tube([(-6, 2, 24), (-10, 6, 21)], (2.3, 1.9)), palette.TEAL, 0.1)
    model.add(ellipsoid((-10.6, 8, 21.5), 2.0), palette.SKIN, 0.15)
    staff = [(-10.5, 5, 0), (-10.8, 8, 22), (-11.5, 12, 37), (-10.5, 14.5, 41)]
    model.add(tube(staff, (0.8, 0.9, 1.0, 1.4)), palette.WOOD, 0.15)
    return model.transformed(lambda surface: surface.turned("z", heading).scaled(_FLATTENING))


SPRITES = {
    name: Sprite(partial(walker, heading=heading), "People", footprint=(16, 10), outline=0.22)
    for name, heading in [("walker", 0), ("walker_back", 180), ("walker_side", -72)]
}
