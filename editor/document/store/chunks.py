"""Sparse planes of 16-bit values, in chunks that stay compressed until used."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import zstandard

from editor.document import limits
from editor.document.errors import Error
from editor.document.store.events import GroundChanged
from editor.document.store.history import History
from renderer.model.arrays import Array
from renderer.model.rect import Rect

CHUNK = 256  # A chunk's side in world pixels.

# Differences along these axes leave a soft brush's slopes near zero, which halves their size.
_DIFFERENCES = (1, 1, 0)
_BIAS = np.uint16(128)  # Small differences of either sign then have no high byte.

Cell = tuple[int, int]
Plane = tuple[int, str] | tuple[()]  # (layer, material) for paint; heights have the one plane ().


class Chunk:
    """An immutable square of values."""

    __slots__ = ("_packed", "_range", "_values", "side")

    def __init__(self, side: int, content: Array | bytes) -> None:
        self.side = side
        self._packed = content if isinstance(content, bytes) else None
        self._values = None if isinstance(content, bytes) else content
        self._range: tuple[int, int] | None = None

    @property
    def values(self) -> Array:
        """As uint16. Do not write to them."""
        values = self._values
        return _unpack(self.packed, self.side) if values is None else values

    @property
    def packed(self) -> bytes:
        """Differences of differences, low bytes then high bytes, in one Zstandard frame."""
        values = self._values
        if self._packed is None and values is not None:
            steps = values
            for axis in _DIFFERENCES:
                steps = np.diff(steps, axis=axis, prepend=np.uint16(0))
            steps += _BIAS
            planes = steps.astype(np.uint8).tobytes() + (steps >> 8).astype(np.uint8).tobytes()
            frame = zstandard.ZstdCompressor(write_checksum=True).compress(planes)
            self._packed = bytes(memoryview(frame))  # The frame sits in a worst-case buffer.
        assert self._packed is not None
        return self._packed

    @property
    def signed_range(self) -> tuple[int, int]:
        if self._range is None:
            signed = self.values.view(np.int16)
            self._range = int(signed.min()), int(signed.max())
        return self._range

    def compress(self) -> None:
        self._packed, self._values = self.packed, None


def inflate(packed: bytes, side: int) -> bytes:
    """A packed chunk's bytes, or an Error if it is damaged."""
    try:
        if zstandard.frame_content_size(packed) != 2 * side * side:
            raise Error("a chunk of ground has the wrong size")
        return zstandard.decompress(packed)
    except zstandard.ZstdError as error:
        raise Error(f"a chunk of ground is damaged: {error}") from None


@lru_cache(maxsize=1024)
def _unpack(packed: bytes, side: int) -> Array:
    low, high = np.frombuffer(inflate(packed, side), np.uint8).reshape(2, side, side)
    values: Array = (high.astype(np.uint16) << 8 | low) - _BIAS
    for axis in _DIFFERENCES:
        np.cumsum(values, axis, np.uint16, out=values)
    values.flags.writeable = False
    return values


def check_count(chunks: int) -> None:
    if chunks > limits.CHUNKS:
        raise Error(f"a world holds at most {limits.CHUNKS:,} chunks of ground, {CHUNK} px square")


