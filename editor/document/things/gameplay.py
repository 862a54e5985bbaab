"""Edits to gameplay data: custom properties and markers."""

import os
from collections.abc import Mapping
from contextlib import suppress
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from editor.document.document import Document
from editor.document.errors import Error
from editor.document.fields import Properties, Property, changed, checked
from editor.document.records import Marker
from editor.document.store.indexing import among
from editor.document.store.table import Table, new_id
from editor.document.things.group import exists

# The world or None, a sprite's name, or the id of an object, a marker or a layer.
Target = Document | str | int | None
Value = bool | int | float | str

_PLAIN_TYPES = (("bool", bool), ("int", int), ("float", float), ("string", str))


class Gameplay(Document):
    def properties(self, target: Target = None) -> dict[str, Value]:
        return {name: value.value for name, value in self.typed_properties(target).items()}

    def typed_properties(self, target: Target = None) -> Properties:
        table, key, record = self._holder(target)
        return dict(table.get(key, {}) if record is None else record.properties)

    def set_properties(self, target: Target, values: Mapping[str, object]) -> None:
        """Sets those named, and keeps the rest. None removes one."""
        properties = self._merged(self.typed_properties(target), values)
        with self.step("Set properties"):
            self._store(*self._holder(target), properties)

    def add_marker(
        self,
        kind: str,
        points: ArrayLike,
        name: str = "",
        properties: Mapping[str, object] | None = None,
    ) -> int:
        """A named point, rectangle, ellipse, polygon or line on the ground. Returns its id."""
        key = new_id()
        fields = {"kind": kind, "points": points, "name": name, "properties": properties or {}}
        with self.step("Add marker"):
            self.markers.put(key, self._marker(Marker("point", ((0, 0),)), fields))
        return key

    def edit_marker(self, marker: int, **fields: Any) -> None:
        with self.step("Edit marker"):
            self.markers.put(marker, self._marker(self.markers.require(marker), fields))

    def remove_marker(self, marker: int) -> None:
        self.markers.require(marker)
        with self.step("Remove marker"):
            self.markers.put(marker, None)
            self._release([marker])

    def _marker(self, marker: Marker, fields: dict[str, Any]) -> Marker:
        return changed(marker, "marker", **self._with_typed_properties(fields))

    def _with_typed_properties(self, fields: dict[str, Any]) -> dict[str, Any]:
        """Lets any edit of a record give its properties as plain values."""
        if "properties" not in fields:
            return fields
        return fields | {"properties": self._merged({}, fields["properties"])}

    def _merged(self, old: Properties, values: Mapping[str, object]) -> Properties:
        if not isinstance(values, Mapping):
            raise Error(f"properties: expected names and values, got {values!r:.60}")
        new = {name: _typed(name, v, old.get(name)) for name, v in values.items() if v is not None}
        for name, value in new.items():
            if value.type == "object" and value.value and not exists(self, int(value.value)):
                raise Error(f"property {name!r}: there is no object with id {value.value}")
        kept = {name: value for name, value in old.items() if name in new or name not in values}
        return checked(kept | new, Properties, "properties")

    def _holder(self, target: Target) -> tuple[Table[Any, Any], Any, Any]:
        """The table, key and record that hold a target's properties. Objects have no record."""
        if target is None or target is self:
            return self._settings, "", self.settings
        if isinstance(target, str):
            return self.own_sprites, target, self.sprite(target)
        if isinstance(target, int | np.integer):
            key = int(target)
            for table in (self.layers, self.markers):
                if key in table:
                    return table, key, table[key]
            if key in self.objects:
                return self.object_properties, key, None
        raise Error(f"there is no object, marker or layer with id {target!r:.60}")

    def _store(self, table: Table[Any, Any], key: Any, record: Any, properties: Properties) -> None:
        if record is None:
            table.put(key, properties or None)
        elif properties != record.properties:
            table.put(key, changed(record, table.name, properties=properties))

    def _release(self, ids: ArrayLike) -> None:
        """Clears the properties of things that are gone, and those that point at them."""
        owned = self.object_properties
        owned.put_many((key, None) for key in owned.of(np.asarray(ids)))
        holders: list[tuple[Table[Any, Any], Any, Any, Properties]] = [
            (owned, key, None, owned[key]) for key in owned.pointing
        ]
        table: Table[Any, Any]
        for table in (self._settings, self.own_sprites, self.layers, self.markers):
            holders += [(table, key, it, it.properties) for key, it in table.records.items()]
        pointers = [v.value for *_, held in holders for v in held.values() if v.type == "object"]
        if broken := {Property("object", key) for key in compress(pointers, among(pointers, ids))}:
            for table, key, record, held in holders:
                if cleared := {n: Property("object", 0) for n, v in held.items() if v in broken}:
                    self._store(table, key, record, held | cleared)


def _typed(name: str, value: object, old: Property | None) -> Property:
    """A plain value keeps the property's type where it fits it, so that a colour stays a colour."""
    what = f"property {name!r}"
    if isinstance(value, Property | dict):
        return checked(value, Property, what)
    if isinstance(value, os.PathLike):
        return checked({"type": "file", "value": value}, Property, what)
    value = value.item() if isinstance(value, np.generic) else value
    if old and (type(value), type(old.value)) in ((str, str), (int, int), (int, float)):
        with suppress(Error):
            return checked({"type": old.type, "value": value}, Property, what)
    for kind, plain in _PLAIN_TYPES:
        if isinstance(value, plain):
            return checked({"type": kind, "value": value}, Property, what)
    raise Error(f"{what}: expected a bool, a number, a text or a path, got {value!r:.60}")
