"""Materials, as the renderer takes them."""

import numpy as np

from editor.document.artwork.art import Art, color_bytes
from editor.document.records import Material
from renderer.model.arrays import Array, Pixels
from renderer.scene import Finish

_EDGE_WIDTHS = {"natural": 0.22, "smooth": 1.0, "crisp": 0.02}


def finish_of(material: Material, art: Art) -> Finish:
    texture = art.texture(material)
    relief = art.image(material.height_map)
    if relief is None or relief.shape != texture.shape:
        relief = texture
    height = relief[..., 1]
    # A plain colour has no grain for an edge to follow.
    edge = "smooth" if material.edge == "natural" and np.ptp(height) == 0 else material.edge
    water = None
    if material.water:
        shallow, deep = (
            tuple((color_bytes(color)[:3] / 255).tolist())
            for color in (material.water.shallow, material.water.deep)
        )
        water = shallow, deep
    texels = texture.copy()
    texels[..., 3] = _equalised(height)
    return Finish(
        texels,
        material.scale,
        _EDGE_WIDTHS[edge],
        edge == "natural",
        material.variation,
        water,
    )


def _equalised(height: Array) -> Pixels:
    """Spread evenly, so that a material with half the cover shows on half the pixels."""
    counts = np.bincount(height[::2, ::2].ravel(), minlength=256)
    ranks: Pixels = ((counts.cumsum() - counts / 2) * (255 / counts.sum())).astype(np.uint8)
    return ranks[height]
