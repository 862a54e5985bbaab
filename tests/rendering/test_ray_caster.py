"""The GL shadows against rays, on seeded random scenes."""

import numpy as np
import pytest

import gloaming
from tests.rendering.raycaster import brute_force_march
from tests.rendering.scenes import frame, random_scene

ORIGIN, SIZE = (180, 180), (640, 600)
KINDS = {"level": {}, "faint": {"faint": True}, "hills": {"hills": True}}


@pytest.mark.parametrize(
    ("kind", "seed"),
    [("level", 1), ("level", 2), ("level", 3), ("faint", 4), ("faint", 5), ("hills", 6)],
)
def test_sun_shadows_agree(tmp_path, kind, seed):
    world, scene = random_scene(tmp_path, seed, **KINDS[kind])
    rng = np.random.default_rng(seed + 100)
    sun = rng.uniform(0, 360), np.exp(rng.uniform(np.log(5), np.log(90)))
    if kind == "faint":
        world.edit_day(softness=0)  # So that each darkness can be told from its neighbours.
    shadow = frame(world, SIZE, origin=ORIGIN, sun=sun, show="shadow")
    expected = scene.sun_shadow(ORIGIN, SIZE, *sun)
    assert 0.02 < expected.mean() < 0.9
    assert (np.abs(shadow - expected) <= (0.2 if kind == "faint" else 0.5)).mean() >= 0.99


@pytest.mark.parametrize(("kind", "seed"), [("level", 1), ("hills", 7)])
def test_heights_agree(tmp_path, kind, seed):
    world, scene = random_scene(tmp_path, seed, **KINDS[kind])
    height = frame(world, SIZE, origin=ORIGIN, show="height")
    points, _ = scene.visible(ORIGIN, SIZE)
    assert (np.abs(height.ravel() - points[:, 2]) < 1.5).mean() >= 0.99


@pytest.mark.parametrize(("kind", "seed"), [("level", 1), ("level", 8), ("faint", 5), ("hills", 7)])
def test_lamp_shadows_agree(tmp_path, kind, seed):
    world, scene = random_scene(tmp_path, seed, **KINDS[kind])
    world.add_lamp(480, 560, height=50, radius=700)
    with gloaming.Viewer(world, SIZE) as viewer:
        lit = viewer.frame(origin=ORIGIN, show="lamps")[..., 0]
        world.edit_objects(world.objects.ids, darkness=0)
        unblocked = viewer.frame(origin=ORIGIN, show="lamps")[..., 0]
    lamp = np.array([480, 560, world.height_at(480, 560) + 50])
    expected = scene.lamp_shadow(ORIGIN, SIZE, lamp)
    if kind != "hills":  # Only hills still block, so here the dark pixels are those facing away.
        expected[unblocked == 0] = 1
    shadow = 1 - lit / np.maximum(unblocked, 1e-9)
    assert 0.02 < expected.mean() < 0.9
    assert (np.abs(shadow - expected) <= 0.5).mean() >= 0.99


def test_lamps_agree_with_the_brute_force_march(world):
    obstacles = np.zeros((1024, 1024), bool)
    for x, y in np.random.default_rng(3).integers(60, 960, (30, 2)):
        if np.hypot(x - 512, y - 512) > 90:
            world.place("block", x, y)  # 48 wide, 24 deep and 40 high.
            obstacles[y - 24 : y, x - 24 : x + 24] = True
    world.add_lamp(512, 512, height=80, radius=900)
    ground = frame(world, show="height") == 0
    with gloaming.Viewer(world, (1024, 1024)) as viewer:
        lit = viewer.frame(show="lamps")[..., 0]
        world.edit_objects(world.objects.ids, darkness=0)
        dark = lit < 0.5 * viewer.frame(show="lamps")[..., 0]
    expected = brute_force_march(obstacles, (512, 512))
    assert expected[ground].mean() > 0.1
    assert (dark == expected)[ground].mean() >= 0.99


@pytest.mark.parametrize("kind", KINDS)
def test_shade_at_agrees_with_the_picture(tmp_path, kind):
    world, scene = random_scene(tmp_path, 9, **KINDS[kind])
    shadow = frame(world, SIZE, origin=ORIGIN, time="17:00", show="shadow").ravel()
    points, owner = scene.visible(ORIGIN, SIZE)
    ground = np.flatnonzero(owner < 0)[::17]
    shade = world.shade_at(points[ground, :2], time="17:00")
    assert shade.mean() > 0.05
    assert (np.abs(shade - shadow[ground]) <= 0.5).mean() >= 0.99
