import numpy as np
import pytest

from editor.document.world import World
from tests.ground.helpers import cut_up, posts, state

ANGLES = np.linspace(0, 2 * np.pi, 720)


def around(world, radius):
    return world.heights.at(256 + radius * np.cos(ANGLES), 256 + radius * np.sin(ANGLES))


def test_a_hard_plateau_is_level_with_a_round_cliff_half_way_up_at_the_radius(world):
    world.sculpt([(256, 256)], radius=120, level=64, hardness=1.0)
    assert (around(world, 110) == 64).all() and not around(world, 130).any()
    assert (around(world, 119.5) > 32).all() and (around(world, 120.5) < 32).all()


def test_a_plateau_reaches_the_edge_of_the_world_and_stops():
    world = World(512, 512)
    world.sculpt([(512, 512)], radius=60, level=-30, hardness=1)
    assert world.height_at(512, 512) == -30
    assert world.height_at(516, 512) == world.height_at(0, 0) == 0


def test_ground_brought_back_to_zero_costs_nothing(world):
    world.sculpt([(256, 256)], radius=100, level=64)
    world.sculpt([(256, 256)], radius=120, level=0, hardness=1)
    assert not world.heights


def test_each_pass_raises_by_the_amount_and_lowering_undoes_it(world):
    world.raise_ground([(100, 200), (500, 200)], radius=60, amount=20)
    assert world.height_at(300, 200) == pytest.approx(20, abs=0.1)
    assert world.height_at(300, 230) == pytest.approx(10, abs=0.5)
    world.lower_ground([(100, 200), (500, 200)], radius=60, amount=20)
    assert np.abs(posts(world)).max() <= 1 / 16
    world.raise_ground([(100, 400), (500, 400)] * 2, radius=60, amount=20)
    assert world.height_at(300, 400) == pytest.approx(60, abs=0.1)


def test_heights_stop_at_the_limit(world):
    world.raise_ground([(200, 200)], amount=4000)
    assert world.height_at(200, 200) == 2000


def test_smoothing_eases_a_cliff_alike_on_every_side_of_a_chunk_corner(world):
    world.sculpt([(256, 256)], radius=60, level=64, hardness=1)
    steepest = np.abs(np.diff(posts(world))).max()
    world.smooth_ground([(256, 256)], radius=160, hardness=0.8)
    hill = posts(world)[:129, :129]
    assert np.abs(np.diff(hill)).max() < steepest / 3
    assert np.abs(hill - hill[::-1, ::-1]).max() <= 1 / 16


def test_smoothing_does_not_pull_the_edge_of_the_world_down(world):
    world.sculpt([(300, 300)], radius=2000, level=50, hardness=1)
    world.smooth_ground([(0, 0), (600, 560)])
    assert (posts(world) == 50).all()


def test_flattening_takes_the_height_at_the_first_point(world):
    world.raise_ground([(256, 256)], radius=200, amount=100)
    level = world.height_at(160, 256)
    world.flatten_ground([(160, 256), (400, 256)], radius=40)
    assert 10 < level < 90 and world.height_at(256, 256) == world.height_at(400, 256) == level


def test_a_ramp_climbs_evenly(world):
    world.sculpt([(450, 256)], radius=100, level=60, hardness=1)
    world.ramp((160, 256), (400, 256), radius=30)
    x = np.arange(160, 401, 20)
    assert world.heights.at(x, 256) == pytest.approx((x - 160) / 4, abs=0.1)


def test_terraces_are_level_shelves_at_multiples_of_the_step(world):
    world.raise_ground([(256, 256)], radius=250, amount=90)
    world.terrace_ground([(256, 256)], radius=300, step=30, hardness=1)
    heights = posts(world)
    assert (heights % 30 == 0).mean() > 0.85
    assert all((heights == shelf).sum() > 200 for shelf in (30, 60, 90))


@pytest.mark.parametrize("name", ["sculpt", "raise_ground", "smooth_ground", "terrace_ground"])
def test_sculpting_does_not_depend_on_how_its_line_was_cut(world, name):
    world.sculpt([(256, 256)], radius=150, level=70, hardness=0.6)
    line, before = [(60, 80), (400, 300), (120, 330)], posts(world)
    getattr(world, name)(line, radius=70)
    whole = posts(world)
    world.undo()
    getattr(world, name)(cut_up(line, 3), radius=70)
    assert np.abs(whole - before).max() > 1 and np.abs(posts(world) - whole).max() <= 1 / 16


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_ground_edits_undoes_and_redoes_exactly(world, seed):
    random = np.random.default_rng(seed)

    def line():
        return random.uniform(-50, 650, (3, 2))

    def material():
        return str(random.choice(["dirt", "sand", "water"]))

    edits = [
        lambda: world.paint(material(), line(), flow=random.random(), tip="rough"),
        lambda: world.erase(line()),
        lambda: world.smudge(line()[:2]),
        lambda: world.flood_fill(material(), *line()[0]),
        lambda: world.fill_polygon(material(), line(), feather=9),
        lambda: world.add_spline(material(), line()),
        lambda: world.sculpt(line(), level=random.uniform(-90, 90)),
        lambda: world.smooth_ground(line()),
        lambda: world.ramp(*line()[:2]),
    ]
    states = [state(world)]
    for index in random.permutation(2 * len(edits)):
        edits[index % len(edits)]()
        if world.history.position == len(states):
            states.append(state(world))
        assert state(world) == states[-1]
    for expected in states[-2::-1]:
        assert world.undo() and state(world) == expected
    world.history.go_to(len(states) - 1)
    assert state(world) == states[-1]
