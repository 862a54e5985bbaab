"""Bushes and small plants."""

import numpy as np

from . import palette
from .foliage import Leaf, add_lobe
from .model import Model
from .sprite import Sprite
from .vectors import Rng


def _shrub(rng: Rng, leaf: Leaf, spread: float) -> Model:
    model = Model()
    add_lobe(model, rng, leaf, (0, -1, 16), 16, (0, 0, 4))
    for angle in np.linspace(0, 2 * np.pi, 5, endpoint=False) + rng.uniform(0, 1):
        centre = spread * np.cos(angle), 0.45 * spread * np.sin(angle), 8
        add_lobe(model, rng, leaf, centre, rng.uniform(11, 13), (0, 0, 4))
    return model


def bush(rng: Rng) -> Model:
    return _shrub(rng, Leaf(palette.OAK, 5.0, 3.0), spread=13)


SPRITES = {
    "bush": Sprite(bush, "Plants", footprint=(36, 20), sway=0.3),
}
