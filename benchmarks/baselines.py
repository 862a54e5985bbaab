"""What a frame costs at the least, and what the brute-force march costs.

Each is measured as it is usually written, with a filtered 2D texture, and tuned as Gloaming's own
passes are, with an unfiltered rectangle texture.
"""

import numpy as np

from benchmarks.scenes import SCREEN, feet
from benchmarks.timing import median_ms
from renderer.gl import GL
from renderer.gl.device import Device
from renderer.gl.driver import name as driver_name
from renderer.gl.egl import EglContext
from renderer.gl.texture import RGBA8
from renderer.model.rect import Rect


def screen_copy(size: tuple[int, int] = SCREEN, tuned: bool = False) -> float:
    return _fullscreen("baseline_copy.frag", size, tuned, runs=30)


def brute_force_march(tuned: bool = False) -> float:
    return _fullscreen("baseline_march.frag", SCREEN, tuned, runs=5)


def driver() -> str:
    context = EglContext()
    with context.current():
        name = driver_name()
    context.close()
    return name


def _fullscreen(fragment: str, size: tuple[int, int], tuned: bool, runs: int) -> float:
    picture = np.full((size[1], size[0], 4), (90, 140, 60, 0), np.uint8)
    for x, y in feet(2000, size).astype(int):
        picture[y : y + 10, x : x + 10, 3] = 255  # Alpha marks the obstacles.
    context = EglContext()
    with context.current(), Device({}).in_use() as device:
        source = device.texture(RGBA8, smooth=not tuned, repeat=not tuned).load(picture)
        target = device.texture(RGBA8)
        target.resize(*size)
        device.draw_into(target)
        device.clip(Rect(0, 0, *size))
        program = device.program("fullscreen.vert", fragment, TUNED=tuned)

        def draw(index: int) -> None:
            light = size[0] / 2 + index, size[1] / 2
            program.use({"picture": source, "size": size, "light": light})
            device.bare.cover()
            GL.glFinish()

        cost = median_ms(draw, runs)
    context.close()
    return cost
