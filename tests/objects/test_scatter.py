import numpy as np
import pytest

from editor.document.errors import Error
from editor.document.records import Mix
from editor.document.things.group import feet
from editor.document.things.outlines import corners
from editor.document.things.scatter import PRESETS
from editor.document.world import World
from editor.tools.grow import Grow
from editor.tools.scatter import Scatter
from renderer.model.rect import Rect


def closest(a, b=None):
    distances = np.linalg.norm(a[:, None] - (a if b is None else b), axis=2)
    if b is None:
        np.fill_diagonal(distances, np.inf)
    return distances.min()


def planted(world):
    return sorted((it.x, it.y, it.sprite, it.height, it.tint) for it in world.objects.values())


@pytest.mark.parametrize("pixel_art", [False, True])
def test_strokes_keep_their_spacing_from_each_other(world, pixel_art):
    world.edit_settings(pixel_art=pixel_art)
    for seed in range(4):
        world.scatter("slab", [(0, 100), (1024, 900)], 300, seed, spacing=30)
    xy = feet(world.objects.rows())
    assert closest(xy) >= 30
    assert len(xy) > 300
    assert xy.min() >= 0 and xy.max() <= 1024
    assert (xy == xy.round()).all() == pixel_art


def test_a_mix_gives_its_weights_sizes_flips_and_tints(world):
    mix = Mix({"slab": 3, "arch": 1}, spacing=8, density=0.5, size=(0.5, 2), tint=0.2)
    rows = world.objects.rows(world.scatter_region(mix, seed=1))
    assert len(rows) == pytest.approx(0.5 * 0.62 * 128**2, rel=0.08)
    slabs = rows["sprite"] == world.objects.sprite_index("slab")
    assert (slabs.mean(), rows["flip"].mean()) == pytest.approx((0.75, 0.5), abs=0.03)
    assert (rows["height"].min(), rows["height"].max()) == pytest.approx((30, 120), abs=1)
    assert (rows["tint"] >> 24).min() in range(204, 210)
    assert set(rows["tint"] & 255) == {255}


def test_a_seed_repeats_and_the_event_rate_does_not_matter():
    whole, pieces, other = (World(1024, 1024) for _ in range(3))
    line = np.linspace((100, 200), (900, 700), 40)
    whole.scatter("forest", line[[0, -1]], 150, seed=5)
    other.scatter("forest", line[[0, -1]], 150, seed=6)
    for start in range(39):
        pieces.scatter("forest", line[start : start + 2], 150, seed=5)
    assert planted(whole) == planted(pieces) != planted(other)


def test_it_keeps_off_materials_cliffs_and_houses(world, plateau):
    world.paint("water", [(0, 100), (1024, 100)], radius=50, hardness=1)
    world.add_spline("dirt", [(800, 0), (800, 1024)], radius=30, hardness=1)
    world.place("cottage", 300, 900)
    x, y = feet(world.objects.rows(world.scatter_region("oak", seed=1, spacing=8))).T
    width, depth = world.sprite("cottage").footprint
    assert not (abs(y - 100) < 50).any() and not (abs(x - 800) < 30).any()
    assert not ((abs(x - 300) < width / 2) & (y < 900) & (y > 900 - depth)).any()
    assert not ((abs(x - 400) < 190) & (abs(y - 602) < 4)).any()
    assert ((abs(x - 400) < 150) & (abs(y - 500) < 50)).any()


def test_flowers_grow_between_trees_and_trees_among_flowers():
    counts = []
    for order in (["forest", "meadow"], ["meadow", "forest"]):
        world = World(1024, 1024)
        counts.append({name: len(world.scatter_region(name, seed=2)) for name in order})
    assert counts[1]["forest"] == counts[0]["forest"] > 100
    assert counts[1]["meadow"] > counts[0]["meadow"] > 0.7 * counts[1]["meadow"]


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_plants(name):
    assert len(World(512, 512).scatter(name, [(256, 256)], 250, seed=1))


def test_saved_mixes_are_found_by_name(world):
    world.save_mix("forest", species={"arch": 1})
    world.scatter("forest", [(300, 300)], seed=1)
    assert {it.sprite for it in world.objects.values()} == {"arch"}


def test_erasing_takes_only_the_kinds_in_reach(world):
    near, other, far = (
        world.place(*it) for it in [("slab", 90, 90), ("arch", 95, 95), ("slab", 300, 90)]
    )
    assert world.erase_objects([(100, 100)], 50, "slab") == 1
    assert near not in world.objects
    assert world.erase_region(corners(Rect(0, 0, 200, 200))) == 1
    assert (other in world.objects, far in world.objects) == (False, True)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda w: w.scatter("forrest", [(0, 0)]), "did you mean 'forest'"),
        (lambda w: w.scatter({"oak": 0}, [(0, 0)]), "weight"),
        (lambda w: w.scatter("oak", [], 10), "points"),
        (lambda w: w.scatter("oak", [(0, 0)], float("nan")), "radius"),
        (lambda w: w.scatter("oak", [(0, 0)], avoid=["lava"]), "lava"),
        (lambda w: w.scatter_region("oak", spacing=2), "at most 4,000,000"),
        (lambda w: w.fence("fence", [(0, 0), (1e6, 0)] * 3, spacing=1), "too many"),
    ],
)
def test_bad_requests_are_refused(call, cause):
    with pytest.raises(Error, match=cause):
        call(World(65536, 65536))


def test_the_tool_plants_and_erases_its_own_kinds(world, workspace, hand):
    workspace.mix = Mix({"slab": 1})
    keeper, brush = world.place("arch", 400, 300), hand(Scatter)
    brush.drag((100, 300), (400, 300), (900, 300))
    assert len(world.objects) > 30 and len(world.history.steps) == 2
    brush.drag((100, 300), (900, 300), secondary=True)
    assert list(world.objects) == [keeper]


def test_a_lasso_fills_only_its_last_outline(world, workspace, hand):
    workspace.mix = Mix({"slab": 1}, spacing=16)
    hand(Scatter).drag((100, 100), (500, 100), (500, 500), (300, 150), ctrl=True)
    x, y = feet(world.objects.rows()).T
    assert len(x) > 40
    assert (y <= np.interp(x, (100, 300, 500), (100, 150, 500))).all()


def test_the_grow_brush_spares_what_is_built(world, hand):
    tree, house = world.place("oak", 300, 300, 100), world.place("cottage", 310, 300, 100)
    hand(Grow).drag((200, 300), (400, 300))
    assert (world.objects[tree].height > 115, world.objects[house].height) == (True, 100)
    hand(Grow).drag((200, 300), (400, 300), secondary=True)
    assert world.objects[tree].height == pytest.approx(100, abs=0.1)
