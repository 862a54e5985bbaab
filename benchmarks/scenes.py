"""The scenes that are measured."""

from pathlib import Path

import numpy as np
from PIL import Image

import gloaming
from editor.document.artwork.library import locate, sprites
from renderer.model.arrays import Array

SCREEN = 1920, 1080
CORNER = 1024, 1024  # Where the view starts, so that casters and pans have room round it.
DENSITY = 2000 / (SCREEN[0] * SCREEN[1])
TREE_SIZE = 64, 96
HUGE, PATCH = 65_536, 1600


def tree_image(folder: Path) -> Path:
    """The built-in oak as a plain 64 x 96 PNG with no maps, which every peer can draw too."""
    path = folder / "tree.png"
    with Image.open(locate(sprites()["oak"].image)) as oak:
        oak.resize(TREE_SIZE, Image.Resampling.LANCZOS).save(path)
    return path


def feet(count: int, size: tuple[int, int], seed: int = 1) -> Array:
    return np.round(np.random.default_rng(seed).random((count, 2)) * size, 2)


def forest(folder: Path, size: tuple[int, int], count: int) -> gloaming.World:
    world = gloaming.World(*size)
    world.add_sprite("tree", tree_image(folder), shape="round", foot=(32, 96))
    world.place_many("tree", feet(count, size))
    world.history.clear()
    return world


def dense(folder: Path) -> gloaming.World:
    """2,000 trees to the screen, and as thick again all round it."""
    size = 6144, 4096
    return forest(folder, size, round(DENSITY * size[0] * size[1]))


def patches() -> Array:
    """The corners of squares that cover a tenth of the huge world."""
    return feet(220, (HUGE - PATCH, HUGE - PATCH), seed=3)


def fill_patches(world: gloaming.World) -> None:
    for x, y in patches():
        world.fill_ellipse("dirt", x, y, PATCH, PATCH, feather=24)


def lamp_places(count: int = 64) -> Array:
    return feet(count, SCREEN, seed=2) + CORNER
