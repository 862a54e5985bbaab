"""Runs the passes, each only where its inputs have changed.

relief -> ground -> surface -> lamps -> composite
             casters -> sun map -^
"""

from renderer.canvas import MARGIN, strips
from renderer.gl.texture import RGBA32F, Texture
from renderer.model.rect import Rect
from renderer.pacing import Steps
from renderer.passes.blocks import pack_blocks
from renderer.passes.composite import CompositePass
from renderer.passes.lamps import LampPass
from renderer.passes.relief import draw_relief
from renderer.passes.surface import SurfacePass
from renderer.sketches import Sketches
from renderer.staleness import Staleness
from renderer.studio import Studio

_MOST_AT_ONCE = 2_600_000  # Pixels in one step of a hurried frame, in software.


class Repairs:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._surface = SurfacePass(studio)
        self.lamps, self.composite = LampPass(studio), CompositePass(studio)
        self.sketches = Sketches(studio)

    def draw(self, staleness: Staleness, target: Texture) -> Steps[None]:
        """In a hurry, a frame that has nothing else to do takes on some of what is `left`."""
        canvas, hurry = self._studio.canvas, self._studio.hurry
        if not hurry:
            for area, stage in self.sketches.take_all():
                staleness.spoil(area, stage)
        stale, sketching = self._take_stale(staleness, target), hurry
        if hurry and staleness.still and not stale["picture"] and self.left:
            if strip := self.sketches.next_strip():
                staleness.spoil(*strip)
                sketching = False
            else:
                canvas.window = canvas.ahead
            stale = self._take_stale(staleness, target)
        return self._steps(stale, target, sketching)

    @property
    def left(self) -> bool:
        """Whether there is a sketch to finish, or a pan to get ahead of."""
        canvas = self._studio.canvas
        return not self._studio.shot.draft and bool(self.sketches or canvas.ahead != canvas.window)

    def _take_stale(self, staleness: Staleness, target: Texture) -> dict[str, list[Rect]]:
        """For all stages at once, since an edit between two steps is for the next frame."""
        studio, shot, window = self._studio, self._studio.shot, self._studio.canvas.window
        surface = shot.show != "shadowmap" or target.form != RGBA32F
        lamps = bool(shot.lights) and shot.show in ("lit", "lamps")
        blocks = studio.block > 1 and (shot.show == "lit" or lamps)
        stale = {
            "relief": staleness.repair("relief", window.grown(MARGIN))
            if surface and studio.hills
            else [],
            "ground": staleness.repair("ground", window) if surface and studio.sway else [],
            "surface": staleness.repair("surface", window) if surface else [],
            "blocks": staleness.repair("blocks", window) if blocks else [],
            "lamps": staleness.repair("lamps", window) if lamps else [],
            "picture": staleness.repair("picture", window),
        }
        if studio.hurry and studio.device.software:
            return {stage: strips(areas, _MOST_AT_ONCE) for stage, areas in stale.items()}
        return stale

    def _steps(self, stale: dict[str, list[Rect]], target: Texture, sketching: bool) -> Steps[None]:
        studio, thinnings = self._studio, dict[Rect, int]()

        def thin(area: Rect, stage: str) -> None:
            """An area keeps its thinning for the later stages."""
            if sketching and area not in thinnings:
                thinnings[area] = self.sketches.thinning(area, stage)
            studio.thinning = thinnings.get(area, 1)

        studio.thinning = 1
        for area in stale["relief"]:
            yield from draw_relief(studio, area)
        for area in stale["ground"]:
            thin(area, "ground")
            yield from self._surface.draw_ground(area)
        for area in stale["surface"]:
            thin(area, "surface")
            yield from self._surface.draw(area)
        for area in stale["blocks"]:
            yield area.area
            yield from pack_blocks(studio, area)
        for area in stale["lamps"]:
            thin(area, "lamps")
            yield from self.lamps.draw(area)
        for area in stale["picture"]:
            thin(area, "picture")
            yield from self.composite.draw(area, target)
