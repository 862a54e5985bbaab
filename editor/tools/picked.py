"""The selected objects by slot, so that a million of them cost a frame no more than a few."""

from functools import cached_property

import numpy as np

from editor.document.store.objects import Objects
from renderer.model.arrays import Array


class Picked:
    def __init__(self, objects: Objects, slots: Array) -> None:
        self._objects, self.slots = objects, slots

    def among(self, slots: Array) -> Array:
        """Those of some slots that are selected."""
        return np.asarray(slots[self._marks.take(slots, mode="clip")])

    @cached_property
    def outermost(self) -> Array:
        """The slots of those that reach farthest west, north, east and south."""
        slots = np.flatnonzero(self._marks)
        x, y, height = (self._objects.column(name, slots) for name in ("x", "y", "height"))
        return np.asarray(slots[[x.argmin(), (y - height).argmin(), x.argmax(), y.argmax()]])

    def moved(self) -> None:
        vars(self).pop("outermost", None)

    @cached_property
    def _marks(self) -> Array:
        """The last is never set, and stands for the slots that are made later."""
        marks = np.zeros(self._objects.capacity + 1, bool)
        marks[self.slots] = True
        return marks
