"""Edits to lamps, the day and the weather."""

from typing import Any

from msgspec.structs import asdict

from editor.document.document import named
from editor.document.fields import checked
from editor.document.light.daylight import PRESETS
from editor.document.records import Lamp
from editor.document.store.table import new_id
from editor.document.things.gameplay import Gameplay


class Lighting(Gameplay):
    def add_lamp(
        self,
        x: float,
        y: float,
        height: float | None = None,
        radius: float | None = None,
        color: str | None = None,
        **fields: Any,
    ) -> int:
        """Also takes strength, flicker and hours. Returns the lamp's id."""
        given = {"height": height, "radius": radius, "color": color}
        fields |= {name: value for name, value in given.items() if value is not None}
        key = new_id()
        with self.step("Add lamp"):
            self.lamps.put(key, checked({"x": x, "y": y} | fields, Lamp, "lamp"))
        return key

    def edit_lamp(self, lamp: int, **fields: Any) -> None:
        self.lamps.require(lamp)
        self._edit(self.lamps, lamp, "Edit lamp", **fields)

    def remove_lamp(self, lamp: int) -> None:
        self.lamps.require(lamp)
        with self.step("Remove lamp"):
            self.lamps.put(lamp, None)
            self._release([lamp])

    def edit_day(self, preset: str | None = None, **fields: Any) -> None:
        """Starts from a preset, or else from the day as it is."""
        if preset is not None:
            fields = asdict(named(PRESETS, preset, "preset")) | fields
        self._edit(self._day, "", "Edit the day", **fields)

    def edit_weather(self, **fields: Any) -> None:
        self._edit(self._weather, "", "Edit the weather", **fields)
