"""Turns the mouse, pen, trackpad and keys on the canvas into camera moves and tool gestures."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import (
    QInputDevice,
    QKeyEvent,
    QNativeGestureEvent,
    QPointingDevice,
    QSinglePointEvent,
    QTabletEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QLineEdit

from editor.tools.tool import Pointer, Tool
from editor.ui.canvas.canvas import Canvas

Button = Qt.MouseButton
Modifier = Qt.KeyboardModifier
Type = QEvent.Type

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_KEYS = {
    Qt.Key.Key_Left: "left",
    Qt.Key.Key_Right: "right",
    Qt.Key.Key_Up: "up",
    Qt.Key.Key_Down: "down",
    Qt.Key.Key_Return: "enter",
    Qt.Key.Key_Enter: "enter",
    Qt.Key.Key_Escape: "escape",
}
_ENDINGS = Type.MouseButtonRelease, Type.TabletRelease, Type.FocusOut, Type.WindowBlocked
_NOTCH = 120  # A wheel's step, in eighths of a degree.
_KEY_PAN = 64


class Input(QObject):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.canvas, self.desk = canvas, canvas.desk
        self._space = False
        self._position: QPointF | None = None
        self._panning = False
        self._button: Button | None = None  # The one whose release ends the pan or the gesture.
        self._secondary = False
        self._interrupted = False  # A job's dialog took the release, or the focus.
        self._put_off: Pointer | None = None  # The latest move, while a frame is under way.
        self._handlers: dict[QEvent.Type, Any] = {
            Type.MouseButtonPress: self._press,
            Type.TabletPress: self._press,
            Type.MouseButtonDblClick: self._double_click,
            Type.MouseMove: self._move,
            Type.TabletMove: self._move,
            Type.MouseButtonRelease: self._release,
            Type.TabletRelease: self._release,
            Type.Wheel: self._wheel,
            Type.NativeGesture: self._pinch,
            Type.KeyPress: self._key,
            Type.KeyRelease: self._key,
            Type.Enter: self._enter,
            Type.Leave: self._leave,
            Type.FocusOut: lambda event: self._let_go(),
        }
        canvas.setMouseTracking(True)
        canvas.setTabletTracking(True)
        canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        canvas.installEventFilter(self)
        canvas.drawn.connect(self._frame_drawn)
        self.desk.touched.connect(self._touched)
        self._show_cursor()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        handler, used = self._handlers.get(event.type()), False
        if self.desk.lent:
            self._interrupted |= event.type() in _ENDINGS
        elif handler:
            if self._put_off and event.type() != Type.MouseMove:
                self._handle(self._follow_put_off)
            used = self._handle(lambda: handler(event))
        if used:
            event.accept()  # Or a tablet's event would come again as a mouse's.
        return used

    def _handle(self, act: Callable[[], object]) -> bool:
        """Whether `act` used the event, which it denies by returning False."""
        used = False
        if not self.desk.lent:
            self._interrupted = False
            with self.desk.guarded():
                used = act() is not False
            if self._interrupted:
                with self.desk.guarded():
                    self._let_go()
        if self.desk.driver.behind and not self.desk.lent:
            self.desk.turns.ask(self._catch_up)
        return used

    def _catch_up(self) -> None:
        self._handle(self.desk.driver.catch_up)

    def _pointer(self, position: QPointF, modifiers: Modifier, pressure: float = 1.0) -> Pointer:
        self._position = position
        x, y = self.canvas.camera.to_picture(position.x(), position.y())
        return Pointer(
            x,
            y,
            self.desk.world.heights.seen_at(x, y),
            pressure,
            self._secondary,
            bool(modifiers & Modifier.ShiftModifier),
            bool(modifiers & Modifier.ControlModifier),
            bool(modifiers & Modifier.AltModifier),
        )

    def _pointer_of(self, event: QSinglePointEvent) -> Pointer:
        pressed = isinstance(event, QTabletEvent) and self._button is not None
        pressure = event.point(0).pressure() if pressed else 1.0
        return self._pointer(event.position(), event.modifiers(), pressure)

    def _press(self, event: QSinglePointEvent) -> None:
        if self._button is not None or self.desk.display.walking:
            return
        self.canvas.setFocus()
        self._button, self._position = event.button(), event.position()
        self._panning = self._space or self._button == Button.MiddleButton
        self._show_cursor()
        if not self._panning and self._button in (Button.LeftButton, Button.RightButton):
            eraser = event.pointerType() == QPointingDevice.PointerType.Eraser
            self._secondary = eraser or self._button == Button.RightButton
            pointer = self._pointer_of(event)
            self.canvas.point(pointer)
            self.desk.driver.press(pointer)

    def _double_click(self, event: QSinglePointEvent) -> None:
        """For a tool that makes nothing of double clicks, it is just a second press."""
        tool, plain = self.desk.tool, event.button() == Button.LeftButton and not self._space
        if (
            plain
            and not self.desk.display.walking
            and type(tool).double_click is not Tool.double_click
        ):
            with self.desk.world.step(tool.label):
                tool.double_click(self._pointer_of(event))
            self.canvas.redraw()
        else:
            self._press(event)

    def _move(self, event: QSinglePointEvent) -> None:
        if self._panning and self._position is not None:
            moved, self._position = event.position() - self._position, event.position()
            self.canvas.pan(moved.x(), moved.y())
        elif not self.desk.display.walking:
            self._put_off = self._pointer_of(event)
            # A costly drag between all the slices of a frame would starve it.
            costly = self.desk.driver.dragging and event.type() == Type.MouseMove
            if not (costly and self.canvas.mid_frame):
                self._follow_put_off()

    def _frame_drawn(self) -> None:
        if self._put_off:
            self.desk.turns.ask(self._resume)

    def _resume(self) -> None:
        self._handle(self._follow_put_off)

    def _follow_put_off(self) -> None:
        pointer, self._put_off = self._put_off, None
        if pointer:
            self._follow(pointer)

    def _follow(self, pointer: Pointer) -> None:
        self.canvas.point(pointer)
        self.desk.driver.move(pointer)

    def _follow_camera(self, modifiers: Modifier) -> None:
        """The picture or the modifiers changed under a pointer that stayed still."""
        if self._position is not None and (last := self.canvas.pointer):
            self._follow(self._pointer(self._position, modifiers, last.pressure))

    def _release(self, event: QSinglePointEvent) -> None:
        if event.button() == self._button:
            self._finish()
            self.canvas.point(self._pointer_of(event))

    def _finish(self) -> None:
        self._button, self._panning, self._secondary = None, False, False
        self._show_cursor()
        self.desk.touched.emit("options")
        self.desk.driver.release()

    def _wheel(self, event: QWheelEvent) -> None:
        modifiers, turn = event.modifiers(), event.angleDelta()
        notched = turn.y() % _NOTCH == 0 and event.phase() == Qt.ScrollPhase.NoScrollPhase
        # Some platforms call every pointing device a touch pad.
        pad = event.deviceType() == QInputDevice.DeviceType.TouchPad and not notched
        if (pad or turn.x()) and not modifiers & Modifier.ControlModifier:
            moved = QPointF(event.pixelDelta()) or QPointF(turn) / 2
            self.canvas.pan(moved.x(), moved.y())
        elif turn.y():
            camera = self.canvas.camera
            smooth = camera.zoom * 2 ** (turn.y() / _NOTCH / 2)
            self._zoom(camera.next_stop(turn.y() > 0) if notched else smooth, event)
        self._follow_camera(modifiers)

    def _pinch(self, event: QNativeGestureEvent) -> None:
        if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self._zoom(self.canvas.camera.zoom * (1 + event.value()), event)
        elif event.gestureType() == Qt.NativeGestureType.PanNativeGesture:
            self.canvas.pan(event.delta().x(), event.delta().y())

    def _zoom(self, zoom: float, event: QSinglePointEvent) -> None:
        self.canvas.zoom_to(zoom, (event.position().x(), event.position().y()))

    def _key(self, event: QKeyEvent) -> bool:
        key, down = event.key(), event.type() == Type.KeyPress
        if key == Qt.Key.Key_Space:
            if not event.isAutoRepeat():
                self._space = down
                self._show_cursor()
        elif key in (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt):
            self._follow_camera(QApplication.queryKeyboardModifiers())
        elif down and key in _KEYS:
            self._use_key(_KEYS[Qt.Key(key)], bool(event.modifiers() & Modifier.ShiftModifier))
        else:
            return False
        return True

    def _use_key(self, key: str, shift: bool) -> None:
        desk = self.desk
        if key == "escape" and desk.driver.dragging:
            desk.driver.cancel()
            desk.touched.emit("options")
        elif not desk.offer_key(key, shift) and key in _ARROWS:
            step = -_KEY_PAN * (4 if shift else 1)
            self.canvas.pan(_ARROWS[key][0] * step, _ARROWS[key][1] * step)

    def _enter(self, event: QEvent) -> bool:
        # Space and the arrows should work wherever the pointer is, but not steal from typing.
        typing = isinstance(QApplication.focusWidget(), QLineEdit)
        if not typing and self.canvas.isActiveWindow():
            self.canvas.setFocus()
        return False

    def _leave(self, event: QEvent) -> bool:
        if self._button is None:
            self.canvas.point(None)
        return False

    def _let_go(self) -> bool:
        """The release may never come, so the gesture ends here with what it has done."""
        self._space = False
        if self._button is not None:
            self._finish()
        return False

    def _touched(self, topic: str) -> None:
        if topic in ("tool", "display"):
            self._show_cursor()

    def _show_cursor(self) -> None:
        shape = Qt.CursorShape.CrossCursor
        if self._panning or self._space:
            shape = (
                Qt.CursorShape.ClosedHandCursor if self._panning else Qt.CursorShape.OpenHandCursor
            )
        elif self.desk.tool.name == "select" or self.desk.display.walking:
            shape = Qt.CursorShape.ArrowCursor
        self.canvas.setCursor(shape)
