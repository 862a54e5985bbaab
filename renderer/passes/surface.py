"""Each visible pixel's colour, height and normal: ground and objects, layer by layer."""

import numpy as np

from renderer.gl.geometry import Batch
from renderer.model.arrays import Array
from renderer.model.rect import Rect
from renderer.passes.ground import GroundPass
from renderer.studio import Studio

_LEAST_CONTACT_ZOOM = 0.2


class SurfacePass:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._ground = GroundPass(studio)
        self._batch = studio.device.own(Batch())

    def draw(self, area: Rect) -> None:
        studio = self._studio
        instances = studio.seen(area).instances
        if len(instances):
            studio.atlas.hold(studio.scene.figures(), instances)
            self._batch.load(instances)
        self._draw_contact(area, len(instances))

        studio.draw_into(studio.albedo, studio.surface)
        self._ground.draw_base(area)
        ground = studio.scene.ground()
        for layer in ground.layers[: ground.beneath]:
            self._ground.draw_layer(layer, area)
        self._ground.draw_cliffs(area)
        drawn = 0
        for layer in ground.layers[ground.beneath :]:
            drawn = self._draw_objects(area, instances, drawn, layer.rank)
            self._ground.draw_layer(layer, area)
        self._draw_objects(area, instances, drawn, np.inf)

    def _draw_objects(self, area: Rect, instances: Array, first: int, below_rank: float) -> int:
        studio = self._studio
        stop = int(np.count_nonzero(instances["layer"] < below_rank))
        if stop > first:
            reveal = studio.shot.reveal
            program = studio.device.program(
                "object.vert", "object.frag", HILLS=studio.hills, REVEAL=reveal[2] > 0
            )
            program.use(studio.uniforms, studio.atlas.uniforms, reveal=reveal)
            for pane in studio.panes(area):
                program.use(pane.uniforms)
                self._batch.draw(first, stop - first)
        return stop

    def _draw_contact(self, area: Rect, count: int) -> None:
        studio = self._studio
        studio.draw_into(studio.contact, blend="max")
        studio.clear(area)
        if count and studio.canvas.zoom >= _LEAST_CONTACT_ZOOM:
            program = studio.device.program("contact.vert", "contact.frag")
            program.use(studio.atlas.uniforms)
            for pane in studio.panes(area):
                program.use(pane.uniforms)
                self._batch.draw(0, count)
