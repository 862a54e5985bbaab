from importlib import import_module

import pytest

import gloaming
from resources import ROOT
from resources.samples import NAMES

pytestmark = pytest.mark.parametrize("name", NAMES)


def sample(name):
    return ROOT / "samples" / f"{name}.world"


def test_a_sample_is_sound_and_has_all_its_art(name):
    assert gloaming.check(sample(name)) == []


def test_a_sample_stays_small(name):
    assert sample(name).stat().st_size < 1_500_000


def test_a_sample_saves_to_the_same_bytes(name, tmp_path):
    gloaming.load(sample(name)).save(tmp_path / "copy.world")
    assert (tmp_path / "copy.world").read_bytes() == sample(name).read_bytes()


def test_a_script_builds_the_sample_beside_it(name):
    def contents(world):  # Ids are random, so the bytes differ.
        objects = sorted((each.sprite, each.x, each.y) for each in world.objects.values())
        return objects, sorted(marker.name for marker in world.markers.values()), world.weather

    built = import_module(f"resources.samples.{name}").build()
    assert contents(built) == contents(gloaming.load(sample(name)))
