"""Files of many blocks, which are skimmed."""

import random
import re

import numpy as np
import pytest

import gloaming
from editor.formats import world_file
from tests.files.helpers import VERSION_1, contents, fingerprint
from tests.files.test_damage import damage, mutated


@pytest.fixture(scope="module")
def forest():
    world, chance = gloaming.World(4096, 4096), np.random.default_rng(1)
    world.place_many("oak", chance.uniform(0, 4096, (9000, 2)), 90)
    for material in ("dirt", "sand"):
        line = chance.uniform(0, 4096, (6, 2))
        world.paint(material, line, radius=500, hardness=0, opacity=0.7)
    return world


@pytest.fixture
def large(forest, tmp_path):
    forest.save(tmp_path / "large.world")
    return tmp_path / "large.world"


@pytest.mark.parametrize(("start", "ending"), [(b"", b"\n"), (b"\xef\xbb\xbf", b"\r\n")])
def test_a_sound_file_is_read_once_and_whole(forest, large, start, ending):
    large.write_bytes(start + large.read_bytes().replace(b"\n", ending))
    reports = []
    world = gloaming.load(large, reports.append)
    assert fingerprint(world) == fingerprint(forest)
    assert reports == sorted(reports) and 0.8 <= reports[-1] <= 1
    assert world.digests[large] == world_file.digest(large)
    world.place("pine", 1, 1)
    assert len(world.objects) == 9001


@pytest.mark.parametrize("last_call", [0, 0.45, 0.8])
def test_reading_can_be_stopped_at_any_stage(large, last_call):
    def progress(done):
        if done >= last_call:
            raise gloaming.Cancelled

    with pytest.raises(gloaming.Cancelled):
        gloaming.load(large, progress)


@pytest.mark.parametrize(
    ("pattern", "replacement", "cause"),
    [
        ('"height":90.0', '"height":-3', "objects[0]: height is -3"),
        ('"sprite":"oak"', '"sprite":"oka"', "objects[0]: there is no sprite 'oka'"),
        (r'\{"id":\d+,"sprite".*?\}', r"\g<0>,\g<0>", "objects[1]: duplicate id"),
        (r'("data":".{40})....', r"\1AAAA", "paint[0]: a chunk of ground is damaged"),
        ('"data":"', '"data":"!', "base64"),
        (r'\{"layer".*?"\}', r"\g<0>,\g<0>", "paint[1]: duplicate chunk"),
    ],
)
def test_damage_in_a_long_list_is_named_with_its_line(large, pattern, replacement, cause):
    line = damage(large, pattern, replacement)
    with pytest.raises(gloaming.Error, match=rf"line {line}\b.*{re.escape(cause)}"):
        gloaming.load(large)
    assert len(gloaming.check(large)) == 1


def test_a_damaged_copy_of_a_sound_chunk_is_refused(large):
    chunk = r'(\{"layer".*?"cell":)\[.*?\](,"data":".{40})....(.*\n)'
    line = damage(large, chunk, r"\g<0>\1[99,99]\2AAAA\3")
    with pytest.raises(gloaming.Error, match=rf"line {line + 1}\b.*damaged"):
        gloaming.load(large)


def test_skimming_changes_no_outcome_for_fuzzed_files(tmp_path, monkeypatch, long):
    clean, path = (VERSION_1 / "everything.world").read_bytes(), tmp_path / "a.world"
    lists = clean.index(b'\n"objects"')

    def outcome(block):
        monkeypatch.setattr("editor.formats.native.text.BLOCK", block)
        try:
            return contents(gloaming.load(path))
        except gloaming.Error as error:
            return str(error)

    for seed in range(10_000 if long else 200):
        path.write_bytes(clean[:lists] + mutated(clean[lists:], random.Random(seed)))
        assert outcome(1) == outcome(150) == outcome(2 * len(clean)), seed
