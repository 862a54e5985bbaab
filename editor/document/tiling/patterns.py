"""Finds patterns in a world's tiles: the tiles that make one thing, and where they recur."""

import re
from functools import cached_property
from typing import NamedTuple

import numpy as np

from editor.document.document import Document
from editor.document.store.indexing import components, ranges
from editor.document.tiling.seams import APART, CUT_TOGETHER, Seams
from editor.document.tiling.tiles import TILE, look_pixels, looks, mosaic
from renderer.model.arrays import Array
from renderer.model.figure import OPAQUE
from renderer.model.instances import touching
from renderer.model.rect import Rect

GAMEPLAY_LAYER = re.compile("collision", re.IGNORECASE)  # Its tiles are marks, and not art.
OVERHEAD_LAYER = re.compile("above|over|foreground|roof|collision", re.IGNORECASE)

_MOST_CELLS = 16  # Along a side of one thing.
_LEAST_ROOF = 10  # Tiles.
_TALLEST_WALL = 5  # Cells.
_LEAST_ON_MAP = 0.3  # Of a pattern's tiles, where the map's edge cuts it.


class Occurrences(NamedTuple):
    shift: Array  # (n, 2): from the pattern to each occurrence.
    tiles: Array  # (n, pieces): indices into the tiling, or -1 beyond the map's edge.


