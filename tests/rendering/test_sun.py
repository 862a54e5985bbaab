"""What the sun's shadows must visibly do, against closed forms."""

import numpy as np
import pytest
from PIL import Image

import gloaming
from editor.document.light.shade import probe
from renderer.gl import driver
from renderer.model.order import sun_order
from tests.rendering.scenes import frame, new_world, slide


def ground_shadow(world, sun, **options):
    with gloaming.Viewer(world, options.pop("size", (1024, 1024))) as viewer:
        ground = viewer.frame(show="height", **options) == 0
        return viewer.frame(sun=sun, show="shadow", **options), ground


@pytest.mark.parametrize("sun", [(180, 25), (230, 20), (20, 35), (150, 10), (300, 50)])
def test_a_card_casts_its_parallelogram(world, sun):
    world.place("card", 512, 620, height=90)  # 60 wide.
    shadow, ground = ground_shadow(world, sun)
    y, x = np.indices(shadow.shape) + 0.5
    sx, sy = slide(*sun)
    z = (y - 620) / sy
    expected = (z > 0) & (z < 90) & (np.abs(x - 512 - z * sx) < 30) & ground
    found = (shadow > 0.5) & ground
    assert (found & expected).sum() / (found | expected).sum() >= 0.95


def test_a_ball_under_a_high_sun_casts_its_own_area(world):
    world.place("ball", 512, 512, height=100, altitude=200)
    shadow, ground = ground_shadow(world, (180, 90))
    assert shadow[ground].sum() == pytest.approx(np.pi * 50**2, rel=0.04)


@pytest.mark.parametrize("sprite", ["lollipop", "oak", "pine", "birch", "bush"])
@pytest.mark.parametrize("azimuth", [90, 270])
def test_the_far_half_of_a_crown_is_shaded(world, sprite, azimuth):
    world.place(sprite, 512, 600, height=150)
    shadow, ground = ground_shadow(world, (azimuth, 15))
    crown = ~ground & (np.arange(1024) < 560)[:, None]
    west, east = shadow[:, :512][crown[:, :512]].mean(), shadow[:, 512:][crown[:, 512:]].mean()
    assert (west - east if azimuth == 90 else east - west) >= 0.4


def test_a_shadow_climbs_its_neighbour_to_the_right_height(world):
    world.place("card", 512, 500, height=150)
    world.place("card", 512, 700, height=180)  # 200 px to the south, toward the sun.
    shadow, _ = ground_shadow(world, (180, 30))
    column = shadow[350:500, 512][::-1]
    assert column.sum() == pytest.approx(180 - 200 * np.tan(np.radians(30)), abs=2)
    assert column[:55].min() == 1


def test_a_shadow_runs_up_a_wall_and_across_the_roof(world):
    world.place("block", 512, 500, height=128)  # A wall of 80 and a roof of 48.
    world.place("card", 512, 900, height=323, width=0.1)
    shadow, _ = ground_shadow(world, (180, 30))
    assert shadow[420:500, 512].min() == 1
    assert shadow[405:420, 512].min() == 1  # The roof, to 20 px behind the wall.
    assert shadow[375:395, 512].max() == 0
    assert shadow[375:415, 545].max() == 0


def test_what_flies_above_the_trees_stays_lit(world):
    world.place_many("lollipop", [(x, y) for x in range(300, 700, 30) for y in range(400, 700, 30)])
    world.place("card", 512, 900, height=30, altitude=300)
    with gloaming.Viewer(world, (1024, 1024)) as viewer:
        bird = viewer.frame(show="height") > 290
        assert bird.sum() > 500
        assert viewer.frame(sun=(350, 20), show="shadow")[bird].max() == 0


@pytest.mark.parametrize("zoom", [1, 4])
def test_casters_far_outside_the_view_shade_it(world, zoom):
    world.place("card", 100, 40_000, height=4096)
    assert frame(world, (200, 200), zoom=zoom, sun=(180, 5), show="shadow").min() == 1


