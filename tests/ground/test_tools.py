import numpy as np
import pytest
from msgspec.structs import replace

from editor.document.document import GROUND_LAYER
from editor.document.world import World
from editor.tools.brush import PaintBrush
from editor.tools.driver import Driver
from editor.tools.eraser import Eraser
from editor.tools.eyedropper import Eyedropper
from editor.tools.flood_fill import FloodFill
from editor.tools.registry import GROUND_TOOLS
from editor.tools.sculpt import Sculpt
from editor.tools.shape_fill import ShapeFill
from editor.tools.smudge import SmudgeTool
from editor.tools.spline import SplineTool
from editor.tools.tool import Pointer
from editor.tools.workspace import Workspace
from tests.ground.helpers import cover, cut_up, posts, state
from tests.objects.conftest import catch_up

PAINTERS = [PaintBrush, Eraser, SmudgeTool, FloodFill, ShapeFill, SplineTool]
ACROSS = [(100, 100), (200, 160), (300, 300)]


class Hand:
    def __init__(self, world, kind, **options):
        self.world, self.workspace = world, Workspace(world)
        self.tool = kind(self.workspace)
        self.tool.options = replace(self.tool.options, **options)
        self.driver = Driver(self.tool)

    def pointer(self, x, y, **keys):
        return Pointer(x, y, self.world.heights.seen_at(x, y), **keys)

    def hold(self, *points, **keys):
        self.driver.press(self.pointer(*points[0], **keys))
        catch_up(self.driver)
        for point in points[1:]:
            self.driver.move(self.pointer(*point, **keys))
            catch_up(self.driver)
            self.tool.overlays(self.pointer(*point, **keys))

    def drag(self, *points, **keys):
        self.hold(*points, **keys)
        self.driver.release()

    def click(self, *points, **keys):
        for point in points:
            self.tool.overlays(self.pointer(*point, **keys))
            self.drag(point, **keys)

    @property
    def path(self):
        [spline] = self.world.splines.values()
        return list(spline.points)


@pytest.fixture
def sandy(world):
    world.paint("sand", [(150, 0), (150, 560)])
    world.history.clear()
    return world


@pytest.mark.parametrize("kind", [*PAINTERS, Sculpt])
def test_a_gesture_shows_live_is_one_step_and_can_be_cancelled(sandy, kind):
    hand, before = Hand(sandy, kind), state(sandy)
    hand.hold(*ACROSS)
    during = state(sandy)
    hand.driver.cancel()
    assert during != before and state(sandy) == before and not sandy.history.steps
    hand.drag(*ACROSS)
    assert state(sandy)[0] == during[0] and len(sandy.history.steps) == 1


@pytest.mark.parametrize("kind", PAINTERS)
@pytest.mark.parametrize(("field", "value"), [("locked", True), ("visible", False)])
def test_locked_and_hidden_layers_are_refused_with_a_notice(sandy, kind, field, value):
    sandy.edit_layer(GROUND_LAYER, **{field: value})
    hand, before, notices = Hand(sandy, kind), state(sandy), []
    hand.workspace.notices.connect(notices.append)
    hand.drag(*ACROSS)
    assert state(sandy) == before
    assert len(notices) == 1 and ("locked" if value else "hidden") in notices[0]


@pytest.mark.parametrize("kind", [kind for kind in GROUND_TOOLS if kind is not SplineTool])
def test_a_gesture_outside_the_world_changes_nothing(sandy, kind):
    hand = Hand(sandy, kind)
    hand.drag((-900, -900), (-700, -2000), (-600, -800))
    assert not hand.tool.overlays(None) and not sandy.history.steps


def test_a_path_s_points_stop_at_the_edge_of_the_world(world):
    hand = Hand(world, SplineTool)
    hand.click((-90, 100), (700, 300))
    assert hand.path == [(0, 100), (600, 300)]


def test_the_brush_paints_what_a_script_paints(world):
    Hand(world, PaintBrush, flow=0.3).drag(*cut_up(ACROSS, 0))
    scripted = World(600, 560)
    scripted.paint("dirt", ACROSS, flow=0.3)
    assert np.abs(cover(world) - cover(scripted)).max() < 1e-3


def test_the_brush_erases_picks_and_joins_lines(sandy):
    hand = Hand(sandy, PaintBrush, radius=10)
    hand.click((150, 50), alt=True)
    assert hand.workspace.material == "sand" and not sandy.history.steps
    hand.click((300, 100))
    hand.click((500, 300), shift=True)
    assert sandy.material_at(400, 200) == "sand"
    hand.click((400, 200), secondary=True)
    assert sandy.material_at(400, 200) == "grass"


@pytest.mark.parametrize("kind", [PaintBrush, SmudgeTool, Sculpt, SplineTool])
def test_brackets_size_the_brush_within_its_range(world, kind):
    tool = Hand(world, kind).tool
    for key, limit in zip("[]", tool.radii, strict=True):
        for _ in range(60):
            assert tool.key(key)
        assert tool.options.radius == limit
    hardness = tool.options.hardness
    tool.key("]", shift=True)
    assert tool.options.hardness == pytest.approx(hardness + 0.1)


