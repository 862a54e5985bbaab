"""Buildings. A house's front wall stands at y = 0 and the house reaches north from there."""

from collections.abc import Callable

import numpy as np

from . import palette
from .joinery import (
    add_beam,
    add_framing,
    add_ivy,
    add_masonry,
    add_plaster,
    chimney,
    cuboid,
    door,
    flower_box,
    roughened,
    window,
)
from .lights import lamp_head
from .model import Model
from .props import barrel
from .roofs import gable_roof, thatched_roof, tiled_roof
from .solids import block, ellipsoid, lathe, plank, quad, tube
from .sprite import Light, Sprite
from .vectors import Rng

_COTTAGE_DEPTH = 72
_INN_DEPTH = 80
_FLOOR = 0.05  # just above the cut at the ground, so that a house is a closed solid


def cottage(rng: Rng) -> Model:
    model = Model()
    add_plaster(model, cuboid((-78, 78), (-_COTTAGE_DEPTH, -1.5), (_FLOOR, 72)))
    add_masonry(model, rng, (-80, 80), (-5, 0.5), (0, 14))
    add_framing(model, [-77, -36, 8, 58, 77], [(58, 77)], y=-1, z=(16, 64))
    model.include(door(rng, 24, 50), (-14, 0, 0))
    model.include(window(18, 19), (-56, -1.5, 31))
    model.include(flower_box(rng, 24, palette.BLOSSOM), (-56, -1, 29))
    model.include(window(22, 19, palette.TEAL), (33, -1.5, 31))
    model.include(flower_box(rng, 28, palette.RED), (33, -1, 29))
    add_ivy(model, rng, 72, 2, 54)
    roof = thatched_roof(rng, half_span=91, run=42, rise=52, brow_x=-14)
    model.include(roof, (0, -_COTTAGE_DEPTH / 2, 70))
    model.include(chimney(rng, 48), (42, -22, 90))
    return model


def _gable(rng: Rng, half_width: float, rise: float, depth: float) -> Model:
    """A plastered triangle under its own roof. The origin is the middle of its base."""
    model = Model()
    wall = quad((-half_width, 0, 0), (2 * half_width, 0, 0), (0, 0, rise))
    x, _, z = wall.points.T
    add_plaster(model, wall.where(np.abs(x) / half_width + z / rise < 1))
    overhang = 1 + 5 / half_width
    roof = gable_roof(rng, palette.TERRACOTTA, depth, half_width * overhang, rise * overhang)
    model.include(roof, (0, 4, rise * (1 - overhang) + 1))
    return model


def _dormer(rng: Rng) -> Model:
    model = Model()
    add_plaster(model, cuboid((-12, 12), (-20, 0), (0, 20)))
    add_framing(model, [-11, 11], [], y=0, z=(1, 20))
    model.include(window(13, 13), (0, 0, 5))
    model.include(_gable(rng, 13, 12, depth=30), (0, 0, 21))
    return model


def _inn_sign() -> Model:
    """A tankard on a green board."""
    model = Model()
    model.add(block((0, 0, 0), (21, 1.5, 18), 0.7), palette.WOOD, 0.15)
    model.add(block((0, 0.6, 0), (17.5, 1.5, 14.5)), palette.TEAL)
    model.add(block((-1, 1.4, -1), (7, 1.5, 8)), palette.YELLOW, 0.15)
    model.add(tube([(2, 2, 1.5), (5.5, 2, -0.5), (2, 2, -3.5)], (0.7, 0.7)), palette.YELLOW, 0.1)
    model.add(ellipsoid((-1, 2, 4), (4.4, 1, 1.9)), palette.WHITE, 0.3)
    for x in (-7, 7):
        model.add(tube([(x, 0, 8), (x, 0, 15)], (0.7, 0.7)), palette.IRON)
    return model


