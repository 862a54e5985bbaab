"""Stands one object at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from editor.document import limits
from editor.document.fields import Altitude, Fraction, Record
from editor.document.things.actors import Actor
from editor.document.things.picking import object_at
from editor.tools.gestures import (
    SIZES,
    Size,
    erase_along,
    in_world,
    longest_erasure,
    open_layer,
    snapped,
    strayed,
)
from editor.tools.overlay import Handle, Overlay
from editor.tools.scenery import draped
from editor.tools.tool import Gesture, Pointer, Tool
from editor.tools.workspace import Selection


class PlaceOptions(Record, frozen=True):
    size: Size = 1.0
    flip: bool = False
    altitude: Altitude = 0.0
    darkness: Fraction = 1.0


class Place(Tool[PlaceOptions]):
    name = "place"
    label = "Place"
    shortcut = "O"
    hint = "Click to place. X flips, [ and ] size, Alt-click picks a sprite, right-drag erases."
    uses = "sprite"
    options = PlaceOptions()

    def drag(self, pointer: Pointer) -> Gesture:
        if pointer.secondary:
            yield from erase_along(self.workspace, pointer)
        elif pointer.alt:
            self._pick(pointer)
        elif in_world(self.workspace, pointer) and (layer := open_layer(self.workspace)):
            key = self.world.place(**self._fields(pointer), layer=layer)
            self.workspace.selection = Selection(np.array([key]))
            moved = yield from strayed(self.workspace, pointer)
            while moved:
                self.world.edit_objects([key], **self._fields(moved))
                moved = yield

    def longest_move(self, pointer: Pointer) -> float:
        return longest_erasure(self.workspace, pointer)

    def key(self, key: str, shift: bool = False) -> bool:
        if key == "x":
            self.options = replace(self.options, flip=not self.options.flip)
        elif key in ("[", "]"):
            self._resize(self.options.size * (1.1 if key == "]" else 1 / 1.1))
        return key in ("x", "[", "]")

    def ghosts(self, pointer: Pointer | None) -> Sequence[Actor]:
        if not pointer or pointer.alt or self.world.history.busy:
            return ()
        ghost = Actor(**self._fields(pointer), layer=self.workspace.object_layer)
        return [ghost] if in_world(self.workspace, pointer) else ()

    def overlays(self, pointer: Pointer | None) -> Sequence[Overlay]:
        feet = np.reshape([(ghost.x, ghost.y) for ghost in self.ghosts(pointer)], (-1, 2))
        return [Handle(x, y, "dot", "cursor") for x, y in draped(self.world, feet)]

    def _fields(self, pointer: Pointer) -> dict[str, Any]:
        sprite, options = self.workspace.sprite, self.options
        x, y = snapped(self.workspace, *pointer.ground[:2])
        return {
            "sprite": sprite,
            "x": x,
            "y": y,
            "height": min(round(self.world.art_height(sprite) * options.size, 2), limits.HEIGHT),
            "flip": options.flip,
            "altitude": options.altitude,
            "darkness": options.darkness,
        }

    def _resize(self, size: float) -> None:
        self.options = replace(self.options, size=min(max(round(size, 3), SIZES[0]), SIZES[1]))

    def _pick(self, pointer: Pointer) -> None:
        if key := object_at(self.world, pointer.x, pointer.y):
            found = self.world.objects[key]
            self.options = PlaceOptions(1.0, found.flip, found.altitude, found.darkness)
            self._resize(found.height / self.world.art_height(found.sprite))
            self.workspace.sprite = found.sprite
