"""What the sculpting brushes make of the ground."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from editor.document import limits
from editor.document.document import Document
from editor.document.ground.cover import smoothstep
from editor.document.ground.lattice import Lattice
from editor.document.ground.stroke import Brush, Heap, Sample, Stroke
from editor.document.progress import Parts
from editor.document.store.chunks import CHUNK
from editor.document.store.draft import Draft
from editor.document.store.heights import SPACING, Heights, stored_heights
from renderer.model.arrays import Array, box_blur
from renderer.model.rect import Rect


class Landform:
    stroke: ClassVar[type[Stroke]] = Stroke

    def margin(self, brush: Brush) -> int:
        """How many posts it needs to see around those that it moves."""
        return 0

    def target(self, heights: Array, area: Rect, brush: Brush) -> Array:
        """Where a full-strength stroke leaves the posts of an area."""
        raise NotImplementedError


@dataclass
class Plateau(Landform):
    level: float

    def target(self, heights: Array, area: Rect, brush: Brush) -> Array:
        return np.full_like(heights, self.level)


@dataclass
class Mound(Landform):
    stroke = Heap
    amount: float

    def target(self, heights: Array, area: Rect, brush: Brush) -> Array:
        return heights + self.amount * brush.flow


class Smooth(Landform):
    def margin(self, brush: Brush) -> int:
        return 2 * min(max(round(brush.radius / 8 / SPACING), 1), 16)

    def target(self, heights: Array, area: Rect, brush: Brush) -> Array:
        reach = self.margin(brush) // 2
        return box_blur(box_blur(heights, reach), reach)


@dataclass
class Terraces(Landform):
    step: float

    def margin(self, brush: Brush) -> int:
        return 1

    def target(self, heights: Array, area: Rect, brush: Brush) -> Array:
        # A riser is two posts wide whatever the slope, so that it curves and does not zigzag.
        shelf, part = np.divmod(heights / self.step, 1)
        riser = np.clip(2 * np.hypot(*np.gradient(heights)) / self.step, 1e-3, 1)
        stairs: Array = (shelf + smoothstep((part - 0.5) / riser + 0.5)) * self.step
        return stairs


@dataclass
class Ramp(Landform):
    ends: Array
    levels: Array

    def target(self, heights: Array, area: Rect, brush: Brush) -> Array:
        rows, columns = np.ogrid[area.y0 : area.y1, area.x0 : area.x1]
        (x, y), run = self.ends[0], self.ends[1] - self.ends[0]
        along = (columns * SPACING - x) * run[0] + (rows * SPACING - y) * run[1]
        return np.asarray(np.interp(along / max(run @ run, 1e-9), (0, 1), self.levels))


class Sculptor:
    """One stroke, always worked out from the ground as it was before the stroke."""

    def __init__(self, document: Document, brush: Brush, form: Landform) -> None:
        self._brush, self._form = brush, form
        self._lattice = Lattice.of_posts(document)
        self._stroke = form.stroke(brush, self._lattice)
        self._draft = Draft(document.heights, Heights(document.history))

    def extending(self, samples: list[Sample]) -> Parts[None]:
        """A chunk at a time. Do it inside a history step."""
        lattice, margin = self._lattice, self._form.margin(self._brush)
        for patch in self._stroke.extend(samples):
            area = patch.area(lattice.side)
            seen = area.grown(margin).clipped(Rect(0, 0, lattice.columns, lattice.rows))
            old = self._draft.found(seen.cells(lattice.side)).posts(seen)
            rise = self._form.target(old, seen, self._brush) - old
            x0, y0, x1, y1 = area.moved(-seen.x0, -seen.y0).pixels()
            new = old[y0:y1, x0:x1] + rise[y0:y1, x0:x1] * patch.weight
            self._draft.write((), area, stored_heights(new))
            yield

    def seen_at(self, x: float, picture_y: float) -> tuple[float, float, float]:
        """As `Heights.seen_at`, but blind to this stroke, which would else chase its own hill."""
        column = Rect(x, picture_y - limits.GROUND_HEIGHT, x, picture_y + limits.GROUND_HEIGHT)
        return self._draft.found(column.grown(2 * SPACING).cells(CHUNK)).seen_at(x, picture_y)
