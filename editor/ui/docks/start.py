"""The samples and the recent files, beside the world that is already open."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPixmap,
)
from PySide6.QtWidgets import QPushButton, QSizePolicy

from editor.ui import recent, theme
from editor.ui.widgets import Scroller, button, label, literal, row, spoken, tip

if TYPE_CHECKING:
    from editor.ui.window import MainWindow

_MOST_RECENT = 5
_CARD_HEIGHT = 76
_TIPS = (
    "Drag the bar under the picture, and every shadow moves.\n"
    "B paints, S scatters trees and W goes for a walk.\n"
    "Drop a PNG or a Tiled map on the window.\n"
    "Ctrl+K finds any command."
)


class StartPanel(Scroller):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self._window = window
        self.links: dict[Path, QPushButton] = {}
        window.desk.watch(self, ["file"], self._refresh)

    def _refresh(self) -> None:
        commands, self.links = self._window.commands, {}
        files = [self._linked(path, _recent_link(path)) for path in recent.files()[:_MOST_RECENT]]
        self.fill(
            row(
                button("New world…", lambda: commands["New…"].trigger()),
                button("Open…", lambda: commands["Open…"].trigger()),
            ),
            *([label("Recent", "heading"), *files] if files else []),
            label("Samples", "heading"),
            *(self._linked(path, SampleCard(path)) for path in recent.samples()),
            label("Try", "heading"),
            *(label(line, "dim", wrap=True) for line in _TIPS.splitlines()),
        )

    def _linked(self, path: Path, link: QPushButton) -> QPushButton:
        link.clicked.connect(lambda: self._window.files.open(path))
        link.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.links[path] = link
        return link


class SampleCard(QPushButton):
    """A sample's picture, with its name on it."""

    def __init__(self, path: Path) -> None:
        super().__init__(spoken(path.stem))
        self.picture = QPixmap(path.with_suffix(".jpg"))
        self.setFixedHeight(_CARD_HEIGHT)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip("Opens a copy")

    def paintEvent(self, event: QPaintEvent) -> None:
        card, outline = QRectF(self.rect()).adjusted(1, 1, -1, -1), QPainterPath()
        outline.addRoundedRect(card, 6, 6)
        whole = QRectF(self.picture.rect())
        shown = QRectF(
            QPointF(), card.size().scaled(whole.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        shown.moveCenter(whole.center())
        scrim = QLinearGradient(0, card.center().y(), 0, card.bottom() + 8)
        scrim.setStops([(0, QColor("transparent")), (1, QColor(theme.NIGHT))])
        with QPainter(self) as painter:
            hints = QPainter.RenderHint
            painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
            painter.setClipPath(outline)
            painter.drawPixmap(card, self.picture, shown)
            painter.fillRect(card, scrim)
            painter.setClipping(False)
            lit = self.hasFocus() or self.underMouse()
            painter.strokePath(outline, QPen(QColor(theme.AMBER if lit else theme.RAISED), 1.5))
            font = self.font()
            font.setBold(True)
            painter.setFont(font)
            painter.setPen(QColor("white"))
            painter.drawText(card.bottomLeft() + QPointF(9, -8), self.text())


def _recent_link(path: Path) -> QPushButton:
    link = QPushButton(theme.icon("recent"), " " + literal(path.name))
    link.setObjectName("link")
    link.setToolTip(tip(str(path)))
    return link
