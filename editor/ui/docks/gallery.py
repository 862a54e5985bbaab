"""A grid of thumbnails, each made when it is first seen."""

import math
import time
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QIcon, QKeyEvent, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QListView

from editor.ui import thumbnails
from editor.ui.widgets import tip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

_SIDE = 48
_CELL = QSize(72, 76)
_SLICE_SECONDS = 0.015


class _Model(QAbstractListModel):
    def __init__(self, gallery: "Gallery") -> None:
        super().__init__(gallery)
        self._gallery = gallery

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._gallery.names)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        name = self._gallery.names[index.row()]
        if role == Role.DisplayRole:
            return self._gallery.caption(name)
        if role == Role.DecorationRole:
            return self._gallery.icon(name)
        if role == Role.SizeHintRole:
            return self._gallery.gridSize() - QSize(2, 2)
        return tip(self._gallery.caption(name)) if role == Role.ToolTipRole else None


class Gallery(QListView):
    chosen = Signal(str)
    opened = Signal(str)

    def __init__(self, picture: Callable[[str, int], QPixmap]) -> None:
        super().__init__(viewMode=QListView.ViewMode.IconMode, uniformItemSizes=True)
        self.names: Sequence[str] = ()
        self.caption: Callable[[str], str] = lambda name: name
        self._picture = picture
        self._icons: dict[str, QIcon] = {}
        self._deadline = math.inf  # After it, a painting leaves new thumbnails for the next.
        self._model = _Model(self)
        self.setModel(self._model)
        self.setStyleSheet("font-size: 10px")
        self.setIconSize(QSize(_SIDE, _SIDE))
        self.setGridSize(_CELL)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(lambda index: self.chosen.emit(self.names[index.row()]))
        self.doubleClicked.connect(lambda index: self.opened.emit(self.names[index.row()]))

    @property
    def current(self) -> str | None:
        index = self.currentIndex()
        return self.names[index.row()] if index.isValid() else None

    def show_names(self, names: Sequence[str], current: str | None = None) -> None:
        if names != self.names:
            self._model.beginResetModel()
            self.names = names
            self._model.endResetModel()
        if current != self.current:
            self.setCurrentIndex(self.index_of(current))

    def index_of(self, name: str | None) -> QModelIndex:
        return self._model.index(self.names.index(name)) if name in self.names else QModelIndex()

    def forget(self) -> None:
        self._icons.clear()
        self.viewport().update()

    def icon(self, name: str) -> QIcon:
        if name not in self._icons:
            if time.monotonic() > self._deadline:
                QTimer.singleShot(0, self, self.viewport().update)
                return QIcon(thumbnails.clear(_SIDE))
            self._deadline = min(self._deadline, time.monotonic() + _SLICE_SECONDS)
            ratio = self.devicePixelRatioF()
            picture = self._picture(name, round(_SIDE * ratio))
            picture.setDevicePixelRatio(ratio)
            self._icons[name] = QIcon(picture)
            self._icons[name].addPixmap(picture, QIcon.Mode.Selected)  # Or Qt would tint it.
        return self._icons[name]

    def paintEvent(self, event: QPaintEvent) -> None:
        self._deadline = math.inf
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.viewport().width() - 2
        self.setGridSize(QSize(room // max(room // _CELL.width(), 1), _CELL.height()))
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.current:
            self.chosen.emit(self.current)
        elif event.key() == Qt.Key.Key_F2 and self.current:
            self.opened.emit(self.current)
        else:
            super().keyPressEvent(event)