def test_heights_of_4096_work_to_the_pixel(world):
    world.place("card", 512, 5000, height=4096)
    world.place("card", 512, 5000 + 10_000, height=4096, width=0.01)
    with gloaming.Viewer(world, (64, 4200)) as viewer:
        height = viewer.frame(origin=(480, 850), show="height")[:, 32]
        shadow = viewer.frame(origin=(480, 850), sun=(180, 5), show="shadow")[:, 32]
    assert height.max() == pytest.approx(4095.5, abs=0.5)
    reached = height[(shadow > 0.5) & (height > 0)].max()
    assert reached == pytest.approx(4096 - 10_000 * np.tan(np.radians(5)), abs=1.5)


def test_below_five_degrees_shadows_keep_their_length_while_the_light_fades(world):
    world.place("card", 512, 900, height=60)
    with gloaming.Viewer(world, (1024, 1024)) as viewer:
        shadows = [viewer.frame(sun=(180, el), show="shadow") for el in (5, 2)]
        lit = [viewer.frame(sun=(180, el))[..., :3].mean() for el in (5, 2)]
    assert np.array_equal(*shadows)
    assert lit[1] < lit[0]


def test_a_faint_caster_never_lightens_a_darker_shadow(world):
    for altitude, darkness, x in [(300, 0.3, 500), (200, 0.6, 520), (100, 1.0, 540)]:
        world.place("rug", x, 700, height=60, altitude=altitude, darkness=darkness)
    shadow, _ = ground_shadow(world, (0, 90))
    assert shadow[670, [458, 480, 520]] == pytest.approx([0.3, 0.6, 1], abs=0.01)
    assert shadow[570, 520] == pytest.approx(0.6, abs=0.01)  # On the lowest rug.
    assert shadow[470, 520] == pytest.approx(0.3, abs=0.01)


def test_shadows_are_crisp_at_the_foot_and_soft_far_away(world):
    world.place("card", 512, 200, height=150)  # 100 wide.
    shadow, _ = ground_shadow(world, (0, 14))

    def blurred(row):
        return int(((row > 0.02) & (row < 0.98)).sum()) / 2

    assert blurred(shadow[204]) <= 2
    assert 6 <= blurred(shadow[700]) <= 12
    assert shadow[700, :512].sum() == pytest.approx(50, abs=0.6)
    assert shadow[200:204, 470:550].min() > 0.95  # No gap at the foot.


@pytest.mark.parametrize("sprite", ["block", "rug", "card"])
def test_lit_faces_have_no_speckle(world, sprite):
    world.place(sprite, 500, 600, height=200, altitude=30)
    with gloaming.Viewer(world, (1024, 1024)) as viewer:
        standing = viewer.frame(show="height") > 0
        for sun in [(100, 60), (180, 5), (262, 40), (200, 89)]:
            assert viewer.frame(sun=sun, show="shadow")[standing].max() == 0


def test_the_map_holds_height_and_darkness(world):
    world.place("card", 512, 200, height=150, darkness=0.5)
    height, darkness = frame(world, sun=(0, 45), show="shadowmap").transpose(2, 0, 1)
    assert height[[220, 300, 340, 360], 512] == pytest.approx([20.5, 100.5, 140.5, 0], abs=1)
    assert darkness[[190, 300, 360], 512] == pytest.approx([0, 0.5, 0], abs=0.01)


def test_casters_go_left_to_right_under_an_eastern_sun():
    feet = np.random.default_rng(1).random((50, 3)) * 1000
    assert (np.diff(feet[sun_order(feet, slide(90, 30)), 0]) > 0).all()
    assert (np.diff(feet[sun_order(feet, slide(270, 30)), 0]) < 0).all()


@pytest.mark.parametrize("azimuth", [90, 270])
@pytest.mark.parametrize("kind", [driver.Driver.RASTER, driver.Driver.SOFTWARE])
def test_in_a_draft_the_higher_shadow_is_on_top(world, azimuth, kind, monkeypatch):
    """On a plain GPU, by the order alone."""
    monkeypatch.setattr(driver, "current_driver", lambda: kind)
    world.place_many("lollipop", [(x, 512) for x in (560, 400, 480, 640, 320)], height=216)
    with gloaming.Viewer(world, (1024, 1024)) as viewer:
        draft, exact = (
            viewer.frame(sun=(azimuth, 10), show="shadowmap", draft=draft)[..., 0]
            for draft in (True, False)
        )
    assert np.quantile(np.abs(draft - exact)[exact > 0], 0.8) < 3


