"""The command palette, which is also the list of shortcuts."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QDialog, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem

from editor.ui import theme
from editor.ui.menus.command import Command
from editor.ui.widgets import column, label

if TYPE_CHECKING:
    from editor.ui.window import MainWindow


class Finder(QDialog):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.setWindowTitle("Find a command")
        self._commands = [pair for pair in window.commands.listed() if pair[1].enabled(window)]
        self._matches: list[Command] = []
        self.search = QLineEdit(placeholderText="Type a command, a tool or a recent world")
        self.search.setStyleSheet("font-size: 15px; padding: 7px")
        self.list = QTreeWidget(columnCount=3)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._none = label("No command has those words.", "dim")
        self.setLayout(column(self.search, self._none, self.list, margin=10))
        self.resize(540, 440)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self.accept)
        self.list.itemClicked.connect(self.accept)
        self._filter("")

    @property
    def chosen(self) -> Command | None:
        return self._matches[self.list.currentIndex().row()] if self._matches else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _filter(self, text: str) -> None:
        text = text.strip().lower()
        found = [
            (menu, command)
            for menu, command in self._commands
            if all(word in f"{menu} {command.label}".lower() for word in text.split())
        ]
        found.sort(key=lambda pair: not pair[1].label.lower().startswith(text))
        self._matches = [command for _, command in found]
        self.list.clear()
        for menu, command in found:
            item = QTreeWidgetItem(self.list, [command.label, menu, command.shortcut])
            item.setForeground(1, QColor(theme.DIM))
            item.setForeground(2, QColor(theme.AMBER))
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self._none.setVisible(not found)
