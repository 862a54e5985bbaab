"""Lays fences, walls and rows along a line."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np

from editor.document import limits
from editor.document.fields import Length, Record
from editor.tools.gestures import Size, erase_along, longest_erasure, open_layer, snapped, strayed
from editor.tools.overlay import Handle, Overlay
from editor.tools.scenery import draped, gripped
from editor.tools.tool import Gesture, Pointer, Tool
from editor.tools.workspace import Workspace
from renderer.model.arrays import Array

Place = tuple[float, float]

_MOST_ENDS = 16


class FenceOptions(Record, frozen=True):
    line: Literal["straight", "freehand"] = "straight"
    size: Size = 1.0
    spacing: Length = 0.0  # 0 joins the pieces end to end.


class Fence(Tool[FenceOptions]):
    name = "fence"
    label = "Fence"
    shortcut = "N"
    hint = (
        "Drag a run of the chosen sprite; start on a dot to join the last. Shift keeps to 45°,"
        " right-drag erases."
    )
    uses = "sprite"
    options = FenceOptions()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._ends: list[tuple[Place, int]] = []  # Of recent runs, each with one of its pieces.

    def activate(self) -> None:
        """Nobody expects a fence of oaks, though they can then choose one."""
        if self.world.sprite(self.workspace.sprite).shape == "round":
            self.workspace.sprite = "fence"

    def drag(self, pointer: Pointer) -> Gesture:
        if pointer.secondary:
            yield from erase_along(self.workspace, pointer)
        elif layer := open_layer(self.workspace):
            yield from self._lay(pointer, layer)

    def longest_move(self, pointer: Pointer) -> float:
        return longest_erasure(self.workspace, pointer)

    def overlays(self, pointer: Pointer | None) -> Sequence[Overlay]:
        found = [Handle(x, y, "dot", "faint") for x, y in draped(self.world, self._open_ends())]
        if pointer:
            x, y = draped(self.world, np.array([self._place(pointer)]))[0]
            found.append(Handle(x, y, "dot", "cursor"))
        return found

    def _lay(self, press: Pointer, layer: int) -> Gesture:
        world, sprite, options = self.world, self.workspace.sprite, self.options
        height = min(world.art_height(sprite) * options.size, limits.HEIGHT)
        spacing = max(options.spacing, 1) if options.spacing else None
        line, pieces = [self._place(press)], []
        pointer = yield from strayed(self.workspace, press)
        while pointer:
            kept = line if options.line == "freehand" else line[:1]
            end = self._place(pointer)
            line = [*kept, _squared(line[0], end) if pointer.shift else end]
            world.history.rewind()
            pieces = world.fence(sprite, line, height, spacing, layer).tolist()
            pointer = yield
        if pieces:
            self._ends = [*self._ends, (line[0], pieces[0]), (line[-1], pieces[0])][-_MOST_ENDS:]

    def _open_ends(self) -> Array:
        return np.reshape([end for end, key in self._ends if key in self.world.objects], (-1, 2))

    def _place(self, pointer: Pointer) -> Place:
        ends = self._open_ends()
        index = gripped(self.workspace, pointer, draped(self.world, ends))
        if index is None:
            return snapped(self.workspace, *pointer.ground[:2])
        return float(ends[index, 0]), float(ends[index, 1])


def _squared(start: Place, end: Place) -> Place:
    """The nearest end that makes the run level, plumb or diagonal."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    if abs(dx) > 2.4 * abs(dy):
        return end[0], start[1]
    if abs(dy) > 2.4 * abs(dx):
        return start[0], end[1]
    return end[0], start[1] + math.copysign(dx, dy)
