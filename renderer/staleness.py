"""Which pixels of which buffer a change puts out of date."""

import math
from collections import Counter
from functools import reduce
from operator import attrgetter

from renderer.canvas import Damage
from renderer.model.instances import PICTURE
from renderer.model.light import PointLight
from renderer.model.rect import Rect
from renderer.pages import step_for
from renderer.passes.lamps import lit_area
from renderer.scene import Shot
from renderer.sheets import SHORE
from renderer.studio import CONTACT_REACH, Studio

STAGES = (
    "relief",
    "ground",
    "surface",
    "blocks",
    "lamps",
    "picture",
)  # Each is made from those before it.
EVERYWHERE = Rect.around(0, 0, math.inf)
_MOST_LAMPS_APART = 200

# The part of a shot that only the composite reads.
_look = attrgetter(*set(Shot._fields) - {"origin", "lights", "seconds", "reveal"})


class Staleness:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._damage = {stage: Damage() for stage in STAGES}
        self._last: Shot | None = None
        self.still = False  # Whether the view is where it was in the last frame.

    def repair(self, stage: str, window: Rect) -> list[Rect]:
        return self._damage[stage].repair(window)

    def spoil(self, area: Rect, first: str) -> None:
        """Marks an area in one buffer, and in all that are made from it."""
        for stage in STAGES[STAGES.index(first) :]:
            self._damage[stage].add(area)

    def paint_changed(self, region: Rect) -> None:
        studio = self._studio
        region = region.grown(2 * step_for(studio.canvas.zoom) + SHORE * studio.pages.has_water)
        heights = studio.scene.height_range(region) if studio.hills else (0, 0)
        self.spoil(studio.canvas.to_pixels(region.swept(PICTURE, *heights)), "ground")

    def solids_changed(
        self, region: Rect, low: float, high: float, first: str, apron: float
    ) -> None:
        """`apron` is how far a change in the shadow map spreads, in device pixels."""
        studio, canvas = self._studio, self._studio.canvas
        region = self._padded(region)
        self.spoil(canvas.to_pixels(region.swept(PICTURE, low, high).grown(CONTACT_REACH)), first)

        # Whatever lies down-sun of it, at any height below its top, may be shaded by it.
        slide, floor = studio.shot.daylight.slide, studio.scene.height_range()[0]
        if floor < 0:
            floor = studio.scene.height_range(region.swept(slide, 0, high - floor))[0]
        on_the_floor = region.swept(slide, 0, high - floor).moved(0, -floor)
        shaded = on_the_floor.union(region.moved(0, -high))
        self.spoil(canvas.to_pixels(shaded).grown(apron).rounded(), "picture")

    def lamps_shaded(self, regions: list[Rect]) -> None:
        """Solids have changed in these."""
        studio, regions = self._studio, [self._padded(region) for region in regions]
        whole = reduce(Rect.union, regions)
        near = (light for light in studio.shot.lights if light.reaches(whole))
        self._spoil_light([light for light in near if any(map(light.reaches, regions))])

    def next_shot(self) -> None:
        studio = self._studio
        shot, last = studio.shot, self._last or studio.shot
        self._last, self.still = shot, shot.origin == last.origin
        if (shot.daylight, shot.seconds) != (last.daylight, last.seconds):
            studio.canvas.drop_surplus()  # It would be redrawn for every frame.
        if shot.pixel_art != last.pixel_art:
            self.spoil(EVERYWHERE, "ground")
        if shot.breeze != last.breeze:
            self.spoil(EVERYWHERE, "surface")
        if shot.reveal != last.reveal:
            for x, y, radius, _ in (shot.reveal, last.reveal):
                self.spoil(studio.canvas.to_pixels(Rect.around(x, y, radius)), "surface")
        if shot.lights != last.lights:
            new, old = Counter(shot.lights).items(), Counter(last.lights).items()
            self._spoil_light([light for light, _ in new ^ old])
        if (shot.show == "lamps") != (last.show == "lamps"):
            self.spoil(EVERYWHERE, "lamps")  # That pass leaves out what shines through cards.
        if shot.seconds != last.seconds:
            if studio.pages.has_water:
                self.spoil(EVERYWHERE, "lamps")  # For the glints.
            if shot.air.clouds or shot.air.mist:
                self.spoil(EVERYWHERE, "picture")
        if _look(shot) != _look(last):
            self.spoil(EVERYWHERE, "picture")

    def _padded(self, solids: Rect) -> Rect:
        """Wind and filtering may show them a little way outside their bounds."""
        return solids.grown(self._studio.sway + 2 / self._studio.canvas.zoom)

    def _spoil_light(self, lights: list[PointLight]) -> None:
        if len(lights) > _MOST_LAMPS_APART:
            self.spoil(EVERYWHERE, "lamps")
            return
        for light in lights:
            self.spoil(lit_area(self._studio, light), "lamps")
