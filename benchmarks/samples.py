"""The sample worlds: many kinds of art, water, lamps, wind and hills."""

from pathlib import Path

import gloaming
import resources
from benchmarks.scenes import SCREEN
from benchmarks.timing import heading, mean_ms, median_ms, row


def run(folder: Path) -> None:
    work = "The sun moves", "As a draft", "A pan step", "Wind, by day", "Wind, by night"
    heading("The samples at 1920x1080, ms", "World", *work)
    for path in sorted((resources.ROOT / "samples").glob("*.world")):
        row(path.stem, *_costs(gloaming.load(path)))


def _costs(world: gloaming.World) -> list[float]:
    with gloaming.Viewer(world, SCREEN) as viewer:
        return [
            median_ms(lambda i: viewer.frame(time=16 + i / 50)),
            median_ms(lambda i: viewer.frame(time=16 + i / 50, draft=True)),
            mean_ms(lambda i: viewer.frame(origin=(0, 40 * i), time=16), 8),
            median_ms(lambda i: viewer.frame(time=16, seconds=i / 30), 7),
            median_ms(lambda i: viewer.frame(time=22, seconds=i / 30), 7),
        ]
