import os
import subprocess
import sys

import numpy as np
import pytest

import gloaming
from editor.document.tiling.tiles import TILE
from renderer.model.rect import Rect
from tests.files.helpers import contents, edit_at_random

AREA = Rect(0, 0, 600, 300)


@pytest.fixture
def merged(saved):
    """Edits two copies of a world and merges them. Gives the result and the conflicts."""

    def run(our_edit, their_edit):
        paths = [saved.with_name(name) for name in ("ours.world", "theirs.world")]
        for path, edit in zip(paths, (our_edit, their_edit), strict=True):
            world = gloaming.load(saved)
            edit(world)
            world.save(path)
        conflicts = gloaming.merge(saved, *paths)
        return gloaming.load(paths[0]), conflicts

    return run


def the(world, sprite):
    (key,) = (key for key, it in world.objects.items() if it.sprite == sprite)
    return key


def hidden_layer(world):
    (key,) = (key for key, it in world.layers.items() if it.name.startswith("Conflicts"))
    assert not world.layers[key].visible
    return key


def test_separate_edits_give_what_both_in_turn_give(saved, merged):
    def ours(world):
        world.edit_objects([the(world, "oak")], x=50, sprite="birch")
        world.paint("dirt", [(40, 40)], radius=15, layer=1)
        world.sculpt([(140, 140)], radius=15, level=30)
        world.edit_lamp(*world.lamps, radius=99)
        world.set_properties(the(world, "elm"), {"gold": None, "ours": 1})
        world.remove_marker(25)

    def theirs(world):
        world.edit_objects([tree], y=60, tint="#112233")
        world.paint("dirt", [(90, 40)], radius=15, layer=1)
        world.paint("mud", [(250, 100)], radius=15, flow=0.5, layer=1)
        world.sculpt([(200, 200)], radius=15, level=-30)
        world.edit_lamp(*world.lamps, color="#ffffff")
        world.set_properties(the(world, "elm"), {"theirs": 2})
        world.remove_objects([the(world, "post")])
        world.edit_weather(wind=1)
        with world.step("Tiles"):
            world.tiles.put(11, np.array([(world.objects.sprite_index("log"), 1, 1, 0, 0)], TILE))

    expected = gloaming.load(saved)
    tree = the(expected, "oak")
    ours(expected)
    theirs(expected)
    world, conflicts = merged(ours, theirs)
    assert conflicts == [] and contents(world) == contents(expected)


@pytest.mark.parametrize("side", [0, 1])
def test_one_changed_side_is_taken_whole(merged, side):
    expected = {}

    def edit(world):
        random = np.random.default_rng(side)
        for _ in range(40):
            edit_at_random(world, random)
        expected.update(contents(world))

    world, conflicts = merged(*[edit, lambda world: None][:: 1 - 2 * side])
    assert conflicts == [] and contents(world) == expected


def test_a_contested_field_keeps_ours_and_sets_theirs_aside(merged):
    world, (conflict,) = merged(
        lambda world: world.edit_objects([the(world, "oak")], height=10),
        lambda world: world.edit_objects([the(world, "oak")], height=20, x=5),
    )
    assert "height is 10.0 in ours and 20.0 in theirs" in conflict
    oaks = {it.layer: (it.height, it.x) for it in world.objects.values() if it.sprite == "oak"}
    assert oaks == {2: (10, 5), hidden_layer(world): (20, 5)}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "edit",
    [
        lambda world: world.edit_objects([the(world, "elm")], x=1),
        lambda world: world.set_properties(the(world, "elm"), {"new": 1}),
    ],
)
def test_an_edit_outweighs_a_removal(merged, edit, order):
    world, conflicts = merged(*[edit, lambda w: w.remove_objects([the(w, "elm")])][::order])
    assert len(conflicts) == 1 and "removed it" in conflicts[0]
    assert world.properties(the(world, "elm"))["open"] is True


def test_a_removed_object_takes_its_properties_along(merged):
    world, conflicts = merged(
        lambda w: w.add_lamp(1, 1), lambda w: w.remove_objects([the(w, "elm")])
    )
    assert conflicts == [] and len(world.objects) == 2 and not world.object_properties


def test_contested_paint_is_set_aside_and_cover_never_passes_full(merged):
    world, (conflict,) = merged(
        lambda world: world.paint("dirt", [(50, 50)], radius=20, hardness=1, layer=1),
        lambda world: world.paint("mud", [(70, 50)], radius=20, hardness=1, layer=1),
    )
    dirt, mud = (world.coverage.read((1, name), AREA).astype(int) for name in ("dirt", "mud"))
    aside = world.coverage.read((hidden_layer(world), "mud"), AREA)
    assert conflict.startswith("paint from (") and (dirt + mud).max() == 65535
    assert dirt[50, 60] == aside[50, 60] == mud[50, 80] == 65535 and aside[50, 80] == 0


