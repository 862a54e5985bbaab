"""Small pictures of art."""

import numpy as np
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPixmap

from editor.document.records import Material
from editor.document.world import World
from renderer.model.arrays import Pixels


def to_image(pixels: Pixels) -> QImage:
    rows, columns = pixels.shape[:2]
    data = np.ascontiguousarray(pixels).tobytes()
    return QImage(data, columns, rows, 4 * columns, QImage.Format.Format_RGBA8888).copy()


def of_pixels(pixels: Pixels, side: int) -> QPixmap:
    """Art without its padding, in a square. Small art grows by whole pixels."""
    rows, columns = (np.flatnonzero(pixels[..., 3].any(axis)) for axis in (1, 0))
    if len(rows):
        pixels = pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    image = to_image(pixels)
    if whole := side // max(pixels.shape[:2]):
        image = image.scaled(image.size() * whole)
    else:
        keep, smooth = (
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        image = image.scaled(QSize(side, side), keep, smooth)
    square = clear(side)
    with QPainter(square) as painter:
        painter.drawImage(QPoint(side - image.width(), side - image.height()) / 2, image)
    return square


def of_material(world: World, material: Material, side: int) -> QPixmap:
    square = clear(side)
    with QPainter(square) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        if material.water:
            depth = QLinearGradient(0, 0, side, side)
            ends = material.water.shallow, material.water.deep
            depth.setStops([(end, QColor(color[:7])) for end, color in enumerate(ends)])
            painter.setBrush(depth)
        else:
            painter.setBrush(to_image(world.art.texture(material)[:side, :side]))
        painter.drawRoundedRect(square.rect(), side / 9, side / 9)
    return square


def clear(side: int) -> QPixmap:
    square = QPixmap(side, side)
    square.fill(Qt.GlobalColor.transparent)
    return square
