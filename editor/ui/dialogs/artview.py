"""A picture of some art, as large as fits, for a dialog to draw its marks over."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from editor.ui import theme
from editor.ui.thumbnails import to_image
from renderer.model.arrays import Pixels

_MARGIN = 20


class ArtView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setMinimumSize(260, 260)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_pixels(self, pixels: Pixels) -> None:
        self.image = to_image(pixels)
        self.update()

    @property
    def transform(self) -> QTransform:
        """From art pixels to the widget's."""
        width, height = max(self.image.width(), 1), max(self.image.height(), 1)
        scale = min((self.width() - 2 * _MARGIN) / width, (self.height() - 2 * _MARGIN) / height)
        scale = int(scale) if scale >= 2 else scale
        left, top = (self.width() - width * scale) // 2, (self.height() - height * scale) // 2
        return QTransform(scale, 0, 0, scale, left, top)

    def art_position(self, event: QMouseEvent) -> QPointF:
        return self.transform.inverted()[0].map(event.position())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.NIGHT))
            painter.setTransform(self.transform)
            painter.fillRect(QRectF(self.image.rect()), QColor(theme.RAISED))
            painter.setRenderHint(
                QPainter.RenderHint.SmoothPixmapTransform, self.transform.m11() < 1
            )
            painter.drawImage(QPointF(), self.image)
            self.mark(painter)

    def mark(self, painter: QPainter) -> None:
        """Draws over the art, in its pixels."""


def thin_pen(color: str, style: Qt.PenStyle = Qt.PenStyle.SolidLine, width: float = 1.5) -> QPen:
    pen = QPen(QColor(color), width, style)
    pen.setCosmetic(True)
    return pen
