import numpy as np
import pytest

from editor.document.things.footprints import footprints
from editor.document.things.picking import object_at
from editor.tools.fence import Fence


@pytest.mark.parametrize("sprite", ["slab", "fence", "wall"])
@pytest.mark.parametrize("degrees", range(0, 360, 30))
def test_a_run_has_no_gap_in_any_direction(world, sprite, degrees):
    angle = np.radians(degrees)
    line = np.linspace((500, 500), (500 + 290 * np.cos(angle), 500 + 290 * np.sin(angle)), 150)
    bases = footprints(world, world.objects.rows(world.fence(sprite, line[[0, -1]])))
    assert max(bases.clearance(point)[0].min() for point in line) < 5


@pytest.mark.parametrize("length", [80, 120, 160, 200])
def test_panels_that_run_due_north_still_show(world, length):
    ids = world.fence("slab", [(500, 500), (500, 500 + length)])
    seen = {object_at(world, x, y) for x in range(494, 508, 2) for y in range(440, 700, 8)}
    assert seen >= set(ids.tolist())


def test_round_sprites_stand_in_a_row(world):
    ids = world.fence("oak", [(100, 100), (400, 100)], spacing=100)
    assert world.objects.rows(ids)["x"].tolist() == [100, 200, 300, 400]


def test_the_tool_joins_runs_on_one_post(world, workspace, hand):
    fence = hand(Fence)
    fence.tool.activate()
    fence.drag((100, 100), (900, 400), (292, 110), shift=True)
    fence.drag((295, 103), (400, 260))
    sprites = [it.sprite for it in world.objects.values()]
    assert (sprites.count("fence"), sprites.count("fence_post")) == (8, 9)
    assert len(world.history.steps) == 2