def inn(rng: Rng) -> Model:
    model = Model()
    model.add(cuboid((-100, 100), (-_INN_DEPTH, -3), (_FLOOR, 62)), palette.WARM_STONE)
    add_masonry(model, rng, (-102, 102), (-5, -0.5), (0, 62), size=15)
    model.include(door(rng, 28, 49), (-46, 0, 0))
    for x in (22, 72):
        model.include(window(24, 21, palette.TEAL), (x, -0.5, 22))
    model.include(lamp_head(0.8), (-76, 5, 34))
    model.include(barrel(rng), (-92, 5, 0))
    model.include(_inn_sign(), (-12, 5, 44))
    add_ivy(model, rng, 98, 2, 56)

    # The upper storey juts out on joists.
    add_plaster(model, cuboid((-104, 104), (-_INN_DEPTH, 3), (62, 108)))
    for x in np.linspace(-100, 100, 15):
        model.add(block((x, 2, 59.5), (4, 6, 4)), palette.TIMBER, 0.15)
    posts = [-103.0, -86, -6, 14, 48, 82, 103]
    add_framing(model, posts, [(-103, -86), (-6, 14), (103, 82)], y=3.5, z=(64, 106))
    add_beam(model, (-46, 64), (-46, 106), 3.5)
    for x, petals in [
        (-66, palette.RED),
        (-26, palette.RED),
        (31, palette.WHITE),
        (65, palette.WHITE),
    ]:
        model.include(window(17, 18), (x, 3, 78))
        model.include(flower_box(rng, 22, petals), (x, 3.5, 76))

    roof = tiled_roof(rng, palette.TERRACOTTA, span=222, run=47, rise=52)
    # The cross gable interrupts the eave.
    roof = roof.transformed(
        lambda tiles: tiles.where(
            (np.abs(tiles.points[:, 0] + 46) > 42) | (tiles.points[:, 1] < 39)
        )
    )
    model.include(roof, (0, -38, 106))
    model.include(_gable(rng, 43, 42, depth=44), (-46, 3, 108))
    add_beam(model, (-46, 130), (-46, 146), 3.5)
    for side in (-1, 1):
        add_beam(model, (-46 + 12 * side, 108), (-46 + 12 * side, 136), 3.5, 3.6)
        add_beam(model, (-46 + 30 * side, 108), (-46 + 13 * side, 124), 3.5, 3.2)
    model.include(window(14, 15), (-46, 3, 114))
    model.include(_dormer(rng), (42, -2, 117))
    model.include(chimney(rng, 44), (84, -27, 132))
    return model


def well(rng: Rng) -> Model:
    model = Model()
    for course in range(3):
        for heading in (np.arange(11) + course / 2) * 360 / 11:
            stone = block((0, 16.5, 3 + 6 * course), (9.8, 6, 5.8), 1.9).turned("z", heading)
            stone = roughened(stone).scaled((1, 0.7, 1))
            model.add(stone, palette.WARM_STONE, rng.normal(0.07, 0.06))
    model.add(lathe([(17, 0), (17, 15)], squash=0.7), palette.STONE, -0.25)
    model.add(lathe([(0, 11), (15, 11)], squash=0.7), palette.WATER, 0.08)
    for x in (-18, 18):
        model.add(plank((x, 0, 16), (x, 0, 62), 4, 4), palette.WOOD, 0.04)
    model.add(tube([(-18, 0, 40), (18, 0, 40)], (1.8, 1.8)), palette.WOOD, 0.15)
    coil = tube([(-5, 0, 40), (5, 0, 40)], (2.9, 2.9))
    model.add(coil, palette.STRAW, 0.15 + 0.12 * np.sin(3 * coil.points[:, 0]))
    model.add(tube([(0, 2, 40), (0, 2, 30)], (0.6, 0.6)), palette.STRAW, 0.2)
    model.add(
        tube([(20, 0, 40), (24, 0, 39), (24.5, 0, 34), (29, 0, 33)], (0.9, 0.9)), palette.IRON, 0.2
    )
    bucket = barrel(rng).transformed(lambda surface: surface.scaled((0.42, 0.42, 0.3)))
    model.include(bucket, (0, 2, 23))
    model.include(tiled_roof(rng, palette.SLATE, span=52, run=13, rise=14), (0, 0, 59))
    return model


def _house(build: Callable[[Rng], Model], width: int, depth: int) -> Sprite:
    windowlight = Light((0, 20), height=32, radius=width + 10, color="#ffb866", flicker=0.08)
    return Sprite(build, "Buildings", "box", (width, depth), depth, light=windowlight)


SPRITES = {
    "cottage": _house(cottage, 160, _COTTAGE_DEPTH),
    "inn": _house(inn, 204, _INN_DEPTH),
    "well": Sprite(well, "Buildings", footprint=(42, 30)),
}
