"""A sprite's foot, shape, footprint, maps and light, beside a sun that turns."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QWidget

from editor.document.artwork.guessing import guess_color_key, guess_sprite
from editor.document.errors import Error
from editor.document.fields import changed
from editor.document.records import Sprite
from editor.document.world import World
from editor.tools.workspace import MANY
from editor.ui import theme
from editor.ui.canvas.surface import Plan, Surface
from editor.ui.desk import Desk
from editor.ui.dialogs.artview import ArtView, thin_pen
from editor.ui.dialogs.base import Dialog
from editor.ui.forms.controls import Optional
from editor.ui.forms.form import Form
from editor.ui.widgets import Scroller, button, column, label, row
from renderer.model.figure import Figure
from renderer.model.rect import Rect

_MIDDLE = 32_768
_TURN_MS, _TURN_DEGREES = 50, 2.5
_SHAPES = {
    "round": "Round: trees, rocks and people. As deep as it is wide.",
    "flat": "Flat: fences and signs. An upright card.",
    "box": "Box: houses and crates. Depth is how much of the art is roof.",
    "lying": "Lying: rugs and bridges, seen from above.",
}


class FootView(ArtView):
    moved = Signal(float, float)

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Sprite, Figure] | None = None
        self.setCursor(Qt.CursorShape.CrossCursor)

    def show_sprite(self, sprite: Sprite, figure: Figure) -> None:
        self._shown = sprite, figure
        self.show_pixels(figure.rgba)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot = self.art_position(event)
        self.moved.emit(round(spot.x()), round(spot.y()))

    def mark(self, painter: QPainter) -> None:
        assert self._shown
        (sprite, figure), arm = self._shown, 11 / self.transform.m11()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(*sprite.foot)
        if sprite.shape == "box":
            painter.setPen(thin_pen("white", Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(figure.frame[0], -figure.wall, figure.frame[2], -figure.wall))
        if sprite.footprint:
            width, depth = sprite.footprint
            area = QRectF(-width / 2, -depth if sprite.shape == "box" else -depth / 2, width, depth)
            painter.setPen(thin_pen("#6fe0d8"))
            (painter.drawEllipse if sprite.shape == "round" else painter.drawRect)(area)
        if light := sprite.light:
            painter.setPen(thin_pen(light.color[:7], width=3))
            painter.drawEllipse(
                QPointF(light.offset[0], light.offset[1] - light.height), arm / 2, arm / 2
            )
        for color, width in ((theme.NIGHT, 4), (theme.AMBER, 2)):
            painter.setPen(thin_pen(color, width=width))
            painter.drawLines([QLineF(-arm, 0, arm, 0), QLineF(0, -arm, 0, arm)])


class Turntable(Surface):
    """The sprite alone on a lawn, in a world of its own."""

    def __init__(self, dialog: Dialog, desk: Desk) -> None:
        super().__init__(desk, dialog)
        self.world = World(2 * _MIDDLE, 2 * _MIDDLE)
        self.azimuth = 235.0
        self.night = False
        self._area = self.world.bounds
        self.setMinimumSize(300, 260)
        self.timer = QTimer(self, interval=_TURN_MS)
        self.timer.timeout.connect(self._turn)
        self.timer.start()

    def show_sprite(self, sprite: Sprite) -> Figure:
        world = self.world
        with world.step(""):
            world.remove_objects(world.objects.ids)
            world.own_sprites.put("shown", sprite)
            world.place("shown", _MIDDLE, _MIDDLE)
        world.history.clear()
        figure = world.art.figure(world.sprite("shown"))
        drawn = max(int(figure.rgba[..., 3].any(axis).sum()) for axis in (0, 1))
        self._area = Rect.around(_MIDDLE, _MIDDLE, 1.15 * max(drawn, 8))
        return figure

    def plan(self) -> Plan:
        self.camera.fit(self._area, most=6)
        light = {"time": 23} if self.night else {"time": 15, "sun": (self.azimuth, 40.0)}
        return Plan(self.world, light)

    def _turn(self) -> None:
        self.azimuth = (self.azimuth + _TURN_DEGREES) % 360
        self.redraw()


class SpriteDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, name: str) -> None:
        super().__init__(parent, f"Sprite: {name}", "Apply")
        self._workspace, self._world, self._name = desk.workspace, desk.world, name
        self.sprite = desk.world.sprite(name)
        self.foot, self.turntable = FootView(), Turntable(self, desk)
        self.form = Form(Sprite, desk)
        self._about = label(role="dim", wrap=True)
        self._start_options_sensibly()
        fields, night = Scroller(margin=0), button("Night", lambda: None)
        fields.fill(self.form)
        fields.setFixedWidth(300)
        night.setFixedWidth(70)
        night.setCheckable(True)
        night.toggled.connect(lambda on: setattr(self.turntable, "night", on))
        guess = button(
            "Guess again", lambda: self._show(guess_sprite(self._world.art, self.sprite))
        )
        left = column(self.foot, row(label("Click where it meets the ground.", "dim"), None, guess))
        middle = column(self.turntable, row(self._about, night))
        middle.setStretch(0, 1)
        parts = row(left, middle, fields, spacing=12)
        parts.setStretch(0, 4)
        parts.setStretch(1, 5)
        self.fill(parts)
        self.resize(1080, 580)
        self.foot.moved.connect(lambda x, y: self._edit("foot", (x, y)))
        self.form.field_edited.connect(self._edit)
        self.form.field_abandoned.connect(self._edit)
        self.finished.connect(self._stop)
        self._show(self.sprite)

    def apply(self) -> None:
        before = self._world.sprite(self._name)
        names = [
            name
            for name in self.form.controls
            if getattr(before, name) != getattr(self.sprite, name)
        ]
        fields = {name: getattr(self.sprite, name) for name in names}
        long = len(self._world.objects) >= MANY  # They are sorted by their new reach.
        self._workspace.edit(
            "Edit sprite", lambda _: self._world.edit_sprite(self._name, **fields), long
        )

    def _start_options_sensibly(self) -> None:
        art = self._world.art
        initials = {
            "region": lambda: (0, 0, *art.pixels(self.sprite).shape[1::-1]),
            "color_key": lambda: guess_color_key(art.pixels(self.sprite)) or "#ff00ff",
            "footprint": lambda: (
                guess_sprite(art, self.sprite, self.sprite.shape).footprint or (16, 16)
            ),
        }
        for name, initial in initials.items():
            if isinstance(control := self.form.controls[name], Optional):
                control.initial = initial

    def _edit(self, name: str, value: object) -> None:
        try:
            sprite = changed(self.sprite, self._name, **{name: value})
            if name == "shape":
                guessed = guess_sprite(self._world.art, sprite, sprite.shape)
                sprite = changed(
                    sprite, self._name, depth=guessed.depth, footprint=guessed.footprint
                )
            self._show(sprite)
        except Error as error:
            self.complain(error)

    def _show(self, sprite: Sprite) -> None:
        self.foot.show_sprite(sprite, self.turntable.show_sprite(sprite))
        self.sprite = sprite
        self.form.show_value(sprite)
        self.form.reveal("depth", sprite.shape == "box")
        self._about.setText(_SHAPES[sprite.shape])
        self.problem.hide()

    def _stop(self) -> None:
        self.turntable.timer.stop()
        self.turntable.release()
