import numpy as np

from editor.document.document import GROUND_LAYER
from editor.document.ground.coats import coats
from editor.document.ground.cover import FULL
from renderer.model.rect import Rect


def cover(world, material="dirt", area=None, layer=GROUND_LAYER):
    """From 0 to 1, by row and column."""
    area = area or world.bounds
    nothing = np.zeros((area.height, area.width))
    return coats(world, layer, area).get(material, nothing) / FULL


def total(world):
    return sum(part.astype(int) for part in coats(world, GROUND_LAYER, world.bounds).values())


def distance(world, x, y):
    rows, columns = np.ogrid[: world.height, : world.width]
    return np.hypot(columns + 0.5 - x, rows + 0.5 - y)


def posts(world):
    return world.heights.posts(Rect(0, 0, world.width // 4 + 1, world.height // 4 + 1))


def state(world):
    stores = world.coverage, world.heights
    chunks = {(s.name, plane, cell): chunk.packed for s in stores for plane, cell, chunk in s}
    return chunks, dict(world.splines)


def cut_up(points, seed):
    """The same line, with many more points at random places along it."""
    random, points = np.random.default_rng(seed), np.array(points, float)
    places = np.sort([*range(len(points)), *random.uniform(0, len(points) - 1, 60)])
    return np.stack([np.interp(places, range(len(points)), axis) for axis in points.T], axis=1)
