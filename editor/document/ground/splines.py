"""Roads and rivers: paint along a curve that stays editable."""

from functools import lru_cache
from itertools import chain
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike

from editor.document.arguments import positions
from editor.document.document import Document
from editor.document.fields import changed
from editor.document.ground.cover import falloff
from editor.document.ground.curves import TOLERANCE, curve_through
from editor.document.ground.segments import Segment, by_cell, distances
from editor.document.ground.tips import noise
from editor.document.records import Spline
from editor.document.store.chunks import Cell
from editor.document.store.table import new_id
from editor.document.things.outlines import bounding, distance_to
from renderer.model.arrays import Array
from renderer.model.instances import touching
from renderer.model.rect import Rect


class Splines(Document):
    def add_spline(
        self,
        material: str,
        points: ArrayLike,
        radius: float = 24.0,
        hardness: float = 0.5,
        *,
        roughness: float = 0.0,
        layer: int | str | None = None,
    ) -> int:
        """Lays a smooth band through the points, over the layer's paint, and returns its id."""
        top = max((spline.order for spline in self.splines.records.values()), default=-1)
        spline = Spline((), material, 1, radius, hardness, top + 1, roughness)
        key = new_id()
        with self.step("Add path"):
            self.splines.put(key, self._revised(spline, points=points, layer=layer))
        return key

    def edit_spline(self, key: int, **fields: Any) -> None:
        """Changes any of points, material, radius, hardness, roughness, layer and order."""
        spline = self._revised(self.splines.require(key), **fields)
        with self.step("Edit path"):
            self.splines.put(key, spline)

    def remove_spline(self, key: int) -> None:
        self.splines.require(key)
        with self.step("Remove path"):
            self.splines.put(key, None)

    def spline_at(self, x: float, y: float, layer: int | str | None = None) -> int | None:
        """The topmost spline over a ground point, on one layer or on any that is visible."""
        point = positions([(x, y)], "x, y")
        layers = (
            visible_ground_layers(self) if layer is None else [self.find_layer(layer, "ground")]
        )
        hits = [
            key
            for each in layers
            for key, spline in splines_in(self, each, Rect.around(x, y, 1)).items()
            if weights_at(spline, point)[0] >= 0.5
        ]
        return hits[-1] if hits else None

    def _revised(self, spline: Spline, **fields: Any) -> Spline:
        if "points" in fields:
            fields["points"] = positions(fields["points"], least=1)
        if "layer" in fields:
            fields["layer"] = self.find_layer(fields["layer"], "ground")
        self.material(fields.get("material", spline.material))
        return changed(spline, "spline", **fields)


def visible_ground_layers(document: Document) -> list[int]:
    layers = document.layers
    return [k for k in document.layer_order() if layers[k].kind == "ground" and layers[k].visible]


class _Stack:
    """A world's splines from the bottom up, with their layers and bounds as columns."""

    def __init__(self, splines: dict[int, Spline]) -> None:
        self.splines = dict(splines)
        self.keys = np.array(sorted(splines, key=lambda key: (splines[key].order, key)))
        stacked = [splines[key] for key in self.keys.tolist()]
        self.layers = np.array([spline.layer for spline in stacked])
        self.bounds = np.fromiter(chain(*map(spline_bounds, stacked)), float).reshape(-1, 4).T


_STACKS: WeakKeyDictionary[Document, _Stack] = WeakKeyDictionary()


def splines_in(document: Document, layer: int, area: Rect) -> dict[int, Spline]:
    """Those of a layer that may touch an area, from the bottom up."""
    splines, stack = document.splines.records, _STACKS.get(document)
    if not splines:
        return {}
    if stack is None or stack.splines != splines:  # Quick: a record is known by its identity.
        stack = _STACKS[document] = _Stack(splines)
    near = touching(stack.bounds, area) & (stack.layers == layer)
    return {key: splines[key] for key in stack.keys[near].tolist()}


@lru_cache(maxsize=16384)
def spline_bounds(spline: Spline) -> Rect:
    """All the ground that it paints."""
    return bounding(spline_line(spline)).grown(_reach(spline)).rounded()


@lru_cache(maxsize=2048)
def spline_line(spline: Spline, step: int = 1) -> Array:
    """Its centre line, fine enough for samples that are `step` pixels apart."""
    return curve_through(spline.points, TOLERANCE * step)[0]


def segments_near(spline: Spline, area: Rect, step: int = 1) -> list[Segment]:
    line = spline_line(spline, step)
    near = _pieces_near(line, area.grown(_reach(spline)))
    return [Segment(*row) for row in np.hstack([line[near], line[near + 1]]).tolist()]


def weights_over(spline: Spline, xs: Array, ys: Array, step: int = 1) -> Array | None:
    """How much it covers each sample of a lattice; None where it passes them all by."""
    segments = segments_near(spline, Rect(xs[0], ys[0], xs[-1], ys[-1]), step)
    if not segments:
        return None
    return _weights(spline, distances(segments, xs, ys, _reach(spline)), xs, ys[:, None])


def weights_at(spline: Spline, xy: Array) -> Array:
    """How much it covers each of (n, 2) points."""
    bounds, weights = spline_bounds(spline), np.zeros(len(xy))
    near = ((xy > bounds[:2]) & (xy < bounds[2:])).all(1)
    if near.any():
        line, reach, points = spline_line(spline), _reach(spline), xy[near]
        pieces = _pieces_near(line, bounding(points).grown(reach))
        distance = np.full(len(points), reach)
        for run in np.split(pieces, np.flatnonzero(np.diff(pieces) > 1) + 1) if len(pieces) else ():
            distance = np.minimum(distance, distance_to(line[run[0] : run[-1] + 2], points, reach))
        weights[near] = _weights(spline, distance, *points.T)
    return weights


def spline_cells(document: Document, layer: int) -> set[Cell]:
    """At least the chunks that a layer's splines paint."""
    world = document.bounds
    return {
        cell
        for spline in splines_in(document, layer, world).values()
        for cell in by_cell(segments_near(spline, world), _reach(spline), world)
    }


def _pieces_near(line: Array, area: Rect) -> Array:
    """The index of the first vertex of each piece whose bounds touch an area."""
    x, y = line.T
    sides = x > area.x0, y > area.y0, x < area.x1, y < area.y1
    return np.flatnonzero(np.all([side[:-1] | side[1:] for side in sides], axis=0))


def _weights(spline: Spline, distance: Array, x: Array, y: Array) -> Array:
    radius: Array | float = spline.radius
    if spline.roughness:
        bend = 2 * spline.radius
        radius = radius * (1 - spline.roughness * 0.6 * noise(x / bend, y / bend))
    return falloff(distance, radius, spline.hardness)


def _reach(spline: Spline) -> float:
    return spline.radius + 1
