"""A brush dragged along a line.

A stroke is not a row of dabs. Each sample keeps its best fit under the brush, and how much of the
line passed within reach. One is a maximum and the other an integral, so neither depends on where
the line was cut into pointer events.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

import numpy as np
from msgspec import Meta
from numpy.typing import ArrayLike

from editor.document import limits
from editor.document.arguments import numbers, positions
from editor.document.errors import Error
from editor.document.fields import Fraction, Record
from editor.document.ground.cover import falloff
from editor.document.ground.lattice import Lattice, Patch
from editor.document.ground.segments import Segment, Window, by_cell
from editor.document.ground.tips import Tip, bites
from editor.document.store.chunks import CHUNK, Cell, check_count
from renderer.model.arrays import Array
from renderer.model.rect import Rect

Radius = Annotated[float, Meta(gt=0, le=limits.BRUSH_RADIUS)]
Pen = Literal["both", "size", "opacity", "off"]

_KEPT_MASKS = 128  # Older ones are traced again if the stroke comes back.
_PRESSURE_STEPS = 64


class Brush(Record, frozen=True):
    radius: Radius = 40.0
    hardness: Annotated[
        Fraction, Meta(description="The part of the radius that is at full strength")
    ] = 0.5
    flow: Annotated[
        Fraction, Meta(description="What one dab lays down. Scrubbing builds it up")
    ] = 1.0
    opacity: Annotated[Fraction, Meta(description="The most that one stroke lays down")] = 1.0
    tip: Tip = "round"
    crisp: Annotated[bool, Meta(description="Each sample is in or out")] = False
    pen: Annotated[Pen, Meta(description="What pressure controls")] = "both"


class Sample(NamedTuple):
    x: float
    y: float
    pressure: float = 1.0


@dataclass
class _Mask:
    xs: Array
    ys: Array
    fit: Array
    dabs: Array  # The line's length within reach, in dabs' worth.
    bites: Array | None


class Stroke:
    def __init__(self, brush: Brush, lattice: Lattice) -> None:
        self._brush, self._lattice = brush, lattice
        self._reach = brush.radius + lattice.edge / 2 + lattice.grid
        self._last: Sample | None = None
        self._grain_shift = 0.0
        self._segments: dict[Cell, list[Segment]] = {}
        self._masks: dict[Cell, _Mask] = {}
        self._solid: set[Cell] = set()
        self._nearest: dict[Cell, tuple[float, float]] = {}  # Of the line, at full pressure.

    def extend(self, samples: list[Sample]) -> Iterator[Patch]:
        """The whole stroke's weights so far, wherever the new samples may have changed them."""
        if not samples:
            return
        if self._last is None:
            self._last = samples[0]
            self._grain_shift = hash(samples[0][:2]) % 9973  # Each stroke has its own grain.
        line, self._last = [self._last, *samples], samples[-1]
        pieces = (piece for start, end in pairwise(line) for piece in _pieces(start, end))
        reached = by_cell(pieces, self._reach, self._lattice.bounds)
        check_count(len(reached))
        for cell, segments in reached.items():
            if cell in self._solid:
                continue
            if any(self._saturates(segment, cell) for segment in segments):
                self._solid.add(cell)
                yield self._lattice.whole(cell, self._brush.opacity)
                continue
            if not (segments := self._not_outdone(segments, cell)):
                continue
            mask = self._mask(cell)
            self._segments.setdefault(cell, []).extend(segments)
            if windows := [window for piece in segments if (window := self._trace(piece, mask))]:
                rows, columns = (
                    slice(min(s.start for s in slices), max(s.stop for s in slices))
                    for slices in zip(*windows, strict=True)
                )
                weight = self._weight(mask.fit[rows, columns], mask.dabs[rows, columns])
                yield Patch(cell, (rows, columns), weight * self._brush.opacity)

    @property
    def _builds_up(self) -> bool:
        return self._brush.flow < 1

    def _weight(self, fit: Array, dabs: Array) -> Array:
        if not self._builds_up:
            return fit
        weight: Array = fit * (1 - (1 - self._brush.flow) ** np.maximum(dabs, 1))
        return weight

    def _dabs_between(self, first: Array, last: Array, half_chord: Array) -> Array:
        """What the line adds while it crosses the disc about a sample. Lengths are in radii."""
        length: Array = last - first
        return length

    def _saturates(self, segment: Segment, cell: Cell) -> bool:
        brush = self._brush
        core = brush.radius * brush.hardness - self._lattice.edge - self._lattice.grid
        if core < CHUNK / 2 or self._builds_up or brush.tip != "round":
            return False
        x0, y0, x1, y1 = Rect.sized(*cell, 1, 1).scaled(CHUNK)
        farthest = max(segment.distance(x, y) for x in (x0, x1) for y in (y0, y1))
        return farthest <= core and min(segment.pressure0, segment.pressure1) == 1

    def _not_outdone(self, segments: list[Segment], cell: Cell) -> list[Segment]:
        """Without those that fit worse than one point of the line does, all over a chunk.

        They are most of the work under a wide brush. What holds at the corners holds between.
        """
        if self._builds_up or self._reach < CHUNK / 2:
            return segments
        square = Rect.sized(*cell, 1, 1).scaled(CHUNK).grown(2 * self._lattice.grid + 1)
        points = [it[2:4] for it in segments if it.pressure0 == it.pressure1 == 1]
        points += [self._nearest[cell]] if cell in self._nearest else []
        if not points:
            return segments
        middle = square.x0 + square.width / 2, square.y0 + square.height / 2
        nearest = self._nearest[cell] = min(points, key=partial(math.dist, middle))
        bars = [(x, y, math.dist(nearest, (x, y)) + 0.1) for x in square[::2] for y in square[1::2]]
        return [
            it
            for it in segments
            if min(it[4:]) < 1 or any(it.distance(x, y) < bar for x, y, bar in bars)
        ]

    def _mask(self, cell: Cell) -> _Mask:
        mask = self._masks.pop(cell, None)
        if mask is None:
            xs, ys = self._lattice.places(cell)
            brush, shift = self._brush, self._grain_shift
            fit, dabs = np.zeros((2, len(ys), len(xs)), np.float32)
            mask = _Mask(xs, ys, fit, dabs, bites(brush.tip, brush.radius, xs + shift, ys - shift))
            for segment in self._segments.get(cell, ()):
                self._trace(segment, mask)
        self._masks[cell] = mask
        if len(self._masks) > _KEPT_MASKS:
            del self._masks[next(iter(self._masks))]
        return mask

    def _trace(self, segment: Segment, mask: _Mask) -> Window | None:
        window = segment.window(mask.xs, mask.ys, self._reach)
        if window is None:
            return None
        brush, lattice = self._brush, self._lattice
        xs, ys = mask.xs[window[1]], mask.ys[window[0]]
        along, across, start, end = segment.frame(xs, ys)
        sized, faded = brush.pen in ("both", "size"), brush.pen in ("both", "opacity")
        pressure: Array | float = segment.pressure0
        if change := segment.pressure1 - segment.pressure0:
            # A swelling brush fits best a little farther on, where its outline's tangent touches.
            swell = min(max(sized * brush.radius * change / segment.length, -0.999), 0.999)
            nearest = (along + np.abs(across) * (swell / math.sqrt(1 - swell**2))).clip(start, end)
            pressure = pressure + change * ((nearest - start) / segment.length).clip(0, 1)
        else:
            nearest = along.clip(start, end)
        radius = brush.radius * (pressure if sized else 1.0)
        strength = pressure if faded else pressure > 0 if sized else 1.0

        distance = np.sqrt((along - nearest) ** 2 + across**2)
        if mask.bites is not None:
            distance += mask.bites[window] * radius
        if lattice.grid:
            fit = (distance <= radius) | _crosses(segment, xs, ys, across, lattice.grid / 2)
        elif brush.crisp:
            fit = (distance <= radius) | _crosses(segment, xs, ys, across, 0.5)
        else:
            fit = falloff(distance, radius, brush.hardness, lattice.edge)
        np.maximum(mask.fit[window], fit * strength, out=mask.fit[window])

        if self._builds_up:
            reach = radius + 0.5
            half_chord = np.sqrt(np.maximum(1 - (across / reach) ** 2, 0))
            first, last = (
                ((s - along) / reach).clip(-half_chord, half_chord) for s in (start, end)
            )
            mask.dabs[window] += self._dabs_between(first, last, half_chord) * strength
        return window


