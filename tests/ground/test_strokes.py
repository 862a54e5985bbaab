import numpy as np
import pytest
from PIL import Image

from editor.document.document import GROUND_LAYER
from editor.document.errors import Error
from editor.document.ground import stroke as strokes
from editor.document.ground.coating import Coating
from editor.document.ground.cover import FULL, falloff
from editor.document.ground.lattice import Lattice
from editor.document.ground.stroke import Brush, Stroke, checked_samples
from editor.document.ground.tips import GRAINS
from editor.document.things.outlines import distance_to
from editor.document.world import World
from renderer.model.rect import Rect
from tests.ground.helpers import cover, cut_up, distance, state, total

LINE = [(60, 80, 0.2), (400, 300, 1.0), (120, 330, 0.6), (500, 90, 0.9)]


def test_a_dab_is_full_in_its_core_and_fades_to_its_radius(world):
    world.paint("dirt", [(300, 200)], radius=60, hardness=0.5)
    dirt, far = cover(world), distance(world, 300, 200)
    assert (dirt[far <= 30] == 1).all() and not dirt[far >= 60].any()
    assert dirt[abs(far - 45) < 0.5].mean() == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize("radius", [1.5, 7, 90])
def test_a_hard_edge_lies_within_a_pixel_of_the_radius(world, radius):
    world.paint("dirt", [(300.3, 200.6)], radius=radius, hardness=1)
    dirt, far = cover(world), distance(world, 300.3, 200.6)
    assert (dirt[far <= radius - 0.5] == 1).all() and not dirt[far >= radius + 0.5].any()


@pytest.mark.parametrize("tip", ["round", "rough"])
def test_there_is_no_seam_where_four_chunks_meet(world, tip):
    world.paint("dirt", [(256, 256)], radius=70, hardness=0, tip=tip)
    dirt = cover(world)
    for axis in (0, 1):
        steps = np.abs(np.diff(dirt, axis=axis)).max(1 - axis)
        assert 0 < steps[255] <= 1.5 * max(steps[254], steps[256]) or steps[255] == 0
    if tip == "round":
        quarter = dirt[256:356, 256:356]
        assert np.allclose(quarter, dirt[156:256, 156:256][::-1, ::-1], atol=1e-4)


def test_paint_stops_at_the_edge_of_the_world(world):
    world.paint("dirt", [(0, 0)], radius=50, hardness=1)
    world.paint("dirt", [(600, 560)], radius=50, hardness=1)
    assert set(world.coverage.cells) == {(0, 0), (2, 2), (2, 1)}
    assert cover(world, area=Rect(-256, -256, 1024, 1024)).sum() == pytest.approx(
        np.pi * 50**2 / 2, rel=0.001
    )


def test_points_far_outside_paint_only_what_is_inside(world):
    world.paint("dirt", [(9e8, -9e8)])
    assert not world.history.steps
    world.paint("dirt", [(-9e9, -9e9), (9e9, 9e9)], radius=10, hardness=1)
    assert world.material_at(400, 410) == "dirt" and world.material_at(400, 420) == "grass"


def test_faint_dabs_build_up_to_exactly_full_cover(world):
    world.paint("sand", [(100, 100)], radius=30)
    world.paint("dirt", [(100, 100)], radius=8, hardness=1, flow=0.02)
    assert cover(world)[100, 100] == pytest.approx(0.02, abs=1e-4)
    with world.step("Dabs"):
        for _ in range(420):
            world.paint("dirt", [(100, 100)], radius=8, hardness=1, flow=0.02)
    core = distance(world, 100, 100) <= 7.5
    assert (cover(world)[core] == 1).all() and not cover(world, "sand")[core].any()


def test_scrubbing_builds_up_to_the_opacity_and_no_further(world):
    world.paint("dirt", [(100, 100), (200, 100)], hardness=1, flow=0.05, opacity=0.6)
    world.paint("sand", [(100, 300), (200, 300)] * 60, hardness=1, flow=0.05, opacity=0.6)
    assert 0.03 < cover(world)[100, 150] < 0.07
    assert cover(world, "sand")[275:325, 150] == pytest.approx(0.6, abs=1e-3)


@pytest.mark.parametrize(
    "options",
    [{}, {"hardness": 1}, {"flow": 0.1}, {"flow": 0.4, "opacity": 0.5}, {"tip": "spatter"}],
    ids=str,
)
@pytest.mark.parametrize("with_pen", [False, True])
def test_a_stroke_does_not_depend_on_how_its_line_was_cut(options, with_pen):
    whole, cut = World(600, 400), World(600, 400)
    line, pieces = np.array(LINE), cut_up(LINE, 1)
    whole.paint("dirt", line[:, :2], pressure=line[:, 2] if with_pen else 1, **options)
    stroke = Stroke(Brush(**options), Lattice.of_pixels(cut))
    coating = Coating.painting(cut, GROUND_LAYER, "dirt")
    with cut.step("Paint"):
        for sample in checked_samples(pieces[:, :2], pieces[:, 2] if with_pen else 1):
            coating.lay(stroke.extend([sample]))
    assert cover(whole).max() > 0.1
    assert np.abs(cover(whole) - cover(cut)).max() < (0.04 if with_pen else 0.001)


