"""Takes paint away."""

from editor.document.ground.coating import Coating
from editor.tools.brush import PaintBrush
from editor.tools.tool import Pointer


class Eraser(PaintBrush):
    name = "erase"
    label = "Eraser"
    shortcut = "E"
    hint = "Drag to erase paint. Ctrl-drag erases only the chosen material, [ and ] size."

    def coating(self, layer: int, press: Pointer) -> Coating:
        return Coating.erasing(self.world, layer, self.workspace.material if press.ctrl else None)
