"""Selects objects, lamps and markers, moves them, and drags heights."""

from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np

from editor.document import limits
from editor.document.fields import Record
from editor.document.things.group import feet
from editor.document.things.outlines import bounding, corners, inside
from editor.document.things.picking import bounds_of, object_at, objects_in_box, objects_in_lasso
from editor.tools import commands, scenery
from editor.tools.gestures import keeping_selection, move_selection, strayed
from editor.tools.overlay import Boxes, Handle, Label, Line, Overlay
from editor.tools.tool import Gesture, Pointer, Tool
from editor.tools.workspace import MANY, Selection
from renderer.model.arrays import Array
from renderer.model.rect import Rect

_MOST_HEIGHT_HANDLES = 40
_SLACK = 3  # Screen pixels by which a click may miss thin art.


class SelectOptions(Record, frozen=True):
    region: Literal["box", "lasso"] = "box"


class Select(Tool[SelectOptions]):
    name = "select"
    label = "Select"
    shortcut = "V"
    hint = (
        "Click or drag a box; right-drag for a lasso. Shift adds, Ctrl takes away, Alt-drag copies."
        " Drag the top handle for height, with Ctrl for altitude."
    )
    options = SelectOptions()

    _feedback: Overlay | None = None

    def drag(self, pointer: Pointer) -> Gesture:
        workspace = self.workspace
        grip = scenery.gripped(workspace, pointer, self._height_handles())
        hit, anchor = self._under(pointer)
        try:
            with keeping_selection(workspace):
                if grip is not None and not pointer.secondary:
                    yield from self._drag_height(pointer, grip)
                elif hit and not (pointer.shift or pointer.ctrl or pointer.secondary):
                    if not workspace.selection.overlaps(hit):
                        workspace.selection = hit
                    moved = yield from move_selection(workspace, pointer, anchor)
                    if not moved and len(workspace.selection) > 1:
                        workspace.selection = hit
                else:
                    yield from self._drag_region(pointer, hit)
        finally:
            self._feedback = None

    def double_click(self, pointer: Pointer) -> None:
        """Selects all in view of the same sprite."""
        objects, hit = self.world.objects, self._under(pointer)[0].objects
        view = self.workspace.view

        def select() -> None:
            rows = objects.rows(objects_in_box(self.world, view))
            alike = rows["sprite"] == objects.rows(hit)["sprite"]
            self._combine(pointer, Selection(rows["id"][alike]))

        if len(hit):
            self._select_in(view, select)

    def key(self, key: str, shift: bool = False) -> bool:
        ids = self.workspace.selection.objects
        if key in ("[", "]") and len(ids) and not self.world.history.busy:
            factor, objects = 1.1 if key == "]" else 1 / 1.1, self.world.objects
            commands.on_selection(
                self.workspace, "Resize", lambda _: self._scale(objects.rows(ids), factor)
            )
            return True
        return commands.use_key(self.workspace, key, shift)

    def overlays(self, pointer: Pointer | None) -> Sequence[Overlay]:
        handles = self._height_handles()
        grip = scenery.gripped(self.workspace, pointer, handles) if pointer else None
        found: list[Overlay] = [
            Handle(x, y, "height", "hover" if index == grip else "selected")
            for index, (x, y) in enumerate(handles)
        ]
        if self._feedback:
            found.append(self._feedback)
        elif pointer and grip is None and not self.world.history.busy:
            hit = self._under(pointer)[0].objects
            if len(hit):
                found.append(Boxes(bounds_of(self.world, self.world.objects.rows(hit)).T, "hover"))
        return found

    def _under(self, pointer: Pointer) -> tuple[Selection, tuple[float, float]]:
        """The one thing under the pointer, and the ground point by which it is dragged."""
        world, workspace = self.world, self.workspace
        if key := scenery.lamp_at(workspace, pointer):
            return Selection(lamps=frozenset([key])), (world.lamps[key].x, world.lamps[key].y)
        if key := scenery.marker_at(workspace, pointer):
            return Selection(markers=frozenset([key])), world.markers[key].points[0]
        slack = min(_SLACK / workspace.zoom, 32)
        if key := object_at(world, pointer.x, pointer.y, slack, editable=True):
            return Selection(np.array([key])), (world.objects[key].x, world.objects[key].y)
        return Selection(), pointer.ground[:2]

    def _height_handles(self) -> Array:
        ids = self.workspace.selection.objects
        rows = self.world.objects.rows(ids if len(ids) <= _MOST_HEIGHT_HANDLES else [])
        return scenery.draped(self.world, feet(rows), rows["altitude"] + rows["height"])

    def _drag_height(self, press: Pointer, grip: int) -> Gesture:
        """The others that are selected grow in proportion, or rise as far."""
        rows = self.world.objects.rows(self.workspace.selection.objects)
        field = "altitude" if press.ctrl else "height"
        self.world.history.relabel(f"Change {field}")
        while pointer := (yield):
            rise = press.y - pointer.y
            if press.ctrl:
                altitude = np.clip(rows["altitude"] + round(rise), -limits.HEIGHT, limits.HEIGHT)
                self.world.edit_objects(rows["id"], altitude=altitude)
            else:
                height = rows["height"][grip]
                self._scale(rows, max(round(height + rise), 1) / height)
            value = getattr(self.world.objects[rows["id"][grip]], field)
            self._feedback = Label(pointer.x, pointer.y, f"{field.capitalize()} {value:.0f}")

    def _scale(self, rows: Array, factor: float) -> None:
        heights = np.clip(np.round(rows["height"] * factor, 2), 1, limits.HEIGHT)
        self.world.edit_objects(rows["id"], height=heights)

    def _drag_region(self, press: Pointer, hit: Selection) -> Gesture:
        workspace = self.workspace
        pointer = yield from strayed(workspace, press)
        if pointer is None:
            toggled = (press.shift or press.ctrl) and not workspace.selection.overlaps(hit)
            if toggled:
                workspace.selection |= hit
            elif press.shift or press.ctrl:
                workspace.selection -= hit
            elif not (press.secondary and workspace.selection.overlaps(hit)):
                workspace.selection = hit
            return
        lasso = self.options.region == "lasso" or press.secondary or press.alt
        outline = np.array([(press.x, press.y)])
        while pointer:
            here = pointer.x, pointer.y
            if lasso:
                outline = np.vstack([outline, here])
            else:
                outline = corners(bounding(np.array([(press.x, press.y), here])))
            self._feedback = Line(outline, "selected", closed=True, filled=True)
            pointer = yield
        self._select_in(bounding(outline), lambda: self._catch(press, outline, lasso))

    def _select_in(self, area: Rect, select: Callable[[], None]) -> None:
        count = self.world.stage.crowd(area) + len(self.workspace.selection)
        self.workspace.edit("Selecting", lambda _: select(), count >= MANY)

    def _catch(self, press: Pointer, outline: Array, lasso: bool) -> None:
        world = self.world
        keys, bulbs = scenery.lamp_bulbs(world)
        caught = Selection(
            objects_in_lasso(world, outline) if lasso else objects_in_box(world, bounding(outline)),
            frozenset(keys[index] for index in np.flatnonzero(inside(outline, bulbs))),
            frozenset(self._markers_within(outline)),
        )
        self._combine(press, caught)

    def _markers_within(self, outline: Array) -> list[int]:
        markers = self.world.markers
        points = np.reshape([point for it in markers.values() for point in it.points], (-1, 2))
        owners = np.repeat(list(markers), [len(it.points) for it in markers.values()])
        outside = ~inside(outline, scenery.draped(self.world, points))
        return list(markers.keys() - set(owners[outside].tolist()))

    def _combine(self, pointer: Pointer, caught: Selection) -> None:
        old = self.workspace.selection
        new = old | caught if pointer.shift else old - caught if pointer.ctrl else caught
        self.workspace.selection = new
