"""A small world that uses every section and every field of the format.

`python -m tests.files.everything FOLDER` writes it with its art. It made version_1/, which must
never be made again: later releases have to open that file as it is.
"""

import json
import sys
from pathlib import Path

import numpy as np
from PIL import Image

import gloaming
from editor.document.fields import Property
from editor.document.light.day import Key
from editor.document.records import (
    Layer,
    Light,
    Marker,
    Material,
    Mix,
    Piece,
    Rule,
    Source,
    Spline,
    Sprite,
    Water,
)
from editor.document.tiling.tiles import TILE
from tests.files.helpers import contents

PROPERTIES = {
    "open": Property("bool", True),
    "gold": Property("int", 2**53),
    "speed": Property("float", 1.0),
    "motto": Property("string", '<b>"Ære"</b>\n森 },\n{ \\'),
    "banner": Property("color", "#10203040"),
    "script": Property("file", "scripts/door.lua"),
    "leads to": Property("object", 21),
}


def everything(folder):
    (folder / "art").mkdir(parents=True, exist_ok=True)

    def art(name):
        path = folder / "art" / f"{name}.png"
        y, x = np.indices((16, 16)) * 16
        shade = np.full_like(x, sum(name.encode()) % 256)
        Image.fromarray(np.dstack([x, y, shade]).astype(np.uint8)).save(path)
        return str(path)

    world = gloaming.World(600, 300, ground="sand")
    light = Light((1, 2), 12, 90, "#80ff80", 2, 0.25, (18, 6))
    maps = {f"{name}_map": art(name) for name in ("height", "underside", "normal", "glow")}
    elm = Sprite(art("old elm"), "box", (4, 12), 3, (2, 2, 8, 12), "#000000", light=light, **maps)
    piece = Piece(art("sheet"), (0, 0, 8, 8), 4, 4, True, 90, "#ff00ff")
    records = {
        "materials": {
            "moss": Material(art("moss"), art("height"), "crisp", 2, 0.5, region=(0, 0, 4, 4)),
            "tar": Material(water=Water("#202020", "#101010")),
        },
        "sprites": {
            "elm": elm,
            "tile": Sprite(art("sheet"), "lying", region=(0, 0, 8, 8), group="Tiles"),
            "post": Sprite(foot=(4, 8), pieces=(piece,), smooth=False, sway=0.5, footprint=(4, 2)),
            "名札": Sprite(art("sheet"), "flat", (8, 16), properties=PROPERTIES),
        },
        "layers": {
            11: Layer("Decals", "ground", 0.5, opacity=0.5, tint="#ffeedd", properties=PROPERTIES),
            12: Layer("Secrets", "objects", 2, visible=False, locked=True, y_sorted=False),
        },
        "markers": {
            21: Marker("point", ((5, 6),), "start", PROPERTIES),
            22: Marker("rectangle", ((10, 10), (50, 40))),
            23: Marker("ellipse", ((60, 10), (90, 40))),
            24: Marker("polygon", ((0, 0), (9, 0), (9, 9))),
            25: Marker("line", ((0, 0), (20, 5))),
        },
        "splines": {
            31: Spline(
                ((20, 200), (120, 240), (300, 210)), "dirt", 11, 10, 0.25, order=3, roughness=0.75
            )
        },
        "mixes": {"copse": Mix({"oak": 2, "elm": 1}, 30, 0.5, (0.5, 2), False, 0.3, ("tar",))},
        "source": {"": Source(str(folder / "maps" / "town.tmx"), (-16, 32), ("no parallax",))},
        "rules": {"post": Rule(("tile",), 1)},
    }
    with world.step("Everything"):
        for table, entries in records.items():
            for key, record in entries.items():
                world.tables[table].put(key, record)
        tile, sign = (world.objects.sprite_index(name) for name in ("tile", "名札"))
        tiles = [(sign, 20.5, 8, True, 90), (tile, 4, 4, False, 0), (tile, 12, 4, False, 0)]
        world.tiles.put(11, np.array(tiles, TILE))
    world.edit_settings(cliff="moss", pixel_art=True, grid=16, properties=PROPERTIES)
    keys = [
        Key(6, "#ff8800", 1, "#8888ff", 0.5, "#ffffff", 0.1),
        Key(18, "#ff0000", 2, "#000044", 1),
    ]
    world.edit_day(path="latitude", latitude=-33, day_of_year=20, turn=15, keys=keys)
    world.edit_day(sunrise=7, sunset=17, noon_elevation=40, softness=0.5, contact=0.25, dapple=0.5)
    world.edit_weather(wind=0.5, wind_from=90, clouds=0.25, mist=0.125, mist_height=20)
    world.add_lamp(
        100, 120, height=25, radius=150, color="#4060ff", strength=3, flicker=0.5, hours=(20, 5)
    )
    world.paint("moss", [(250, 100), (262, 100)], radius=6, flow=0.5, layer=1)
    world.paint("tar", [(250, 104)], radius=5, layer=1)
    world.sculpt([(400, 100)], radius=30, level=24.5)
    world.sculpt([(100, 60)], radius=20, level=-10)
    world.place("oak", 0.1 + 0.2, 1 / 3, height=120, layer=2)
    world.place("post", -40, 320, layer=12)
    fields = {"flip": True, "width": 1.5, "rotation": 10, "facing": 90, "tint": "#ffc0c080"}
    tree = world.place("elm", 300, 150, 60, altitude=8, darkness=0.5, order=-2, layer=2, **fields)
    world.set_properties(tree, PROPERTIES)
    return world


if __name__ == "__main__":
    target = Path(sys.argv[1]).absolute()
    made = everything(target)
    made.save(target / "everything.world")
    listing = json.dumps(contents(made, target), indent=1, ensure_ascii=False)
    (target / "contents.json").write_text(listing + "\n", encoding="utf-8")
