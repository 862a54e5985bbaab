"""Names for array types, and the few image operations that numpy lacks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Pixels = NDArray[np.uint8]


def box_blur(image: Array, radius: int, axes: tuple[int, ...] = (0, 1)) -> Array:
    """The mean over `radius` each way, with the border repeated."""
    span = 2 * radius + 1
    for axis in axes:
        lines = np.moveaxis(image, axis, 0)
        padding = [(radius + 1, radius)] + [(0, 0)] * (lines.ndim - 1)
        sums = np.pad(lines, padding, "edge").cumsum(0, dtype=np.float32)
        image = np.moveaxis((sums[span:] - sums[:-span]) / span, 0, axis)
    return image


def dilate(image: Array, radius: int) -> Array:
    """The greatest value within `radius` each way."""
    for _ in range(2):
        image = image.T.copy()
        reach = 0
        while reach < radius:
            step = min(reach + 1, radius - reach)
            image[step:] = np.maximum(image[step:], image[:-step])
            image[:-step] = np.maximum(image[:-step], image[step:])
            reach += step
    return image
