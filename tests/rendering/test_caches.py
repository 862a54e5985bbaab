"""However a viewer got to a frame, it shows what a new viewer would."""

import numpy as np
import pytest
from PIL import Image

import gloaming
from gloaming import Actor, Light
from tests.rendering.scenes import frame, random_scene

SIZE = 480, 360


def assert_same(found, expected):
    """Slopes are rasterised, and may round differently from one part of a buffer to another."""
    difference = np.abs(found.astype(int) - expected).max(2)
    assert (difference > 2).mean() < 2e-4


@pytest.mark.parametrize("seed", range(4))
def test_after_any_edits_and_moves(tmp_path, seed):
    world, _ = random_scene(tmp_path, seed, count=30, hills=seed % 2, faint=seed == 2)
    rng = np.random.default_rng(seed)
    view = {"origin": (260, 300), "time": 17.5, "zoom": 1}

    def spot():
        return rng.uniform(280, 720, 2).tolist()

    def any_object():
        return rng.choice(world.objects.ids)

    def pan():
        view["origin"] = tuple(np.clip(view["origin"] + rng.integers(-70, 70, 2), 150, 400))

    steps = [
        pan,
        pan,
        world.undo,
        lambda: world.paint(rng.choice(["dirt", "water"]), [spot(), spot()], radius=30),
        lambda: world.add_spline("sand", [spot(), spot(), spot()]),
        lambda: world.place(rng.choice(["oak", "lantern", "cottage"]), *spot()),
        lambda: world.remove_objects([any_object()]),
        lambda: world.edit_objects([any_object()], height=rng.uniform(30, 300)),
        lambda: world.add_lamp(*spot(), radius=150),
        lambda: world.sculpt([spot()], radius=50, level=rng.uniform(-30, 50) * (seed % 2)),
        lambda: world.edit_weather(wind=rng.random() * (seed == 2), mist=rng.random()),
        lambda: view.update(time=rng.uniform(5, 23)),
        lambda: view.update(zoom=rng.choice([0.5, 1, 2])),
        lambda: view.update(seconds=rng.uniform(0, 9)),
        lambda: view.update(actors=[Actor("walker", *spot(), light=Light(), revealed=True)]),
    ]
    with gloaming.Viewer(world, SIZE) as viewer:
        for index in rng.permutation(2 * len(steps)):
            viewer.frame(**view)
            steps[index % len(steps)]()
            if index % 3 == 0:
                assert_same(viewer.frame(**view), frame(world, SIZE, **view))
        assert_same(viewer.frame(**view), frame(world, SIZE, **view))


def test_after_edits_of_layers(tmp_path):
    world, _ = random_scene(tmp_path, 3, count=30)
    world.paint("dirt", [(300, 350), (700, 600)], radius=60)
    world.add_lamp(500, 500)
    ground, objects = world.layer_order()
    view = {"origin": (260, 300), "time": 19}
    edits = [
        (ground, {"tint": "#80ff80"}),
        (ground, {"position": 99}),
        (ground, {"visible": False}),
        (objects, {"opacity": 0.5}),
        (objects, {"y_sorted": False}),
        (objects, {"visible": False}),
    ]
    with gloaming.Viewer(world, SIZE) as viewer:
        for layer, changes in edits:
            before = viewer.frame(**view)
            world.edit_layer(layer, **changes)
            assert not np.array_equal(viewer.frame(**view), before)
            assert_same(viewer.frame(**view), frame(world, SIZE, **view))


def test_after_hundreds_of_edits_and_a_sculpt_under_a_crowd():
    world, rng = gloaming.World(8000, 6000), np.random.default_rng(1)
    world.place_many("pine", rng.uniform(2500, 3500, (6000, 2)), height=60)
    world.place("oak", 3000, 2600, height=1500)
    world.sculpt([(7000, 5000)], radius=100, level=10)
    view = {"origin": (0, 0), "zoom": 0.08, "time": 16}
    with gloaming.Viewer(world, SIZE) as viewer:
        viewer.frame(**view)
        for spot in rng.uniform(500, 4000, (150, 2)):
            world.paint("sand", [spot], radius=40)
        assert_same(viewer.frame(**view), frame(world, SIZE, **view))
        world.sculpt([(3000, 3000)], radius=700, level=120)
        assert_same(viewer.frame(**view), frame(world, SIZE, **view))


def test_a_pan_moves_every_pixel_unchanged(tmp_path):
    world, _ = random_scene(tmp_path, 1, count=200)
    world.add_lamp(500, 500)
    whole = frame(world, time="18:00")
    with gloaming.Viewer(world, SIZE) as viewer:
        for x, y in [(200, 200), (237, 211), (400, 390), (531, 601), (200, 200)]:
            found = viewer.frame(origin=(x, y), time="18:00")
            assert np.array_equal(found, whole[y : y + SIZE[1], x : x + SIZE[0]])


@pytest.mark.parametrize("zoom", [1, 0.75])
def test_tiles_of_a_large_picture_leave_no_seam(tmp_path, zoom):
    world = gloaming.World(3000, 1500)
    world.place_many("oak", np.random.default_rng(1).random((150, 2)) * (3000, 1500))
    world.add_lamp(1500, 750)
    gloaming.write_picture(world, tmp_path / "all.png", zoom=zoom, time="18:15")
    with Image.open(tmp_path / "all.png") as image:
        assert_same(np.asarray(image), frame(world, image.size, zoom=zoom, time="18:15"))


def test_an_unchanged_frame_draws_nothing(world, monkeypatch):
    from renderer.gl.program import Program

    world.place("oak", 100, 200)
    world.add_lamp(150, 150)
    with gloaming.Viewer(world, SIZE) as viewer:
        first = viewer.frame(time=18)
        monkeypatch.setattr(Program, "use", lambda *_, **__: pytest.fail("a pass ran"))
        assert np.array_equal(viewer.frame(time=18), first)
        world.edit_layer(world.layer_order()[-1], name="Wood", locked=True)
        assert np.array_equal(viewer.frame(time=18), first)


def test_small_pans_share_one_strip(tmp_path, monkeypatch):
    from renderer.passes.surface import SurfacePass

    world, _ = random_scene(tmp_path, 6, count=60, hills=True)
    world.add_lamp(900, 450, radius=120)  # It comes into view on the way.
    strips, draw = [], SurfacePass.draw
    monkeypatch.setattr(SurfacePass, "draw", lambda it, area: strips.append(area) or draw(it, area))
    with gloaming.Viewer(world, SIZE) as viewer:
        for x in range(250, 400, 5):
            found = viewer.frame(origin=(x, 300), time=21)
    assert len(strips) <= 4
    assert_same(found, frame(world, SIZE, origin=(395, 300), time=21))


def test_hundreds_of_lamps_that_change_at_once_leave_no_trace(world):
    world.place_many("lantern", np.random.default_rng(1).uniform(50, 950, (250, 2)))
    view = {"zoom": 0.04, "time": 22}
    with gloaming.Viewer(world, (60, 60)) as viewer:
        before = viewer.frame(**view)
        world.remove_objects(world.objects.ids[:230])
        after = viewer.frame(**view)
    with gloaming.Viewer(world, (60, 60)) as viewer:
        assert np.array_equal(after, viewer.frame(**view))
    assert after.mean() < before.mean()
