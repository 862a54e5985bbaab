import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from editor.document.light.daylight import PRESETS, clock_hour
from tests.window.user import choose, click, scrub


def test_dragging_the_clock_draws_drafts_then_a_sharp_frame(user):
    timeline = user.window.time_bar.timeline
    scrub(timeline, (timeline.x_of(12), 12), (timeline.x_of(8), 12), release=False)
    assert user.workspace.hour == pytest.approx(8, abs=0.05)
    assert user.canvas.draft
    QTest.mouseRelease(timeline, Qt.LeftButton)
    assert not user.canvas.draft
    assert not user.world.history.steps


@pytest.mark.parametrize(("typed", "hour"), [("5:30am", 5.5), ("21.25", 21.25), ("25:99", 17)])
def test_a_typed_time(user, typed, hour):
    user.key("T")
    QTest.keyClicks(user.window.focusWidget(), typed)
    user.key("Return")
    assert user.workspace.hour == hour
    assert user.desk.tool.name == "select"


def test_play_moves_the_hour_and_the_wind(user, qtbot):
    user.key("K")
    qtbot.waitUntil(lambda: user.workspace.hour > 17.02 and user.canvas.seconds > 0)
    click(user.window.time_bar.play)
    stopped = user.workspace.hour, user.canvas.seconds
    qtbot.wait(60)
    assert (user.workspace.hour, user.canvas.seconds) == stopped


def test_keyframes_are_dragged_edited_added_and_removed(user):
    timeline, world = user.window.time_bar.timeline, user.world
    count, start = len(world.day.keys), timeline.key_position(5)
    scrub(timeline, start.toTuple(), (timeline.x_of(11), start.y()), (timeline.x_of(12), start.y()))
    assert clock_hour(world.day, world.day.keys[5].hour) == pytest.approx(12, abs=0.1)
    assert len(world.history.steps) == 1

    user.settle()
    user.type_into(user.window.light.key.controls["sun_strength"], "2.5")
    assert world.day.keys[5].sun_strength == 2.5

    spot = QPoint(round(timeline.x_of(22.5)), round(start.y()))
    click(timeline, spot)
    QTest.mouseDClick(timeline, Qt.LeftButton, pos=spot)
    assert len(world.day.keys) == count + 1
    QTest.mouseClick(timeline, Qt.RightButton, pos=spot)
    assert len(world.day.keys) == count


def test_presets_and_weather_are_undoable(user):
    light = user.panel("Light")
    choose(light.presets, "Winter")
    user.type_into(light.weather.controls["mist"], "0.4")
    assert (user.world.day, user.world.weather.mist) == (PRESETS["Winter"], 0.4)
    user.key("Ctrl+Z")
    user.key("Ctrl+Z")
    assert (user.world.day, user.world.weather.mist) == (PRESETS["Temperate"], 0)


def test_the_compass_turns_the_shadows(user):
    user.world.place("oak", 320, 300)
    compass = user.panel("Light").compass
    user.key("3")  # The shadow pass.
    sides = []
    for azimuth in (90, 270):
        scrub(compass, compass.position_of(azimuth, 30).toTuple())
        assert user.workspace.sun == pytest.approx((azimuth, 30), abs=2)
        picture = user.picture()[280:320]
        sides.append(picture[:, 80:230].mean() - picture[:, 410:560].mean())
    assert sides[0] * sides[1] < -100
    user.key(".")
    assert user.workspace.sun is None


def test_hours_side_by_side(user, qtbot):
    def look(dialog):
        def colors():
            return [moment.grab().toImage().pixelColor(40, 40) for moment in dialog.moments]

        qtbot.waitUntil(lambda: not dialog.moments[-1].image.isNull(), timeout=20_000)
        shades = [color.lightness() for color in colors()]
        assert np.argmin(shades) == 3
        assert len(set(shades)) >= 3
        assert colors()[1].red() > colors()[1].blue()
        user.type_into(dialog.moments[3].clock, "12:00")
        qtbot.waitUntil(lambda: colors()[3] == colors()[1])
        dialog.reject()

    user.answer(look)
    user.key("Ctrl+Shift+H")


def test_a_walk_moves_the_camera_and_leaves_the_world_alone(user, qtbot):
    user.move(300, 300)
    user.key("W")
    walker = user.window.motion.walker
    assert walker.position == (300, 300, 0)
    user.key_down("S")  # The scatter tool's key, at other times.
    user.key_down("E")
    qtbot.waitUntil(lambda: walker.position[1] > 340 and walker.position[2] > 40)
    user.key_up("E")
    user.key("F")
    qtbot.waitUntil(lambda: user.canvas.actors[0].light and user.canvas.camera.center[1] > 300)
    user.key("Esc")
    assert (user.window.motion.walker, user.canvas.actors) == (None, ())
    assert (user.desk.tool.name, user.world.history.steps) == ("select", [])
