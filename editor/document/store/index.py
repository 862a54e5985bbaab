"""Finds the objects near a place without looking at the rest."""

from collections.abc import Callable

import numpy as np

from editor.document.store.indexing import distinct, runs
from editor.document.store.objects import Objects
from renderer.model.arrays import Array
from renderer.model.rect import Rect

_CELL = 128
_SIDE = 1 << 15  # Cells in a row: enough for every legal coordinate.
_LARGE = 512  # Objects that reach farther are always candidates, and do not widen every search.
_MOST_LOOSE = 8_000


class SpatialIndex:
    """Slots sorted by grid cell, and a loose list of those that have changed since the sort."""

    def __init__(self, objects: Objects, reach: Callable[[Array], Array]) -> None:
        """`reach` bounds how far each row extends from the ground under its foot, on any axis."""
        self._objects, self._reach = objects, reach
        self._keys = self._slots = self._loose = np.zeros(0, np.int64)
        self._is_loose = np.zeros(0, bool)
        self._margin = 0.0
        self._settled = 0
        self._stale = True

    def invalidate(self) -> None:
        self._stale = True

    def candidates(
        self, rect: Rect, slide: tuple[float, float], slack: float, low: float, high: float
    ) -> Array:
        """Slots of all objects that may have a point with (x, y) + z * slide in `rect`.

        The ground's height lies between `low` and `high`.
        """
        self._catch_up()
        margin = self._margin
        feet = rect.swept(slide, -high - margin, margin - low).grown(margin * (1 + slack))
        corners = np.clip(np.floor(np.array(feet) / _CELL) + _SIDE // 2, 0, _SIDE - 1).astype(int)
        rows = np.arange(corners[1], corners[3] + 1) * _SIDE
        starts = np.searchsorted(self._keys, rows + corners[0])
        counts = np.searchsorted(self._keys, rows + corners[2], "right") - starts
        slots = self._slots[runs(starts, counts)]
        return np.concatenate([slots[~self._is_loose[slots]], self._loose])

    def _catch_up(self) -> None:
        touched = self._objects.touched
        if touched and not self._stale:
            self._loose = distinct(np.concatenate([self._loose, *touched]))
            self._is_loose[self._loose[self._loose < len(self._is_loose)]] = True
            self._stale = len(self._loose) > self._settled + _MOST_LOOSE
        touched.clear()
        if self._stale:
            self._rebuild()

    def _rebuild(self) -> None:
        slots = self._objects.slots
        rows = self._objects.in_slots(slots)
        reach = self._reach(rows)
        small = reach <= _LARGE
        column, row = (np.floor(rows[axis][small] / _CELL).astype(np.int64) for axis in "xy")
        keys = (row + _SIDE // 2) * _SIDE + column + _SIDE // 2
        order = np.argsort(keys)
        self._keys, self._slots, self._loose = keys[order], slots[small][order], slots[~small]
        self._is_loose = np.zeros(slots.max(initial=0) + 1, bool)
        self._margin = float(reach[small].max(initial=0))
        self._settled, self._stale = len(self._loose), False
