"""The fields of what is selected; of a chosen layer or material; or else of the world."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from typing import Any

from PySide6.QtWidgets import QWidget

from editor.document.fields import Properties, Record
from editor.document.progress import Progress
from editor.document.records import Lamp, Layer, Marker, Material, Object, Settings, Spline
from editor.document.store.indexing import in_blocks
from editor.tools.workspace import MANY, Selection
from editor.ui.desk import Desk
from editor.ui.forms.controls import MIXED
from editor.ui.forms.form import Form, common
from editor.ui.widgets import ElidedLabel, Scroller, boxed, column, label
from renderer.model.arrays import Array

_MANY_APART = 5000  # Properties are set one object at a time.
_MOST_COMPARED = 100_000  # Past this many objects, every field reads "mixed" without a look.


class Described(Record, frozen=True):
    """An object's properties, which are kept apart from its row."""

    properties: Properties


@dataclass(frozen=True)
class _Kind:
    noun: str
    record: type[Record]
    edit: str  # The method of World that changes one.
    skip: Collection[str] = ()


_KINDS = {
    "lamps": _Kind("lamp", Lamp, "edit_lamp"),
    "markers": _Kind("marker", Marker, "edit_marker", ["kind"]),
    "splines": _Kind("path", Spline, "edit_spline"),
    "layers": _Kind("layer", Layer, "edit_layer", ["kind", "position"]),
    "materials": _Kind("material", Material, "edit_material"),
}


class Section(QWidget):
    def __init__(self, *forms: Form) -> None:
        super().__init__()
        self.title = ElidedLabel("heading")
        self.forms = forms
        self.setLayout(column(self.title, *forms))


class Inspector(Scroller):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.sections: dict[str, Section] = {}  # Each is made when first needed.
        self._stack = column(spacing=12)
        self._hint = label(
            "Select objects, lamps or markers to edit them here, one or many at once.", "dim", True
        )
        self.fill(boxed(self._stack), self._hint)
        topics = ["selection", "subject", "objects", "object_properties", "settings", *_KINDS]
        desk.watch(self, topics, self._refresh)

    def _refresh(self) -> None:
        shown = [name for name in _KINDS if self._show_records(name)]
        if self._show_objects():
            shown.append("objects")
        self._hint.setVisible(not shown)
        if not shown:
            self._show_world()
        for name, section in self.sections.items():
            section.setVisible(name in (shown or ["settings"]))

    def _section(self, name: str, *makers: Callable[[], Form]) -> Section:
        if name not in self.sections:
            self.sections[name] = Section(*(make() for make in makers))
            self._stack.insertWidget(0 if name == "objects" else -1, self.sections[name])
        return self.sections[name]

    def _form(
        self, kind: type[Record], step: str, edit: Callable[..., object], skip: Collection[str] = ()
    ) -> Callable[[], Form]:
        return lambda: Form(kind, self.desk, skip).edits(step, edit)

    def _records(self, name: str) -> dict[Any, Any]:
        desk, table = self.desk, getattr(self.desk.world, name)
        keys = getattr(desk.workspace.selection, name, ())
        if desk.subject:
            keys = [desk.subject[1]] if desk.subject[0] == name else []
        return {key: table[key] for key in keys if key in table}

    def _show_records(self, name: str) -> bool:
        kind, records = _KINDS[name], self._records(name)
        if records:
            edit = partial(self._edit_records, name)
            section = self._section(
                name, self._form(kind.record, f"Edit {kind.noun}", edit, kind.skip)
            )
            first = next(iter(records))
            section.title.setText(
                first if isinstance(first, str) else _counted(len(records), kind.noun)
            )
            section.forms[0].show_common(list(records.values()))
        return bool(records)

    def _edit_records(self, name: str, **fields: object) -> None:
        for key in self._records(name):
            getattr(self.desk.world, _KINDS[name].edit)(key, **fields)

    def _ids(self) -> Array:
        return (Selection() if self.desk.subject else self.desk.workspace.selection).objects

    def _show_objects(self) -> bool:
        world, ids = self.desk.world, self._ids()
        if not len(ids):
            return False
        section = self._section(
            "objects",
            partial(self._objects_form, Object, "Edit objects", self._edit_objects, MANY),
            partial(self._objects_form, Described, "Set properties", self._describe, _MANY_APART),
        )
        values: dict[str, Any] = dict.fromkeys([*section.forms[0].controls, "properties"], MIXED)
        if len(ids) <= _MOST_COMPARED:
            rows, first = world.objects.rows(ids), world.objects[ids[0]]
            for name in section.forms[0].controls:
                if (rows[name] == rows[name][0]).all():
                    values[name] = getattr(first, name)
            held = list(world.object_properties.of(ids).values())
            values["properties"] = common(held + [{}] * (len(held) < len(ids)))
        for form in section.forms:
            form.show_fields(values)
        section.title.setText(values["sprite"] if len(ids) == 1 else _counted(len(ids), "object"))
        return True

    def _objects_form(
        self, kind: type[Record], step: str, edit: Callable[..., None], many: int
    ) -> Form:
        """`edit` takes a Progress and the fields. For `many` objects it is a job."""

        def long() -> bool:
            return len(self._ids()) >= many

        def apply(**fields: object) -> None:
            self.desk.workspace.edit(step, partial(edit, **fields), long())

        return Form(kind, self.desk, ["id"]).edits(step, apply, long)

    def _edit_objects(self, progress: Progress, **fields: Any) -> None:
        self.desk.world.edit_objects(self._ids(), **fields)

    def _describe(self, progress: Progress, properties: Properties) -> None:
        world, ids = self.desk.world, self._ids()
        table, first = world.object_properties, int(ids[0])
        world.set_properties(first, dict.fromkeys(table.get(first, {})) | properties)
        for done, block in enumerate(blocks := list(in_blocks(ids))):
            progress(done / len(blocks))
            table.put_many(zip(block.tolist(), repeat(table.get(first))))

    def _show_world(self) -> None:
        def edit(**fields: object) -> None:
            self.desk.world.edit_settings(**fields)

        world = self.desk.world
        make = self._form(Settings, "Edit settings", edit, ["width", "height"])
        section = self._section("settings", make)
        section.title.setText(f"World, {world.width:,} by {world.height:,}")
        section.forms[0].show_value(world.settings)


def _counted(count: int, noun: str) -> str:
    return noun.capitalize() if count == 1 else f"{count:,} {noun}s"
