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
from editor.document.store.indexing import copy_rows, distinct, in_blocks, merged, places_in
from renderer.model.arrays import Array, opaque

FIELDS = {field.name: field for field in msgspec.structs.fields(Object)}

# `sprite` indexes Objects.sprite_names, and `tint` is 0xRRGGBBAA.
_STORAGE = {"id": "i8", "sprite": "i4", "layer": "i8", "flip": "?", "tint": "u4", "order": "i4"}
ROW = np.dtype([(name, _STORAGE.get(name, "f8")) for name in FIELDS], align=True)

_RANGED = [name for name in FIELDS if name not in ("sprite", "tint", "flip")]
_LEAST_REMEMBERED = 2000


def pack_color(color: str) -> int:
    return int(color[1:].ljust(8, "f"), 16)


def unpack_color(color: int) -> str:
    return f"#{color:08x}".removesuffix("ff")


def new_ids(count: int) -> Array:
    return np.asarray(np.maximum(np.frombuffer(os.urandom(8 * count), np.uint64) >> 11, 1))


def new_rows(count: int) -> Array:
    """Rows with fresh ids and every default."""
    row = np.zeros(1, ROW)
    for name, field in FIELDS.items():
        if not field.required:
            row[name] = pack_color(field.default) if name == "tint" else field.default
    rows = np.repeat(opaque(row), count).view(ROW)
    rows["id"] = new_ids(count)
    return rows


