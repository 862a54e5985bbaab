"""What the scatter brush plants: species and their weights, spacing, and presets."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QLabel, QMenu

from editor.document.fields import changed
from editor.document.records import Mix
from editor.document.things.scatter import PRESETS
from editor.document.tiling.tiles import TILE_GROUP
from editor.tools.workspace import Workspace
from editor.ui import prompts, thumbnails
from editor.ui.desk import Desk
from editor.ui.forms.controls import Choice
from editor.ui.forms.form import Form
from editor.ui.forms.number import NumberEdit, Scale
from editor.ui.widgets import ElidedLabel, Scroller, button, emptied, icon_button, literal, row

_CHIP = 24


class MixPage(Scroller):
    def __init__(self, desk: Desk) -> None:
        super().__init__(margin=0)
        self.desk = desk
        self.presets = Choice(lambda: {name: name for name in self._known()})
        self.presets.box.setPlaceholderText("Custom mix")
        self.presets.setAccessibleName("Mix preset")
        self.presets.edited.connect(self._use_preset)
        self.weights: dict[str, NumberEdit] = {}
        self._species = QGridLayout()
        self._species.setSpacing(3)
        self._forget = icon_button("remove", "Remove this saved mix", self._remove_preset)
        add, self.menu = button("Add a species", lambda: None), QMenu(self)
        add.setMenu(self.menu)
        self.menu.aboutToShow.connect(self._list_sprites)
        self.form = Form(Mix, desk)
        self.form.field_edited.connect(self._edit)
        self.form.field_abandoned.connect(self._edit)
        self.keep = icon_button("save", "Save this mix with the world", self._save_preset)
        self.fill(row(self.presets, self.keep, self._forget), self._species, add, self.form)
        self.setFocusProxy(self.presets)
        desk.watch(self, ["sprites", "art"], self._forget_rows)
        desk.watch(self, ["mix", "mixes", "sprites", "art"], self._refresh)

    def _forget_rows(self) -> None:
        emptied(self._species)
        self.weights = {}

    def _known(self) -> dict[str, Mix]:
        return {**PRESETS, **self.desk.world.mixes}

    def _preset(self) -> str:
        known = self._known()
        return next(
            (name for name in reversed(known) if known[name] == self.desk.workspace.mix), ""
        )

    def _refresh(self) -> None:
        mix = self.desk.workspace.mix
        self.presets.show_value(self._preset())
        self._forget.setEnabled(self._preset() in self.desk.world.mixes)
        self.form.show_value(mix)
        if list(mix.species) != list(self.weights):
            emptied(self._species)
            self.weights = {
                name: self._add_row(line, name) for line, name in enumerate(mix.species)
            }
        for name, weight in mix.species.items():
            self.weights[name].show_value(weight)

    def _add_row(self, line: int, name: str) -> NumberEdit:
        desk, chip, title = self.desk, QLabel(), ElidedLabel()
        if name in desk.world.sprites:
            side = round(_CHIP * self.devicePixelRatioF())
            picture = thumbnails.of_pixels(desk.world.art.pixels(desk.world.sprite(name)), side)
            picture.setDevicePixelRatio(self.devicePixelRatioF())
            chip.setPixmap(picture)
        title.setText(name)
        weight = NumberEdit(Scale(0, 100))
        weight.setToolTip("How often it is planted, beside the others")
        for signal in (weight.edited, weight.abandoned):
            signal.connect(partial(with_species, desk.workspace, name))
        remove = icon_button(
            "close", f"Remove {name}", lambda: with_species(desk.workspace, name, None)
        )
        for place, part in enumerate((chip, title, weight, remove)):
            self._species.addWidget(part, line, place)
            self._species.setColumnStretch(place, part in (title, weight))
        return weight

    def _list_sprites(self) -> None:
        self.menu.clear()
        groups: dict[str, QMenu] = {}
        for name, sprite in self.desk.world.sprites.items():
            if sprite.group == TILE_GROUP:
                continue
            if sprite.group not in groups:
                groups[sprite.group] = self.menu.addMenu(literal(sprite.group or "Your art"))
            groups[sprite.group].addAction(
                literal(name), partial(with_species, self.desk.workspace, name, 1.0)
            )

    def _edit(self, name: str, value: Any) -> None:
        with self.desk.guarded():
            self.desk.workspace.mix = changed(self.desk.workspace.mix, "mix", **{name: value})

    def _use_preset(self, name: str) -> None:
        self.desk.workspace.mix = self._known()[name]

    def _save_preset(self) -> None:
        if name := prompts.name(self, "Save the mix", self._preset()):
            with self.desk.guarded():
                self.desk.world.save_mix(name, self.desk.workspace.mix)

    def _remove_preset(self) -> None:
        with self.desk.guarded():
            self.desk.world.remove_mix(self._preset())


def with_species(workspace: Workspace, name: str, weight: float | None) -> None:
    """Sets a species' weight in the mix, or with None takes it out."""
    species = {k: v for k, v in (workspace.mix.species | {name: weight}).items() if v is not None}
    workspace.mix = changed(workspace.mix, "mix", species=species)
