"""Someone at the window. Positions are on the picture plane: (x, y - z) of the world."""

import numpy as np
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QImage,
    QInputDevice,
    QKeySequence,
    QMouseEvent,
    QPointingDevice,
    QTabletEvent,
    QWheelEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLabel,
    QLineEdit,
    QToolBar,
)

BUTTONS = {"left": Qt.LeftButton, "right": Qt.RightButton, "middle": Qt.MiddleButton}
MODIFIERS = {"shift": Qt.ShiftModifier, "ctrl": Qt.ControlModifier, "alt": Qt.AltModifier}
CANVAS = 640, 480


def modifiers(names):
    held = Qt.NoModifier
    for name, down in names.items():
        held |= MODIFIERS[name] if down else Qt.NoModifier
    return held


class User:
    """Pointer methods take `button="right"`, and `shift=True`, `ctrl=True` or `alt=True`."""

    def __init__(self, world=None):
        from editor.document.world import World
        from editor.ui.window import MainWindow

        self.window = MainWindow(world or World(1024, 1024))
        self.desk, self.canvas = self.window.desk, self.window.canvas
        self.faults, self.notices = [], []
        self.desk.faulted.connect(lambda summary, details: self.faults.append(details))
        self.desk.noticed.connect(self.notices.append)
        self.desk.refused.connect(self.notices.append)
        self._buttons, self._at = Qt.NoButton, (0, 0)
        self._stuck = None
        watchdog = QTimer(self.window, interval=4000)
        watchdog.timeout.connect(self._close_unanswered)
        watchdog.start()
        self.canvas.setFixedSize(*CANVAS)
        self.window.resize(1240, 660)
        self.window.show()
        assert QTest.qWaitForWindowExposed(self.window)
        self.activate()
        self.look(0, 0)

    @property
    def world(self):
        return self.desk.world

    @property
    def workspace(self):
        return self.desk.workspace

    def activate(self):
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self.canvas.setFocus()

    def look(self, x, y, zoom=1.0):
        """Puts (x, y) at the canvas's top left."""
        camera = self.canvas.camera
        self.canvas.measure()
        camera.zoom = zoom
        width, height = camera.size
        self.canvas.center_on(x + width // 2 / camera.scale, y + height // 2 / camera.scale)

    def tool(self, name, **options):
        """Clicks the tool's button, sets some of its options, and returns the tool."""
        from editor.document.fields import changed

        tool, bar = self.desk.tools[name], self.window.findChild(QToolBar, "tools")
        QTest.mouseClick(
            bar.widgetForAction(self.window.commands[f"{tool.label} tool"]), Qt.LeftButton
        )
        assert self.desk.tool is tool
        tool.options = changed(tool.options, name, **options)
        return tool

    def press(self, x, y, button="left", **held):
        self._buttons |= BUTTONS[button]
        self._mouse(QEvent.MouseButtonPress, x, y, BUTTONS[button], held)
        self._let_the_tool_catch_up()

    def move(self, x, y, **held):
        self._mouse(QEvent.MouseMove, x, y, Qt.NoButton, held)
        self._let_the_tool_catch_up()

    def _let_the_tool_catch_up(self):
        while self.desk.driver.behind or self.canvas.mid_frame:
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.MetaCall)

    def release(self, button="left", **held):
        self._buttons &= ~BUTTONS[button]
        self._mouse(QEvent.MouseButtonRelease, *self._at, BUTTONS[button], held)

    def click(self, x, y, button="left", **held):
        self.drag([(x, y)], button, **held)

    def double_click(self, x, y, **held):
        self.click(x, y, **held)
        self._buttons |= Qt.LeftButton
        self._mouse(QEvent.MouseButtonDblClick, x, y, Qt.LeftButton, held)
        self.release(**held)

    def drag(self, points, button="left", **held):
        self.move(*points[0], **held)
        self.press(*points[0], button, **held)
        for point in points[1:]:
            self.move(*point, **held)
        self.release(button, **held)

    def pen(self, points, eraser=False, **held):
        """A stroke of a tablet's pen through (x, y, pressure) points."""
        kind = QPointingDevice.PointerType.Eraser if eraser else QPointingDevice.PointerType.Pen
        abilities = QInputDevice.Capability.Position | QInputDevice.Capability.Pressure
        device = QPointingDevice("pen", 1, QInputDevice.DeviceType.Stylus, kind, abilities, 1, 3)
        steps = [(QEvent.TabletPress, points[0], Qt.LeftButton, Qt.LeftButton)]
        steps += [(QEvent.TabletMove, point, Qt.NoButton, Qt.LeftButton) for point in points[1:]]
        steps += [(QEvent.TabletRelease, (*points[-1][:2], 0), Qt.LeftButton, Qt.NoButton)]
        for what, (x, y, pressure), *buttons in steps:
            rest = 0, 0, 0, 0, 0, modifiers(held), *buttons
            event = QTabletEvent(what, device, *self._places(x, y), pressure, *rest)
            QApplication.sendEvent(self.canvas, event)

    def wheel(self, x, y, notches):
        turn = QPoint(), QPoint(0, 120 * notches)
        event = QWheelEvent(
            *self._places(x, y), *turn, Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False
        )
        QApplication.sendEvent(self.canvas, event)

    def key(self, keys):
        """Such as "B", "Ctrl+Z", "Esc", "Return", "Del" or "Shift+Left"."""
        self.key_down(keys)
        self.key_up(keys)

    def key_down(self, keys):
        self._key(QTest.keyPress, keys)

    def key_up(self, keys):
        self._key(QTest.keyRelease, keys)

    def type_into(self, control, text):
        edit = control if isinstance(control, QLineEdit) else control.findChild(QLineEdit)
        edit.setFocus()
        edit.selectAll()
        QTest.keyClicks(edit, text)
        QTest.keyClick(edit, Qt.Key_Return)

    def answer(self, *answers):
        """Answers the next dialogs: each with a button's text, a path, or a function of it."""
        pending, seen = list(answers), []

        def look():
            from editor.ui.jobs import JobDialog

            dialog = QApplication.activeModalWidget()
            if dialog is None or isinstance(dialog, JobDialog) or dialog in seen:
                QTimer.singleShot(5, self.window, look)
                return
            seen.append(dialog)
            answer = pending.pop(0)
            if pending:
                QTimer.singleShot(5, self.window, look)
            try:
                _reply(dialog, answer)
            except BaseException:
                dialog.done(0)
                raise

        QTimer.singleShot(0, self.window, look)

    def settle(self):
        """Lets the panels catch up, as they do a moment after a change."""
        QApplication.processEvents()
        self.desk.refresh()
        QApplication.processEvents()

    def panel(self, title):
        self.window.docks.bring_up(title)
        self.settle()
        return self.window.docks.docks[title].widget()

    def picture(self):
        """The canvas as RGB, in device pixels, overlays and all."""
        return picture_of(self.canvas)

    def pixel(self, x, y):
        camera = self.canvas.camera
        column, row = (int(side * camera.ratio) for side in camera.to_screen(x + 0.5, y + 0.5))
        return self.picture()[row, column].astype(int)

    def leave(self):
        """Takes the pointer off the canvas, and its cursor and ghost with it."""
        QApplication.sendEvent(self.canvas, QEvent(QEvent.Leave))

    def quit(self):
        self.desk.driver.cancel()
        self.world.history.mark_saved()
        self.window.files.session.path = None
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.DeferredDelete)

    def _close_unanswered(self):
        """A dialog that nobody expected fails the test, and does not hang it."""
        dialog = QApplication.activeModalWidget()
        if dialog and dialog is self._stuck:
            said = [label.text() for label in dialog.findChildren(QLabel)]
            self.faults.append(f"unanswered: {dialog.windowTitle()} {said}")
            dialog.reject()
        self._stuck = dialog

    def _places(self, x, y):
        local = QPointF(*self.canvas.camera.to_screen(x, y))
        return local, self.canvas.mapToGlobal(local)

    def _mouse(self, what, x, y, button, held):
        self._at = x, y
        event = QMouseEvent(what, *self._places(x, y), button, self._buttons, modifiers(held))
        QApplication.sendEvent(self.canvas, event)

    def _key(self, send, keys):
        if QApplication.activeWindow() is None:
            self.activate()
        combination = QKeySequence(keys)[0]
        send(QApplication.focusWidget(), combination.key(), combination.keyboardModifiers())


