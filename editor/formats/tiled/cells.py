"""The cells of a tile layer, in every encoding and compression."""

import base64
import zlib
from typing import NamedTuple

import numpy as np
import zstandard

from editor.document import limits
from editor.document.errors import Error
from editor.formats.tiled.schema import TILE_BITS, Chunk, Layer
from renderer.model.arrays import Array

DECLARED_CELLS = 8 * limits.TILES  # In all layers together, counting the empty ones.


class Cells(NamedTuple):
    """Those that hold a tile."""

    column: Array
    row: Array
    gid: Array


def chunks(layer: Layer) -> list[Chunk]:
    if layer.chunks:
        return layer.chunks
    blank = not (layer.data.strip() if isinstance(layer.data, str) else layer.data)
    return [] if blank else [Chunk(0, 0, layer.width, layer.height, layer.data)]


def read_cells(layer: Layer) -> Cells:
    parts = [np.zeros((3, 0), np.int64)]
    for chunk in chunks(layer):
        count = chunk.width * chunk.height
        gids = _decoded(layer, chunk.data, count)
        if len(gids) != count:
            raise Error(f"its data does not hold the {chunk.width} x {chunk.height} tiles declared")
        if np.count_nonzero(gids) > limits.TILES:
            raise Error(f"a world holds at most {limits.TILES:,} tiles")
        filled = np.flatnonzero(gids)
        filled = filled[gids[filled] & TILE_BITS > 0]
        row, column = np.divmod(filled, max(chunk.width, 1))
        parts.append(np.stack([column + chunk.x, row + chunk.y, gids[filled]]))
    return Cells(*np.concatenate(parts, axis=1))


def _decoded(layer: Layer, data: str | list[int], count: int) -> Array:
    if isinstance(data, list):
        return np.array(data, np.uint32)
    try:
        if layer.encoding != "base64":
            return np.array(data.strip().rstrip(",").split(","), np.uint32)
        packed = base64.b64decode(data)
        most = 4 * count + 4  # Never more is unpacked than shows that there is too much.
        if layer.compression == "zstd":
            packed = zstandard.ZstdDecompressor().stream_reader(packed).read(most)
        elif layer.compression:
            packed = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most)
        return np.frombuffer(packed, "<u4", len(packed) // 4)
    except (ValueError, OverflowError, zlib.error, zstandard.ZstdError) as error:
        raise Error(f"its data is damaged: {error}") from None
