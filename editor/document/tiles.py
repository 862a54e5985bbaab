"""Tile art: sprites laid on a ground layer, in the order that they are drawn."""

import numpy as np
from PIL import Image

from editor.document.art import turned
from editor.document.document import Document
from renderer.model.arrays import Pixels
from renderer.model.rect import Rect

# `sprite` indexes Objects.sprite_names. (x, y) is the centre; the flip comes before the rotation.
TILE = np.dtype([("sprite", "i4"), ("x", "f4"), ("y", "f4"), ("flip", "?"), ("rotation", "f4")])


def draw_tiles(document: Document, layer: int, area: Rect, step: int = 1) -> Pixels | None:
    """A layer's tiles over a whole-pixel area, shrunk by `step`; None where there are none."""
    tiles = document.tiles.get(layer)
    if tiles is None or not len(tiles):
        return None
    names = document.objects.sprite_names
    used = np.flatnonzero(np.bincount(tiles["sprite"])).tolist()
    art = {index: document.art.figure(document.sprite(names[index])).rgba for index in used}
    near = area.grown(max(max(pixels.shape) for pixels in art.values()))
    x, y = tiles["x"], tiles["y"]
    tiles = tiles[(x > near.x0) & (x < near.x1) & (y > near.y0) & (y < near.y1)]
    if not len(tiles):
        return None
    canvas = Image.new("RGBA", (int(area.width), int(area.height)))
    for sprite, cx, cy, flip, rotation in tiles.tolist():
        image = turned(art[sprite], flip, rotation)
        corner = round(cx - image.width / 2 - area.x0), round(cy - image.height / 2 - area.y0)
        canvas.alpha_composite(image, corner)
    return np.asarray(canvas.reduce(step))
