"""Any run of edits, all undone, gives the starting bytes."""

from collections import Counter

import numpy as np
import pytest

from editor.document.errors import Error
from editor.document.fields import Property
from editor.document.world import World
from editor.formats.world_file import read_world, write_world
from editor.tools import commands
from editor.tools.registry import GROUPS
from editor.tools.workspace import Workspace
from tests.objects.conftest import Hand

TOOLS = [tool for group in GROUPS for tool in group if tool.name != "stand_up"]


def edits(workspace, rng, image):
    world = workspace.world

    def one(choices):
        choices = list(choices)
        return choices[rng.integers(len(choices))] if choices else 0

    def line(count=3):
        return rng.uniform(-20, 420, (count, 2)).round(1).tolist()

    def some():
        return world.objects.ids[rng.random(len(world.objects)) < 0.4]

    def material():
        return one(["dirt", "water", *world.own_materials])

    def sprite():
        return one(["oak", "fence", "wall", *world.own_sprites])

    def gesture():
        hand = Hand(one(TOOLS)(workspace))
        keys = {key: rng.random() < 0.2 for key in ("secondary", "shift", "ctrl", "alt")}
        hand.hold(*line(), **keys)
        one([hand.driver.release, hand.driver.release, hand.driver.cancel])()

    def target():
        return one([None, sprite(), one(world.layers), one(world.markers), one(world.objects)])

    return [
        *[gesture] * 8,
        lambda: world.paint(material(), line(), 30, flow=0.5),
        lambda: world.erase(line(), 30),
        lambda: world.smudge(line(2), 16),
        lambda: world.flood_fill(material(), *line(1)[0]),
        lambda: world.fill_polygon(material(), line()),
        lambda: world.sculpt(line(), 50, rng.uniform(-40, 80)),
        lambda: world.smooth_ground(line(), 50),
        lambda: world.add_spline(material(), line()),
        lambda: world.remove_spline(one(world.splines)),
        lambda: world.place_many(sprite(), line(5)),
        lambda: world.scatter(sprite(), line(), 60, seed=1),
        lambda: world.fence(sprite(), line()),
        lambda: world.grow(line()),
        lambda: world.erase_objects(line(), 40),
        lambda: world.move_objects(some(), 5, -3),
        lambda: world.edit_objects(some(), layer=one(world.layers), tint="#ff0000"),
        lambda: world.duplicate_objects(some(), 9, 9),
        lambda: world.remove_objects(some()),
        lambda: world.add_lamp(*line(1)[0]),
        lambda: world.remove_lamp(one(world.lamps)),
        lambda: world.add_marker("polygon", line()),
        lambda: world.remove_marker(one(world.markers)),
        lambda: world.set_properties(target(), {one("ab"): one([None, 1, 0.5, "é"])}),
        lambda: world.set_properties(target(), {"to": Property("object", one(world.objects))}),
        lambda: world.add_layer("More", one(["ground", "objects"])),
        lambda: world.edit_layer(one(world.layers), locked=rng.random() < 0.3),
        lambda: world.move_layer(one(world.layers), 0),
        lambda: world.remove_layer(one(world.layers)),
        lambda: world.add_sprite(one(["elm", "oak"]), image),
        lambda: world.edit_sprite(sprite(), shape=one(["flat", "box"])),
        lambda: world.remove_sprite(sprite()),
        lambda: world.add_material("moss", image),
        lambda: world.remove_material(material()),
        lambda: world.save_mix("mine", species={sprite(): 1}, avoid=[material()]),
        lambda: world.edit_settings(ground=material(), pixel_art=rng.random() < 0.5),
        lambda: world.edit_weather(wind=rng.random()),
        lambda: world.resize(*rng.integers(200, 600, 2), anchor=rng.random(2)),
        lambda: commands.select_all(workspace),
        lambda: commands.nudge(workspace, 1, 2),
        lambda: one([commands.flip, commands.delete, commands.duplicate])(workspace),
        lambda: commands.paste(workspace, commands.copy(workspace)),
        lambda: commands.cut(workspace),
        world.undo,
    ]


@pytest.mark.parametrize("seed", range(6))
def test_every_step_undoes_and_redoes_to_the_byte(seed, tmp_path, png, monkeypatch):
    monkeypatch.setattr("editor.tools.scatter.new_seed", lambda: seed)
    rng, world, path = np.random.default_rng(seed), World(400, 400), tmp_path / "a.world"
    choices = edits(Workspace(world), rng, png("elm", np.ones((30, 20), bool)))

    def saved():
        write_world(world, path)
        return path.read_bytes()

    states = [saved()]
    for index in rng.integers(len(choices), size=70):
        before = world.history.position
        try:
            choices[index]()
        except Error:
            assert world.history.position == before
        position = world.history.position
        states += [saved()] if position > before else []
        del states[position + 1 :]
        assert saved() == states[-1]
        assert read_world(path).objects.keys() == world.objects.keys()
    assert len(states) > 25
    for position in [*range(len(states))[::-1], len(states) - 1]:
        world.history.go_to(position)
        assert saved() == states[position]


def test_no_part_of_the_world_hides_a_method_of_another():
    names = Counter(name for part in World.__mro__[1:] for name in vars(part) if "__" not in name)
    assert [name for name, count in names.items() if count > 1] == []
