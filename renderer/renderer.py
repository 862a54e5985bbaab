"""Runs the passes, each only where its inputs have changed.

relief -> ground -> surface -> lamps -> composite
             casters -> sun map -^
"""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from renderer.canvas import MARGIN, Canvas
from renderer.gl import GL
from renderer.gl.texture import RGBA8, RGBA32F, SCREEN, Format
from renderer.model.arrays import Array
from renderer.model.rect import Rect
from renderer.passes.blocks import pack_blocks
from renderer.passes.composite import PASSES, CompositePass
from renderer.passes.lamps import LampPass
from renderer.passes.relief import draw_relief
from renderer.passes.surface import SurfacePass
from renderer.scene import Scene, Shot
from renderer.sketches import Sketches
from renderer.staleness import EVERYWHERE, Staleness
from renderer.studio import Studio


class Renderer:
    """Needs its context to be current to draw or close, but not to be told of changes."""

    def __init__(self, scene: Scene) -> None:
        self._studio = studio = Studio(scene)
        self._surface, self._lamps = SurfacePass(studio), LampPass(studio)
        self._composite = CompositePass(studio)
        self._targets = {form: studio.device.texture(form) for form in (SCREEN, RGBA8, RGBA32F)}
        self._target = self._targets[RGBA8]
        self._staleness, self._sketches = Staleness(studio), Sketches(studio)
        self._canvas: Canvas | None = None
        self._changed_solids: list[tuple[Rect, float, float]] = []
        self._changed_ground: list[tuple[Rect, list[int | None]]] = []
        self._all_changed = False

    def solids_changed(self, region: Rect, low: float, high: float) -> None:
        """Something that casts has changed, over a region and between two heights."""
        self._changed_solids.append((region, low, high))
        self._all_changed |= len(self._changed_solids) > 4096

    def ground_changed(self, region: Rect, layers: list[int | None]) -> None:
        """These layers have changed over a region. None stands for the ground's height."""
        self._changed_ground.append((region, layers))
        self._all_changed |= len(self._changed_ground) > 4096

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
        channels = 0 if as_picture else PASSES[shot.show]
        with self._drawing():
            self._render(shot, RGBA32F if channels else RGBA8)
            pixels = self._read(np.float32 if channels else np.uint8)
        if (enlarged := _enlargement(shot)) is not None:
            columns, rows = enlarged
            pixels = pixels.take(rows, 0).take(columns, 1)
        return (
            pixels if not channels else pixels[..., 0 if channels == 1 else slice(channels)].copy()
        )

    def present(self, shot: Shot, framebuffer: int, hurry: bool = False) -> bool:
        """Draws the shot into the bottom left of a framebuffer, and leaves that bound.

        In a hurry, great crowds may be sketched, and a great deal of art or paint may be late.
        Returns whether another call would add nothing.
        """
        with self._drawing():
            self._render(shot, SCREEN if self._studio.device.software else RGBA8, hurry)
            canvas = self._studio.canvas
            self._studio.device.read_from(self._target)
            GL.glBindFramebuffer(GL.GL_DRAW_FRAMEBUFFER, framebuffer)
            GL.glScissor(0, 0, *shot.size)
            for pane in canvas.panes(canvas.view):
                part = canvas.to_picture(pane.area).moved(-shot.origin[0], -shot.origin[1])
                x0, y0, x1, y1 = (round(edge) for edge in part.scaled(shot.zoom))
                flipped = x0, shot.size[1] - y0, x1, shot.size[1] - y1
                GL.glBlitFramebuffer(
                    *pane.box.pixels(), *flipped, GL.GL_COLOR_BUFFER_BIT, GL.GL_NEAREST
                )
            GL.glFlush()
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, framebuffer)
        GL.glViewport(0, 0, *shot.size)
        behind = self._studio.atlas.waiting or self._studio.pages.waiting
        return not behind and (shot.draft or not self._sketches)

    def close(self) -> None:
        self._studio.device.release()

    @contextmanager
    def _drawing(self) -> Iterator[None]:
        self._studio.device.begin()
        try:
            yield
        except BaseException:
            self._all_changed = True  # Some buffer is half drawn.
            raise
        finally:
            self._studio.device.end()

    def _render(self, shot: Shot, form: Format, hurry: bool = False) -> None:
        if self._studio.atlas.catch_up(hurry):
            self.all_solids_changed()
        self._prepare(_on_the_art_grid(shot))
        for page in self._studio.pages.catch_up(hurry):
            self._staleness.paint_changed(page)
        if form != self._target.form:
            self._target = self._targets[form]
            self._staleness.spoil(EVERYWHERE, "picture")
        if not hurry:
            for area, stage in self._sketches.take_all():
                self._staleness.spoil(area, stage)
        if not self._repair(hurry) and not shot.draft:
            for area, stage in self._sketches.next_strip():
                self._staleness.spoil(area, stage)
                self._repair(hurry=False)

    def _repair(self, hurry: bool) -> bool:
        """Redraws what is out of date, and says whether anything was."""
        studio, shot, window = self._studio, self._studio.shot, self._studio.canvas.window
        map_alone = shot.show == "shadowmap" and self._target.form == RGBA32F
        thinnings = {} if map_alone else self._repair_surface(hurry)
        lit_by_lamps = bool(shot.lights) and shot.show in ("lit", "lamps")
        if studio.block > 1 and (shot.show == "lit" or lit_by_lamps):
            for area in self._staleness.repair("blocks", window):
                pack_blocks(studio, area)
        for area in self._staleness.repair("lamps", window) if lit_by_lamps else ():
            self._lamps.draw(area)
        areas = self._staleness.repair("picture", window)
        for area in areas:
            studio.thinning = thinnings.get(area) or (
                self._sketches.thinning(area, "picture") if hurry else 1
            )
            self._composite.draw(area, self._target)
        studio.thinning = 1
        return bool(areas)

    def _repair_surface(self, hurry: bool) -> dict[Rect, int]:
        """Returns the thinning that each area was drawn with."""
        studio, window = self._studio, self._studio.canvas.window
        for area in self._staleness.repair("relief", window.grown(MARGIN)) if studio.hills else ():
            draw_relief(studio, area)
        for area in self._staleness.repair("ground", window) if studio.sway else ():
            self._surface.draw_ground(area)
        thinnings = {}
        for area in self._staleness.repair("surface", window):
            thinnings[area] = self._sketches.thinning(area, "surface") if hurry else 1
            studio.thinning = thinnings[area]
            self._surface.draw(area)
        return thinnings

    def _prepare(self, shot: Shot) -> None:
        """Places the canvas, and turns the changes since the last frame into stale areas."""
        studio = self._studio
        solids, self._changed_solids = self._changed_solids, []
        ground, self._changed_ground = self._changed_ground, []
        placement, hills = (
            (shot.origin, shot.zoom, shot.size),
            studio.scene.height_range() != (0, 0),
        )
        if self._all_changed:
            solids, ground = [], []
            studio.pages.clear()
            self._lamps.maps.forget()
        if solids or self._all_changed:
            studio.scene_changed()
        if (
            self._all_changed
            or hills != studio.hills
            or not (self._canvas and self._canvas.scroll(*placement))
        ):
            self._canvas, self._staleness = Canvas(*placement), Staleness(studio)
            self._sketches.take_all()
            studio.pages.waiting.clear()
        self._all_changed = False
        studio.prepare(shot, self._canvas, hills)
        self._composite.prepare()

        sculpted = any(None in layers for _, layers in ground)
        for region, layers in ground:
            studio.pages.forget(region, layers)
            if None not in layers:
                self._staleness.paint_changed(region)
        for region, low, high in solids:
            self._lamps.maps.forget(region)
            first = "relief" if sculpted else "ground"
            self._staleness.solids_changed(region, low, high, first, self._composite.apron)
        self._lamps.maps.keep_only(shot.lights)
        self._staleness.next_shot()

    def _read(self, dtype: type[np.generic]) -> Array:
        canvas = self._studio.canvas
        view = canvas.view
        if self._composite.in_blocks:
            return self._composite.blocks.read(view)
        pixels = np.empty((int(view.height), int(view.width), 4), dtype)
        for pane in canvas.panes(view):
            x, y, _, _ = pane.area.moved(-view.x0, -view.y0).pixels()
            self._studio.device.read(self._target, pane.box, pixels[y:, x:])
        return pixels


def _on_the_art_grid(shot: Shot) -> Shot:
    """Pixel art is drawn at zoom 1 and enlarged, so its shadows share its grid."""
    if not shot.pixel_art or shot.zoom < 1:
        return shot
    (x, y), spare = shot.origin, 1 if shot.zoom == 1 else 2
    width, height = (int(side / shot.zoom) + spare for side in shot.size)
    return shot._replace(origin=(x // 1, y // 1), zoom=1.0, size=(width, height))


def _enlargement(shot: Shot) -> list[Array] | None:
    """The column and row on the art's grid of each pixel of a shot that is drawn on it."""
    if _on_the_art_grid(shot) is shot:
        return None
    return [
        (start % 1 + (np.arange(side) + 0.5) / shot.zoom).astype(np.intp)
        for start, side in zip(shot.origin, shot.size, strict=True)
    ]
