"""The tool's hint or the latest notice, and where the pointer is."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStatusBar

from editor.tools.tool import Pointer
from editor.ui import theme
from editor.ui.desk import Desk
from editor.ui.widgets import ElidedLabel, label

_WALK_HINT = (
    "WASD or the arrows walk, Shift runs, E and Q fly up and down, F is the torch. Esc leaves."
)
_NOTICE_MS, _POSITION_MS = 6000, 50


class StatusBar(QStatusBar):
    def __init__(self, desk: Desk) -> None:
        super().__init__(sizeGripEnabled=False)
        self.desk = desk
        self.message = ElidedLabel()
        self.setContentsMargins(6, 0, 0, 0)
        self.position, self.count, self.zoom = (label(role="dim") for _ in range(3))
        self.addWidget(self.message, 1)
        for part, width in ((self.position, 160), (self.count, 120), (self.zoom, 46)):
            part.setFixedWidth(width)  # Or each new text would lay the window out again.
            self.addPermanentWidget(part)
        self._pointer: Pointer | None = None
        self._notice_timer = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._notice_timer.timeout.connect(self._show_hint)
        self._position_timer = QTimer(self, singleShot=True, interval=_POSITION_MS)
        self._position_timer.timeout.connect(self._show_position)
        self._hint = ""
        desk.noticed.connect(lambda text: self._notify(text, theme.TEXT))
        desk.refused.connect(lambda text: self._notify(text[:1].upper() + text[1:], theme.AMBER))
        desk.watch(self, ["tool", "display", "objects", "zoom"], self._refresh)

    def point(self, pointer: Pointer | None) -> None:
        self._pointer = pointer
        if not self._position_timer.isActive():
            self._position_timer.start()

    def _refresh(self) -> None:
        desk, count = self.desk, len(self.desk.world.objects)
        self.count.setText(f"{count:,} object" + "s" * (count != 1))
        self.zoom.setText(f"{desk.workspace.zoom:.{0 if desk.workspace.zoom > 0.1 else 1}%}")
        before, self._hint = self._hint, _WALK_HINT if desk.display.walking else desk.tool.hint
        if before != self._hint and self._notice_timer.remainingTime() < _NOTICE_MS - 500:
            self._show_hint()

    def _show_position(self) -> None:
        ground = self._pointer.ground if self._pointer else ()
        self.position.setText(
            "  ".join(f"{a} {v:.0f}" for a, v in zip("xyz", ground, strict=False))
        )

    def _show_hint(self) -> None:
        self._say(self._hint, theme.DIM)

    def _notify(self, text: str, color: str) -> None:
        self._say(text, color)
        self._notice_timer.start()

    def _say(self, text: str, color: str) -> None:
        self.message.setStyleSheet(f"color: {color}")
        self.message.setText(text)
