"""Fences, walls and rows of anything, along a line."""

import math
from typing import Annotated

import numpy as np
from msgspec import Meta
from numpy.typing import ArrayLike

from editor.document import limits
from editor.document.arguments import positions
from editor.document.errors import Error
from editor.document.fields import Height, checked
from editor.document.store.objects import ROW
from editor.document.things.outlines import divided
from editor.document.things.planting import Planting
from renderer.model.arrays import Array

Spacing = Annotated[float, Meta(ge=1, le=limits.COORDINATE)]

_SLIVER = 0.2  # A panel that shows less of its width gets a post in the middle too.
_SHORTEST = 0.75  # A line's points are dropped until its runs are this many pieces long.
# How far a line that runs north zigzags to each side, in panels. Posts let it be straighter.
_SWAY, _SWAY_WITH_POSTS = 0.13, 0.05


class Fencing(Planting):
    def fence(
        self,
        sprite: str,
        points: ArrayLike,
        height: float | None = None,
        spacing: float | None = None,
        layer: int | str | None = None,
    ) -> Array:
        """Joins pieces end to end along a line, and returns their ids.

        Flat sprites turn to follow it, with a sprite named `NAME_post` at the joints if there is
        one. Boxes step along it. Anything else, or anything with a `spacing`, stands in a row.
        """
        figure = self.art.figure(self.sprite(sprite))
        size: float = figure.height if height is None else checked(height, Height, "height")
        scale = size / figure.height
        left, _, right, _ = figure.extent
        width = max((right - left) * scale, 1)
        pitch: float = width if spacing is None else checked(spacing, Spacing, "spacing")
        line = _thinned(positions(points, "points", 2), _SHORTEST * pitch)
        runs = np.abs(np.diff(line, axis=0))
        if not runs.any():
            return np.zeros(0, np.int64)
        posts = figure.shape == "flat" and f"{sprite}_post" in self.sprites
        if spacing is not None or figure.shape in ("round", "lying"):
            joints = _joints(line, np.hypot(*runs.T) / pitch)
            batches = [self.make_rows(sprite, _distinct(joints), size, layer=layer)]
        else:
            if figure.shape == "box":
                depth = max(figure.depth * scale, 2)
                joints = _joints(line, np.maximum(runs[:, 0] / width, np.ceil(runs[:, 1] / depth)))
                middles, lengths, angles = _blocks(joints, width, depth)
            else:
                sway = width * (_SWAY_WITH_POSTS if posts else _SWAY)
                joints = _zigzag(_joints(line, np.hypot(*runs.T) / width), sway)
                middles, lengths, angles = _panels(joints)
            stretch = np.clip(lengths / width, 0.01, 100)
            aside = (left + right) / 2 * scale * stretch  # The foot may be off the art's middle.
            feet = middles - (aside * [np.cos(angles), np.sin(angles)]).T
            turned = {"width": stretch.round(4), "facing": (180 + np.degrees(angles)).round(2)}
            batches = [self.make_rows(sprite, feet.round(2), size, layer=layer, **turned)]
            if posts:
                slivers = middles[lengths * np.cos(angles) < _SLIVER * width]
                places = np.vstack([_distinct(joints), slivers])
                batches.append(self._posts(f"{sprite}_post", places, scale, layer))
        rows = np.concatenate(batches, dtype=ROW)
        with self.step("Fence"):
            self.objects.put(rows)
        return rows["id"].copy()

    def _posts(self, sprite: str, joints: Array, scale: float, layer: int | str | None) -> Array:
        """A little in front of the panels, and none where an earlier fence has one."""
        places = (joints + np.array([0, 0.5])).round(2)
        standing = self.objects.column("sprite") == self.objects.sprite_index(sprite)
        taken = self.objects.column("x")[standing] + 1j * self.objects.column("y")[standing]
        places = places[~np.isin(places @ (1, 1j), taken)]
        height = min(self.art_height(sprite) * scale, limits.HEIGHT)
        return self.make_rows(sprite, places, height, layer=layer)


def _thinned(line: Array, shortest: float) -> Array:
    """A freehand line as runs that each hold at least one piece. Both ends stay."""
    kept = [line[0]]
    for point in line[1:-1]:
        if math.dist(point, kept[-1]) >= shortest:
            kept.append(point)
    if len(kept) > 1 and math.dist(kept[-1], line[-1]) < shortest:
        kept.pop()
    return np.array([*kept, line[-1]])


def _joints(line: Array, pieces: Array) -> Array:
    counts = np.maximum(np.rint(pieces), 1)
    if counts.sum() > limits.OBJECTS / 2:
        raise Error(f"the line would take {counts.sum():,.0f} pieces, which is too many")
    return divided(line, counts.astype(int))


def _distinct(joints: Array) -> Array:
    return joints[:-1] if (joints[0] == joints[-1]).all() else joints


def _zigzag(joints: Array, sway: float) -> Array:
    """A card that runs due north is seen edge-on, and vanishes. Split-rail fences zigzag too."""
    steep = np.abs(np.diff(joints[:, 0])) < sway
    between = np.flatnonzero(steep[:-1] & steep[1:]) + 1
    joints = joints.copy()
    joints[between, 0] += np.where(between % 2, sway, -sway)
    return joints


def _panels(joints: Array) -> tuple[Array, Array, Array]:
    """Each panel's middle, length and clockwise angle. Its front is the side that is seen."""
    runs = np.diff(joints, axis=0)
    runs *= np.where(runs[:, :1] < 0, -1, 1)
    return (joints[:-1] + joints[1:]) / 2, np.hypot(*runs.T), np.arctan2(runs[:, 1], runs[:, 0])


def _blocks(joints: Array, width: float, depth: float) -> tuple[Array, Array, Array]:
    """As `_panels`. Boxes cannot turn, so where a wall runs north they narrow to its thickness."""
    middles, lengths, angles = _panels(joints)
    thickness = width if width < 2 * depth else 1.25 * depth
    spans = lengths * np.cos(angles)
    spans = np.maximum(spans, np.minimum(spans + thickness * np.abs(np.sin(angles)), width))
    return middles + np.array([0, depth / 2]), spans, np.zeros(len(angles))
