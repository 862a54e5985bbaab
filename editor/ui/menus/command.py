"""What a command is, and the actions and menus that are made from a table of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from editor.ui.theme import icon
from editor.ui.widgets import finish_typing, literal, tip

if TYPE_CHECKING:
    from editor.ui.window import MainWindow


@dataclass(frozen=True)
class Command:
    label: str
    run: Callable[["MainWindow"], object]
    keys: str = ""  # Its shortcuts, with "; " between them.
    icon: str = ""
    checked: Callable[["MainWindow"], bool] | None = None
    enabled: Callable[["MainWindow"], object] = lambda window: True
    anytime: bool = False  # It may run in the middle of a gesture.

    @property
    def shortcut(self) -> str:
        first = QKeySequence(self.keys.partition("; ")[0])
        return first.toString(QKeySequence.SequenceFormat.NativeText)


@dataclass(frozen=True)
class Menu:
    """Entries that a function gives are listed afresh each time. None is a separator."""

    title: str
    entries: Sequence["Command | Menu | None"] | Callable[["MainWindow"], Sequence[Command]]


class Commands:
    def __init__(self, window: "MainWindow", menus: Sequence[Menu]) -> None:
        self._window, self._menus = window, menus
        self._actions: dict[str, tuple[Command, QAction]] = {}
        for menu in menus:
            self._fill(window.menuBar().addMenu(menu.title), menu)
        window.desk.touched.connect(self._touched)
        self._show_checks()

    def __getitem__(self, label: str) -> QAction:
        return self._actions[label][1]

    def listed(self) -> Iterator[tuple[str, Command]]:
        """Every command, after the title of its menu."""
        pending = list(self._menus)
        while pending:
            menu = pending.pop(0)
            for entry in menu.entries(self._window) if callable(menu.entries) else menu.entries:
                if isinstance(entry, Menu):
                    pending.append(entry)
                elif entry:
                    yield menu.title.replace("&", ""), entry

    def run(self, command: Command) -> None:
        desk = self._window.desk
        if (command.anytime or not desk.busy) and not desk.lent:
            finish_typing(self._window)
            with desk.guarded():
                if command.enabled(self._window):
                    command.run(self._window)
        self._show_checks()

    def _fill(self, shown: QMenu, menu: Menu) -> None:
        if callable(entries := menu.entries):
            shown.aboutToShow.connect(lambda: self._refill(shown, entries(self._window)))
            return
        made = []
        for entry in entries:
            if isinstance(entry, Menu):
                self._fill(shown.addMenu(entry.title), entry)
            elif entry:
                self._actions[entry.label] = entry, self._action(entry, shown)
                self._window.addAction(self[entry.label])
                made.append(entry)
            else:
                shown.addSeparator()
        # Greyed out only while on show, so that a shortcut never meets a stale state.
        shown.aboutToShow.connect(lambda: self._enable(made, truly=True))
        shown.aboutToHide.connect(lambda: self._enable(made, truly=False))

    def _refill(self, shown: QMenu, commands: Sequence[Command]) -> None:
        shown.clear()
        for command in commands:
            self._action(command, shown)
        if not commands:
            shown.addAction("None yet").setEnabled(False)

    def _action(self, command: Command, menu: QMenu) -> QAction:
        action = menu.addAction(literal(command.label))
        action.setShortcuts(QKeySequence.listFromString(command.keys) if command.keys else [])
        keys = f" ({command.shortcut})" if command.keys else ""
        action.setToolTip(tip(command.label + keys))
        action.setCheckable(command.checked is not None)
        if command.icon:
            action.setIcon(icon(command.icon))
        action.triggered.connect(lambda: self.run(command))
        return action

    def _enable(self, commands: Sequence[Command], truly: bool) -> None:
        self._show_checks()
        for command in commands:
            self[command.label].setEnabled(not truly or bool(command.enabled(self._window)))

    def _show_checks(self) -> None:
        for command, action in self._actions.values():
            if command.checked:
                action.setChecked(command.checked(self._window))

    def _touched(self, topic: str) -> None:
        if topic in ("tool", "display", "snap", "world"):
            self._show_checks()
