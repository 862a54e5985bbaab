"""The patches of ground that objects take up."""

from typing import NamedTuple

import numpy as np

from editor.document.document import Document
from editor.document.store.heights import Heights
from renderer.model.arrays import Array

CLIFF_SLOPE = 1.0  # Nothing is planted on, or walks up, ground that is any steeper.


class Footprints(NamedTuple):
    """One rectangle with rounded corners for each object."""

    centre: Array  # (n, 2)
    along: Array  # (n, 2): the direction of its width.
    core: Array  # (n, 2): half its width and depth, less the rounding.
    rounding: Array
    top: Array  # Above the foot.
    solid: Array  # Whether its sprite has a footprint. For the rest, this is a point or lying art.
    lying: Array

    def chosen(self, which: Array) -> "Footprints":
        return Footprints(*(column[which] for column in self))

    def clearance(self, xy: Array) -> tuple[Array, Array]:
        """How far a point is outside each, less than 0 inside, and the (n, 2) way out."""
        across = self.along[:, ::-1] * (-1, 1)
        offset = xy - self.centre
        local = np.stack([(offset * self.along).sum(1), (offset * across).sum(1)], axis=1)
        beyond = np.abs(local) - self.core
        outside = np.maximum(beyond, 0)
        distance = np.hypot(*outside.T)[:, None]
        nearest_side = np.eye(2)[beyond.argmax(1)]
        way = np.copysign(np.divide(outside, distance, nearest_side, where=distance > 0), local)
        clearance = distance[:, 0] + np.minimum(beyond.max(1), 0) - self.rounding
        return clearance, way[:, :1] * self.along + way[:, 1:] * across


def footprints(document: Document, rows: Array) -> Footprints:
    """Each scales with the art, and is centred on the foot, but a box's runs north from it."""
    used, which = np.unique(rows["sprite"], return_inverse=True)
    names = document.objects.sprite_names
    table = np.reshape([_measures(document, names[index]) for index in used], (-1, 9))[which]
    width, depth, right, south, top, is_round, is_flat, lying, solid = table.T
    scale = rows["height"]
    half = np.stack([width * rows["width"], depth], axis=1) * scale[:, None] / 2
    rounding = half.min(1) * is_round
    angle = np.radians(is_flat * (rows["facing"] - 180) + lying * rows["rotation"])
    east, down = np.cos(angle), np.sin(angle)
    right, south = right * scale * np.where(rows["flip"], -1, 1) * rows["width"], south * scale
    return Footprints(
        np.stack(
            [rows["x"] + right * east - south * down, rows["y"] + right * down + south * east], 1
        ),
        np.stack([east, down], axis=1),
        half - rounding[:, None],
        rounding,
        top * scale,
        solid > 0,
        lying > 0,
    )


def steepness(heights: Heights, xy: Array, reach: float) -> Array:
    """The greatest slope from each point to the ground `reach` away on any side."""
    if not heights:
        return np.zeros(len(xy))
    z = heights.at(*np.moveaxis(with_neighbours(xy, reach), -1, 0))
    slopes = np.abs(z[1:] - z[0]).reshape(2, 2, -1).max(1) / reach
    return np.asarray(np.hypot(*slopes))


def with_neighbours(xy: Array, reach: float) -> Array:
    """(5, n, 2): the points, then those to their west, east, north and south."""
    return np.asarray(xy + reach * np.array([(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)])[:, None])


def _measures(document: Document, name: str) -> list[float]:
    """Lengths are for an object of height 1."""
    sprite = document.sprite(name)
    figure = document.art.figure(sprite)
    width, depth = sprite.footprint or (0, 0)
    right, south, top = 0.0, 0.0, figure.height
    if sprite.shape == "box":
        south, top = -depth / 2, max(figure.wall, 1)
    elif sprite.shape == "lying" and not sprite.footprint:
        u0, v0, u1, v1 = figure.extent
        width, depth, right, south, top = u1 - u0, v1 - v0, (u0 + u1) / 2, -(v0 + v1) / 2, 0
    lengths = [length / figure.height for length in (width, depth, right, south, top)]
    shapes = [sprite.shape == shape for shape in ("round", "flat", "lying")]
    return [*lengths, *shapes, any(sprite.footprint or ())]