class Chunks:
    """Planes that share one grid. A missing chunk is all zero. Positions count values."""

    def __init__(self, name: str, side: int, history: History) -> None:
        self.name, self.side = name, side
        self.cells: dict[Cell, dict[Plane, Chunk]] = {}
        self.count = self.version = 0
        self._history = history

    def __iter__(self) -> Iterator[tuple[Plane, Cell, Chunk]]:
        for cell, planes in self.cells.items():
            for plane, chunk in planes.items():
                yield plane, cell, chunk

    def __bool__(self) -> bool:
        return bool(self.cells)

    def get(self, plane: Plane, cell: Cell) -> Chunk | None:
        return self.cells.get(cell, {}).get(plane)

    def store(self, plane: Plane, cell: Cell, chunk: Chunk | None) -> None:
        """Sets a chunk with no history and no event, as readers of files do."""
        planes = self.cells.setdefault(cell, {})
        self.count += (chunk is not None) - (planes.pop(plane, None) is not None)
        if chunk is not None:
            planes[plane] = chunk
        if not planes:
            del self.cells[cell]
        self.version += 1

    def put(self, plane: Plane, cell: Cell, chunk: Chunk | None, area: Rect | None = None) -> None:
        """Replaces a chunk, of which only `area` differs. Call inside a history step."""
        self._history.apply(ReplaceChunk(self, plane, cell, chunk, area))
        check_count(self.count)

    def occupied(self, area: Rect) -> list[Cell]:
        if area.area < len(self.cells) * self.side**2:
            return [cell for cell in area.cells(self.side) if cell in self.cells]
        x0, y0, x1, y1 = area.scaled(1 / self.side).pixels()
        return [(x, y) for x, y in self.cells if x0 <= x < x1 and y0 <= y < y1]

    def planes(self, area: Rect) -> set[Plane]:
        return {plane for cell in self.occupied(area) for plane in self.cells[cell]}

    def read(self, plane: Plane, area: Rect, step: int = 1) -> Array:
        """Every `step`-th value of an area, from its corner on."""
        x0, y0, x1, y1 = area.pixels()
        result = np.zeros((-((y0 - y1) // step), -((x0 - x1) // step)), np.uint16)
        for cell in self.occupied(area):
            if chunk := self.cells[cell].get(plane):
                columns, chunk_columns = self._overlap(x0, x1, cell[0], step)
                rows, chunk_rows = self._overlap(y0, y1, cell[1], step)
                result[rows, columns] = chunk.values[chunk_rows, chunk_columns]
        return result

    def write(self, plane: Plane, x: int, y: int, values: Array) -> None:
        """Call inside a history step."""
        area = Rect.sized(x, y, values.shape[1], values.shape[0])
        for cell in area.cells(self.side):
            columns, chunk_columns = self._overlap(x, x + values.shape[1], cell[0])
            rows, chunk_rows = self._overlap(y, y + values.shape[0], cell[1])
            old = self.get(plane, cell)
            new = old.values.copy() if old else np.zeros((self.side, self.side), np.uint16)
            if not np.array_equal(new[chunk_rows, chunk_columns], values[rows, columns]):
                new[chunk_rows, chunk_columns] = values[rows, columns]
                self.put(plane, cell, Chunk(self.side, new) if new.any() else None, area)

    def gather(self, plane: Plane, x: Array, y: Array) -> Array:
        """The values at scattered whole positions."""
        result = np.zeros(x.shape, np.uint16)
        x, y = x.ravel(), y.ravel()
        cells = (y // self.side << 32) + x // self.side
        order = np.argsort(cells)
        for group in np.split(order, np.flatnonzero(np.diff(cells[order])) + 1) if len(x) else ():
            cell = int(x[group[0]]) // self.side, int(y[group[0]]) // self.side
            if chunk := self.get(plane, cell):
                result.flat[group] = chunk.values[y[group] % self.side, x[group] % self.side]
        return result

    def _overlap(self, start: int, stop: int, cell: int, step: int = 1) -> tuple[slice, slice]:
        """Where a run of samples meets a chunk: as a slice of the run, and of the chunk."""
        corner = cell * self.side
        first = max(-((start - corner) // step), 0)
        last = max(-((start - min(stop, corner + self.side)) // step), first)
        inside = start + first * step - corner
        return slice(first, last), slice(inside, inside + (last - first) * step, step)


@dataclass
class ReplaceChunk:
    chunks: Chunks
    plane: Plane
    cell: Cell
    chunk: Chunk | None
    area: Rect | None

    @property
    def target(self) -> Hashable:
        return self.chunks.name, self.plane, self.cell

    def swap(self) -> GroundChanged:
        after, self.chunk = self.chunk, self.chunks.get(self.plane, self.cell)
        self.chunks.store(self.plane, self.cell, after)
        region = Rect.sized(*self.cell, 1, 1).scaled(CHUNK)
        if self.area:  # It holds for this first swap only: later dabs may share this edit.
            region, self.area = region.clipped(self.area.scaled(CHUNK / self.chunks.side)), None
        return GroundChanged(self.chunks.name, region)

    def settle(self) -> None:
        if chunk := self.chunks.get(self.plane, self.cell):
            chunk.compress()
