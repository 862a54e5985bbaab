"""Large maps: editing, files and pictures, beside Tiled where it is installed."""

import os
import shutil
import sys
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import gloaming
from benchmarks import tiled
from benchmarks.desktop import Hand, hand_on, start_gloaming
from benchmarks.scenes import SCREEN, forest
from benchmarks.timing import heading, mean_ms, median_ms, process_cost, row, times
from editor.tools import commands
from editor.tools.workspace import Workspace

_GLOAMING = sys.executable, "-m", "gloaming"


class _Keys(NamedTuple):
    select: str  # The tool.
    steps_to_an_eighth: int  # Of zooming out.


_OURS, _THEIRS = _Keys("v", 6), _Keys("s", 5)


def run(folder: Path) -> None:
    heading(
        "Editing an 8,192 px map, with the frame that shows it",
        "Work",
        "10,000 trees, ms",
        "100,000 trees, ms",
    )
    worlds = {count: forest(folder, tiled.SIZE, count) for count in (10_000, 100_000)}
    few, many = map(_edits, worlds.values())
    for work in few:
        row(work, few[work], many[work])

    if "DISPLAY" in os.environ and shutil.which("xdotool"):
        _in_windows(folder, worlds)

    heading("Beside Tiled", "Work", "Gloaming", "Tiled", "Tiled / Gloaming")
    offscreen = "env", "QT_QPA_PLATFORM=offscreen"
    path = folder / "forest.world"
    worlds[100_000].save(path, overwrite=True)
    ours = median_ms(lambda _: gloaming.load(path).save(path), 5)
    round_trip = *offscreen, "tiled", "--export-map", tiled.tmx(folder, 100_000), folder / "out.tmx"
    theirs = process_cost(round_trip)[0] if tiled.INSTALLED else None
    row("Load and save 100,000 trees, ms", ours, theirs, times(theirs, ours))

    worlds[10_000].save(path, overwrite=True)
    cost = process_cost([*_GLOAMING, "render", path, "-o", folder / "lit.png", "--time", "16:00"])
    rasterize = *offscreen, "tmxrasterizer", tiled.tmx(folder, 10_000), folder / "unlit.png"
    peer = process_cost(rasterize) if tiled.INSTALLED else (None, None)
    for unit, our, their in zip(("ms", "MiB"), cost, peer, strict=True):
        row(f"A PNG of 10,000 trees (Tiled's is unlit), {unit}", our, their, times(their, our))


def _edits(world: gloaming.World) -> dict[str, float]:
    workspace = Workspace(world)
    with gloaming.Viewer(world, SCREEN) as viewer:

        def show(x: float = 0, zoom: float = 1) -> None:
            viewer.frame(origin=(x / zoom, 0), zoom=zoom, time=16)

        def move(_: int) -> None:
            commands.nudge(workspace, 3, 0)
            show()

        def undo(_: int) -> None:
            world.undo()
            show()

        return {
            "Select all": median_ms(lambda _: commands.select_all(workspace), 5),
            "Move all": median_ms(move, 5),
            "Undo that": median_ms(undo, 5),
            "A 40 px pan step at 100%": mean_ms(lambda i: show(40 * i)),
            "A 40 px pan step at 12.5%": mean_ms(lambda i: show(40 * i - SCREEN[0], 0.125)),
        }


def _in_windows(folder: Path, worlds: dict[int, gloaming.World]) -> None:
    title = "From an input to its pixels on the screen, in a 1920 x 1080 window"
    heading(title, "Work", "Gloaming, ms", "Tiled, ms", "Tiled / Gloaming")
    for count, work, both in (
        (10_000, _select, True),
        (10_000, _move, True),
        (100_000, _move, False),  # Tiled takes minutes.
        (100_000, _pan, True),
    ):
        worlds[count].save(path := folder / "forest.world", overwrite=True)
        with start_gloaming(path) as editor, hand_on(editor) as hand:
            ours, theirs = work(hand, _OURS), {}
        if both and tiled.INSTALLED:
            with tiled.start_tiled(tiled.tmx(folder, count)) as editor, hand_on(editor) as hand:
                theirs = work(hand, _THEIRS)
        for name, ms in ours.items():
            row(f"{name}, {count:,} trees", ms, theirs.get(name), times(theirs.get(name), ms))


def _select(hand: Hand, keys: _Keys) -> dict[str, float]:
    runs = []
    for _ in range(3):
        hand.do(f"key {keys.select} ctrl+shift+a", rest=3)
        runs.append(hand.ms_to_mark("key ctrl+a"))
    return {"Select all": median(runs)}


def _move(hand: Hand, keys: _Keys) -> dict[str, float]:
    hand.do(f"key {keys.select} ctrl+a", rest=4)
    runs = [(hand.ms_to_move("key Right"), hand.ms_to_move("key ctrl+z")) for _ in range(3)]
    return {"Move all": median(it[0] for it in runs), "Undo that": median(it[1] for it in runs)}


def _pan(hand: Hand, keys: _Keys) -> dict[str, float]:
    costs = {}
    for zoom, steps in (("100%", 0), ("12.5%", keys.steps_to_an_eighth)):
        for _ in range(steps):
            hand.do("key ctrl+minus", rest=2)
        hand.do("mousemove 1400 750 mousedown 2", rest=2)
        runs = [hand.ms_to_move("mousemove_relative -- -40 0") for _ in range(8)]
        hand.do("mouseup 2")
        costs[f"A 40 px pan step at {zoom}"] = mean(runs)
    return costs
