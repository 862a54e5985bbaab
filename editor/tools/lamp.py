"""Places lamps, moves them, and drags their radius and height."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import asdict, replace

from editor.document import limits
from editor.document.fields import Altitude, Color, Fraction, Hour, Record, Strength
from editor.document.records import Lamp, LampRadius, Light
from editor.document.things.actors import Actor
from editor.tools import commands, scenery
from editor.tools.gestures import (
    in_world,
    keeping_selection,
    move_selection,
    resized,
    snapped,
    strayed,
)
from editor.tools.overlay import Handle, Label, Line, Overlay
from editor.tools.tool import Gesture, Pointer, Tool
from editor.tools.workspace import Selection
from renderer.model.arrays import Array

_ABOVE_BULB = 24  # Where the height handle is, in screen pixels.
_LEAST_DRAGGED_RADIUS = 24  # A hand that slips while clicking should not put the lamp out.


class LampOptions(Record, frozen=True):
    height: Altitude = 40.0
    radius: LampRadius = 300.0
    color: Color = "#ffb060"
    strength: Strength = 1.0
    flicker: Fraction = 0.0
    hours: tuple[Hour, Hour] = (0.0, 24.0)


class LampTool(Tool[LampOptions]):
    name = "lamp"
    label = "Lamp"
    shortcut = "L"
    hint = (
        "Click to add a lamp, or drag out its radius. Drag a lamp to move it, its handles for"
        " radius and height. Right-click removes."
    )
    options = LampOptions()

    def drag(self, pointer: Pointer) -> Gesture:
        world, workspace = self.world, self.workspace
        chosen, grip, hit = self._chosen, self._grip(pointer), self._under(pointer)
        with keeping_selection(workspace):
            if pointer.secondary:
                if hit:
                    world.remove_lamp(hit)
            elif chosen and grip is not None:
                yield from (self._drag_radius, self._drag_height)[grip](chosen, pointer)
            elif hit:
                workspace.selection = Selection(lamps=frozenset([hit]))
                yield from move_selection(
                    workspace, pointer, (world.lamps[hit].x, world.lamps[hit].y)
                )
            elif in_world(workspace, pointer):
                key = world.add_lamp(
                    *snapped(workspace, *pointer.ground[:2]), **asdict(self.options)
                )
                workspace.selection = Selection(lamps=frozenset([key]))
                if moved := (yield from strayed(workspace, pointer, _LEAST_DRAGGED_RADIUS)):
                    yield from self._drag_radius(key, moved)

    def key(self, key: str, shift: bool = False) -> bool:
        if key not in ("[", "]"):
            return commands.use_key(self.workspace, key, shift)
        self.options = replace(self.options, radius=resized(self.options.radius, key))
        return True

    def ghosts(self, pointer: Pointer | None) -> Sequence[Actor]:
        """Its light alone, carried by a figure that neither shows nor casts."""
        if not pointer or not self._would_add(pointer):
            return ()
        x, y = snapped(self.workspace, *pointer.ground[:2])
        light = Light(**asdict(self.options))
        return [Actor("lantern", x, y, darkness=0, tint="#ffffff00", light=light)]

    def overlays(self, pointer: Pointer | None) -> Sequence[Overlay]:
        found: list[Overlay] = []
        if key := self._chosen:
            lamp = self.world.lamps[key]
            (east, south), (x, y) = self._handles(lamp)
            found.append(scenery.ring(self.world, lamp.x, lamp.y, lamp.radius, "lamp"))
            found += [Handle(east, south, "square"), Handle(x, y, "height")]
            if pointer and self.world.history.busy:
                text = f"Radius {lamp.radius:.0f}, height {lamp.height:.0f}"
                found.append(Label(pointer.x, pointer.y, text))
        for ghost in self.ghosts(pointer):
            feet = np.array([(ghost.x, ghost.y)] * 2)
            pole = scenery.draped(self.world, feet, np.array([0, self.options.height]))
            found += [Line(pole, "faint"), Handle(pole[1, 0], pole[1, 1], "lamp", "faint")]
        return found

    @property
    def _chosen(self) -> int | None:
        lamps = self.workspace.selection.lamps
        return min(lamps) if len(lamps) == 1 else None

    def _handles(self, lamp: Lamp) -> Array:
        """For its radius, and for its height."""
        places = np.array([(lamp.x + lamp.radius, lamp.y), (lamp.x, lamp.y)])
        above = lamp.height + _ABOVE_BULB / self.workspace.zoom
        return scenery.draped(self.world, places, np.array([0, above]))

    def _grip(self, pointer: Pointer) -> int | None:
        if key := self._chosen:
            return scenery.gripped(self.workspace, pointer, self._handles(self.world.lamps[key]))
        return None

    def _under(self, pointer: Pointer) -> int | None:
        """The chosen lamp answers at its foot too, where a ghost would double its light."""
        if key := self._chosen:
            foot = np.array([(self.world.lamps[key].x, self.world.lamps[key].y)])
            if scenery.gripped(self.workspace, pointer, scenery.draped(self.world, foot)) == 0:
                return key
        return scenery.lamp_at(self.workspace, pointer)

    def _would_add(self, pointer: Pointer) -> bool:
        free = self._grip(pointer) is None and not self._under(pointer)
        return free and in_world(self.workspace, pointer) and not self.world.history.busy

    def _drag_radius(self, key: int, press: Pointer) -> Gesture:
        lamp = self.world.lamps[key]
        pointer: Pointer | None = press
        while pointer:
            radius = round(math.dist(pointer.ground[:2], (lamp.x, lamp.y)))
            self.world.edit_lamp(key, radius=min(max(radius, 1), limits.LAMP_RADIUS))
            pointer = yield

    def _drag_height(self, key: int, press: Pointer) -> Gesture:
        start = self.world.lamps[key].height
        while pointer := (yield):
            height = round(start + press.y - pointer.y)
            self.world.edit_lamp(key, height=min(max(height, 1), limits.HEIGHT))
