"""Takes word of what has changed, and keeps a picture up to date with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce

import numpy as np

from renderer.canvas import Canvas
from renderer.gl import GL
from renderer.gl.device import Device
from renderer.gl.texture import RGBA8, RGBA32F, SCREEN, Format
from renderer.model.arrays import Array
from renderer.model.rect import Rect
from renderer.pacing import Errand, Slices, Steps
from renderer.pages import Layers
from renderer.passes import delivery
from renderer.passes.composite import PASSES
from renderer.repairs import Repairs
from renderer.scene import Scene, Shot
from renderer.staleness import EVERYWHERE, Staleness
from renderer.studio import Studio

_MOST_NOTES = 100  # Of one kind of change. More are noted as the box round them.


class Renderer:
    """Needs its context to be current to draw or close, but not to be told of changes."""

    def __init__(self, scene: Scene) -> None:
        self._studio = studio = Studio(scene)
        self._repairs, self._staleness = Repairs(studio), Staleness(studio)
        self._targets = {form: studio.device.texture(form) for form in (SCREEN, RGBA8, RGBA32F)}
        self._target = self._targets[RGBA8]
        self._screen = SCREEN if studio.device.software else RGBA8
        self._canvas: Canvas | None = None
        self._slices: Slices | None = None
        self.picture: delivery.Picture | None = None  # The last that was ready.
        self._changed_solids: list[tuple[Rect, float, float]] = []
        self._changed_ground: dict[Layers, list[Rect]] = {}
        self._all_changed = False

    def solids_changed(self, region: Rect, low: float, high: float) -> None:
        """Something that casts has changed, over a region and between two heights."""
        self._changed_solids.append((region, low, high))
        if len(self._changed_solids) > _MOST_NOTES:
            regions, lows, highs = zip(*self._changed_solids, strict=True)
            self._changed_solids = [(reduce(Rect.union, regions), min(lows), max(highs))]

    def ground_changed(self, region: Rect, layers: Layers) -> None:
        """These layers have changed over a region. None stands for the ground's height."""
        regions = self._changed_ground.setdefault(layers, [])
        regions.append(region)
        if len(regions) > _MOST_NOTES:
            regions[:] = [reduce(Rect.union, regions)]

    def all_solids_changed(self) -> None:
        """As `everything_changed`, but the ground's pages are kept."""
        self.solids_changed(Rect.around(0, 0, 4e6), 0, 0)

    def colors_changed(self) -> None:
        """Instances look different, but stand and cast as before."""
        self._studio.scene_changed()
        self._staleness.spoil(EVERYWHERE, "surface")

    def everything_changed(self) -> None:
        self._all_changed = True

    def read(self, shot: Shot, as_picture: bool = False) -> Array:
        """The pass that the shot names, top row first."""
        channels, composite = 0 if as_picture else PASSES[shot.show], self._repairs.composite
        with self._drawing() as device:
            picture = self._render(shot, RGBA32F if channels else RGBA8)
            if composite.in_blocks:
                pixels = composite.blocks.read(picture.canvas.view)
            else:
                pixels = delivery.read(device, picture, np.float32 if channels else np.uint8)
        pixels = delivery.enlarged(shot, pixels)
        return (
            pixels if not channels else pixels[..., 0 if channels == 1 else slice(channels)].copy()
        )

    def present(self, shot: Shot, framebuffer: int) -> None:
        """Draws the shot into the bottom left of a framebuffer, and leaves that bound."""
        with self._drawing() as device:
            delivery.show(device, self._render(shot, self._screen), framebuffer, (0, 0))
            GL.glFlush()
        GL.glViewport(0, 0, *shot.size)

    def start(self, shot: Shot) -> None:
        """Starts a hurried frame: crowds may be sketched, and much art or paint may be late."""
        self.give_up()
        self._slices = Slices(self._studio.device, self._steps(shot, self._screen, hurry=True))

    def advance(self) -> bool | Errand:
        """Works on that frame for a short while. Returns whether it is ready, or else an errand.

        The errand needs the context, and must be over before the renderer next does.
        """
        assert self._slices
        if self._changed_solids or self._all_changed:
            self._studio.scene_changed()
        with self._drawing():
            if (outcome := self._slices.advance()) is True:
                self._slices = None
        return outcome

    def give_up(self) -> None:
        if self._slices:
            self._slices = self._canvas = None  # Some buffer is half drawn.

    @property
    def under_way(self) -> bool:
        return self._slices is not None

    @property
    def lacking(self) -> bool:
        """Whether another frame of the same shot would have work to do."""
        studio = self._studio
        late = studio.atlas.waiting or studio.pages.waiting
        return bool(late) or self._repairs.left

    def last_pixels(self) -> Array:
        assert self.picture
        with self._drawing() as device:
            pixels = delivery.read(device, self.picture, np.uint8)
        return delivery.enlarged(self.picture.shot, pixels)

    def close(self) -> None:
        self._studio.device.release()

    @contextmanager
    def _drawing(self) -> Iterator[Device]:
        try:
            with self._studio.device.in_use() as device:
                yield device
        except BaseException:
            self._slices, self._all_changed = None, True  # Some buffer is half drawn.
            raise

    def _render(self, shot: Shot, form: Format) -> delivery.Picture:
        self.give_up()
        for _ in self._steps(shot, form, hurry=False):
            pass
        assert self.picture
        return self.picture

    def _steps(self, shot: Shot, form: Format, hurry: bool) -> Steps[None]:
        studio = self._studio
        studio.hurry = hurry
        if (yield from studio.atlas.catch_up(hurry)):
            self.all_solids_changed()
        self._prepare(delivery.on_the_art_grid(shot))
        for page in (yield from studio.pages.catch_up(hurry)):
            self._staleness.paint_changed(page.rect)
        if form != self._target.form:
            self._target = self._targets[form]
            self._staleness.spoil(EVERYWHERE, "picture")
        yield from self._repairs.draw(self._staleness, self._target)
        canvas = studio.canvas
        self.picture = delivery.Picture(shot, self._target, canvas, canvas.panes(canvas.view))

    def _prepare(self, shot: Shot) -> None:
        """Places the canvas, and turns the changes since the last frame into stale areas."""
        studio = self._studio
        solids, self._changed_solids = self._changed_solids, []
        ground, self._changed_ground = self._changed_ground, {}
        placement, hills = (
            (shot.origin, shot.zoom, shot.size),
            studio.scene.height_range() != (0, 0),
        )
        if self._all_changed:
            solids, ground = [], {}
            studio.pages.clear()
            self._repairs.lamps.maps.forget()
        if solids or self._all_changed:
            studio.scene_changed()
        if (
            self._all_changed
            or hills != studio.hills
            or not (self._canvas and self._canvas.scroll(*placement))
        ):
            self._canvas, self._staleness = Canvas(*placement), Staleness(studio)
            self._repairs.sketches.take_all()
            studio.pages.waiting.clear()
        self._all_changed = False
        studio.prepare(shot, self._canvas, hills)
        self._repairs.composite.prepare()

        sculpted = any(None in layers for layers in ground)
        for layers, regions in ground.items():
            for region in regions:
                studio.pages.forget(region, layers)
                if None not in layers:
                    self._staleness.paint_changed(region)
        for region, low, high in solids:
            self._repairs.lamps.maps.forget(region)
            first = "relief" if sculpted else "ground"
            self._staleness.solids_changed(region, low, high, first, self._repairs.composite.apron)
        if solids:
            self._staleness.lamps_shaded([region for region, _, _ in solids])
        self._repairs.lamps.maps.keep_only(shot.lights)
        self._staleness.next_shot()
