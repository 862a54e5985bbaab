import numpy as np
import pytest
from PIL import Image

from editor.document.world import World
from editor.formats.world_file import read_world, write_world
from editor.view.viewer import Viewer
from tests.ground.helpers import cover, distance, state


@pytest.fixture
def world(tmp_path):
    """Black ground and white paint, so that the picture shows the cover itself."""
    world = World(512, 512)
    for name in ("black", "white"):
        Image.new("RGB", (8, 8), name).save(tmp_path / f"{name}.png")
        world.add_material(name, tmp_path / f"{name}.png", edge="smooth")
    world.edit_settings(ground="black")
    return world


@pytest.fixture
def viewer(world):
    with Viewer(world, (512, 512)) as viewer:
        yield viewer


def shown(viewer, **view):
    return viewer.frame(show="albedo", **view)[..., 0].astype(int)


@pytest.mark.parametrize("zoom", [1, 1.5, 4])
def test_a_soft_dab_shows_no_seam_where_four_chunks_meet(world, viewer, zoom):
    world.paint("white", [(230, 240)], radius=110, hardness=0)
    across = shown(viewer, origin=(256 - 256 / zoom,) * 2, zoom=zoom)
    world.undo()
    world.paint("white", [(102, 112)], radius=110, hardness=0)
    within = shown(viewer, origin=(128 - 256 / zoom,) * 2, zoom=zoom)
    assert across.max() == 255 and np.abs(across - within)[150:400, 150:400].max() <= 1


def test_a_hard_dab_shows_at_its_place_and_size(world, viewer):
    world.paint("white", [(250, 260)], radius=40, hardness=1)
    picture, far = shown(viewer), distance(world, 250, 260)
    assert (picture[far < 39] == 255).all() and not picture[far > 41].any()


def test_paint_at_one_edge_shows_neither_outside_nor_at_the_other(world, viewer):
    world.paint("white", [(0, 0), (0, 512)], radius=30, hardness=1)
    assert (shown(viewer)[:, :29] == 255).all() and not shown(viewer)[:, 31:].any()
    outside = shown(viewer, origin=(-100, 0))[:, :100]
    world.undo()
    assert (shown(viewer, origin=(-100, 0))[:, :100] == outside).all()


def test_crisp_paint_shows_pixel_for_pixel(world, viewer):
    world.paint("white", [(200, 230), (300, 280)], radius=3, crisp=True)
    assert (shown(viewer) == cover(world, "white") * 255).all()


def test_a_viewer_that_follows_edits_shows_what_a_new_one_shows(world, viewer):
    river = world.add_spline("water", [(30, 40), (250, 300), (480, 200)], roughness=0.5)
    for edit in (
        lambda: world.paint("dirt", [(40, 250), (470, 260)], tip="rough"),
        lambda: world.smudge([(200, 250), (260, 330)]),
        lambda: world.edit_spline(river, points=[(30, 400), (256, 256), (480, 480)]),
        lambda: world.flood_fill("sand", 250, 20),
        lambda: world.sculpt([(256, 256)], radius=60, level=40, hardness=1),
        lambda: world.smooth_ground([(300, 256)]),
    ):
        viewer.frame()
        edit()
    with Viewer(world, (512, 512)) as fresh:
        assert np.abs(viewer.frame().astype(int) - fresh.frame()).max() <= 1


def test_ground_up_to_the_world_s_edges_saves_and_loads(world, tmp_path):
    world.flood_fill("sand", 1, 1)
    world.paint("dirt", [(-50, -50), (600, 600)], flow=0.3)
    world.raise_ground([(0, 512), (512, 512)])
    world.add_spline("water", [(-20, 5), (530, 100)], roughness=0.4)
    write_world(world, tmp_path / "edges.world")
    assert state(read_world(tmp_path / "edges.world")) == state(world)


def test_forty_materials_show_side_by_side_in_one_chunk(world, viewer, tmp_path):
    reds = range(10, 250, 6)
    for index, red in enumerate(reds):
        Image.new("RGB", (2, 2), (red, 0, 0)).save(tmp_path / f"{red}.png")
        world.add_material(f"red {red}", tmp_path / f"{red}.png")
        world.fill_rectangle(f"red {red}", 6 * index, 0, 6, 100)
    assert shown(viewer)[50, 3:240:6].tolist() == list(reds)
