"""Drags paint about."""

from editor.document.ground.smudging import FINGER_RADII, Finger, Smudge
from editor.tools.ground_tool import RoundTool
from editor.tools.tool import Gesture, Pointer


class SmudgeTool(RoundTool[Finger]):
    name = "smudge"
    label = "Smudge"
    shortcut = "D"
    hint = "Drag to pull paint along and soften its edges. [ and ] size."
    options = Finger()
    radii = FINGER_RADII

    def drag(self, pointer: Pointer) -> Gesture:
        if layer := self.open_layer():
            smudge = Smudge(self.world, layer, self.options)
            yield from self.follow(pointer, smudge.extending, self.world.heights.seen_at)

    def longest_move(self, pointer: Pointer) -> float:
        return max(self.options.radius / 2, 24)
