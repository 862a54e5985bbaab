"""A number that is dragged like a slider, or clicked and typed."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit

from editor.document.errors import Error
from editor.document.light.day import format_time, parse_time
from editor.ui import theme

_CLICK_SLOP = 3


@dataclass(frozen=True)
class Scale:
    """How a range is shown and dragged. A wide range from about zero is logarithmic."""

    low: float = -1e15
    high: float = 1e15
    whole: bool = False

    @property
    def span(self) -> float:
        return self.high - self.low

    @property
    def logarithmic(self) -> bool:
        wide = self.span > 400 or (self.low, self.high) == (0, 100)
        return (self.low >= 0 and wide) or 0 < 100 * self.low <= self.high

    @property
    def knee(self) -> float:
        return min(self.span / 1000, 16)

    def fraction(self, value: float) -> float:
        """How full the bar is."""
        if self.logarithmic:
            return math.log1p((value - self.low) / self.knee) / math.log1p(self.span / self.knee)
        return (value - self.low) / self.span if 0 < self.span <= 400 else 0.0

    def dragged(self, value: float, pixels: float) -> float:
        if self.logarithmic:
            step = (value - self.low + self.knee) / 100
            value += 100 * step * math.expm1(min(pixels / 100, 20))
        else:
            step = min(self.span / 150, 1)
            value += step * pixels
        return self.held(round(value, max(-math.floor(math.log10(max(step, 1e-3))), 0)))

    def stepped(self, value: float, steps: int) -> float:
        moved = self.dragged(value, steps)
        return self.held(value + steps) if self.whole and moved == value else moved

    def held(self, value: float) -> float:
        value = min(max(value, self.low), self.high)
        return round(value) if self.whole else value

    def format(self, value: float) -> str:
        return str(round(value)) if self.whole else f"{value:.3f}".rstrip("0").rstrip(".")

    def parse(self, text: str) -> float:
        value = float(text.replace(",", "."))
        if not math.isfinite(value):
            raise ValueError(text)
        return self.held(value)


class Clock(Scale):
    def format(self, value: float) -> str:
        return "24:00" if value == 24 else format_time(value)

    def parse(self, text: str) -> float:
        return self.held(parse_time(text) or (24.0 if text.strip().startswith("24") else 0.0))


class NumberEdit(QLineEdit):
    edited = Signal(object)
    held = Signal(bool)
    abandoned = Signal(object)  # Esc ended a drag that began at this value.

    def __init__(self, scale: Scale) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter, placeholderText="mixed")
        self.scale = scale
        self.value: float | None = None
        self._grip: tuple[float, float] | None = (
            None  # The pointer's x and the value, at the press.
        )
        self._dragging = False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        self.editingFinished.connect(self._take_text)

    def sizeHint(self) -> QSize:
        return QSize(56, super().sizeHint().height())

    def show_value(self, value: float | None) -> None:
        self.value = value
        if not (self.hasFocus() and self.isModified()):
            self.setText("" if value is None else self.scale.format(value))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            filled = 0 if self.value is None else self.scale.fraction(self.value)
            for color, part in ((theme.FIELD, 1), (theme.VIOLET, filled * self.isEnabled())):
                painter.setClipRect(QRectF(0, 0, self.width() * part, self.height()))
                painter.setBrush(QColor(color))
                painter.drawRoundedRect(self.rect(), 4, 4)
        super().paintEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.hasFocus() or event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
        else:
            self._grip = event.position().x(), self.scale.held(self.value or 0)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            if self.hasFocus():
                super().mouseMoveEvent(event)
            return
        pixels = event.position().x() - self._grip[0]
        if not self._dragging and abs(pixels) > _CLICK_SLOP:
            self._dragging = True
            self.grabKeyboard()
            self.held.emit(True)
        if self._dragging:
            fine = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._set(self.scale.dragged(self._grip[1], pixels / (5 if fine else 1)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grip and not self._dragging:
            self.setFocus()
            self.selectAll()
        self._let_go()

    def hideEvent(self, event: QHideEvent) -> None:
        self._let_go()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._grip and self._dragging:
            if event.key() == Qt.Key.Key_Escape:
                self.show_value(self._grip[1])
                self.abandoned.emit(self._grip[1])
                self._let_go()
            return
        steps = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        if steps:
            self._take_text()
            far = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._set(
                self.scale.stepped(self.scale.held(self.value or 0), steps * (10 if far else 1))
            )
            return
        if event.key() == Qt.Key.Key_Escape:
            self.setModified(False)
            self.show_value(self.value)
        super().keyPressEvent(event)

    def _let_go(self) -> None:
        dragging, self._grip, self._dragging = self._dragging, None, False
        if dragging:
            self.releaseKeyboard()
            self.held.emit(False)

    def _take_text(self) -> None:
        if self.isModified():
            self.setModified(False)
            try:
                self._set(self.scale.parse(self.text()))
            except (ValueError, Error):
                self.show_value(self.value)

    def _set(self, value: float) -> None:
        differs = value != self.value
        self.show_value(value)
        if differs:
            self.edited.emit(value)
