"""Plants a mix with a brush or inside a lasso, and erases its kinds."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Literal

import numpy as np
from msgspec.structs import replace

from editor.document.fields import Record
from editor.document.progress import Progress, finish, silently
from editor.document.things.outlines import bounding
from editor.document.things.scatter import new_seed
from editor.tools.gestures import BrushRadius, open_layer, resized
from editor.tools.overlay import Line, Overlay
from editor.tools.scenery import draped, ring
from editor.tools.tool import Gesture, Pointer, Tool, paced
from editor.tools.workspace import MANY
from renderer.model.arrays import Array

_MOST_PREVIEWED = 1500  # A lasso with room for more is planted on release only.


class ScatterOptions(Record, frozen=True):
    region: Literal["brush", "lasso"] = "brush"
    radius: BrushRadius = 120.0


class Scatter(Tool[ScatterOptions]):
    name = "scatter"
    label = "Scatter"
    shortcut = "S"
    hint = (
        "Drag to plant the mix; Ctrl-drag fills a lasso. Right-drag erases its kinds, and with"
        " Shift, everything. [ and ] size."
    )
    uses = "mix"
    options = ScatterOptions()

    _outline: Array | None = None

    def drag(self, pointer: Pointer) -> Gesture:
        world, notify = self.world, self.workspace.notices.emit
        self._press, self._seed, before = pointer, new_seed(), len(world.objects)
        if pointer.secondary:
            world.history.relabel("Erase objects")
        elif not any(self.workspace.mix.species.values()):
            notify("The mix is empty: give it a species in the palette")
            return
        elif not open_layer(self.workspace):
            return
        yield from self._lasso(pointer) if self._lassoing(pointer) else self._brush(pointer)
        if count := len(world.objects) - before:
            notify(f"{'Planted' if count > 0 else 'Erased'} {abs(count):,}")
        elif not pointer.secondary:
            avoided = ", ".join(("other objects", "cliffs", *self.workspace.mix.avoid))
            notify(f"Nothing was planted: the mix keeps off {avoided}")

    def longest_move(self, pointer: Pointer) -> float:
        stride = max(self.options.radius / 2, 8 * self.workspace.mix.spacing)
        return math.inf if self._lassoing(self._press) else stride

    def key(self, key: str, shift: bool = False) -> bool:
        self.options = replace(self.options, radius=resized(self.options.radius, key))
        return key in ("[", "]")

    def overlays(self, pointer: Pointer | None) -> Sequence[Overlay]:
        if self._outline is not None:
            return [Line(draped(self.world, self._outline), closed=True)]
        if not pointer or self._lassoing(pointer):
            return ()
        x, y, _ = pointer.ground
        erasing = pointer.secondary and self.world.history.busy
        return [ring(self.world, x, y, self.options.radius, "warning" if erasing else "cursor")]

    def _lassoing(self, pointer: Pointer) -> bool:
        return (self.options.region == "lasso") != pointer.ctrl

    @property
    def _kinds(self) -> list[str] | None:
        return None if self._press.shift else list(self.workspace.mix.species)

    def _brush(self, press: Pointer) -> Gesture:
        workspace, last = self.workspace, press
        pointer: Pointer | None = press
        while pointer:
            line, radius = [last.ground[:2], pointer.ground[:2]], self.options.radius
            if press.secondary:
                self.world.erase_objects(line, radius, self._kinds)
            else:
                mix, layer = self.world.mix(workspace.mix), workspace.object_layer
                parts = self.world.scattering(mix, line, radius, self._seed, layer)
                if (2 * radius / mix.spacing) ** 2 >= MANY:
                    workspace.edit(self.label, partial(finish, parts))
                else:
                    yield from paced(parts)
            last, pointer = pointer, (yield)

    def _lasso(self, press: Pointer) -> Gesture:
        outline, shown = np.array([press.ground[:2]]), True
        try:
            while pointer := (yield):
                self._outline = outline = np.vstack([outline, pointer.ground[:2]])
                self.world.history.rewind()
                shown = bounding(outline).area / self.workspace.mix.spacing**2 <= _MOST_PREVIEWED
                if shown:
                    self._fill(outline)
        finally:
            self._outline = None
        if not shown:
            self.workspace.edit(self.label, partial(self._fill, outline))

    def _fill(self, outline: Array, progress: Progress = silently) -> None:
        workspace = self.workspace
        if len(outline) < 3:
            return
        if self._press.secondary:
            self.world.erase_region(outline, self._kinds)
        else:
            layer = workspace.object_layer
            self.world.scatter_region(workspace.mix, outline, self._seed, layer, progress)
