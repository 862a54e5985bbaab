import numpy as np
import pytest
from PIL import Image

from editor.document.store.heights import stored_heights
from editor.document.world import World
from editor.tools.driver import Driver
from editor.tools.tool import Pointer
from editor.tools.workspace import Workspace


@pytest.fixture
def png(tmp_path):
    """Writes RGBA pixels, or a mask in plain green, and returns the path."""

    def write(name, pixels):
        if pixels.ndim == 2:
            pixels = pixels[..., None] * np.array([60, 160, 70, 255], np.uint8)
        path = tmp_path / f"{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(pixels).save(path)
        return path

    return write


@pytest.fixture
def world(png):
    """It has a `slab`, 40 by 60, and an `arch`: the same with a gap 20 wide and 40 high."""
    world = World(1024, 1024)
    mask = np.ones((60, 40), bool)
    world.add_sprite("slab", png("slab", mask), "flat")
    mask[20:, 10:30] = False
    world.add_sprite("arch", png("arch", mask), "flat", (20, 60))
    world.history.clear()
    return world


@pytest.fixture
def workspace(world):
    return Workspace(world)


def catch_up(driver):
    while driver.behind:
        driver.catch_up()


class Hand:
    """Works a tool as the canvas does."""

    def __init__(self, tool):
        self.tool, self.driver = tool, Driver(tool)

    def at(self, x, y, **keys):
        return Pointer(x, y, self.tool.world.heights.seen_at(x, y), **keys)

    def hold(self, *points, **keys):
        self.driver.press(self.at(*points[0], **keys))
        catch_up(self.driver)
        for point in points[1:]:
            self.driver.move(self.at(*point, **keys))
            catch_up(self.driver)

    def drag(self, *points, **keys):
        self.hold(*points, **keys)
        self.driver.release()

    def click(self, x, y, **keys):
        self.drag((x, y), **keys)


@pytest.fixture
def hand(workspace):
    return lambda tool: Hand(tool(workspace))


@pytest.fixture
def plateau(world):
    """Ground 100 high from (200, 400) to (600, 600)."""
    with world.step("Plateau"):
        world.heights.write((), 50, 100, stored_heights(np.full((51, 101), 100.0)))
