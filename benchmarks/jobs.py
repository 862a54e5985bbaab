"""Every tool, import and export, once each, on a small world and a large one."""

import json
import os
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image

import gloaming
from benchmarks.scenes import feet, tree_image
from benchmarks.timing import heading, median_ms, process_cost, row

if TYPE_CHECKING:
    from benchmarks.hands import Hands

Costs = dict[str, list[float | None]]

_GLOAMING = sys.executable, "-m", "gloaming"


def run(folder: Path) -> None:
    hands = None
    if "DISPLAY" in os.environ:
        from benchmarks.hands import Hands

        hands = Hands()
    tables = (
        ("Tools", _tools, ["Python", "Window"], (1024, 16_384)),
        ("Files", _files, ["Python", "Command", "Window"], (1024, 4096)),
    )
    for title, measure, ways, sides in tables:
        heading(title, "Work, ms", *(f"{way}, {side:,} px" for side in sides for way in ways))
        small, large = (measure(_prepared(folder / f"{title}{n}", n), hands) for n in sides)
        for work in small:
            row(work, *small[work], *large[work])
    if hands:
        hands.close()


def _prepared(folder: Path, side: int) -> Path:
    """Writes a forest with a road and a ridge, and a map of the same size with trees as tiles."""
    folder.mkdir()
    world, corners = gloaming.World(side, side), [(0, 0), (side, side)]
    world.paint("dirt", corners)
    world.flood_fill("meadow", side - 10, 10)
    world.raise_ground(corners, 200, amount=60)
    world.scatter_region("forest", seed=1)
    world.save(folder / "forest.world")

    sheet, cells = Image.new("RGBA", (64, 128), "green"), side // 32
    with Image.open(tree_image(folder)) as tree:
        sheet.paste(tree)
    sheet.save(folder / "sheet.png")
    grove = np.pad(np.arange(1, 7).reshape(3, 2), ((0, 1), (0, 2)))
    size = {"width": cells, "height": cells, "tilewidth": 32, "tileheight": 32}
    layers = [
        size | {"type": "tilelayer", "name": name, "data": gids.ravel().tolist()}
        for name, gids in (
            ("Floor", np.full(cells**2, 7)),
            ("Trees", np.tile(grove, [cells // 4] * 2)),
        )
    ]
    tiled = size | {"tilesets": [size | {"image": "sheet.png"}], "layers": layers}
    (folder / "tiles.tmj").write_text(json.dumps(tiled))
    return folder


def _tools(folder: Path, hands: "Hands | None") -> Costs:
    """Each is dragged across the world, or clicked. In the window, all the world is in view."""
    forest, tiles = folder / "forest.world", folder / "tiles.tmj"
    world, tiled = gloaming.load(forest), gloaming.import_map(tiles)
    side = world.width
    line, (x, y) = [(50, side // 4), (side - 50, side - 50)], (side // 4, side // 2)
    box = *line[0], *np.subtract(line[1], line[0])
    world.object_at(x, y)  # Reads the art, and indexes the objects.
    calls: dict[str, tuple[Callable[[], object], list[tuple[int, int]]]] = {
        "Brush": (lambda: world.paint("dirt", line), line),
        "Eraser": (lambda: world.erase(line), line),
        "Smudge": (lambda: world.smudge(line), line),
        "Fill": (lambda: world.flood_fill("dirt", x, y), [(x, y)]),
        "Shape fill": (lambda: world.fill_rectangle("dirt", *box), line),
        "Eyedropper": (lambda: world.material_at(x, y), [(x, y)]),
        "Path": (lambda: world.add_spline("dirt", line), line),
        "Sculpt": (lambda: world.raise_ground(line), line),
        "Select": (lambda: world.object_at(x, y), [(x, y)]),
        "Place": (lambda: world.place("oak", x, y), [(x, y)]),
        "Scatter": (lambda: world.scatter("meadow", line, seed=1), line),
        "Grow": (lambda: world.grow(line), line),
        "Fence": (lambda: world.fence("fence", line), line),
        "Lamp": (lambda: world.add_lamp(x, y), [(x, y)]),
        "Marker": (lambda: world.add_marker("point", [(x, y)]), [(x, y)]),
        "Shadow probe": (lambda: world.probe(x, y, 17), [(x, y)]),
        "Stand up": (lambda: tiled.stand_up((x + 32, y + 40)), [(x + 32, y + 40)]),
        "Scatter all over": (lambda: world.scatter_region("meadow", seed=1), []),
        "Shade at 10,000 points": (lambda: world.shade_at(feet(10_000, (side, side)), 17), []),
    }
    if hands:
        hands.open(forest)
    costs: Costs = {}
    for tool, (call, gesture) in calls.items():
        costs[tool] = [_once(call), None]
        world.history.go_to(0)
        if hands and gesture:
            if tool == "Stand up":
                hands.open(tiles)
            hands.settle()
            costs[tool][1] = _once(partial(hands.use, tool, gesture))
            hands.window.desk.go_to_step(0)
    return costs


def _files(folder: Path, hands: "Hands | None") -> Costs:
    base, ours, theirs = (folder / f"{name}.world" for name in ("forest", "ours", "theirs"))
    out, world = folder / "out", gloaming.load(base)
    costs: Costs = {}

    def measure(work: str, call: Callable[[], object], words: Any, gesture: Any = None) -> None:
        """Each way starts with no output in its way."""
        ways: tuple[Callable[[], float | None], ...] = (
            lambda: _once(call),
            lambda: process_cost([*_GLOAMING, *words], 1)[0] if words else None,
            lambda: _once(partial(gesture, hands)) if hands and gesture else None,
        )
        costs[work] = []
        for way in ways:
            shutil.rmtree(out, ignore_errors=True)
            out.mkdir()
            shutil.copy(ours, out)
            if hands:
                hands.settle()
            costs[work].append(way())

    def job(work: str, call: Callable[..., object], words: Any) -> None:
        measure(work, call, words, lambda it: it.job(lambda report: call(progress=report)))

    for seed, branch in enumerate((ours, theirs)):
        edited = gloaming.load(base)
        edited.scatter_region("meadow", seed=seed)
        edited.save(branch)
    world.export("tiled", folder / "tiled")
    for work, path in (("a tile map", "tiles.tmj"), ("its own export", "tiled/map.tmx")):
        words = ["import", folder / path, "-o", out / "map.world"]
        opening = partial(lambda path, it: it.open(path), folder / path)
        measure(f"Import {work}", partial(gloaming.import_map, folder / path), words, opening)
    measure("Open", lambda: gloaming.load(base), None, lambda it: it.open(base))
    measure("Save", lambda: world.save(out / "a.world"), None, lambda it: it.window.files.save())
    measure("Check", lambda: gloaming.check(base), ["check", base])
    sides = base, out / ours.name, theirs
    measure("Merge two plantings", lambda: gloaming.merge(*sides), ["merge", *sides])
    job("Gather", partial(world.gather, out / "all"), ["gather", base, "-o", out / "all"])
    for to in ("bundle", "tiled"):
        job(
            f"Export: {to}", partial(world.export, to, out), ["export", base, "--to", to, "-o", out]
        )
    picture, day, zoom = out / "picture.png", out / "day.webp", 512 / world.width
    words = ["render", base, "--time", "17:30", "-o", picture]
    job("Export: picture", partial(world.export, "picture", picture), words)
    words = ["render", base, "--day", "12", "--zoom", str(zoom), "-o", day]
    job("Export: day, 512 px", partial(world.export, "day", day, frames=12, zoom=zoom), words)
    return costs


def _once(job: Callable[[], object]) -> float:
    return median_ms(lambda _: job(), runs=1, warm_up=0)
