"""What hills cost, and that level ground pays none of it."""

from pathlib import Path

import gloaming
from benchmarks.scenes import CORNER, SCREEN, dense, forest
from benchmarks.timing import heading, median_ms, row


def run(folder: Path) -> None:
    columns = "The sun moves, ms", "A painting dab, ms", "A sculpting dab, ms"
    heading("Hills", "Trees in view", "Ground", *columns)
    _measure(dense(folder), "2,000")
    _measure(forest(folder, (6144, 4096), 1200), "100")


def _measure(world: gloaming.World, trees: str) -> None:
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

        row(trees, "Never sculpted", median_ms(sun), median_ms(paint), None)
        for east, south in ((300, 300), (1000, 800), (1600, 300)):
            world.raise_ground([(CORNER[0] + east, CORNER[1] + south)], radius=450, amount=90)
        row(trees, "Three wide hills", median_ms(sun), median_ms(paint), median_ms(sculpt))
        world.history.go_to(0)
        row(trees, "Level again", median_ms(sun), median_ms(paint), None)
