"""Pictures of the built-in art. REGENERATE=1 rewrites them: look at them before committing."""

import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import gloaming
from tests.rendering.scenes import frame

EXPECTED = Path(__file__).parent / "screenshots"


@pytest.mark.parametrize("hour", ["06:15", "12:00", "18:00", "23:00"])
def test_a_homestead(tmp_path, hour):
    world = gloaming.World(800, 600)
    world.sculpt([(120, 250)], radius=110, level=44, hardness=0.9)
    world.paint("dirt", [(420, 290), (440, 400), (800, 440)], radius=26)
    world.paint("water", [(170, 470), (260, 490)], radius=70, hardness=0.7)
    for sprite, x, y in [
        ("cottage", 420, 290),
        ("pine", 110, 260),
        ("oak", 620, 340),
        ("birch", 700, 360),
        ("lantern", 350, 400),
        ("fence", 520, 480),
        ("fence", 568, 480),
        ("walker", 450, 390),
    ]:
        world.place(sprite, x, y)
    found = frame(world, (480, 360), zoom=0.6, time=hour)[..., :3]
    path = EXPECTED / f"homestead-{hour.replace(':', '')}.png"
    if os.environ.get("REGENERATE"):
        Image.fromarray(found).save(path, optimize=True)
    with Image.open(path) as expected:
        difference = np.abs(found.astype(int) - np.asarray(expected)).astype(np.uint8)
    Image.fromarray(np.hstack([found, difference])).save(tmp_path / "difference.png")
    assert difference.mean() < 1, f"see {tmp_path / 'difference.png'}"
    assert (difference.max(2) > 24).mean() < 0.003, f"see {tmp_path / 'difference.png'}"
