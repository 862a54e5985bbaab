"""A world 65,536 px square, with a million trees and a tenth of its ground painted."""

import sys
from pathlib import Path

import gloaming
from benchmarks.scenes import SCREEN, feet, forest
from benchmarks.timing import heading, median_ms, process_cost, row

_SIDE = 65_536


def run(folder: Path) -> None:
    huge, small = forest(folder, (_SIDE, _SIDE), 1_000_000), forest(folder, (4096, 4096), 3906)
    for x, y in feet(220, (_SIDE - 1600, _SIDE - 1600), seed=3):
        huge.fill_ellipse("dirt", x, y, 1600, 1600, feather=24)
    path = folder / "huge.world"
    huge.save(path, overwrite=True)

    heading("A million trees", "Work", "65,536 px", "4,096 px, as dense")
    script = f"import gloaming as g; g.Viewer(g.load({str(path)!r}), {SCREEN}).frame(time=16)"
    start, memory = process_cost([sys.executable, "-c", script])
    row("Load, ms", median_ms(lambda _: gloaming.load(path), 3, 0), None)
    row("From starting Python to the first frame, ms", start, None)
    row("Peak memory by then, MiB", memory, None)
    row("Save, ms", median_ms(lambda _: huge.save(path), 3, 0), None)
    large, little = _edits(huge), _edits(small)
    for work in large:
        row(f"{work}, ms", large[work], little[work])


def _edits(world: gloaming.World) -> dict[str, float]:
    with gloaming.Viewer(world, SCREEN) as viewer:

        def show(*_: object, hour: float = 16) -> None:
            viewer.frame(origin=(1000, 1000), time=hour)

        def dab(index: int) -> None:
            world.paint("sand", [(1500 + 10 * index, 1700)])
            show()

        return {
            "Plant a tree": median_ms(lambda i: show(world.place("tree", 1500 + 20 * i, 1500))),
            "A brush dab": median_ms(dab),
            "Undo": median_ms(lambda _: show(world.undo())),
            "The sun moves": median_ms(lambda i: show(hour=16 + i / 50)),
            "The whole world, from nothing": median_ms(
                lambda i: viewer.frame(zoom=(1000 + i) / world.height, time=16), 3, 1
            ),
        }
