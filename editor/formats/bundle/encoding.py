"""Heights as 8-bit pixels. Engines alter colour under low alpha, so data stays out of alpha."""

import numpy as np

from renderer.model.arrays import Array, Pixels

HEIGHT_ZERO = 4096  # z = (256 * R + G) / HEIGHT_STEPS - HEIGHT_ZERO
HEIGHT_STEPS = 4


def height_pixels(z: Array, blue: Array | float = 0.0) -> Pixels:
    """RGB, with a fraction in blue."""
    stored = np.clip(np.rint((z + HEIGHT_ZERO) * HEIGHT_STEPS), 0, 65535).astype(np.uint16)
    pixels = np.empty((*z.shape, 3), np.uint8)
    pixels[..., 0], pixels[..., 1] = stored >> 8, stored & 255
    pixels[..., 2] = np.rint(np.multiply(blue, 255))
    return pixels
