"""Draws and reshapes the named points and areas that a game reads."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from editor.document.artwork.catalogue import free_name
from editor.document.fields import Record
from editor.document.records import Marker
from editor.document.things.outlines import bounding, corners
from editor.tools import commands, scenery
from editor.tools.gestures import in_world, keeping_selection, move_selection, snapped, strayed
from editor.tools.overlay import Handle, Line, Overlay
from editor.tools.tool import Gesture, Pointer, Tool
from editor.tools.workspace import Selection
from renderer.model.arrays import Array

_LEAST_CORNERS = {"polygon": 3, "line": 2}


class MarkerOptions(Record, frozen=True):
    kind: Literal["point", "rectangle", "ellipse", "polygon", "line"] = "point"
    name: str = ""  # Without one, markers are named after their kind.


class MarkerTool(Tool[MarkerOptions]):
    name = "marker"
    label = "Marker"
    shortcut = "M"
    hint = (
        "Choose a kind. Click a point, drag out a rectangle, or click corners and press Enter."
        " Drag handles to reshape. Right-click removes."
    )
    options = MarkerOptions()

    _draft: tuple[tuple[float, float], ...] = ()  # The corners so far of a polygon or a line.

    def drag(self, pointer: Pointer) -> Gesture:
        world, workspace = self.world, self.workspace
        chosen, hit = self._chosen, scenery.marker_at(workspace, pointer)
        grip = self._grip(pointer, _handles(world.markers[chosen])) if chosen else None
        with keeping_selection(workspace):
            if self._draft:
                self._extend(pointer)
            elif pointer.secondary:
                self._remove(hit, grip if hit == chosen else None)
            elif chosen and grip is not None:
                yield from self._reshape(chosen, grip)
            elif hit:
                workspace.selection = Selection(markers=frozenset([hit]))
                yield from move_selection(workspace, pointer, world.markers[hit].points[0])
            elif in_world(workspace, pointer):
                yield from self._draw(pointer)

    def double_click(self, pointer: Pointer) -> None:
        self._finish()

    def key(self, key: str, shift: bool = False) -> bool:
        if not self._draft:
            return commands.use_key(self.workspace, key, shift)
        if key == "enter":
            self._finish()
        elif key in ("escape", "delete"):
            self._draft = self._draft[:-1] if key == "delete" else ()
        return key in ("enter", "escape", "delete")

    def deactivate(self) -> None:
        self._finish()
        self._draft = ()

    def overlays(self, pointer: Pointer | None) -> Sequence[Overlay]:
        if self._draft:
            ahead = [self._place(pointer)] if pointer else []
            line = scenery.draped(self.world, np.array([*self._draft, *ahead]))
            return [Line(line, "marker"), *(Handle(x, y, "dot", "marker") for x, y in line)]
        if not (key := self._chosen):
            return ()
        marker = self.world.markers[key]
        count = len(marker.points) if marker.kind in _LEAST_CORNERS else 4
        return [
            Handle(x, y, "square") if index < count else Handle(x, y, "dot", "faint")
            for index, (x, y) in enumerate(scenery.draped(self.world, _handles(marker)))
        ]

    @property
    def _chosen(self) -> int | None:
        markers = self.workspace.selection.markers
        return min(markers) if len(markers) == 1 else None

    def _place(self, pointer: Pointer) -> tuple[float, float]:
        return snapped(self.workspace, *pointer.ground[:2])

    def _grip(self, pointer: Pointer, places: Array) -> int | None:
        return scenery.gripped(self.workspace, pointer, scenery.draped(self.world, places))

    def _draw(self, press: Pointer) -> Gesture:
        kind, start = self.options.kind, self._place(press)
        if kind in _LEAST_CORNERS:
            self._draft = (start,)
        elif kind == "point":
            self._add([start])
            yield from move_selection(self.workspace, press, start)
        elif pointer := (yield from strayed(self.workspace, press)):
            key = self._add([start, start])
            while pointer:
                self._span(key, start, self._place(pointer))
                pointer = yield

    def _extend(self, pointer: Pointer) -> None:
        """A click on a corner that is already there ends the shape."""
        if pointer.secondary:
            self._draft = self._draft[:-1]
        elif self._grip(pointer, np.array([self._draft[0], self._draft[-1]])) is not None:
            self._finish()
        else:
            self._draft += (self._place(pointer),)

    def _finish(self) -> None:
        least = _LEAST_CORNERS.get(self.options.kind)
        if least and len(self._draft) >= least:
            self._add(self._draft)
        if not least or len(self._draft) >= least:
            self._draft = ()

    def _add(self, points: Sequence[tuple[float, float]]) -> int:
        taken = {marker.name for marker in self.world.markers.values()}
        name = free_name(self.options.name or self.options.kind, taken)
        key = self.world.add_marker(self.options.kind, points, name)
        self.workspace.selection = Selection(markers=frozenset([key]))
        return key

    def _span(self, key: int, *ends: Sequence[float]) -> None:
        self.world.edit_marker(key, points=np.sort(ends, axis=0))

    def _reshape(self, key: int, grip: int) -> Gesture:
        marker = self.world.markers[key]
        points, count = list(marker.points), len(marker.points)
        # The handles after the corners lie midway along the sides, and each adds a corner.
        side = grip - count + 1
        before, after = (grip, grip + 1) if grip < count else (side, side)
        while pointer := (yield):
            here = self._place(pointer)
            if marker.kind in _LEAST_CORNERS:
                self.world.edit_marker(key, points=[*points[:before], here, *points[after:]])
            else:
                self._span(key, _handles(marker)[grip - 2].tolist(), here)

    def _remove(self, key: int | None, grip: int | None) -> None:
        """One corner, if the pointer is on one that can be spared, or else the whole."""
        if key:
            kind, points = self.world.markers[key].kind, self.world.markers[key].points
            spare = len(points) > _LEAST_CORNERS.get(kind, len(points))
            if spare and grip is not None and grip < len(points):
                self.world.edit_marker(key, points=points[:grip] + points[grip + 1 :])
            else:
                self.world.remove_marker(key)


def _handles(marker: Marker) -> Array:
    points = np.array(marker.points)
    if marker.kind == "point":
        return points[:0]
    if marker.kind not in _LEAST_CORNERS:
        return corners(bounding(points))
    middles = (points + np.roll(points, -1, 0)) / 2
    return np.vstack([points, middles if marker.kind == "polygon" else middles[:-1]])
