"""Tiled and thatched roofs."""

import numpy as np

from . import palette
from .foliage import Leaf, leaves
from .model import Model
from .noise import solid_noise
from .palette import Paint
from .solids import plank, quad, sheet, steps, tube
from .vectors import Array, Rng, smoothstep, unit, xyz

_TILE_WIDTH = 8.0
_COURSE = 6.5


def tiled_roof(rng: Rng, paint: Paint, span: float, run: float, rise: float) -> Model:
    """Two slopes, `span` long from east to west and each `run` deep, with eaves at z = 0."""
    slope_length, pitch = float(np.hypot(run, rise)), float(np.degrees(np.arctan2(rise, run)))
    model = Model()
    for heading in (0, 180):
        for surface, colour in _tiling(rng, paint, span, slope_length).parts:
            model.add(surface.turned("x", -pitch).moved((0, run, 0)).turned("z", heading), colour)
    for x in np.arange(-span / 2, span / 2 - 5, span / round(span / 11)):
        cap = tube([(x, 0, rise + 0.5), (x + 11, 0, rise + 0.5)], (3.3, 2.6))
        model.add(cap, paint, rng.normal(0.04, 0.04) - 0.2 * (cap.points[:, 0] > x + 9.5))
    return model


def _tiling(rng: Rng, paint: Paint, span: float, slope_length: float) -> Model:
    """Round-ended tiles laid level, from an eave at y = 0 northward."""
    model = Model()
    model.add(quad((-span / 2, -1.5, 0), (span, 0, 0), (0, 1.5 - slope_length, 0)), paint, -0.3)
    s, t = 2 * steps(_TILE_WIDTH)[:, None] - 1, steps(1.6 * _COURSE)
    lip = 2.4 * np.abs(s) ** 3 * (1 - t)
    shape = xyz(0.48 * _TILE_WIDTH * s, -1.5 * _COURSE * t - lip, 2.6 - 2.2 * t - 0.5 * s**2)
    tile = sheet(shape, -0.02 - 0.2 * t - 0.05 * s**4)
    for course, y in enumerate(np.arange(0, slope_length - 2, _COURSE)):
        for x in np.arange(-span / 2 + course % 2 * _TILE_WIDTH / 2, span / 2 + 4, _TILE_WIDTH):
            laid = tile.turned("z", rng.normal(0, 2.5)).moved((x, rng.normal(-y, 0.3), 0))
            laid = laid.where(
                (np.abs(laid.points[:, 0]) < span / 2) & (laid.points[:, 1] > -slope_length)
            )
            weathering = rng.normal(0, 0.045) + 0.09 * solid_noise(xyz(x, y, 0), 24.0)
            model.add(laid, paint, weathering)
    return model


def gable_roof(rng: Rng, paint: Paint, depth: float, run: float, rise: float) -> Model:
    """A tiled roof turned end-on, with barge boards at y = 0, reaching `depth` to the north."""
    model = tiled_roof(rng, paint, depth, run, rise).transformed(
        lambda surface: surface.turned("z", 90).moved((0, -depth / 2, 0))
    )
    # Paler toward its ridge, or it would vanish into the main roof, which has the same pitch.
    model = model.transformed(lambda tiles: tiles.toned(0.3 * tiles.points[:, 2] / rise - 0.17))
    for side in (-1, 1):
        model.add(
            plank((side * (run + 1), 1, -1.5), (0, 1, rise - 0.5), 4.5, 2.5), palette.TIMBER, 0.2
        )
    return model


def thatched_roof(rng: Rng, half_span: float, run: float, rise: float, brow_x: float) -> Model:
    """A plump hipped roof with eaves at z = 0, which lift over the door at `brow_x`."""
    hip = 0.62 * run

    def surface(along: Array, climb: Array, side: float) -> Array:
        """`along` runs west to east, -1 to 1, and `climb` from eave to ridge, 0 to 1."""
        # A superellipse that narrows to the ridge gives rounded hips.
        x = np.sin(along * np.pi / 2) * (half_span - hip * climb**1.25)
        y = side * run * (1 - climb) * (1 - np.abs(np.sin(along * np.pi / 2)) ** 14) ** 0.4
        brow = 15 * np.exp(-(((x - brow_x) / 23) ** 2)) * (1 - climb) ** 2 * (side > 0)
        return xyz(x, y, rise * (1.15 * climb - 0.15 * climb**3) + brow)

    model = Model()
    along, climb = 1.998 * steps(3.4 * half_span)[:, None] - 0.999, steps(1.5 * rise)
    for side in (1, -1):
        model.add(sheet(surface(along, climb, side)), palette.THATCH, -0.15)
    straw = Leaf(palette.THATCH, 15.0, 1.7)
    for level in np.linspace(0.13, 0.98, 6):
        along = rng.uniform(-1, 1, 620)
        along[::5] = np.arcsin(along[::5]) * 2 / np.pi
        climb = np.minimum(level + rng.normal(0, 0.012, len(along)), 0.999)
        stalks = surface(along, climb, 1)
        down = unit(surface(along, climb - 0.05, 1) - stalks)
        normals = unit(np.cross(surface(along + 1e-3, climb, 1) - stalks, down))
        stalks += normals * rng.uniform(0.3, 1.3, (len(along), 1))
        pointing = down + 0.2 * normals + rng.normal(0, 0.05, down.shape)
        tones = rng.normal(-0.04, 0.04, len(along)) + 0.09 * solid_noise(stalks, (16, 20, 20))
        course = leaves(straw, stalks, pointing, normals, tones, rng.uniform(0.8, 1.15, len(along)))
        lower_edge = np.repeat(stalks[:, 2], len(course.tone) // len(stalks)) - course.points[:, 2]
        hips = smoothstep(0.3, 0.9, np.abs(course.normals[:, 0]))
        model.add(course, straw.paint, 0.016 * lower_edge - 0.1 * hips + 0.12 * level - 0.12)
    _add_ridge(model, half_span - hip + 4, rise)
    return model


def _add_ridge(model: Model, half_length: float, z: float) -> None:
    """A roll of straw, held down by crossed hazel spars."""
    roll = tube([(-half_length, 0, z - 1), (half_length, 0, z - 1)], (7.0, 7.0))
    x = roll.points[:, 0]
    taper = np.sqrt(smoothstep(half_length + 0.5, half_length - 7, np.abs(x)))[:, None]
    spine = xyz(x, 0, z - 1)
    roll = roll.moved((spine - roll.points) * (1 - taper))
    model.add(roll, palette.THATCH, 0.1 * solid_noise(roll.points, (0.9, 9, 9)) - 0.02)
    for centre in np.linspace(10 - half_length, half_length - 10, 9):
        for slant in (-5, 5):
            path = [
                (centre - slant, 7.4, z - 2),
                (centre, 5, z + 4.4),
                (centre + slant, -1, z + 6.4),
            ]
            model.add(tube(path, (0.7, 0.7)), palette.WOOD, -0.15)
