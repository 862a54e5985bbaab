"""Replaces a connected patch of one material."""

from functools import partial

from editor.tools.ground_tool import GroundTool
from editor.tools.tool import Gesture, NoOptions, Pointer


class FloodFill(GroundTool[NoOptions]):
    name = "fill"
    label = "Fill"
    shortcut = "F"
    hint = "Click to replace a patch of one material. Right-click erases it, Alt-click picks."
    uses = "material"
    options = NoOptions()

    def drag(self, pointer: Pointer) -> Gesture:
        if pointer.alt:
            yield from self.pick(pointer)
        elif layer := self.open_layer():
            material = None if pointer.secondary else self.workspace.material
            fill = partial(self.world.flood_fill, material, *pointer.ground[:2], layer=layer)
            self.workspace.edit(self.label, lambda progress: fill(progress=progress))
            while (yield):  # Until the release, Esc can still take it back.
                pass
