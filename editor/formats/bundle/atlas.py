"""Sprites packed into pages of colour, height and normals."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from editor.document.world import World
from editor.formats.baking import save_png
from editor.formats.bundle.encoding import height_pixels
from renderer.model.arrays import Pixels
from renderer.model.figure import Figure

_SIDE = 2048  # Larger art gets a page of its own size.
_MARGIN = 2  # Round each sprite, so that filtering does not reach its neighbour.


def write_atlas(
    world: World, names: Iterable[str], folder: Path
) -> tuple[list[dict[str, str]], dict[str, dict[str, Any]]]:
    """Returns the pages' files, and each sprite's place."""
    figures = {name: world.art.figure(world.sprite(name)) for name in names}
    tallest_first = sorted(figures, key=lambda name: (-len(figures[name].rgba), name))
    shelved: list[dict[str, tuple[int, int]]] = []
    x = y = shelf = _SIDE
    for name in tallest_first:
        height, width = (side + 2 * _MARGIN for side in figures[name].rgba.shape[:2])
        if x + width > _SIDE:
            x, y, shelf = 0, y + shelf, height
        if y + height > _SIDE:
            shelved.append({})
            x, y, shelf = 0, 0, height
        shelved[-1][name] = x, y
        x += width

    files, places = [], {}
    for page, corners in enumerate(shelved):
        ends = [np.add((y, x), figures[name].rgba.shape[:2]) for name, (x, y) in corners.items()]
        size = np.max(ends, axis=0) + 2 * _MARGIN
        sheets = {kind: np.zeros((*size, 4 if kind == "color" else 3), np.uint8) for kind in _MAPS}
        for name, (x, y) in corners.items():
            height, width = figures[name].rgba.shape[:2]
            for kind, draw in _MAPS.items():
                margins = [(_MARGIN, _MARGIN)] * 2 + [(0, 0)]
                pixels = np.pad(draw(figures[name]), margins, "edge")
                sheets[kind][y : y + len(pixels), x : x + pixels.shape[1]] = pixels
            places[name] = {"page": page, "region": [x + _MARGIN, y + _MARGIN, width, height]}
        files.append(
            {kind: save_png(folder, f"atlas/{page}.{kind}.png", it) for kind, it in sheets.items()}
        )
    return files, places


def _heights(figure: Figure) -> Pixels:
    rise = figure.surfaces[0] + (0 if figure.shape == "lying" else figure.row_heights)
    return height_pixels(np.maximum(rise, 0), 0.0 if figure.glow_map is None else figure.glow_map)


def _normals(figure: Figure) -> Pixels:
    """In the world's axes: east, south and up."""
    right, up = figure.normals.transpose(2, 0, 1)
    out = np.sqrt(np.maximum(1 - right**2 - up**2, 0))
    south, skyward = (out - up) * np.sqrt(0.5), (out + up) * np.sqrt(0.5)  # The view is 45 degrees.
    normals = np.dstack([right, south, skyward])
    return np.asarray(np.rint(np.clip(normals, -1, 1) * 127.5 + 127.5), np.uint8)


_MAPS = {"color": lambda figure: figure.rgba, "height": _heights, "normal": _normals}
