"""The figures on the GPU: three textures with one layout, and a table of their measures."""

from typing import Any, get_args

import numpy as np

from renderer.gl.device import Device
from renderer.gl.texture import RGBA8, RGBA32F, largest_side
from renderer.model.arrays import Array, Pixels, dilate
from renderer.model.figure import Figure, Shape
from renderer.model.instances import Figures
from renderer.packing import Shelves

LEVELS = 5
_BLOCK = 1 << (LEVELS - 1)  # Figures lie on blocks of one texel of the smallest level.
_TABLE_ROW = 256  # Figures in one row of the table.
_ENTRY = 5  # Texels in one figure's entry; shaders/figure.glsl reads them.

CONSTANTS: dict[str, float] = {
    "ATLAS_LEVELS": LEVELS,
    "TABLE_ROW": _TABLE_ROW,
    "TABLE_ENTRY": _ENTRY,
} | {shape.upper(): index for index, shape in enumerate(get_args(Shape))}


class Atlas:
    def __init__(self, device: Device) -> None:
        self._color = device.texture(RGBA8, smooth=True, levels=LEVELS)
        self._detail = device.texture(RGBA8, smooth=True, levels=LEVELS)
        self._solid = device.texture(RGBA8)
        self._table = device.texture(RGBA32F)
        self._shelves = Shelves(0)
        self._held: dict[int, Figure] = {}

    def hold(self, figures: Figures, instances: Array) -> dict[str, Any]:
        """Uploads the figures of these instances, if it lacks any. Returns the uniforms."""
        used = np.flatnonzero(np.bincount(instances["figure"].astype(np.intp))).tolist()
        wanted = {index: figures[index] for index in used}
        new = {i: figure for i, figure in wanted.items() if self._held.get(i) is not figure}
        if new and not self._add(new):
            current = dict(enumerate(figures.items))
            self._rebuild({i: f for i, f in self._held.items() if current.get(i) is f} | wanted)
        return self.uniforms

    @property
    def uniforms(self) -> dict[str, Any]:
        return {
            "colors": self._color,
            "details": self._detail,
            "solids": self._solid,
            "figures": self._table,
            "atlas_texel": 1 / max(self._shelves.width, 1),
        }

    def filter(self, smooth: bool) -> None:
        """Art that lands on whole pixels looks the same unfiltered, and is far cheaper so."""
        for texture in (self._color, self._detail):
            texture.filter(smooth)

    def _rebuild(self, figures: dict[int, Figure]) -> None:
        """Starts afresh, with room to spare. Sides are powers of two, so uv scaling is exact."""
        area = sum(width * height for width, height in map(_room, figures.values()))
        side = min(max(1 << int(np.log2(area * 8) / 2), 1024), largest_side())
        while True:
            self._shelves, self._held = Shelves(side), {}
            for texture in (self._color, self._detail, self._solid):
                texture.resize(side, side)
            self._table.reserve(_TABLE_ROW * _ENTRY, max(figures) // _TABLE_ROW + 1, step=8)
            if self._add(figures):
                return
            side *= 2

    def _add(self, figures: dict[int, Figure]) -> bool:
        tallest_first = sorted(figures, key=lambda index: -len(figures[index].rgba))
        rooms = [_room(figures[index]) for index in tallest_first]
        places = [self._shelves.add(*room) for room in rooms]
        if max(self._shelves.height, *(width for width, _ in rooms)) > self._shelves.width:
            return False
        if max(figures) // _TABLE_ROW >= self._table.size[1]:
            return False
        for index, (x, y) in zip(tallest_first, places, strict=True):
            self._upload(index, figures[index], x, y)
        return True

    def _upload(self, index: int, figure: Figure, x: int, y: int) -> None:
        rows, columns = figure.silhouette.shape
        width, height = _room(figure)
        corner = x + _BLOCK // 2, y + _BLOCK // 2

        def padded(image: Array) -> Array:
            margin = _BLOCK // 2
            return np.pad(
                image,
                [(margin, height - rows - margin), (margin, width - columns - margin), (0, 0)],
            )

        near, far = figure.span
        t_step = max(far - near, 1) / 253 if figure.traced else 0.0
        # As bytes from 1 to 254, which leaves a front of 0 and a back of 255 for emptiness.
        solid = np.clip((figure.depths - near) / (t_step or 1e4) + 1, 0, 255)
        self._solid.write(np.moveaxis(_bytes(solid), 0, 2), *corner)
        front = solid[0]

        alpha = figure.rgba[..., 3:] / np.float32(255)
        color = padded(np.dstack([figure.rgba[..., :3] * alpha, figure.rgba[..., 3]]))
        glow = np.zeros_like(front) if figure.glow_map is None else figure.glow_map * 255
        mask = figure.silhouette[..., None].astype(np.float32)
        detail = padded(np.dstack([figure.normals.clip(-1, 1) * 127 + 127, front, glow]) * mask)
        mask = padded(mask)
        for level in range(LEVELS):
            self._color.write(_bytes(color), x >> level, y >> level, level)
            self._detail.write(_bytes(_spread(detail, mask)), x >> level, y >> level, level)
            color, detail, mask = _halved(color), _halved(detail), _halved(mask)

        entry = [
            (*corner, columns, rows),
            (*figure.foot, near - t_step if t_step else 0, t_step),
            (get_args(Shape).index(figure.shape), figure.wall, figure.depth, figure.sway),
            figure.extent,
            (near, far, figure.smooth + 2 * (figure.normal_map is None), figure.reach),
        ]
        row, column = divmod(index, _TABLE_ROW)
        self._table.write(np.array([entry], np.float32), column * _ENTRY, row)
        self._held[index] = figure


def _room(figure: Figure) -> tuple[int, int]:
    rows, columns = figure.silhouette.shape
    return (-(-columns // _BLOCK) + 1) * _BLOCK, (-(-rows // _BLOCK) + 1) * _BLOCK


def _spread(weighted: Array, weight: Array) -> Array:
    """Values carried a little past the silhouette, so that filtering never mixes in emptiness."""
    inside = weight[..., 0] > 0
    rim = np.nonzero(dilate(inside, 1) & ~inside)
    down, right = np.indices((3, 3)).reshape(2, -1, 1) - 1
    around = (rim[0] + down).clip(0, len(inside) - 1), (rim[1] + right).clip(0, inside.shape[1] - 1)
    spread: Array = weighted / np.maximum(weight, 1e-3)
    spread[rim] = weighted[around].sum(0) / weight[around].sum(0)
    return spread


def _halved(image: Array) -> Array:
    rows = image[:-1:2] + image[1::2]
    half: Array = (rows[:, :-1:2] + rows[:, 1::2]) / 4
    return half


def _bytes(image: Array) -> Pixels:
    """Rounds values that lie between 0 and 255."""
    return (image + 0.5).astype(np.uint8)
