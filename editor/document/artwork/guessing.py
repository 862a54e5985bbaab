"""First guesses at a sprite's foot, shape and footprint, from its pixels and its file's name."""

import os
import re
from pathlib import PurePath

import numpy as np
from msgspec.structs import replace

from editor.document.arguments import PathLike
from editor.document.artwork.art import Art, cropped
from editor.document.artwork.slicing import islands
from editor.document.records import Sprite
from editor.document.store.indexing import distinct
from renderer.model.arrays import Array, Pixels
from renderer.model.figure import OPAQUE, Shape

_WORDS: dict[Shape, str] = {
    "round": "tree bush rock stone boulder oak pine barrel plant shrub stump character hero",
    "flat": "fence sign signpost gate railing banner flag billboard",
    "box": "house hut cottage barn inn shop building castle wall crate chest box",
    "lying": "rug carpet bridge floor decal puddle dock pier",
}
_SHAPE_OF_WORD = {word: shape for shape, words in _WORDS.items() for word in words.split()}

_SOLID = 230  # Dark pixels that are any fainter are taken for a painted shadow.
_DARK = 90
_MOST_PIXEL_ART_COLORS = 64


def guess_sprite(art: Art, source: Sprite | PathLike, shape: Shape | None = None) -> Sprite:
    """Guesses foot, depth, footprint, smoothing and, unless it is given, shape.

    From a path, it guesses a colour key too. A sprite keeps its own, and all its other fields.
    """
    if isinstance(source, Sprite):
        sprite = source
    else:
        sprite = Sprite(os.fspath(source))
        sprite = replace(sprite, color_key=guess_color_key(art.pixels(sprite)))
    pixels = art.pixels(sprite)
    body = _body(pixels)
    left, top, width, height = _bounds(body)
    body = cropped(body, (left, top, width, height))
    # A sheet's name says nothing of any one sprite on it.
    shape = shape or _shape(body, "" if sprite.region else sprite.image)
    x, y, stem = _stem(body) if shape == "round" else (width / 2, height, width)
    depth = round(min(0.45 * height, width)) if shape == "box" else 0
    footprints = {"round": (stem, round(0.7 * stem)), "flat": (width, 4), "box": (width, depth)}
    return replace(
        sprite,
        shape=shape,
        foot=(float(left + x), float(top + y)),
        depth=depth,
        footprint=footprints.get(shape),
        smooth=not is_pixel_art(pixels),
    )


