"""A map's layers as one flat list, and the tiles that they lay on the picture."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from editor.document import limits
from editor.document.artwork.art import color_bytes
from editor.document.errors import Error
from editor.document.fields import Properties
from editor.document.tiling.tiles import TILE
from editor.document.world import World
from editor.formats.tiled import schema
from editor.formats.tiled.cells import Cells
from editor.formats.tiled.grids import Grid
from editor.formats.tiled.properties import from_argb, read_properties, to_argb
from editor.formats.tiled.schema import Layer
from editor.formats.tiled.tilesets import Tilesets
from renderer.model.arrays import Array

_TOP = Layer(tintcolor="#ffffff")


def flattened(
    layers: list[Layer], group: Layer = _TOP, inherited: Properties | None = None
) -> Iterator[tuple[Layer, Properties]]:
    """Each layer, with all that its groups add to it."""
    for layer in layers:
        own, outer = (color_bytes(from_argb(it.tintcolor or "#ffffff")) for it in (layer, group))
        tint = np.rint(own / 255 * outer).astype(np.uint8)
        layer = replace(
            layer,
            name=f"{group.name}/{layer.name}" if group.name else layer.name,
            visible=layer.visible and group.visible,
            locked=layer.locked or group.locked,
            opacity=layer.opacity * group.opacity,
            tintcolor=to_argb("#" + tint.tobytes().hex()),
            offsetx=layer.offsetx + group.offsetx,
            offsety=layer.offsety + group.offsety,
            parallaxx=layer.parallaxx * group.parallaxx,
            parallaxy=layer.parallaxy * group.parallaxy,
        )
        properties = (inherited or {}) | read_properties(layer)
        if layer.type == "group":
            yield from flattened(layer.layers, layer, properties)
        else:
            yield layer, properties


def laid_tiles(
    world: World, grid: Grid, tilesets: Tilesets, cells: Cells, offset: tuple[float, float]
) -> Array:
    order = grid.order(cells.column, cells.row)
    gids = np.unique(cells.gid)
    which = np.searchsorted(gids, cells.gid[order])
    hexagonal = grid.map.orientation == "hexagonal"
    # Each distinct tile, placed as if its cell's corner were at (0, 0).
    models = np.array([_tile(world, tilesets, gid, hexagonal) for gid in gids.tolist()], TILE)
    tiles = models.take(which)
    x, y = grid.corner(cells.column[order], cells.row[order])
    tiles["x"] += x + np.floor(offset[0] + 0.5)
    tiles["y"] += y + np.floor(offset[1] + 0.5)
    return tiles


def _tile(world: World, tilesets: Tilesets, gid: int, hexagonal: bool) -> tuple[float, ...]:
    art = tilesets.tile(gid & schema.TILE_BITS)
    across, down = bool(gid & schema.FLIPPED_ACROSS), bool(gid & schema.FLIPPED_DOWN)
    diagonal, rotation = bool(gid & schema.FLIPPED_DIAGONALLY), 0
    width, height = art.width, art.height
    if hexagonal:
        rotation = 60 * diagonal + 120 * bool(gid & schema.TURNED_120)
    elif diagonal:
        across, down, rotation, width, height = down, not across, 90, height, width
    nudge = art.tileset.tileoffset
    index = world.objects.sprite_index(art.name)
    # Upside down is mirrored, then half turned.
    turn = (rotation + 180 * down) % 360
    return index, nudge.x + width / 2, nudge.y - height / 2, across != down, turn


def laid_image(
    world: World, tilesets: Tilesets, layer: Layer, offset: tuple[float, float]
) -> Array:
    """An image layer is one tile, or as many as repeat across the world."""
    art = tilesets.picture(layer)

    def centres(start: float, size: int, repeats: bool, side: int) -> Array:
        start = np.floor(start + 0.5)
        edges = np.arange(-(-start % size), side, size) if repeats else np.array([start])
        return np.asarray(edges + size / 2)

    x = centres(offset[0], art.width, layer.repeatx, world.width)
    y = centres(offset[1], art.height, layer.repeaty, world.height)
    if len(x) * len(y) > limits.TILES:
        raise Error(f"its image repeats more than {limits.TILES:,} times")
    tiles = np.zeros((len(y), len(x)), TILE)
    tiles["sprite"], tiles["x"], tiles["y"] = world.objects.sprite_index(art.name), x, y[:, None]
    return tiles.ravel()