def test_a_stroke_that_returns_to_a_forgotten_chunk_carries_on_there(world, monkeypatch):
    line = [(100, 100), (500, 100), (500, 400), (90, 110)]
    world.paint("dirt", line, flow=0.3)
    expected = cover(world)
    world.undo()
    monkeypatch.setattr(strokes, "_KEPT_MASKS", 1)
    stroke = Stroke(Brush(flow=0.3), Lattice.of_pixels(world))
    coating = Coating.painting(world, GROUND_LAYER, "dirt")
    with world.step("Paint"):
        for sample in checked_samples(line):
            coating.lay(stroke.extend([sample]))
    assert np.abs(cover(world) - expected).max() < 1e-3


@pytest.mark.parametrize(
    ("pen", "width", "strength"),
    [("both", 20, 0.25), ("size", 20, 1), ("opacity", 80, 0.25), ("off", 80, 1)],
)
def test_pressure_controls_what_the_pen_option_names(world, pen, width, strength):
    world.paint("dirt", [(100, 100), (300, 100)], hardness=1, pressure=0.25, pen=pen)
    column = cover(world)[:, 200]
    assert np.count_nonzero(column) == width and column.max() == pytest.approx(strength, abs=1e-3)


def test_no_pressure_leaves_no_paint(world):
    for pen in ("both", "size", "opacity"):
        world.paint("dirt", [(100.5, 100.5), (300, 100.5)], pressure=0, pen=pen, flow=0.5)
    assert not world.coverage


@pytest.mark.parametrize("tip", GRAINS)
def test_textured_tips_paint_less_than_a_round_one_and_repeat_exactly(world, tip):
    world.paint("dirt", [(300, 300)], radius=100, hardness=0.8, tip=tip)
    first, dirt = state(world), cover(world)
    assert not dirt[distance(world, 300, 300) > 100].any()
    assert 0.03 < dirt.sum() / (np.pi * 90**2) < 0.8
    world.undo()
    world.paint("dirt", [(300, 300)], radius=100, hardness=0.8, tip=tip)
    assert state(world) == first


def test_a_crisp_brush_paints_whole_pixels_however_small_it_is(world):
    world.paint("dirt", [(100, 100), (180, 140)], radius=9, crisp=True)
    assert set(np.unique(cover(world))) == {0, 1}
    world.paint("sand", [(10.9, 20.9)], radius=0.5, crisp=True)
    assert np.argwhere(cover(world, "sand")).tolist() == [[20, 10]]


def test_a_snapped_brush_fills_the_grid_squares_that_it_crosses(world):
    world.paint("dirt", [(34, 70), (270, 70)], radius=2, snap=True)
    expected = np.zeros((560, 600))
    expected[64:96, 32:288] = 1
    assert (cover(world) == expected).all()


def test_erasing_takes_all_paint_or_one_material(world):
    world.paint("dirt", [(100, 100)], radius=80, hardness=1)
    world.paint("sand", [(100, 100)], radius=20, hardness=1)
    world.erase([(100, 100)], radius=100, hardness=1, only="dirt")
    assert not cover(world).any() and cover(world, "sand")[100, 100] == 1
    world.erase([(100, 100)], radius=100, hardness=1)
    assert not world.coverage


def test_forty_materials_lie_side_by_side_and_never_sum_past_full(tmp_path):
    Image.new("RGB", (2, 2), "red").save(tmp_path / "red.png")
    world = World(256, 64)
    for index in range(40):
        world.add_material(f"m{index}", tmp_path / "red.png")
        world.paint(f"m{index}", [(6 * index + 3, 0), (6 * index + 3, 64)], 6, hardness=0.2)
    assert [world.material_at(6 * i + 2, 30) for i in range(40)] == [f"m{i}" for i in range(40)]
    assert total(world).max() <= FULL


def test_a_wide_stroke_shares_its_full_chunks():
    world = World(2048, 1280)
    world.paint("dirt", [(0, 640), (2048, 640)], radius=500, hardness=0.9)
    inner = [world.coverage.cells[x, y][GROUND_LAYER, "dirt"] for x in range(8) for y in (1, 2, 3)]
    assert len(set(inner)) == 1 and (inner[0].values == FULL).all()
    assert (np.diff(cover(world)[:640, 1000]) >= 0).all()


