"""The public interface, called as scripts really call it."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import gloaming

LINE = [(20, 20), (90, 40)]


@pytest.fixture
def world(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return gloaming.World(128, 128)


def saved(world):
    world.save("saved.world", overwrite=True)
    return Path("saved.world").read_bytes()


@pytest.mark.parametrize(
    "call",
    [
        lambda w, name: w.place(name("oak"), 5, 5),
        lambda w, name: w.paint(name("dirt"), LINE),
        lambda w, name: w.flood_fill(name("sand"), 5, 5),
        lambda w, name: w.fill_rectangle(name("sand"), 0, 0, 128, 128),
        lambda w, name: w.add_spline(name("water"), LINE),
        lambda w, name: w.fence(name("fence"), LINE),
        lambda w, name: w.scatter_region(name("bush"), spacing=20),
    ],
)
def test_a_name_that_numpy_chose_can_be_saved(world, call):
    empty = saved(world)
    call(world, np.str_)
    text = saved(world)
    assert text != empty
    assert saved(gloaming.load("saved.world")) == text


def test_arguments_may_be_given_by_position(world):
    tree = world.objects[world.place("oak", 5, 6, 150, 20, 0.5)]
    assert (tree.height, tree.altitude, tree.darkness) == (150, 20, 0.5)
    lamp = world.lamps[world.add_lamp(5, 6, 70, 200, "#102030")]
    assert (lamp.height, lamp.radius, lamp.color) == (70, 200, "#102030")


def test_points_may_come_from_an_iterator(world):
    ids = world.place_many("oak", zip([1, 2], [3, 4], strict=True))
    assert [world.objects[key].y for key in ids] == [3, 4]


@pytest.mark.parametrize(
    "call",
    [
        lambda w: w.place_many("oak", np.full((3, 2), np.nan)),
        lambda w: w.place("oak", 2e6, 0),
        lambda w: w.place("oak", 1, 1, tint=[(1, 2), (3,)]),
        lambda w: w.place("oak", 1, 1, layer=np.ones(2)),
        lambda w: w.edit_lamp([]),
        lambda w: w.remove_rule([]),
        lambda w: w.reload_art(None),
        lambda w: w.gather("folder", 5),
        lambda w: w.add_marker("rectangle", [(1, 1)]),
    ],
)
def test_a_bad_argument_gets_one_line_and_changes_nothing(world, call):
    with pytest.raises(gloaming.Error) as refusal:
        call(world)
    assert "\n" not in str(refusal.value)
    assert not world.undo()


def test_a_failed_block_takes_back_its_edit_of_what_the_outer_block_edited(world):
    with world.step("Outer"):
        lamp = world.add_lamp(1, 1)
        with pytest.raises(gloaming.Error), world.step("Inner"):
            world.edit_lamp(lamp, x=5)
            world.place("nothing", 1, 1)
        assert world.lamps[lamp].x == 1
        world.edit_lamp(lamp, y=7)
    assert len(world.history.steps[0].edits) == 1
    assert world.undo() and not world.lamps
    assert world.redo() and (world.lamps[lamp].x, world.lamps[lamp].y) == (1, 7)


def test_art_is_reloaded_by_the_path_that_it_was_added_by(world):
    Image.new("RGB", (8, 20)).save("post.png")
    world.add_sprite("post", "post.png", foot=(4, 20))
    assert world.art_height("post") == 20
    picture = Image.new("RGBA", (8, 20))
    picture.paste("red", (0, 10, 8, 20))
    picture.save("post.png")
    world.reload_art("post.png")
    assert world.art_height("post") == 10


def test_a_day_starts_from_a_preset(world):
    world.edit_day("Winter", sunset=17)
    assert (world.day.sunrise, world.day.sunset) == (8, 17)


def test_the_smallest_file_is_a_world_to_work_in(world):
    text = '{"format": "gloaming-world", "version": 1, "settings": {"width": 128, "height": 128}}'
    Path("small.world").write_text(text)
    assert saved(gloaming.load("small.world")) == saved(world)


def test_a_marker_with_too_few_points_is_refused_in_a_file(world):
    world.add_marker("point", [(1, 1)])
    Path("bad.world").write_bytes(saved(world).replace(b'"point"', b'"rectangle"'))
    with pytest.raises(gloaming.Error, match=r"markers\[0\]: a rectangle takes 2"):
        gloaming.load("bad.world")


def test_a_place_on_the_picture_names_its_object_and_what_shades_it(world):
    crate = world.place("crate", 40, 80)
    assert world.object_at(40, 70) == crate
    assert world.object_at(120, 10) is None
    assert world.probe(70, 75, sun=(270, 20)).caster == crate


def test_every_public_name_is_there_and_none_is_loaded_before_its_use():
    assert all(getattr(gloaming, name).__name__ == name for name in gloaming.__all__)
    script = (
        "import sys, gloaming; assert 'numpy' not in sys.modules; gloaming.World(9, 9);"
        "assert not {'OpenGL', 'PySide6', 'editor.formats.tiled'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_stroke_past_the_limit_is_refused_before_any_is_painted(world, monkeypatch):
    monkeypatch.setattr("editor.document.limits.CHUNKS", 3)
    world.resize(2048, 128)
    changes = []
    world.changed.connect(changes.append)
    with pytest.raises(gloaming.Error, match="at most 3 chunks"):
        world.paint("dirt", [(0, 64), (2048, 64)])
    assert not changes
