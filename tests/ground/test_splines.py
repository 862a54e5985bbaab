import numpy as np
import pytest

from editor.document.document import GROUND_LAYER
from editor.document.ground.coats import coats
from editor.document.ground.cover import FULL
from editor.document.ground.curves import curve_through
from editor.document.ground.splines import spline_bounds
from renderer.model.rect import Rect
from tests.ground.helpers import cover, total

POINTS = [(40, 60), (260, 250), (300, 90), (620, 480)]


def turns(line):
    return np.abs(np.diff(np.unwrap(np.arctan2(*np.diff(line, axis=0).T))))


def test_the_curve_is_smooth_and_passes_through_its_points():
    line, spans = curve_through(POINTS)
    assert [tuple(line[spans == index][0]) for index in range(4)] == POINTS
    assert turns(line).max() < 0.35


def test_a_closed_curve_has_no_corner_and_repeated_points_do_no_harm():
    line, _ = curve_through([(0, 0), (200, 0), (200, 0), (200, 200), (0, 200), (0, 0)])
    assert turns(np.vstack([line, line[1:]])).max() < 0.2


def test_a_spline_lies_over_paint_and_gives_it_back(world):
    world.fill_rectangle("sand", 0, 0, 600, 560)
    river = world.add_spline("water", POINTS, radius=20)
    assert world.material_at(260, 250) == "water" and (total(world) == FULL).all()
    world.edit_spline(river, points=[(40, 400), (500, 400)])
    assert [world.material_at(260, y) for y in (250, 400)] == ["sand", "water"]
    world.remove_spline(river)
    assert (cover(world, "sand") == 1).all()


def test_a_later_spline_lies_on_top_until_the_order_changes(world):
    road = world.add_spline("dirt", [(0, 200), (600, 200)])
    river = world.add_spline("water", [(300, 0), (300, 560)])
    assert (world.material_at(300, 200), world.spline_at(300, 200)) == ("water", river)
    world.edit_spline(road, order=9)
    assert (world.material_at(300, 200), world.spline_at(300, 200)) == ("dirt", road)


def test_a_spline_stays_inside_its_bounds_and_the_world(world):
    key = world.add_spline("dirt", POINTS, hardness=1)
    rows, columns = np.nonzero(cover(world, area=Rect(-100, -100, 800, 800)))
    painted = Rect(columns.min(), rows.min(), columns.max() + 1, rows.max() + 1).moved(-100, -100)
    assert spline_bounds(world.splines[key]).clipped(world.bounds).contains(painted)
    assert painted.x1 == 600


@pytest.mark.parametrize("area", [Rect(255, -1, 513, 257), Rect(250, 240, 251, 290)])
def test_any_area_shows_the_same_paint(world, area):
    world.paint("dirt", [(0, 250), (600, 200)])
    world.add_spline("water", POINTS)
    x0, y0, x1, y1 = area.moved(1, 1)
    for name in ("dirt", "water"):
        whole = cover(world, name, world.bounds.grown(1))
        assert np.abs(cover(world, name, area) - whole[y0:y1, x0:x1]).max() < 1e-4


def test_a_far_view_samples_the_same_paint_and_leaves_out_what_is_absent(world):
    world.paint("dirt", [(0, 250), (600, 200)])
    world.add_spline("water", POINTS, radius=40, hardness=0)
    far = coats(world, GROUND_LAYER, world.bounds, 8)
    for name in ("dirt", "water"):
        assert np.abs(far[name] / FULL - cover(world, name)[::8, ::8]).max() < 0.04
    assert not coats(world, GROUND_LAYER, Rect(0, 300, 100, 400))


def test_cover_at_agrees_with_what_is_drawn(world):
    world.paint("dirt", [(0, 250), (600, 200)])
    world.add_spline("water", POINTS, roughness=0.7)
    xy = np.random.default_rng(0).uniform(0, 560, (4000, 2))
    x, y = xy.astype(int).T
    both = (cover(world) + cover(world, "water"))[y, x]
    assert world.cover_at(["dirt", "water"], xy) == pytest.approx(both, abs=1e-3)
    assert world.cover_at("grass", xy) == pytest.approx(1 - both, abs=1e-3)
    assert not world.cover_at("grass", [(-1, 5), (5, 560)]).any()


def test_upper_layers_hide_lower_ones_while_they_are_visible(world):
    world.paint("water", [(100, 100)])
    upper = world.add_layer("Paving", "ground")
    world.paint("dirt", [(100, 100)], layer="Paving")
    assert (world.material_at(100, 100), world.cover_at("water", [(100, 100)])[0]) == ("dirt", 0)
    world.edit_layer(upper, visible=False)
    assert world.material_at(100, 100) == "water"


def test_a_rough_spline_narrows_and_widens_within_its_radius(world):
    world.add_spline("dirt", [(0, 200), (600, 200)], radius=30, hardness=1, roughness=1)
    widths = cover(world).sum(0)
    assert 24 <= widths.min() < 36 and 48 < widths.max() <= 60