def test_smudging_drags_paint_along_and_opens_no_gaps(world):
    world.fill_rectangle("sand", 0, 0, 600, 560)
    world.fill_rectangle("dirt", 0, 0, 250, 560)
    world.smudge([(200, 200), (320, 200), (320, -50)], radius=30, strength=0.9)
    dirt = cover(world)
    assert dirt[200, 280] > 0.5 and not dirt[260:, 250:].any()
    assert (total(world) == FULL).all()


def test_smudging_does_not_depend_on_how_its_line_was_cut(world):
    line = np.array(LINE)[:, :2]
    world.paint("dirt", [(150, 0), (250, 400)])
    plain = cover(world)
    world.smudge(line)
    smudged = cover(world)
    world.undo()
    world.smudge(cut_up(line, 2))
    assert np.abs(smudged - plain).max() > 0.5 and np.abs(cover(world) - smudged).max() < 0.001


def test_smudging_from_far_outside_takes_only_the_steps_inside(world):
    world.paint("dirt", [(300, 0), (300, 560)])
    world.smudge([(-9e9, 100), (9e9, 100)])
    assert cover(world)[100, 345] > 0.1


def test_undoing_paint_leaves_an_earlier_object_edit(world):
    oak = world.place("oak", 100, 100)
    world.edit_objects([oak], height=222)
    world.paint("dirt", [(100, 100)])
    world.undo()
    assert world.objects[oak].height == 222 and not world.coverage


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda w: w.paint("drit", [(1, 1)]), "did you mean 'dirt'"),
        (lambda w: w.paint(None, [(1, 1)]), "no material"),
        (lambda w: w.paint("dirt", (1, 1)), "points"),
        (lambda w: w.paint("dirt", [(1, float("nan"))]), "finite"),
        (lambda w: w.paint("dirt", [(1e300, 1)]), "points"),
        (lambda w: w.paint("dirt", [(1, 1)], radius=0), "radius"),
        (lambda w: w.paint("dirt", [(1, 1)], radius=1e6), "radius"),
        (lambda w: w.paint("dirt", [(1, 1)], flow=float("nan")), "flow"),
        (lambda w: w.paint("dirt", [(1, 1)], tip="fan"), "tip"),
        (lambda w: w.paint("dirt", [(1, 1)], hardnes=1), "hardnes"),
        (lambda w: w.paint("dirt", [(1, 1)], pressure=[1, 1]), "pressure"),
        (lambda w: w.paint("dirt", [(1, 1)], pressure=2), "pressure"),
        (lambda w: w.paint("dirt", [(1, 1)], layer="Objects"), "no ground layer"),
        (lambda w: w.smudge([(1, 1)], strength=3), "strength"),
        (lambda w: w.fill_polygon("dirt", [(1, 1), (9, 9)]), "at least 3"),
        (lambda w: w.fill_ellipse("dirt", 1, 1, -5, 5), "width"),
        (lambda w: w.flood_fill("dirt", "left", 1), "x, y"),
        (lambda w: w.sculpt([(1, 1)], level=9000), "level"),
        (lambda w: w.terrace_ground([(1, 1)], step=0), "step"),
        (lambda w: w.flatten_ground([]), "at least 1"),
        (lambda w: w.add_spline("dirt", []), "at least 1"),
        (lambda w: w.add_spline("tar", [(1, 1)]), "no material"),
        (lambda w: w.edit_spline(7, radius=3), "no spline"),
        (lambda w: w.cover_at(5, [(1, 1)]), "materials"),
    ],
)
def test_bad_arguments_are_refused_by_name(world, call, cause):
    with pytest.raises(Error, match=cause):
        call(world)
    assert not world.history.steps


@pytest.mark.parametrize("at_once", [True, False])
def test_a_wide_brush_follows_every_bend_of_its_line(at_once):
    world, brush = World(1024, 768), Brush(300, 0.0)
    line = cut_up([(200, 200), (520, 330), (300, 520), (800, 600), (600, 250)], 1)
    stroke = Stroke(brush, Lattice.of_pixels(world))
    coating, samples = Coating.painting(world, GROUND_LAYER, "dirt"), checked_samples(line)
    with world.step("Paint"):
        for part in [samples] if at_once else [[sample] for sample in samples]:
            coating.lay(stroke.extend(part))
    y, x = np.mgrid[0:768:8, 0:1024:8] + 0.5
    far = distance_to(np.array(line), np.column_stack([x.ravel(), y.ravel()]), 301)
    expected = falloff(far, 300, 0).reshape(x.shape)
    assert np.abs(cover(world)[::8, ::8] - expected).max() < 1e-4
