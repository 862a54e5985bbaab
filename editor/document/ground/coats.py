"""The paint that shows: a layer's own, with its splines over it."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from editor.document.arguments import name_set, positions
from editor.document.document import Document
from editor.document.ground.coating import layer_chunks
from editor.document.ground.cover import FULL, Covers, painted
from editor.document.ground.splines import (
    spline_bounds,
    splines_in,
    visible_ground_layers,
    weights_at,
    weights_over,
)
from editor.document.store.chunks import CHUNK
from editor.document.things.outlines import bounding
from renderer.model.arrays import Array
from renderer.model.rect import Rect


def coats(document: Document, layer: int, area: Rect, step: int = 1) -> Covers:
    """Each material's uint16 cover at every `step`-th pixel. They sum to 65,535 at most."""
    stored = document.coverage.read_all(lambda plane: layer in plane, area, step)
    covers = {plane[1]: cover for plane, cover in stored.items() if plane}
    x0, y0, x1, y1 = area.pixels()
    xs, ys = np.arange(x0, x1, step) + 0.5, np.arange(y0, y1, step) + 0.5
    for spline in splines_in(document, layer, area).values():
        left, top, right, bottom = spline_bounds(spline).clipped(document.bounds)
        columns = slice(*xs.searchsorted([left, right]))
        rows = slice(*ys.searchsorted([top, bottom]))
        if not (xs[columns].size and ys[rows].size):
            continue
        if (weight := weights_over(spline, xs[columns], ys[rows], step)) is not None:
            covers.setdefault(spline.material, np.zeros((len(ys), len(xs)), np.uint16))
            under = {name: cover[rows, columns] for name, cover in covers.items()}
            for name, cover in painted(under, spline.material, weight).items():
                covers[name][rows, columns] = cover
    return {name: covers[name] for name in sorted(covers) if covers[name].any()}


def stored_materials(document: Document, layer: int, area: Rect) -> list[str]:
    planes = document.coverage.planes(area)
    return sorted(plane[1] for plane in planes if plane and plane[0] == layer)


class Sampling(Document):
    def cover_at(self, materials: str | Iterable[str], xy: ArrayLike) -> Array:
        """How much of the ground the materials make up together at (n, 2) points, from 0 to 1.

        Splines, every visible layer and the world's own ground all count.
        """
        names = name_set(materials, "materials")
        points = np.floor(positions(xy, "xy")) + 0.5
        inside = ((points > 0) & (points < (self.width, self.height))).all(1)
        order = np.flatnonzero(inside)
        order = order[np.argsort(_chunk_numbers(points[order]))]
        result = np.zeros(len(points))
        if len(order):
            result[order] = self._cover(names, points[order])
        return result

    def material_at(self, x: float, y: float) -> str | None:
        """The material that shows most at a ground point; None where there is none."""
        point = positions([(x, y)], "x, y")
        pixel = Rect.sized(x // 1, y // 1, 1, 1)
        names = {name for key in visible_ground_layers(self) for name in coats(self, key, pixel)}
        names |= {self.settings.ground} if self.settings.ground else set()
        shares = {name: self.cover_at(name, point)[0] for name in sorted(names)}
        return max((name for name in shares if shares[name]), key=shares.__getitem__, default=None)

    def _cover(self, names: set[str], points: Array) -> Array:
        """The points come sorted by chunk, so each chunk and each spline looks at one run."""
        area, numbers = bounding(points).grown(0.5), _chunk_numbers(points)
        cells = self.coverage.occupied(area)
        wanted_numbers = _chunk_numbers(np.reshape(cells, (-1, 2)) * CHUNK)
        starts, stops = (numbers.searchsorted(wanted_numbers + n).tolist() for n in (0, 1))
        runs = [
            (cell, slice(a, b)) for cell, a, b in zip(cells, starts, stops, strict=True) if a < b
        ]
        x, y = points.astype(np.int64).T % CHUNK
        result = np.full(len(points), float(self.settings.ground in names))
        for key in visible_ground_layers(self):
            wanted, total = np.zeros((2, len(points)))
            for cell, run in runs:
                for name, chunk in layer_chunks(self.coverage, key, cell).items():
                    cover = chunk.values[y[run], x[run]] / FULL
                    total[run] += cover
                    wanted[run] += cover * (name in names)
            for spline in splines_in(self, key, area).values():
                corners = _chunk_numbers(np.reshape(spline_bounds(spline), (2, 2)))
                run = slice(*numbers.searchsorted(corners + np.array([0, 1])))
                weight = weights_at(spline, points[run])
                wanted[run] += ((spline.material in names) - wanted[run]) * weight
                total[run] += (1 - total[run]) * weight
            result += (wanted - result * total) * self.layers[key].opacity
        return result


def _chunk_numbers(points: Array) -> Array:
    """They rise along each row of chunks, and from row to row."""
    columns, rows = (points // CHUNK).astype(np.int64).T
    return np.asarray((rows << 32) + columns)
