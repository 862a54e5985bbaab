"""Props that give light."""

import numpy as np

from . import palette
from .model import Model
from .noise import solid_noise
from .rocks import stone
from .solids import block, ellipsoid, lathe, tube
from .sprite import Light, Sprite
from .vectors import Rng, xyz


def lamp_head(scale: float = 1.0) -> Model:
    """A glazed iron lantern, standing on the origin."""
    model = Model()
    glass = block((0, 0, 7), (9, 5, 12))
    x, _, z = glass.points.T
    model.add(glass, palette.LIT_GLASS, 0.5 - 0.11 * np.hypot(x, 0.7 * (z - 6)))
    for side in (-1, 1):
        model.add(tube([(4.2 * side, 2.6, 0), (5 * side, 2.6, 14)], (0.7, 0.7)), palette.IRON, 0.15)
    model.add(block((0, 0, 0.6), (10, 6, 1.8)), palette.IRON, 0.15)
    model.add(lathe([(7.2, 13.5), (3, 17), (1, 20), (0, 20)], squash=0.5), palette.IRON, 0.1)
    model.add(ellipsoid((0, 0, 21), 1.3), palette.IRON, 0.2)
    return model.transformed(lambda surface: surface.scaled((scale, scale, scale)))


def lantern(_: Rng) -> Model:
    model = Model()
    model.add(block((0, 0, 2), (12, 8, 4), 1.2), palette.WARM_STONE, 0.05)
    base = [(3.8, 4), (3.2, 9), (2.0, 13), (2.8, 15), (1.6, 17)]
    neck = [(1.4, 46), (2.6, 48), (1.5, 50), (3.0, 54)]
    model.add(lathe([*base, *neck], squash=0.8), palette.IRON, 0.22)
    model.add(tube([(-7, 0, 45), (7, 0, 45)], (0.8, 0.8)), palette.IRON, 0.15)
    for x in (-7, 7):
        model.add(ellipsoid((x, 0, 45), 1.3), palette.IRON, 0.2)
    model.include(lamp_head(), (0, 0, 54))
    return model


def _add_flame(model: Model, x: float, y: float, tall: float, heat: float) -> None:
    path = xyz((0.5 * x, x - 1, x + 1.2, x), y, np.linspace(0, tall, 4))
    tongue = tube(path, [tall * girth for girth in (0.12, 0.2, 0.16, 0.08, 0.01)])
    cooling = 0.4 * tongue.points[:, 2] / tall + 0.25 * tongue.normals[:, 0] ** 2
    model.add(tongue.scaled((1, 0.8, 1)).moved((0, 0, 4)), palette.FLAME, heat - cooling)


def campfire(rng: Rng) -> Model:
    model = Model()
    ash = lathe([(0, 1.0), (14, 0.3)], squash=0.7)
    embers = solid_noise(ash.points, 1.6) > 0.09 * np.hypot(*ash.points.T[:2]) - 0.4
    model.add_patchy(ash.toned(-0.3 * embers), palette.IRON, embers, palette.FLAME)
    for angle in np.linspace(0, 2 * np.pi, 11, endpoint=False):
        centre = 15.5 * np.cos(angle), 11 * np.sin(angle), 1.5
        model.add(
            stone(rng, centre, rng.uniform(0.85, 1.1) * xyz(4.8, 3.5, 3.6)), palette.WARM_STONE
        )
    for angle in np.linspace(0.7, 7, 5, endpoint=False):
        out = xyz(np.cos(angle), 0.7 * np.sin(angle), 0)
        billet = tube([11 * out + (0, 0, 2), 2 * out + (0, 0, 8)], (2.3, 1.8), furrows=1.0)
        model.add(billet, palette.BARK, 0.2 - 0.05 * billet.points[:, 2])
    _add_flame(model, x=0, y=0, tall=25, heat=0.2)
    _add_flame(model, x=-4.5, y=1, tall=16, heat=0.18)
    _add_flame(model, x=4.5, y=1, tall=19, heat=0.18)
    _add_flame(model, x=0, y=4, tall=14, heat=0.55)
    return model


# Each light hangs just clear of its own sprite's solid, which would otherwise shut it in.
_FIRELIGHT = Light((0, 0), 34, 240, "#ff9442", strength=1.3, flicker=0.6, hours=(0, 24))
_LAMPLIGHT = Light((0, 7), 60, 220, "#ffc274", flicker=0.1)

SPRITES = {
    "campfire": Sprite(campfire, "Props", footprint=(38, 28), light=_FIRELIGHT),
    "lantern": Sprite(lantern, "Props", footprint=(12, 8), light=_LAMPLIGHT, outline=0.08),
}
