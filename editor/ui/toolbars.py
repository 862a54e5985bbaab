"""The tools down the side, and the most used commands along the top."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QToolBar, QToolButton, QWidget

from editor.ui.forms.controls import Choice
from editor.ui.menus import tools
from editor.ui.menus.view import PASS_NAMES

if TYPE_CHECKING:
    from editor.ui.window import MainWindow

_LEFT = ["New…", "Open…", "Save", None, "Undo", "Redo", None]
_LEFT += ["Grid", "Snap to grid", "Contours", "Lamps and markers", None]
_RIGHT = ["Hours side by side…", "Walk", None, "Find a command…"]


def add_toolbars(window: "MainWindow") -> None:
    side = _bar(window, "tools", 22)
    _add(window, side, [command.label if command else None for command in tools.CHOICES[:-1]])
    window.addToolBar(Qt.ToolBarArea.LeftToolBarArea, side)

    top, desk = _bar(window, "commands", 18), window.desk
    _add(window, top, _LEFT)
    shown = Choice(lambda: PASS_NAMES)
    shown.setFixedWidth(124)
    shown.setToolTip("What the canvas shows (1, 2, 3…)")
    shown.edited.connect(lambda name: desk.set_display(show=name))
    desk.watch(shown, ["display"], lambda: shown.show_value(desk.display.show))
    top.addWidget(shown)
    gap = QWidget()
    gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    top.addWidget(gap)
    _add(window, top, _RIGHT)
    for name in filter(None, _RIGHT):
        if isinstance(made := top.widgetForAction(window.commands[name]), QToolButton):
            made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    window.addToolBar(top)


def _bar(window: "MainWindow", name: str, side: int) -> QToolBar:
    bar = QToolBar(window, movable=False, iconSize=QSize(side, side))
    bar.setObjectName(name)
    return bar


def _add(window: "MainWindow", bar: QToolBar, labels: list[str | None]) -> None:
    for name in labels:
        if name:
            bar.addAction(window.commands[name])
        else:
            bar.addSeparator()
