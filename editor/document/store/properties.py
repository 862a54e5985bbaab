"""The properties of objects: the one table that may hold a million records."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from editor.document.fields import Id, Properties
from editor.document.store.events import RecordChanged
from editor.document.store.history import History
from editor.document.store.indexing import among, in_blocks
from editor.document.store.table import Table
from renderer.model.arrays import Array

_AT_ONCE = 4096


class ObjectProperties(Table[int, Properties]):
    def __init__(self, history: History) -> None:
        super().__init__("object_properties", Id, Properties, history)
        self.pointing: set[int] = set()  # The objects that have a property of type `object`.

    def store(self, key: int, value: Properties | None) -> Properties | None:
        self.pointing.discard(key)
        if value and any(it.type == "object" for it in value.values()):
            self.pointing.add(key)
        return super().store(key, value)

    def of(self, ids: Array) -> dict[int, Properties]:
        """Those of some objects. It goes through the ids or the table, whichever is far shorter."""
        records = self.records
        if len(records) < len(ids) // 8:
            described = np.fromiter(records, np.int64)
            ids = described[among(described, ids)]
        return {k: records[k] for block in in_blocks(ids) for k in block.tolist() if k in records}

    def put_many(self, items: Iterable[tuple[int, Properties | None]]) -> None:
        """As `put`, for values that are already checked, with no Python object kept for each."""
        new = ((key, value or None) for key, value in items)
        changes = ((key, value) for key, value in new if value != self.records.get(key))
        while batch := dict(islice(changes, _AT_ONCE)):
            self._history.apply(ReplaceProperties(self, batch))


@dataclass
class ReplaceProperties:
    table: ObjectProperties
    values: dict[int, Properties | None]

    @property
    def target(self) -> Hashable:
        return self.table.name, np.fromiter(self.values, np.int64).tobytes()

    @property
    def weight(self) -> int:
        return 4 * len(self.values)

    def swap(self) -> RecordChanged:
        after = self.values
        self.values = {key: self.table.store(key, value) for key, value in after.items()}
        return RecordChanged(self.table.name, None, self.values, after)

    def settle(self) -> None:
        pass
