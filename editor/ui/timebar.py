"""Play, the typed time and the timeline, beneath the canvas."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolButton, QWidget

from editor.ui import theme
from editor.ui.desk import Desk
from editor.ui.forms.number import Clock, NumberEdit
from editor.ui.theme import icon
from editor.ui.timeline import Timeline, set_hour
from editor.ui.widgets import row


class TimeBar(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.play = QToolButton()
        self.play.setIconSize(QSize(22, 22))
        self.play.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clock = NumberEdit(Clock(0, 24))
        self.clock.setFixedWidth(70)
        self.clock.setStyleSheet(f"font-size: 16px; font-weight: bold; background: {theme.FIELD}")
        self.clock.setAccessibleName("Time")
        self.clock.setToolTip("Type a time such as 17:30, 5:30pm or 17.5 (T)")
        for signal in (self.clock.edited, self.clock.abandoned):
            signal.connect(lambda hour: set_hour(desk, hour))
        self.clock.held.connect(desk.set_drafting)
        self.timeline = Timeline(desk)
        self.setLayout(row(self.play, self.clock, self.timeline, margin=4, spacing=6))
        desk.touched.connect(self._touched)
        self._touched("hour")

    def play_with(self, action: QAction) -> None:
        self.play.setDefaultAction(action)
        action.toggled.connect(lambda playing: action.setIcon(icon("pause" if playing else "play")))

    def type_time(self) -> None:
        self.clock.setFocus()
        self.clock.selectAll()

    def _touched(self, topic: str) -> None:
        if topic in ("hour", "world"):
            self.clock.show_value(self.desk.workspace.hour)
