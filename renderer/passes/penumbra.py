"""Soft shadows on the ground.

The ground's shadow is looked up on a coarse grid, with the distance to its caster, and blurred
once. Each pixel then picks between sharp and blurred by that distance. A symmetric blur leaves
the half-dark line on the exact edge.
"""

import math
from typing import Any

from renderer.gl.texture import RG32F, RGBA32F
from renderer.model.rect import Rect
from renderer.pacing import Steps
from renderer.studio import Studio

APRON = 4  # Cells that the blur reads beyond an area.
_CELL = 2  # In world pixels, or in device pixels where those are larger.
_LEAST_SPREAD = 0.2


class Penumbra:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._sharp = studio.device.texture(RGBA32F)
        self._blurred = [studio.device.texture(RG32F) for _ in range(2)]
        self.cell = _CELL  # In device pixels.
        # How much of the blur the farthest shadow takes; 0 where the pass is not worth running.
        self.spread = 0.0

    def prepare(self) -> None:
        """Call for each shot."""
        shot, zoom = self._studio.shot, self._studio.canvas.zoom
        self.cell = _CELL << min(max(round(math.log2(zoom)), 0), 3)
        spread = shot.softness * min(zoom * _CELL / self.cell, 1)
        self.spread = 0.0 if shot.draft or shot.pixel_art or spread < _LEAST_SPREAD else spread

    def draw(
        self, area: Rect, sun_map: dict[str, Any], switches: dict[str, bool]
    ) -> Steps[dict[str, Any]]:
        """Returns the uniforms for reading it."""
        studio, device, cell = self._studio, self._studio.device, self.cell
        x0, y0, x1, y1 = area.grown((APRON - 1) * cell).scaled(0.5 / cell).pixels()
        for texture in (self._sharp, *self._blurred):
            texture.reserve(x1 - x0, y1 - y0)
        grid = {"penumbra_grid": (x0, y0, cell)}
        device.draw_into(self._sharp)
        device.clip(Rect(0, 0, x1 - x0, y1 - y0))
        switches = switches | {"HILLS": studio.hills, "CLOSE_UP": cell > _CELL}
        program = device.filler("penumbra.frag", **switches)
        pane = studio.canvas.panes(area)[0]
        groups = studio.uniforms, pane.uniforms, sun_map, grid
        yield from studio.use(program, *groups, spread=self.spread)
        device.cover(program)

        device.draw_into(*self._blurred)
        program = device.filler("penumbra_blur.frag")
        yield from studio.use(program, penumbra=self._sharp)
        device.cover(program)
        return grid | {"even_cells": self._blurred[0], "odd_cells": self._blurred[1]}
