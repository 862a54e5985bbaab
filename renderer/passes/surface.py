"""Each visible pixel's colour, height and normal: ground and objects, layer by layer."""

import numpy as np

from renderer.gl.device import Passing
from renderer.gl.geometry import are_specks
from renderer.gl.texture import DEPTH, RG32F, RGBA8
from renderer.model.arrays import Array
from renderer.model.instances import picture_cover
from renderer.model.rect import Rect
from renderer.passes.ground import GroundPass
from renderer.studio import Studio

_LEAST_CONTACT_ZOOM = 0.2
_CROWDED = 2.5  # The overdraw from which it pays to find out first what is hidden.
_LEAST_HIDING_AREA = 1000  # Smaller sprites cost by their corners, not by their pixels.


class SurfacePass:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._ground = GroundPass(studio)
        self._batch = studio.device.batch()
        self._depth = studio.device.texture(DEPTH)
        self._bare_ground = studio.device.texture(RGBA8), studio.device.texture(RG32F)

    def draw_ground(self, area: Rect) -> None:
        """In wind, objects are redrawn for every frame, so the ground is kept apart."""
        instances = self._numbered(area) if self._has_contact else np.zeros(0)
        self._load(instances)
        self._draw_contact(area, instances)
        self._studio.draw_into(*self._bare_ground)
        self._draw_beneath(area)

    def draw(self, area: Rect) -> None:
        studio = self._studio
        instances = self._numbered(area)
        crowded = self._crowded(area, instances)
        passing: Passing = "nearer" if crowded else None
        if crowded:
            self._draw_occluders(area, instances)
        self._load(instances)
        if studio.sway:
            for bare, buffer in zip(
                self._bare_ground, (studio.albedo, studio.surface), strict=True
            ):
                studio.copy(bare, buffer, area)
        else:
            self._draw_contact(area, instances)

        studio.draw_into(studio.albedo, studio.surface, self._depth)
        studio.device.depth_test(passing, write=False)
        if not studio.sway:
            self._draw_beneath(area)
        studio.device.blend("over")
        ground = studio.scene.ground()
        drawn = 0
        for layer in (*ground.layers[ground.beneath :], None):
            stop = (
                int(np.count_nonzero(instances["layer"] < layer.rank)) if layer else len(instances)
            )
            studio.device.depth_test(passing, write=False)
            self._draw_objects(area, instances, drawn, stop)
            studio.device.depth_test(None)
            if layer:
                self._ground.draw_layer(layer, area)
            drawn = stop

    @property
    def _has_contact(self) -> bool:
        return self._studio.canvas.zoom >= _LEAST_CONTACT_ZOOM

    def _numbered(self, area: Rect) -> Array:
        """The area's instances, with their places in the order, and their art in the atlas."""
        studio = self._studio
        instances = studio.seen(area).instances
        instances = studio.atlas.hold(studio.scene.figures(), instances)
        instances["slot"] = np.arange(len(instances))
        return instances

    def _load(self, instances: Array) -> None:
        if len(instances):
            self._batch.load(instances)

    def _draw_beneath(self, area: Rect) -> None:
        """The ground that lies under all objects."""
        ground = self._studio.scene.ground()
        self._ground.draw_base(area)
        for layer in ground.layers[: ground.beneath]:
            self._ground.draw_layer(layer, area)
        self._ground.draw_cliffs(area)

    def _crowded(self, area: Rect, instances: Array) -> bool:
        studio = self._studio
        if len(instances) < 32 or studio.shot.reveal[2]:
            return False
        x0, y0, x1, y1 = picture_cover(
            studio.scene.figures().frame, instances[:: len(instances) // 32]
        )
        typical = float(np.mean((x1 - x0) * (y1 - y0))) * studio.canvas.zoom**2
        _, low, high = studio.ground_under(studio.canvas.to_picture(area))
        overdraw = typical * len(instances) / area.grown(typical**0.5).area
        return low == high and typical > _LEAST_HIDING_AREA and overdraw > _CROWDED

    def _draw_occluders(self, area: Rect, instances: Array) -> None:
        """Records the last wholly opaque instance at each pixel. Nothing before it is shaded."""
        studio = self._studio
        whole = (instances["tint"][:, 3] == 255) & (instances["foot"][:, 2] >= 0)
        nearest_first = instances.take(np.flatnonzero(whole)[::-1])
        studio.draw_into(self._depth)
        studio.clear(area)
        if len(nearest_first):
            self._batch.load(nearest_first)
            studio.device.depth_test("nearer")
            self._draw_objects(area, nearest_first, 0, len(nearest_first), "occluder")
            studio.device.depth_test(None)

    def _draw_objects(
        self, area: Rect, instances: Array, first: int, stop: int, fragment: str = "object"
    ) -> None:
        if stop == first:
            return
        studio, reveal = self._studio, self._studio.shot.reveal
        part = instances[first:stop]
        unscaled = bool((part["scale"] * studio.canvas.zoom == 1).all())
        studio.atlas.filter(not unscaled or bool(studio.sway) or bool(part["up"][:, 0].any()))
        points = are_specks(part, studio.canvas.zoom)
        program = studio.device.program(
            "object.vert",
            f"{fragment}.frag",
            HILLS=studio.hills,
            REVEAL=reveal[2] > 0,
            POINTS=points,
        )
        program.use(studio.uniforms, studio.atlas.uniforms, self._batch.uniforms, reveal=reveal)
        for pane in studio.panes(area):
            program.use(pane.uniforms)
            self._batch.draw(first, stop - first, points)

    def _draw_contact(self, area: Rect, instances: Array) -> None:
        studio, count = self._studio, len(instances)
        studio.draw_into(studio.contact, blend="max")
        studio.clear(area)
        if count and self._has_contact:
            program = studio.device.program("contact.vert", "contact.frag")
            program.use(studio.atlas.uniforms, self._batch.uniforms)
            for pane in studio.panes(area):
                program.use(pane.uniforms)
                self._batch.draw(0, count)
