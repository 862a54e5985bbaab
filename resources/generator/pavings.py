"""Hard ground: rock, stones and boards."""

import numpy as np

from . import palette
from .canvas import SIZE, Canvas
from .noise import scramble, wrapping_cells
from .vectors import Rng, smoothstep


def gravel(rng: Rng) -> Canvas:
    canvas = Canvas(rng, palette.SANDSTONE)
    canvas.tone = 0.02 + 0.03 * canvas.noise(0.6)
    for paint, count, radius, tone in [
        (palette.SANDSTONE, 15000, 1.7, 0.1),
        (palette.STONE, 3600, 2.3, 0.12),
        (palette.SANDSTONE, 2000, 2.9, 0.17),
        (palette.STONE, 300, 3.8, 0.17),
    ]:
        canvas.height *= 0.5  # each size settles among the last
        canvas.pebbles(paint, canvas.places(count), radius, rng.normal(tone, 0.055, count))
    canvas.light(hollows=0.08, slopes=0.03)
    return canvas


def cobblestone(rng: Rng) -> Canvas:
    canvas = Canvas(rng, palette.STONE)
    x, y = canvas.x + 0.6 * canvas.noise(3), canvas.y + 0.6 * canvas.noise(3)
    stones = wrapping_cells(rng, x, y, SIZE, (38, 50), rounding=0.95)
    inset = stones.border - 0.55
    canvas.height = 2.6 * np.sqrt(np.clip(inset / 3.0, 0, 1)) * (1 + 0.25 * scramble(stones.label))
    canvas.tone = 0.09 + 0.06 * scramble(stones.label, 1) + 0.014 * canvas.noise(0.9)
    canvas.fill(scramble(stones.label, 2) > 0.4, palette.WARM_STONE, canvas.tone)
    canvas.fill(inset < 0, palette.SANDSTONE, 0.03 * canvas.noise(0.6) - 0.13)
    moss = inset + 0.3 * canvas.noise(0.7) < 0.6 * canvas.noise(8) - 0.45
    canvas.fill(moss, palette.MOSS, 0.04 * canvas.noise(0.6) - 0.05)
    canvas.light(hollows=0.04, slopes=0.085)
    return canvas


def planks(rng: Rng) -> Canvas:
    """Boards 16 px wide and 128 px long, running east to west."""
    canvas = Canvas(rng, palette.WOOD)
    row = canvas.y // 16
    along = (canvas.x + 16 * np.floor(3 * row + scramble(row))) % SIZE
    board = along // 128
    from_side, from_end = 8 - np.abs(canvas.y % 16 - 8), 64 - np.abs(along % 128 - 64)
    inset = np.minimum(from_side, from_end)
    rings = 1.3 * canvas.y + 2.4 * canvas.noise(16, 3) + 9 * scramble(row, board, 1)
    grain = 0.014 * canvas.noise(7, 0.4) - 0.06 * smoothstep(0.5, 1.0, np.sin(rings))
    canvas.height = 1.5 * smoothstep(0.2, 1.5, inset) + 0.4 * scramble(row, board, 2) + 2 * grain
    canvas.tone = 0.08 + 0.06 * scramble(row, board) + grain - 0.3 * smoothstep(1.1, 0.3, inset)
    canvas.fill(np.hypot(from_end - 4, from_side - 4) < 0.9, palette.IRON, 0.1)
    canvas.light(hollows=0.05, slopes=0.08)
    return canvas


def cliff(rng: Rng) -> Canvas:
    """A rock face seen from the front: beds that jut and recede, split by upright joints."""
    canvas = Canvas(rng, palette.SANDSTONE)
    x = canvas.x + 1.0 * canvas.noise(4) + 0.3 * canvas.noise(1)
    y = canvas.y + 2.0 * canvas.noise(16) + 0.5 * canvas.noise(2.5)
    crags = wrapping_cells(rng, x, y, SIZE, (15, 8), rounding=0.4)
    chips = wrapping_cells(rng, x, y, SIZE, (40, 22), rounding=0.4)
    # Each crag has slipped a little, so the strata step as they cross it.
    depth = (y + 4 * scramble(crags.label, 4) + 0.12 * chips.dx * scramble(chips.label)) % SIZE
    tops = np.cumsum(rng.uniform(5, 24, 36))
    tops = np.concatenate([[0], tops * SIZE / tops[-1]])
    bed = np.searchsorted(tops, depth, side="right") - 1
    below_top, above_base = depth - tops[bed], np.roll(tops, -1)[bed] - depth
    jut = scramble(bed, crags.label)
    ledge = smoothstep(3.5, 2.0, below_top) * smoothstep(-0.4, 0.4, jut)
    undercut = smoothstep(4.0, 0.0, above_base) * smoothstep(-0.6, 0.6, jut)
    joint = smoothstep(3.0, 0.0, crags.border) * smoothstep(-1.2, 0.6, canvas.noise(9))
    canvas.height = 0.3 * np.minimum(crags.border, 12) + 1.3 * jut + 0.5 * scramble(chips.label, 1)
    canvas.tone = (
        0.045 * scramble(bed, 1)
        + 0.04 * scramble(chips.label, 2)
        + 0.014 * canvas.noise(3, 0.5)
        + 0.008 * np.minimum(crags.border, 10)
        - 0.0022 * crags.dy
        + 0.17 * ledge
        - 0.15 * undercut
        - 0.24 * joint
    )
    moss = (below_top < 3 + canvas.noise(0.7, 1.5)) & (jut > 0) & (canvas.noise(8) > 0.7)
    canvas.fill(moss, palette.MOSS, 0.04 * canvas.noise(0.7) - 0.03)
    canvas.light(hollows=0.07, slopes=0.06)
    return canvas


MATERIALS = {material.__name__: material for material in (gravel, cobblestone, planks, cliff)}
