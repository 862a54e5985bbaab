"""Where the panels go, and remembering where the user put them."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from editor.ui.prompts import settings

Area = Qt.DockWidgetArea

# Each stack is a column's tabbed panels, with its share of the height.
_STACKS = (
    (Area.LeftDockWidgetArea, ("Tool",), 44),
    (Area.LeftDockWidgetArea, ("Palette",), 56),
    (Area.RightDockWidgetArea, ("Start", "Inspector", "Light", "Tiles"), 70),
    (Area.RightDockWidgetArea, ("Layers", "History", "Map"), 30),
)
PANELS = [title for _, titles, _ in _STACKS for title in titles]
_WIDTHS = {Area.LeftDockWidgetArea: 248, Area.RightDockWidgetArea: 276}


class Docks:
    def __init__(self, window: QMainWindow, panels: Mapping[str, QWidget]) -> None:
        self._window = window
        self._state: QByteArray | None = None  # As they were before being hidden.
        self.unlocked = False
        self.docks = {title: QDockWidget(title, window) for title in PANELS}
        for title, dock in self.docks.items():
            dock.setObjectName(title)
            dock.setWidget(panels[title])
            dock.setFeatures(dock.features() & ~dock.DockWidgetFeature.DockWidgetClosable)
        window.setTabPosition(Area.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setAnimated(False)
        self.reset()

    def reset(self) -> None:
        window, self._state = self._window, None
        for area, titles, _ in _STACKS:
            for title in titles:
                self.docks[title].setFloating(False)
                window.addDockWidget(area, self.docks[title])
                self.docks[title].show()
                if title != titles[0]:
                    window.tabifyDockWidget(self.docks[titles[0]], self.docks[title])
        tops = [self.docks[titles[0]] for _, titles, _ in _STACKS]
        for dock in tops:
            dock.raise_()
        window.resizeDocks(
            tops, [_WIDTHS[area] for area, _, _ in _STACKS], Qt.Orientation.Horizontal
        )
        heights = [window.height() * share // 100 for _, _, share in _STACKS]
        window.resizeDocks(tops, heights, Qt.Orientation.Vertical)
        self.unlock(False)

    def unlock(self, unlocked: bool) -> None:
        """Title bars take room, so they show only for dragging the panels about."""
        self.unlocked = unlocked
        for dock in self.docks.values():
            if old := dock.titleBarWidget():
                old.deleteLater()
            blank: Any = None if unlocked or dock.isFloating() else QWidget()
            dock.setTitleBarWidget(blank)

    def bring_up(self, title: str) -> None:
        self.docks[title].raise_()

    def focus(self, title: str) -> None:
        if self._state:
            self.toggle()
        self.bring_up(title)
        if panel := self.docks[title].widget():
            reachable = (
                part
                for part in (panel, *panel.findChildren(QWidget))
                if part.isVisible() and part.focusPolicy() & Qt.FocusPolicy.TabFocus
            )
            (panel.focusProxy() or next(reachable, panel)).setFocus(Qt.FocusReason.TabFocusReason)

    def toggle(self) -> None:
        if self._state:
            self._window.restoreState(self._state)
            self._state = None
        else:
            self._state = self._window.saveState()
            for dock in self.docks.values():
                dock.hide()

    def remember(self) -> None:
        settings().setValue("geometry", self._window.saveGeometry())
        settings().setValue("docks", self._state or self._window.saveState())

    def recall(self) -> None:
        if settings().contains("docks"):
            self._window.restoreGeometry(settings().value("geometry"))
            self._window.restoreState(settings().value("docks"))
            self.unlock(False)
