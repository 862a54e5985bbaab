"""The short cuts for reading much ground at once give what the plain ways give."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import gloaming
from editor.document.ground.coats import coats
from renderer.model.arrays import box_blur, dilate
from renderer.model.rect import Rect


@pytest.mark.parametrize("step", [2, 16, 64, 512])
@pytest.mark.parametrize("corner", [0, -64, 48, 7])
def test_a_far_view_takes_every_nth_pixel(step, corner):
    world = gloaming.World(1100, 900)
    world.paint("dirt", [(0, 0), (1100, 800)], radius=300, hardness=0, tip="chalk")
    world.paint("sand", [(0, 700), (1000, 0)], radius=250, hardness=0)
    area = Rect(corner, corner, 1090, 890)
    near, far = coats(world, 1, area), coats(world, 1, area, step)
    assert far
    for name, cover in near.items():
        assert (far.get(name, 0) == cover[::step, ::step]).all()


def test_heights_far_apart_are_read_together():
    world = gloaming.World(40_000, 40_000)
    points = np.random.default_rng(0).uniform(0, 40_000, (30, 2))
    for level, point in enumerate(points, -10):
        world.sculpt([point], radius=40, level=level, hardness=1)
    assert world.heights.at(*points.T).tolist() == list(range(-10, 20))
    assert not world.heights.at(*(points + 100).T).any()


@pytest.mark.parametrize("sun", [(270, 6), (40, 20), (180, 55)])
def test_hills_shade_the_points_whose_rays_they_meet(sun):
    world, random = gloaming.World(1200, 1200), np.random.default_rng(1)
    world.raise_ground([(300, 500)], 250, amount=90)
    world.sculpt([(800, 300), (900, 900)], radius=6, level=70, hardness=1)
    world.sculpt([(500, 1000)], radius=90, level=-40)
    xy = random.uniform(0, 1200, (600, 2))
    azimuth, elevation = np.radians(sun)
    along = np.arange(1, 700)[:, None] * 2
    ground = world.heights.at(
        xy[:, 0] + along * np.sin(azimuth), xy[:, 1] - along * np.cos(azimuth)
    )
    hidden = (ground > world.heights.at(*xy.T) + along * np.tan(elevation) + 0.1).any(0)
    assert hidden.any()
    assert (world.shade_at(xy, sun=sun) == hidden).all()


def test_many_points_are_shaded_as_each_is_alone():
    world, random = gloaming.World(30_000, 3000), np.random.default_rng(2)
    feet = random.uniform(0, (30_000, 3000), (40_000, 2))
    world.place_many("oak", feet, darkness=random.choice([0.5, 1], len(feet)))
    points = random.uniform(0, (30_000, 3000), (400, 2))
    together = world.shade_at(points, "17:00")
    assert set(together.tolist()) == {0, 0.5, 1}
    assert together[::8].tolist() == [world.shade_at(it, "17:00") for it in points[::8]]


@pytest.mark.parametrize("shape", [(1, 1), (9, 30), (300, 600)])
@pytest.mark.parametrize("radius", [0, 1, 5])
def test_filters_look_at_the_square_about_each_pixel(shape, radius):
    image = np.random.default_rng(3).random(shape, np.float32)
    squares = sliding_window_view(np.pad(image, radius, "edge"), (2 * radius + 1,) * 2)
    assert (dilate(image, radius) == squares.max((2, 3))).all()
    assert np.allclose(box_blur(image, radius), squares.mean((2, 3)), atol=1e-4)
