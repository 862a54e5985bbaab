"""What an edit tells its listeners. Undo and redo raise the same events."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from renderer.model.arrays import Array
from renderer.model.rect import Rect

T = TypeVar("T")


@dataclass(frozen=True)
class RecordChanged:
    table: str
    key: Any  # None for the properties of many objects: the two below are then dicts by id.
    before: Any  # None where there was no record, or is none now.
    after: Any


@dataclass(frozen=True)
class ObjectsChanged:
    before: Array  # The rows that went, and the rows that came.
    after: Array


@dataclass(frozen=True)
class GroundChanged:
    store: str  # "paint" or "heights"
    region: Rect


@dataclass(frozen=True)
class ArtChanged:
    """An image file changed on disk. The world itself did not."""

    link: str


Change = RecordChanged | ObjectsChanged | GroundChanged | ArtChanged


class Signal(Generic[T]):
    def __init__(self) -> None:
        self._listeners: list[Callable[[T], object]] = []

    def connect(self, listener: Callable[[T], object]) -> None:
        self._listeners.append(listener)

    def disconnect(self, listener: Callable[[T], object]) -> None:
        self._listeners.remove(listener)

    def emit(self, event: T) -> None:
        for listener in tuple(self._listeners):
            listener(event)
