"""Names for array types, and the few operations that numpy lacks."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Pixels = NDArray[np.uint8]

_WIDE = 512  # From here on numpy's own running sums, which go column by column, miss the cache.
_CACHED_BYTES = 1 << 19


def opaque(rows: Array) -> Array:
    """A view of rows without their fields, which numpy copies several times as fast."""
    return rows.view((np.void, rows.itemsize))


def box_blur(image: Array, radius: int, axes: tuple[int, ...] = (0, 1)) -> Array:
    """The mean over `radius` each way, with the border repeated."""
    span = 2 * radius + 1
    for axis in axes:
        padding = [(radius + 1, radius) if it == axis else (0, 0) for it in range(image.ndim)]
        sums = np.pad(image.astype(np.float32, copy=False), padding, "edge")
        lines = np.moveaxis(sums, axis, 0)
        if axis == 0 and sums[0].size >= _WIDE:
            for above, line in pairwise(lines):
                line += above
        else:
            lines.cumsum(0, out=lines)
        image = np.moveaxis(lines[span:] - lines[:-span], 0, axis)
        image /= span
    return image


def dilate(image: Array, radius: int) -> Array:
    """The greatest value within `radius` each way."""
    result = image.copy()
    for lines in (result, result.T):
        width = max(_CACHED_BYTES // ((len(lines) + 2 * radius) * lines.itemsize), 1)
        for start in range(0, lines.shape[1], width):
            _dilate_columns(lines[:, start : start + width], radius)
    return result


def _dilate_columns(strip: Array, radius: int) -> None:
    """Each pass doubles the run that a value stands for."""
    runs = np.concatenate([strip[:1].repeat(radius, 0), strip, strip[-1:].repeat(radius, 0)])
    covered, span = 1, 2 * radius + 1
    while covered < span:
        step = min(covered, span - covered)
        runs = np.maximum(runs[step:], runs[:-step])
        covered += step
    strip[:] = runs
