"""Edits to objects."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from editor.document.document import Document
from editor.document.errors import Error
from editor.document.fields import Color, checked
from editor.document.objects import FIELDS, new_rows, pack_color
from renderer.model.arrays import Array


class Planting(Document):
    def place(
        self, sprite: str, x: float, y: float, height: float | None = None, **fields: Any
    ) -> int:
        """Stands an object with its foot at (x, y) and returns its id."""
        return int(self.place_many(sprite, [(x, y)], height, **fields)[0])

    def place_many(
        self, sprite: str, xy: ArrayLike, height: ArrayLike | None = None, **fields: Any
    ) -> Array:
        """As `place`, with (n, 2) feet. Each field takes one value, or one for each object."""
        rows = self.make_rows(sprite, xy, height, **fields)
        with self.step(f"Place {sprite}"):
            self.objects.put(rows)
        return rows["id"].copy()

    def make_rows(
        self, sprite: str, xy: ArrayLike, height: ArrayLike | None = None, **fields: Any
    ) -> Array:
        """The rows that `place_many` would add."""
        feet = numbers(xy, "xy")
        if feet.size and (feet.ndim != 2 or feet.shape[1] != 2):
            raise Error(f"xy: expected an array of shape (n, 2), got {feet.shape}")
        x, y = feet.reshape(-1, 2).T
        if height is None:
            height = self.art.figure(self.sprite(sprite)).height
        rows = new_rows(len(x))
        self._fill(
            rows, {"layer": None, "sprite": sprite, "x": x, "y": y, "height": height} | fields
        )
        return rows

    def edit_objects(self, ids: ArrayLike, **fields: Any) -> None:
        """Each field takes one value, or one for each id."""
        rows = self.objects.rows(ids)
        self._fill(rows, fields)
        with self.step("Edit objects"):
            self.objects.put(rows)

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
                colors: list[str] = checked(np.atleast_1d(value), list[Color], name)
                value = [pack_color(color) for color in colors]
            column = numbers(value, name)
            if column.ndim > 1 or column.size not in (1, len(rows)):
                raise Error(f"{name}: expected one value or {len(rows)}, got shape {column.shape}")
            rows[name] = column


def numbers(value: object, what: str) -> Array:
    """An array of finite numbers, or an Error that names `what`."""
    try:
        array = np.asarray(value)
    except ValueError:
        raise Error(f"{what}: expected rows of equal length") from None
    if array.dtype.kind not in "biuf" or not np.isfinite(array).all():
        raise Error(f"{what}: expected finite numbers, got {value!r:.60}")
    return array
