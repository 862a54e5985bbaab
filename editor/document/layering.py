"""Edits to the stack of layers."""

from typing import Annotated, Any

from msgspec import Meta

from editor.document.document import LayerKind
from editor.document.errors import Error
from editor.document.fields import changed, checked
from editor.document.records import Layer
from editor.document.store.table import new_id
from editor.document.things.planting import Planting


class Layering(Planting):
    def add_layer(self, name: str, kind: LayerKind = "objects", **fields: Any) -> int:
        """Objects go on top. Ground goes over the other ground, beneath the objects."""
        key, order = new_id(), self.layer_order()
        kinds = [self.layers[other].kind for other in order] + ["objects"]
        index = kinds.index("objects") if kind == "ground" else len(order)
        layer = {"name": name, "kind": kind} | self._with_typed_properties(fields)
        with self.step("Add layer"):
            if "position" not in layer:
                layer["position"] = self._position_at(order, index)
            self.layers.put(key, checked(layer, Layer, "layer"))
        return key

    def edit_layer(self, layer: int | str, **fields: Any) -> None:
        """Takes name, visible, locked, opacity, tint, y_sorted and properties."""
        key = self._layer_id(layer)
        if fields.get("kind", self.layers[key].kind) != self.layers[key].kind:
            raise Error("a layer's kind cannot change")
        self._edit(self.layers, key, "Edit layer", **self._with_typed_properties(fields))

    def move_layer(self, layer: int | str, index: int) -> None:
        """To this place in `layer_order()`, where 0 is the bottom."""
        key, order = self._layer_id(layer), self.layer_order()
        index = checked(index, Annotated[int, Meta(ge=0, lt=len(order))], "index")
        if order[index] != key:
            order.remove(key)
            with self.step("Move layer"):
                self.edit_layer(key, position=self._position_at(order, index))

    def remove_layer(self, layer: int | str) -> None:
        """With all that is on it."""
        key = self._layer_id(layer)
        kind = self.layers[key].kind
        if sum(other.kind == kind for other in self.layers.values()) == 1:
            raise Error(f"{self.layers[key].name!r} is the only layer for {kind}, and must stay")
        with self.step("Remove layer"):
            self.remove_objects(self.objects.ids[self.objects.column("layer") == key])
            for spline in [spline for spline, it in self.splines.items() if it.layer == key]:
                self.splines.put(spline, None)
            for plane, cell, _ in list(self.coverage):
                if plane[:1] == (key,):
                    self.coverage.put(plane, cell, None)
            if key in self.tiles:
                self.tiles.put(key, None)
            self.layers.put(key, None)

    def _layer_id(self, layer: int | str) -> int:
        if not isinstance(layer, str):
            self.layers.require(layer)
            return int(layer)
        for key in reversed(self.layer_order()):
            if self.layers[key].name == layer:
                return key
        raise Error(f"there is no layer {layer!r}")

    def _position_at(self, order: list[int], index: int) -> float:
        """Between its neighbours, so that no other layer's line in the file changes."""
        positions = [self.layers[key].position for key in order] or [0.0]
        below, above = [positions[0] - 2, *positions, positions[-1] + 2][index : index + 2]
        if above - below > 1e-6:
            return (below + above) / 2
        for position, key in enumerate(order):
            self.layers.put(key, changed(self.layers[key], "layer", position=position))
        return index - 0.5
