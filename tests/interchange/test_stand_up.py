import numpy as np
import pytest

from editor.document.errors import Error
from editor.formats.registry import import_again, import_map
from editor.formats.world_file import read_world, write_world
from editor.tools.driver import Driver
from editor.tools.overlay import Boxes
from editor.tools.stand_up import StandUp, StandUpOptions
from editor.tools.tool import Pointer
from editor.tools.workspace import Workspace
from editor.view.viewer import Viewer
from tests.interchange.maps import (
    ARROW,
    GRASS,
    POST,
    TREE,
    albedo,
    alike,
    layer,
    write_grove,
    write_map,
)

# The second's tip lies over the first's trunk, and the map's edge cuts the last.
TREES = [(2, 1), (2, 3), (7, 2), (11, 6)]
FEET = [(48, 63), (48, 95), (128, 79), (192, 143)]
CROWN = (128, 52)


@pytest.fixture
def grove(tmp_path):
    return import_map(write_grove(tmp_path, TREES))


def feet(world, sprite=None):
    return sorted((it.x, it.y) for it in world.objects.values() if sprite in (None, it.sprite))


@pytest.mark.parametrize("where", [CROWN, (108, 28, 40, 56)])
def test_marking_one_tree_stands_up_all_and_keeps_the_picture(grove, where):
    before = albedo(grove)
    ids = grove.stand_up(where, "round", name="fir")
    assert feet(grove) == FEET
    assert grove.objects[ids[0]].height == 41
    assert alike(albedo(grove), before).all()
    with Viewer(grove, (192, 160)) as viewer:
        assert viewer.frame(sun=(270, 30), show="shadow")[79, 165] > 0.9
        assert grove.undo()
        assert not viewer.frame(sun=(270, 30), show="shadow").any()
    assert not grove.rules
    assert alike(albedo(grove), before).all()


def test_the_tree_is_the_first_candidate(grove):
    tree = grove.stand_up_candidates()[0]
    assert (tree.likely, tree.count, tree.shape, len(tree.tiles)) == (True, 4, "round", 6)


def test_a_box_round_a_roof_takes_the_walls_from_the_floor(tmp_path):
    floor, roofs = np.full((8, 10), GRASS), np.zeros((8, 10))
    roofs[1:4, 3:7], floor[4:6, 3:7] = ARROW, POST
    layers = layer("Floor", floor), layer("Roofs", roofs)
    world = import_map(write_map(tmp_path, *layers, size=(10, 8)))
    before = albedo(world)
    world.stand_up((40, 10, 80, 96), "box")
    assert [len(rule.tiles) for rule in world.rules.values()] == [12 + 8]
    assert alike(albedo(world), before).all()


def test_a_tile_that_lies_on_two_layers_is_one_piece(tmp_path):
    twice = np.zeros((6, 8))
    twice[2, 2:4] = TREE[1]
    layers = layer("Floor", twice * 0 + GRASS), layer("A", twice), layer("B", twice)
    world = import_map(write_map(tmp_path, *layers))
    world.stand_up((32, 32, 32, 16), name="crown")
    assert len(world.sprite("crown").pieces) == 2


def test_a_row_of_like_tiles_is_shared_out_once(tmp_path):
    posts = np.zeros((6, 8))
    posts[2, :7] = POST
    world = import_map(write_map(tmp_path, layer("Floor", posts * 0 + GRASS), layer("A", posts)))
    world.stand_up((0, 32, 48, 16), "flat")
    assert feet(world) == [(24, 47), (72, 47)]  # The seventh post stays a tile.


def test_importing_again_keeps_rules_lighting_and_additions(grove, tmp_path):
    grove.stand_up(CROWN, "flat", name="fir")
    lamp, planted = grove.add_lamp(50, 50), grove.place("fir", 20, 150)
    grove.edit_day(sunset=21)
    grove.edit_layer("Above", locked=True)
    write_world(grove, tmp_path / "grove.world")

    write_grove(tmp_path, [(4, 4), (12, 1)], size=(15, 10))
    world = read_world(tmp_path / "grove.world")
    import_again(world)
    assert feet(world, "fir") == [(20, 150), (80, 111), (208, 63)]
    assert (world.width, world.day.sunset, world.sprite("fir").shape) == (240, 21, "flat")
    assert lamp in world.lamps
    assert planted in world.objects
    assert world.undo()
    assert len(world.objects) == 5


def test_a_removed_rule_leaves_its_tiles_flat_at_the_next_import(grove):
    grove.stand_up(CROWN, name="fir")
    grove.remove_rule("fir")
    import_again(grove)
    assert not len(grove.objects)
    assert grove.stand_up_candidates()[0].count == 4


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"where": (100, 150)}, "no tiles"),
        ({"where": (1, 2, 3)}, "expected"),
        ({"where": CROWN, "shape": "cone"}, "shape"),
        ({"where": CROWN, "name": "oak"}, "already"),
        ({"where": CROWN, "layers": ["Sky"]}, "Sky"),
    ],
)
def test_bad_arguments_change_nothing(grove, arguments, cause):
    with pytest.raises(Error, match=cause):
        grove.stand_up(**arguments)
    assert not grove.history.steps


def at(x, y, **keys):
    return Pointer(x, y, (x, y, 0), **keys)


def gesture(driver, first, *rest):
    driver.press(first)
    for pointer in rest:
        driver.move(pointer)
    driver.release()


@pytest.mark.parametrize("path", [[CROWN], [(108, 28), (148, 84)]])
def test_the_tool_takes_a_click_or_a_drag(grove, path):
    tool = StandUp(Workspace(grove))
    tool.options = StandUpOptions("box")
    tool.activate()
    shown = {it.style: it for it in tool.overlays(at(*CROWN)) if isinstance(it, Boxes)}
    assert len(shown["hover"].bounds) == 4
    gesture(Driver(tool), *(at(*point) for point in path))
    assert feet(grove) == FEET
    assert [grove.sprite(name).shape for name in grove.rules] == ["box"]
    assert len(grove.history.steps) == 1


def test_the_tool_marks_tile_by_tile_and_enter_takes_the_likely_rest(grove):
    tool = StandUp(Workspace(grove))
    for x in (124, 132):
        gesture(Driver(tool), at(x, 44, shift=True, ctrl=True))
    assert not len(grove.objects)
    assert tool.key("enter")
    assert [len(rule.tiles) for rule in grove.rules.values()] == [2]
    grove.undo()
    assert tool.key("enter")
    assert set(FEET) <= set(feet(grove))


@pytest.mark.parametrize(
    ("name", "trees"), [("tuxemon/maps/taba_town.tmx", 500), ("masamune/maps/village.tmx", 5)]
)
def test_real_maps_stand_up_and_look_the_same(corpus, name, trees):
    world = import_map(corpus / "tiled" / name)
    before = albedo(world)
    assert world.stand_up_candidates()[0].count >= trees
    world.stand_up_all()
    assert alike(albedo(world), before).mean() > 0.98
    assert np.isin("box", [world.sprite(rule).shape for rule in world.rules])


def test_a_house_keeps_the_wall_tiles_that_its_neighbour_has_too(corpus):
    world = import_map(corpus / "tiled" / "mana-world/maps/008-1.tmx")
    [house] = world.stand_up((2738, 1721, 220, 200))
    pixels = world.art.pixels(world.sprite(world.objects[house].sprite))
    assert pixels[80:170, 40:200, 3].all()
