"""Objects, as numpy columns: one row each, and no Python object."""

import os
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from editor.document import limits
from editor.document.errors import Error
from editor.document.fields import checked
from editor.document.records import Object
from editor.document.store.events import ObjectsChanged
from editor.document.store.history import History
from editor.document.store.indexing import copy_rows, distinct, opaque, places_in
from renderer.model.arrays import Array

FIELDS = {field.name: field for field in msgspec.structs.fields(Object)}

# `sprite` indexes Objects.sprite_names, and `tint` is 0xRRGGBBAA.
_STORAGE = {"id": "i8", "sprite": "i4", "layer": "i8", "flip": "?", "tint": "u4", "order": "i4"}
ROW = np.dtype([(name, _STORAGE.get(name, "f8")) for name in FIELDS], align=True)


def pack_color(color: str) -> int:
    return int(color[1:].ljust(8, "f"), 16)


def unpack_color(color: int) -> str:
    return f"#{color:08x}".removesuffix("ff")


def new_rows(count: int) -> Array:
    """Rows with fresh ids and every default."""
    row = np.zeros(1, ROW)
    for name, field in FIELDS.items():
        if not field.required:
            row[name] = pack_color(field.default) if name == "tint" else field.default
    rows = np.repeat(opaque(row), count).view(ROW)
    rows["id"] = np.maximum(np.frombuffer(os.urandom(8 * count), np.uint64) >> 11, 1)
    return rows


def check_rows(rows: Array) -> None:
    """Holds each column to its field's range. A NaN becomes the extreme, and fails there."""
    for name, field in FIELDS.items():
        if len(rows) and name not in ("sprite", "tint", "flip"):
            for extreme in (rows[name].min(), rows[name].max()):
                checked(extreme, field.type, f"{name} is {extreme}")


class Objects(Mapping[int, Object]):
    """Each id keeps its slot for good, so that an edit never moves other rows."""

    def __init__(self, history: History) -> None:
        self.sprite_names: list[str] = []
        self.touched: list[Array] = []  # Slots written since the spatial index last looked.
        self._sprite_indices: dict[str, int] = {}
        self._history = history
        self._rows = np.zeros(0, ROW)
        self._alive = np.zeros(0, bool)
        self._used = self._count = 0
        self._sorted_ids = self._sorted_slots = np.zeros(0, np.int64)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[int]:
        yield from self.ids.tolist()

    def __getitem__(self, key: int) -> Object:
        known = isinstance(key, int | np.integer) and 0 < key < 2**53
        rows = self.rows([key] if known else [], missing_ok=True)
        if not len(rows):
            raise KeyError(key)
        values: dict[str, Any] = dict(zip(FIELDS, rows[0].tolist(), strict=True))
        values["sprite"] = self.sprite_names[values["sprite"]]
        values["tint"] = unpack_color(values["tint"])
        return Object(**values)

    @property
    def ids(self) -> Array:
        return self.column("id")

    @property
    def slots(self) -> Array:
        return np.flatnonzero(self._alive)

    def column(self, name: str) -> Array:
        values: Array = self._rows[name][self._alive]
        return values

    def sprite_index(self, name: str) -> int:
        if name not in self._sprite_indices:
            self._sprite_indices[name] = len(self.sprite_names)
            self.sprite_names.append(str(name))  # A subclass, such as numpy's, could not be saved.
        return self._sprite_indices[name]

    def rows(self, ids: ArrayLike | None = None, missing_ok: bool = False) -> Array:
        """A copy of the rows with these ids, in their order; or of all rows."""
        if ids is None:
            return self.in_slots(self.slots)
        wanted = np.asarray(ids, np.int64).ravel()
        slots = self._find(wanted)
        present = slots >= 0
        present[present] = self._alive[slots[present]]
        if not missing_ok and not present.all():
            raise Error(f"there is no object with id {wanted[~present][0]}")
        return self.in_slots(slots[present])

    def in_slots(self, slots: Array) -> Array:
        """A copy of the rows in those of the slots that are in use."""
        return opaque(self._rows).take(slots[self._alive[slots]]).view(ROW)

    def put(self, rows: Array) -> None:
        """Adds rows, or replaces those with the same ids. Call inside a history step."""
        check_rows(rows)
        if len(rows):
            self._history.apply(ReplaceObjects(self, rows["id"].copy(), copy_rows(rows)))

    def remove(self, ids: ArrayLike) -> None:
        """Call inside a history step."""
        if len(doomed := distinct(self.rows(ids)["id"])):
            self._history.apply(ReplaceObjects(self, doomed, np.zeros(0, ROW)))

    def store(self, ids: Array, rows: Array) -> Array:
        """Puts `rows` in place of the objects `ids`, with no history. Returns the old rows."""
        slots = self._find(ids)
        old_slots = slots[slots >= 0]
        before = self.in_slots(old_slots)
        if self._count - len(before) + len(rows) > limits.OBJECTS:
            raise Error(f"a world holds at most {limits.OBJECTS:,} objects")
        if not np.array_equal(ids, rows["id"]):
            slots = self._find(rows["id"])
        slots[slots < 0] = self._allocate(int((slots < 0).sum()))
        self._alive[old_slots] = False
        opaque(self._rows)[slots] = opaque(rows)
        self._alive[slots] = True
        self._count += len(rows) - len(before)
        self.touched.append(slots)
        return before

    def _allocate(self, count: int) -> Array:
        first, self._used = self._used, self._used + count
        if self._used > len(self._rows):
            rows = np.zeros(self._used * 3 // 2 + 1024, ROW)
            opaque(rows)[:first] = opaque(self._rows)[:first]
            self._rows = rows
            self._alive = np.pad(self._alive, (0, len(rows) - len(self._alive)))
        return np.arange(first, self._used)

    def _find(self, ids: Array) -> Array:
        """Each id's slot, or -1. The newest slots are searched apart, to spare a full sort."""
        known = self._rows["id"][: self._used]
        if len(known) - len(self._sorted_ids) > len(known) // 64 + 256:
            self._sorted_slots = np.argsort(known)
            self._sorted_ids = known[self._sorted_slots]
        newest = np.argsort(known[len(self._sorted_ids) :]) + len(self._sorted_ids)
        found = np.full(len(ids), -1)
        for keys, slots in ((self._sorted_ids, self._sorted_slots), (known[newest], newest)):
            if len(keys):
                places = places_in(keys, ids)
                found = np.where(places < 0, found, slots[places])
        return found


@dataclass
class ReplaceObjects:
    objects: Objects
    ids: Array
    rows: Array  # Those of the ids that exist in the other state.

    @property
    def target(self) -> Hashable:
        return "objects", self.ids.tobytes()

    def swap(self) -> ObjectsChanged:
        after = self.rows
        self.rows = self.objects.store(self.ids, after)
        return ObjectsChanged(self.rows, after)

    def settle(self) -> None:
        pass
