"""Draws what tools ask for over the picture, and the grid."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QImage,
    QPainter,
    QPen,
    QPolygonF,
    QRegion,
)
from PySide6.QtOpenGL import QOpenGLPaintDevice

from editor.tools.overlay import Boxes, Handle, Label, Line, Overlay
from editor.ui import theme
from editor.ui.canvas.camera import Camera
from editor.ui.canvas.lines import Lines
from renderer.model.arrays import Array
from renderer.model.rect import Rect

_COLORS = {
    "cursor": QColor("#ffffff"),
    "faint": QColor(255, 255, 255, 90),
    "selected": QColor(theme.AMBER),
    "hover": QColor(255, 255, 255, 170),
    "marker": QColor("#6fe0d8"),
    "lamp": QColor("#ffe9a8"),
    "warning": QColor("#ff6f7d"),
}
_GRID_COLOR = 1.0, 1.0, 1.0, 0.2
_FINEST_GRID = 12  # Logical pixels between lines.
_BOX_EDGES = [[[0, 1], [2, 1]], [[2, 1], [2, 3]], [[2, 3], [0, 3]], [[0, 3], [0, 1]]]
_LONGEST_LABEL, _LABEL_LIFT = 420, 24


def draw_lines(lines: Lines, camera: Camera, overlays: Sequence[Overlay], grid: Array) -> None:
    batches: list[tuple[Array, object]] = [(grid, _GRID_COLOR)]
    for item in overlays:
        if isinstance(item, Line):
            points = np.asarray(item.points, float).reshape(-1, 2)
            pairs = np.stack([points, np.roll(points, -1, axis=0)], axis=1)
            batches.append((pairs if item.closed else pairs[:-1], _COLORS[item.style].getRgbF()))
        elif isinstance(item, Boxes):
            edges = np.asarray(item.bounds, float).reshape(-1, 4)[:, _BOX_EDGES]
            batches.append((edges.reshape(-1, 2, 2), _COLORS[item.style].getRgbF()))
    counts = [len(segments) for segments, _ in batches]
    if sum(counts):
        colors = np.repeat(np.array([color for _, color in batches]), counts, axis=0)
        lines.draw(camera, np.concatenate([segments for segments, _ in batches]), colors)


def draw_marks(camera: Camera, overlays: Sequence[Overlay]) -> None:
    """Fills, handles and labels. The last two are stamped from small images."""
    fills = [item for item in overlays if isinstance(item, Line) and item.filled]
    marks = [item for item in overlays if isinstance(item, Handle | Label)]
    if not fills and not marks:
        return
    device = QOpenGLPaintDevice(*camera.size)  # Whichever framebuffer is bound.
    device.setDevicePixelRatio(camera.ratio)
    with QPainter(device) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        for fill in fills:
            color = QColor(_COLORS[fill.style])
            color.setAlpha(34)
            painter.setBrush(color)
            points = (np.asarray(fill.points) - camera.origin) * camera.zoom
            painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in points.tolist()]))
        for image, box in _stamps(camera, marks):
            painter.drawImage(QPointF(box.topLeft()) / camera.ratio, image)


def _stamps(camera: Camera, marks: Sequence[Handle | Label]) -> list[tuple[QImage, QRect]]:
    """In device pixels. Where labels would overlap, the later one stays, or a selected one."""
    stamps, taken = [], QRegion()
    for mark in sorted(marks, key=lambda mark: mark.style == "selected")[::-1]:
        if isinstance(mark, Handle):
            image, lift = _handle(mark.shape, mark.style, camera.ratio), 0
        else:
            image, lift = _label(mark.text, mark.style, camera.ratio), _LABEL_LIFT
        x, y = camera.to_screen(mark.x, mark.y)
        left, top = (
            x * camera.ratio - image.width() / 2,
            (y - lift) * camera.ratio - image.height() / 2,
        )
        if Rect(0, 0, *camera.size).overlaps(Rect.sized(left, top, image.width(), image.height())):
            box = image.rect().translated(round(left), round(top))
            if not (lift and taken.intersects(box)):
                stamps.append((image, box))
                taken = taken.united(box) if lift else taken
    return stamps[::-1]


def grid_segments(camera: Camera, bounds: Rect, spacing: int) -> Array:
    """Far out, lines are dropped by halves."""
    area = camera.view.clipped(bounds)
    step = spacing * 2 ** max(math.ceil(math.log2(_FINEST_GRID / (spacing * camera.zoom))), 0)
    nudge = 0.5 / camera.scale  # Onto the middle of a device pixel.
    xs = np.arange(math.ceil(area.x0 / step) * step, area.x1, step) + nudge
    ys = np.arange(math.ceil(area.y0 / step) * step, area.y1, step) + nudge
    upright = [[(x, area.y0), (x, area.y1)] for x in xs]
    level = [[(area.x0, y), (area.x1, y)] for y in ys]
    return np.array([] if area.empty else upright + level, float).reshape(-1, 2, 2)


def _blank(size: QSize, ratio: float) -> QImage:
    image = QImage(size * ratio, QImage.Format.Format_RGBA8888_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    return image


@lru_cache(maxsize=128)
def _handle(shape: str, style: str, ratio: float) -> QImage:
    image = _blank(QSize(36, 36), ratio)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(18, 18)
        painter.setPen(QPen(QColor(theme.NIGHT), 1.3))
        painter.setBrush(_COLORS[style])
        if shape == "square":
            painter.drawRoundedRect(QRectF(-4.5, -4.5, 9, 9), 1.5, 1.5)
        elif shape == "pin":
            painter.drawPolygon([QPointF(0, 0), QPointF(-5, -9), QPointF(5, -9)])
            painter.drawEllipse(QPointF(0, -11), 5.5, 5.5)
        elif shape == "height":
            painter.drawEllipse(QPointF(), 8, 8)
            painter.setBrush(QColor(theme.NIGHT))
            for tip in (-4.5, 4.5):
                painter.drawPolygon(
                    [QPointF(0, tip), QPointF(-2, tip / 2.2), QPointF(2, tip / 2.2)]
                )
        elif shape == "lamp":
            rays = [(k * math.pi / 8, 5.5 if k % 2 else 9) for k in range(16)]
            painter.drawPolygon([QPointF(math.sin(a), math.cos(a)) * far for a, far in rays])
        else:
            painter.drawEllipse(QPointF(), 4, 4)
    return image


@lru_cache(maxsize=1024)
def _label(text: str, style: str, ratio: float) -> QImage:
    font = QFont()
    font.setPixelSize(11)
    metrics = QFontMetrics(font)
    text = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, _LONGEST_LABEL)
    size = QSize(metrics.horizontalAdvance(text) + 12, 19)
    image, box = _blank(size, ratio), QRectF(0, 0, size.width(), size.height())
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(19, 20, 39, 210))
        painter.drawRoundedRect(box, 5, 5)
        painter.setFont(font)
        painter.setPen(QColor(_COLORS[style].rgb()))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    return image
