"""Sparse planes of 16-bit values, in chunks that stay compressed until used."""

import threading
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial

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
_OVERVIEW_STEP = 16
_MOST_GATHERED = 1024  # Chunks that are laid side by side at once.

Cell = tuple[int, int]
Plane = tuple[int, str] | tuple[()]  # (layer, material) for paint; heights have the one plane ().


class _Codec(threading.local):
    """Setting one up takes a good part of a chunk's time, and threads cannot share it."""

    def __init__(self) -> None:
        self.compress = zstandard.ZstdCompressor(write_checksum=True).compress
        self.decompress = zstandard.ZstdDecompressor().decompress


_CODEC = _Codec()


class Chunk:
    """An immutable square of values."""

    __slots__ = ("_overview", "_packed", "_range", "_values", "side")

    def __init__(self, side: int, content: Array | bytes) -> None:
        self.side = side
        self._packed = content if isinstance(content, bytes) else None
        self._values = None if isinstance(content, bytes) else content
        self._range: tuple[int, int] | None = None
        self._overview: Array | None = None

    @property
    def values(self) -> Array:
        """As uint16. Do not write to them."""
        values = self._values
        return _unpacker(self.side)(self.packed) if values is None else values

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
            frame = _CODEC.compress(planes)
            self._packed = bytes(memoryview(frame))  # The frame sits in a worst-case buffer.
        assert self._packed is not None
        return self._packed

    @property
    def signed_range(self) -> tuple[int, int]:
        if self._range is None:
            signed = self.values.view(np.int16)
            self._range = int(signed.min()), int(signed.max())
        return self._range

    def sampled(self, rows: slice, columns: slice) -> Array:
        """As `values[rows, columns]`. Views from far off share a small copy, which is kept."""
        if (rows.start | rows.step | columns.start | columns.step) % _OVERVIEW_STEP:
            return self.values[rows, columns]
        if self._overview is None:
            self._overview = _overview(self.packed, self.side)
        return self._overview[_in_overview(rows), _in_overview(columns)]

    def compress(self) -> None:
        self._packed, self._values = self.packed, None


def inflate(packed: bytes, side: int) -> bytes:
    """A packed chunk's bytes, or an Error if it is damaged."""
    try:
        if zstandard.frame_content_size(packed) != 2 * side * side:
            raise Error("a chunk of ground has the wrong size")
        return _CODEC.decompress(packed)
    except zstandard.ZstdError as error:
        raise Error(f"a chunk of ground is damaged: {error}") from None


def all_sound(packs: list[bytes], side: int) -> bool:
    """Whether `inflate` takes every one. One call tries them all, and lets other threads run."""
    try:
        sized = all(zstandard.frame_content_size(packed) == 2 * side * side for packed in packs)
        if sized and packs:
            zstandard.ZstdDecompressor().multi_decompress_to_buffer([*packs])
    except zstandard.ZstdError:
        return False
    return sized


@cache
def _unpacker(side: int) -> Callable[[bytes], Array]:
    """Each size has its own cache, so that paint does not push out the far smaller heights."""
    return lru_cache(maxsize=1024 * CHUNK // side)(partial(_unpack, side=side))


def _unpack(packed: bytes, side: int) -> Array:
    low, high = np.frombuffer(inflate(packed, side), np.uint8).reshape(2, side, side)
    values: Array = (high.astype(np.uint16) << 8 | low) - _BIAS
    for axis in _DIFFERENCES:
        np.cumsum(values, axis, np.uint16, out=values)
    values.flags.writeable = False
    return values


def _overview(packed: bytes, side: int) -> Array:
    """The sums may be taken in any order, so all but the wanted rows are added up first."""
    planes = np.frombuffer(inflate(packed, side), np.uint8).reshape(2, side, side)
    between = planes[:, 1 : 1 - _OVERVIEW_STEP].reshape(2, -1, _OVERVIEW_STEP, side)
    low, high = np.concatenate([planes[:, :1], between.sum(2, np.uint16)], axis=1)
    values: Array = (high << 8) + low
    values[0] -= _BIAS
    values[1:] -= _BIAS * _OVERVIEW_STEP
    for axis in _DIFFERENCES:
        values.cumsum(axis, np.uint16, out=values)
    return values[:, ::_OVERVIEW_STEP].copy()


def _in_overview(run: slice) -> slice:
    unit = _OVERVIEW_STEP
    return slice(run.start // unit, run.stop // unit, run.step // unit)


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

    def read(self, plane: Plane, area: Rect, step: int = 1) -> Array:
        """Every `step`-th value of an area, from its corner on."""
        found = self.read_all(lambda other: other == plane, area, step)
        return found[plane] if found else _zeros(area, step)

    def read_all(
        self, wanted: Callable[[Plane], bool], area: Rect, step: int = 1
    ) -> dict[Plane, Array]:
        """As `read`, for each wanted plane that has a chunk in the area."""
        x0, y0, x1, y1 = area.pixels()
        found: dict[Plane, Array] = {}
        for cell in self.occupied(area):
            columns, chunk_columns = self._overlap(x0, x1, cell[0], step)
            rows, chunk_rows = self._overlap(y0, y1, cell[1], step)
            for plane, chunk in self.cells[cell].items():
                if wanted(plane):
                    if plane not in found:
                        found[plane] = _zeros(area, step)
                    found[plane][rows, columns] = chunk.sampled(chunk_rows, chunk_columns)
        return found

    def planes(self, area: Rect) -> set[Plane]:
        return {plane for cell in self.occupied(area) for plane in self.cells[cell]}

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
        if not x.size:
            return result
        side = self.side
        columns, rows = x // side, y // side
        left, top = int(columns.min()), int(rows.min())
        wide, tall = int(columns.max()) - left + 1, int(rows.max()) - top + 1
        if wide * tall > _MOST_GATHERED:
            first = columns < left + wide // 2 if wide > tall else rows < top + tall // 2
            for half in (first, ~first):
                result[half] = self.gather(plane, x[half], y[half])
            return result
        cells = (rows - top) * wide + (columns - left)
        squares, starts = [np.zeros((side, side), np.uint16)], np.zeros(wide * tall, np.intp)
        for cell in np.flatnonzero(np.bincount(cells.ravel())).tolist():
            if chunk := self.get(plane, (left + cell % wide, top + cell // wide)):
                starts[cell] = len(squares) * side * side
                squares.append(chunk.values)
        places = starts[cells] + (y - rows * side) * side + (x - columns * side)
        return np.asarray(np.concatenate(squares).take(places))

    def _overlap(self, start: int, stop: int, cell: int, step: int = 1) -> tuple[slice, slice]:
        """Where a run of samples meets a chunk: as a slice of the run, and of the chunk."""
        corner = cell * self.side
        first = max(-((start - corner) // step), 0)
        last = max(-((start - min(stop, corner + self.side)) // step), first)
        inside = start + first * step - corner
        return slice(first, last), slice(inside, inside + (last - first) * step, step)


def _zeros(area: Rect, step: int) -> Array:
    x0, y0, x1, y1 = area.pixels()
    return np.zeros((-((y0 - y1) // step), -((x0 - x1) // step)), np.uint16)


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

    @property
    def weight(self) -> int:
        return 500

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