def room_for(count: int) -> Array:
    """Blank rows, with some to spare. They take no memory until they are written."""
    return np.zeros(count * 3 // 2 + 1024, ROW)


def check_rows(rows: Array) -> None:
    """Holds each column to its field's range. A NaN becomes the extreme, and fails there."""
    blocks = [[(it[name].min(), it[name].max()) for name in _RANGED] for it in in_blocks(rows)]
    for name, ends in zip(_RANGED, zip(*blocks, strict=True), strict=False):
        for extreme in (np.min(ends), np.max(ends)):
            checked(extreme, FIELDS[name].type, f"{name} is {extreme}")


class Objects(Mapping[int, Object]):
    """Each id keeps its slot for good, so that an edit never moves other rows."""

    def __init__(self, history: History) -> None:
        self.sprite_names: list[str] = []
        self.touched: list[Array] = []  # Slots written since the spatial index last looked.
        self._sprite_indices: dict[str, int] = {}
        self._history = history
        self._rows = np.zeros(1, ROW)
        self._alive = np.zeros(1, bool)
        self._used = self._count = 0
        self._sorted_ids = self._sorted_slots = np.zeros(0, np.int64)
        self._found = self._sorted_ids, self._sorted_slots  # The last long look-up, and its answer.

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

    @property
    def capacity(self) -> int:
        """More than any slot."""
        return len(self._rows)

    def column(self, name: str, slots: Array | None = None) -> Array:
        """One field of every object, or of what these slots hold or last held."""
        values: Array = self._rows[name][self._alive if slots is None else slots]
        return values

    def in_use(self, slots: Array) -> Array:
        used: Array = self._alive[slots] & (slots >= 0)
        return used

    def ids_in(self, slots: Array) -> Array:
        """As the column of ids, but it spares the next edit of them a search."""
        ids = self.column("id", slots)
        self._remember(ids, slots)
        return ids

    def sprite_index(self, name: str) -> int:
        if name not in self._sprite_indices:
            self._sprite_indices[name] = len(self.sprite_names)
            self.sprite_names.append(str(name))  # A subclass, such as numpy's, could not be saved.
        return self._sprite_indices[name]

    def rows(self, ids: ArrayLike | None = None, missing_ok: bool = False) -> Array:
        """A copy of the rows with these ids, in their order; or of all rows."""
        return self.in_slots(self.slots if ids is None else self._slots_in_use(ids, missing_ok))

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
        if len(doomed := self.ids_in(distinct(self._slots_in_use(ids)))):
            self._history.apply(ReplaceObjects(self, doomed, np.zeros(0, ROW)))

    def store(self, ids: Array, rows: Array) -> Array:
        """Puts `rows` in place of the objects `ids`, with no history. Returns the old rows."""
        slots = self.slots_of(ids)
        old_slots = slots[slots >= 0]
        before = self.in_slots(old_slots)
        if self._count - len(before) + len(rows) > limits.OBJECTS:
            raise Error(f"a world holds at most {limits.OBJECTS:,} objects")
        if not np.array_equal(ids, rows["id"]):
            self.touched.append(old_slots)
            slots = self.slots_of(rows["id"])
        slots[slots < 0] = self._allocate(int((slots < 0).sum()))
        self._alive[old_slots] = False
        opaque(self._rows)[slots] = opaque(rows)
        self._alive[slots] = True
        self._count += len(rows) - len(before)
        self.touched.append(slots)
        self._remember(rows["id"], slots)
        return before

    def adopt(self, room: Array, count: int) -> None:
        """Fills an empty world with no copy. The first `count` rows of `room` are its objects."""
        assert not self._used
        self._rows, self._alive = room, np.zeros(len(room), bool)
        self._alive[:count] = True
        self._used = self._count = count
        self.touched.append(np.arange(count))

    def sort_ids(self) -> None:
        """Done when needed. The newest slots are left to be searched apart while they are few."""
        first = len(self._sorted_ids)
        if self._used - first > self._used // 64 + 256:
            fresh = self._rows["id"][first : self._used].copy(), np.arange(first, self._used)
            self._sorted_ids, self._sorted_slots = merged(
                self._sorted_ids, self._sorted_slots, *fresh
            )

    def slots_of(self, ids: Array) -> Array:
        """Each id's slot, or -1 if it has never had one."""
        if np.array_equal(ids, self._found[0]):
            return self._found[1].copy()
        self.sort_ids()
        known = self._rows["id"][: self._used]
        newest = np.argsort(known[len(self._sorted_ids) :]) + len(self._sorted_ids)
        found = np.full(len(ids), -1)
        for keys, slots in ((self._sorted_ids, self._sorted_slots), (known[newest], newest)):
            if len(keys):
                places = places_in(keys, ids)
                found = np.where(places < 0, found, slots[places])
        self._remember(ids, found)
        return found

    def _slots_in_use(self, ids: ArrayLike, missing_ok: bool = False) -> Array:
        wanted = np.asarray(ids, np.int64).ravel()
        slots = self.slots_of(wanted)
        present = self.in_use(slots)
        if not missing_ok and not present.all():
            raise Error(f"there is no object with id {wanted[~present][0]}")
        return np.asarray(slots[present])

    def _allocate(self, count: int) -> Array:
        first, self._used = self._used, self._used + count
        if self._used > len(self._rows):
            rows = room_for(self._used)
            opaque(rows)[:first] = opaque(self._rows)[:first]
            self._rows = rows
            self._alive = np.pad(self._alive, (0, len(rows) - len(self._alive)))
        return np.arange(first, self._used)

    def _remember(self, ids: Array, slots: Array) -> None:
        """An edit, its journal entry and its undo all look for the same crowd."""
        if len(ids) >= _LEAST_REMEMBERED and slots.min() >= 0:
            self._found = ids.copy(), slots.copy()


@dataclass
class ReplaceObjects:
    objects: Objects
    ids: Array
    rows: Array  # Those of the ids that exist in the other state.

    @property
    def target(self) -> Hashable:
        return "objects", self.ids.tobytes()

    @property
    def weight(self) -> int:
        return len(self.ids) + 100

    def swap(self) -> ObjectsChanged:
        after = self.rows
        self.rows = self.objects.store(self.ids, after)
        return ObjectsChanged(self.rows, after)

    def settle(self) -> None:
        pass
