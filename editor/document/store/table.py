"""Records by key."""

import secrets
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, TypeVar, cast

import msgspec
import numpy as np

from editor.document.errors import Error
from editor.document.fields import checked
from editor.document.store.events import RecordChanged
from editor.document.store.history import History

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


def new_id() -> int:
    """Random, so that two branches of one world do not hand out the same id."""
    return secrets.randbelow(2**53 - 1) + 1


class Table(Mapping[K, V]):
    def __init__(self, name: str, key_type: Any, value_type: Any, history: History) -> None:
        """With no `value_type`, values are stored unchecked."""
        self.name, self.key_type, self.value_type = name, key_type, value_type
        self.records: dict[K, V] = {}
        self._history = history

    def __getitem__(self, key: K) -> V:
        return self.records[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self.records)

    def __len__(self) -> int:
        return len(self.records)

    def require(self, key: object) -> V:
        """The record under an id that a user gave."""
        if not isinstance(key, int | np.integer) or key not in self.records:
            raise Error(f"there is no {self.name.removesuffix('s')} with id {key!r:.60}")
        return self.records[cast(K, key)]

    def store(self, key: K, value: V | None) -> V | None:
        """With no check, history or event, as readers of files do. Returns the old record."""
        before = self.records.pop(key, None)
        if value is not None:
            self.records[key] = value
        return before

    def put(self, key: K, value: V | None) -> None:
        """Checks and stores a record, or with None removes it. Call inside a history step."""
        key = checked(key, self.key_type, f"{self.name} key")
        if self.value_type is None:
            self._history.apply(ReplaceRecord(self, key, value))
            return
        if value is not None:
            value = checked(value, self.value_type, self.name)
        if value != self.get(key):
            self._history.apply(ReplaceRecord(self, key, value))


@dataclass
class ReplaceRecord(Generic[K, V]):
    table: Table[K, V]
    key: K
    value: V | None

    @property
    def target(self) -> Hashable:
        return self.table.name, self.key

    @property
    def weight(self) -> int:
        return 20

    def swap(self) -> RecordChanged:
        after, self.value = self.value, self.table.store(self.key, self.value)
        return RecordChanged(self.table.name, self.key, self.value, after)

    def settle(self) -> None:
        pass


def packed_batches(records: dict[Any, Any]) -> Iterator[bytes]:
    """As maps in MessagePack. One call for a million would keep the GIL."""
    items = iter(records.items())
    while batch := dict(islice(items, 1024)):
        yield msgspec.msgpack.encode(batch)
