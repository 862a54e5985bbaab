"""Each visible pixel's colour, height and normal: ground and objects, layer by layer."""

import math
from typing import NamedTuple

import numpy as np

from renderer.canvas import strips
from renderer.gl.device import Passing
from renderer.gl.geometry import are_specks
from renderer.gl.texture import DEPTH, RG32F, RGBA8
from renderer.model.arrays import Array
from renderer.model.instances import picture_cover
from renderer.model.rect import Rect
from renderer.pacing import Steps
from renderer.passes.ground import GroundPass
from renderer.studio import Studio

_LEAST_CONTACT_ZOOM = 0.2
_CROWDED = 2.5  # The overdraw from which it pays to find out first what is hidden.
_LEAST_HIDING_AREA = 1000  # Smaller sprites cost by their corners, not by their pixels.
_CORNER_COST = 800  # What a sprite's corners cost, in pixels.
_MOST_AT_ONCE = 5_000_000  # Pixels of sprites in one step.
_MOST_GROUND, _GROUND_COST = 800_000, 2  # Likewise, and what each of its pixels counts for.


class _Sprites(NamedTuple):
    instances: Array
    typical: float  # How many pixels one covers.


class SurfacePass:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._ground = GroundPass(studio)
        self._batch = studio.device.batch()
        self._depth = studio.device.texture(DEPTH)
        self._bare_ground = studio.device.texture(RGBA8), studio.device.texture(RG32F)

    def draw_ground(self, area: Rect) -> Steps[None]:
        """In wind, objects are redrawn for every frame, so the ground is kept apart."""
        instances = (yield from self._sprites(area)).instances if self._has_contact else np.zeros(0)
        self._load(instances)
        yield from self._draw_contact(area, instances)
        self._studio.draw_into(*self._bare_ground)
        yield from self._draw_beneath(area)

    def draw(self, area: Rect) -> Steps[None]:
        studio = self._studio
        ground = studio.scene.ground()
        instances, typical = sprites = yield from self._sprites(area)
        crowded = self._crowded(area, sprites)
        passing: Passing = "nearer" if crowded else None
        if crowded:
            yield from self._draw_occluders(area, sprites)
        self._load(instances)
        if studio.sway:
            for bare, buffer in zip(
                self._bare_ground, (studio.albedo, studio.surface), strict=True
            ):
                studio.copy(bare, buffer, area)
        else:
            yield from self._draw_contact(area, instances)

        for buffer in (buffers := (studio.albedo, studio.surface, self._depth)):
            studio.draw_into(buffer)
            yield 0  # Fresh memory is slow to come by.
        studio.draw_into(*buffers)
        studio.device.depth_test(passing, write=False)
        if not studio.sway:
            yield from self._draw_beneath(area)
        studio.device.blend("over")
        drawn = 0
        for layer in (*ground.layers[ground.beneath :], None):
            stop = (
                int(np.count_nonzero(instances["layer"] < layer.rank)) if layer else len(instances)
            )
            studio.device.depth_test(passing, write=False)
            yield from self._draw_objects(area, _Sprites(instances[drawn:stop], typical), drawn)
            studio.device.depth_test(None)
            if layer:
                yield from self._ground.draw_layer(layer, area)
            drawn = stop

    @property
    def _has_contact(self) -> bool:
        return self._studio.canvas.zoom >= _LEAST_CONTACT_ZOOM

    def _sprites(self, area: Rect) -> Steps[_Sprites]:
        """The area's instances, with their places in the order, and their art in the atlas."""
        studio = self._studio
        yield 0
        instances = (yield from studio.seen(area)).in_order
        figures, typical = studio.scene.figures(instances), self._typical_area(instances)
        instances = yield from studio.atlas.hold(figures, instances)
        instances["slot"] = np.arange(len(instances))
        return _Sprites(instances, typical)

    def _load(self, instances: Array) -> None:
        if len(instances):
            self._batch.load(instances)

    def _draw_beneath(self, area: Rect) -> Steps[None]:
        """The ground that lies under all objects."""
        for strip in strips([area], _MOST_GROUND):
            yield _GROUND_COST * strip.area
            yield from self._ground.draw_base(strip)
        ground = self._studio.scene.ground()
        for layer in ground.layers[: ground.beneath]:
            yield from self._ground.draw_layer(layer, area)
        yield area.area * self._studio.hills
        yield from self._ground.draw_cliffs(area)

    def _typical_area(self, instances: Array) -> float:
        """In device pixels. It is 0 for so few that it does not matter."""
        if len(instances) < 32:
            return 0
        studio, sample = self._studio, instances[:: len(instances) // 32]
        x0, y0, x1, y1 = picture_cover(studio.scene.figures(sample).frame, sample)
        return float(np.mean((x1 - x0) * (y1 - y0))) * studio.canvas.zoom**2

    def _crowded(self, area: Rect, sprites: _Sprites) -> bool:
        studio, (instances, typical) = self._studio, sprites
        if typical <= _LEAST_HIDING_AREA or studio.shot.reveal[2]:
            return False
        _, low, high = studio.ground_under(studio.canvas.to_picture(area))
        return low == high and typical * len(instances) / area.grown(typical**0.5).area > _CROWDED

    def _draw_occluders(self, area: Rect, sprites: _Sprites) -> Steps[None]:
        """Records the last wholly opaque instance at each pixel. Nothing before it is shaded."""
        studio, (instances, typical) = self._studio, sprites
        whole = (instances["tint"][:, 3] == 255) & (instances["foot"][:, 2] >= 0)
        nearest_first = instances.take(np.flatnonzero(whole)[::-1])
        studio.draw_into(self._depth)
        studio.clear(area)
        self._load(nearest_first)
        studio.device.depth_test("nearer")
        yield from self._draw_objects(area, _Sprites(nearest_first, typical), 0, "occluder")
        studio.device.depth_test(None)

    def _draw_objects(
        self, area: Rect, sprites: _Sprites, first: int, fragment: str = "object"
    ) -> Steps[None]:
        """They lie in the batch from `first` on."""
        studio, reveal, (instances, typical) = self._studio, self._studio.shot.reveal, sprites
        if not len(instances):
            return
        unscaled = bool((instances["scale"] * studio.canvas.zoom == 1).all())
        upright = not (studio.sway or instances["up"][:, 0].any())
        studio.atlas.filter(not (unscaled and upright))
        points = are_specks(instances, studio.canvas.zoom)
        program = studio.device.program(
            "object.vert",
            f"{fragment}.frag",
            HILLS=studio.hills,
            REVEAL=reveal[2] > 0,
            POINTS=points,
        )
        groups = studio.uniforms, studio.atlas.uniforms, self._batch.uniforms
        each = min(typical, area.area) + _CORNER_COST
        at_once = math.ceil(len(instances) / math.ceil(len(instances) * each / _MOST_AT_ONCE))
        for start in range(0, len(instances), at_once):
            yield at_once * each
            yield from studio.use(program, *groups, reveal=reveal)
            for pane in studio.panes(area):
                program.set(pane.uniforms)
                self._batch.draw(first + start, min(at_once, len(instances) - start), points)

    def _draw_contact(self, area: Rect, instances: Array) -> Steps[None]:
        studio, count = self._studio, len(instances)
        studio.draw_into(studio.contact, blend="max")
        studio.clear(area)
        if count and self._has_contact:
            yield count * _CORNER_COST
            program = studio.device.program("contact.vert", "contact.frag")
            yield from studio.use(program, studio.atlas.uniforms, self._batch.uniforms)
            for pane in studio.panes(area):
                program.set(pane.uniforms)
                self._batch.draw(0, count)
