import numpy as np
import pytest

import gloaming


@pytest.fixture
def clearing():
    """Paint, trees of many sizes, every shape, a lamp and gameplay data, on level ground."""
    world = gloaming.World(1200, 700)
    world.paint("dirt", [(50, 500), (600, 350), (1150, 420)], radius=36)
    random = np.random.default_rng(5)
    for name in ("oak", "pine"):
        feet = random.uniform((40, 120), (1160, 690), (12, 2))
        world.place_many(name, feet, random.uniform(70, 190, 12), flip=random.random(12) < 0.5)
    world.place("birch", 520, 345, tint="#ffe0c0")
    world.place("cottage", 850, 300)
    world.place("fence", 300, 560, facing=150)
    world.place("crate", 700, 560, rotation=10, width=1.5)
    return world
