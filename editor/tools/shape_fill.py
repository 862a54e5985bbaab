"""Fills a rectangle, an ellipse or a lasso."""

import math
import time
from collections.abc import Sequence
from functools import partial
from typing import Literal

import numpy as np

from editor.document.fields import Fraction, Record
from editor.document.ground.curves import ellipse_outline
from editor.document.ground.painting import Feather
from editor.document.progress import Cancelled, Progress
from editor.document.things.outlines import bounding, corners, subdivided
from editor.tools.gestures import strayed
from editor.tools.ground_tool import GroundTool
from editor.tools.overlay import Line, Overlay
from editor.tools.scenery import draped
from editor.tools.tool import Gesture, Pointer
from renderer.model.arrays import Array

_LARGEST_PREVIEW = 2048**2  # A shape of more pixels shows as an outline until the release.
_PREVIEW_SECONDS = 0.045  # So does one that proves slower than this, as a wide feather is.


class ShapeOptions(Record, frozen=True):
    shape: Literal["ellipse", "rectangle", "lasso"] = "ellipse"
    feather: Feather = 16.0
    roughness: Fraction = 0.0
    opacity: Fraction = 1.0
    crisp: bool = False


class ShapeFill(GroundTool[ShapeOptions]):
    name = "shape"
    label = "Shape fill"
    shortcut = "R"
    hint = "Drag to fill. Shift keeps it square, Ctrl draws from the middle, right-drag erases."
    uses = "material"
    options = ShapeOptions()

    _outline: Array | None = None

    def drag(self, pointer: Pointer) -> Gesture:
        if pointer.alt:
            yield from self.pick(pointer)
        elif layer := self.open_layer():
            try:
                yield from self._draw(pointer, layer)
            finally:
                self._outline = None

    def overlays(self, pointer: Pointer | None) -> Sequence[Overlay]:
        if self._outline is None:
            return ()
        loop = np.vstack([self._outline, self._outline[:1]])
        return [Line(draped(self.world, subdivided(loop, max(16, np.ptp(loop) / 64))))]

    def _draw(self, press: Pointer, layer: int) -> Gesture:
        material = None if press.secondary else self.workspace.material
        trail, filled = [press.ground[:2]], True
        largest: float = _LARGEST_PREVIEW
        pointer = yield from strayed(self.workspace, press)
        while pointer:
            trail.append(pointer.ground[:2])
            lasso = self.options.shape == "lasso"
            self._outline = np.array(trail) if lasso else self._boxed(press, pointer)
            self.world.history.rewind()
            area = bounding(self._outline).area
            filled = area <= largest and self._previewed(material, self._outline, layer)
            if area <= largest and not filled:
                largest = 0.8 * area
            pointer = yield
        if not filled and self._outline is not None:
            self.workspace.edit(self.label, partial(self._fill, material, self._outline, layer))

    def _previewed(self, material: str | None, outline: Array, layer: int) -> bool:
        deadline = time.thread_time() + _PREVIEW_SECONDS

        def in_time(done: float) -> None:
            if done < 1 and time.thread_time() > deadline:
                raise Cancelled

        try:
            self._fill(material, outline, layer, in_time)
        except Cancelled:
            return False
        return True

    def _boxed(self, press: Pointer, pointer: Pointer) -> Array:
        start = np.array(press.ground[:2])
        run = pointer.ground[:2] - start
        if pointer.shift:
            run = np.copysign(max(map(math.fabs, run)), run)
        box = bounding(np.rint([start - run * pointer.ctrl, start + run]))
        if self.workspace.snap:
            grid = self.world.settings.grid
            box = box.scaled(1 / grid).rounded().scaled(grid)
        return corners(box) if self.options.shape == "rectangle" else ellipse_outline(box)

    def _fill(self, material: str | None, outline: Array, layer: int, progress: Progress) -> None:
        if len(outline) >= 3:
            options = self.options
            self.world.fill_polygon(
                material,
                outline,
                feather=options.feather,
                roughness=options.roughness,
                opacity=options.opacity,
                crisp=options.crisp,
                snap=self.workspace.snap,
                layer=layer,
                progress=progress,
            )
