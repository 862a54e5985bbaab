"""The forest as a Tiled map, and Tiled's window on it."""

import json
import shutil
from contextlib import AbstractContextManager
from pathlib import Path

from benchmarks.desktop import Started, started
from benchmarks.scenes import feet
from editor.document.artwork.library import locate, materials

SIZE = 8192, 8192
INSTALLED = bool(shutil.which("tiled"))

# It stays off the network, and draws no more than Gloaming does.
_SETTINGS = "[Install]\nCheckForUpdates=false\nDisplayNews=false\n[Interface]\nShowGrid=false\n"


def start_tiled(path: Path) -> AbstractContextManager[Started]:
    """On the trees' layer, in the middle at full size."""
    view = {"scale": 1, "selectedLayer": 1, "viewCenter": {"x": SIZE[0] / 2, "y": SIZE[1] / 2}}
    session = json.dumps({"fileStates": {str(path): view}})
    settings = {"mapeditor.org/tiled.conf": _SETTINGS, "tiled/default.tiled-session": session}
    return started(["tiled", "--new-instance", path], settings)


def tmx(folder: Path, count: int) -> Path:
    """The same forest on the same grass."""
    side = SIZE[0] // 512
    trees = "".join(
        f'<object id="{number}" gid="2" x="{x - 32:.2f}" y="{y}" width="64" height="96"/>\n'
        for number, (x, y) in enumerate(feet(count, SIZE).tolist(), 1)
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
