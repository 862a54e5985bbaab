"""What the tools that paint and sculpt share."""

import math
from collections.abc import Callable, Sequence
from typing import Annotated, Any, ClassVar

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from editor.document.errors import Error
from editor.document.ground.stroke import Sample
from editor.document.progress import Parts, Progress, finish
from editor.document.things.picking import editable_layers
from editor.tools.overlay import Line, Overlay
from editor.tools.scenery import draped, ring
from editor.tools.tool import Gesture, Options, Pointer, Tool, paced
from editor.tools.workspace import Workspace

LARGEST_RADIUS = 1024
BrushRadius = Annotated[float, Meta(ge=0.5, le=LARGEST_RADIUS)]

SeenAt = Callable[[float, float], tuple[float, float, float]]
Extend = Callable[[list[Sample]], Parts[None]]

_STRIDE = 6  # Over hills, a move is followed this many screen pixels at a time.


class GroundTool(Tool[Options]):
    def open_layer(self) -> int | None:
        """The layer to paint on. If it is locked or hidden, the status bar says so."""
        try:
            key = self.world.find_layer(self.workspace.ground_layer, "ground")
        except Error as error:
            self.workspace.notices.emit(f"Nothing was changed: {error}")
            return None
        return key if self.may_edit(key) else None

    def may_edit(self, key: int) -> bool:
        if key in editable_layers(self.world):
            return True
        layer = self.world.layers[key]
        state = "locked" if layer.locked else "hidden"
        self.workspace.notices.emit(f"Nothing was changed: the layer {layer.name!r} is {state}")
        return False

    def pick(self, press: Pointer) -> Gesture:
        """Takes up the material under the pointer, for as long as it is held."""
        pointer: Pointer | None = press
        while pointer:
            material = self.world.material_at(*pointer.ground[:2])
            if material not in (None, self.workspace.material):
                self.workspace.material = str(material)
            pointer = yield


class RoundTool(GroundTool[Options]):
    """A tool with a `radius` and a `hardness` among its options."""

    radii: ClassVar[tuple[float, float]] = 0.5, LARGEST_RADIUS

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._end: Sample | None = None  # Of the last stroke.

    def key(self, key: str, shift: bool = False) -> bool:
        if key not in ("[", "]"):
            return False
        options: Any = self.options
        sign = 1 if key == "]" else -1
        if shift:
            hardness = min(max(round(options.hardness + sign / 10, 2), 0.0), 1.0)
            self.options = replace(options, hardness=hardness)
        else:
            radius = options.radius * 1.2**sign
            radius = options.radius + sign / 2 if radius < 5 else float(round(radius))
            self.options = replace(options, radius=min(max(radius, self.radii[0]), self.radii[1]))
        return True

    def longest_move(self, pointer: Pointer) -> float:
        return LARGEST_RADIUS

    def overlays(self, pointer: Pointer | None) -> Sequence[Overlay]:
        if not pointer or pointer.alt:
            return ()
        busy = self.world.history.busy
        x, y = self._end[:2] if busy and self._end else pointer.ground[:2]
        found = self.rings(x, y)
        if pointer.shift and self._end and not busy:
            found.append(Line(draped(self.world, np.linspace(self._end[:2], (x, y), 32)), "faint"))
        return found

    def rings(self, x: float, y: float) -> list[Overlay]:
        """The brush's rim, and its hard core."""
        options: Any = self.options
        found: list[Overlay] = [ring(self.world, x, y, options.radius)]
        if 0 < options.hardness < 1:
            found.append(ring(self.world, x, y, options.radius * options.hardness, "faint"))
        return found

    def follow(self, press: Pointer, extend: Extend, seen_at: SeenAt) -> Gesture:
        """Feeds a stroke with the ground under the pointer. Shift joins it to the last one."""
        start = Sample(*press.ground[:2], press.pressure)
        if press.shift and self._end:
            self._join(self._end._replace(pressure=press.pressure), start, press, extend)
        else:
            yield from paced(extend([start]))
        self._end, last = start, press
        while pointer := (yield):
            # A straight move on the picture is a bent one on the ground.
            moved = math.hypot(pointer.x - last.x, pointer.y - last.y) * self.workspace.zoom
            count = max(math.ceil(moved / _STRIDE), 1) if self.world.heights else 1
            ends = [(it.x, it.y, it.pressure) for it in (last, pointer)]
            stops = np.linspace(ends[0], ends[1], count + 1)[1:].tolist()
            samples = _bends([Sample(*seen_at(x, y)[:2], p) for x, y, p in stops], self._end)
            self._end, last = samples[-1], pointer
            yield from paced(extend(samples))

    def _join(self, start: Sample, end: Sample, press: Pointer, extend: Extend) -> None:
        count = math.ceil(math.dist(start[:2], end[:2]) / self.longest_move(press))

        def lay(progress: Progress) -> None:
            for done, stop in enumerate(np.linspace(start, end, count + 1).tolist()):
                progress(done / (count + 1))
                finish(extend([Sample(*stop)]))

        self.workspace.edit(self.label, lay, count > 1)


def _bends(samples: list[Sample], start: Sample) -> list[Sample]:
    """Leaves out the samples that lie evenly on a straight line, as they do over level ground."""
    curvature = np.abs(np.diff([start, *samples], 2, axis=0)).sum(1)
    return [sample for sample, bend in zip(samples, [*curvature, 1], strict=True) if bend > 1e-6]
