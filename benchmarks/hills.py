"""What hills cost, and that level ground pays none of it."""

from pathlib import Path

import gloaming
from benchmarks.scenes import CORNER, SCREEN, dense
from benchmarks.timing import heading, median_ms, row


def run(folder: Path) -> None:
    heading(
        "Hills, in the dense scene",
        "Ground",
        "The sun moves, ms",
        "A painting dab, ms",
        "A sculpting dab, ms",
    )
    world = dense(folder)
    x, y = CORNER[0] + 700, CORNER[1] + 500
    with gloaming.Viewer(world, SCREEN) as viewer:

        def sun(index: int) -> None:
            viewer.frame(origin=CORNER, time=16 + index / 50)

        def paint(index: int) -> None:
            world.paint("dirt", [(x + 10 * index, y)], radius=40, flow=0.5)
            sun(0)

        def sculpt(index: int) -> None:
            world.raise_ground([(x + 10 * index, y)], radius=40, amount=4)
            sun(0)

        row("Level: never sculpted", median_ms(sun), median_ms(paint), None)
        for east, south in ((300, 300), (1000, 800), (1600, 300)):
            world.raise_ground([(CORNER[0] + east, CORNER[1] + south)], radius=450, amount=90)
        row("Three hills that fill the view", median_ms(sun), median_ms(paint), median_ms(sculpt))
        world.history.go_to(0)
        row("Level again", median_ms(sun), median_ms(paint), None)
