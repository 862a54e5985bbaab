"""Long gestures and undos come in parts, and stopping one leaves nothing half done."""

import numpy as np
import pytest

from editor.document.fields import changed
from editor.document.progress import Cancelled
from editor.document.things.picking import objects_in_box
from editor.document.world import World
from editor.tools import commands, driver, scenery
from editor.tools.brush import PaintBrush
from editor.tools.grow import Grow
from editor.tools.overlay import Boxes
from editor.tools.scatter import Scatter
from editor.tools.sculpt import Sculpt, SculptOptions
from editor.tools.shape_fill import ShapeFill
from editor.tools.smudge import SmudgeTool
from editor.tools.workspace import MANY, Workspace
from renderer.model.rect import Rect
from tests.objects.conftest import Hand


def stop_at(fraction):
    def progress(done):
        if done >= fraction:
            raise Cancelled

    return progress


@pytest.fixture
def wide():
    return Workspace(World(16_384, 512))


@pytest.fixture
def lagging(wide, monkeypatch):
    """A brush whose pointer has crossed the world, and which has followed only a part of that."""
    monkeypatch.setattr(driver, "_SLICE_SECONDS", -1)
    monkeypatch.setattr(driver, "_LONGEST_SECONDS", np.inf)
    hand = Hand(PaintBrush(wide))
    hand.hold((100, 200))
    hand.driver.move(hand.at(16_000, 200))
    assert [wide.world.material_at(x, 200) for x in (500, 15_000)] == ["dirt", "grass"]
    return hand.driver


def test_a_lagging_stroke_is_finished_on_release(wide, lagging):
    lagging.release()
    assert {wide.world.material_at(x, 200) for x in range(100, 16_000, 97)} == {"dirt"}
    assert len(wide.world.history.steps) == 1


def test_a_lagging_stroke_can_be_stopped(wide, lagging):
    wide.runner = lambda title, work: work(stop_at(0))
    with pytest.raises(Cancelled):
        lagging.release()
    assert not (wide.world.coverage or wide.world.history.steps or wide.world.history.busy)


@pytest.mark.parametrize("kind", [PaintBrush, Sculpt, SmudgeTool, Scatter, Grow])
def test_one_wide_move_comes_in_parts_that_add_up_to_the_same(kind, monkeypatch):
    monkeypatch.setattr("editor.tools.scatter.new_seed", lambda: 1)
    world = World(2048, 2048)
    world.paint("sand", [(1000, 1000)], radius=150)
    world.place_many("oak", [(x, 1000) for x in range(800, 1200, 50)])
    hand = Hand(kind(Workspace(world)))
    hand.tool.options = changed(hand.tool.options, kind.name, radius=250)
    path = (900, 1000), (1010, 1000)

    def state():
        rows = world.objects.rows()[["x", "y", "height"]].tolist()
        chunks = [*world.coverage, *world.heights]
        return sorted(rows), {(plane, cell): chunk.packed for plane, cell, chunk in chunks}

    before = state()
    hand.drag(*path)
    whole = state()
    world.undo()
    monkeypatch.setattr(driver, "_LONGEST_SECONDS", -1)
    for end, expected in ((hand.driver.cancel, before), (hand.driver.release, whole)):
        hand.hold(path[0])
        hand.driver.move(hand.at(*path[1]))
        assert hand.driver.behind
        end()
        assert state() == expected
    assert whole != before


def test_a_long_stroke_stopped_at_the_last_can_be_redone(wide):
    wide.runner = lambda title, work: work(stop_at(1))
    with pytest.raises(Cancelled):
        Hand(PaintBrush(wide)).drag((100, 200), (16_000, 200))
    assert not wide.world.coverage
    assert wide.world.redo()
    assert wide.world.material_at(9000, 200) == "dirt"


def test_a_long_ramp_is_laid_on_release(wide):
    world, hand = wide.world, Hand(Sculpt(wide))
    world.sculpt([(200, 300)], radius=100, level=64, hardness=1)
    hand.tool.options = SculptOptions("ramp", radius=200, hardness=0.8)
    hand.hold((200, 236), (14_200, 300))
    assert world.heights.at(7200, 300) == 0
    hand.driver.release()
    assert world.heights.at(7200, 300) == pytest.approx(32, abs=1)


def test_a_shape_that_is_slow_to_fill_is_filled_on_release(wide, monkeypatch):
    monkeypatch.setattr("editor.tools.shape_fill._PREVIEW_SECONDS", -1)
    hand = Hand(ShapeFill(wide))
    hand.hold((100, 100), (900, 400))
    assert not wide.world.coverage
    hand.driver.release()
    assert wide.world.material_at(500, 250) == "dirt"


@pytest.mark.parametrize(("fraction", "position"), [(0, 2), (0.6, 1), (1, 1)])
def test_a_stopped_undo_rests_on_a_whole_step(world, fraction, position):
    for x in (100, 500):
        with world.step("Both"):
            world.place("slab", x, 100)
            world.paint("dirt", [(x, 100)], radius=200)
    with pytest.raises(Cancelled):
        world.history.go_to(0, stop_at(fraction))
    assert world.history.position == len(world.objects) == position
    assert world.material_at(500, 100) == ("dirt" if position == 2 else "grass")
    world.history.go_to(0)
    assert not (world.objects or world.coverage)


def test_the_index_follows_edits_of_every_size(world):
    random, box = np.random.default_rng(1), Rect(300, 300, 700, 700)
    world.place_many("slab", random.uniform(0, 1024, (3000, 2)), height=6)
    for count in (1, 40, 900, 3, 2000):
        ids = random.choice(world.objects.ids, count, replace=False)
        world.move_objects(ids, *random.uniform(-200, 200, (2, count)))
        world.edit_objects(ids[:1], height=900)
        world.remove_objects(ids[1::4])
        if count == 900:
            world.undo()
        rows = world.objects.rows()
        x, y = rows["x"], rows["y"]
        within = rows["id"][(x > 300) & (x < 700) & (y > 301) & (y < 700)]
        found = objects_in_box(world, box).tolist()
        assert set(within.tolist()) <= set(found) <= set(world.objects)
        assert len(found) == len(set(found))


def test_a_selected_crowd_shows_its_boxes_where_few_are_in_view(world, workspace):
    world.place_many("slab", np.random.default_rng(1).uniform(3000, 4000, (MANY, 2)))
    near = world.place_many("slab", [(100, 200), (300, 200)])
    commands.select_all(workspace)
    world.place("slab", 500, 200)
    world.remove_objects(near[:1])
    [boxes] = [it for it in scenery.overlays(workspace) if isinstance(it, Boxes)]
    assert boxes.bounds.tolist() == [[280, 140, 320, 200]]
    assert len(workspace.selection) == MANY + 1
