"""The whole world in small, drawn a block at a time between events. Drag it to move the view."""

import math
import time

import numpy as np
from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from editor.document.ground.coats import coats
from editor.document.store.events import Change, GroundChanged, RecordChanged
from editor.document.tiling.tiles import draw_tiles
from editor.document.world import World
from editor.ui import theme
from editor.ui.desk import Desk
from editor.ui.thumbnails import to_image
from renderer.model.arrays import Array, Pixels
from renderer.model.rect import Rect

_SIDE = 256  # The most pixels along the map.
_BLOCK = 512
_SLICE_SECONDS = 0.008
_MOST_DOTS = 40_000
_GROUND_TABLES = ("settings", "layers", "materials", "splines", "tiles", "sprites")


class Minimap(QWidget):
    aimed = Signal(float, float)

    def __init__(self, desk: Desk) -> None:
        super().__init__(accessibleName="Map")
        self.desk = desk
        self.image = QImage()
        self._world: World | None = None
        self._step = 1
        self._ground = np.zeros((1, 1, 4), np.uint8)
        self._stale: set[tuple[int, int]] | None = None  # None is everything.
        self._colors: dict[str, Array] = {}
        self._timer = QTimer(self, singleShot=True, interval=4)
        self._timer.timeout.connect(lambda: desk.turns.ask(self._work))
        self.setMinimumHeight(90)
        desk.watch(self, ["paint", "heights", "objects", "art", *_GROUND_TABLES], self._work)
        desk.watch(self, ["view"], self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        frame, view = self._frame(), self.desk.workspace.view
        scale = frame.width() / self.desk.world.width
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(frame, QColor(theme.NIGHT))
            painter.drawImage(frame, self.image)
            painter.setPen(QPen(QColor(theme.AMBER), 2))
            seen = view.clipped(self.desk.world.bounds).scaled(scale).moved(frame.x(), frame.y())
            if not seen.empty:
                painter.drawRect(QRectF(seen.x0, seen.y0, seen.width, seen.height))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        frame, world = self._frame(), self.desk.world
        spot = (event.position() - frame.topLeft()) * (world.width / frame.width())
        self.aimed.emit(min(max(spot.x(), 0), world.width), min(max(spot.y(), 0), world.height))

    def _frame(self) -> QRectF:
        room, world = QRectF(self.rect()).adjusted(6, 6, -6, -6), self.desk.world
        size = QRectF(0, 0, world.width, world.height).size()
        frame = QRectF(room.topLeft(), size.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
        frame.moveCenter(room.center())
        return frame

    def _notice(self, change: Change) -> None:
        if isinstance(change, GroundChanged) and self._stale is not None:
            self._stale.update(change.region.cells(max(_BLOCK, self._step)))
        elif isinstance(change, RecordChanged) and change.table in _GROUND_TABLES:
            self._stale = None

    def _work(self) -> None:
        world = self.desk.world
        if self.desk.busy:
            self._timer.start(100)
            return
        if world is not self._world:
            self._world, self._stale = world, None
            world.changed.connect(self._notice)
        if self._stale is None:
            self._begin(world)
        assert self._stale is not None
        deadline, block = time.monotonic() + _SLICE_SECONDS, max(_BLOCK, self._step)
        while self._stale and time.monotonic() < deadline:
            area = Rect.sized(*self._stale.pop(), 1, 1).scaled(block)
            x0, y0, x1, y1 = area.scaled(1 / self._step).pixels()
            target = self._ground[max(y0, 0) : max(y1, 0), max(x0, 0) : max(x1, 0)]
            target[:] = self._block(world, area)[: target.shape[0], : target.shape[1]]
        if self._stale:
            self._timer.start(4)
        self.image = to_image(self._ground if self._stale else self._with_objects(world))
        self.update()

    def _begin(self, world: World) -> None:
        self._step = 2 ** max(math.ceil(math.log2(max(world.width, world.height) / _SIDE)), 0)
        shape = -(-world.height // self._step), -(-world.width // self._step), 4
        if shape != self._ground.shape:
            self._ground = np.zeros(shape, np.uint8)
        self._stale, self._colors = set(world.bounds.cells(max(_BLOCK, self._step))), {}

    def _block(self, world: World, area: Rect) -> Array:
        step, ground = self._step, world.settings.ground
        pixels = np.zeros((int(area.height) // step, int(area.width) // step, 4))
        pixels += self._color(world, ground) if ground else 0
        for key in world.layer_order():
            if world.layers[key].kind == "ground" and world.layers[key].visible:
                if (tiles := draw_tiles(world, key, area, step)) is not None:
                    pixels += (tiles - pixels) * (tiles[..., 3:] / 255)
                paint = [
                    (n, c[..., None] / 65535) for n, c in coats(world, key, area, step).items()
                ]
                pixels *= 1 - sum(cover for _, cover in paint)
                pixels += sum(cover * self._color(world, name) for name, cover in paint)
        if world.heights.occupied(area.scaled(world.heights.side / 256)):
            y, x = np.mgrid[area.y0 : area.y1 : step, area.x0 : area.x1 : step]
            pixels[..., :3] *= 1 + 0.45 * np.tanh(world.heights.at(x, y) / 150)[..., None]
        return np.clip(pixels, 0, 255)

    def _color(self, world: World, material: str) -> Array:
        if material not in self._colors:
            self._colors[material] = _average(world.art.texture(world.material(material)))
        return self._colors[material]

    def _with_objects(self, world: World) -> Pixels:
        slots = world.objects.slots
        rows = world.objects.in_slots(slots[:: len(slots) // _MOST_DOTS + 1])
        names, colors = world.objects.sprite_names, np.zeros((len(world.objects.sprite_names), 4))
        for index in np.flatnonzero(np.bincount(rows["sprite"])).tolist():
            colors[index] = _average(world.art.pixels(world.sprite(names[index]))) * (
                0.7,
                0.7,
                0.7,
                1,
            )
        pixels, reach = self._ground.copy(), rows["height"] / (5 * self._step)
        for dy, dx in np.ndindex(5, 5):
            dots = rows[np.hypot(dx - 2, dy - 2) <= reach]
            x, y = ((dots[axis] // self._step).astype(int) - 2 for axis in "xy")
            x, y = x + dx, y + dy
            inside = (x >= 0) & (y >= 0) & (x < pixels.shape[1]) & (y < pixels.shape[0])
            pixels[y[inside], x[inside]] = colors[dots["sprite"][inside]]
        return pixels


def _average(pixels: Pixels) -> Array:
    sample = pixels[:: len(pixels) // 32 + 1, :: pixels.shape[1] // 32 + 1].reshape(-1, 4)
    return np.append(np.average(sample[:, :3], axis=0, weights=sample[:, 3] + 1e-3), 255)
