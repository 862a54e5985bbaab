"""Edits to lamps, the day and the weather."""

from typing import Any

from editor.document.fields import checked
from editor.document.gameplay import Gameplay, record_in
from editor.document.records import Lamp
from editor.document.table import new_id


class Lighting(Gameplay):
    def add_lamp(self, x: float, y: float, **fields: Any) -> int:
        """Takes height, radius, color, strength, flicker and hours. Returns the lamp's id."""
        key = new_id()
        with self.step("Add lamp"):
            self.lamps.put(key, checked({"x": x, "y": y} | fields, Lamp, "lamp"))
        return key

    def edit_lamp(self, lamp: int, **fields: Any) -> None:
        self._edit(self.lamps, lamp, "Edit lamp", **fields)

    def remove_lamp(self, lamp: int) -> None:
        record_in(self.lamps, lamp)
        with self.step("Remove lamp"):
            self.lamps.put(lamp, None)
            self._release([lamp])

    def edit_day(self, **fields: Any) -> None:
        self._edit(self._day, "", "Edit the day", **fields)

    def edit_weather(self, **fields: Any) -> None:
        self._edit(self._weather, "", "Edit the weather", **fields)
