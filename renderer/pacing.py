"""Lets a window attend to its events in the middle of a long frame.

The passes are generators. Each yields before a step, with a guess at the pixels that the step will
shade. Across a yield the device's target, clip, blend and depth test are kept, but not its program,
and the scene may have been edited.

A step may also yield an errand: GL calls that touch no scene, for another thread to make meanwhile.
"""

import time
from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from renderer.background import in_background
from renderer.gl import GL
from renderer.gl.device import Device, Setup

T = TypeVar("T")
Errand = Callable[[], None]
Steps = Generator[float | Errand, None, T]

SLICE_SECONDS = 0.015
_GLANCE_SECONDS = 0.004
_MOST_QUEUED = 1_500_000  # Pixels. Waiting on fewer would cost a small frame more than it tells.


def aside(work: Callable[[], T]) -> Steps[T]:
    """Waits for another thread to do work that has no steps. It must touch no GL and no scene."""
    future = in_background(work)
    while not soon_done(future):
        yield 0
    return future.result()


def soon_done(future: Future[Any]) -> bool:
    return not wait([future], _GLANCE_SECONDS).not_done


class Slices:
    def __init__(self, device: Device, steps: Steps[None]) -> None:
        self._device = device
        self._steps = _in_step(device, steps) if device.software else steps
        self._setup: Setup | None = None

    def advance(self) -> bool | Errand:
        """Takes steps for a short while. Returns whether it took the last, or else an errand."""
        deadline = time.perf_counter() + SLICE_SECONDS
        if self._setup:
            self._device.restore(self._setup)
        for step in self._steps:
            self._setup = self._device.setup
            if callable(step):
                return step
            if time.perf_counter() > deadline:
                return False
        GL.glFinish()  # Another context will show it.
        return True


def _in_step(device: Device, steps: Steps[None]) -> Steps[None]:
    """A software rasteriser puts work off, and some later call would wait for all of it."""
    queued = 0.0
    for step in steps:
        if not callable(step):
            if queued > _MOST_QUEUED:
                device.fence.place()
                while not device.fence.passed(_GLANCE_SECONDS):
                    yield 0
                queued = 0
            queued += step
        yield step
