"""What the tools lay down: materials, sprites and the scatter mix."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLineEdit, QMenu, QStackedWidget, QTabBar, QWidget

from editor.document.tiling.tiles import TILE_GROUP
from editor.ui import thumbnails
from editor.ui.desk import Desk
from editor.ui.docks.gallery import Gallery
from editor.ui.docks.mix import MixPage, with_species
from editor.ui.forms.controls import Choice
from editor.ui.widgets import column, icon_button, label, row

Kind = Literal["material", "sprite"]

_PAGES = {"material": "Ground", "sprite": "Sprites", "mix": "Mix"}
_OWN = "Your art"
_SPACING = 0.6  # Of a sprite's width.


class ArtPage(QWidget):
    asked = Signal(str, str)  # "add", "edit" or "remove"; and the name.

    def __init__(self, desk: Desk, kind: Kind) -> None:
        super().__init__()
        self.desk, self.kind = desk, kind
        self._group = ""
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.groups = Choice(lambda: {"": "All"} | {name: name for name in self._grouped()})
        self.gallery = Gallery(self._picture)
        self.gallery.setAccessibleName(_PAGES[kind])
        self.gallery.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._none = label(
            "Nothing has that name. Drop a PNG on the window to add it.", "dim", True
        )
        add = icon_button("add", f"Add your own {kind}s", lambda: self.asked.emit("add", ""))
        top = row(self.search, self.groups, add)
        top.setStretch(0, 1)
        top.setStretch(1, 1)
        self.setLayout(column(top, self._none, self.gallery))
        self.groups.setVisible(kind == "sprite")
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(lambda: self._refresh())
        self.search.returnPressed.connect(self._choose_first)
        self.groups.edited.connect(self._show_group)
        self.gallery.chosen.connect(self.choose)
        self.gallery.opened.connect(lambda name: self.asked.emit("edit", name))
        self.gallery.customContextMenuRequested.connect(self._offer)
        desk.watch(self, [f"{kind}s", "art"], self.gallery.forget)
        desk.watch(self, [f"{kind}s", kind], self._refresh)

    def choose(self, name: str) -> None:
        """Also takes up a tool that uses it."""
        desk = self.desk
        setattr(desk.workspace, self.kind, name)
        if desk.tool.uses != self.kind:
            desk.take_tool_for(self.kind)

    def reveal(self, name: str) -> None:
        """Chooses it, and lifts any filter that would hide it."""
        self._group = ""
        self.search.clear()
        self.choose(name)

    @property
    def _own(self) -> Mapping[str, Any]:
        return self.desk.world.tables[f"{self.kind}s"]

    def _grouped(self) -> dict[str, list[str]]:
        """The world's own art comes first. A map's loose tiles are not for placing."""
        groups: dict[str, list[str]] = {}
        records = getattr(self.desk.world, f"{self.kind}s")
        for name in dict.fromkeys([*sorted(self._own, key=_in_counting_order), *records]):
            groups.setdefault(getattr(records[name], "group", "") or _OWN, []).append(name)
        groups.pop(TILE_GROUP, None)
        return groups

    def _refresh(self) -> None:
        groups, words = self._grouped(), self.search.text().lower().split()
        self._group = self._group if self._group in groups else ""
        names = [
            name
            for group, members in groups.items()
            if self._group in ("", group)
            for name in members
            if all(word in f"{name} {group}".lower() for word in words)
        ]
        self.groups.show_value(self._group)
        self.gallery.show_names(names, getattr(self.desk.workspace, self.kind))
        self._none.setVisible(not names)

    def _show_group(self, group: str) -> None:
        self._group = group
        self._refresh()

    def _choose_first(self) -> None:
        if self.gallery.names:
            self.reveal(self.gallery.names[0])

    def _picture(self, name: str, side: int) -> QPixmap:
        world = self.desk.world
        if name not in getattr(world, f"{self.kind}s"):  # Undone, and the list has yet to hear.
            return QPixmap()
        if self.kind == "material":
            return thumbnails.of_material(world, world.material(name), side)
        return thumbnails.of_pixels(world.art.pixels(world.sprite(name)), side)

    def _scatter(self, name: str) -> None:
        """Starts a mix, spaced to suit the art."""
        workspace, world = self.desk.workspace, self.desk.world
        width = int(world.art.pixels(world.sprite(name))[..., 3].any(0).sum())
        spacing = min(max(round(_SPACING * width), 4), 4096)
        size = (1.0, 1.0) if world.settings.pixel_art else workspace.mix.size
        workspace.mix = replace(workspace.mix, species={name: 1.0}, spacing=spacing, size=size)
        self.desk.take_tool_for("mix")

    def _offer(self, position: QPoint) -> None:
        if (name := self.gallery.current) is None:
            return
        menu, workspace = QMenu(self), self.desk.workspace
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Edit…", lambda: self.asked.emit("edit", name))
        if self.kind == "sprite":
            menu.addAction("Scatter only this", lambda: self._scatter(name))
            menu.addAction("Add to the mix", lambda: with_species(workspace, name, 1.0))
        if name in self._own:
            menu.addAction("Remove", lambda: self.asked.emit("remove", name))
        menu.popup(self.gallery.mapToGlobal(position))


def _in_counting_order(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name.lower())


class Palette(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.materials, self.sprites = ArtPage(desk, "material"), ArtPage(desk, "sprite")
        self.mix = MixPage(desk)
        self.tabs, self._pages = QTabBar(), QStackedWidget()
        self.tabs.setObjectName("pages")
        for title, page in zip(
            _PAGES.values(), (self.materials, self.sprites, self.mix), strict=True
        ):
            self.tabs.addTab(title)
            self._pages.addWidget(page)
        self.setLayout(column(self.tabs, self._pages, margin=6))
        self.tabs.currentChanged.connect(self._turn_to)
        self.tabs.tabBarClicked.connect(self._clicked)
        self.tabs.setCurrentIndex(1)
        desk.touched.connect(self._touched)

    def _turn_to(self, index: int) -> None:
        self._pages.setCurrentIndex(index)
        self.setFocusProxy(self._pages.currentWidget() or self.tabs)

    def _clicked(self, index: int) -> None:
        if self._pages.widget(index) is self.mix and self.desk.tool.uses != "mix":
            self.desk.take_tool_for("mix")

    def _touched(self, topic: str) -> None:
        if topic == "tool" and self.desk.tool.uses:
            self.tabs.setCurrentIndex(list(_PAGES).index(self.desk.tool.uses))
