"""The ground's colour: the base material, each layer's tiles and paint, and cliffs."""

import math
from typing import Any

from renderer.gl.texture import RGBA8, Texture
from renderer.model.rect import Rect
from renderer.pacing import Steps
from renderer.pages import pages_over, step_for
from renderer.scene import Finish, GroundLayer
from renderer.sheets import PAGE
from renderer.studio import Studio

_WHITE = (1.0, 1.0, 1.0, 1.0)


class GroundPass:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._textures: dict[str, tuple[Finish, Texture]] = {}

    def draw_base(self, area: Rect) -> Steps[None]:
        """Overwrites the area. The rest is blended over it."""
        studio = self._studio
        base = studio.scene.ground().base
        finish = self._finish(base) if base else {}
        kind = "water" if "deep" in finish else "base"
        look = {"present": bool(base), "tint": _WHITE}
        studio.device.blend(None)
        yield from self._fill(kind, area, finish | look, base=True)
        studio.device.blend("over")
        studio.pages.has_water |= "deep" in finish

    def draw_cliffs(self, area: Rect) -> Steps[None]:
        studio = self._studio
        _, low, high = studio.ground_under(studio.canvas.to_picture(area))
        if low < high:
            finish = self._finish(studio.scene.ground().cliff)
            yield from self._fill("cliff", area, finish | {"tint": _WHITE})

    def draw_layer(self, layer: GroundLayer, area: Rect) -> Steps[None]:
        studio, canvas = self._studio, self._studio.canvas
        region, _, _ = studio.ground_under(canvas.to_picture(area))
        region = region.clipped(Rect(0, 0, *studio.scene.ground().size))
        step = step_for(canvas.zoom)
        for page in pages_over(layer.key, region, step):
            sheets, rect = (yield from studio.pages.sheets(page)), page.rect
            yield len(sheets) * min(PAGE * PAGE, area.area)
            low, high = studio.scene.height_range(rect) if sheets and studio.hills else (0, 0)
            for material, texture, bounds, _ in sheets:
                part = canvas.to_pixels(bounds.swept((0, -1), low, high)).clipped(area)
                if part.empty:
                    continue
                finish = self._finish(material) if material else {}
                kind = "water" if "deep" in finish else "paint" if material else "tiles"
                look = {"sheet": texture, "page": (rect.x0, rect.y0, step), "tint": layer.tint}
                yield from self._fill(kind, part, finish | look)

    def _fill(self, kind: str, area: Rect, look: dict[str, Any], base: bool = False) -> Steps[None]:
        studio = self._studio
        switches = {"HILLS": studio.hills, "BASE": base, "VARIED": bool(look.get("variation"))}
        program = studio.device.program("fullscreen.vert", f"ground_{kind}.frag", **switches)
        return studio.fill(program, area, look, {"world_size": studio.scene.ground().size})

    def _finish(self, material: str) -> dict[str, Any]:
        studio = self._studio
        finish = studio.scene.finish(material)
        edge = {"edge": finish.edge, "ragged": finish.ragged}
        if finish.water:
            return edge | {"shallow": finish.water[0], "deep": finish.water[1]}
        held, texture = self._textures.get(material, (None, None))
        if texture is None or held is not finish:
            if texture:
                studio.device.free(texture)
            levels = max(finish.texture.shape[:2]).bit_length()
            texture = studio.device.texture(RGBA8, True, True, levels).load(finish.texture)
            self._textures[material] = finish, texture
        texture.filter(
            finish.scale * studio.canvas.zoom != 1 or studio.hills or any(studio.canvas.phase)
        )
        return edge | {
            "material": texture,
            "material_size": texture.size,
            "material_scale": finish.scale,
            "material_level": max(
                math.ceil(-math.log2(finish.scale * studio.canvas.zoom) - 0.4), 0
            ),
            "variation": finish.variation,
        }
