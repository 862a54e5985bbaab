"""Things that people leave about a village."""

import numpy as np

from . import palette
from .foliage import Leaf, leaves
from .joinery import add_masonry, cuboid, divide, roughened
from .model import Model
from .noise import scramble
from .plants import tuft
from .rocks import add_mossy
from .solids import block, ellipsoid, lathe, plank, tube
from .sprite import Sprite
from .vectors import UP, Rng, unit, xyz

_FENCE_PERIOD = 48
_WALL_PERIOD = 64
_WALL_DEPTH = 12
_CRATE_DEPTH = 16


def _add_nail(model: Model, x: float, y: float, z: float) -> None:
    model.add(ellipsoid((x, y, z), 0.7), palette.IRON, 0.1)


def fence(rng: Rng) -> Model:
    model = Model()
    for z in (8.0, 19.0):
        model.add(plank((-25, -1.5, z), (25, -1.5, z), 3.4, 1.2), palette.WOOD)
    for x in (-18, -6, 6, 18):
        top, lean = rng.uniform(25, 29), rng.normal(0, 0.6)
        picket = plank((x, -0.5, 0), (x + lean, -0.5, top), 6.0, 1.4)
        pointed = picket.points[:, 2] < top - np.abs(picket.points[:, 0] - x - lean)
        model.add(picket.where(pointed), palette.WOOD, rng.normal(0.17, 0.035))
        for z in (8.5, 19.5):
            _add_nail(model, x + lean * z / top, 0.2, z)
    return model


def fence_post(rng: Rng) -> Model:
    model = Model()
    model.add(plank((0, -1.5, 0), (0, -1.5, 29), 7, 3.5), palette.WOOD, 0.1)
    model.add(block((0, -1.5, 29.5), (9, 4.5, 2.6), 1.0), palette.WOOD, 0.08)
    model.include(tuft(rng, palette.GRASS, 7, 6, 3), (0, 1.5, 0))
    return model


def wall(rng: Rng) -> Model:
    model = Model()
    span = -_WALL_PERIOD / 2, _WALL_PERIOD / 2
    # Each course starts somewhere else, so that no joint runs up the seam between two segments.
    for course, shift in enumerate((0, 6, -3)):
        x = span[0] + shift, span[1] + shift
        add_masonry(model, rng, x, (1 - _WALL_DEPTH, -0.5), (6 * course, 6 * course + 6))
    for run in divide(rng, (span[0] + 4, span[1] + 4), 12):
        cap = cuboid(run, (-_WALL_DEPTH, 0), (18, rng.uniform(22.5, 24)), bevel=2.4)
        add_mossy(model, roughened(cap).toned(rng.normal(0.04, 0.04)), palette.WARM_STONE, 0.25)
    return model


def crate(rng: Rng) -> Model:
    model = Model()
    model.add(cuboid((-11, 11), (1 - _CRATE_DEPTH, -2), (0, 19)), palette.WOOD, -0.3)
    for z in (5, 10.5, 16):
        model.add(plank((-11, -1.6, z), (11, -1.6, z), 5, 1), palette.WOOD, rng.normal(0.06, 0.03))
    for y in (-4, -8, -12):
        model.add(
            plank((-11, y, 19.6), (11, y, 19.6), 1, 3.6), palette.WOOD, rng.normal(-0.04, 0.03)
        )
    model.add(plank((-10, -1, 2), (10, -1, 19), 3.4, 1), palette.WOOD, 0.18)
    for z in (1.7, 19.3):
        model.add(plank((-12, -0.8, z), (12, -0.8, z), 3.4, 1.6), palette.WOOD, 0.16)
    model.add(plank((-12, -15, 20.3), (12, -15, 20.3), 1.4, 2), palette.WOOD, 0.06)
    for x in (-10.5, 10.5):
        model.add(plank((x, -0.7, 0), (x, -0.7, 21), 3.4, 1.6), palette.WOOD, 0.18)
        model.add(block((x, -8, 20.5), (3.4, _CRATE_DEPTH, 1.4)), palette.WOOD, 0.06)
        for z in (2.5, 18.5):
            _add_nail(model, x, 0.1, z)
    return model


def barrel(_: Rng) -> Model:
    model = Model()
    profile = [(8.4 + 2.2 * np.sin(np.pi * z / 23), z) for z in np.linspace(0, 23, 12)]
    body = lathe([*profile, (7.2, 23), (7.2, 21.5)], squash=0.68)
    x, y, z = body.points.T
    stave = np.arctan2(y / 0.68, x) * 14 / (2 * np.pi)
    hoops = np.abs(np.abs(z - 11.5) - 6.3) < 1.1
    wood = 0.1 + 0.05 * scramble(stave) - 0.2 * (stave % 1 < 0.16)
    model.add_patchy(body.toned(np.where(hoops, 0.25, wood)), palette.WOOD, hoops, palette.IRON)
    lid = lathe([(0, 21.6), (7.4, 21.6)], squash=0.68)
    model.add(lid, palette.WOOD, 0.06 - 0.2 * ((lid.points[:, 0] + 2) % 4.5 < 0.7))
    return model


