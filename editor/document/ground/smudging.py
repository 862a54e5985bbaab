"""A finger dragged through wet paint."""

import math
from typing import Annotated

import numpy as np
from msgspec import Meta

from editor.document.document import Document
from editor.document.fields import Fraction, Record
from editor.document.ground.coating import paint_draft
from editor.document.ground.coats import stored_materials
from editor.document.ground.cover import falloff
from editor.document.ground.segments import Segment
from editor.document.ground.stroke import Sample
from editor.document.progress import Parts
from renderer.model.rect import Rect

FINGER_RADII = 1, 256


class Finger(Record, frozen=True):
    radius: Annotated[float, Meta(ge=FINGER_RADII[0], le=FINGER_RADII[1])] = 32.0
    hardness: Fraction = 0.2
    strength: Annotated[Fraction, Meta(description="How much paint each step carries along")] = 0.7


class Smudge:
    """Steps are a fixed distance apart along the line, wherever its samples fall."""

    def __init__(self, document: Document, layer: int, finger: Finger) -> None:
        self._document, self._layer, self._finger = document, layer, finger
        self._draft = paint_draft(document)
        self._spacing = max(finger.radius / 6, 1.0)
        self._last: Sample | None = None
        self._at = 0.0, 0.0
        self._owed = self._spacing  # How much farther the next step is.

    def extending(self, samples: list[Sample]) -> Parts[None]:
        """A step at a time. Do it inside a history step."""
        for sample in samples:
            if self._last is None:
                self._at = sample.x, sample.y
            else:
                segment = Segment(*self._last[:2], *sample[:2], self._last[2], sample[2])
                yield from self._follow(segment)
            self._last = sample

    def _follow(self, segment: Segment) -> Parts[None]:
        (dx, dy), length, spacing = segment.direction, segment.length, self._spacing
        count = max(math.floor((length - self._owed) / spacing + 1e-9) + 1, 0)
        # Steps far from the world are counted but not taken.
        world = self._document.bounds.grown(self._finger.radius + 2 * spacing)
        middle = (world.x0 + world.width / 2 - segment.x0) * dx - self._owed
        middle += (world.y0 + world.height / 2 - segment.y0) * dy
        reach = math.hypot(world.width, world.height) / 2
        first, last = int((middle - reach) / spacing), int((middle + reach) / spacing)
        for index in range(max(first, 0), min(last, count)):
            along = self._owed + index * spacing
            pressure = np.interp(along, (0, length), segment[4:])
            self._step(segment.x0 + along * dx, segment.y0 + along * dy, float(pressure))
            yield
        self._owed += count * spacing - length

    def _step(self, x: float, y: float, pressure: float) -> None:
        document, finger = self._document, self._finger
        # Rounded twice, so that a last-digit difference cannot tip a half the other way.
        east, south = (
            round(round(a, 4)) - round(round(b, 4)) for a, b in zip((x, y), self._at, strict=True)
        )
        self._at = x, y
        inland = document.bounds.clipped(document.bounds.moved(east, south))
        area = Rect.around(x, y, finger.radius).rounded().clipped(inland)
        if area.empty:
            return
        source = area.moved(-east, -south)
        names = stored_materials(document, self._layer, area.union(source))
        if not names:
            return
        rows, columns = np.ogrid[area.y0 : area.y1, area.x0 : area.x1]
        distance = np.hypot(columns + 0.5 - x, rows + 0.5 - y, dtype=np.float32)
        weight = falloff(distance, finger.radius, finger.hardness) * (finger.strength * pressure)
        # Mixing running totals, not single covers, leaves no rounding gaps between materials.
        here, behind, below = np.zeros((3, *weight.shape), np.float32)
        for name in names:
            here += document.coverage.read((self._layer, name), area)
            behind += document.coverage.read((self._layer, name), source)
            total = np.maximum(np.rint(here + (behind - here) * weight), below)
            self._draft.write((self._layer, name), area, (total - below).astype(np.uint16))
            below = total
