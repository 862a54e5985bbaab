import json

import numpy as np
import pytest
from msgspec.structs import replace

from editor.document.errors import Error
from editor.document.fields import Property
from editor.document.things.picking import object_at, objects_in_box, objects_in_lasso
from editor.document.world import World
from editor.tools import commands, scenery
from editor.tools.overlay import Boxes
from editor.tools.place import Place
from editor.tools.select import Select
from editor.tools.workspace import Selection, Workspace
from renderer.model.rect import Rect


def chosen(workspace):
    return set(workspace.selection.objects.tolist())


def foot(world, key):
    return world.objects[key].x, world.objects[key].y


def test_a_click_goes_through_a_gap_to_what_is_behind(world):
    behind, front = world.place("slab", 100, 195), world.place("arch", 100, 200)
    assert object_at(world, 85, 180) == front
    assert object_at(world, 100, 180) == behind
    assert object_at(world, 100, 198) is None
    assert object_at(world, 122, 180) is None
    assert object_at(world, 122, 180, slack=3) == front


def test_picking_follows_scale_flip_rotation_and_altitude(world):
    world.edit_sprite("slab", foot=(0, 60))
    key = world.place("slab", 300, 300, height=120, flip=True, altitude=50)
    assert [object_at(world, *at) for at in [(225, 135), (305, 200), (280, 260)]] == [
        key,
        None,
        None,
    ]
    world.edit_objects([key], flip=False, altitude=0, rotation=90)
    assert [object_at(world, *at) for at in [(415, 375), (340, 290)]] == [key, None]


def test_a_hill_hides_the_lower_part_of_what_is_behind_it(world, plateau):
    key = world.place("slab", 400, 340)
    assert object_at(world, 400, 290) == key
    assert object_at(world, 400, 320) is None
    on_top = world.place("slab", 300, 550)
    assert object_at(world, 300, 449) == on_top


def test_a_box_takes_only_art_that_it_touches(world):
    arch, slab = world.place("arch", 100, 200), world.place("slab", 300, 200)
    assert not len(objects_in_box(world, Rect(95, 170, 105, 230)))
    assert objects_in_box(world, Rect(95, 150, 105, 230)).tolist() == [arch]
    triangle = np.array([(50, 250), (400, 250), (400, 50)], float)
    assert objects_in_lasso(world, triangle).tolist() == [slab]


def test_clicks_and_regions_combine(world, workspace, hand):
    a, b, c = world.place_many("slab", [(100, 200), (200, 200), (300, 200)]).tolist()
    select = hand(Select)
    select.click(100, 180)
    select.click(200, 180, shift=True)
    assert chosen(workspace) == {a, b}
    select.click(100, 180, ctrl=True)
    assert chosen(workspace) == {b}
    select.drag((260, 100), (400, 300), shift=True)
    assert chosen(workspace) == {b, c}
    select.drag((50, 100), (250, 100), (250, 250), (50, 250), secondary=True)
    assert chosen(workspace) == {a, b}
    select.click(600, 600)
    assert not workspace.selection
    assert len(world.history.steps) == 1


def test_a_drag_moves_all_that_is_selected_in_one_step(world, workspace, hand):
    a, b = world.place_many("slab", [(100, 200), (200, 200)]).tolist()
    lamp, marker = world.add_lamp(400, 400), world.add_marker("point", [(500, 500)])
    commands.select_all(workspace)
    hand(Select).drag((100, 180), (120, 190), (150, 210))
    assert (foot(world, a), foot(world, b)) == ((150, 230), (250, 230))
    assert (world.lamps[lamp].x, world.markers[marker].points) == (450, ((550, 530),))
    assert world.history.steps[-1].label == "Move"
    world.undo()
    assert (foot(world, a), world.lamps[lamp].x) == ((100, 200), 400)


def test_a_drag_snaps_and_climbs_hills(world, workspace, hand, plateau):
    key = world.place("slab", 100, 700)
    workspace.snap = True
    hand(Select).drag((100, 680), (390, 390))
    assert foot(world, key) == (384, 512)


def test_alt_drag_copies_and_escape_takes_it_back(world, workspace, hand):
    key = world.place("slab", 100, 200)
    world.set_properties(key, {"gold": 5})
    select = hand(Select)
    select.click(100, 180)
    select.hold((100, 180), (300, 180), alt=True)
    select.driver.cancel()
    assert (list(world.objects), chosen(workspace)) == ([key], {key})
    select.drag((100, 180), (300, 180), alt=True)
    (copy,) = chosen(workspace)
    assert (foot(world, key), foot(world, copy)) == ((100, 200), (300, 200))
    assert world.properties(copy) == {"gold": 5}
    world.undo()
    assert not workspace.selection


def test_the_height_handle_scales_and_lifts(world, hand):
    key = world.place("slab", 100, 200)
    select = hand(Select)
    select.click(100, 180)
    select.drag((100, 140), (104, 100))
    select.drag((100, 100), (100, 70), ctrl=True)
    assert (world.objects[key].height, world.objects[key].altitude) == (100, 30)
    assert foot(world, key) == (100, 200)