class Heap(Stroke):
    """A stroke with no ceiling: one pass weighs 1, and each further pass adds a smooth ridge."""

    @property
    def _builds_up(self) -> bool:
        return True

    def _weight(self, fit: Array, dabs: Array) -> Array:
        weight: Array = np.maximum(fit, dabs)
        return weight

    def _dabs_between(self, first: Array, last: Array, half_chord: Array) -> Array:
        def integral(t: Array) -> Array:  # Of the bell (1 - d²)², which comes to 16/15 over a pass.
            area: Array = t * (half_chord**4 + t * t * (t * t / 5 - half_chord**2 * 2 / 3))
            return area

        dabs: Array = (integral(last) - integral(first)) * 15 / 16
        return dabs


def checked_samples(points: ArrayLike, pressure: ArrayLike = 1.0) -> list[Sample]:
    line, pressures = positions(points), numbers(pressure, "pressure")
    if pressures.shape not in ((), (len(line),)):
        raise Error(f"pressure: expected one value or {len(line)}, got shape {pressures.shape}")
    if ((pressures < 0) | (pressures > 1)).any():
        raise Error("pressure: expected values from 0 to 1")
    rows = np.column_stack([line, np.broadcast_to(pressures, len(line))])
    return [Sample(*row) for row in rows.tolist()]


def _pieces(start: Sample, end: Sample) -> Iterator[Segment]:
    """Short enough that the nearest point of each stands for its pressure."""
    if math.dist(start[:2], end[:2]) < 1e-6:
        start = end
    count = math.ceil(abs(end.pressure - start.pressure) * _PRESSURE_STEPS)
    stops = np.linspace(start, end, count + 1).tolist() if count > 1 else [start, end]
    for (x0, y0, pressure0), (x1, y1, pressure1) in pairwise(stops):
        yield Segment(x0, y0, x1, y1, pressure0, pressure1)


def _crosses(segment: Segment, xs: Array, ys: Array, across: Array, half: float) -> Array:
    """Whether the line itself enters the square about each sample, however small the brush."""
    x0, y0, x1, y1 = segment.bounds
    beside = ((xs > x0 - half) & (xs <= x1 + half)) & ((ys > y0 - half) & (ys <= y1 + half))[
        :, None
    ]
    entered: Array = beside & (np.abs(across) <= half * sum(map(abs, segment.direction)))
    return entered
