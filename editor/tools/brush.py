"""Paints a material."""

from editor.document.ground.coating import Coating
from editor.document.ground.lattice import Lattice
from editor.document.ground.stroke import Brush, Sample, Stroke
from editor.document.progress import Parts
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

            def extend(line: list[Sample]) -> Parts[None]:
                for patch in stroke.extend(line):
                    coating.lay([patch])
                    yield

            yield from self.follow(pointer, extend, self.world.heights.seen_at)

    def coating(self, layer: int, press: Pointer) -> Coating:
        material = None if press.secondary else self.workspace.material
        return Coating.painting(self.world, layer, material)