def test_contested_records_and_heights_are_listed(merged):
    def edit(value):
        def run(world):
            world.edit_lamp(*world.lamps, radius=value)
            world.sculpt([(150, 150)], radius=20, level=value, hardness=1)
            world.set_properties(None, {"gold": value})

        return run

    world, conflicts = merged(edit(11), edit(22))
    assert len(conflicts) == 3 and world.heights.at(150, 150) == 11
    assert any("radius: ours is 11.0 and theirs is 22.0" in line for line in conflicts)


@pytest.mark.parametrize("order", [1, -1])
def test_what_the_other_side_uses_is_not_removed(merged, order):
    edits = [lambda w: w.remove_layer(12), lambda w: w.place("pine", 1, 1, 50, layer=12)]
    world, (conflict,) = merged(*edits[::order])
    assert "layers 12" in conflict and world.layers[12].name == "Secrets"
    assert world.objects[the(world, "pine")].layer == 12


@pytest.mark.parametrize("anchor", [(0, 0), (1, 1)])
def test_a_resize_that_moves_everything_is_a_conflict(merged, anchor):
    world, conflicts = merged(lambda w: w.add_lamp(1, 1), lambda w: w.resize(700, 400, anchor))
    assert (world.width, len(world.lamps)) == (700, 2)
    assert ["moved everything by (100, 100)" in line for line in conflicts] == [True] * anchor[0]


def test_a_broken_side_leaves_ours_alone(saved):
    broken, before = saved.with_name("broken.world"), saved.read_bytes()
    broken.write_bytes(before[:-99])
    with pytest.raises(gloaming.Error, match=r"broken\.world"):
        gloaming.merge(saved, saved, broken)
    assert saved.read_bytes() == before


def test_with_real_git(saved, tmp_path):
    def git(*words, check=True):
        names = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        env = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
        line = ["git", *names, *words]
        return subprocess.run(
            line, cwd=tmp_path, env=env, check=check, capture_output=True, text=True
        )

    def commit(branch, start, edit, path=saved):
        git("switch", "-c", branch, start)
        world = gloaming.load(saved)
        edit(world)
        world.save(path)
        git("add", ".")
        git("commit", "-m", branch)

    def work(x, material):
        def edit(world):
            world.add_sprite(f"at {x}", saved.parent / "art" / "moss.png")
            world.place(f"at {x}", x, 50)
            world.paint(material, [(x, 50)], radius=15, layer=1)

        return edit

    git("init", "-b", "main")
    driver = f'"{sys.executable}" -m gloaming merge %O %A %B --name %P'
    git("config", "merge.gloaming.driver", driver)
    (tmp_path / ".gitattributes").write_text("*.world merge=gloaming\n")
    git("add", ".")
    git("commit", "-m", "Start")

    commit("east", "main", work(150, "mud"))
    commit("west", "main", work(50, "dirt"))
    git("merge", "east", "-m", "Merge")
    world = gloaming.load(saved)
    assert (world.material_at(50, 50), world.material_at(150, 50)) == ("dirt", "mud")
    assert len(world.objects) == 5 and gloaming.check(saved) == []

    commit("rival", "main", work(55, "mud"))
    done = git("merge", "west", check=False)
    assert done.returncode and "project/level.world: conflict: paint" in done.stderr
    assert len(gloaming.load(saved).objects) == 6
    git("merge", "--abort")

    added = saved.with_name("added.world")
    commit("one", "main", work(50, "dirt"), added)
    commit("two", "main", work(450, "mud"), added)
    git("merge", "one", "-m", "Both added")
    assert len(gloaming.load(added).objects) == 5


@pytest.mark.parametrize("seed", range(4))
def test_any_two_branches_merge_into_a_sound_world_with_all_new_work(saved, merged, seed):
    random, added = np.random.default_rng(seed), set()
    base = gloaming.load(saved)
    base.place_many("oak", random.uniform(0, 500, (12, 2)), 50)
    base.save(saved)

    def edit(world):
        for _ in range(40):
            edit_at_random(world, random)
        added.update({*world.objects, *world.lamps} - {*base.objects, *base.lamps})

    world, _ = merged(edit, edit)
    assert added and added <= {*world.objects, *world.lamps}
    assert gloaming.check(saved.with_name("ours.world")) == []