def test_an_artists_height_map_replaces_the_derived_one(world, tmp_path):
    Image.new("L", (64, 64), 102).save(tmp_path / "level.png")
    world.add_sprite(
        "slab", tmp_path / "ball.png", "round", (32, 64), height_map=tmp_path / "level.png"
    )
    world.place("slab", 512, 512, height=128)
    assert frame(world, show="height")[400:500, 512] == pytest.approx(128 * 0.4, abs=1)


def test_the_probe_names_the_caster(world):
    tree = world.place("lollipop", 300, 500, height=144)
    wall = world.place("block", 420, 530)
    on_ground, on_roof = (probe(world, x, y, sun=(270, 30)) for x, y in [(480, 500), (420, 478)])
    assert (on_ground.caster, on_ground.shade, on_ground.lookup) == (tree, 1, (480, 500))
    assert on_roof.caster == tree != wall
    assert on_roof.lookup == pytest.approx((420 + 40 * 3**0.5, 518), abs=1)
    assert probe(world, 100, 100, sun=(270, 30)).caster is None


def test_a_card_seen_edge_on_still_casts(world):
    world.place("card", 512, 512, facing=90)
    shadow, _ = ground_shadow(world, (270, 45))
    assert shadow.sum() == pytest.approx(40 * 60, rel=0.05)
    assert world.shade_at([(540, 512), (500, 512)], sun=(270, 45)).tolist() == [1, 0]


@pytest.mark.parametrize("sun", [(270, 6), (100, 40)])
def test_a_rug_on_the_ground_casts_nothing(world, sun):
    world.place("rug", 512, 512, height=100)
    assert frame(world, sun=sun, show="shadow").max() == 0


def test_shadows_are_the_same_far_from_the_worlds_corner(tmp_path):
    def shadow(offset):
        world = new_world(tmp_path, (65536, 65536))
        for sprite, x in [("lollipop", 100), ("block", 200), ("railing", 300)]:
            world.place(sprite, offset + x, offset + 200)
        return frame(world, (500, 300), origin=(offset, offset), sun=(240, 20), show="shadow")

    assert (np.abs(shadow(0) - shadow(64_000)) < 0.5).mean() > 0.997


def test_a_walker_is_dappled_under_a_crown_and_lit_above_it(world):
    world.place("oak", 400, 500, height=260)
    sun = 262, 30

    def shade_on_walker(altitude):
        walker = gloaming.Actor(
            "card", 600, 476, height=50, altitude=altitude, darkness=0, facing=230
        )
        shadow = frame(world, sun=sun, show="shadow", actors=[walker])
        return shadow[430 - altitude : 466 - altitude, 592:608].mean()

    assert shade_on_walker(0) == 1
    world.edit_day(dapple=1)
    assert 0.5 < shade_on_walker(0) < 0.95
    assert shade_on_walker(250) == 0

    world.edit_day(softness=0)
    shadow, ground = ground_shadow(world, sun)
    y, x = np.nonzero(ground[400:540, 500:900]) + np.array([[400], [500]])
    answers = world.shade_at(np.stack([x, y], 1) + 0.5, sun=sun)
    assert (np.abs(answers - shadow[y, x]) <= 0.5).mean() > 0.97


def test_trees_smaller_than_a_pixel_shade_as_much_ground():
    world = gloaming.World(16_384, 16_384)
    world.place_many("pine", np.random.default_rng(1).random((20_000, 2)) * 16_384, height=90)
    near, *far = (
        frame(world, (16_384 // shrink,) * 2, zoom=1 / shrink, time=17, show="shadow").mean()
        for shrink in (16, 64, 128)
    )
    assert near > 0.05
    assert far == pytest.approx([near] * 2, rel=0.25)
