"""Finds the sprites on a sheet."""

import numpy as np

from editor.document.records import Region
from editor.document.store.indexing import components, ranges
from renderer.model.arrays import Array, Pixels, dilate

_LEAST_ALPHA = 16  # Fainter haze would join sprites that merely stand close.
_LEAST_PIXELS = 4


def by_grid(
    pixels: Pixels, cell: tuple[int, int], margin: int = 0, spacing: int = 0
) -> list[Region]:
    """The whole cells that are not empty, row by row."""
    (width, height), (rows, columns) = cell, pixels.shape[:2]
    tops = np.arange(margin, rows - height + 1, height + spacing)
    lefts = np.arange(margin, columns - width + 1, width + spacing)
    bands = pixels[tops[:, None] + np.arange(height), :, 3].max(1)
    filled = np.nonzero(bands[:, lefts[:, None] + np.arange(width)].any(2))
    corners = zip(lefts[filled[1]].tolist(), tops[filled[0]].tolist(), strict=True)
    return [(x, y, width, height) for x, y in corners]


def by_islands(pixels: Pixels, gap: int = 0) -> list[Region]:
    """A box round each patch of art, in reading order.

    Patches that are up to `gap` pixels apart are one, and so is a patch within another's box.
    """
    drawn = pixels[..., 3] >= _LEAST_ALPHA
    labels = islands(dilate(drawn, (gap + 1) // 2) if gap else drawn)
    rows, columns = np.nonzero(drawn)
    owners = labels[rows, columns]
    sizes = np.bincount(owners)
    low, high = np.full((2, len(sizes)), max(drawn.shape)), np.zeros((2, len(sizes)), np.intp)
    for axis, places in enumerate((columns, rows)):
        np.minimum.at(low[axis], owners, places)
        np.maximum.at(high[axis], owners, places + 1)
    boxes = np.vstack([low, high]).T[sizes >= _LEAST_PIXELS]
    boxes = boxes[np.argsort(-(boxes[:, 2:] - boxes[:, :2]).prod(1), kind="stable")]
    regions, claimed = [], np.zeros_like(drawn)
    for x0, y0, x1, y1 in boxes.tolist():
        if not claimed[y0:y1, x0:x1].all():
            claimed[y0:y1, x0:x1] = True
            regions.append((x0, y0, x1 - x0, y1 - y0))
    return _in_reading_order(regions)


def islands(mask: Array) -> Array:
    """Numbers the patches of a mask from 1, leaving 0 elsewhere. Corners count as touching."""
    padded = np.pad(mask, ((0, 0), (1, 1)))
    stride = padded.shape[1]
    edges = np.flatnonzero(np.diff(padded.ravel())) + 1
    starts, stops = edges[::2], edges[1::2]

    # Each run along a row touches a consecutive range of the runs in the row above.
    first = np.searchsorted(stops, starts - stride)
    lower, upper = ranges(first, np.searchsorted(starts, stops - stride, "right"))
    root = components(len(starts), lower, upper)
    labels = np.zeros(mask.shape, np.int32)
    labels[mask] = np.repeat(np.unique(root, return_inverse=True)[1] + 1, stops - starts)
    return labels


def _in_reading_order(regions: list[Region]) -> list[Region]:
    """A line of sprites is all that begin above the middle of its first."""
    lines: dict[Region, float] = {}
    line = -1.0
    for region in sorted(regions, key=lambda region: region[1]):
        if region[1] >= line:
            line = region[1] + region[3] / 2
        lines[region] = line
    return sorted(regions, key=lambda region: (lines[region], region[0]))
