from pathlib import Path

import numpy as np
import pytest

from editor.document.errors import Error
from editor.document.fields import Property
from renderer.model.rect import Rect


def names(world):
    return [world.layers[key].name for key in world.layer_order()]


def test_layers_are_added_in_their_place_and_reordered_without_end(world):
    world.add_layer("Roofs")
    world.add_layer("Roads", "ground")
    assert names(world) == ["Ground", "Roads", "Objects", "Roofs"]
    for _ in range(60):
        expected = names(world)
        expected.insert(1, expected.pop(2))
        world.move_layer(expected[1], 1)
        assert names(world) == expected


def test_a_layer_goes_with_all_that_is_on_it(world):
    kept = world.place("slab", 10, 10)
    roofs, roads = world.add_layer("Roofs"), world.add_layer("Roads", "ground")
    gone = world.place("slab", 20, 20, layer=roofs)
    world.set_properties(gone, {"gold": 1})
    world.set_properties(kept, {"friend": Property("object", gone)})
    world.paint("dirt", [(50, 50)], layer=roads)
    world.add_spline("sand", [(0, 0), (99, 99)], layer=roads)
    world.remove_layer(roofs)
    world.remove_layer("Roads")
    assert (list(world.objects), list(world.object_properties)) == ([kept], [kept])
    assert world.properties(kept) == {"friend": 0}
    assert not world.coverage and not world.splines


def test_properties_keep_their_types_on_every_target(world):
    targets = [None, "oak", world.place("slab", 1, 1), world.add_marker("point", [(1, 1)]), 1]
    values = {"a": True, "b": np.int32(3), "c": 1.0, "d": "<b>", "e": Path("x.ogg")}
    for target in targets:
        world.set_properties(target, values | {"f": Property("color", "#102030"), "g": 0})
        world.set_properties(target, {"c": 2, "f": "#ffffff", "g": None})
        types = [it.type for it in world.typed_properties(target).values()]
        assert types == ["bool", "int", "float", "string", "file", "color"]
        assert list(world.properties(target).values()) == [True, 3, 2.0, "<b>", "x.ogg", "#ffffff"]


@pytest.mark.parametrize("offset", [(0, 0), (256, -256), (-100, 36)])
def test_resizing_shifts_everything_alike_and_cuts_the_ground(world, plateau, offset):
    world.paint("dirt", [(0, 300), (1024, 800)], radius=90)
    tree, lamp = world.place("slab", 900, 500), world.add_lamp(400, 400)
    dx, dy = offset
    paint = world.coverage.read((1, "dirt"), Rect(0, 0, 700, 500).moved(-dx, -dy))
    world.resize(700, 500, offset=offset)
    after = world.coverage.read((1, "dirt"), Rect(0, 0, 1500, 1500))
    assert np.array_equal(after[:500, :700], paint) and after.sum() == paint.sum() > 0
    assert (world.objects[tree].x, world.lamps[lamp].y) == (900 + dx, 400 + dy)
    assert world.heights.at(np.array([196, 200]) + dx, 420 + dy).tolist() == [0, 100]


def test_an_anchor_keeps_its_side(world):
    key = world.place("slab", 512, 1000)
    world.resize(2048, 512, anchor=(0.5, 1))
    assert (world.objects[key].x, world.objects[key].y) == (1024, 488)


def test_art_in_use_cannot_be_removed(world, png):
    world.add_material("moss", png("moss", np.ones((3, 5), bool)))
    uses = [
        (lambda: world.place("slab", 1, 1), world.remove_sprite, "slab"),
        (lambda: world.save_mix("mine", species={"slab": 1}), world.remove_sprite, "slab"),
        (lambda: world.paint("moss", [(9, 9)]), world.remove_material, "moss"),
        (lambda: world.add_spline("moss", [(9, 9), (50, 9)]), world.remove_material, "moss"),
        (lambda: world.edit_settings(cliff="moss"), world.remove_material, "moss"),
    ]
    for use, remove, name in uses:
        use()
        with pytest.raises(Error, match="in use"):
            remove(name)
        world.undo()
    world.remove_sprite("slab")
    world.remove_material("moss")
    assert "slab" not in world.sprites and "moss" not in world.materials


def test_removing_an_edited_built_in_sprite_restores_it(world):
    original = world.sprite("oak")
    world.place("oak", 1, 1)
    world.edit_sprite("oak", sway=0.0)
    assert world.sprite("oak") != original
    world.remove_sprite("oak")
    assert world.sprite("oak") == original


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda w: w.remove_objects([5]), "no object with id 5"),
        (lambda w: w.remove_objects(["a"]), "ids"),
        (lambda w: w.move_objects(w.objects.ids, 1e9, 0), "x is"),
        (lambda w: w.move_objects(w.objects.ids, [1, 2], 0), "dx"),
        (lambda w: w.edit_objects(w.objects.ids, order=2**40), "order"),
        (lambda w: w.edit_objects(w.objects.ids, layer="Ground"), "no objects layer"),
        (lambda w: w.remove_layer("Objects"), "only layer"),
        (lambda w: w.edit_layer(1, kind="objects"), "kind"),
        (lambda w: w.move_layer(1, 2), "index"),
        (lambda w: w.add_layer("Sky", "clouds"), "clouds"),
        (lambda w: w.edit_settings(ground="lava"), "lava"),
        (lambda w: w.resize(0, 10), "width"),
        (lambda w: w.add_marker("polygon", [(0, 0), (1, 1)]), "at least 3"),
        (lambda w: w.add_marker("point", [(0, float("nan"))]), "points"),
        (lambda w: w.edit_marker(7, name="x"), "id 7"),
        (lambda w: w.set_properties(None, {"a": [1]}), "property 'a'"),
        (lambda w: w.set_properties(None, {"a": float("inf")}), "property 'a'"),
        (lambda w: w.set_properties(None, {"": 1}), "properties"),
        (lambda w: w.set_properties(None, {"a": Property("object", 9)}), "no object"),
        (lambda w: w.set_properties(99, {"a": 1}), "id 99"),
        (lambda w: w.remove_sprite("oak"), "built in"),
        (lambda w: w.edit_sprite("slab", shape="cone"), "cone"),
        (lambda w: w.edit_sprite("slab", image=""), "image"),
        (lambda w: w.add_sprite("x", None), "path"),
        (lambda w: w.add_material("x", ""), "image"),
        (lambda w: w.relink("/nowhere.png", "/else.png"), "nothing in the world"),
        (lambda w: w.save_mix("m", species={"elm": 1}), "elm"),
    ],
)
def test_bad_edits_are_refused_and_change_nothing(world, call, cause):
    world.place("slab", 1, 1)
    with pytest.raises(Error, match=cause):
        call(world)
    assert len(world.history.steps) == 1


def test_the_properties_of_a_crowd_follow_copies_deletions_and_undo(world):
    ids = world.place_many("slab", np.random.default_rng(1).uniform(0, 1000, (5000, 2)))
    with world.step("Describe"):
        world.object_properties.put_many(
            (key, {"gold": Property("int", 1)}) for key in ids.tolist()
        )
        world.set_properties(ids[0], {"gold": 2, "friend": Property("object", int(ids[1]))})
    described = dict(world.object_properties)
    copies = world.duplicate_objects(ids)
    assert world.properties(copies[0]) == {"gold": 2, "friend": copies[1]}
    world.remove_objects([*ids[1:], *copies])
    assert list(world.object_properties) == [ids[0]]
    assert world.properties(ids[0]) == {"gold": 2, "friend": 0}
    world.history.go_to(1)
    assert not world.object_properties
    world.redo()
    assert dict(world.object_properties) == described