def test_keys_nudge_flip_and_delete(world, hand):
    key = world.place("slab", 100, 200)
    select = hand(Select)
    select.click(100, 180)
    for name, shift in [("left", False), ("down", True), ("x", False)]:
        assert select.tool.key(name, shift)
    assert (foot(world, key), world.objects[key].flip) == ((99, 232), True)
    select.tool.key("delete")
    assert not world.objects


@pytest.mark.parametrize("change", [{"locked": True}, {"visible": False}])
def test_locked_and_hidden_layers_are_left_alone(world, workspace, hand, change):
    key = world.place("slab", 100, 200)
    commands.select_all(workspace)
    world.edit_layer("Objects", **change)
    assert not workspace.selection
    notices = []
    workspace.notices.connect(notices.append)
    commands.select_all(workspace)
    hand(Select).drag((100, 180), (300, 300), shift=True)
    hand(Place).click(100, 180, secondary=True)
    hand(Place).click(300, 300)
    assert not workspace.selection
    assert (list(world.objects), foot(world, key)) == ([key], (100, 200))
    assert "'Objects' is" in notices[0]


def test_place_puts_down_what_its_ghost_showed(world, workspace, hand):
    workspace.sprite = "slab"
    place = hand(Place)
    place.tool.key("x")
    place.tool.key("]")
    (ghost,) = place.tool.ghosts(place.at(300, 300))
    place.click(300, 300)
    (placed,) = world.objects.values()
    for it in (ghost, placed):
        assert (it.sprite, it.x, it.y, it.height, it.flip) == ("slab", 300, 300, 66, True)


def test_a_right_click_erases_one_and_a_fast_drag_skips_none(world, hand):
    behind, _ = world.place_many("slab", [(100, 200), (100, 205)]).tolist()
    hand(Place).drag((100, 180), (101, 180), secondary=True)
    assert list(world.objects) == [behind]
    world.place_many("slab", [(x, 200) for x in range(200, 900, 70)])
    hand(Place).drag((20, 180), (1000, 180), secondary=True)
    assert not world.objects


def test_paste_brings_sprites_and_properties_to_another_world(world, workspace, png):
    door, lever = world.place_many("slab", [(100, 200), (200, 200)], tint="#ff8080").tolist()
    world.set_properties(lever, {"opens": Property("object", door)})
    world.add_lamp(150, 200, radius=77)
    commands.select_all(workspace)
    text = commands.cut(workspace)
    assert not world.objects and not world.lamps

    other = Workspace(World(512, 512))
    other.world.add_sprite("slab", png("other", np.ones((8, 8), bool)))
    for _ in range(2):
        commands.paste(other, text, (300, 300))
    door, lever = sorted(chosen(other), key=lambda key: foot(other.world, key))
    assert set(other.world.own_sprites) == {"slab", "slab_2"}
    assert other.world.sprite(other.world.objects[door].sprite) == world.sprite("slab")
    assert (foot(other.world, door), other.world.objects[door].tint) == ((250, 300), "#ff8080")
    assert other.world.properties(lever) == {"opens": door}
    assert [lamp.radius for lamp in other.world.lamps.values()] == [77, 77]


@pytest.mark.parametrize("text", ["", "hello", "{}", '{"gloaming": "clip"}'])
def test_pasting_other_text_is_refused(workspace, text):
    with pytest.raises(Error, match="clipboard"):
        commands.paste(workspace, text)


@pytest.mark.parametrize(
    "damage", [{"count": 2}, {"sprites": {}}, {"columns": {"id": "AAAA"}}, {"properties": ["AAAA"]}]
)
def test_pasting_a_damaged_clip_is_refused(world, damage):
    clip = json.loads(world.copy_objects([world.place("slab", 100, 100)]))
    with pytest.raises(Error, match="clipboard"):
        world.paste(json.dumps(clip | damage))
    assert len(world.objects) == 1


def test_a_huge_selection_is_drawn_as_one_box(world, workspace):
    ids = world.place_many("slab", np.random.default_rng(1).uniform(100, 700, (5000, 2)))
    for count, boxes in [(5000, 1), (10, 10)]:
        workspace.selection = Selection(ids[:count])
        drawn = [it for it in scenery.overlays(workspace) if isinstance(it, Boxes)]
        assert [len(it.bounds) for it in drawn] == [boxes]


def test_the_workspace_lets_go_of_what_undo_removes(world, workspace, png):
    with world.step("Both"):
        workspace.object_layer = world.add_layer("Roofs")
        world.add_sprite("tile", png("tile", np.ones((8, 8), bool)))
    workspace.sprite = "tile"
    world.undo()
    assert (workspace.object_layer, workspace.sprite) == (None, "oak")


def test_a_script_pastes_objects_where_they_were(world):
    key, other = world.place("arch", 100.5, 200, rotation=30, altitude=9), World(512, 512)
    (copy,) = other.paste(world.copy_objects([key]))
    assert replace(other.objects[copy], id=key) == world.objects[key]
