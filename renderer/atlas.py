"""The figures on the GPU: three textures with one layout, and a table of their measures."""

import math
from collections.abc import Collection
from functools import partial
from typing import Any, get_args

import numpy as np

from renderer.gl import Unsupported
from renderer.gl.device import Device
from renderer.gl.texture import RGBA8, RGBA32F
from renderer.model.arrays import Array
from renderer.model.figure import Figure, Shape
from renderer.model.instances import Figures
from renderer.pacing import Steps, aside
from renderer.packing import Shelves
from renderer.texels import LEVELS, MARGIN, Texels, depth_code, room_for, texels_of

_TABLE_ROW = 256  # Figures in one row of the table.
_ENTRY = 5  # Texels in one figure's entry; shaders/figure.glsl reads them.
_LEAST_SIDE = 1024
# In a hurry, more new pixels than the first are taken in rations of the second, one each frame.
_MOST_AT_ONCE, _RATION = 1_200_000, 300_000
_MOST_IN_A_STEP = 50_000  # Pixels. More are made ready on another thread.

CONSTANTS: dict[str, float] = {
    "ATLAS_LEVELS": LEVELS,
    "TABLE_ROW": _TABLE_ROW,
    "TABLE_ENTRY": _ENTRY,
} | {shape.upper(): index for index, shape in enumerate(get_args(Shape))}


class Atlas:
    def __init__(self, device: Device) -> None:
        self._largest_side = device.largest_side
        self._color = device.texture(RGBA8, smooth=True, levels=LEVELS)
        self._detail = device.texture(RGBA8, smooth=True, levels=LEVELS)
        self._solid = device.texture(RGBA8)
        self._table = device.texture(RGBA32F)
        self._shelves = Shelves(0)
        self._held: dict[int, Figure] = {}
        self._hurry = False
        self.has_cards = False  # Lighting is cheaper until there has been one.
        self.waiting: dict[int, tuple[int, int]] = {}  # The places of those not yet uploaded.
        self.uniforms: dict[str, Any] = {}

    def catch_up(self, hurry: bool) -> Steps[bool]:
        """Run before each frame. Returns whether the last figures that were left out have come."""
        self._hurry, behind = hurry, bool(self.waiting)
        yield from self._upload_waiting(_RATION if hurry else math.inf)
        return behind and not self.waiting

    def hold(self, figures: Figures, instances: Array) -> Steps[Array]:
        """Uploads the figures of these instances. In a hurry, it may leave some of them out."""
        indices = instances["figure"].astype(np.intp)
        wanted = {index: figures[index] for index in np.flatnonzero(np.bincount(indices)).tolist()}
        if new := {i: figure for i, figure in wanted.items() if self._held.get(i) is not figure}:
            if not self._add(new):
                current = dict(enumerate(figures.items))
                self._rebuild({i: f for i, f in self._held.items() if current.get(i) is f} | wanted)
            pixels = sum(self._held[index].silhouette.size for index in self.waiting)
            if not self._hurry or pixels <= _MOST_AT_ONCE:
                yield from self._upload_waiting(math.inf)
        return instances[~np.isin(indices, list(self.waiting))] if self.waiting else instances

    def filter(self, smooth: bool) -> None:
        """Art that lands on whole pixels looks the same unfiltered, and is far cheaper so."""
        for texture in (self._color, self._detail):
            texture.filter(smooth)

    def _rebuild(self, figures: dict[int, Figure]) -> None:
        """Starts afresh, with room to spare. Sides are powers of two, so uv scaling is exact."""
        area = sum(width * height for width, height in map(room_for, figures.values()))
        power = math.ceil(math.log2(max(min(2.5 * area, 1.25 * area + 2**23), _LEAST_SIDE**2)))
        self._table.reserve(_TABLE_ROW * _ENTRY, max(figures) // _TABLE_ROW + 1, step=8)
        while True:
            size = [min(1 << side, self._largest_side) for side in ((power + 1) // 2, power // 2)]
            self._shelves, self._held, self.waiting = Shelves(*size), {}, {}
            if self._add(figures):
                break
            if size[1] == self._largest_side:
                raise Unsupported(f"the sprites in view need more than {size[1]} px square")
            power += 1
        for texture in (self._color, self._detail, self._solid):
            texture.resize(*size)
        self.uniforms = {
            "colors": self._color,
            "details": self._detail,
            "solids": self._solid,
            "figures": self._table,
            "atlas_texel": (1 / size[0], 1 / size[1]),
        }

    def _add(self, figures: dict[int, Figure]) -> bool:
        """Finds them places, if there is room for all."""
        tallest_first = sorted(figures, key=lambda index: -len(figures[index].rgba))
        places = {index: self._shelves.add(*room_for(figures[index])) for index in tallest_first}
        if self._shelves.overflowed or max(figures) // _TABLE_ROW >= self._table.size[1]:
            return False
        self._held |= figures
        self.has_cards |= any(not it.traced and it.shape != "box" for it in figures.values())
        self.waiting |= places
        return True

    def _upload_waiting(self, pixels: float) -> Steps[None]:
        while self.waiting and pixels > 0:
            batch, size = {}, 0
            for index in self.waiting:
                if size >= min(pixels, _MOST_AT_ONCE):
                    break
                batch[index] = self._held[index]
                size += batch[index].silhouette.size
            make = partial(_made_ready, batch.values())
            made = (yield from aside(make)) if size > _MOST_IN_A_STEP else make()
            for (index, figure), texels in zip(batch.items(), made, strict=True):
                yield 0
                self._upload(index, figure, texels, *self.waiting.pop(index))
            pixels -= size

    def _upload(self, index: int, figure: Figure, texels: Texels, x: int, y: int) -> None:
        solid, levels = texels
        self._solid.write(solid, x + MARGIN, y + MARGIN)
        for level, (color, detail) in enumerate(levels):
            self._color.write(color, x >> level, y >> level, level)
            self._detail.write(detail, x >> level, y >> level, level)
        entry = [
            (x + MARGIN, y + MARGIN, *figure.silhouette.shape[::-1]),
            (*figure.foot, *depth_code(figure)),
            (get_args(Shape).index(figure.shape), figure.wall, figure.depth, figure.sway),
            figure.extent,
            (*figure.span, figure.smooth + 2 * (figure.normal_map is None), figure.reach),
        ]
        row, column = divmod(index, _TABLE_ROW)
        self._table.write(np.array([entry], np.float32), column * _ENTRY, row)


def _made_ready(figures: Collection[Figure]) -> list[Texels]:
    for figure in figures:
        if figure.traced:
            _ = figure.hull  # Its stamp will need it.
    return [texels_of(figure) for figure in figures]