def haystack(rng: Rng) -> Model:
    model = Model()
    squash, straw = 0.62, Leaf(palette.STRAW, 10.0, 1.4)
    levels, radii = (0, 10, 20, 30, 39, 46), (25, 26, 23.5, 18, 10, 1)
    model.add(lathe(list(zip(radii, levels, strict=True)), squash), palette.STRAW, -0.15)
    for level in np.linspace(9, 47, 6):
        z, angle = rng.normal(level, 1.3, 300), rng.uniform(0, 2 * np.pi, 300)
        out = xyz(np.cos(angle), squash * np.sin(angle), 0)
        stalks = out * (np.interp(z, levels, radii) + 0.6)[:, None] + UP * z[:, None]
        tips = out * (np.interp(z - 7, levels, radii) + 2.6)[:, None] + UP * (z - 7)[:, None]
        pointing = unit(tips - stalks) + rng.normal(0, 0.13, out.shape)
        normals, tones = unit(out + UP * level / 45), rng.normal(level / 250 - 0.1, 0.05, 300)
        model.add(
            leaves(straw, stalks, pointing, normals, tones, rng.uniform(0.7, 1.1, 300)), straw.paint
        )
    model.add(tube([(0, 0, 40), (1, 0, 58)], (1.5, 1.1)), palette.WOOD)
    return model


def signpost(rng: Rng) -> Model:
    model = Model()
    model.add(plank((0, -1.5, 0), (0.6, -1.5, 43), 4.5, 3), palette.WOOD)
    for side, z in [(1, 35), (-1, 24)]:
        board = plank((-10, 0, 0), (19, 0, 0), 9, 1.6)
        x, _, up = board.points.T
        lettering = (
            (np.abs(up) < 1.2 + 0.7 * scramble(x / 3, z)) & (x % 3 < 2) & (np.abs(x - 3) < 9)
        )
        arrow = board.toned(-0.42 * lettering).where(x < 19 - 1.2 * np.abs(up))
        model.add(arrow.scaled((side, 1, 1)).turned("y", -4).moved((0, 1, z)), palette.WOOD, 0.22)
    model.include(tuft(rng, palette.GRASS, 8, 8, 4), (0, 1.5, 0))
    return model


def bench(rng: Rng) -> Model:
    model = Model()
    for x in (-19, 19):
        model.add(plank((x, -1.5, 0), (x, -1.5, 16), 3.2, 3), palette.TIMBER, 0.18)
        model.add(plank((x, -10.5, 0), (x, -12, 25), 3.2, 2.4), palette.TIMBER, 0.18)
        model.add(block((x, -5.5, 16.5), (3.6, 11, 1.8)), palette.WOOD)
    for y in (-2, -6.4):
        model.add(
            plank((-23, y, 10.5), (23, y, 10.5), 2, 3.8), palette.WOOD, rng.normal(0.06, 0.03)
        )
    for z in (17, 23):
        model.add(
            plank((-23, -9.8, z), (23, -9.8, z), 3.8, 1.4), palette.WOOD, rng.normal(0.17, 0.03)
        )
    return model


def bridge(rng: Rng) -> Model:
    """Seen from straight above."""
    model = Model()
    for y in (-20, 0, 20):
        model.add(plank((-73, y, 2), (73, y, 2), 3, 7), palette.TIMBER, -0.1)
    for west, east in divide(rng, (-75, 75), 9):
        x = (west + east) / 2
        board = plank(
            (-rng.uniform(27, 30), x, 5), (rng.uniform(27, 30), x, 5), 2.4, east - west - 0.8
        )
        arch = 0.1 * np.cos(x / 50) - 0.1  # paler at the crown, to suggest a rise
        model.add(board.turned("z", -90), palette.WOOD, rng.normal(arch, 0.04))
        for y in (-17, 17):
            _add_nail(model, x, y, 6.2)
    for y in (-25, 25):
        model.add(
            tube([(-72, y, 12), (0, 1.04 * y, 14), (72, y, 12)], (2.3, 2.3), 0.5),
            palette.WOOD,
            0.04,
        )
        for x in np.linspace(-70, 70, 5):
            model.add(block((x, y, 11), (7.5, 7.5, 13), 2.0), palette.TIMBER, 0.1)
    return model


SPRITES = {
    "fence": Sprite(fence, "Props", "flat", (_FENCE_PERIOD, 4), period=_FENCE_PERIOD),
    "fence_post": Sprite(fence_post, "Props", "flat", (8, 4)),
    "wall": Sprite(
        wall,
        "Props",
        "box",
        (_WALL_PERIOD, _WALL_DEPTH),
        _WALL_DEPTH,
        cuboid=True,
        period=_WALL_PERIOD,
    ),
    "crate": Sprite(crate, "Props", "box", (24, _CRATE_DEPTH), _CRATE_DEPTH, cuboid=True),
    "barrel": Sprite(barrel, "Props", footprint=(21, 15)),
    "haystack": Sprite(haystack, "Props", footprint=(54, 34), outline=0.08),
    "signpost": Sprite(signpost, "Props", "flat", (6, 4)),
    "bench": Sprite(bench, "Props", "box", (46, 12), depth=12),
    "bridge": Sprite(bridge, "Props", "lying"),
}
