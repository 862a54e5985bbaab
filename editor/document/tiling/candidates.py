"""The patterns of tiles that are worth standing up, and the sprite that each would become."""

import re
from dataclasses import dataclass, replace

import numpy as np

from editor.document.artwork.guessing import guess_sprite
from editor.document.document import Document
from editor.document.fields import changed
from editor.document.records import Piece, Sprite
from editor.document.tiling.patterns import Tiling
from editor.document.tiling.tiles import look_pixels, look_sprite, look_turn, looks
from renderer.model.arrays import Array, Pixels
from renderer.model.figure import OPAQUE, Shape

STOOD_GROUP = "Stood up"

_GROUND_LAYER = re.compile("(?<!fore)ground|floor|terrain|water", re.IGNORECASE)
_MOST_PATTERNS = 400


@dataclass(frozen=True, eq=False)
class Candidate:
    tiles: Array  # One occurrence, as TILE rows in drawing order.
    pixels: Pixels
    shape: Shape  # A guess.
    bounds: Array  # (n, 4): x0, y0, x1 and y1 of every occurrence.
    likely: bool  # Whether it looks like something that stands.

    @property
    def count(self) -> int:
        return len(self.bounds)


def pieces_of(document: Document, pattern: Array) -> tuple[tuple[Piece, ...], Array]:
    """A pattern as the pieces of a sprite, and where that sprite's top left lies."""
    numbers = looks(pattern).tolist()
    sizes = np.array([look_pixels(document, look).shape[1::-1] for look in numbers])
    centres = np.stack([pattern["x"], pattern["y"]], axis=1).astype(float)
    corner = (centres - sizes / 2).min(0)
    pieces = []
    for look, (x, y) in zip(numbers, (centres - corner).tolist(), strict=True):
        tile = look_sprite(document, look)
        height, width = document.art.pixels(tile).shape[:2]
        region = tile.region or (0, 0, width, height)
        pieces.append(Piece(tile.image, region, x, y, *look_turn(look), tile.color_key))
    return tuple(pieces), corner


def guess_shape(pixels: Pixels, grid: int) -> Shape:
    """Walls fill their cells to the sides; a box is a large thing with a wide, square base."""
    solid = pixels[..., 3] >= OPAQUE
    widths = solid.sum(1)[solid.any(1)]
    if not len(widths):
        return "flat"
    squat = np.median(widths[-max(len(widths) // 6, 1) :]) > 0.75 * widths.max()
    if squat and min(len(widths), widths.max()) > 2.2 * grid:
        return "box"
    runs_on = widths.max() > 2 * len(widths) or max(
        solid[:, 0].sum(), solid[:, -1].sum()
    ) > 0.6 * len(widths)
    return "flat" if runs_on else "round"


def standing(document: Document, sprite: Sprite, shape: Shape | None) -> Sprite:
    """A sprite of tile art, given a shape and the foot and depth that suit it."""
    guessed = guess_sprite(document.art, sprite, shape)
    return changed(guessed, "sprite", smooth=not document.settings.pixel_art)


def describe(document: Document, tiling: Tiling, tiles: Array, claim: bool = False) -> Candidate:
    """The candidate that some of a tiling's tiles make."""
    # A tile that lies on two layers at once counts once, or it would be doubled everywhere.
    tiles = tiles[np.sort(np.unique(tiling.tiles[tiles], return_index=True)[1])]
    pattern = tiling.tiles[tiles]
    pieces, corner = pieces_of(document, pattern)
    pixels = document.art.pixels(Sprite(pieces=pieces))
    corners = (tiling.claim if claim else tiling.find)(pattern).shift + corner
    bounds = np.hstack([corners, corners + pixels.shape[1::-1]])
    shape = guess_shape(pixels, document.settings.grid)
    return Candidate(pattern, pixels, shape, bounds, _stands(document, tiling, tiles, pixels))


def find_candidates(document: Document, tiling: Tiling) -> list[Candidate]:
    """The likely ones first, and of those the ones that cover the most."""
    found = [describe(document, tiling, tiles, claim=True) for tiles in _distinct_things(tiling)]
    tiling.left[:] = True
    found = [candidate for candidate in found if candidate.count]
    # What the map's author cut short or painted over stands as the whole thing does.
    wholes = [set(looks(c.tiles).tolist()) for c in found if c.likely]
    for index, candidate in enumerate(found):
        own = set(looks(candidate.tiles).tolist())
        if any(own < whole and 2 * len(own) >= len(whole) for whole in wholes):
            found[index] = replace(candidate, likely=True)
    return sorted(found, key=lambda c: (not c.likely, -c.count * c.pixels.size))


def _distinct_things(tiling: Tiling) -> list[Array]:
    """The tiles of one example of each thing. Those of most tiles come first."""
    raised = np.flatnonzero(~tiling.floor)
    if not len(raised):
        return []
    tiles = raised[np.argsort(tiling.things[raised], kind="stable")]
    starts = np.flatnonzero(np.diff(tiling.things[tiles], prepend=-1))
    sizes = np.diff(starts, append=len(tiles))
    low = np.minimum.reduceat(tiling.bounds[:2, tiles], starts, axis=1)
    x, y = (tiling.bounds[:2, tiles] - np.repeat(low, sizes, axis=1)).astype(np.int64)
    mixed = ((tiling.looks[tiles] << 32) + (y << 16) + x) * 0x2545F4914F6CDD1D
    signature = np.add.reduceat(mixed ^ (mixed >> 29), starts)
    _, examples, counts = np.unique(signature, return_index=True, return_counts=True)
    examples = examples[np.argsort(-counts * sizes[examples], kind="stable")[:_MOST_PATTERNS]]
    examples = examples[np.argsort(-sizes[examples], kind="stable")]
    return [tiles[starts[index] : starts[index] + sizes[index]] for index in examples]


def _stands(document: Document, tiling: Tiling, tiles: Array, pixels: Pixels) -> bool:
    grid = document.settings.grid
    solid = pixels[..., 3] >= OPAQUE
    rows, columns = solid.any(1).sum(), solid.any(0).sum()
    layer = document.layers[tiling.layers[tiling.rank[tiles].max()]]
    if rows < 0.7 * grid or _GROUND_LAYER.search(layer.name):
        return False
    border = np.concatenate([pixels[0], pixels[:, 0], pixels[:, -1]])  # A foot may have grass.
    if np.isin(border.view("<u4"), tiling.ground_colors).mean() > 0.08:
        return False  # A ledge or a bank, with the ground drawn into it.
    loose, overhead = tiling.loose_ends[tiles].sum(), tiling.overhead[tiles].mean()
    if (overhead and columns > 6 * grid) or (overhead > 0.75 and (loose or columns > 4 * grid)):
        return False  # A roof or a crown, with the rest of it elsewhere.
    if (tiling.bounds[3, tiles] - tiling.bounds[1, tiles]).max() > 1.5 * grid:
        return True
    fill = solid.sum() / (rows * columns)
    filled_sides = sum(side.mean() > 0.6 for side in (*solid[[0, -1]], *solid.T[[0, -1]]))
    if filled_sides > 1:  # Only a house or a pillar fills its cells and is not ground.
        varied = len(np.unique(tiling.looks[tiles])) > 0.6 * len(tiles)
        return bool(rows > 2.5 * grid and fill > 0.7 and varied)
    if loose > len(tiles) / 4:  # Only a fence runs on, with sky above it.
        return bool(fill > 0.5 and solid[0].mean() < 0.6)
    return bool(fill > (0.4 if rows > 1.2 * grid else 0.55))
