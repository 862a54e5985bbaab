"""The ground on the GPU, in pages. Far out, a page covers more world with the same texels."""

import math
import time
from collections import OrderedDict
from typing import NamedTuple

from renderer.gl.device import Device
from renderer.model.rect import Rect
from renderer.pacing import Steps
from renderer.scene import Scene
from renderer.sheets import PAGE, SHORE, Sheet, height_sheets, paint_sheets

_MOST_PAGES = 2048
# A far page may read thousands of chunks. A hurried frame has so many seconds for making those,
# and then leaves the rest to later frames.
_FAR_STEP, _PATIENCE = 4, 0.08

Layers = tuple[int | None, ...]


class Page(NamedTuple):
    layer: int | None  # None for heights.
    step: int
    column: int
    row: int

    @property
    def rect(self) -> Rect:
        return Rect.sized(self.column, self.row, 1, 1).scaled(PAGE * self.step)


def step_for(zoom: float) -> int:
    return 1 << min(max(math.floor(0.5 - math.log2(zoom)), 0), 8)


def pages_over(layer: int | None, region: Rect, step: int) -> list[Page]:
    """From north to south."""
    return [Page(layer, step, *cell) for cell in region.cells(PAGE * step)]


class Pages:
    def __init__(self, device: Device, scene: Scene) -> None:
        self._device, self._scene = device, scene
        self._made: OrderedDict[Page, list[Sheet]] = OrderedDict()
        self._steps: set[int] = set()
        self._time_left = math.inf
        self.waiting: dict[Page, None] = {}  # Pages of paint that a hurried frame left out.
        self.has_water = False

    def catch_up(self, hurry: bool) -> Steps[list[Page]]:
        """Run before each frame. Makes some of the pages that were left out, and returns those."""
        made, self._time_left = [], _PATIENCE if hurry else math.inf
        while self.waiting and self._time_left > 0:
            made.append(page := next(iter(self.waiting)))
            del self.waiting[page]
            yield from self.sheets(page)
        return made

    def forget(self, region: Rect, layers: Layers) -> None:
        for step in self._steps:
            margin = 8 * step if None in layers else step + SHORE * self.has_water
            area = region.grown(margin)
            if area.area < len(self._made) * (PAGE * step) ** 2:
                pages = [page for layer in layers for page in pages_over(layer, area, step)]
            else:
                pages = [page for page in self._made if page.layer in layers and page.step == step]
            for page in pages:
                self._drop(page)

    def clear(self) -> None:
        self.waiting.clear()
        for page in list(self._made):
            self._drop(page)

    def sheets(self, page: Page) -> Steps[list[Sheet]]:
        if page not in self._made:
            if page.layer is not None and page.step >= _FAR_STEP and self._time_left <= 0:
                self.waiting[page] = None
                return []
            yield from self._make(page)
        self._made.move_to_end(page)
        return self._made[page]

    def _make(self, page: Page) -> Steps[None]:
        device, scene, (layer, step, _, _) = self._device, self._scene, page
        yield 0
        start = time.perf_counter()
        if layer is None:
            sheets = yield from height_sheets(device, scene, page.rect, step)
        else:
            sheets = yield from paint_sheets(device, scene, layer, page.rect, step)
        self._time_left -= time.perf_counter() - start
        if len(self._made) >= _MOST_PAGES:
            self._drop(next(iter(self._made)))
        self._made[page] = sheets
        self._steps.add(step)
        self.has_water |= any(it.material and scene.finish(it.material).water for it in sheets)

    def _drop(self, page: Page) -> None:
        for sheet in self._made.pop(page, ()):
            self._device.free(sheet.texture)
            for grid in sheet.grids:
                self._device.free(grid)
