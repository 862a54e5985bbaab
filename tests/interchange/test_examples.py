import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import gloaming
from tests.interchange.maps import alike, read_png

EXAMPLES = Path(__file__).parents[2] / "examples"
SIZE, ORIGIN = (960, 540), (120, 80)

pytestmark = pytest.mark.skipif(
    sys.platform == "linux" and "DISPLAY" not in os.environ, reason="needs a display"
)


def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True, timeout=60).stdout


def test_the_pygame_example_shows_what_the_editor_does(clearing, tmp_path):
    clearing.save(tmp_path / "a.world")
    shot = tmp_path / "shot.png"
    script = EXAMPLES / "pygame_walk.py"
    said = run(sys.executable, script, tmp_path / "a.world", "--hour", "17.5", "--screenshot", shot)
    with gloaming.Viewer(clearing, SIZE) as viewer:
        walker = gloaming.Actor("walker", 600, 350, revealed=True)
        expected = viewer.frame(ORIGIN, time=17.5, actors=[walker])
    assert alike(read_png(shot), expected).mean() > 0.999
    assert "17:30, in the shade" in said


@pytest.mark.skipif(not shutil.which("love"), reason="LÖVE is not installed")
def test_the_love_example_shows_what_the_editor_does_from_the_bundle_alone(clearing, tmp_path):
    clearing.sculpt([(330, 300)], radius=130, level=40, hardness=0.1)
    clearing.edit_day(softness=0, contact=0)  # A baked map has neither.
    clearing.export("bundle", tmp_path / "bundle", hours=[16.5])
    run("love", EXAMPLES / "love", tmp_path / "bundle", tmp_path / "shot.png")
    with gloaming.Viewer(clearing, SIZE) as viewer:
        walker = gloaming.Actor("walker", 600, 350, darkness=0)
        expected = viewer.frame(ORIGIN, time=16.5, actors=[walker])
    same = alike(read_png(tmp_path / "shot.png"), expected, tolerance=16)
    assert same.mean() > 0.95
    assert same[240:270, 474:486].mean() > 0.8  # The walker.
