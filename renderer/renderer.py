"""Runs the passes, each only where its inputs have changed.

relief -> surface -> lamps -> composite
             casters -> sun map -^
"""

import ctypes
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from renderer.canvas import MARGIN, Canvas, Damage
from renderer.gl import GL
from renderer.gl.texture import RGBA8, RGBA32F, Texture
from renderer.model.arrays import Array
from renderer.model.instances import PICTURE
from renderer.model.rect import Rect
from renderer.pages import SHORE, step_for
from renderer.passes.composite import PASSES, CompositePass
from renderer.passes.lamps import LampPass
from renderer.passes.relief import draw_relief
from renderer.passes.surface import SurfacePass
from renderer.scene import Scene, Shot
from renderer.studio import CONTACT_REACH, Studio


class Renderer:
    """Needs its context to be current to draw or close, but not to be told of changes."""

    def __init__(self, scene: Scene) -> None:
        self._studio = studio = Studio(scene)
        self._surface, self._lamps = SurfacePass(studio), LampPass(studio)
        self._composite = CompositePass(studio)
        self._picture = studio.device.texture(RGBA8)
        self._numbers = studio.device.texture(RGBA32F)
        self._stale = {name: Damage() for name in ("relief", "surface", "lamps", "picture")}
        self._canvas: Canvas | None = None
        self._shot: Shot | None = None
        self._numeric = False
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

    def colors_changed(self) -> None:
        """Instances look different, but stand and cast as before."""
        self._studio.scene_changed()
        self._spoil(Rect.around(0, 0, np.inf), "surface")

    def everything_changed(self) -> None:
        self._all_changed = True

    def render(self, shot: Shot, numeric: bool = False) -> None:
        """Brings the buffers up to date without reading them back."""
        with self._drawing():
            self._render(shot, numeric)

    def read(self, shot: Shot, as_picture: bool = False) -> Array:
        """The pass that the shot names, top row first."""
        channels = 0 if as_picture else PASSES[shot.show]
        with self._drawing():
            source = self._render(shot, numeric=channels > 0)
            pixels = self._read(source, np.float32 if channels else np.uint8)
        if (enlarged := _enlargement(shot)) is not None:
            columns, rows = enlarged
            pixels = pixels.take(rows, 0).take(columns, 1)
        return (
            pixels if not channels else pixels[..., 0 if channels == 1 else slice(channels)].copy()
        )

    def present(self, shot: Shot, framebuffer: int) -> None:
        """Draws the shot into the bottom left of a framebuffer, and leaves that bound."""
        with self._drawing():
            self._render(shot, numeric=False)
            canvas = self._studio.canvas
            self._studio.device.draw_into(self._picture)
            GL.glBindFramebuffer(GL.GL_DRAW_FRAMEBUFFER, framebuffer)
            self._studio.device.clip(Rect(0, 0, *shot.size))
            for pane in canvas.panes(canvas.view):
                part = canvas.to_picture(pane.area).moved(-shot.origin[0], -shot.origin[1])
                x0, y0, x1, y1 = (round(edge) for edge in part.scaled(shot.zoom))
                flipped = x0, shot.size[1] - y0, x1, shot.size[1] - y1
                GL.glBlitFramebuffer(
                    *pane.box.pixels(), *flipped, GL.GL_COLOR_BUFFER_BIT, GL.GL_NEAREST
                )
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, framebuffer)
        GL.glViewport(0, 0, *shot.size)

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

    def _render(self, shot: Shot, numeric: bool) -> Texture:
        studio, stale = self._studio, self._stale
        shot = _on_the_art_grid(shot)
        placement = shot.origin, shot.zoom, shot.size
        hills = studio.scene.height_range() != (0, 0)
        if self._all_changed:
            studio.pages.clear()
            self._lamps.maps.forget()
            studio.scene_changed()
        if (
            self._all_changed
            or hills != studio.hills
            or not (self._canvas and self._canvas.scroll(*placement))
        ):
            self._canvas = Canvas(*placement)
            for damage in stale.values():
                damage.everything()
        studio.prepare(shot, self._canvas, hills)
        self._note_scene_changes()
        self._note_shot_changes(shot, numeric)

        view = studio.canvas.view
        for area in stale["relief"].repair(view.grown(MARGIN)) if hills else ():
            draw_relief(studio, area)
        for area in stale["surface"].repair(view):
            self._surface.draw(area)
        if shot.lights and shot.show in ("lit", "lamps"):
            for area in stale["lamps"].repair(view):
                self._lamps.draw(area)
        target = self._numbers if numeric else self._picture
        for area in stale["picture"].repair(view):
            self._composite.draw(area, target, as_picture=not numeric)
        return target

    def _note_scene_changes(self) -> None:
        studio, canvas = self._studio, self._studio.canvas
        solids, self._changed_solids = self._changed_solids, []
        ground, self._changed_ground = self._changed_ground, []
        if self._all_changed:
            self._all_changed = False
            return
        for region, layers in ground:
            studio.pages.forget(region, layers)
            if None not in layers:
                reach = step_for(canvas.zoom) * 2 + SHORE * studio.pages.has_water
                region = region.grown(reach)
                heights = studio.scene.height_range(region) if studio.hills else (0, 0)
                self._spoil(canvas.to_pixels(region.swept(PICTURE, *heights)), "surface")
        if solids:
            studio.scene_changed()
        sx, sy = studio.shot.daylight.slide
        floor = studio.scene.height_range()[0]
        for region, low, high in solids:
            region = region.grown(studio.sway + 2 / canvas.zoom)
            drawn = region.swept(PICTURE, low, high).grown(CONTACT_REACH)
            self._spoil(canvas.to_pixels(drawn), "relief" if ground else "surface")
            # Whatever lies down-sun of it, at any height below its top, may be shaded by it.
            fall = (
                region.swept(PICTURE, low, high)
                .union(
                    region.moved(sx * (high - floor), sy * (high - floor)).swept(
                        PICTURE, floor, floor
                    )
                )
                .union(region.swept(PICTURE, floor, floor))
            )
            self._spoil(canvas.to_pixels(fall).grown(self._composite.apron).rounded(), "picture")
            self._lamps.maps.forget(region)
            for light in studio.shot.lights:
                if light.reach.overlaps(region):
                    self._spoil(self._lamps.lit_area(light, np.inf), "lamps")

    def _note_shot_changes(self, shot: Shot, numeric: bool) -> None:
        studio, last = self._studio, self._shot or shot
        view = studio.canvas.view.grown(np.inf)
        moving = shot.seconds != last.seconds
        if (
            shot.air[:2] != last.air[:2]
            or (moving and shot.air.wind)
            or shot.pixel_art != last.pixel_art
        ):
            self._spoil(view, "surface")
        if shot.reveal != last.reveal:
            for x, y, radius, _ in (shot.reveal, last.reveal):
                self._spoil(studio.canvas.to_pixels(Rect.around(x, y, radius)), "surface")
        if shot.lights != last.lights:
            new, old = Counter(shot.lights), Counter(last.lights)
            for light in (new - old) + (old - new):
                self._spoil(self._lamps.lit_area(light, np.inf), "lamps")
            self._lamps.maps.keep_only(shot.lights)
        if moving and studio.pages.has_water:
            self._spoil(view, "lamps")  # For the glints.
        if (
            _look(shot) != _look(last)
            or numeric != self._numeric
            or (moving and (shot.air.clouds or shot.air.mist))
        ):
            self._spoil(view, "picture")
        self._shot, self._numeric = shot, numeric

    def _spoil(self, area: Rect, first: str) -> None:
        """Marks an area out of date in one buffer, and in all that are made from it."""
        names = list(self._stale)
        for name in names[names.index(first) :]:
            self._stale[name].add(area)

    def _read(self, source: Texture, dtype: type[np.generic]) -> Array:
        canvas = self._studio.canvas
        view = canvas.view
        pixels = np.empty((int(view.height), int(view.width), 4), dtype)
        self._studio.device.draw_into(source)
        GL.glPixelStorei(GL.GL_PACK_ROW_LENGTH, pixels.shape[1])
        for pane in canvas.panes(view):
            x, y, _, _ = pane.area.moved(-view.x0, -view.y0).pixels()
            x0, y0, x1, y1 = pane.box.pixels()
            start = ctypes.c_void_p(pixels[y:, x:].ctypes.data)
            GL.glReadPixels(x0, y0, x1 - x0, y1 - y0, *source.form[1:], start)
        GL.glPixelStorei(GL.GL_PACK_ROW_LENGTH, 0)
        return pixels


def _look(shot: Shot) -> Shot:
    """The part of a shot that only the composite reads."""
    return shot._replace(origin=(0, 0), lights=(), seconds=0, reveal=(0, 0, 0, 0))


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
