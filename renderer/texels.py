"""A figure as the atlas stores it. Images are worked on as planes, which numpy does best."""

import numpy as np

from renderer.model.arrays import Array, Pixels, dilate
from renderer.model.figure import Figure

LEVELS = 5
_BLOCK = 1 << (LEVELS - 1)  # Figures lie on blocks of one texel of the smallest level.
MARGIN = _BLOCK // 2

Texels = tuple[Pixels, list[tuple[Pixels, Pixels]]]


def room_for(figure: Figure) -> tuple[int, int]:
    rows, columns = figure.silhouette.shape
    return (-(-columns // _BLOCK) + 1) * _BLOCK, (-(-rows // _BLOCK) + 1) * _BLOCK


def depth_code(figure: Figure) -> tuple[float, float]:
    """The t that a stored byte of 0 would mean, and its step. Both are 0 unless it is traced."""
    near, far = figure.span
    step = max(far - near, 1) / 253
    return (near - step, step) if figure.traced else (0, 0)


def texels_of(figure: Figure) -> Texels:
    """Its solid, and with their margins, its colour and its details at each level."""
    # As bytes from 1 to 254, which leaves a front of 0 and a back of 255 for emptiness.
    step = depth_code(figure)[1] or 1e4
    solid = np.clip((figure.measure_depths() - figure.span[0]) / step + 1, 0, 255)

    (rows, columns), mask = figure.silhouette.shape, figure.silhouette
    planes = np.zeros((9, *room_for(figure)[::-1]), np.float32)  # Colour, details and their weight.
    art = planes[:, MARGIN : MARGIN + rows, MARGIN : MARGIN + columns]
    art[:4] = np.moveaxis(figure.rgba, 2, 0)
    art[:3] *= art[3] / np.float32(255)
    art[4:6] = np.moveaxis(figure.normals, 2, 0).clip(-1, 1) * 127 + 127
    art[6], art[8] = solid[0], mask
    if figure.glow_map is not None:
        art[7] = figure.glow_map * 255
    art[4:8] *= art[8]

    levels = []
    for _ in range(LEVELS):
        levels.append((_bytes(planes[:4]), _bytes(_spread(planes[4:8], planes[8]))))
        planes = _halved(planes)
    return _bytes(solid), levels


def _spread(weighted: Array, weight: Array) -> Array:
    """Values carried a little past the silhouette, so that filtering never mixes in emptiness."""
    inside, (height, width) = weight > 0, weight.shape
    rim = np.flatnonzero(dilate(inside, 1) & ~inside)
    down, right = np.indices((3, 3)).reshape(2, -1, 1) - 1
    around = (rim // width + down).clip(0, height - 1) * width + (rim % width + right).clip(
        0, width - 1
    )
    spread: Array = weighted / np.maximum(weight, 1e-3)
    sums = weighted.reshape(4, -1).take(around, 1).sum(1)
    spread.reshape(4, -1)[:, rim] = sums / weight.take(around).sum(0)
    return spread


def _halved(planes: Array) -> Array:
    rows = planes[:, :-1:2] + planes[:, 1::2]
    half: Array = (rows[..., :-1:2] + rows[..., 1::2]) / 4
    return half


def _bytes(planes: Array) -> Pixels:
    """Rounds values that lie between 0 and 255, and interleaves them."""
    pixels = np.empty((*planes.shape[1:], 4), np.uint8)
    for channel, plane in enumerate(planes):
        pixels[..., channel] = (plane + 0.5).astype(np.uint8)
    return pixels
