"""Draws and reshapes roads and rivers."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import asdict

from editor.document.fields import Fraction, Point, Record
from editor.document.ground.curves import curve_through
from editor.document.ground.segments import Segment
from editor.document.things.outlines import subdivided
from editor.tools import commands
from editor.tools.gestures import keeping_selection, snapped, strayed
from editor.tools.ground_tool import BrushRadius, RoundTool
from editor.tools.overlay import Handle, Line, Overlay, Style
from editor.tools.scenery import draped, gripped
from editor.tools.tool import Gesture, Pointer
from editor.tools.workspace import Selection


class SplineOptions(Record, frozen=True):
    radius: BrushRadius = 24.0
    hardness: Fraction = 0.5
    roughness: Fraction = 0.3


class SplineTool(RoundTool[SplineOptions]):
    name = "spline"
    label = "Path"
    shortcut = "P"
    hint = "Click to add points, Enter ends. Drag a point or the path itself; right-click removes."
    uses = "material"
    options = SplineOptions()

    _growing: tuple[int, bool] | None = None  # The path that clicks add to, and if at its start.

    def drag(self, pointer: Pointer) -> Gesture:
        key, index = self._chosen, self._gripped(pointer)
        with keeping_selection(self.workspace):
            if pointer.alt:
                yield from self.pick(pointer)
            elif pointer.secondary:
                self._remove_point(key, index)
            elif key and index is not None:
                yield from self._take_point(key, index, pointer)
            elif key and self._open:
                yield from self._add_point(
                    key, 0 if self._open[1] else len(self._points(key)), pointer
                )
            elif (under := self._under(pointer)) and not pointer.shift:
                if under == key:
                    yield from self._add_point(key, self._span_at(key, pointer) + 1, pointer)
                elif self.may_edit(self.world.splines[under].layer):
                    self._choose(under)
            elif layer := self.open_layer():
                yield from self._begin(layer, pointer)

    def double_click(self, pointer: Pointer) -> None:
        self._growing = None

    def deactivate(self) -> None:
        self._growing = None

    def key(self, key: str, shift: bool = False) -> bool:
        if self.world.history.busy:
            return False
        chosen = self._chosen
        if key in ("enter", "escape") and self._open:
            self._growing = None
        elif key == "delete" and chosen and self._open:
            self._remove_point(chosen, 0 if self._open[1] else len(self._points(chosen)) - 1)
        elif key in ("[", "]") and chosen:
            spline = self.world.splines[chosen]
            self.options = SplineOptions(spline.radius, spline.hardness, spline.roughness)
            super().key(key, shift)
            self.world.edit_spline(chosen, **asdict(self.options))
        else:
            return super().key(key, shift) or commands.use_key(self.workspace, key, shift)
        return True

    def overlays(self, pointer: Pointer | None) -> Sequence[Overlay]:
        key, found = self._chosen, list[Overlay]()
        index = self._gripped(pointer) if pointer else None
        if pointer and index is None and not self.world.history.busy:
            place = self._place(pointer)
            if key and self._open:
                points = self._points(key)
                found.append(
                    self._line([place, *points] if self._open[1] else [*points, place], "faint")
                )
                found += self.rings(*place)
            elif pointer.shift or not (under := self._under(pointer)):
                found += self.rings(*place)
            elif under == key:
                found.append(Handle(pointer.x, pointer.y, "dot", "hover"))
            else:
                found.append(self._line(self._points(under), "hover"))
        if key:
            found.append(self._line(self._points(key), "selected"))
            for each, (x, y) in enumerate(draped(self.world, np.array(self._points(key)))):
                found.append(Handle(x, y, "square", "hover" if each == index else "selected"))
        return found

    @property
    def _chosen(self) -> int | None:
        keys = self.workspace.selection.splines
        return next(iter(keys)) if len(keys) == 1 else None

    @property
    def _open(self) -> tuple[int, bool] | None:
        return self._growing if self._growing and self._growing[0] == self._chosen else None

    def _choose(self, key: int) -> None:
        self.workspace.selection = Selection(splines=frozenset([key]))

    def _begin(self, layer: int, press: Pointer) -> Gesture:
        options, material = asdict(self.options), self.workspace.material
        place = self._place(press)
        key = self.world.add_spline(material, [place], layer=layer, **options)
        self._choose(key)
        self._growing = key, False
        if moved := (yield from strayed(self.workspace, press)):
            yield from self._move(key, [place, place], [1], moved)

    def _add_point(self, key: int, index: int, press: Pointer) -> Gesture:
        points = self._points(key)
        points.insert(index, self._place(press))
        yield from self._move(key, points, [index], press)

    def _take_point(self, key: int, index: int, press: Pointer) -> Gesture:
        """A drag moves it. A click on an end closes a growing path, or lets it grow from there."""
        points = self._points(key)
        last = len(points) - 1
        closed = last > 2 and points[0] == points[-1]
        if moved := (yield from strayed(self.workspace, press)):
            ends = closed and index in (0, last)
            yield from self._move(key, points, [0, last] if ends else [index], moved)
        elif index in (0, last) and not closed:
            if not self._open:
                self._growing = key, index != last
                return
            if last >= 2 and self._open[1] == (index == last):
                self.world.edit_spline(key, points=[*points, points[0]])
            self._growing = None

    def _move(self, key: int, points: list[Point], held: list[int], press: Pointer) -> Gesture:
        pointer: Pointer | None = press
        while pointer:
            for index in held:
                points[index] = self._place(pointer)
            self.world.edit_spline(key, points=points)
            pointer = yield

    def _remove_point(self, key: int | None, index: int | None) -> None:
        if key is None or index is None:
            self._growing = None
            return
        points = self._points(key)
        del points[index]
        if points:
            self.world.edit_spline(key, points=points)
        else:
            self.world.remove_spline(key)

    def _points(self, key: int) -> list[Point]:
        return list(self.world.splines[key].points)

    def _place(self, pointer: Pointer) -> Point:
        return snapped(self.workspace, *pointer.ground[:2])

    def _gripped(self, pointer: Pointer) -> int | None:
        if (key := self._chosen) is None:
            return None
        return gripped(self.workspace, pointer, draped(self.world, np.array(self._points(key))))

    def _under(self, pointer: Pointer) -> int | None:
        return self.world.spline_at(*pointer.ground[:2])

    def _span_at(self, key: int, pointer: Pointer) -> int:
        """The index of the point after which the curve comes nearest to the pointer."""
        line, spans = curve_through(self._points(key))
        pieces = np.hstack([line[:-1], line[1:]]).tolist()
        return int(spans[np.argmin([Segment(*it).distance(*pointer.ground[:2]) for it in pieces])])

    def _line(self, points: list[Point], style: Style) -> Line:
        line = curve_through(points, 0.3 / self.workspace.zoom)[0]
        if self.world.heights:
            line = subdivided(line, 12 / self.workspace.zoom)
        return Line(draped(self.world, line), style)
