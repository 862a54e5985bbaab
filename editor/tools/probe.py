"""Shows why a pixel is lit or shaded."""

from collections.abc import Sequence

import numpy as np

from editor.document.light.shade import Probe, probe
from editor.document.things.picking import bounds_of
from editor.tools.overlay import Boxes, Handle, Label, Line, Overlay
from editor.tools.tool import Gesture, NoOptions, Pointer, Tool


class ProbeTool(Tool[NoOptions]):
    name = "probe"
    label = "Shadow probe"
    shortcut = "Q"
    hint = (
        "Point at a pixel to see its place in the shadow map, and what shades it."
        " Click to pin the probe while you move the sun; Esc frees it."
    )
    options = NoOptions()

    _pin: tuple[float, float] | None = None

    def drag(self, pointer: Pointer) -> Gesture:
        held: Pointer | None = pointer
        while held:
            self._pin = None if held.secondary else (held.x, held.y)
            held = yield

    def key(self, key: str, shift: bool = False) -> bool:
        if key != "escape" or not self._pin:
            return False
        self._pin = None
        return True

    def deactivate(self) -> None:
        self._pin = None

    def overlays(self, pointer: Pointer | None) -> Sequence[Overlay]:
        place = self._pin or (pointer and (pointer.x, pointer.y))
        if not place:
            return ()
        world, workspace = self.world, self.workspace
        found = probe(world, *place, workspace.hour, workspace.sun)
        marks: list[Overlay] = [
            Line(np.array([place, found.point[:2], found.lookup]), "faint"),
            Line(np.array([place, found.lookup]), "lamp"),
            Handle(*place, "dot", "cursor"),
            Handle(*found.lookup, "square", "lamp"),
            Label(*place, self._verdict(found)),
        ]
        if isinstance(found.caster, int):
            marks.append(Boxes(bounds_of(world, world.objects.rows([found.caster])).T, "warning"))
        return marks

    def _verdict(self, found: Probe) -> str:
        height = f"Height {round(found.point[2])}"
        if found.caster is None:
            return f"{height}: nothing stands between it and the sun"
        if found.caster == "ground":
            return f"{height}: shaded by the ground"
        caster = self.world.objects[found.caster]
        where = f"{caster.sprite} at ({caster.x:.0f}, {caster.y:.0f})"
        return f"{height}: {found.shade:.0%} shaded by {where}"
