import json
import os
import shutil

import pytest

import gloaming
from gloaming.cli import main


def links(path):
    return {entry["name"]: entry.get("image") for entry in json.loads(path.read_bytes())["sprites"]}


def test_links_survive_save_as(saved, tmp_path):
    other = tmp_path / "Мои миры" / "a b" / "copy.world"
    other.parent.mkdir(parents=True)
    gloaming.load(saved).save(other)
    assert links(other)["elm"] == "../../project/art/old elm.png"
    assert gloaming.check(other) == []


def test_links_survive_moving_the_project(saved, tmp_path):
    moved = saved.parent.rename(tmp_path / os.fsdecode(b"not utf-8 \xff")) / saved.name
    before = moved.read_bytes()
    assert gloaming.check(moved) == []
    gloaming.load(moved).save(moved)
    assert moved.read_bytes() == before


def test_a_world_opens_and_saves_through_a_symlink(saved, tmp_path):
    link, before = tmp_path / "shortcut.world", saved.read_bytes()
    link.symlink_to(saved)
    world = gloaming.load(link)
    assert world.missing_art() == []
    world.save(link)
    assert link.is_symlink() and saved.read_bytes() == before


def test_links_stay_inside_a_project_with_symlinks_to_it_and_in_it(saved, tmp_path):
    (saved.parent / "art").rename(tmp_path / "shared")
    (saved.parent / "art").symlink_to(tmp_path / "shared")
    (tmp_path / "way in").symlink_to(saved.parent)
    world = gloaming.World(99, 99)
    world.add_sprite("elm", tmp_path / "way in" / "art" / "moss.png")
    world.save(tmp_path / "way in" / "b.world")
    assert links(saved.parent / "b.world") == {"elm": "art/moss.png"}


@pytest.mark.parametrize("name", ["builtin:oak.png", "back\\slash.png", "木 & <ø>.png"])
def test_odd_file_names(saved, name):
    image = shutil.copy(saved.parent / "art" / "moss.png", saved.parent / name)
    world = gloaming.World(99, 99)
    world.add_sprite("odd", image)
    world.save(saved)
    assert gloaming.load(saved).sprite("odd").image == str(image)


def test_missing_art_is_kept_and_listed(saved):
    before = saved.read_bytes()
    (saved.parent / "art" / "moss.png").unlink()
    os.mkfifo(saved.parent / "art" / "moss.png")
    (saved.parent / "art" / "glow.png").unlink()
    gloaming.load(saved).save(saved)
    assert saved.read_bytes() == before
    glow, moss = gloaming.check(saved)
    assert "glow.png: no such" in glow and "moss.png: not a regular" in moss


def test_gather_makes_a_folder_that_stands_alone(saved, tmp_path):
    twin = shutil.copy(saved.parent / "art" / "glow.png", tmp_path / "MOSS.png")
    world = gloaming.load(saved)
    world.add_material("twin", twin)
    world.save(saved)
    expected = {name: world.art.texture(world.material(name)) for name in ("moss", "twin")}
    assert main(["gather", str(saved), "-o", str(tmp_path / "out")]) == 0
    shutil.rmtree(saved.parent)
    twin.unlink()
    sent = (tmp_path / "out").rename(tmp_path / "received") / "level.world"
    assert gloaming.check(sent) == []
    received = gloaming.load(sent)
    for name, pixels in expected.items():
        assert (received.art.texture(received.material(name)) == pixels).all()
    assert len({link.casefold() for link in received.linked_files()}) == len(world.linked_files())


def test_gather_sends_only_images_and_overwrites_nothing(saved, tmp_path):
    (saved.parent / "art" / "moss.png").write_text("private notes")
    world = gloaming.load(saved)
    world.add_lamp(1, 1)
    (left_out,) = world.gather(tmp_path / "out")
    assert "moss.png" in left_out and not (tmp_path / "out" / "art" / "moss.png").exists()
    assert world.history.modified
    with pytest.raises(gloaming.Error, match="not empty"):
        world.gather(tmp_path / "out")
    with pytest.raises(gloaming.Error, match="not a file name"):
        world.gather(tmp_path / "other", "../escape")
