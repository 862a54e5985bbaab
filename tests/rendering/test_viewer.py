import itertools
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import gloaming
from editor.document.light.daylight import PRESETS, daylight
from editor.ui.offscreen import OffscreenContext
from editor.view.viewer import PASSES
from tests.rendering.scenes import frame


def test_each_pass_has_its_documented_shape(world):
    with gloaming.Viewer(world, (30, 20)) as viewer:
        found = {show: viewer.frame(show=show) for show in PASSES}
    assert {show: (array.shape[2:], array.dtype.name) for show, array in found.items()} == {
        "lit": ((4,), "uint8"),
        "albedo": ((4,), "uint8"),
        "shadow": ((), "float32"),
        "height": ((), "float32"),
        "lamps": ((3,), "float32"),
        "shadowmap": ((2,), "float32"),
    }
    assert {array.shape[:2] for array in found.values()} == {(20, 30)}


@pytest.mark.parametrize("width", [32, 33])
def test_albedo_shows_art_in_its_stored_colours(world, tmp_path, width):
    art = np.random.default_rng(1).integers(0, 256, (40, width, 3), np.uint8)
    Image.fromarray(art).save(tmp_path / "art.png")
    world.add_sprite("art", tmp_path / "art.png", shape="flat", foot=(width / 2, 40))
    world.add_material("art", tmp_path / "art.png")
    world.place("art", 116, 140)
    world.paint("art", [(width * 10 + 16, 420)], radius=80, hardness=1)
    albedo = frame(world, show="albedo")[..., :3]
    assert any(np.array_equal(albedo[100:140, x : x + width], art) for x in (99, 100))
    assert np.array_equal(albedo[400:440, width * 10 : width * 11], art)


def test_lying_art_goes_beneath_what_stands_on_it_and_over_what_is_under_it(world):
    world.place("rug", 100, 200, height=120)
    world.place("card", 100, 150)
    world.place("rug", 400, 200, height=120, altitude=70)
    world.place("card", 400, 100 + 110, height=150, darkness=0)
    height = frame(world, show="height")
    assert height[120, 100] == 29.5
    assert height[100, 400] == 70


def test_pixel_art_keeps_shadows_on_the_grid(world):
    world.edit_settings(pixel_art=True)
    world.place("oak", 100, 200)
    near = frame(world, (800, 800), origin=(20, 20), zoom=4, time="17:00")
    far = frame(world, (200, 200), origin=(20, 20), time="17:00")
    assert np.array_equal(near, far.repeat(4, 0).repeat(4, 1))


@pytest.mark.parametrize(
    "day", [*PRESETS.values(), PRESETS["Temperate"].__replace__(path="latitude")]
)
def test_the_light_never_jumps(day):
    moments = [daylight(day, hour % 24) for hour in np.linspace(0, 24, 24 * 180 + 1)]
    for before, after in itertools.pairwise(moments):
        change = np.subtract([*after.direct, *after.sky], [*before.direct, *before.sky])
        assert np.abs(change).max() < 0.1
        if np.hypot(*np.subtract(after.heading, before.heading)) > 0.1:
            assert max(*before.direct, *after.direct) < 0.02  # Shadows swing round only unseen.


def test_the_moon_casts_shadows(world):
    world.place("card", 512, 512, height=200)
    night = frame(world, time="23:00")[..., :3].mean(2)
    shadow = frame(world, time="23:00", show="shadow")
    ground = frame(world, show="height") == 0
    assert night[ground & (shadow == 1)].mean() < 0.85 * night[ground & (shadow == 0)].mean()


def test_wind_sways_a_crown_and_its_shadow_together(world):
    world.edit_sprite("lollipop", sway=1)
    world.edit_weather(wind=1)
    world.place("lollipop", 512, 400, height=250)

    def middles(seconds):
        crown = frame(world, show="height", seconds=seconds)[:300] > 0
        shadow = frame(world, sun=(0, 30), show="shadow", seconds=seconds)[600:] > 0.5
        return np.array([np.nonzero(crown)[1].mean(), np.nonzero(shadow)[1].mean()])

    moves = np.array([middles(seconds) for seconds in (0, 1, 2, 3)])
    assert np.ptp(moves[:, 0]) > 4
    assert np.abs(moves[:, 0] - moves[:, 1]).max() < 2


def test_clouds_drift_and_tall_things_rise_out_of_mist(world):
    world.place("card", 512, 600, height=300)
    clear = frame(world).astype(int)
    world.edit_weather(mist=1, mist_height=40)
    misted = np.abs(frame(world) - clear).max(2)
    assert misted[310:500, 450:570].max() <= 1
    assert misted[620:].mean() > 20
    world.edit_weather(mist=0, clouds=0.5)
    now, later = (frame(world, seconds=seconds)[..., 1] < clear[..., 1] - 10 for seconds in (0, 20))
    assert 0.1 < now.mean() < 0.9
    assert (now != later).mean() > 0.05


def test_a_crown_turns_see_through_for_a_revealed_actor(world):
    world.place("oak", 512, 560, height=200)
    steps = world.history.position

    def redness(revealed):
        actor = gloaming.Actor("walker", 512, 470, revealed=revealed)
        pixels = frame(world, actors=[actor], show="albedo")[440:460, 508:516].astype(int)
        return (pixels[..., 0] - pixels[..., 1]).mean()

    assert redness(False) < 0 < redness(True)
    assert world.history.position == steps


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"zoom": 0}, "zoom"),
        ({"origin": (np.nan, 0)}, "origin"),
        ({"sun": (0, 100)}, "sun"),
        ({"time": "teatime"}, "teatime"),
        ({"show": "depth"}, "depth"),
        ({"actors": [gloaming.Actor("nobody", 0, 0)]}, "nobody"),
    ],
)
def test_bad_arguments_are_named(world, options, cause):
    with pytest.raises(gloaming.Error, match=cause):
        frame(world, (8, 8), **options)


def test_qt_can_supply_the_context(world, qapp):
    world.place("oak", 100, 190)
    with gloaming.Viewer(world, (200, 200), OffscreenContext()) as viewer:
        assert np.array_equal(viewer.frame(time=17), frame(world, (200, 200), time=17))


def render(*arguments, **environment):
    code = (
        "import sys, gloaming.cli as c; s = c.main(); assert 'PySide6' not in sys.modules; exit(s)"
    )
    kept = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    command = [sys.executable, "-c", code, "render", *map(str, arguments)]
    return subprocess.run(command, env=kept | environment, capture_output=True, text=True)


def test_the_command_draws_what_a_script_does_with_no_display_and_no_qt(world, tmp_path):
    world.place("oak", 100, 190)
    world.save(tmp_path / "a.world")
    options = "--time", "5:30pm", "--region", "-10,20,150,100", "--zoom", "2"
    assert render(tmp_path / "a.world", "-o", tmp_path / "a.png", *options).returncode == 0
    with Image.open(tmp_path / "a.png") as image:
        expected = frame(world, (300, 200), origin=(-10, 20), zoom=2, time=17.5)
        assert np.array_equal(image, expected)


def test_the_command_writes_a_day(tmp_path):
    assert render("-o", tmp_path / "day.gif", "--day", 6, "--region", "0,0,64,64").returncode == 0
    with Image.open(tmp_path / "day.gif") as image:
        assert image.n_frames == 6


def test_an_old_driver_is_refused_in_one_line(tmp_path):
    result = render("-o", tmp_path / "a.png", MESA_GL_VERSION_OVERRIDE="2.1")
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert "OpenGL 3.3" in result.stderr
    assert not (tmp_path / "a.png").exists()