def test_the_brush_paints_the_ground_that_is_seen_and_its_cursor_lies_on_it(world):
    world.sculpt([(300, 300)], radius=150, level=80, hardness=1)
    hand = Hand(world, PaintBrush, radius=10)
    hand.click((300, 220))
    assert [world.material_at(300, y) for y in (220, 300)] == ["grass", "dirt"]
    rim = hand.tool.overlays(hand.pointer(300, 220))[0]
    assert rim.points.mean(0) == pytest.approx((300, 220))


def test_a_fast_stroke_over_a_hill_matches_a_slow_one(world):
    world.raise_ground([(300, 300)], radius=200, amount=90)
    hand = Hand(world, PaintBrush, radius=20)
    hand.drag((50, 250), (550, 250))
    fast = cover(world)
    world.undo()
    hand.drag(*np.linspace((50, 250), (550, 250), 70))
    assert np.abs(cover(world) - fast).max() < 0.05


def test_the_eraser_can_take_one_material(sandy):
    sandy.paint("dirt", [(300, 100)])
    Hand(sandy, Eraser).drag((100, 100), (400, 100), ctrl=True)
    assert [sandy.material_at(x, 100) for x in (150, 300)] == ["sand", "grass"]


def test_the_eyedropper_names_and_takes_a_material(sandy):
    hand = Hand(sandy, Eyedropper)
    assert hand.tool.overlays(hand.pointer(150, 9))[0].text == "sand"
    hand.drag((150, 9), (400, 9))
    assert hand.workspace.material == "grass"


@pytest.mark.parametrize(
    ("shape", "keys", "area"),
    [
        ("rectangle", {}, 100 * 60),
        ("rectangle", {"shift": True}, 100 * 100),
        ("rectangle", {"ctrl": True}, 200 * 120),
        ("ellipse", {}, np.pi * 50 * 30),
        ("lasso", {}, 200 * 60 / 2),
    ],
)
def test_a_shape_is_only_what_the_release_leaves(world, shape, keys, area):
    Hand(world, ShapeFill, shape=shape, feather=0).drag((200, 200), (400, 200), (300, 260), **keys)
    assert cover(world).sum() == pytest.approx(area, rel=0.02)


def test_a_shape_too_large_to_preview_is_filled_on_release():
    world = World(4096, 4096)
    hand = Hand(world, ShapeFill, shape="rectangle", feather=0)
    hand.hold((0, 0), (300, 300), (3072, 3072))
    assert not world.coverage and hand.tool.overlays(None)
    hand.driver.release()
    assert world.coverage.count == 12 * 12


def test_a_path_grows_by_clicks_until_it_is_ended(world):
    hand = Hand(world, SplineTool)
    hand.click(*ACROSS, (500, 300))
    hand.tool.key("delete")
    assert hand.path == ACROSS
    hand.tool.key("enter")
    hand.click((500, 500))
    assert len(world.splines) == 2


def test_a_path_s_points_are_dragged_inserted_and_removed(world):
    world.add_spline("water", [(100, 100), (300, 100), (500, 100)])
    hand = Hand(world, SplineTool)
    hand.click((200, 105))
    hand.drag((400, 100), (400, 200))
    hand.drag((101, 102), (80, 40))
    hand.click((300, 100), secondary=True)
    assert hand.path == [(80, 40), (400, 200), (500, 100)]
    hand.click((80, 40), (20, 20))
    assert hand.path[:2] == [(20, 20), (80, 40)]
    hand.tool.key("escape")
    hand.tool.key("delete")
    assert not world.splines


def test_a_path_closes_on_its_first_point_and_stays_closed(world):
    hand = Hand(world, SplineTool)
    hand.click((100, 100), (300, 100), (200, 300), (100, 100))
    hand.drag((100, 100), (60, 60))
    assert hand.path == [(60, 60), (300, 100), (200, 300), (60, 60)]


def test_undo_while_a_path_grows_takes_back_one_point(world):
    hand = Hand(world, SplineTool)
    hand.click(*ACROSS)
    world.undo()
    hand.click((400, 100))
    assert hand.path == [*ACROSS[:2], (400, 100)]
    world.history.go_to(0)
    hand.click((50, 50))
    assert hand.path == [(50, 50)]


def test_the_sculpting_brush_does_not_chase_its_own_hill(world):
    Hand(world, Sculpt, radius=60, amount=60).drag(*[(220, 300), (380, 300)] * 3)
    heights = posts(world)
    assert heights.max() > 200
    assert np.abs(heights[45:75] - heights[105:75:-1]).max() <= 1 / 16


@pytest.mark.parametrize(
    ("mode", "keys", "height"),
    [
        ("raise", {}, 64),
        ("raise", {"secondary": True}, 16),
        ("lower", {}, 16),
        ("lower", {"secondary": True}, 64),
        ("level", {}, 100),
        ("level", {"secondary": True}, 0),
        ("terrace", {}, 48),
    ],
)
def test_sculpting_modes_and_their_inverses(world, mode, keys, height):
    world.sculpt([(300, 300)], radius=250, level=40, hardness=1)
    Hand(world, Sculpt, mode=mode, amount=24, level=100).click((300, 260), **keys)
    assert world.height_at(300, 300) == height


def test_a_ramp_is_dragged_from_one_height_to_another(world):
    world.sculpt([(450, 300)], radius=100, level=60, hardness=1)
    Hand(world, Sculpt, mode="ramp", radius=30).drag((160, 300), (200, 500), (400, 240))
    assert world.height_at(280, 300) == pytest.approx(30, abs=0.1)
    assert world.height_at(190, 450) == 0