class Tiling:
    """The tiles of some layers as one array in drawing order. Stale once any of them changes."""

    def __init__(self, document: Document, layers: list[int] | None = None) -> None:
        """By default, of the layers of art that show."""
        self._document = document
        if layers is None:
            layers = [
                key
                for key, layer in document.layers.items()
                if layer.visible and not GAMEPLAY_LAYER.search(layer.name)
            ]
        mosaics = {key: mosaic(document, key) for key in document.layer_order() if key in layers}
        filled = {key: found for key, found in mosaics.items() if found}
        self.layers = list(filled)
        self.tiles = np.concatenate([np.zeros(0, TILE), *(m.tiles for m in filled.values())])
        self.bounds = np.hstack([np.zeros((4, 0), np.int32), *(m.bounds for m in filled.values())])
        self.rank = np.repeat(np.arange(len(filled)), [len(m.tiles) for m in filled.values()])
        self.looks = looks(self.tiles)
        self.left = np.ones(len(self.tiles), bool)  # Those that no pattern has claimed.

    def find(self, pattern: Array) -> Occurrences:
        """Every place where unclaimed tiles lie as the pattern's do, on whichever layers."""
        wanted = looks(pattern)
        offsets = _half_pixels(pattern)
        pool = np.flatnonzero(np.isin(self.looks, wanted) & self.left)
        by_look = {look: pool[self.looks[pool] == look] for look in set(wanted.tolist())}
        places = {look: _place(*_half_pixels(self.tiles[own])) for look, own in by_look.items()}
        # Each tile votes for the shift that would make it each piece of its look.
        pieces = list(zip(wanted.tolist(), _place(*offsets).tolist(), strict=True))
        votes = [places[look] - place for look, place in pieces]
        shifts, counts = np.unique(np.concatenate(votes), return_counts=True)
        shifts = shifts[counts >= _LEAST_ON_MAP * len(pattern)]
        shift = np.stack(_unplace(shifts), axis=1) / 2
        x, y = pattern["x"] + shift[:, :1], pattern["y"] + shift[:, 1:]
        off_map = (x < 0) | (y < 0) | (x > self._document.width) | (y > self._document.height)
        tiles = np.full(off_map.shape, -1)
        for piece, ((look, _), vote) in enumerate(zip(pieces, votes, strict=True)):
            _, rows, voters = np.intersect1d(shifts, vote, return_indices=True)
            tiles[rows, piece] = by_look[look][voters]
        whole = ((tiles >= 0) | off_map).all(1)
        shift, tiles = shift[whole], tiles[whole]
        if len(by_look) < len(pattern):
            apart = _first_come(tiles)
            shift, tiles = shift[apart], tiles[apart]
        return Occurrences(shift, tiles)

    def claim(self, pattern: Array) -> Occurrences:
        found = self.find(pattern)
        self.left[found.tiles[found.tiles >= 0]] = False
        return found

    def at(self, x: float, y: float) -> int | None:
        """The top tile that shows at a point."""
        x, y = int(x // 1), int(y // 1)
        for tile in np.flatnonzero(touching(self.bounds, Rect.sized(x, y, 1, 1)))[::-1]:
            x0, y0 = self.bounds[:2, tile]
            pixels = look_pixels(self._document, int(self.looks[tile]))
            if pixels[y - y0, x - x0, 3] >= OPAQUE:
                return int(tile)
        return None

    def thing_at(self, x: float, y: float) -> Array:
        """The indices of the tiles of the thing that shows at a point. The floor is no thing."""
        tile = self.at(x, y)
        if tile is None or self.floor[tile]:
            return np.zeros(0, np.intp)
        return np.flatnonzero(self.things == self.things[tile])

    def things_in(self, area: Rect) -> Array:
        """The tiles of the things that lie mostly in an area, or failing that its top tiles."""
        x, y = self.tiles["x"], self.tiles["y"]
        inside = touching(np.stack([x, y, x, y]), area)
        share = np.bincount(self.things, inside) / np.maximum(np.bincount(self.things), 1)
        whole = (share[self.things] > 0.5) & ~self.floor
        if np.count_nonzero(whole & self.overhead) >= _LEAST_ROOF:
            # A house's walls are often drawn on the floor, where they differ from what is around.
            reach = area.grown(3 * self._document.settings.grid)
            around = touching(np.stack([x, y, x, y]), reach) & ~inside
            whole |= inside & ~np.isin(self.looks, self.looks[around & ~whole & ~self._walls])
        top = inside & (self.rank == self.rank[inside].max(initial=0))
        return np.flatnonzero(whole if whole.any() else top)

    @cached_property
    def floor(self) -> Array:
        """The lowest of several layers; of a lone layer, the tiles that fill their cell."""
        if len(self.layers) > 1:
            lowest: Array = self.rank == 0
            return lowest
        distinct = np.unique(self.looks).tolist()
        filled = [look for look in distinct if look_pixels(self._document, look)[..., 3].all()]
        return np.isin(self.looks, filled)

    @cached_property
    def things(self) -> Array:
        """For each tile, the least index among those that make one picture with it.

        Splices hold a stretched house together. They are ignored where they would make something
        that sprawls, such as a fence, a road or a cliff.
        """
        first, second, _, kind = self._links
        compact, _ = self._extents(components(len(self.tiles), first, second))
        kept = (kind == CUT_TOGETHER) | compact[first]
        first, second = first[kept], second[kept]
        compact, cells = self._extents(components(len(self.tiles), first, second))
        kept = (compact | (cells <= _MOST_CELLS / 3))[first]
        return components(len(self.tiles), first[kept], second[kept])

    def _extents(self, groups: Array) -> tuple[Array, Array]:
        """For each tile, whether its group is compact, and how many cells long it is."""
        low, high = self.bounds[:2].copy(), self.bounds[2:].copy()
        for axis in range(2):
            np.minimum.at(low[axis], groups, self.bounds[axis])
            np.maximum.at(high[axis], groups, self.bounds[axis + 2])
        covered = np.bincount(groups, (self.bounds[2:] - self.bounds[:2]).prod(0), len(groups))
        short, long = np.sort(high - low, axis=0) / self._document.settings.grid
        compact = (covered > 0.6 * (high - low).prod(0)) & (long < 3.5 * short)
        return (compact & (short > 1) & (long <= _MOST_CELLS))[groups], long[groups]

    @cached_property
    def ground_colors(self) -> Array:
        """As words: the colours of the commonest tile that fills its cell."""
        distinct, counts = np.unique(self.looks, return_counts=True)
        for look in distinct[np.argsort(-counts)].tolist():
            if (pixels := look_pixels(self._document, look))[..., 3].all():
                return np.unique(np.ascontiguousarray(pixels).view("<u4"))
        return np.zeros(0, "<u4")

    @cached_property
    def overhead(self) -> Array:
        """Whether each tile is on a layer that a game draws over its characters."""
        names = [self._document.layers[key].name for key in self.layers]
        return np.array([bool(OVERHEAD_LAYER.search(name)) for name in names], bool)[self.rank]

    @cached_property
    def _walls(self) -> Array:
        """Whether each tile's look is hardly seen but a few cells below something overhead."""
        places = _place(*_half_pixels(self.tiles))
        drops = np.arange(_TALLEST_WALL + 1) * 2 * self._document.settings.grid
        sheltered = np.isin(places, places[self.overhead, None] + _place(0 * drops, drops))
        look = np.unique(self.looks, return_inverse=True)[1]
        return np.asarray(np.bincount(look, sheltered) > 0.75 * np.bincount(look))[look]

    @cached_property
    def loose_ends(self) -> Array:
        """(tiles, 4): whether its picture runs on past its thing: left, up, right and down."""
        seams, look = self._seams
        is_open = np.array([[edge.open for edge in edges] for edges in seams.edges], bool)
        loose = np.zeros((len(self.tiles), 4), bool)
        loose[~self.floor] = is_open.reshape(-1, 4)[look]
        first, second, axis, _ = self._links[:, np.equal(*self.things[self._links[:2]])]
        loose[first, axis + 2] = loose[second, axis] = False
        return loose

    @cached_property
    def _seams(self) -> tuple[Seams, Array]:
        """With each raised tile's look, as they number them."""
        distinct, look = np.unique(self.looks[~self.floor], return_inverse=True)
        return Seams(self._document, distinct.tolist()), look

    @cached_property
    def _links(self) -> Array:
        """Rows of: a tile, the tile that it runs on into, along which axis, and how."""
        raised = np.flatnonzero(~self.floor)
        seams, look = self._seams
        count = len(seams.edges)
        x0, y0, x1, y1 = self.bounds[:, raised]
        links = []
        for axis, next_corner in enumerate((_place(x1, y0), _place(x0, y1))):
            first, second = _equal_pairs(next_corner, _place(x0, y0))
            pairs, pair = np.unique(look[first] * count + look[second], return_inverse=True)
            kinds = [seams.between(both // count, both % count, axis) for both in pairs.tolist()]
            kind = np.array(kinds, int)[pair]
            # An edge that meets its neighbour from the sheet is spliced to nothing else.
            sure = kind == CUT_TOGETHER
            free = ~np.isin(first, first[sure]) & ~np.isin(second, second[sure])
            every = np.stack([raised[first], raised[second], np.full(len(kind), axis), kind])
            links.append(every[:, sure | (kind != APART) & free])
        return np.hstack(links)


def _half_pixels(tiles: Array) -> Array:
    return np.asarray(np.rint(np.stack([tiles["x"], tiles["y"]]) * 2), np.int64)


def _place(x: Array, y: Array) -> Array:
    """One number for a whole position. Places subtract as their positions do."""
    return np.asarray((y.astype(np.int64) << 32) + x)


def _unplace(places: Array) -> tuple[Array, Array]:
    y = (places + (1 << 31)) >> 32
    return places - (y << 32), y


def _equal_pairs(left: Array, right: Array) -> tuple[Array, Array]:
    """The indices of every pair of equal values."""
    order = np.argsort(right)
    starts, stops = right[order].searchsorted(left), right[order].searchsorted(left, "right")
    owners, places = ranges(starts, stops)
    return owners, order[places]


def _first_come(tiles: Array) -> Array:
    """Which rows remain, when each tile goes to the first row that can have all of its own."""
    taken: set[int] = set()
    kept = np.zeros(len(tiles), bool)
    for index in np.argsort((tiles < 0).sum(1), kind="stable").tolist():
        own = set(tiles[index].tolist()) - {-1}
        if taken.isdisjoint(own):
            taken |= own
            kept[index] = True
    return kept
