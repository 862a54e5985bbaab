"""Tile art: sprites laid on a ground layer, in the order that they are drawn."""

from weakref import WeakKeyDictionary

import numpy as np
from PIL import Image

from editor.document.artwork.art import turned
from editor.document.document import Document
from editor.document.records import Sprite
from editor.document.store.events import ArtChanged, Change, RecordChanged
from editor.document.store.indexing import runs
from renderer.model.arrays import Array, Pixels
from renderer.model.instances import touching
from renderer.model.rect import Rect

# `sprite` indexes Objects.sprite_names. (x, y) is the centre; the flip comes before the rotation.
TILE = np.dtype([("sprite", "i4"), ("x", "f4"), ("y", "f4"), ("flip", "?"), ("rotation", "f4")])
TILE_GROUP = "Tiles"  # The group of the sprites that tiles are drawn with.

_BIN = 128
_BINS_IN_ROW = 1 << 15  # Enough for every legal coordinate.
_LARGE = 512  # Larger tiles are always looked at, and do not widen every search.
_VISIBLE, _OPAQUE = 1 << 24, 255 << 24  # As little-endian words, pixels order by their alpha.


def looks(tiles: Array) -> Array:
    """One number for each tile, equal where the sprite, the flip and the turn are."""
    turn = np.rint(tiles["rotation"]).astype(np.int64) % 360
    numbers: Array = (tiles["sprite"].astype(np.int64) * 360 + turn) * 2 + tiles["flip"]
    return numbers


