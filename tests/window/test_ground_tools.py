import os
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.ground.helpers import cover, state

ACROSS = [(100, 100), (200, 160), (300, 300)]


def materials(user, *points):
    return [user.world.material_at(*point) for point in points]


@pytest.mark.parametrize("key", ["B", "E", "D", "R", "P", "H"])
def test_a_drag_shows_live_escape_cancels_it_and_it_is_one_undo_step(user, key):
    user.world.paint("sand", [(150, 0), (150, 480)])
    before, picture = state(user.world), user.picture()
    user.key(key)
    user.press(*ACROSS[0])
    for point in ACROSS[1:]:
        user.move(*point)
    assert (np.abs(user.picture() - picture.astype(int)).max(2) > 6).sum() > 2000
    user.key("Esc")
    user.release()
    assert state(user.world) == before
    user.drag(ACROSS)
    assert state(user.world) != before
    user.key("Ctrl+Z")
    user.leave()
    assert state(user.world) == before and np.array_equal(user.picture(), picture)


@pytest.mark.parametrize("zoom", [0.5, 1, 3])
def test_a_dab_shows_under_the_cursor(user, zoom):
    user.look(-130, 30, zoom)
    user.workspace.material = "snow"
    user.tool("brush", radius=20, hardness=1)
    before = user.picture().astype(int)
    QTest.mouseClick(user.canvas, Qt.LeftButton, pos=QPoint(560, 400))
    user.leave()
    rows, columns = np.nonzero(np.abs(user.picture() - before).max(2) > 40)
    ratio = float(os.environ.get("QT_SCALE_FACTOR", user.canvas.devicePixelRatioF()))
    middle = columns.mean() + 0.5, rows.mean() + 0.5
    assert middle == pytest.approx((560 * ratio, 400 * ratio), abs=1)


@pytest.mark.parametrize("scale", ["1.25", "1.5", "2"])
def test_it_does_so_at_every_scale_factor(qapp_args, scale):
    """Qt reads the factor once, so each needs its own process."""
    test = f"{__file__}::test_a_dab_shows_under_the_cursor[1]"
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", test]
    environment = os.environ | {"QT_SCALE_FACTOR": scale}
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert "1 passed" in result.stdout, result.stdout + result.stderr


def test_the_brush_s_habits(user):
    brush = user.tool("brush", radius=20)
    user.key("]")
    assert brush.options.radius == 24
    user.key("[")
    user.click(100, 100)
    user.click(400, 300, shift=True)
    user.drag([(250, 150), (250, 250)], "right")
    assert materials(user, (175, 150), (250, 200), (325, 250)) == ["dirt", "grass", "dirt"]
    user.click(500, 50, alt=True)
    assert user.workspace.material == "grass" and len(user.world.history.steps) == 3


def test_a_pen_swells_the_stroke_and_its_other_end_erases(user):
    user.tool("brush", radius=40, hardness=1, pen="size")
    user.pen([(100, 200, 0.1), (250, 200, 0.5), (400, 200, 1.0)])
    assert cover(user.world).sum(0)[[100, 250, 400]] == pytest.approx([8, 40, 80], abs=1)
    user.pen([(50, 200, 1.0), (450, 200, 1.0)], eraser=True)
    assert cover(user.world).max() <= 0.25  # Only the anti-aliased rim is left.


def test_fill_and_the_eyedropper(user):
    user.world.paint("sand", [(300, -20), (300, 1100)])
    grass = user.pixel(100, 100)
    user.key("F")
    user.click(200, 200)
    assert materials(user, (100, 900), (300, 100), (500, 100)) == ["dirt", "sand", "grass"]
    assert np.abs(user.pixel(100, 100) - grass).max() > 15
    user.key("I")
    user.click(300, 100)
    assert user.workspace.material == "sand" and len(user.world.history.steps) == 2


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ("rectangle", ["dirt", "dirt"]),
        ("ellipse", ["grass", "grass"]),
        ("lasso", ["dirt", "grass"]),
    ],
)
def test_shapes(user, shape, expected):
    user.tool("shape", shape=shape, feather=0)
    user.drag([(100, 100), (400, 100), (400, 300)])
    assert materials(user, (260, 190), (390, 110), (110, 290)) == ["dirt", *expected]


def test_a_river_is_clicked_out_and_then_reshaped(user):
    user.workspace.material = "water"
    user.key("P")
    user.click(50, 100)
    user.click(300, 200)
    user.double_click(550, 100)
    user.drag([(300, 200), (300, 350)])
    [river] = user.world.splines.values()
    assert river.points == ((50, 100), (300, 350), (550, 100))
    red, _, blue = user.pixel(320, 348)
    assert blue > red
    user.click(300, 350, "right")
    assert materials(user, (300, 100), (300, 350)) == ["water", "grass"]
    user.key("Del")
    assert not user.world.splines


def test_sculpting_and_then_painting_the_hilltop_that_is_seen(user):
    user.tool("sculpt", mode="level", level=80, hardness=1, radius=100)
    user.click(300, 300)
    assert user.world.height_at(300, 300) == 80
    user.tool("brush", radius=10)
    user.click(300, 220)
    assert materials(user, (300, 220), (300, 300)) == ["grass", "dirt"]
    user.tool("sculpt", mode="raise", amount=30)
    user.click(300, 220, "right")
    assert user.world.height_at(300, 300) == 50


def test_a_locked_layer_is_left_alone_with_a_notice(user):
    user.world.edit_layer("Ground", locked=True)
    user.tool("brush")
    user.drag(ACROSS)
    assert not user.world.coverage and "locked" in user.notices[-1]
