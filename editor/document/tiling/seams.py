"""Whether two neighbouring tiles are parts of one picture, judged by the pixels at their seam."""

from dataclasses import dataclass

import numpy as np

from editor.document.artwork.art import turned, without_color
from editor.document.document import Document
from editor.document.tiling.tiles import look_pixels, look_sprite, look_turn
from renderer.model.arrays import Array, Pixels
from renderer.model.figure import OPAQUE

APART, SPLICED, CUT_TOGETHER = range(3)  # Spliced: both run on, though not so in their sheet.

_WIDEST_SPACING = 8
_OUTLINE = 70  # The brightest that a drawn outline is, on average.
_JUMP = 48  # A greater mean change of colour across a seam is the end of a picture.


@dataclass(frozen=True)
class Edge:
    own: Array  # The tile's outermost line of pixels.
    beyond: Array  # The line that follows it in the sheet.
    open: bool  # Whether the picture runs on there.


class Seams:
    def __init__(self, document: Document, looks: list[int]) -> None:
        self._document = document
        corners: dict[tuple[str, tuple[int, int]], list[tuple[int, int]]] = {}
        for look in looks:
            sprite = look_sprite(document, look)
            if sprite.region:
                corners.setdefault((sprite.image, sprite.region[2:]), []).append(sprite.region[:2])
        self._spacing = {key: _spacing(np.array(c), key[1]) for key, c in corners.items()}
        self.edges = [self._edges(look) for look in looks]  # Left, top, right and bottom.

    def between(self, first: int, second: int, axis: int) -> int:
        """How a look meets the one to its right, or with axis 1 the one below."""
        a, b = self.edges[first][axis + 2], self.edges[second][axis]
        if len(a.own) != len(b.own):
            return APART
        if np.array_equal(a.beyond, b.own) and np.array_equal(b.beyond, a.own):
            return CUT_TOGETHER if _overlap(a.own, b.own) > 0.3 else APART
        return SPLICED if a.open and b.open and _overlap(a.own, b.own) > 0.7 else APART

    def _edges(self, look: int) -> list[Edge]:
        framed = self._framed(look).astype(np.int16)
        framed *= framed[..., 3:] >= OPAQUE
        across, down = framed[1:-1].swapaxes(0, 1), framed[:, 1:-1]
        return [_edge(*lines[:3]) for lines in (across, down, across[::-1], down[::-1])]

    def _framed(self, look: int) -> Pixels:
        """A look, with a frame of the pixels that surround it in its sheet."""
        sprite = look_sprite(self._document, look)
        sheet = self._document.art.image(sprite.image)
        flip, rotation = look_turn(look)
        if sheet is None or sprite.region is None or rotation % 90:
            return np.pad(look_pixels(self._document, look), ((1, 1), (1, 1), (0, 0)))
        x, y, width, height = sprite.region
        gap = self._spacing[sprite.image, (width, height)]
        rows = np.r_[y - gap - 1, y : y + height, y + height + gap][:, None]
        columns = np.r_[x - gap - 1, x : x + width, x + width + gap]
        inside = (rows >= 0) & (rows < sheet.shape[0]) & (columns >= 0) & (columns < sheet.shape[1])
        framed = sheet[rows % sheet.shape[0], columns % sheet.shape[1]] * inside[..., None]
        framed = without_color(framed, sprite.color_key) if sprite.color_key else framed
        return np.asarray(turned(framed, flip, rotation))


def _spacing(corners: Array, size: tuple[int, int]) -> int:
    """The gap between a sheet's tiles: the least that puts all those in use on one grid."""
    offsets = corners - corners[0]
    gaps = (gap for gap in range(_WIDEST_SPACING + 1) if not (offsets % np.add(size, gap)).any())
    return next(gaps, 0)


def _overlap(a: Array, b: Array) -> float:
    first, second = a[:, 3] > 0, b[:, 3] > 0
    return int((first & second).sum()) / max(int((first | second).sum()), 1)


def _edge(beyond: Array, own: Array, inner: Array) -> Edge:
    both = (own[:, 3] > 0) & (beyond[:, 3] > 0)
    if both.sum() < 3 or _overlap(own, beyond) < 0.6:
        return Edge(own, beyond, False)
    outside, edge, inside = (line[both, :3] for line in (beyond, own, inner))
    outlined = edge.max(1).mean() < min(_OUTLINE, 0.7 * inside.max(1).mean())
    return Edge(own, beyond, not outlined and np.abs(edge - outside).mean() < _JUMP)