def look_sprite(document: Document, look: int) -> Sprite:
    return document.sprite(document.objects.sprite_names[look // 720])


def look_turn(look: int) -> tuple[bool, int]:
    """Its flip and its rotation."""
    return bool(look % 2), look % 720 // 2


def look_pixels(document: Document, look: int) -> Pixels:
    pixels = document.art.pixels(look_sprite(document, look))
    return np.asarray(turned(pixels, *look_turn(look))) if look % 720 else pixels


class Mosaic:
    """One layer's tiles, indexed by place, with each distinct look drawn once."""

    def __init__(self, document: Document, tiles: Array) -> None:
        self.tiles = tiles
        numbers = looks(tiles)
        distinct = np.unique(numbers)
        self._look = np.searchsorted(distinct, numbers).astype(np.int32)
        images = [look_pixels(document, look) for look in distinct.tolist()]
        self._words = np.concatenate([image.ravel() for image in images]).view("<u4")
        sizes = np.array([image.shape[1::-1] for image in images], np.int32)
        self._starts = np.cumsum(sizes.prod(1)) - sizes.prod(1)

        size = sizes[self._look].T
        corner = np.floor(np.stack([tiles["x"], tiles["y"]]) - size / 2 + 0.5).astype(np.int32)
        self.bounds = np.array([*corner, *corner + size])  # Rows of x0, y0, x1 and y1.

        large = size.max(0) > _LARGE
        column, row = corner // _BIN
        bins = np.where(large, np.iinfo(np.int32).min, row * _BINS_IN_ROW + column)
        self._by_bin = np.argsort(bins, kind="stable")
        self._bins = bins[self._by_bin]
        self._large = self._by_bin[: large.sum()]
        self._reach = int(size[:, ~large].max(initial=0))

    def _sampled(self, area: Rect, step: int) -> Array:
        """The indices, in drawing order, of the tiles in an area that a sample may fall on."""
        x0, y0, x1, y1 = area.pixels()
        rows = np.arange((y0 - self._reach) // _BIN, y1 // _BIN + 1, dtype=np.int32) * _BINS_IN_ROW
        starts = np.searchsorted(self._bins, rows + (x0 - self._reach) // _BIN)
        counts = np.searchsorted(self._bins, rows + x1 // _BIN, "right") - starts

        def hit(bounds: Array) -> Array:
            left, top, right, bottom = bounds
            across = (x0 + step // 2 - left) & (step - 1) < right - left
            down = (y0 + step // 2 - top) & (step - 1) < bottom - top
            return np.flatnonzero(across & down & touching(bounds, area))

        if counts.sum() > len(self.tiles) / 4:  # Cheaper than gathering and sorting so many.
            return hit(self.bounds)
        near = np.concatenate([self._by_bin[runs(starts, counts)], self._large])
        return np.sort(near[hit(self.bounds.take(near, axis=1))])

    def sample(self, area: Rect, step: int) -> Image.Image | None:
        """The pixel in the middle of each square of `step`, with no loop over tiles."""
        x0, y0, x1, y1 = area.pixels()
        size = np.array([[x1 - x0], [y1 - y0]]) // step
        first_sample = np.array([[x0], [y0]]) + step // 2
        near = self._sampled(area, step)
        bounds = self.bounds.take(near, axis=1)
        low, high = (np.clip(-((first_sample - e) // step), 0, size) for e in np.split(bounds, 2))
        columns, rows = high - low
        rows *= columns > 0
        if not rows.any():
            return None

        # Each tile gives a run of samples on each of its rows.
        pitch = bounds[2] - bounds[0]
        inside = first_sample + low * step - bounds[:2]
        source = self._starts[self._look[near]] + inside[1] * pitch + inside[0]
        tile, row = np.repeat(np.arange(len(near)), rows), runs(np.zeros_like(rows), rows)
        words = self._words[runs(source[tile] + row * step * pitch[tile], columns[tile], step)]
        places = runs((low[1, tile] + row) * size[0] + low[0, tile], columns[tile])
        return _composite(words, places, int(size[0, 0]), int(size[1, 0]))


def _composite(words: Array, places: Array, width: int, height: int) -> Image.Image:
    """Peels fragments from the top down, until each pixel is opaque or has none left."""
    canvas = None
    left = words >= _VISIBLE
    while canvas is None or left.any():
        if not left.all():
            words, places = words[left], places[left]
        sheet = np.zeros(width * height, "<u4")
        sheet[places] = words  # Where places repeat, numpy keeps the last.
        beneath = Image.fromarray(sheet.view(np.uint8).reshape(height, width, 4))
        canvas = beneath if canvas is None else Image.alpha_composite(beneath, canvas)
        if np.count_nonzero(sheet) == len(words):
            break
        order = np.arange(len(words))
        top = np.empty(len(sheet), np.intp)
        top[places] = order
        left = (top[places] != order) & (np.asarray(canvas).view("<u4").ravel()[places] < _OPAQUE)
    return canvas


class _Mosaics(dict[int, Mosaic]):
    def notice(self, change: Change) -> None:
        edited = isinstance(change, RecordChanged) and change.table == "sprites" and change.before
        if edited or isinstance(change, ArtChanged):
            self.clear()


_MOSAICS: WeakKeyDictionary[Document, _Mosaics] = WeakKeyDictionary()


def mosaic(document: Document, layer: int) -> Mosaic | None:
    """Kept until the layer's tiles or their art change."""
    tiles = document.tiles.get(layer)
    if tiles is None or not len(tiles):
        return None
    if document not in _MOSAICS:
        _MOSAICS[document] = _Mosaics()
        document.changed.connect(_MOSAICS[document].notice)
    known = _MOSAICS[document]
    if layer not in known or known[layer].tiles is not tiles:
        known[layer] = Mosaic(document, tiles)
    return known[layer]


def draw_tiles(document: Document, layer: int, area: Rect, step: int = 1) -> Pixels | None:
    """A layer's tiles over a whole-pixel area, shrunk by a power of two, if it has any there."""
    tiles = mosaic(document, layer)
    samples = min(step, 2)  # Along each side of a pixel of the result.
    image = tiles.sample(area, step // samples) if tiles else None
    return None if image is None else np.asarray(image.reduce(samples))
