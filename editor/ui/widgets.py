"""Small parts that panels and dialogs share. Text given to them is never read as markup."""

import html
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from editor.ui.theme import icon

Part = QWidget | QLayout | None  # None is a stretch.


def tip(text: str) -> str:
    """Text for a tooltip, where Qt would guess at markup."""
    spacing = "pre-wrap" if len(text) > 60 else "pre"
    return f'<p style="white-space: {spacing}">{html.escape(text)}</p>'


def literal(text: str) -> str:
    """Text for a menu or a button, where & would mark a mnemonic."""
    return text.replace("&", "&&")


def spoken(name: str) -> str:
    return name.replace("_", " ").capitalize()


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


def button(text: str, run: Callable[[], object]) -> QPushButton:
    made = QPushButton(literal(text), autoDefault=False)
    made.clicked.connect(lambda: run())
    return made


def icon_button(name: str, text: str, run: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setToolTip(tip(text))
    made.setAccessibleName(text)
    made.setIcon(icon(name))
    made.setIconSize(QSize(16, 16))
    made.clicked.connect(lambda: run())
    return made


def row(*parts: Part, margin: int = 0, spacing: int = 4) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def boxed(layout: QLayout) -> QWidget:
    box = QWidget()
    box.setLayout(layout)
    return box


def finish_typing(window: QWidget) -> None:
    """A field that is still being typed in gives up its value."""
    if isinstance(field := window.focusWidget(), QLineEdit):
        field.editingFinished.emit()


def emptied(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


class Scroller(QScrollArea):
    """A column that scrolls up and down, and is never narrower than what it holds."""

    def __init__(self, margin: int = 8) -> None:
        super().__init__(widgetResizable=True)
        self._margin = margin
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def fill(self, *parts: Part) -> None:
        if old := self.takeWidget():
            old.deleteLater()  # One of its controls may still be delivering a signal.
        self.setWidget(boxed(column(*parts, None, margin=self._margin)))
        self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        inner = self.widget()
        width = inner.minimumSizeHint().width() if inner else 0
        return QSize(width + self.verticalScrollBar().sizeHint().width(), 60)


class ElidedLabel(QLabel):
    """One line that takes the room there is. The whole of it is in its tooltip."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setToolTip(tip(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)
