"""A brush that makes trees taller or shorter."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from editor.document.fields import Fraction, Record
from editor.tools.gestures import BrushRadius, in_strides, resized
from editor.tools.overlay import Overlay
from editor.tools.scenery import ring
from editor.tools.tool import Gesture, Pointer, Tool

_FASTEST = 0.2  # The most that one dab adds to a height.


class GrowOptions(Record, frozen=True):
    radius: BrushRadius = 120.0
    strength: Fraction = 0.3
    affects: Literal["round sprites", "the mix", "everything"] = "round sprites"


class Grow(Tool[GrowOptions]):
    name = "grow"
    label = "Grow"
    shortcut = "G"
    hint = "Drag over trees to make them taller. Right-drag or Ctrl-drag shrinks. [ and ] size."
    options = GrowOptions()

    def drag(self, pointer: Pointer) -> Gesture:
        world, options = self.world, self.options
        kinds = {
            "round sprites": [
                name
                for name in world.objects.sprite_names
                if name in world.sprites and world.sprites[name].shape == "round"
            ],
            "the mix": list(self.workspace.mix.species),
            "everything": None,
        }[options.affects]
        sign = -1 if pointer.secondary or pointer.ctrl else 1

        def dab(x: float, picture_y: float) -> None:
            factor = (1 + _FASTEST * options.strength) ** sign
            world.grow([world.heights.seen_at(x, picture_y)[:2]], options.radius, factor, kinds)

        yield from in_strides(pointer, options.radius / 3, dab)

    def longest_move(self, pointer: Pointer) -> float:
        return max(self.options.radius / 2, 24)

    def key(self, key: str, shift: bool = False) -> bool:
        self.options = replace(self.options, radius=resized(self.options.radius, key))
        return key in ("[", "]")

    def overlays(self, pointer: Pointer | None) -> Sequence[Overlay]:
        return [ring(self.world, *pointer.ground[:2], self.options.radius)] if pointer else ()
