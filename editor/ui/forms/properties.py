"""The editor of a user's own typed properties."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QLineEdit, QMenu

from editor.document.fields import Properties, Property
from editor.ui.forms.controls import MIXED, Control, Number, Swatch, Switch, Text
from editor.ui.forms.number import Scale
from editor.ui.widgets import button, column, emptied, icon_button, label, tip

# Each type's name on screen, its control and its first value.
_TYPES: dict[Any, tuple[str, Callable[[], Control], Any]] = {
    "string": ("Text", Text, ""),
    "bool": ("Yes or no", Switch, True),
    "int": ("Whole number", lambda: Number(Scale(-(2**53), 2**53, whole=True)), 0),
    "float": ("Number", lambda: Number(Scale(-1e300, 1e300)), 0.0),
    "color": ("Colour", Swatch, "#ffffff"),
    "file": ("File", Text, ""),
    "object": ("Object id", lambda: Number(Scale(0, 2**53 - 1, whole=True)), 0),
}


class PropertyList(Control):
    wide = True

    def __init__(self) -> None:
        self._grid = QGridLayout()
        self._grid.setSpacing(4)
        self._note = label("They differ. An edit here replaces them all.", "dim", wrap=True)
        self.add_button = button("Add a property", lambda: None)
        super().__init__(column(self._note, self._grid, self.add_button), self.add_button)
        self.rows: dict[str, tuple[QLineEdit, Control]] = {}
        self._properties: Properties = {}
        self.menu = QMenu(self)
        for kind, (text, _, _) in _TYPES.items():
            self.menu.addAction(text, partial(self._add, kind))
        self.add_button.setMenu(self.menu)

    def show_value(self, value: Any) -> None:
        self._note.setVisible(value is MIXED)
        before, self._properties = self._properties, {} if value is MIXED else value
        if _outline(before) != _outline(self._properties):
            self._lay_out()
        for name, entry in self._properties.items():
            self.rows[name][1].show_value(entry.value)

    def _lay_out(self) -> None:
        emptied(self._grid)
        self.rows = {}
        for line, (name, entry) in enumerate(self._properties.items()):
            self._add_row(line, name, entry.type)

    def _add_row(self, line: int, name: str, kind: Any) -> None:
        text, make, _ = _TYPES[kind]
        title, control = QLineEdit(name, maxLength=256), make()
        title.setToolTip(tip(f"{name}: {text}"))
        title.setCursorPosition(0)
        title.editingFinished.connect(lambda: self._rename(name, title))

        def having(value: Any) -> Properties:
            return self._properties | {name: Property(kind, value)}

        control.edited.connect(lambda value: self._set(having(value)))
        control.abandoned.connect(lambda value: self.abandoned.emit(having(value)))
        control.held.connect(self.held)
        remove = icon_button("close", f"Remove {name}", lambda: self._remove(name))
        for place, widget in enumerate((title, control, remove)):
            self._grid.addWidget(widget, line, place)
            self._grid.setColumnStretch(place, place < 2)
        self.rows[name] = title, control

    def _add(self, kind: Any) -> None:
        names = (f"property_{number}" for number in range(1, len(self._properties) + 2))
        name = next(name for name in names if name not in self._properties)
        self._set(self._properties | {name: Property(kind, _TYPES[kind][2])})
        self.rows[name][0].setFocus()
        self.rows[name][0].selectAll()

    def _rename(self, old: str, title: QLineEdit) -> None:
        new = title.text().strip()
        if old in self._properties and new and new not in self._properties:
            self._set({new if name == old else name: v for name, v in self._properties.items()})
            self.rows[new][1].setFocus()
        else:
            title.setText(old)

    def _remove(self, doomed: str) -> None:
        self._set({name: entry for name, entry in self._properties.items() if name != doomed})

    def _set(self, properties: Properties) -> None:
        self.show_value(properties)
        self.edited.emit(properties)


def _outline(properties: Properties) -> dict[str, str]:
    return {name: entry.type for name, entry in properties.items()}
