"""Takes up a material from the ground."""

from collections.abc import Sequence

from editor.tools.ground_tool import GroundTool
from editor.tools.overlay import Label, Overlay
from editor.tools.tool import Gesture, NoOptions, Pointer


class Eyedropper(GroundTool[NoOptions]):
    name = "pick"
    label = "Eyedropper"
    shortcut = "I"
    hint = "Click to take up the material under the pointer."
    uses = "material"
    options = NoOptions()

    def drag(self, pointer: Pointer) -> Gesture:
        yield from self.pick(pointer)

    def overlays(self, pointer: Pointer | None) -> Sequence[Overlay]:
        if pointer and (material := self.world.material_at(*pointer.ground[:2])):
            return [Label(pointer.x, pointer.y, material)]
        return ()
