"""A form for any record, read off its fields' types and ranges."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec import inspect
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLabel

from editor.document.fields import Property, Record
from editor.ui.desk import Desk
from editor.ui.forms import controls
from editor.ui.forms.controls import MIXED, Choices, Control
from editor.ui.forms.number import Clock, Scale
from editor.ui.forms.properties import PropertyList
from editor.ui.widgets import label, spoken, tip

_LABEL_WIDTH = 92
_HOUR_FIELDS = ("sunrise", "sunset")
_MATERIAL_FIELDS = ("material", "ground", "cliff", "avoid")


class Form(Control):
    """As a control, its value is a whole record. Fields of a type with no control are left out."""

    field_edited = Signal(str, object)
    field_abandoned = Signal(str, object)
    wide = True

    def __init__(
        self,
        kind: type[Record],
        desk: Desk | None = None,
        skip: Collection[str] = (),
    ) -> None:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        grid.setColumnMinimumWidth(0, _LABEL_WIDTH)
        grid.setColumnStretch(1, 1)
        super().__init__(grid)
        self.controls: dict[str, Control] = {}
        self._labels: dict[str, QLabel] = {}
        self._kind, self._desk = kind, desk
        self.record: Any = None
        for field in _fields(kind):
            control = None if field.name in skip else self._control(field.name, field.type)
            if control:
                self._add(grid, field, control)

    def show_value(self, value: Any) -> None:
        self.record = value
        self.show_common([value])

    def show_common(self, records: Sequence[Record]) -> None:
        """Shows what several records agree on."""
        self.show_fields(
            {name: common([getattr(record, name) for record in records]) for name in self.controls}
        )

    def show_fields(self, values: Mapping[str, object]) -> None:
        for name, control in self.controls.items():
            control.show_value(values[name])

    def reveal(self, name: str, shown: bool) -> None:
        self.controls[name].setVisible(shown)
        self._labels[name].setVisible(shown)

    def edits(
        self, step: str, apply: Callable[..., object], long: Callable[[], bool] = lambda: False
    ) -> "Form":
        """Sends each edit to `apply(field=value)`. A drag shows live, and is one undo step.

        While edits are `long`, `apply` makes its own step, and hears of a drag only at its end.
        """
        desk = self._desk
        assert desk is not None
        waiting: dict[str, object] = {}

        def edit(name: str, value: object) -> None:
            with desk.guarded():
                if not long():
                    with desk.world.step(step):
                        apply(**{name: value})
                elif desk.drafting:
                    waiting[name] = value
                    desk.noticed.emit("Let go to change them all")
                else:
                    apply(**{name: value})
                    desk.noticed.emit("Changed them all")

        def abandon() -> None:
            if waiting:
                waiting.clear()
                desk.noticed.emit("Cancelled")
            desk.world.history.rewind()

        def hold(held: bool) -> None:
            desk.hold(held, step)
            while waiting:
                edit(*waiting.popitem())

        self.field_edited.connect(edit)
        self.field_abandoned.connect(abandon)
        self.held.connect(hold)
        return self

    def _add(self, grid: QGridLayout, field: inspect.Field, control: Control) -> None:
        name, line = field.name, grid.rowCount()
        notes = getattr(field.type, "extra_json_schema", None) or {}
        title = label(notes.get("title", spoken(name).replace("olor", "olour")), "dim")
        title.setBuddy(control)
        control.setAccessibleName(title.text())
        if "description" in notes:
            title.setToolTip(tip(notes["description"][:1].upper() + notes["description"][1:]))
            control.setToolTip(title.toolTip())
        grid.addWidget(title, line, 0)
        if isinstance(control, controls.Optional) and control.wide:
            grid.addWidget(control.switch, line, 1)
        grid.addWidget(control, *((line + 1, 0, 1, 2) if control.wide else (line, 1, 1, 1)))
        control.edited.connect(lambda value: self._changed(name, value, abandoned=False))
        control.abandoned.connect(lambda value: self._changed(name, value, abandoned=True))
        control.held.connect(self.held)
        self.controls[name], self._labels[name] = control, title

    def _changed(self, name: str, value: object, abandoned: bool) -> None:
        (self.field_abandoned if abandoned else self.field_edited).emit(name, value)
        if self.record is not None:
            self.record = msgspec.structs.replace(self.record, **{name: value})
            (self.abandoned if abandoned else self.edited).emit(self.record)

    def _control(self, name: str, kind: inspect.Type) -> Control | None:
        choices = self._choices(name)
        match kind:
            case inspect.Metadata(extra={"link": True}):
                return controls.ImageLink()
            case inspect.Metadata():
                return self._control(name, kind.type)
            case inspect.UnionType(types=(inner, inspect.NoneType())):
                control = self._control(name, inner)
                return control and controls.Optional(control, lambda: _initial(inner, choices))
            case inspect.UnionType():
                return self._control(name, kind.types[0])
            case inspect.LiteralType():
                declared = get_args(get_type_hints(self._kind)[name])  # msgspec sorts them.
                return controls.Choice(lambda: {value: spoken(value) for value in declared})
            case inspect.BoolType():
                return controls.Switch()
            case inspect.StrType() | inspect.IntType() if choices:
                return controls.Choice(choices)
            case inspect.IntType() | inspect.FloatType():
                return controls.Number(_scale(kind, clock=name in _HOUR_FIELDS))
            case inspect.StrType():
                return controls.Swatch() if kind.pattern else controls.Text()
            case inspect.TupleType():
                parts = [self._control("", item) for item in kind.item_types]
                return controls.Group([part for part in parts if part])
            case inspect.VarTupleType() if choices:
                return controls.Several(choices)
            case inspect.DictType(value_type=inspect.StructType(cls=cls)) if cls is Property:
                return PropertyList()
            case inspect.StructType() if issubclass(kind.cls, Record):
                return Form(kind.cls, self._desk)
        return None

    def _choices(self, name: str) -> Choices | None:
        """A field with one of these names refers to something in the world."""
        desk = self._desk
        if desk and name in _MATERIAL_FIELDS:
            return lambda: {key: key for key in sorted(desk.world.materials)}
        if desk and name == "sprite":
            return lambda: {key: key for key in sorted(desk.world.sprites)}
        if desk and name == "layer":
            kind = "ground" if "material" in self.controls else "objects"
            return lambda: {k: v.name for k, v in desk.world.layers.items() if v.kind == kind}
        return None


def common(values: Sequence[object]) -> object:
    return values[0] if all(value == values[0] for value in values) else MIXED


@cache
def _fields(kind: type[Record]) -> tuple[inspect.Field, ...]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return info.fields


def _scale(kind: inspect.IntType | inspect.FloatType, clock: bool = False) -> Scale:
    whole = isinstance(kind, inspect.IntType)
    low = kind.ge if kind.gt is None else kind.gt + (1 if whole else 0.01)
    high = kind.le if kind.lt is None else kind.lt - (1 if whole else 0.01)
    low, high = Scale.low if low is None else low, Scale.high if high is None else high
    return (
        Clock(low, high)
        if clock or (low, high, whole) == (0, 24, False)
        else Scale(low, high, whole)
    )


def _initial(kind: inspect.Type, choices: Choices | None) -> object:
    """A value for an optional field that has just been switched on."""
    match kind:
        case inspect.Metadata():
            return _initial(kind.type, choices)
        case inspect.StructType():
            return kind.cls()
        case inspect.TupleType():
            return tuple(_initial(item, None) for item in kind.item_types)
        case inspect.IntType() | inspect.FloatType():
            return _scale(kind).held(16)
    return next(iter(choices())) if choices else "#ff00ff"
