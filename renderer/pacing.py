"""Lets a window attend to its events in the middle of a long frame.

The passes are generators. Each yields before a step, with a guess at the pixels that the step will
shade. Across a yield the device's target, clip, blend and depth test are kept, but not its program,
and the scene may have been edited.
"""

import time
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from renderer.gl import GL
from renderer.gl.device import Device

T = TypeVar("T")
Steps = Generator[float, None, T]

_SLICE_SECONDS = 0.015
_MOST_QUEUED = 1_500_000  # Pixels. Waiting on fewer would cost a small frame more than it tells.


def aside(work: Callable[[], T]) -> Steps[T]:
    """Waits for another thread to do work that has no steps. It must touch no GL and no scene."""
    pool = ThreadPoolExecutor(1)
    future = pool.submit(work)
    pool.shutdown(wait=False)
    while wait([future], _SLICE_SECONDS / 4).not_done:
        yield 0
    return future.result()


class Slices:
    def __init__(self, device: Device, steps: Steps[None]) -> None:
        self._device, self._steps = device, steps
        self._setup = device.setup
        self._queued = 0.0

    def advance(self) -> bool:
        """Takes steps for a short while. Returns whether it took the last."""
        deadline = time.perf_counter() + _SLICE_SECONDS
        self._device.restore(self._setup)
        for pixels in self._steps:
            # A software rasteriser puts work off, and the clock would not show it.
            if self._queued > _MOST_QUEUED and self._device.software:
                GL.glFinish()
                self._queued = 0
            self._queued += pixels
            if time.perf_counter() > deadline:
                self._setup = self._device.setup
                return False
        return True
