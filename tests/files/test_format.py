import difflib
import json
import subprocess
import sys

import jsonschema
import numpy as np
import pytest

import gloaming
from editor.document.records import Spline
from editor.document.tiling.tiles import TILE
from editor.formats.native.layout import fields, sections
from editor.formats.native.schema import SCHEMA_FILE, schema_text
from tests.files.everything import everything
from tests.files.helpers import VERSION_1, contents, edit_at_random, fingerprint


def test_saving_is_lossless_and_stable(tmp_path):
    world, path = everything(tmp_path), tmp_path / "a.world"
    world.save(path)
    first, loaded = path.read_bytes(), gloaming.load(path)
    assert isinstance(loaded, gloaming.World)
    assert contents(loaded) == contents(world)
    assert not world.history.modified and not loaded.history.modified and not loaded.undo()
    loaded.save(path)
    assert path.read_bytes() == first


@pytest.mark.parametrize("seed", range(3))
def test_any_edits_save_and_load(tmp_path, seed):
    world, random = gloaming.World(512, 512), np.random.default_rng(seed)
    for _ in range(40):
        edit_at_random(world, random)
    world.save(tmp_path / "a.world")
    assert contents(gloaming.load(tmp_path / "a.world")) == contents(world)


def test_many_objects_keep_every_bit(tmp_path):
    world, random = gloaming.World(512, 512), np.random.default_rng(0)
    darkness = np.where(random.random(5000) < 0.001, 0.3, 1)
    ids = world.place_many("oak", random.normal(0, 1e4, (5000, 2)), 50, darkness=darkness)
    world.save(tmp_path / "a.world")
    assert (gloaming.load(tmp_path / "a.world").objects.rows(ids) == world.objects.rows(ids)).all()


def test_bytes_do_not_depend_on_how_a_world_was_made():
    def made(names, zero, **defaults):
        world = gloaming.World(99, 99)
        index = {name: world.objects.sprite_index(name) for name in names}
        rows = world.make_rows("oak", [(zero, 2)], 50)
        rows["id"] = 7
        with world.step("Make"):
            world.objects.put(rows)
            world.tiles.put(1, np.array([(index[n], 1, 2, False, 0) for n in sorted(names)], TILE))
        world.set_properties(None, dict.fromkeys(names, 1))
        world.edit_weather(wind_from=zero, **defaults)
        return fingerprint(world)

    assert made(["rock", "log"], 0.0) == made(["log", "rock"], -0.0, mist_height=40)


def test_a_small_edit_changes_one_line(saved):
    before, world = saved.read_text().splitlines(), gloaming.load(saved)
    world.edit_objects(world.objects.ids[:1], x=77)
    world.save(saved)
    after = saved.read_text().splitlines()
    assert [line[0] for line in difflib.ndiff(before, after) if line[0] in "+-"] == ["-", "+"]


def whole_numbers(text):
    """As JavaScript writes them: 1.0 becomes 1."""
    return json.loads(text, parse_float=lambda n: int(float(n)) if float(n) % 1 == 0 else float(n))


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True),
        lambda text: json.dumps(whole_numbers(text), separators=(",", ":")),
        lambda text: json.dumps(json.loads(text, parse_int=float)),
        lambda text: text.replace('"art/', '"art\\\\'),
        lambda text: text.replace("/", "\\/"),
    ],
    ids=["bom", "crlf", "formatted", "minified", "all floats", "backslashes", "escaped slashes"],
)
def test_files_as_they_come_read_the_same(saved, rewrite):
    clean = saved.read_bytes()
    saved.write_bytes(rewrite(clean.decode()).encode())
    gloaming.load(saved).save(saved)
    assert saved.read_bytes() == clean


def test_a_world_that_saves_always_loads(tmp_path):
    world = gloaming.World(99, 99)
    with world.step("Bypass the checks"):
        world.splines.put(5, Spline(((1, 1),), "gone", 404))
    world.save(tmp_path / "a.world")
    assert gloaming.load(tmp_path / "a.world").splines[5].material == "gone"


def test_the_published_schema_is_current():
    assert SCHEMA_FILE.read_bytes() == schema_text(), "run python -m editor.formats.native.schema"


def test_the_schema_takes_saved_files_and_no_wrong_ones(saved):
    validator = jsonschema.Draft202012Validator(json.loads(SCHEMA_FILE.read_bytes()))
    for path in (saved, VERSION_1 / "everything.world", *SCHEMA_FILE.parent.glob("*/*.world")):
        tree = json.loads(path.read_bytes())
        validator.validate(tree | {"objects": tree["objects"][:200]})
    tree["objects"][0]["darkness"] = 2
    assert not validator.is_valid(tree | {"objects": tree["objects"][:1]})


def test_the_test_world_uses_every_field(saved):
    tree = json.loads(saved.read_bytes())
    for name, section in sections(gloaming.load(saved)).items():
        entries = [tree[name]] if section.single else tree[name]
        assert {field for entry in entries for field in entry} == set(fields(section.entry)), name


def test_version_1_opens_whole():
    def holds(found, expected):
        """Later releases may add fields and sections."""
        if isinstance(expected, dict):
            return all(key in found and holds(found[key], item) for key, item in expected.items())
        if isinstance(expected, list):
            return len(found) == len(expected) and all(map(holds, found, expected))
        return found == expected

    found = contents(gloaming.load(VERSION_1 / "everything.world"), VERSION_1.resolve())
    for name, expected in json.loads((VERSION_1 / "contents.json").read_bytes()).items():
        assert len(found[name]) == len(expected) and holds(found[name], expected), name
    assert gloaming.check(VERSION_1 / "everything.world") == []


def test_scripts_and_commands_import_no_qt(saved):
    script = f"""
import sys, gloaming.cli
assert gloaming.cli.main(["--help"]) == gloaming.cli.main(["check", {str(saved)!r}]) == 0
assert not {{"PySide6", "OpenGL"}} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "merge" in done.stdout and "no problems" in done.stdout


@pytest.mark.parametrize(
    "field", [{"altitude": 3}, {"flip": True}, {"tint": "#102030"}, {"facing": 0}, {"order": 1}]
)
def test_a_field_that_one_object_of_many_states_is_read(tmp_path, field):
    world = gloaming.World(256, 256)
    ids = world.place_many("oak", np.zeros((5000, 2)))
    world.edit_objects(np.sort(ids)[:3000], darkness=0.5)
    world.edit_objects([ids.max()], **field)
    world.save(tmp_path / "a.world")
    assert fingerprint(gloaming.load(tmp_path / "a.world")) == fingerprint(world)


def test_a_loaded_property_lets_go_of_an_object_that_is_removed(tmp_path):
    world = gloaming.World(64, 64)
    kept, gone = world.place("oak", 1, 1), world.place("oak", 9, 9)
    world.set_properties(kept, {"friend": {"type": "object", "value": gone}})
    world.save(tmp_path / "a.world")
    world = gloaming.load(tmp_path / "a.world")
    world.remove_objects([gone])
    assert world.properties(kept) == {"friend": 0}
