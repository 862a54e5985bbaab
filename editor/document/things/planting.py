"""Edits to objects."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from editor.document.arguments import numbers, positions
from editor.document.errors import Error
from editor.document.fields import Color, Order, Point, checked
from editor.document.store.objects import FIELDS, new_rows, pack_color
from editor.document.things.gameplay import Gameplay
from editor.document.things.group import Group
from renderer.model.arrays import Array


class Planting(Gameplay):
    def place(
        self,
        sprite: str,
        x: float,
        y: float,
        height: float | None = None,
        altitude: float = 0,
        darkness: float = 1,
        **fields: Any,
    ) -> int:
        """Stands an object with its foot at (x, y) and returns its id."""
        return int(self.place_many(sprite, [(x, y)], height, altitude, darkness, **fields)[0])

    def place_many(
        self,
        sprite: str,
        xy: ArrayLike,
        height: ArrayLike | None = None,
        altitude: ArrayLike = 0,
        darkness: ArrayLike = 1,
        **fields: Any,
    ) -> Array:
        """As `place`, with (n, 2) feet. Each field takes one value, or one for each object."""
        rows = self.make_rows(sprite, xy, height, altitude=altitude, darkness=darkness, **fields)
        with self.step(f"Place {sprite}"):
            self.objects.put(rows)
        return rows["id"].copy()

    def make_rows(
        self, sprite: str, xy: ArrayLike, height: ArrayLike | None = None, **fields: Any
    ) -> Array:
        """The rows that `place_many` would add."""
        x, y = positions(xy, "xy").T
        if height is None:
            height = self.art_height(sprite)
        rows = new_rows(len(x))
        self._fill(
            rows, {"layer": None, "sprite": sprite, "x": x, "y": y, "height": height} | fields
        )
        return rows

    def art_height(self, sprite: str) -> float:
        """The height at which an object shows its art at the art's own size."""
        return self.art.figure(self.sprite(sprite)).height

    def edit_objects(self, ids: ArrayLike, **fields: Any) -> None:
        """Each field takes one value, or one for each id."""
        rows = self._rows(ids)
        self._fill(rows, fields)
        with self.step("Edit objects"):
            self.objects.put(rows)

    def move_objects(self, ids: ArrayLike, dx: ArrayLike, dy: ArrayLike) -> None:
        """Along the ground, all by one distance or each by its own."""
        rows = self._rows(ids)
        rows["x"] += _column(dx, "dx", len(rows))
        rows["y"] += _column(dy, "dy", len(rows))
        with self.step("Move"):
            self.objects.put(rows)

    def duplicate_objects(self, ids: ArrayLike, dx: float = 0, dy: float = 0) -> Array:
        """Copies them, with their properties. Returns the copies' ids."""
        offset: Point = checked((dx, dy), Point, "dx, dy")
        copies = Group.of(self, self._rows(ids)).copied(self).moved(*offset)
        with self.step("Duplicate"):
            copies.put(self)
        return copies.rows["id"].copy()

    def remove_objects(self, ids: ArrayLike) -> None:
        doomed = _ids(ids)
        with self.step("Delete"):
            self.objects.remove(doomed)
            if len(doomed):
                self._release(doomed)

    def _rows(self, ids: ArrayLike) -> Array:
        return self.objects.rows(_ids(ids))

    def _fill(self, rows: Array, fields: dict[str, Any]) -> None:
        for name, value in fields.items():
            if name not in FIELDS or name == "id":
                raise Error(f"objects have no field {name!r} to set")
            if name == "sprite":
                self.sprite(value)
                value = self.objects.sprite_index(value)
            elif name == "layer":
                value = self.find_layer(value, "objects")
            elif name == "tint":
                colors: list[str] = checked(
                    [value] if isinstance(value, str) else value, list[Color], name
                )
                value = [pack_color(color) for color in colors]
            elif name == "order":  # The column would wrap or truncate a bad one unseen.
                checked(np.unique(numbers(value, name)), list[Order], name)
            rows[name] = _column(value, name, len(rows))


def _column(value: object, what: str, count: int) -> Array:
    column = numbers(value, what)
    if column.ndim > 1 or column.size not in (1, count):
        raise Error(f"{what}: expected one value or {count}, got shape {column.shape}")
    return column


def _ids(ids: object) -> Array:
    array = numbers(ids.keys() if isinstance(ids, Mapping) else ids, "ids")
    if array.size and array.dtype.kind not in "iu":
        raise Error(f"ids: expected whole numbers, got {ids!r:.60}")
    return array.astype(np.int64).ravel()
