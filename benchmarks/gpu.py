"""The sun moving, with no read-back. It needs EGL alone: no display and no Qt."""

from pathlib import Path
from time import perf_counter
from typing import Any
from unittest.mock import patch

import gloaming
from benchmarks import baselines
from benchmarks.scenes import CORNER, HUGE, SCREEN, dense, forest
from benchmarks.timing import heading, median_ms, row
from editor.view.live import LiveViewer
from renderer.gl import GL, driver
from renderer.gl.egl import EglContext
from renderer.gl.texture import RGBA8, Target, Texture
from renderer.model.rect import Rect

_UHD = 3840, 2160


def run(folder: Path) -> None:
    heading(
        f"The sun moves, on {baselines.driver()}",
        "Scene",
        "ms",
        "Plain OpenGL 3.3, ms",
        "A copy, ms",
    )
    row("Dense, 1920x1080", *_both(dense(folder), SCREEN, CORNER, 1), baselines.screen_copy())
    copy = baselines.screen_copy(_UHD)
    for count, shrink in ((10_000, 1), (100_000, 4), (1_000_000, 8)):
        world = forest(folder, (_UHD[0] * shrink, _UHD[1] * shrink), count)
        row(
            f"{count:,} trees in view at zoom 1/{shrink}, 3840x2160",
            *_both(world, _UHD, (0, 0), 1 / shrink),
            copy,
        )
    _live(folder)


def _live(folder: Path) -> None:
    title = "As the window draws 1,000,000 trees, in ms: from nothing, and then as the sun moves"
    heading(title, "In view", "The longest slice", "To the first frame", "A frame of the sun")
    world = forest(folder, (HUGE, HUGE), 1_000_000)
    world.stage.catch_up()  # As opening it does.
    for shrink in (4, 10, 18, 64):
        with LiveViewer(world, SCREEN) as viewer:
            crowd = world.stage.crowd(Rect(0, 0, *SCREEN).scaled(shrink))
            row(f"{crowd:,} at zoom 1/{shrink}", *_slices(viewer, 1 / shrink))


def _slices(viewer: LiveViewer, zoom: float) -> tuple[float, float, float]:
    slices: list[float] = []

    def frame(index: int) -> None:
        start, ready = perf_counter(), False
        viewer.start(zoom=zoom, time=16 + index / 200)
        while not ready:
            ready = viewer.advance()
            slices.append(1000 * (perf_counter() - start))
            start = perf_counter()

    frame(0)
    first = sum(slices)
    while viewer.lacking:
        frame(0)
    sun = median_ms(frame, 40)
    return max(slices), first, sun


def _both(*scene: Any) -> tuple[float, float]:
    """As this driver is run by default, and as one with no compute shaders would be."""
    default = _sun(*scene)
    with patch.object(driver, "current_driver", lambda: driver.Driver.RASTER):
        return default, _sun(*scene)


def _sun(
    world: gloaming.World, size: tuple[int, int], origin: tuple[int, int], zoom: float
) -> float:
    context = EglContext()
    with context.current(), gloaming.Viewer.in_current_context(world, size) as viewer:
        screen, target = Texture(RGBA8), Target()
        screen.resize(*size)
        target.bind(screen)

        def draw(index: int) -> None:
            viewer.draw(target.name, origin=origin, zoom=zoom, time=16 + index / 200)
            GL.glFinish()

        cost = median_ms(draw, 40)
    context.close()
    return cost
