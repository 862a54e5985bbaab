"""Paints a material."""

from editor.document.ground.coating import Coating
from editor.document.ground.lattice import Lattice
from editor.document.ground.stroke import Brush, Stroke
from editor.tools.ground_tool import BrushRadius, RoundTool
from editor.tools.tool import Gesture, Pointer


class BrushOptions(Brush, frozen=True):
    radius: BrushRadius = 40.0


class PaintBrush(RoundTool[BrushOptions]):
    name = "brush"
    label = "Brush"
    shortcut = "B"
    hint = "Drag to paint. Right-drag erases, Alt-click picks, Shift-click joins, [ and ] size."
    uses = "material"
    options = BrushOptions()

    def drag(self, pointer: Pointer) -> Gesture:
        if pointer.alt:
            yield from self.pick(pointer)
        elif layer := self.open_layer():
            coating = self.coating(layer, pointer)
            stroke = Stroke(self.options, Lattice.of_pixels(self.world, self.workspace.snap))
            yield from self.follow(
                pointer, lambda line: coating.lay(stroke.extend(line)), self.world.heights.seen_at
            )

    def coating(self, layer: int, press: Pointer) -> Coating:
        material = None if press.secondary else self.workspace.material
        return Coating.painting(self.world, layer, material)
