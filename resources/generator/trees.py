"""Broadleaved trees: a rooted trunk, limbs, and a crown of leafy lobes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from . import palette
from .foliage import Leaf, add_lobe, leaves
from .model import Model
from .noise import solid_noise
from .palette import Paint
from .solids import tube
from .sprite import Sprite
from .vectors import UP, Array, Rng, even_directions, random_directions, spline, unit, vector, xyz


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
        path = [-2 * UP, fork * (0.3, 0, 0.5), fork, (fork + heart) / 2, heart]
        model.add(tube(path, radii, furrows=1.0), palette.BARK, 0.12)
        add_roots(model, rng, self.girth, palette.BARK)

        add_lobe(model, rng, self.leaf, heart, self.lobe_radius, heart - (0, 0, 10))
        for direction in even_directions(self.lobe_count, -0.45, rng.uniform(0, 7)):
            centre = heart + (direction + rng.normal(0, 0.06, 3)) * self.crown
            # Near lobes project downward. Lift those that would hide the fork.
            centre[2] = max(centre[2], centre[1] + heart[2] - 1.05 * max(self.crown[1:]))
            add_lobe(
                model, rng, self.leaf, centre, self.lobe_radius * rng.uniform(0.8, 1.15), heart
            )
            if direction[2] < 0.4:
                self._add_limb(model, fork, centre)
        return model

    def _add_limb(self, model: Model, fork: Array, tip: Array) -> None:
        elbow = fork + (tip - fork) * (0.55, 0.45, 0.36)
        radii = [self.girth * taper for taper in (0.6, 0.38, 0.2)]
        model.add(tube([fork * (0.7, 0, 0.75), elbow, tip], radii, furrows=0.7), palette.BARK, 0.12)


def birch(rng: Rng, stems: tuple[tuple[float, float], ...]) -> Model:
    """Slender stems, each given as (lean, height), with small lobes up alternate sides."""
    model = Model()
    leaf = Leaf(palette.BIRCH, 4.4, 3.0, droop=1.0)
    for lean, height in stems:
        path = [
            (0.15 * lean, 0, -2),
            (0.5 * lean + 2, 0, height / 3),
            (0.8 * lean - 2, 0, height / 1.5),
        ]
        path.append((lean, 0, height))
        stem = tube(path, (5.0, 3.6, 3.2, 2.6, 1.8, 1.0))
        scars = solid_noise(stem.points, (4.0, 4.0, 1.5)) + np.exp(-stem.points[:, 2] / 7) > 0.45
        model.add(stem, palette.BIRCH_BARK, 0.24 - 0.55 * scars)
        levels = np.linspace(0.47, 1.0, 14 // len(stems) + 3)
        for index, joint in enumerate(spline(path, levels)):
            reach = 29 * np.sqrt(max(1.0 - levels[index], 0.0) / 0.5)
            angle = 2.4 * index + lean
            centre = joint + xyz(
                reach * np.cos(angle) + 0.2 * lean, 0.55 * reach * np.sin(angle), 5
            )
            model.add(tube([joint - 14 * UP, centre], (1.5, 0.7)), palette.BIRCH_BARK, 0.1)
            add_lobe(model, rng, leaf, centre, rng.uniform(11, 17), (0.7 * lean, 0, 0.7 * height))
    return model


def poplar(rng: Rng, paint: Paint, height: float) -> Model:
    """A flame of upswept leaves."""
    model = Model()
    model.add(
        tube([(0, 0, -2), (0, 0, 0.6 * height)], (6, 4, 3, 2), furrows=1.0), palette.BARK, 0.12
    )
    add_roots(model, rng, 5.5, palette.BARK)
    leaf = Leaf(paint, 5.4, 3.2, droop=-1.0)
    for index, t in enumerate(np.linspace(0, 1, 30) ** 1.1):
        fullness = np.interp(t, (0, 0.2, 0.5, 0.8, 1), (0.45, 1, 0.95, 0.5, 0))
        z, angle = 42 + (height - 52) * t, 2.4 * index
        centre = 16 * fullness * xyz(np.cos(angle), 0.65 * np.sin(angle), 0) + z * UP
        radius = (7 + 7.5 * fullness) * rng.uniform(0.9, 1.1)
        add_lobe(model, rng, leaf, centre, radius, (0, 0, z - 14 * t))
    return model


def willow(rng: Rng, spread: float, height: float) -> Model:
    """A low dome, from which curtains of long leaves hang almost to the ground."""
    leaf = Leaf(palette.WILLOW, 6.4, 2.5, droop=1.3)
    model = Broadleaf(leaf, (0.6 * spread, 20, 14), height, 21, lobe_count=7, girth=9, lean=7)(rng)
    for direction in even_directions(48, -0.3, rng.uniform(0, 7)):
        crest = direction * (0.74 * spread, 30, 24) + height * UP
        outward = unit(direction * (1, 1, 0))
        # The near curtains are drawn short, to show the trunk.
        drop = (
            rng.uniform(48, 68)
            * (1 - 0.65 * max(direction[1], 0) ** 2)
            * (1 - 0.5 * abs(direction[2]))
        )
        t = np.tile(np.linspace(0, 1, int(drop / 2.6)), 7)[:, None]
        strand = np.repeat(rng.uniform(-1, 1, (7, 3)), len(t) // 7, axis=0)
        fall = drop * t**1.25 * (1 + 0.25 * strand[:, 2:]) + 3 * strand[:, 1:2]
        swing = (outward * (12, 7, 0) + strand * (7, 4, 0)) * np.sqrt(t + 0.3)
        scatter = random_directions(rng, len(t))
        stalks = crest + swing + UP * (5 - fall) + 0.8 * scatter
        pointing = outward * (1 - t) ** 3 - UP * (0.3 + t) + 0.5 * scatter
        normals = unit(direction + UP * (0.7 - 0.7 * t) + 0.2 * scatter)
        tones = rng.normal(0.05, 0.03) - 0.1 * t[:, 0] + 0.05 * strand[:, 1] + 0.05 * scatter[:, 0]
        model.add(leaves(leaf, stalks, pointing, normals, tones, 1.05 - 0.3 * t[:, 0]), leaf.paint)
    return model


def dead_tree(rng: Rng) -> Model:
    model = Model()

    def branch(start: Array, angle: float, reach: float, girth: float) -> None:
        """`angle` is from upright, in the picture."""
        run = reach * xyz(np.sin(angle), rng.uniform(-0.3, 0.25), np.cos(angle))
        elbow = start + run / 2 + rng.normal(0, 0.08 * reach, 3)
        limb = tube(
            [start - 0.1 * run, elbow, start + run], (girth, 0.8 * girth, 0.64 * girth), 0.8
        )
        model.add(limb, palette.DEADWOOD, -0.03)
        for side in (-1, 1) if girth > 0.85 else ():
            turn, vigour = side * rng.uniform(0.35, 0.8), rng.uniform(0.6, 0.85)
            branch(start + run, 0.8 * angle + turn, vigour * reach, (0.3 + 0.42 * vigour) * girth)

    trunk = tube([(0, 0, -2), (-3, 0, 24), (3, 0, 48), (0, 0, 68)], (9, 7, 6.2, 4.4), furrows=1.2)
    model.add(trunk, palette.DEADWOOD, -0.03)
    add_roots(model, rng, 8.0, palette.DEADWOOD)
    branch(vector((0, 0, 66)), -0.1, 28, 4.8)
    branch(vector((3, 0, 50)), 0.95, 27, 4.0)
    branch(vector((-1, 0, 38)), -0.95, 28, 3.8)
    return model


_OAK = Broadleaf(Leaf(palette.OAK), (46, 30, 29), 94, lobe_radius=25, lobe_count=12, girth=8.5)
_MAPLE = Broadleaf(Leaf(palette.MAPLE, 5.2, 4.2), (36, 27, 32), 90, 22, lobe_count=13, girth=6.5)
_CHERRY = Broadleaf(Leaf(palette.BLOSSOM, 4.2, 3.8, 0.1), (46, 26, 22), 82, 19, 14, 6.0, lean=8)


def _tree(build: Callable[[Rng], Model], girth: float, sway: float = 0.5) -> Sprite:
    footprint = round(2.6 * girth), round(2 * girth)
    return Sprite(build, "Trees", footprint=footprint, sway=sway, outline=0.14)


def _broadleaf(species: Broadleaf) -> Sprite:
    return _tree(species, species.girth)


SPRITES = {
    "oak": _broadleaf(_OAK),
    "oak_2": _broadleaf(
        replace(
            _OAK,
            leaf=Leaf(palette.OAK_OLIVE),
            crown=(38, 27, 27),
            crown_height=84,
            lobe_radius=23,
            girth=7.5,
        )
    ),
    "oak_3": _broadleaf(
        replace(
            _OAK,
            leaf=Leaf(palette.OAK_DEEP),
            crown=(54, 35, 35),
            crown_height=108,
            lobe_count=16,
            girth=10.5,
        )
    ),
    "birch": _tree(partial(birch, stems=((5, 140),)), girth=4.5, sway=0.8),
    "birch_2": _tree(partial(birch, stems=((-20, 134), (24, 112))), girth=6, sway=0.8),
    "maple": _broadleaf(_MAPLE),
    "maple_2": _broadleaf(
        replace(
            _MAPLE, leaf=Leaf(palette.MAPLE_GOLD, 5.2, 4.2), crown=(40, 27, 27), crown_height=84
        )
    ),
    "willow": _tree(partial(willow, spread=68, height=102), girth=9, sway=0.9),
    "willow_2": _tree(partial(willow, spread=56, height=90), girth=9, sway=0.9),
    "cherry": _broadleaf(_CHERRY),
    "cherry_2": _broadleaf(replace(_CHERRY, crown=(36, 24, 25), lobe_count=12)),
    "poplar": _tree(partial(poplar, paint=palette.OAK_OLIVE, height=186), girth=5.5, sway=0.7),
    "poplar_2": _tree(partial(poplar, paint=palette.OAK_DEEP, height=160), girth=5.5, sway=0.7),
    "dead_tree": _tree(dead_tree, girth=8, sway=0.1),
}
