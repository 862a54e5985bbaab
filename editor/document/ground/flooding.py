"""The connected patch of one material about a point, found chunk by chunk."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from editor.document.document import Document
from editor.document.ground.coating import layer_chunks
from editor.document.ground.coats import coats
from editor.document.ground.cover import FULL, Covers
from editor.document.ground.lattice import Lattice, Patch
from editor.document.ground.splines import spline_cells, visible_ground_layers
from editor.document.progress import Progress
from editor.document.store.chunks import CHUNK, Cell, check_count
from editor.document.store.indexing import components
from renderer.model.arrays import Array
from renderer.model.rect import Rect

# The flood spreads through the core, where its material has the upper hand, and on into the fringe,
# where some still shows under a neighbour's soft edge. It never climbs from fringe back to core.
WALL, FRINGE, CORE = 0, 1, 2

_Place = tuple[int | slice, int | slice]
_ALL = slice(None)
# Each neighbour's offset, this chunk's pixels beside it, and its pixels beside this chunk.
_SIDES: tuple[tuple[int, int, _Place, _Place], ...] = (
    (-1, 0, (_ALL, 0), (_ALL, -1)),
    (1, 0, (_ALL, -1), (_ALL, 0)),
    (0, -1, (0, _ALL), (-1, _ALL)),
    (0, 1, (-1, _ALL), (0, _ALL)),
)


class Flood:
    def __init__(self, document: Document, layer: int, x: int, y: int) -> None:
        self._document, self._layer, self._start = document, layer, (x, y)
        self._lattice = Lattice.of_pixels(document)
        self._under_splines = spline_cells(document, layer)
        self._even: dict[tuple[tuple[str, bytes], ...], int | None] = {}
        self._reached: dict[Cell, Array | None] = {}  # Packed bits, or None for a whole chunk.

        # None stands for bare ground, which looks like the world's own where nothing lies between.
        lowest = visible_ground_layers(document)[:1] == [layer] and layer not in document.tiles
        bare = {None, document.settings.ground if lowest else None}
        here = coats(document, layer, Rect.sized(x, y, 1, 1))
        choices: list[set[str | None]] = [bare]
        choices += [{name} for name in here if name not in bare]
        self._names = max(choices, key=lambda names: int(_share(here, names).max()))
        self._enough = min(int(_share(here, self._names).max()), FULL // 2 + 1)

    def replaced(self, covers: Covers, material: str | None, weight: Array) -> Covers:
        """`covers` with the flooded material's share handed to another, or with None erased."""
        kept = weight == 0
        result = {
            name: cover * kept if name in self._names else cover for name, cover in covers.items()
        }
        if material is not None:
            result[material] = (
                result.get(material, np.uint16(0)) + _share(covers, self._names) * ~kept
            )
        return result

    def changes(self, material: str | None) -> bool:
        return material not in self._names or (material is None and len(self._names) > 1)

    def spread(self, progress: Progress) -> int:
        """Returns how many chunks it reached."""
        (column, x), (row, y) = (divmod(place, CHUNK) for place in self._start)
        columns, rows = self._lattice.bounds.scaled(1 / CHUNK).pixels()[2:]
        front: deque[tuple[Cell, _Place, Array | int]] = deque([((column, row), (y, x), CORE)])
        survey = lru_cache(maxsize=128)(self._survey)
        while front:
            cell, entry, level = front.popleft()
            wet = self._enter(cell, entry, level, survey)
            if wet is None:
                continue
            check_count(len(self._reached))
            progress(len(self._reached) / (columns * rows))
            for dx, dy, near, far in _SIDES:
                if 0 <= cell[0] + dx < columns and 0 <= cell[1] + dy < rows:
                    level = wet if isinstance(wet, int) else wet[near].copy()
                    if isinstance(level, int) or level.any():
                        front.append(((cell[0] + dx, cell[1] + dy), far, level))
        return len(self._reached)

    def patches(self) -> Iterator[Patch]:
        for cell, bits in self._reached.items():
            rows, columns = self._lattice.shape(cell)
            yield self._lattice.whole(cell, 1 if bits is None else _unpacked(bits)[:rows, :columns])

    def _enter(
        self,
        cell: Cell,
        entry: _Place,
        level: Array | int,
        survey: Callable[[Cell], tuple[Array, Array]],
    ) -> Array | int | None:
        """The kinds of the pixels that this newly floods, with WALL for the rest; None for none."""
        if cell in self._reached and self._reached[cell] is None:
            return None
        if (kind := self._even_kind(cell)) is not None:
            if WALL < kind <= (level if isinstance(level, int) else level.max()):
                self._reached[cell] = None
                return kind
            return None
        kinds, labels = survey(cell)
        bits = self._reached.get(cell)
        dry = kinds > WALL if bits is None else (kinds > WALL) & ~_unpacked(bits)
        seeds = labels[entry][dry[entry] & (kinds[entry] <= level)]
        if not seeds.size:
            return None
        chosen = np.zeros(labels.max() + 1, bool)
        chosen[seeds] = True
        core = np.pad(chosen[labels] & (kinds == CORE), 1)
        beside = core[:-2, 1:-1] | core[2:, 1:-1] | core[1:-1, :-2] | core[1:-1, 2:]
        chosen[labels[beside & dry & (kinds == FRINGE)]] = True
        wet = chosen[labels]
        self._reached[cell] = np.packbits(wet) | (0 if bits is None else bits)
        flooded: Array = kinds * wet
        return flooded

    def _even_kind(self, cell: Cell) -> int | None:
        """The kind of a chunk that is the same all over."""
        if cell in self._under_splines:
            return None
        chunks = layer_chunks(self._document.coverage, self._layer, cell)
        key = tuple((name, chunk.packed) for name, chunk in chunks.items())
        if key not in self._even:
            kinds = self._kinds({name: chunk.values for name, chunk in chunks.items()})
            self._even[key] = int(kinds.max()) if kinds.min() == kinds.max() else None
        return self._even[key]

    def _survey(self, cell: Cell) -> tuple[Array, Array]:
        square = Rect.sized(*cell, 1, 1).scaled(CHUNK)
        kinds = self._kinds(coats(self._document, self._layer, square))
        kinds = np.broadcast_to(kinds, (CHUNK, CHUNK)).copy()
        rows, columns = self._lattice.shape(cell)
        kinds[rows:], kinds[:, columns:] = WALL, WALL
        return kinds, _regions(kinds)

    def _kinds(self, covers: Covers) -> Array:
        share = _share(covers, self._names)
        kinds: Array = (share > 0).astype(np.uint8) + (share >= self._enough)
        return kinds


def _share(covers: Covers, names: set[str | None]) -> Array:
    nothing = np.zeros((), np.uint16)
    if None in names:
        return FULL - sum((cover for name, cover in covers.items() if name not in names), nothing)
    return sum((cover for name, cover in covers.items() if name in names), nothing)


def _unpacked(bits: Array) -> Array:
    return np.unpackbits(bits).reshape(CHUNK, CHUNK).view(bool)


def _regions(kinds: Array) -> Array:
    """One label for each connected region of one kind: a union-find over the runs along rows."""
    starts = np.ones(kinds.shape, bool)
    starts[:, 1:] = kinds[:, 1:] != kinds[:, :-1]
    runs = starts.cumsum(dtype=np.int32).reshape(kinds.shape) - 1
    joined = (kinds[1:] == kinds[:-1]) & (starts[1:] | starts[:-1])
    labels: Array = components(runs[-1, -1] + 1, runs[:-1][joined], runs[1:][joined])[runs]
    return labels
