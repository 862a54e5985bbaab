"""Shapes hills, hollows and cliffs."""

import math
from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from editor.document.fields import Fraction, Record
from editor.document.ground.landforms import Landform, Mound, Plateau, Sculptor, Smooth, Terraces
from editor.document.ground.sculpting import Level
from editor.document.ground.stroke import Brush
from editor.document.ground.tips import Tip
from editor.tools.ground_tool import LARGEST_RADIUS, RoundTool
from editor.tools.overlay import Label, Line, Overlay
from editor.tools.scenery import draped
from editor.tools.tool import Gesture, Pointer

_SMALLEST_RADIUS = 4
_LARGEST_PREVIEW = 2048**2  # A ramp of more pixels shows as an outline until the release.


class SculptOptions(Record, frozen=True):
    mode: Literal["raise", "lower", "smooth", "flatten", "level", "ramp", "terrace"] = "raise"
    radius: Annotated[float, Meta(ge=_SMALLEST_RADIUS, le=LARGEST_RADIUS)] = 120.0
    hardness: Fraction = 0.0
    strength: Fraction = 1.0
    amount: Annotated[
        float,
        Meta(ge=1, le=256, description="How far one pass raises or lowers, or a terrace's step"),
    ] = 48.0
    level: Annotated[Level, Meta(description="The height that Level brings the ground to")] = 64.0
    tip: Tip = "round"


class Sculpt(RoundTool[SculptOptions]):
    name = "sculpt"
    label = "Sculpt"
    shortcut = "H"
    hint = "Drag to shape the ground. Right-drag inverts, Ctrl smooths, Alt-click picks a level."
    options = SculptOptions()
    radii = _SMALLEST_RADIUS, LARGEST_RADIUS

    _ramp: tuple[tuple[float, float], tuple[float, float]] | None = None

    def drag(self, pointer: Pointer) -> Gesture:
        options = self.options
        if pointer.alt:
            self.options = replace(options, mode="level", level=round(pointer.ground[2], 2))
        elif options.mode == "ramp" and not pointer.ctrl:
            yield from self._lay_ramp(pointer)
        else:
            brush = Brush(
                options.radius, options.hardness, 1.0, options.strength, options.tip, pen="opacity"
            )
            sculptor = Sculptor(self.world, brush, self._landform(pointer))
            yield from self.follow(pointer, sculptor.extending, sculptor.seen_at)

    def longest_move(self, pointer: Pointer) -> float:
        ramping = self.options.mode == "ramp" and not pointer.ctrl
        return math.inf if ramping else super().longest_move(pointer)

    def overlays(self, pointer: Pointer | None) -> Sequence[Overlay]:
        if self._ramp:
            line = Line(draped(self.world, np.array(self._ramp)))
            return [line, *self.rings(*self._ramp[0]), *self.rings(*self._ramp[1])]
        if not pointer:
            return ()
        height = Label(pointer.x, pointer.y, str(round(pointer.ground[2])), "faint")
        return [*super().overlays(pointer), height]

    def _landform(self, press: Pointer) -> Landform:
        options = self.options
        match "smooth" if press.ctrl else options.mode, press.secondary:
            case ("raise", False) | ("lower", True):
                return Mound(options.amount)
            case ("lower", False) | ("raise", True):
                return Mound(-options.amount)
            case "flatten", False:
                return Plateau(press.ground[2])
            case "level", False:
                return Plateau(options.level)
            case "flatten" | "level", True:
                return Plateau(0)
            case "terrace", False:
                return Terraces(options.amount)
        return Smooth()

    def _lay_ramp(self, press: Pointer) -> Gesture:
        options, waiting = self.options, None
        try:
            while pointer := (yield):
                self.world.history.rewind()
                self._ramp = press.ground[:2], self.world.heights.seen_at(pointer.x, pointer.y)[:2]
                width = 2 * options.radius
                large = (math.dist(*self._ramp) + width) * width > _LARGEST_PREVIEW
                waiting = self._ramp if large else None
                if not large:
                    self._slope(*self._ramp)
        finally:
            self._ramp = None
        if waiting:
            self.workspace.edit(self.label, lambda _: self._slope(*waiting))

    def _slope(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        options = self.options
        shape = options.radius, options.hardness
        self.world.ramp(start, end, *shape, opacity=options.strength, tip=options.tip)
