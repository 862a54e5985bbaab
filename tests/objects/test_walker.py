import numpy as np
import pytest

from editor.document.store.heights import stored_heights
from editor.tools.walker import Walker


def walk(walker, seconds, east=0, south=0, up=0, frame=0.1):
    for _ in range(round(seconds / frame)):
        walker.step(frame, east, south, up)
    return walker.position


def test_it_walks_turns_and_leaves_the_world_alone(world):
    walker, changes = Walker(world, 500, 500), []
    world.changed.connect(changes.append)
    straight = walk(walker, 1, east=-1)
    assert (walker.actor.sprite, walker.actor.flip) == ("walker_side", True)
    diagonal = walk(walker, 1, 1, 1)
    assert np.linalg.norm(np.subtract(diagonal, straight)) == pytest.approx(500 - straight[0])
    walk(walker, 0.1, south=-1)
    walker.toggle_torch()
    actor = walker.actor
    assert (actor.sprite, actor.revealed, bool(actor.light)) == ("walker_back", True, True)
    assert 0 < actor.altitude < 3
    assert not changes


@pytest.mark.parametrize("frame", [0.02, 0.25])
@pytest.mark.parametrize("sprite", ["fence", "wall"])
def test_a_pen_holds_it_at_any_frame_rate(world, sprite, frame):
    world.fence(sprite, [(400, 400), (600, 400), (600, 600), (430, 640), (400, 400)])
    for east, south in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]:
        x, y, _ = walk(Walker(world, 500, 500), 1.5, east, south, frame=frame)
        assert 400 < x < 606 and 400 < y < 640


def test_it_slides_along_a_fence_and_round_a_trunk(world):
    world.fence("fence", [(100, 300), (900, 300)])
    x, y, _ = walk(Walker(world, 200, 330), 2, 1, -1)
    assert x > 380 and 300 < y < 312
    world.place("oak", 500, 700)
    walker = Walker(world, 450, 702)
    path = np.array([walk(walker, 0.02, 1, frame=0.02) for _ in range(60)])
    assert np.hypot(*(path[:, :2] - (500, 700)).T).min() > 12 and path[-1, 0] > 540


def test_it_flies_over_a_wall_and_lands(world):
    world.fence("wall", [(100, 300), (900, 300)])
    walker = Walker(world, 500, 340)
    assert walk(walker, 0.5, up=1)[2] > 60
    assert walk(walker, 1, south=-1)[1] < 250
    assert walk(walker, 1, up=-1)[2] == 0


def test_cliffs_stop_it_from_below_and_above(world, plateau):
    assert walk(Walker(world, 400, 700), 2, south=-1)[1:] == pytest.approx((607, 0), abs=4)
    assert walk(Walker(world, 400, 500), 2, south=1)[1:] == pytest.approx((597, 100), abs=4)


def test_it_follows_a_gentle_slope(world):
    with world.step("Slope"):
        world.heights.write((), 0, 0, stored_heights(np.tile(np.arange(200.0), (200, 1))))
    walker = Walker(world, 100, 300)
    for east in (1, -1):
        x, _, z = walk(walker, 1, east)
        assert z == pytest.approx(x / 4)
    assert x == pytest.approx(100)


def test_deep_water_stops_it_but_a_bridge_does_not(world):
    world.paint("water", [(500, 0), (500, 1024)], radius=50, hardness=0.9)
    world.place("bridge", 500, 700, altitude=4)
    world.place_many("lily_pads", [(x, 300) for x in range(450, 560, 20)])
    assert walk(Walker(world, 400, 300), 2, 1)[0] < 460
    walker = Walker(world, 400, 700)
    assert walk(walker, 0.6, 1)[2] == 4
    assert walk(walker, 1.4, 1)[0] > 650


def test_it_is_never_dropped_where_it_cannot_move(world):
    world.paint("water", [(200, 200)], radius=100, hardness=1)
    world.place("cottage", 700, 700)
    assert walk(Walker(world, 200, 200), 1, 1)[0] > 320
    assert walk(Walker(world, 700, 680), 1, south=1)[1] > 820


def test_the_edge_of_the_world_stops_it(world):
    assert walk(Walker(world, 30, -50), 2, -1, -1) == (0, 0, 0)
