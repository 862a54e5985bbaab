import numpy as np
import pytest

from tests.rendering.scenes import frame


def test_a_plateau_shades_the_plain(world):
    world.sculpt([(300, 300), (300, 700)], radius=100, level=60, hardness=1.0)
    row = frame(world, sun=(270, 15), show="shadow")[500]
    brow = 396  # Half a cliff's width inside the radius.
    assert row[: brow - 4].max() == 0
    assert row[brow:].sum() == pytest.approx(60 / np.tan(np.radians(15)), abs=2)


def test_objects_stand_on_hills_and_hide_behind_them(world):
    world.sculpt([(300, 500), (700, 500)], radius=80, level=100, hardness=1.0)
    world.place("card", 400, 500, height=30)
    world.place("card", 600, 410, height=120)
    height = frame(world, show="height")
    assert height[375, 400] == pytest.approx(124.5, abs=1)
    assert height[300, 600] == pytest.approx(109.5, abs=1)  # Its top shows over the hill.
    assert height[360, 600] == 100


@pytest.mark.parametrize("zoom", [0.11, 0.37, 1, 2.6])
def test_no_cracks_open_between_chunks(world, zoom):
    world.sculpt([(512, 512)], radius=330, level=50, hardness=0.9)
    size = (int(360 * zoom),) * 2
    height = frame(world, size, origin=(330.3, 280.7), zoom=zoom, show="height")
    assert np.abs(height - 50).max() < 0.1


def test_steep_faces_take_the_cliff_material(world, tmp_path):
    world.add_material("green", tmp_path / "card.png")
    world.edit_settings(cliff="green")
    world.sculpt([(300, 500), (700, 500)], radius=80, level=100, hardness=1.0)
    green = (frame(world, show="albedo")[:, 500] == (70, 150, 90, 255)).all(1)
    assert green[485:575].all()
    assert not green[350:470].any()


def test_water_takes_shadows_and_moves_with_the_seconds(world):
    world.paint("water", [(512, 512)], radius=300, hardness=0.9)
    world.place("card", 512, 700, height=150)
    assert frame(world, sun=(180, 20), show="shadow")[450, 512] == 1
    still, later = (frame(world, seconds=seconds) for seconds in (0, 3))
    assert (still != later).any(2)[400:500, 300:400].mean() > 0.2
    assert np.array_equal(still[:100], later[:100])
