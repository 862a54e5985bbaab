"""Broadleaved trees: a rooted trunk, limbs, and a crown of leafy lobes."""

from dataclasses import dataclass, replace

import numpy as np

from . import palette
from .foliage import Leaf, add_lobe
from .model import Model
from .palette import Paint
from .solids import tube
from .sprite import Sprite
from .vectors import Array, Rng, even_directions, vector


def add_roots(model: Model, rng: Rng, girth: float, bark: Paint) -> None:
    for angle in np.linspace(0, 2 * np.pi, 6, endpoint=False) + rng.uniform(0, 1):
        out = girth * vector((np.cos(angle), 0.7 * np.sin(angle), 0))
        reach = rng.uniform(1.8, 2.4)
        path = [0.35 * out + (0, 0, 2 * girth), 0.9 * out + (0, 0, 0.55 * girth), reach * out]
        model.add(tube(path, (0.55 * girth, 0.46 * girth, 0.12 * girth), furrows=0.6), bark, 0.08)


@dataclass(frozen=True)
class Broadleaf:
    """A species. Calling it grows one tree."""

    leaf: Leaf
    crown: tuple[float, float, float]  # radii of the ellipsoid on which lobes are centred
    crown_height: float
    lobe_radius: float
    lobe_count: int
    girth: float
    lean: float = 4.0

    def __call__(self, rng: Rng) -> Model:
        model = Model()
        heart = vector((rng.uniform(-0.5, 0.5) * self.lean, 0, self.crown_height))
        fork = vector((rng.choice([-1, 1]) * self.lean, 0, 0.36 * self.crown_height))
        radii = [self.girth * taper for taper in (1.15, 0.88, 0.8, 0.55, 0.3)]
        path = [(0, 0, -2), fork * (0.3, 0, 0.5), fork, (fork + heart) / 2, heart]
        model.add(tube(path, radii, furrows=1.0), palette.BARK, 0.12)
        add_roots(model, rng, self.girth, palette.BARK)

        add_lobe(model, rng, self.leaf, heart, self.lobe_radius, heart - (0, 0, 10))
        for direction in even_directions(self.lobe_count, -0.45, rng.uniform(0, 7)):
            centre = heart + (direction + rng.normal(0, 0.08, 3)) * self.crown
            add_lobe(model, rng, self.leaf, centre, self.lobe_radius * rng.uniform(0.8, 1.15), heart)
            if direction[2] < 0.4:
                self._add_limb(model, fork, centre)
        return model

    def _add_limb(self, model: Model, fork: Array, tip: Array) -> None:
        elbow = fork + (tip - fork) * (0.55, 0.45, 0.36)
        radii = [self.girth * taper for taper in (0.6, 0.38, 0.2)]
        model.add(tube([fork * (0.7, 0, 0.75), elbow, tip], radii, furrows=0.7), palette.BARK, 0.12)


OAK = Broadleaf(Leaf(palette.OAK), (44, 30, 27), 94, lobe_radius=25, lobe_count=11, girth=8.5)


def _tree(species: Broadleaf, sway: float = 0.5) -> Sprite:
    footprint = round(2.6 * species.girth), round(2 * species.girth)
    return Sprite(species, "Trees", footprint=footprint, sway=sway)


SPRITES = {
    "oak": _tree(OAK),
    "oak_2": _tree(replace(OAK, leaf=Leaf(palette.OAK_OLIVE))),
}
