from collections import deque

import numpy as np
import pytest

from editor.document import limits
from editor.document.document import GROUND_LAYER
from editor.document.errors import Error
from editor.document.ground.cover import FULL
from editor.document.progress import Cancelled
from editor.document.world import World
from renderer.model.rect import Rect
from tests.ground.helpers import cover, distance, state, total


def test_a_rectangle_covers_exactly_its_pixels(world):
    world.fill_rectangle("dirt", 30, 40, 520, 500)
    expected = np.zeros((560, 600))
    expected[40:540, 30:550] = 1
    assert (cover(world) == expected).all()
    world.fill_rectangle(None, -1e6, -1e6, 2e6, 2e6)
    assert not world.coverage


def test_an_ellipse_is_round_and_feathers_outward(world):
    world.fill_ellipse("dirt", 100, 80, 400, 400, feather=20, opacity=0.5)
    dirt, far = cover(world), distance(world, 300, 280)
    assert dirt[far < 199.5] == pytest.approx(0.5, abs=1e-4) and not dirt[far > 220].any()
    assert dirt[abs(far - 210) < 0.3] == pytest.approx(0.25, abs=0.03)


def test_a_lasso_that_laps_itself_has_no_hole(world):
    angles = np.arange(5) * 4 * np.pi / 5
    star = np.stack([300 + 250 * np.sin(angles), 280 - 250 * np.cos(angles)], axis=1)
    world.fill_polygon("dirt", star)
    assert (cover(world)[distance(world, 300, 280) < 90] == 1).all()
    assert world.material_at(400, 120) == "grass"


def test_a_snapped_shape_is_made_of_grid_squares(world):
    world.fill_ellipse("dirt", 50, 50, 400, 300, snap=True)
    squares = cover(world)[:544, :576].reshape(17, 32, 18, 32).mean((1, 3))
    assert set(np.unique(squares)) == {0, 1}


def test_big_fills_share_one_chunk():
    world = World(16384, 16384)
    world.fill_rectangle("dirt", 0, 0, 16384, 16384)
    world.flood_fill("sand", 5, 5)
    assert world.coverage.count == 64 * 64
    assert len({chunk for _, _, chunk in world.coverage}) == 1
    assert world.material_at(16383, 16383) == "sand"


def test_a_fill_past_the_chunk_limit_is_refused(world, monkeypatch):
    monkeypatch.setattr(limits, "CHUNKS", 4)
    for fill in (
        lambda: world.fill_rectangle("dirt", 0, 0, 600, 560),
        lambda: world.flood_fill("dirt", 1, 1),
        lambda: world.paint("dirt", [(300, 300)], radius=500),
    ):
        with pytest.raises(Error, match="at most 4 chunks"):
            fill()
        assert not world.coverage and world.coverage.count == 0


def test_a_cancelled_fill_leaves_nothing(world):
    def progress(done):
        if done > 0.7:
            raise Cancelled

    with pytest.raises(Cancelled):
        world.flood_fill("dirt", 1, 1, progress=progress)
    assert not world.coverage and not world.history.steps


@pytest.mark.parametrize("seed", range(3))
def test_a_flood_reaches_what_a_plain_search_reaches(seed):
    world, random = World(300, 290), np.random.default_rng(seed)
    walls = random.random((290, 300)) < 0.36
    walls[253:259, 253:259] = False
    with world.step("Maze"):
        world.coverage.write((GROUND_LAYER, "dirt"), 0, 0, walls * np.uint16(FULL))
    world.flood_fill("sand", 256, 256)
    expected, front = np.zeros_like(walls), deque([(256, 256)])
    while front:
        y, x = front.popleft()
        if 0 <= y < 290 and 0 <= x < 300 and not (walls[y, x] or expected[y, x]):
            expected[y, x] = True
            front += [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]
    assert expected.sum() > 10_000
    assert (cover(world, "sand") == expected).all() and (cover(world) == walls).all()
    assert cover(world, "sand", Rect(0, 0, 512, 512)).sum() == expected.sum()


def test_a_flood_runs_under_a_soft_edge_and_leaves_no_halo(world):
    angles = np.linspace(0, 2 * np.pi, 60)
    world.paint("dirt", np.stack([np.cos(angles), np.sin(angles)], 1) * 150 + 270, radius=24)
    ring, far = cover(world), distance(world, 270, 270)
    world.flood_fill("sand", 270, 270)
    assert (total(world)[far < 150] == FULL).all()
    assert (cover(world) == ring).all() and not cover(world, "sand")[far > 150].any()


def test_a_flood_recolours_a_soft_patch_whole(world):
    world.paint("dirt", [(200, 250), (400, 270)], hardness=0)
    world.paint("dirt", [(100, 450)])
    before = cover(world)
    world.flood_fill("sand", 300, 260)
    assert (cover(world, "sand")[:350] == before[:350]).all()
    assert (cover(world)[350:] == before[350:]).all() and not cover(world)[:350].any()


def test_painted_grass_floods_with_the_world_s_own(world):
    world.paint("grass", [(300, 0), (300, 560)])
    world.flood_fill("sand", 10, 10)
    assert (cover(world, "sand") == 1).all()


def test_a_spline_holds_a_flood_back_and_can_be_recoloured(world):
    river = world.add_spline("water", [(300, -20), (250, 280), (330, 580)])
    world.flood_fill("sand", 10, 10)
    assert [world.material_at(x, 280) for x in (100, 250, 400)] == ["sand", "water", "grass"]
    world.flood_fill("dirt", 250, 280)
    assert world.splines[river].material == "dirt"


def test_floods_that_change_nothing_make_no_step(world):
    world.paint("dirt", [(100, 100)])
    before = state(world)
    for material, x in (("dirt", 100), ("sand", -1), ("sand", 600), (None, 400)):
        world.flood_fill(material, x, 100)
    assert state(world) == before and len(world.history.steps) == 1


def test_a_rough_outline_wanders_both_ways_about_the_true_one(world):
    world.fill_ellipse("water", 100, 80, 400, 400, roughness=1)
    water, far = cover(world, "water"), distance(world, 300, 280)
    assert (water[far < 140] == 1).all() and not water[far > 260].any()
    assert not water[far < 190].all() and water[far > 210].any()
