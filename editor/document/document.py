"""A world's state. Its edits are in the classes that `World` is made of."""

from collections import ChainMap
from collections.abc import Mapping
from contextlib import AbstractContextManager
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal, TypeVar

from editor.document.artwork import library
from editor.document.artwork.art import Art
from editor.document.errors import Error
from editor.document.fields import Id, Name, changed, checked
from editor.document.light.day import Day, Weather
from editor.document.records import (
    Lamp,
    Layer,
    Marker,
    Material,
    Mix,
    Rule,
    Settings,
    Source,
    Spline,
    Sprite,
)
from editor.document.store.chunks import CHUNK, Chunks
from editor.document.store.events import Change, Signal
from editor.document.store.heights import Heights
from editor.document.store.history import History
from editor.document.store.objects import Objects
from editor.document.store.properties import ObjectProperties
from editor.document.store.table import Table
from renderer.model.arrays import Array
from renderer.model.rect import Rect

T = TypeVar("T")
LayerKind = Literal["ground", "objects"]

GROUND_LAYER, OBJECT_LAYER = 1, 2  # The ids of the layers that a new world starts with.
FIRST_LAYERS = {
    GROUND_LAYER: Layer("Ground", "ground", 0.0),
    OBJECT_LAYER: Layer("Objects", "objects", 1.0),
}


class Document:
    def __init__(self, width: int, height: int, ground: str | None = "grass") -> None:
        self.changed: Signal[Change] = Signal()
        self.history = History(self.changed)
        self.art = Art(lambda: self.sprites.values())
        self.tables: dict[str, Table[Any, Any]] = {}
        self.digests: dict[Path, tuple[int, int]] = {}  # Its files, as last read or written.

        # These three hold one record each, under the key "".
        self._settings: Table[str, Settings] = self._table("settings", str, Settings)
        self._day: Table[str, Day] = self._table("day", str, Day)
        self._weather: Table[str, Weather] = self._table("weather", str, Weather)

        self.own_materials: Table[str, Material] = self._table("materials", Name, Material)
        self.own_sprites: Table[str, Sprite] = self._table("sprites", Name, Sprite)
        self.layers: Table[int, Layer] = self._table("layers", Id, Layer)
        self.lamps: Table[int, Lamp] = self._table("lamps", Id, Lamp)
        self.markers: Table[int, Marker] = self._table("markers", Id, Marker)
        self.splines: Table[int, Spline] = self._table("splines", Id, Spline)
        self.mixes: Table[str, Mix] = self._table("mixes", Name, Mix)
        self.object_properties = ObjectProperties(self.history)
        self.tables[self.object_properties.name] = self.object_properties
        self.tiles: Table[int, Array] = self._table("tiles", Id, None)  # TILE arrays, by layer.
        self.sources: Table[str, Source] = self._table("source", str, Source)  # One at most, at "".
        self.rules: Table[str, Rule] = self._table("rules", Name, Rule)

        self.objects = Objects(self.history)
        self.coverage = Chunks("paint", CHUNK, self.history)  # A layer's sum is at most 65,535.
        self.heights = Heights(self.history)

        with self.step("New"):
            self._settings.put("", Settings(width, height, ground))
            if ground is not None:
                self.material(ground)
            self._day.put("", Day())
            self._weather.put("", Weather())
            for key, layer in FIRST_LAYERS.items():
                self.layers.put(key, layer)
        self.history.clear()

    @property
    def settings(self) -> Settings:
        return self._settings[""]

    @property
    def day(self) -> Day:
        return self._day[""]

    @property
    def weather(self) -> Weather:
        return self._weather[""]

    @property
    def width(self) -> int:
        return self.settings.width

    @property
    def height(self) -> int:
        return self.settings.height

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    @property
    def materials(self) -> Mapping[str, Material]:
        """The world's own, and the built-in ones that they do not replace."""
        return ChainMap(self.own_materials.records, library.materials())

    @property
    def sprites(self) -> Mapping[str, Sprite]:
        return ChainMap(self.own_sprites.records, library.sprites())

    def material(self, name: str) -> Material:
        return named(self.materials, name, "material")

    def sprite(self, name: str) -> Sprite:
        return named(self.sprites, name, "sprite")

    def layer_order(self) -> list[int]:
        """Layer ids, from the bottom up."""
        return sorted(self.layers, key=lambda key: (self.layers[key].position, key))

    def find_layer(self, layer: int | str | None, kind: LayerKind) -> int:
        """A layer's id, from its id or name.

        With None, objects go on the top object layer, and paint on the top ground layer that lies
        beneath all objects.
        """
        order = self.layer_order()
        found = [key for key in order if self.layers[key].kind == kind]
        if layer is not None:
            layer = checked(layer, int | str, "layer")
            found = [key for key in found if layer in (key, self.layers[key].name)]
        else:
            found = [key for key in found if self.layers[key].visible] or found
            if kind == "ground":
                kinds = [self.layers[key].kind for key in order] + ["objects"]
                beneath = order[: kinds.index("objects")]
                found = [key for key in found if key in beneath] or found[:1]
        if not found:
            raise Error(f"there is no {kind} layer" + ("" if layer is None else f" {layer!r}"))
        return found[-1]

    def step(self, label: str) -> AbstractContextManager[None]:
        """Makes one undo step of all the edits inside a `with` block."""
        return self.history.step(label)

    def undo(self) -> bool:
        return self.history.undo()

    def redo(self) -> bool:
        return self.history.redo()

    def _edit(self, table: Table[Any, Any], key: object, label: str, **changes: object) -> None:
        with self.step(label):
            table.put(key, changed(table[key], table.name, **changes))

    def _table(self, name: str, key_type: Any, value_type: Any) -> Table[Any, Any]:
        self.tables[name] = Table(name, key_type, value_type, self.history)
        return self.tables[name]


def named(known: Mapping[str, T], name: str, what: str) -> T:
    if isinstance(name, str) and name in known:
        return known[name]
    near = get_close_matches(str(name), known, 1)
    raise Error(f"there is no {what} {name!r}" + (f": did you mean {near[0]!r}?" if near else ""))
