"""From starting the process until the world is on the screen."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from statistics import median

from benchmarks import tiled
from benchmarks.desktop import Started, start_gloaming
from benchmarks.scenes import forest
from benchmarks.timing import heading, row, times


def run(folder: Path) -> None:
    if "DISPLAY" in os.environ:
        heading("Start to a drawn world", "World", "ms", "MiB", "Tiled, ms", "MiB", "Tiled / ours")
        row("The sample", *_cost(start_gloaming), None, None, None)
        path = folder / "start.world"
        forest(folder, tiled.SIZE, 100_000).save(path, overwrite=True)
        ours, theirs = _cost(start_gloaming, path), None
        if tiled.INSTALLED:
            theirs = _cost(tiled.start_tiled, tiled.tmx(folder, 100_000))
        row("100,000 trees", *ours, *theirs or (None, None), times(theirs and theirs[0], ours[0]))


def _cost(
    start: Callable[..., AbstractContextManager[Started]], *files: Path
) -> tuple[float, float]:
    runs = []
    for _ in range(5):
        with start(*files) as editor:
            runs.append(editor)
    return median(it.ms for it in runs), median(it.mib for it in runs)