def _reply(dialog, answer):
    if callable(answer):
        answer(dialog)
    elif isinstance(dialog, QFileDialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(answer))
        dialog.accept()
    else:
        [button] = [b for b in dialog.findChildren(QAbstractButton) if b.text() == answer]
        button.click()


def picture_of(surface):
    """Once it has drawn what has been asked of it so far."""
    surface.grabFramebuffer()
    for _ in range(1 + surface.mid_frame):
        frames = surface.frames
        while surface.behind and surface.frames == frames:
            QApplication.processEvents()
    return pixels_of(surface.grabFramebuffer())


def pixels_of(image):
    image = image.convertToFormat(QImage.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3]


def drop(window, *paths, at=None):
    """Drops files on the window, or on a place of the picture."""
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    spot = QPointF(60, 60)
    if at:
        spot = window.canvas.mapTo(window, QPointF(*window.canvas.camera.to_screen(*at)))
    state = Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier
    QApplication.sendEvent(window, QDragEnterEvent(spot, *state))
    QApplication.sendEvent(window, QDropEvent(spot, *state))
    QApplication.processEvents()


def click(widget, spot=None):
    QTest.mouseClick(widget, Qt.LeftButton, pos=spot or widget.rect().center())


def click_item(view, index):
    view.scrollTo(index)
    click(view.viewport(), view.visualRect(index).center())


def scrub(widget, *spots, release=True):
    """Drags through (x, y) places on any widget."""
    first, *rest = (QPoint(round(x), round(y)) for x, y in spots)
    QTest.mousePress(widget, Qt.LeftButton, pos=first)
    for spot in rest:
        QTest.mouseMove(widget, spot)
    if release:
        QTest.mouseRelease(widget, Qt.LeftButton, pos=[first, *rest][-1])


def choose(control, text):
    """Picks an entry of a form's drop-down list."""
    control.box.showPopup()
    view = control.box.view()
    view.setCurrentIndex(view.model().index(control.box.findText(text), 0))
    QTest.keyClick(view, Qt.Key_Return)
    assert control.box.currentText() == text
