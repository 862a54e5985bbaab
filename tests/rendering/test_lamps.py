import numpy as np
import pytest

import gloaming
from tests.rendering.scenes import frame


def lamps(world, **options):
    return frame(world, show="lamps", **options)[..., 0]


@pytest.mark.parametrize(("height", "end"), [(100, 100 * 100 / 60), (70, 100 * 70 / 30), (30, 400)])
def test_a_walls_shadow_ends_where_similar_triangles_say(world, height, end):
    world.place("card", 512, 600, height=40, width=3)
    world.add_lamp(512, 500, height=height, radius=400)
    dark = np.flatnonzero(lamps(world)[600:900, 512] == 0)
    assert dark[0] <= 1
    assert 100 + dark[-1] == pytest.approx(end, abs=3)


def test_a_hundred_lamps_give_a_hundred_times_the_light(world):
    world.place("lollipop", 560, 540)
    world.add_lamp(512, 512)
    one = lamps(world)
    for _ in range(99):
        world.add_lamp(512, 512)
    assert one.max() > 0.5
    np.testing.assert_allclose(lamps(world), 100 * one, rtol=1e-4)


def test_a_lamp_lights_the_side_that_faces_it_and_passes_under_crowns(world):
    world.place("lollipop", 512, 512, height=216)
    lamp = world.add_lamp(540, 380, height=20, radius=400)
    behind = lamps(world)
    assert behind[340:420, 490:530].max() == 0
    assert behind[560, 540] > 0
    world.edit_lamp(lamp, x=512, y=680)
    assert lamps(world)[380:420, 490:530].min() > 0


def test_a_carried_lamp_ignores_its_carrier_and_keeps_its_hours(world):
    world.edit_sprite("lollipop", light=gloaming.Light(height=48, hours=(19, 5)))
    world.place("lollipop", 512, 512)
    assert lamps(world, time="23:00")[530:600, 450:570].min() > 0
    assert lamps(world, time="12:00").max() == 0


def test_flicker_follows_the_seconds(world):
    world.add_lamp(100, 100, flicker=1)
    with gloaming.Viewer(world, (200, 200)) as viewer:
        first, second, again = (viewer.frame(show="lamps", seconds=s) for s in (1, 1.1, 1))
    assert not np.array_equal(first, second)
    assert np.array_equal(first, again)


def test_glow_maps_shine_only_while_the_light_burns(world):
    world.place("cottage", 200, 300)
    world.edit_sprite("cottage", light=gloaming.Light(strength=0, hours=(21, 23)))
    with gloaming.Viewer(world, (400, 400)) as viewer:
        shining, dark = (viewer.frame(time=hour)[..., 0].max() for hour in (22.9, 23.5))
    assert shining > 220
    assert dark < 150
