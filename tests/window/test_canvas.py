import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QInputDevice, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from tests.window.user import pixels_of


def trackpad():
    finger, ability = QPointingDevice.PointerType.Finger, QInputDevice.Capability.Position
    return QPointingDevice("pad", 2, QInputDevice.DeviceType.TouchPad, finger, ability, 2, 1)


def test_a_stroke_shows_and_undoes(user):
    before = user.picture()
    user.key("B")
    user.drag([(100, 100), (200, 100), (300, 140)])
    user.leave()
    assert user.world.material_at(200, 100) == "dirt"
    assert np.abs(user.pixel(200, 100) - before[100, 200]).max() > 15
    user.key("Ctrl+Z")
    assert np.array_equal(user.picture(), before)


def test_escape_cancels_a_stroke(user):
    user.tool("brush")
    user.press(100, 100)
    user.move(200, 100)
    user.key("Ctrl+Z")  # Ignored in mid-stroke.
    user.key("Esc")
    user.move(300, 100)
    user.release()
    assert not user.world.coverage
    assert not user.world.history.steps


@pytest.mark.parametrize("space", [True, False])
def test_space_and_the_middle_button_pan(user, space):
    user.tool("brush")
    button = "left" if space else "middle"
    if space:
        user.key_down("Space")
    user.press(300, 300, button)
    user.move(260, 270)
    user.release(button)
    assert user.workspace.view[:2] == (40, 30)
    assert not user.world.coverage


def test_the_wheel_zooms_to_the_cursor(user, qtbot):
    spot = user.canvas.camera.to_screen(500, 120)
    for _ in range(3):
        user.wheel(500, 120, 1)
    assert user.workspace.zoom == 3
    assert user.canvas.camera.to_screen(500, 120) == pytest.approx(spot, abs=1.5)
    assert user.canvas.draft
    qtbot.waitUntil(lambda: not user.canvas.draft)


def test_a_trackpad_pans_and_pinches(user):
    spot, device = QPointF(200, 200), trackpad()
    state = Qt.NoButton, Qt.NoModifier, Qt.ScrollUpdate, False, Qt.MouseEventNotSynthesized, device
    QApplication.sendEvent(
        user.canvas, QWheelEvent(spot, spot, QPoint(0, -25), QPoint(0, -50), *state)
    )
    assert (user.workspace.zoom, *user.workspace.view[:2]) == (1, 0, 25)
    pinch = QNativeGestureEvent(Qt.ZoomNativeGesture, device, 2, spot, spot, spot, 0.25, QPointF())
    QApplication.sendEvent(user.canvas, pinch)
    assert user.workspace.zoom == 1.25
    assert user.canvas.camera.to_picture(200, 200) == pytest.approx((200, 225), abs=1)


def test_a_pen_stroke_starts_as_light_as_the_pen(user):
    user.tool("brush", radius=40, hardness=1)
    user.pen([(100, 200, 0.1), (250, 200, 0.5), (400, 200, 1.0)])
    assert user.world.material_at(100, 225) == "grass"
    assert user.world.material_at(400, 225) == "dirt"
    assert len(user.world.history.steps) == 1


def test_an_idle_window_draws_nothing(user, qtbot):
    user.tool("place")
    user.click(200, 200)
    user.picture()
    qtbot.wait(150)
    frames = user.canvas.frames
    qtbot.wait(250)
    assert user.canvas.frames == frames
    assert user.canvas.seconds == 0


def test_a_recreated_context_keeps_unsaved_paint(user, qtbot):
    user.tool("brush")
    user.drag([(100, 100), (300, 200)])
    user.key("Ctrl+G")
    user.leave()
    before, gone = user.picture(), []
    user.canvas.context().aboutToBeDestroyed.connect(lambda: gone.append(True))
    home, elsewhere = user.canvas.parentWidget(), QWidget()
    qtbot.addWidget(elsewhere)
    user.canvas.setParent(None)
    user.canvas.show()
    user.canvas.setParent(elsewhere)
    elsewhere.show()
    after = user.picture()
    user.canvas.setParent(home)
    assert gone
    assert np.array_equal(after, before)


def test_a_tools_exception_is_reported_and_rolled_back(user, monkeypatch):
    def drag(pointer):
        user.world.place("oak", *pointer.ground[:2])
        yield
        raise ZeroDivisionError("<b>oops</b>")

    monkeypatch.setattr(user.tool("place"), "drag", drag)
    user.drag([(100, 100), (120, 100)])
    assert "ZeroDivisionError" in user.faults.pop()
    assert "<b>oops</b>" in user.window.banners.shown["fault"].label.text()
    assert not len(user.world.objects)
    assert not user.desk.busy


def test_the_grid_lies_on_its_lines(user):
    before = user.picture().astype(int)
    user.key("Ctrl+G")
    lighter = (user.picture() - before).mean(2)
    assert lighter[5:28, 64].mean() > 10
    assert not lighter[5:28, 70:90].any()


def test_panels_come_back_after_being_covered(user, qtbot):
    def on_screen():
        return user.window.screen().grabWindow(user.window.winId(), 60, 80, 150, 60).toImage()

    user.settle()
    qtbot.wait(100)
    before, cover = on_screen(), QWidget(user.window, Qt.ToolTip)
    cover.setStyleSheet("background: red")
    cover.setGeometry(user.window.geometry())
    cover.show()
    qtbot.waitUntil(lambda: on_screen() != before)
    cover.close()
    qtbot.waitUntil(lambda: on_screen() == before)


def test_the_screen_shows_the_latest_frame(user, qtbot):
    def on_screen():
        image = user.window.screen().grabWindow(user.canvas.winId()).toImage()
        return pixels_of(image)

    user.picture()
    user.world.add_marker("polygon", [(50, 50), (300, 80), (150, 120), (90, 300)], "camp")
    user.tool("brush")
    user.drag([(100, 400), (300, 400)])
    with qtbot.waitSignal(user.canvas.frameSwapped):
        user.move(400, 200)
    qtbot.wait(50)
    shown = on_screen()
    user.window.repaint()  # Qt composites the widget's texture, which must not be out of date.
    qtbot.wait(50)
    for other in (on_screen(), user.picture()):  # A smoothed line may round the other way.
        assert np.abs(shown.astype(int) - other).max() <= 1
