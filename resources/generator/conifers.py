"""Conifers: whorls of drooping boughs, each a feather of needle sprays."""

from dataclasses import dataclass

import numpy as np

from . import palette
from .foliage import Leaf, leaves
from .model import Model
from .palette import Paint
from .solids import lathe, tube
from .sprite import Sprite
from .trees import add_roots
from .vectors import UP, Rng, random_directions, unit, vector

_SQUASH = 0.62  # a shallow cone shows its tiers; a true one would be seen as a disc


@dataclass(frozen=True)
class Conifer:
    """A species. Calling it grows one tree."""

    needles: Paint
    height: float
    spread: float
    lowest_whorl: float
    whorls: int

    def __call__(self, rng: Rng) -> Model:
        model = Model()
        trunk = tube([(0, 0, -2), (0, 0, self.height - 30)], (6.0, 4.2, 2.5, 0.6), furrows=1.0)
        model.add(trunk, palette.BARK, 0.1)
        add_roots(model, rng, 5.2, palette.BARK)
        for level in np.linspace(0, 1, self.whorls):
            z = self.lowest_whorl + (self.height - 8 - self.lowest_whorl) * level**0.92
            reach = self.spread * (1 - 0.9 * level) * rng.uniform(0.94, 1.06)
            core = lathe([(0, z + 2), (0.5 * reach, z - 0.24 * reach), (0, z - 14)], _SQUASH)
            model.add(core, self.needles, -0.15)
            count = int(6 + reach / 8)
            for angle in 2 * np.pi * (np.arange(count) + rng.uniform()) / count:
                heading, size = angle + rng.normal(0, 0.08), reach * rng.uniform(0.85, 1.1)
                self._add_bough(
                    model, rng, z + rng.normal(0, 1.6), heading, size, 0.14 * level - 0.05
                )
        self._add_leader(model, rng)
        return model

    def _add_bough(
        self, model: Model, rng: Rng, z: float, angle: float, reach: float, tone: float
    ) -> None:
        out = vector((np.cos(angle), _SQUASH * np.sin(angle), 0))
        side = vector((-np.sin(angle), _SQUASH * np.cos(angle), 0))
        count = int(8 + 0.04 * reach**2 + reach)
        t = np.sqrt(rng.uniform(0.03, 1, (count, 1)))
        s = rng.uniform(-1, 1, (count, 1))
        half_width = 0.21 * reach * np.sin(np.pi * t**1.5) ** 0.7
        sag = reach * (0.72 * t - 0.3 * t**3) + 0.55 * np.abs(s) * half_width
        stalks = out * t * (reach - 4) + side * s * half_width + UP * (z + 4 - sag)
        pointing = out + 0.8 * s * side - UP * (0.75 - 0.5 * t + 0.4 * np.abs(s))
        pointing += 0.15 * random_directions(rng, count)
        normals = unit(out + 0.4 * s * side + 0.6 * UP + 0.15 * random_directions(rng, count))
        tones = tone + (0.38 * (t - 0.66) - 0.08 * np.abs(s))[:, 0] + rng.normal(0.02, 0.03, count)
        sizes = rng.uniform(0.75, 1.15, count)
        spray = Leaf(self.needles, length=8.0, width=2.4)
        model.add(leaves(spray, stalks, pointing, normals, tones, sizes), self.needles)

    def _add_leader(self, model: Model, rng: Rng) -> None:
        around = random_directions(rng, 12) * (1, 1, 0)
        stalks = UP * rng.uniform(self.height - 11, self.height - 4, (12, 1))
        spray = Leaf(self.needles, length=7.0, width=2.0)
        tones, sizes = np.full(12, 0.12), np.ones(12)
        model.add(leaves(spray, stalks, UP + 0.4 * around, around + UP, tones, sizes), self.needles)


def _tree(species: Conifer) -> Sprite:
    return Sprite(species, "Trees", footprint=(16, 12), sway=0.3, outline=0.12)


SPRITES = {
    "pine": _tree(Conifer(palette.PINE, height=168, spread=48, lowest_whorl=64, whorls=7)),
    "pine_2": _tree(Conifer(palette.SPRUCE, height=186, spread=45, lowest_whorl=64, whorls=8)),
    "pine_3": _tree(Conifer(palette.PINE, height=132, spread=41, lowest_whorl=55, whorls=6)),
}
