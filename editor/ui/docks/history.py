"""Every undo step. Choosing one goes back or forward to it."""

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget

from editor.document.store.history import Step
from editor.ui import theme
from editor.ui.desk import Desk


class HistoryPanel(QListWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.setAccessibleName("History")
        self.setUniformItemSizes(True)
        self.desk = desk
        self._listed: list[Step] = []
        self._position = 0
        self.addItem("As opened")
        self.currentRowChanged.connect(self._go_to)
        desk.watch(self, ["history"], self._refresh)

    def _refresh(self) -> None:
        history = self.desk.world.history
        self.blockSignals(True)
        while self._listed and history.steps[len(self._listed) - 1 :][:1] != self._listed[-1:]:
            self.takeItem(len(self._listed))
            self._listed.pop()
        self.addItems([step.label for step in history.steps[len(self._listed) :]])
        self._listed = list(history.steps)
        for line in range(min(self._position, history.position), self.count()):
            undone = line > history.position
            self.item(line).setForeground(
                QColor(theme.DIM).darker(140) if undone else QColor(theme.TEXT)
            )
        self._position = history.position
        self.setCurrentRow(history.position)
        self.blockSignals(False)

    def _go_to(self, position: int) -> None:
        if position >= 0:
            with self.desk.guarded():
                self.desk.go_to_step(position)
            self._refresh()  # It may have been stopped on the way.
