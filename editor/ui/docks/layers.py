"""The layers, top one first."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QDropEvent, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTreeWidget, QTreeWidgetItem, QWidget

from editor.document.document import LayerKind
from editor.ui.desk import Desk
from editor.ui.forms.number import NumberEdit, Scale
from editor.ui.theme import icon
from editor.ui.widgets import column, icon_button, label, row, tip

NAME, VISIBLE, LOCKED = range(3)


class LayerList(QTreeWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__(columnCount=3)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.desk = desk
        self.keys: list[int] = []
        self.setAccessibleName("Layers")
        self.setIconSize(QSize(17, 17))
        self.setDragDropMode(QTreeWidget.DragDropMode.InternalMove)
        self.setEditTriggers(QTreeWidget.EditTrigger.EditKeyPressed)
        header = self.header()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(26)
        header.setDefaultSectionSize(27)
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        self.itemClicked.connect(self._clicked)
        self.itemDoubleClicked.connect(self._double_clicked)
        self.itemChanged.connect(
            lambda item: self.edit_layer(self._key(item), name=item.text(NAME))
        )
        self.currentItemChanged.connect(self._chosen)

    @property
    def current(self) -> int:
        return self.keys[max(self.currentIndex().row(), 0)]

    def refresh(self) -> None:
        world, workspace = self.desk.world, self.desk.workspace
        active = (
            world.find_layer(workspace.object_layer, "objects"),
            world.find_layer(workspace.ground_layer, "ground"),
        )
        current = self.current if self.keys and self.current in world.layers else active[0]
        self.keys = world.layer_order()[::-1]
        self.blockSignals(True)
        while self.topLevelItemCount() > len(self.keys):
            self.takeTopLevelItem(0)
        for line, key in enumerate(self.keys):
            self._describe(self.topLevelItem(line) or QTreeWidgetItem(self), key, key in active)
        self.setCurrentIndex(self.model().index(self.keys.index(current), NAME))
        self.blockSignals(False)

    def edit_layer(self, key: int, **fields: object) -> None:
        with self.desk.guarded():
            self.desk.world.edit_layer(key, **fields)

    def move_to(self, line: int) -> None:
        if 0 <= line < len(self.keys):
            with self.desk.guarded():
                self.desk.world.move_layer(self.current, len(self.keys) - 1 - line)
            self.refresh()

    def dropEvent(self, event: QDropEvent) -> None:
        line = self.indexAt(event.position().toPoint()).row()
        event.setDropAction(Qt.DropAction.IgnoreAction)  # The world moves it, not the list.
        self.move_to(line % len(self.keys))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and (item := self.currentItem()):
            shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._clicked(item, LOCKED if shift else VISIBLE)
        else:
            super().keyPressEvent(event)

    def _describe(self, item: QTreeWidgetItem, key: int, active: bool) -> None:
        layer, font = self.desk.world.layers[key], self.font()
        font.setBold(active)
        item.setFlags((item.flags() | Qt.ItemFlag.ItemIsEditable) & ~Qt.ItemFlag.ItemIsDropEnabled)
        item.setText(NAME, layer.name)
        item.setFont(NAME, font)
        item.setIcon(NAME, icon(layer.kind))
        item.setIcon(VISIBLE, icon("visible" if layer.visible else "hidden"))
        item.setIcon(LOCKED, icon("locked" if layer.locked else "unlocked"))
        item.setToolTip(NAME, tip(f"{layer.name}\nTools work on the bold layers. F2 renames."))
        item.setToolTip(VISIBLE, "Show or hide (Space)")
        item.setToolTip(LOCKED, "Lock or unlock (Shift+Space)")

    def _key(self, item: QTreeWidgetItem) -> int:
        return self.keys[self.indexOfTopLevelItem(item)]

    def _clicked(self, item: QTreeWidgetItem, place: int) -> None:
        key = self._key(item)
        layer = self.desk.world.layers[key]
        if place == VISIBLE:
            self.edit_layer(key, visible=not layer.visible)
        elif place == LOCKED:
            self.edit_layer(key, locked=not layer.locked)
        else:
            self.activate(key)
            self.desk.inspect("layers", key)

    def _double_clicked(self, item: QTreeWidgetItem, place: int) -> None:
        if place == NAME:
            self.editItem(item, NAME)
        else:
            self._clicked(item, place)

    def _chosen(self, item: QTreeWidgetItem | None) -> None:
        if item and self.currentColumn() == NAME and self._key(item) in self.desk.world.layers:
            self.activate(self._key(item))

    def activate(self, key: int) -> None:
        ground = self.desk.world.layers[key].kind == "ground"
        setattr(self.desk.workspace, "ground_layer" if ground else "object_layer", key)


class LayersPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.list = layers = LayerList(desk)
        self.opacity = NumberEdit(Scale(0, 1))
        self.opacity.setAccessibleName("Opacity")
        self.opacity.setFixedWidth(70)
        self.opacity.edited.connect(lambda value: layers.edit_layer(layers.current, opacity=value))
        self.opacity.held.connect(lambda held: desk.hold(held, "Edit layer"))
        self.opacity.abandoned.connect(lambda: desk.world.history.rewind())
        add, menu = icon_button("add", "Add a layer", lambda: None), QMenu(self)
        menu.addAction(icon("objects"), "Layer of objects", lambda: self.add("objects"))
        menu.addAction(icon("ground"), "Layer of ground", lambda: self.add("ground"))
        add.setMenu(menu)
        add.setPopupMode(add.ToolButtonPopupMode.InstantPopup)
        up = icon_button("up", "Move up", lambda: layers.move_to(layers.currentIndex().row() - 1))
        down = icon_button(
            "down", "Move down", lambda: layers.move_to(layers.currentIndex().row() + 1)
        )
        self.remove = remove = icon_button("remove", "Remove the layer and all on it", self._remove)
        self.setLayout(
            column(
                layers,
                row(add, up, down, remove, None, label("Opacity", "dim"), self.opacity, spacing=3),
                margin=6,
            )
        )
        self.setFocusProxy(layers)
        layers.currentItemChanged.connect(lambda: self._show_opacity())
        desk.watch(self, ["layers", "ground_layer", "object_layer"], self._refresh)

    def add(self, kind: LayerKind) -> None:
        world = self.desk.world
        number = 1 + sum(layer.kind == kind for layer in world.layers.values())
        with self.desk.guarded():
            key = world.add_layer(f"{kind.capitalize()} {number}", kind)
            self.list.refresh()
            self.list.setCurrentIndex(self.list.model().index(self.list.keys.index(key), NAME))

    def _remove(self) -> None:
        desk, key = self.desk, self.list.current
        with desk.guarded():
            desk.workspace.edit("Remove layer", lambda _: desk.world.remove_layer(key))
        self.list.refresh()

    def _refresh(self) -> None:
        self.list.refresh()
        self._show_opacity()

    def _show_opacity(self) -> None:
        if layer := self.desk.world.layers.get(self.list.current):
            self.opacity.show_value(layer.opacity)
