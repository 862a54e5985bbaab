"""Small Tiled maps with art of their own, and Tiled's picture of a map."""

import base64
import gzip
import os
import shutil
import subprocess
import zlib

import numpy as np
import pytest
import zstandard
from PIL import Image

SIDE = 16
GRASS, ARROW, POST = 1, 2, 6
TREE = np.array([[3, 4], [7, 8], [11, 12]])  # Its tiles, as they lie in the sheet.
ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29

TILESET = (
    '<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" tilecount="12" columns="4">'
    '<image source="sheet.png" width="64" height="48"/></tileset>'
)
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def write_sheet(folder):
    random = np.random.default_rng(1)
    sheet = np.zeros((48, 64, 4), np.uint8)
    sheet[:16, :16] = (70, 150, 60, 255)
    sheet[:16, :16, 1] += random.integers(0, 30, (16, 16), np.uint8)
    sheet[1:4, 17:30], sheet[1:13, 17:20] = (220, 40, 40, 255), (40, 40, 220, 160)
    sheet[17:31, 22:26] = (150, 110, 60, 255)
    y, x = np.mgrid[:48, :32] + 0.5
    sheet[30:47, 45:51] = (110, 70, 40, 255)
    sheet[:, 32:][np.hypot(x - 16, y - 20) < 14.5] = (20, 110, 90, 255)
    Image.fromarray(sheet).save(folder / "sheet.png")


def layer(name, gids, compression=None, **attributes):
    gids = np.asarray(gids, "<u4")
    if compression is None:
        data = '<data encoding="csv">' + ",".join(map(str, gids.ravel())) + "</data>"
    else:
        text = base64.b64encode(PACKERS[compression](gids.tobytes())).decode()
        data = f'<data encoding="base64" compression="{compression}">{text}</data>'
    size = {"width": gids.shape[1], "height": gids.shape[0]}
    return f'<layer name="{name}" {_attributes(size | attributes)}>{data}</layer>'


def write_map(folder, *parts, size=(8, 6), tileset=TILESET, **attributes):
    write_sheet(folder)
    head = {"orientation": "orthogonal", "width": size[0], "height": size[1]}
    head |= {"tilewidth": SIDE, "tileheight": SIDE} | attributes
    path = folder / "map.tmx"
    path.write_text(f"<map {_attributes(head)}>{tileset}{''.join(parts)}</map>", "utf-8")
    return path


def write_grove(folder, trees, size=(12, 10)):
    """Each tree's top left cell is given. Its tip is on a layer above the rest of it."""
    body, tips = np.zeros((2, size[1] + 3, size[0] + 2), int)
    for column, row in trees:
        tips[row, column : column + 2] = TREE[0]
        body[row + 1 : row + 3, column : column + 2] = TREE[1:]
    body[0, 0] = POST
    crop = np.s_[: size[1], : size[0]]
    floor = layer("Floor", np.full(size[::-1], GRASS), id=1)
    layers = layer("Things", body[crop], id=2), layer("Above", tips[crop], id=3)
    return write_map(folder, floor, *layers, size=size)


def rasterized(path, folder, *options):
    if not shutil.which("tmxrasterizer"):
        pytest.skip("Tiled is not installed")
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    command = ["tmxrasterizer", *options, path, folder / "tiled.png"]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    return read_png(folder / "tiled.png")


def read_png(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))


def albedo(world, size=None):
    from editor.view.viewer import Viewer

    with Viewer(world, size or (world.width, world.height)) as viewer:
        return viewer.frame(show="albedo")


def alike(first, second, tolerance=3):
    """Whether each pixel agrees. Colour counts as far as it is opaque."""
    a, b = (np.asarray(Image.fromarray(it).convert("RGBa"), np.int16) for it in (first, second))
    return (np.abs(a - b) <= tolerance).all(2)


def _attributes(values):
    return " ".join(f'{name}="{value}"' for name, value in values.items())
