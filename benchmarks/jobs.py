"""Whole jobs from Python, on a small world and a large one."""

import shutil
from collections.abc import Callable
from pathlib import Path

import gloaming
from benchmarks.scenes import feet
from benchmarks.timing import heading, median_ms, row


def run(folder: Path) -> None:
    heading("Jobs", "Work", "1,024 px, ms", "4,096 px, ms")
    small, large = (_measure(folder / str(side), side) for side in (1024, 4096))
    for work in small:
        row(work, small[work], large[work])


def _measure(folder: Path, side: int) -> dict[str, float]:
    folder.mkdir()
    world, corners = gloaming.World(side, side), [(0, 0), (side, side)]
    base, ours, theirs = (folder / f"{name}.world" for name in ("base", "ours", "theirs"))

    def timed(job: Callable[[], object]) -> float:
        return median_ms(lambda _: job(), runs=1, warm_up=0)

    costs = {
        "Paint from corner to corner": timed(lambda: world.paint("dirt", corners)),
        "Flood half of it": timed(lambda: world.flood_fill("meadow", side - 10, 10)),
        "Raise a ridge across it": timed(lambda: world.raise_ground(corners, 200, amount=60)),
        "Scatter a forest over it": timed(lambda: world.scatter_region("forest", seed=1)),
        "Ask 10,000 points for shade": timed(
            lambda: world.shade_at(feet(10_000, (side, side)), 17)
        ),
        "Export a bundle": timed(lambda: world.export("bundle", folder / "bundle")),
        "Export a Tiled map": timed(lambda: world.export("tiled", folder / "tiled")),
        "Import that map": timed(lambda: gloaming.import_map(next(folder.glob("tiled/*.tmx")))),
    }
    world.save(base)
    for branch in (ours, theirs):
        edited = gloaming.load(shutil.copy(base, branch))
        edited.scatter_region("meadow", seed=len(branch.name))
        edited.save(branch)
    costs["Merge two plantings"] = timed(lambda: gloaming.merge(base, ours, theirs))
    return costs
