"""The sun, the day's keyframes and the weather."""

from msgspec.structs import asdict

from editor.document.light.day import Day, Key, Weather
from editor.document.light.daylight import PRESETS
from editor.ui import timeline
from editor.ui.desk import Desk
from editor.ui.docks.compass import Compass
from editor.ui.forms.controls import Choice
from editor.ui.forms.form import Form
from editor.ui.widgets import Scroller, button, column, icon_button, label, row

_PATH_FIELDS = {
    "arc": ("sunrise", "sunset", "noon_elevation"),
    "latitude": ("latitude", "day_of_year"),
}


class LightPanel(Scroller):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        desk.watch(self, ["day", "weather", "key"], self._refresh)
        desk.watch(self, ["day", "hour", "sun"], self._show_sun)

    def _build(self) -> None:
        """When it is first seen, since its many controls would slow every start."""
        desk = self.desk
        self.compass = Compass(desk)
        self._angles = label(role="dim")
        self._follow = button("Follow clock", lambda: timeline.set_hour(desk, desk.workspace.hour))
        self.presets = Choice(lambda: {name: name for name in PRESETS})
        self.presets.box.setPlaceholderText("Custom")
        self.presets.setAccessibleName("Day preset")
        self.presets.edited.connect(self._use_preset)
        self.key = Form(Key, desk, skip=["hour"])
        self.key.edits("Edit keyframe", lambda **fields: timeline.edit_key(desk, **fields))
        self._no_key = label("Click a diamond on the timeline to edit its colours.", "dim", True)
        self._remove = icon_button("remove", "Remove it", lambda: timeline.remove_key(desk))
        add = icon_button("add", "Add a keyframe at this hour", self._add_key)
        self.day = Form(Day, desk).edits("Edit the day", lambda **f: desk.world.edit_day(**f))
        self.weather = Form(Weather, desk)
        self.weather.edits("Edit the weather", lambda **f: desk.world.edit_weather(**f))
        self.fill(
            row(self.compass, column(self.presets, self._angles, self._follow, None), spacing=8),
            row(label("Keyframe", "heading"), None, add, self._remove),
            self._no_key,
            self.key,
            label("Day", "heading"),
            self.day,
            label("Weather", "heading"),
            self.weather,
        )

    def _refresh(self) -> None:
        if not self.widget():
            self._build()
        day, key = self.desk.world.day, timeline.chosen_key(self.desk)
        self.presets.show_value(next((name for name in PRESETS if PRESETS[name] == day), ""))
        self.day.show_value(day)
        for path, names in _PATH_FIELDS.items():
            for name in names:
                self.day.reveal(name, day.path == path)
        self.weather.show_value(self.desk.world.weather)
        self._no_key.setVisible(key is None)
        self.key.setVisible(key is not None)
        self._remove.setEnabled(key is not None and len(day.keys) > 1)
        if key is not None:
            self.key.show_value(day.keys[key])

    def _show_sun(self) -> None:
        azimuth, elevation = self.compass.sun
        self._angles.setText(f"Azimuth {azimuth:.0f}°\nElevation {elevation:.0f}°")
        self._follow.setEnabled(self.desk.workspace.sun is not None)

    def _use_preset(self, name: str) -> None:
        with self.desk.guarded(), self.desk.world.step(f"{name} day"):
            self.desk.world.edit_day(**asdict(PRESETS[name]))

    def _add_key(self) -> None:
        with self.desk.guarded():
            timeline.add_key(self.desk)
