"""Each kind of driver is asked in its own way, and all give one picture."""

import numpy as np
import pytest

import gloaming
from renderer.gl import driver
from renderer.gl.driver import Driver
from renderer.passes import stamps
from tests.rendering.scenes import random_scene

SIZE = 401, 303
SHOTS = [
    {"time": 17.5},
    {"time": 17.5, "origin": (337, 352)},
    {"sun": (120, 5), "show": "shadow"},
    {"sun": (120, 5)},
    {"time": 22, "show": "lamps"},
    {"time": 9, "zoom": 3},
]


def pictures(world, kind, monkeypatch):
    monkeypatch.setattr(driver, "current_driver", lambda: kind)
    with gloaming.Viewer(world, SIZE) as viewer:
        return [viewer.picture(**{"origin": (300, 331)} | shot).astype(int) for shot in SHOTS]


@pytest.mark.parametrize("hills", [False, True])
def test_all_drivers_agree(tmp_path, monkeypatch, hills):
    world, _ = random_scene(tmp_path, 2, count=30, hills=hills, faint=hills)
    world.place("lollipop", 500, 2000, height=1700)  # At dusk, it needs a band of its own.
    world.paint("water", [(350, 400), (600, 560)], radius=40)
    world.add_lamp(480, 500)
    world.edit_weather(wind=0.5 * hills)
    expected = pictures(world, Driver.RASTER, monkeypatch)
    for kind, least in [(Driver.COMPUTE, 0.999), (Driver.SOFTWARE, 0.99)]:
        for found, plain in zip(pictures(world, kind, monkeypatch), expected, strict=True):
            assert (np.abs(found - plain).max(2) <= 2).mean() >= least


def test_a_crowd_of_specks_casts_alike(monkeypatch):
    world = gloaming.World(4000, 3000)
    world.place_many("pine", np.random.default_rng(1).random((5000, 2)) * (4000, 3000), height=60)
    shadows = []
    for kind in Driver:
        monkeypatch.setattr(driver, "current_driver", lambda kind=kind: kind)
        with gloaming.Viewer(world, (600, 450)) as viewer:
            shadows.append(viewer.frame(zoom=0.15, time=17, show="shadow"))
    assert 0.1 < shadows[0].mean() < 0.6
    assert np.ptp([shadow.mean() for shadow in shadows]) < 0.01
    assert (np.ptp(shadows, axis=0) < 0.5).mean() > 0.97


@pytest.mark.parametrize("origin", [(300, 330), (301, 331)])
def test_a_draft_keeps_the_art_sharp_and_the_light_close(tmp_path, origin):
    world, _ = random_scene(tmp_path, 2, count=30)
    world.add_lamp(480, 500)
    with gloaming.Viewer(world, SIZE) as viewer:
        draft, exact = (
            viewer.frame(origin, time=17.5, draft=draft).astype(int) for draft in (True, False)
        )
    difference = np.abs(draft - exact).max(2)
    assert (difference <= 2).mean() > 0.75
    assert difference.mean() < 4


def test_stamps_laid_out_for_a_nearby_sun_cut_no_shadow_short(world, monkeypatch):
    monkeypatch.setattr(driver, "current_driver", lambda: Driver.RASTER)
    world.place_many("oak", [(150, 200), (330, 120)])
    world.place("lollipop", 250, 250)
    suns = [(azimuth + step, 35 + step) for azimuth in (100, 250) for step in range(-5, 6)]
    shadows = []
    for leeway in (0.1, 1e-6):
        monkeypatch.setattr(stamps, "_LEEWAY", leeway)
        with gloaming.Viewer(world, SIZE) as viewer:
            shadows.append(np.array([viewer.frame(sun=sun, show="shadow") for sun in suns]))
    assert shadows[0].mean() > 0.02
    assert (np.abs(shadows[0] - shadows[1]) > 0.1).sum((1, 2)).max() <= 4
