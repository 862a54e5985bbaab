"""A world 65,536 px square, with a million trees and a tenth of its ground painted."""

import sys
from pathlib import Path

import gloaming
from benchmarks.scenes import HUGE, SCREEN, feet, fill_patches, forest, patches
from benchmarks.timing import heading, median_ms, process_cost, row
from renderer.model.arrays import Array


def run(folder: Path) -> None:
    huge, small = forest(folder, (HUGE, HUGE), 1_000_000), forest(folder, (4096, 4096), 3906)
    path = folder / "huge.world"
    with huge.step("Brushwork"):
        for index, corner in enumerate(patches()):
            _brushwork(huge, corner, index)
    soft = _files(huge, path)
    huge.undo()
    fill_patches(huge)
    filled = _files(huge, path)
    heading("A million trees on disk", "Work", "Filled patches", "Soft brushwork")
    for work in filled:
        row(work, filled[work], soft[work])

    heading("A million trees", "Work", "65,536 px", "4,096 px, as dense")
    large, little = _edits(huge), _edits(small)
    for work in large:
        row(f"{work}, ms", large[work], little[work])


def _brushwork(world: gloaming.World, corner: Array, seed: int) -> None:
    """A patch with no even part, which is the most data that paint can be."""
    for number, material in enumerate(("dirt", "meadow", "sand")):
        line = corner + feet(8, (1200, 1200), 3 * seed + number) + 200
        world.paint(material, line, radius=290, hardness=0, opacity=0.7)


def _files(world: gloaming.World, path: Path) -> dict[str, float]:
    save = median_ms(lambda _: world.save(path, overwrite=True), 3, 0)
    script = f"import gloaming as g; g.Viewer(g.load({str(path)!r}), {SCREEN}).frame(time=16)"
    start, memory = process_cost([sys.executable, "-c", script])
    return {
        "The file, MB": path.stat().st_size / 1e6,
        "Save, ms": save,
        "Load, ms": median_ms(lambda _: gloaming.load(path), 3, 0),
        "From starting Python to the first frame, ms": start,
        "Peak memory by then, MiB": memory,
        "Load, and draw the whole world, ms": median_ms(lambda _: _show_all(path), 1, 0),
    }


def _show_all(path: Path) -> None:
    with gloaming.Viewer(gloaming.load(path), SCREEN) as viewer:
        viewer.frame(zoom=SCREEN[1] / HUGE, time=16)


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
