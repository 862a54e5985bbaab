"""Finds the objects near a place without looking at the rest."""

from collections.abc import Callable

import numpy as np

from editor.document.store.indexing import in_blocks, merged, runs
from editor.document.store.objects import Objects
from renderer.model.arrays import Array
from renderer.model.rect import Rect

_CELL = 128
_SIDE = 1 << 15  # Cells in a row: enough for every legal coordinate.
_LARGE = 512  # Objects that reach farther are always candidates, and do not widen every search.


class SpatialIndex:
    """Slots sorted by grid cell, and a loose list of those that have changed since the sort."""

    def __init__(self, objects: Objects, reach: Callable[[Array], Array]) -> None:
        """`reach` bounds how far each row extends from the ground under its foot, on any axis."""
        self._objects, self._reach = objects, reach
        self._keys = self._slots = self._large = self._loose = np.zeros(0, np.int64)
        self._is_loose = np.zeros(0, bool)
        self._margin = 0.0
        self._resized: set[str] | None = None  # Sprites whose art has changed. None is all.

    def invalidate(self, sprite: str | None = None) -> None:
        """The reach of one sprite's objects has changed, or of all."""
        if sprite is None:
            self._resized = None
        elif self._resized is not None:
            self._resized.add(sprite)

    def candidates(
        self, rect: Rect, slide: tuple[float, float], slack: float, low: float, high: float
    ) -> Array:
        """Slots of all objects that may have a point with (x, y) + z * slide in `rect`.

        The ground's height lies between `low` and `high`.
        """
        self.catch_up()
        margin = self._margin
        feet = rect.swept(slide, -high - margin, margin - low).grown(margin * (1 + slack))
        corners = np.clip(np.floor(np.array(feet) / _CELL) + _SIDE // 2, 0, _SIDE - 1).astype(int)
        rows = np.arange(corners[1], corners[3] + 1) * _SIDE
        starts = np.searchsorted(self._keys, rows + corners[0])
        counts = np.searchsorted(self._keys, rows + corners[2], "right") - starts
        slots = np.concatenate([self._slots[runs(starts, counts)], self._large])
        return np.concatenate([slots[~self._is_loose[slots]], self._loose])

    def longest_reach(self) -> float:
        self.catch_up()
        slots = np.concatenate([self._large, self._loose])
        rows = self._objects.in_slots(slots[self._objects.in_use(slots)])
        return float(self._reach(rows).max(initial=self._margin))

    def catch_up(self) -> None:
        objects, touched = self._objects, self._objects.touched
        if self._resized is None:
            touched.append(objects.slots)
        elif self._resized and not self._resized.isdisjoint(objects.sprite_names):
            resized = np.array([name in self._resized for name in objects.sprite_names])
            touched.append(objects.slots[resized[objects.column("sprite")]])
        self._resized = set()
        if touched:
            if room := objects.capacity - len(self._is_loose):
                self._is_loose = np.pad(self._is_loose, (0, room))
            while touched:
                self._is_loose[touched.pop()] = True
            self._loose = np.flatnonzero(self._is_loose)
            # Each search reads all of the loose, and settling them moves all of the sorted.
            if len(self._loose) > len(self._slots) // 256 + 256:
                self._settle()

    def _settle(self) -> None:
        slots = self._loose[self._objects.in_use(self._loose)]
        keys, reach = np.empty(len(slots), np.int64), np.empty(len(slots))
        for block, its_keys, its_reach in zip(*map(in_blocks, (slots, keys, reach)), strict=True):
            rows = self._objects.in_slots(block)
            column, row = (np.floor(rows[axis] / _CELL) + _SIDE // 2 for axis in "xy")
            its_keys[:], its_reach[:] = row * _SIDE + column, self._reach(rows)
        small, kept = reach <= _LARGE, ~self._is_loose[self._slots]
        self._keys, self._slots = merged(
            self._keys[kept], self._slots[kept], keys[small], slots[small]
        )
        self._large = np.append(self._large[~self._is_loose[self._large]], slots[~small])
        self._margin = float(reach.max(initial=self._margin * kept.any(), where=small))
        self._is_loose[:], self._loose = False, slots[:0]
