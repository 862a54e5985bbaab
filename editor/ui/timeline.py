"""The day as a gradient: the hour slides along it, and the light's keyframes hang beneath."""

import math
from functools import lru_cache

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QLinearGradient,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from editor.document.light.day import Day
from editor.document.light.daylight import clock_hour, daylight, solar_hour
from editor.ui import theme
from editor.ui.desk import Desk

_MARGIN, _TOP, _BAR, _KEY_ROW = 8, 4, 22, 35
_GRIP = 7


class Timeline(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__(accessibleName="Time of day")
        self.desk = desk
        self._bar: tuple[object, QPixmap] | None = None
        self._dragged: str | None = None
        self.setFixedHeight(43)
        self.setMinimumWidth(200)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip(
            "Drag the bar to set the time. The diamonds are the light's keyframes:\n"
            "click one to edit it, drag it, right-click to remove it, or double-click to add one."
        )
        desk.touched.connect(self._touched)

    def x_of(self, hour: float) -> float:
        return _MARGIN + hour / 24 * (self.width() - 2 * _MARGIN)

    def key_position(self, index: int) -> QPointF:
        day = self.desk.world.day
        return QPointF(self.x_of(clock_hour(day, day.keys[index].hour)), _KEY_ROW)

    def paintEvent(self, event: QPaintEvent) -> None:
        """In a drag only the knob moves, and the rest would take a twentieth of each frame."""
        look = (
            self.desk.world.day,
            self.desk.key,
            self.hasFocus(),
            self.size(),
            self.devicePixelRatioF(),
        )
        if self._bar is None or look != self._bar[0]:
            self._bar = look, self._drawn_bar()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._bar[1])
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.NIGHT), 1.5))
            painter.setBrush(QColor("white"))
            knob = QRectF(self.x_of(self.desk.workspace.hour) - 3.5, _TOP - 3, 7, _BAR + 6)
            painter.drawRoundedRect(knob, 3.5, 3.5)

    def _drawn_bar(self) -> QPixmap:
        pixmap = QPixmap(self.size() * self.devicePixelRatioF())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(Qt.GlobalColor.transparent)
        day = self.desk.world.day
        bar = QRectF(_MARGIN, _TOP, self.width() - 2 * _MARGIN, _BAR)
        colors = _day_colors(day)
        gradient = QLinearGradient(bar.topLeft(), bar.topRight())
        gradient.setStops([(i / (len(colors) - 1), color) for i, color in enumerate(colors)])
        with QPainter(pixmap) as painter:
            painter.setFont(self.font())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.AMBER) if self.hasFocus() else QColor(theme.RAISED))
            painter.setBrush(gradient)
            painter.drawRoundedRect(bar, 6, 6)
            for hour in range(3, 24, 3):
                dark = colors[hour * (len(colors) - 1) // 24].lightness() < 140
                painter.setPen(QColor(255, 255, 255, 170) if dark else QColor(20, 20, 50, 170))
                box = QRectF(self.x_of(hour) - 20, _TOP, 40, _BAR)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(hour))
            for index, key in enumerate(day.keys):
                chosen, middle = index == self.desk.key, self.key_position(index)
                painter.setPen(QPen(QColor("white" if chosen else theme.NIGHT), 1.5))
                painter.setBrush(QColor((key.sun if key.sun_strength else key.sky)[:7]))
                corners = (QPointF(x, y) for x, y in ((0, -1), (1, 0), (0, 1), (-1, 0)))
                painter.drawPolygon([middle + corner * (5.5 + chosen) for corner in corners])
        return pixmap

    def mousePressEvent(self, event: QMouseEvent) -> None:
        desk, key = self.desk, self._key_at(event.position())
        if desk.busy or self._dragged:
            return
        if event.button() == Qt.MouseButton.RightButton and key is not None:
            desk.choose_key(key)
            with desk.guarded():
                remove_key(desk)
        elif event.button() == Qt.MouseButton.LeftButton and key is not None:
            self._dragged = "key"
            desk.choose_key(key)
            desk.hold(True, "Move keyframe")
            set_hour(desk, clock_hour(desk.world.day, desk.world.day.keys[key].hour))
        elif event.button() == Qt.MouseButton.LeftButton:
            self._dragged = "hour"
            desk.set_display(playing=False)
            desk.set_drafting(True)
            set_hour(desk, self._hour_at(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged:
            set_hour(self.desk, self._hour_at(event))
        if self._dragged == "key":
            edit_key(
                self.desk, hour=round(solar_hour(self.desk.world.day, self._hour_at(event)), 2)
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragged and event.button() == Qt.MouseButton.LeftButton:
            self._dragged = None
            self.desk.hold(False)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.position().y() > _TOP + _BAR and self._key_at(event.position()) is None:
            with self.desk.guarded():
                add_key(self.desk)
        else:
            self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        set_hour(self.desk, self.desk.workspace.hour + event.angleDelta().y() / 120 / 12)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if steps:
            set_hour(self.desk, self.desk.workspace.hour + steps / 12)
        else:
            super().keyPressEvent(event)

    def _hour_at(self, event: QMouseEvent) -> float:
        part = (event.position().x() - _MARGIN) / (self.width() - 2 * _MARGIN)
        return min(max(round(part * 1440), 0), 1439) / 60

    def _key_at(self, position: QPointF) -> int | None:
        keys = range(len(self.desk.world.day.keys))
        far, key = min((abs(self.key_position(i).x() - position.x()), i) for i in keys)
        return key if position.y() > _TOP + _BAR and far <= _GRIP else None

    def _touched(self, topic: str) -> None:
        if topic in ("hour", "day", "key", "world"):
            self.update()


def set_hour(desk: Desk, hour: float) -> None:
    """The sun goes back on its path."""
    if desk.workspace.sun:
        desk.workspace.sun = None
    desk.workspace.hour = hour % 24


def chosen_key(desk: Desk) -> int | None:
    """An undo may have taken the keyframe away."""
    return desk.key if desk.key is not None and desk.key < len(desk.world.day.keys) else None


def edit_key(desk: Desk, **changes: object) -> None:
    if (index := chosen_key(desk)) is not None:
        keys = list(desk.world.day.keys)
        keys[index] = replace(keys[index], **changes)
        desk.world.edit_day(keys=keys)


def add_key(desk: Desk) -> None:
    """At the present hour, as a copy of the nearest."""
    day = desk.world.day
    hour = round(solar_hour(day, desk.workspace.hour), 2)
    new = replace(min(day.keys, key=lambda key: abs(key.hour - hour)), hour=hour)
    keys = sorted([*day.keys, new], key=lambda key: key.hour)
    with desk.world.step("Add keyframe"):
        desk.world.edit_day(keys=keys)
    desk.choose_key(keys.index(new))


def remove_key(desk: Desk) -> None:
    keys, index = desk.world.day.keys, chosen_key(desk)
    if index is not None and len(keys) > 1:
        with desk.world.step("Remove keyframe"):
            desk.world.edit_day(keys=keys[:index] + keys[index + 1 :])
        desk.choose_key(None)


def step_key(desk: Desk, direction: int) -> None:
    """Chooses the next keyframe after the present hour, or the one before it."""
    day, now = desk.world.day, desk.workspace.hour
    hours = [clock_hour(day, key.hour) for key in day.keys]
    index = min(range(len(hours)), key=lambda i: ((hours[i] - now) * direction - 1e-6) % 24)
    desk.choose_key(index)
    set_hour(desk, hours[index])


@lru_cache(maxsize=2)
def _day_colors(day: Day) -> list[QColor]:
    """The sky's colour every quarter of an hour, warmed by the sun while it is low."""
    lights = [daylight(day, quarter / 4) for quarter in range(97)]
    low = np.array([0.08 + 0.5 * math.exp(-light.elevation / 14) for light in lights])[:, None]
    linear = np.array([light.sky for light in lights]) + low * [light.direct for light in lights]
    linear /= np.maximum(linear.max(1, keepdims=True), 0.7)
    return [QColor.fromRgbF(*color) for color in (linear**0.72).tolist()]