def guess_color_key(pixels: Pixels) -> str | None:
    """The backdrop of art that has no transparency: one colour, that fills corners and edges."""
    if pixels[..., 3].min() < _SOLID:
        return None
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    colors, counts = np.unique(border, axis=0, return_counts=True)
    color = colors[counts.argmax()]
    backdrop = (pixels == color).all(2)
    red, green, blue, _ = color.tolist()
    side = max(min(min(backdrop.shape) // 10, 8), 2)  # An outline is thinner than this.
    ends = slice(side), slice(-side, None)
    clear_corners = sum(bool(backdrop[rows, columns].all()) for rows in ends for columns in ends)
    customary = (red, green, blue) in ((255, 0, 255), (0, 255, 255))
    if backdrop.all() or not (customary or (clear_corners >= 2 and counts.max() > len(border) / 2)):
        return None
    return f"#{red:02x}{green:02x}{blue:02x}"


def is_pixel_art(pixels: Pixels) -> bool:
    """Few colours, and edges that are not blended."""
    step = max(pixels.shape) // 256 + 1
    sample = np.ascontiguousarray(pixels[::step, ::step])
    colors = distinct(sample.view(np.uint32)[..., 0][sample[..., 3] > 0])
    return len(colors) <= _MOST_PIXEL_ART_COLORS and len(distinct(sample[..., 3].ravel())) <= 4


def _body(pixels: Pixels) -> Array:
    """The thing itself, without haze, stray specks or a painted shadow."""
    alpha = pixels[..., 3]
    strongest = int(alpha.max())
    drawn = alpha >= min(OPAQUE, (strongest + 1) // 2)
    dark = np.maximum(np.maximum(pixels[..., 0], pixels[..., 1]), pixels[..., 2]) < _DARK
    murk = dark & (alpha > 0) & (alpha < min(_SOLID, strongest))
    _, top, _, height = _bounds(drawn)
    # Murk that is spread all round is the soft edge of dark art, and no shadow.
    pooled = murk[top + height // 2 :].sum() > 2 * murk[: top + height // 2].sum()
    body = drawn & ~murk if pooled else drawn
    labels = islands(drawn)
    sizes = np.bincount(labels[body], minlength=labels.max() + 1)
    body &= (sizes * 100 >= sizes.max()).take(labels)
    return np.asarray(body & ~_opaque_shadow(pixels, body))


def _opaque_shadow(pixels: Pixels, body: Array) -> Array:
    """A wide, low pool of one dark grey, in which something of another colour stands."""
    _, top, _, height = _bounds(body)
    lowest = top + height - 1
    color = pixels[lowest, body[lowest]][0]
    if color[:3].max() < _DARK and np.ptp(color[:3]) < 24:
        pool = body & (pixels == color).all(2)
        _, pool_top, pool_width, pool_height = _bounds(pool)
        rest = body & ~pool
        low = 3 <= pool_height <= min(pool_width / 2, height / 3)
        if low and rest[pool_top + pool_height // 4 :].any():
            return np.asarray(pool)
    return np.zeros_like(body)


def _bounds(mask: Array) -> tuple[int, int, int, int]:
    columns, rows = np.flatnonzero(mask.any(0)), np.flatnonzero(mask.any(1))
    return int(columns[0]), int(rows[0]), int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1


def _spans(body: Array) -> Array:
    """Each row's width, from its first pixel to its last."""
    return np.asarray((body.shape[1] - body.argmax(1) - body[:, ::-1].argmax(1)) * body.any(1))


def _shape(body: Array, link: str) -> Shape:
    """A house that is drawn corner first has no straight front edge, and is no box."""
    named = _named_shape(link)
    if named == "box" and _spans(body)[-1 - len(body) // 16] < 0.6 * body.shape[1]:
        return "round"
    return named or _drawn_shape(body)


def _named_shape(link: str) -> Shape | None:
    """The last word counts: a `stone_wall` is a wall."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", PurePath(link).stem)
    shapes = (_SHAPE_OF_WORD.get(word.lower().removesuffix("s")) for word in reversed(words))
    return next(filter(None, shapes), None)


def _drawn_shape(body: Array) -> Shape:
    """Built things have plumb sides down to the ground. Of those, fences are full of gaps."""
    height = len(body)
    lower = body[height * 3 // 4 : height - height // 16]
    spans = _spans(lower)
    if np.ptp(spans) > 0.12 * spans.max() + 1 or spans.max() < 0.7 * body.shape[1]:
        return "round"
    if lower.sum() < 0.85 * spans.sum():
        return "flat" if body.shape[1] >= 0.8 * height else "round"
    return "box" if body.shape[1] >= 0.4 * height else "round"


def _stem(body: Array) -> tuple[float, float, int]:
    """Where a round thing meets the ground, and how wide it is there."""
    height, width = body.shape
    spans = _spans(body)[::-1]
    base = spans[: max(height // 10, 1)]
    rise = 0

    # Roots spread over the ground toward the viewer, so the trunk stands where they are widest.
    widest = int(spans[: height // 4 + 1].argmax())
    waist = widest + int(spans[widest : height // 2 + 1].argmin())
    tip, roots, trunk, crown = spans[0], spans[widest], spans[waist], spans[waist:].max()
    if tip < 0.35 * roots and widest < trunk < 0.7 * roots and crown > roots:
        rise, base = widest, spans[waist : waist + 1]
    columns = np.nonzero(body[: height - rise][-max(height // 10, 1) :])[1]
    x = float(np.percentile(columns, (25, 75)).mean()) + 0.5
    x = width / 2 if abs(x - width / 2) <= 1 else round(x * 2) / 2
    return x, height - rise, max(int(np.median(base)), 2)
