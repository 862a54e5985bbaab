"""The sky seen from above. Dragging the sun takes it off the day's path."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QRadialGradient,
)
from PySide6.QtWidgets import QWidget

from editor.document.light.daylight import daytime, sun_position
from editor.ui import theme
from editor.ui.desk import Desk

_SIDE, _RADIUS = 128, 49
_TURNS = {
    Qt.Key.Key_Left: (-5, 0),
    Qt.Key.Key_Right: (5, 0),
    Qt.Key.Key_Up: (0, 2),
    Qt.Key.Key_Down: (0, -2),
}


class Compass(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__(accessibleName="Sun compass")
        self.desk = desk
        self.setFixedSize(_SIDE, _SIDE)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip("Drag the sun: the rim is the horizon, the middle is overhead")
        desk.touched.connect(self._touched)

    @property
    def sun(self) -> tuple[float, float]:
        workspace = self.desk.workspace
        return workspace.sun or sun_position(workspace.world.day, workspace.hour)

    def position_of(self, azimuth: float, elevation: float) -> QPointF:
        turn, far = math.radians(azimuth), _RADIUS * (1 - max(elevation, 0) / 90)
        return QPointF(_SIDE / 2 + far * math.sin(turn), _SIDE / 2 - far * math.cos(turn))

    def paintEvent(self, event: QPaintEvent) -> None:
        day, middle = self.desk.world.day, self.position_of(0, 90)
        (azimuth, elevation), (rise, fall) = self.sun, daytime(day)
        sun = self.position_of(azimuth, elevation)
        sky = QRadialGradient(sun, 1.5 * _RADIUS)
        glow = QColor("#a9688f" if elevation > 0 else theme.RAISED)
        sky.setStops([(0, glow), (0.45, QColor(theme.RAISED)), (1, QColor(theme.NIGHT))])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.AMBER if self.hasFocus() else theme.VIOLET))
            painter.setBrush(sky)
            painter.drawEllipse(middle, _RADIUS, _RADIUS)
            painter.setPen(QColor(theme.DIM))
            for quarter, letter in enumerate("NESW"):
                spot = middle + (self.position_of(90 * quarter, 0) - middle) * 1.18
                box = QRectF(spot.x() - 8, spot.y() - 8, 16, 16)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, letter)
            painter.setPen(QPen(QColor(255, 255, 255, 110), 1.2, Qt.PenStyle.DotLine))
            hours = [rise + (fall - rise) * step / 24 for step in range(25)]
            painter.drawPolyline([self.position_of(*sun_position(day, hour)) for hour in hours])
            if elevation > 0:
                painter.setPen(QPen(QColor(8, 8, 20), 4, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(middle, middle - (sun - middle) * 0.7)
            painter.setPen(QPen(QColor(theme.NIGHT), 1.2))
            painter.setBrush(QColor(theme.TEXT))
            painter.drawEllipse(middle, 3, 3)
            painter.setBrush(QColor(theme.AMBER if elevation > 0 else theme.DIM))
            painter.drawEllipse(sun, 7, 7)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.desk.set_display(playing=False)
        self.desk.set_drafting(True)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x, y = event.position().x() - _SIDE / 2, event.position().y() - _SIDE / 2
        self._put(math.degrees(math.atan2(x, -y)), 90 * (1 - math.hypot(x, y) / _RADIUS))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.desk.set_drafting(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if turn := _TURNS.get(Qt.Key(event.key())):
            self._put(self.sun[0] + turn[0], self.sun[1] + turn[1])
        else:
            super().keyPressEvent(event)

    def _put(self, azimuth: float, elevation: float) -> None:
        self.desk.workspace.sun = azimuth % 360, min(max(elevation, 5.0), 90.0)

    def _touched(self, topic: str) -> None:
        if topic in ("hour", "sun", "day", "world"):
            self.update()
