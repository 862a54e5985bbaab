"""The dense scene, through `Viewer.frame` and through the real window, beside Godot."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import Any, Protocol

import numpy as np

import gloaming
from benchmarks import baselines
from benchmarks.godot import godot_frame
from benchmarks.scenes import CORNER, SCREEN, dense, lamp_places
from benchmarks.timing import heading, mean_ms, median_ms, row, times

_HOUR = 16.0
_ROUNDS = 3
_WIDE_RADIUS = 1100


class Screen(Protocol):
    """Each call returns once its pixels are there."""

    def show(self) -> None: ...

    def set_hour(self, hour: float, dragging: bool = False) -> None: ...

    def pan(self, dx: int) -> None: ...

    def dab(self, x: float, y: float) -> None: ...

    def close(self) -> None: ...


class ScriptScreen:
    def __init__(self, world: gloaming.World) -> None:
        self._viewer = gloaming.Viewer(world, SCREEN)
        self._x, self._hour = CORNER[0], _HOUR

    def show(self, draft: bool = False) -> None:
        self._viewer.frame(origin=(self._x, CORNER[1]), time=self._hour, draft=draft)

    def set_hour(self, hour: float, dragging: bool = False) -> None:
        self._hour = hour
        self.show(dragging)

    def pan(self, dx: int) -> None:
        self._x += dx
        self.show()

    def dab(self, x: float, y: float) -> None:
        self._viewer.world.paint("dirt", [(x, y)], radius=40)
        self.show()

    def close(self) -> None:
        self._viewer.close()


def run(folder: Path) -> None:
    """A shared machine has slow spells, so the peers and Gloaming take turns."""
    makers: list[Callable[[gloaming.World], Screen]] = [ScriptScreen]
    if "DISPLAY" in os.environ:
        from benchmarks.window import WindowScreen

        makers.append(WindowScreen)
    rounds: list[list[dict[Any, float]]] = [
        [_baselines(folder), *(_measure(folder, make) for make in makers)] for _ in range(_ROUNDS)
    ]
    peers, script, *window = map(_medians, zip(*rounds, strict=True))
    heading(f"Baselines on {baselines.driver()}", "Work", "ms")
    for peer, cost in peers.items():
        row(peer, cost)
    heading(
        "The dense scene", "Work", "Python, ms", "Window, ms", "Copies", "Peer", "Python", "Window"
    )
    for (work, peer), cost in script.items():
        in_window = window[0][work, peer] if window else None
        faster = (times(peers.get(peer), ms) if ms else "" for ms in (cost, in_window))
        row(work, cost, in_window, cost / peers["A copy of the screen"], peer, *faster)


def _baselines(folder: Path) -> dict[str, float]:
    costs = {
        "A copy of the screen": baselines.screen_copy(),
        "The copy, tuned": baselines.screen_copy(tuned=True),
        "The march": baselines.brute_force_march(),
        "The march, tuned": baselines.brute_force_march(tuned=True),
        "Godot, 64": godot_frame(folder, lamp_places() - CORNER, 256, frames=3),
        "Godot, 1": godot_frame(folder, np.array([SCREEN]) / 2, _WIDE_RADIUS, frames=9),
    }
    return {peer: cost for peer, cost in costs.items() if cost}


def _medians(rounds: Sequence[dict[Any, float]]) -> dict[Any, float]:
    return {key: median(costs[key] for costs in rounds) for key in rounds[0]}


def _measure(
    folder: Path, make: Callable[[gloaming.World], Screen]
) -> dict[tuple[str, str], float]:
    world = dense(folder)
    screen = make(world)
    x, y = CORNER[0] + 700, CORNER[1] + 500

    def sun(index: int) -> None:
        screen.set_hour(_HOUR + index / 50)

    costs = {
        ("The sun moves", "Godot, 1"): median_ms(sun),
        ("The slider is dragged", "Godot, 1"): median_ms(
            lambda i: screen.set_hour(_HOUR + i / 50, True)
        ),
        ("The sun moves, 8 degrees high", "Godot, 1"): median_ms(
            lambda i: screen.set_hour(18.4 + i / 500)
        ),
    }
    sun(0)
    costs["Everything is redrawn", "Godot, 1"] = median_ms(
        lambda i: screen.pan(2000 if i % 2 else -2000), 8
    )
    costs["A pan step", "Godot, 1"] = mean_ms(lambda _: screen.pan(40))
    screen.pan(-40 * 18)
    costs["A brush dab", "Godot, 1"] = median_ms(lambda i: screen.dab(x + 10 * i, y))

    def move_lamps(places: dict[int, float], index: int) -> None:
        with world.step("Move lamps"):
            for lamp, east in places.items():
                world.edit_lamp(lamp, x=east + index)
        screen.show()

    lamps = {
        world.add_lamp(east, south, radius=256): east for east, south in lamp_places().tolist()
    }
    costs["The sun moves, with 64 lamps", "Godot, 64"] = median_ms(sun)
    costs["All 64 lamps move", "Godot, 64"] = median_ms(lambda i: move_lamps(lamps, i), 5)
    for lamp in lamps:
        world.remove_lamp(lamp)
    x, y = CORNER[0] + SCREEN[0] // 2, CORNER[1] + SCREEN[1] // 2
    wide = {world.add_lamp(x, y, height=60, radius=_WIDE_RADIUS): float(x)}
    costs["One screen-wide lamp moves", "The march"] = median_ms(lambda i: move_lamps(wide, i), 9)
    screen.close()
    return costs
