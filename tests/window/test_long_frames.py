"""The window in the middle of a frame. Here every step of one takes a turn of the event loop."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QWidget

from renderer import pacing
from renderer.gl import driver
from tests.window.user import pixels_of


@pytest.fixture
def user(user, monkeypatch):
    user.world.place_many("oak", [(200, 200), (320, 260)])
    user.world.history.clear()
    user.picture()
    monkeypatch.setattr(pacing, "SLICE_SECONDS", 0)
    return user


def begin_frame(user):
    while not user.canvas.mid_frame:
        QApplication.processEvents()


def on_screen(user):
    return pixels_of(user.window.screen().grabWindow(user.canvas.winId()).toImage())


def test_keys_are_heard_while_the_last_picture_stays(user, qtbot):
    qtbot.wait(50)
    before, frames = on_screen(user), user.canvas.frames
    user.look(50, 50, zoom=2)
    begin_frame(user)
    user.key("B")
    user.window.repaint()
    QApplication.processEvents()
    assert user.desk.tool.name == "brush"
    assert user.canvas.frames == frames
    assert np.array_equal(on_screen(user), before)
    qtbot.waitUntil(lambda: not np.array_equal(on_screen(user), before))


def test_an_edit_in_mid_frame_shows_unasked(user, qtbot):
    user.look(10, 10, zoom=2)
    begin_frame(user)
    for _ in range(8):
        QApplication.processEvents()
    user.world.paint("sand", [(30, 30)], radius=60)
    qtbot.waitUntil(lambda: not user.canvas.behind)
    red, green, _ = on_screen(user)[40, 40].astype(int)
    assert red > green


def test_frames_keep_coming_under_constant_change(user):
    layer = user.world.layer_order()[-1]
    user.world.edit_layer(layer, opacity=0.995)
    user.picture()  # Or the turns would pass while the shaders for faint casters compile.
    frames = user.canvas.frames
    for turn in range(2, 102):
        user.world.edit_layer(layer, opacity=1 - turn / 200)
        QApplication.processEvents()
    assert user.canvas.frames > frames + 1


@pytest.mark.parametrize("released", [False, True])
def test_a_drag_waits_for_the_frame_and_loses_no_distance(user, qtbot, released):
    tree = user.world.objects.ids[0]
    user.tool("select")
    user.press(200, 170)
    user.move(230, 170)
    begin_frame(user)
    for x in (250, 270):
        user._mouse(QEvent.MouseMove, x, 170, Qt.NoButton, {})
    assert user.world.objects[tree].x == 230
    if released:
        user.release()
    else:
        qtbot.waitUntil(lambda: user.world.objects[tree].x != 230)
    assert user.world.objects[tree].x == 270


def test_a_resize_in_mid_frame_ends_with_a_whole_picture(user):
    before = user.picture()
    for size in ((500, 400), (700, 500), (640, 480)):
        user.canvas.setFixedSize(*size)
        begin_frame(user)
    user.look(0, 0)
    assert np.array_equal(user.picture(), before)


def test_each_turn_of_the_event_loop_runs_one_piece_of_work(user, qtbot):
    qtbot.wait(100)
    done = []
    first, second = (lambda: done.append(1)), (lambda: done.append(2))
    for work in (first, second, first):
        user.desk.turns.ask(work)
    while not done:
        QApplication.processEvents()
    assert done == [1]
    qtbot.wait(20)
    assert done == [1, 2]


def test_the_canvas_comes_back_after_being_covered(user, qtbot):
    qtbot.wait(100)
    before, cover = on_screen(user), QWidget(user.window, Qt.ToolTip)
    cover.setStyleSheet("background: red")
    cover.setGeometry(user.window.geometry())
    cover.show()
    qtbot.waitUntil(lambda: not np.array_equal(on_screen(user), before))
    cover.close()
    qtbot.waitUntil(lambda: np.array_equal(on_screen(user), before))


def test_where_qt_composites_the_canvas_it_shows_each_edit(launch, qtbot, monkeypatch):
    monkeypatch.setattr(driver, "name", lambda: "A graphics card")
    user = launch()
    assert user.canvas.updatesEnabled()
    user.world.paint("sand", [(40, 40)], radius=60)
    qtbot.waitUntil(lambda: on_screen(user)[40, 40, 0] > on_screen(user)[40, 40, 1])
