"""Large maps: editing, files and pictures, beside Tiled where it can be run unattended."""

import shutil
import sys
from pathlib import Path

import gloaming
from benchmarks.scenes import SCREEN, feet, forest
from benchmarks.timing import heading, median_ms, process_cost, row, times
from editor.document.artwork.library import locate, materials
from editor.tools import commands
from editor.tools.workspace import Workspace

_SIZE = 8192, 8192
_GLOAMING = sys.executable, "-m", "gloaming"


def run(folder: Path) -> None:
    heading(
        "Editing an 8,192 px map, with the frame that shows it",
        "Work",
        "10,000 trees, ms",
        "100,000 trees, ms",
    )
    worlds = {count: forest(folder, _SIZE, count) for count in (10_000, 100_000)}
    few, many = map(_edits, worlds.values())
    for work in few:
        row(work, few[work], many[work])

    heading("Beside Tiled", "Work", "Gloaming", "Tiled", "Tiled / Gloaming")
    tiled = shutil.which("tiled")
    offscreen = "env", "QT_QPA_PLATFORM=offscreen"
    path = folder / "forest.world"
    worlds[100_000].save(path, overwrite=True)
    ours = median_ms(lambda _: gloaming.load(path).save(path), 5)
    round_trip = *offscreen, "tiled", "--export-map", _tmx(folder, 100_000), folder / "out.tmx"
    theirs = process_cost(round_trip)[0] if tiled else None
    row("Load and save 100,000 trees, ms", ours, theirs, times(theirs, ours))

    worlds[10_000].save(path, overwrite=True)
    cost = process_cost([*_GLOAMING, "render", path, "-o", folder / "lit.png", "--time", "16:00"])
    rasterize = *offscreen, "tmxrasterizer", _tmx(folder, 10_000), folder / "unlit.png"
    peer = process_cost(rasterize) if tiled else (None, None)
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
            "A 40 px pan step at 100%": median_ms(lambda i: show(40 * i)),
            "A 40 px pan step at 12.5%": median_ms(lambda i: show(40 * i - SCREEN[0], 0.125)),
        }


def _tmx(folder: Path, count: int) -> Path:
    """The same forest on the same grass."""
    side = _SIZE[0] // 512
    trees = "".join(
        f'<object id="{number}" gid="2" x="{x - 32:.2f}" y="{y}" width="64" height="96"/>\n'
        for number, (x, y) in enumerate(feet(count, _SIZE).tolist(), 1)
    )
    path = folder / f"forest-{count}.tmx"
    path.write_text(f"""<map version="1.8" orientation="orthogonal" width="{side}" height="{side}"
 tilewidth="512" tileheight="512" nextobjectid="{count + 1}">
<tileset firstgid="1" name="art" tilewidth="512" tileheight="512" tilecount="2" columns="0">
<tile id="0"><image source="{locate(materials()["grass"].image)}" width="512" height="512"/></tile>
<tile id="1"><image source="tree.png" width="64" height="96"/></tile></tileset>
<layer name="Ground" width="{side}" height="{side}">
<data encoding="csv">{",".join("1" * side**2)}</data></layer>
<objectgroup name="Trees">{trees}</objectgroup></map>""")
    return path
