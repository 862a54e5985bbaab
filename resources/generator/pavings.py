"""Hard ground: rock, stones and boards."""

import numpy as np

from . import palette
from .canvas import SIZE, Canvas
from .noise import scramble, wrapping_cells
from .vectors import Rng, smoothstep


def cliff(rng: Rng) -> Canvas:
    """A rock face seen from the front: tilted blocks, crossed by strata, with moss on the ledges."""
    canvas = Canvas(rng, palette.SANDSTONE)
    x = canvas.x + 1.2 * canvas.noise(4) + 0.3 * canvas.noise(1)
    y = canvas.y + 2.5 * canvas.noise(14) + 0.7 * canvas.noise(2.5)
    slabs = wrapping_cells(rng, x, y, SIZE, (11, 20), rounding=0.7)
    chips = wrapping_cells(rng, x, y, SIZE, (36, 30), rounding=0.5)
    bed = y / 8 % (SIZE // 8)
    canvas.height = (
        np.minimum(slabs.border, 3.5)
        + 2.4 * scramble(slabs.index)
        + 0.12 * chips.dx * scramble(chips.index, 1)
        + 0.2 * chips.dy * scramble(chips.index, 2)
        + 0.7 * scramble(bed)
    )
    canvas.tone = (
        0.05 * scramble(slabs.index, 3)
        + 0.035 * scramble(chips.index)
        + 0.03 * scramble(bed, 1)
        + 0.016 * canvas.noise(3, 0.5)
        - 0.006 * slabs.dy
        - 0.16 * smoothstep(1.4, 0.0, slabs.border)
    )
    ledge = (slabs.dy < -5) & (slabs.border < 2.5 + canvas.noise(1))
    canvas.fill(ledge & (canvas.noise(9) > 0.7), palette.MOSS, 0.05 * canvas.noise(0.7))
    canvas.light(hollows=0.06, slopes=0.11)
    return canvas


MATERIALS = {"cliff": cliff}
