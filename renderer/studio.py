"""What every pass works with."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from PIL import Image

import shaders
from renderer import atlas, pages, sheets
from renderer.canvas import Canvas, Pane
from renderer.crowds import Seen, gather
from renderer.gl import geometry
from renderer.gl.device import Blend, Device
from renderer.gl.program import Program, Uniforms
from renderer.gl.texture import DEPTH, R8, RG32F, RGBA8, RGBA32F, RGBA32UI, Texture
from renderer.model.rect import Rect
from renderer.pacing import Steps
from renderer.rehearsals import Rehearsals
from renderer.scene import Scene, Shot

MOST_SWAY = 20.0  # How far wind may move the top of anything.
CONTACT_REACH = 24.0  # How far contact shading may spread past an object's art.
SOLID_DARKNESS = 0.998  # Any less, and a caster is faint.
NOTHING = -1e9  # The height of no caster.

_CONSTANTS = (
    atlas.CONSTANTS
    | geometry.CONSTANTS
    | {
        "POINTS": False,
        "CARDS": True,
        "PAGE": sheets.PAGE,
        "POSTS": sheets.POSTS,
        "MOST_SWAY": MOST_SWAY,
        "CONTACT_REACH": CONTACT_REACH,
        "SOLID_DARKNESS": SOLID_DARKNESS,
        "NOTHING": NOTHING,
    }
)


class Studio:
    shot: Shot
    canvas: Canvas

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.device = device = Device(_CONSTANTS)
        self.atlas = atlas.Atlas(device)
        self.pages = pages.Pages(device, scene)
        with Image.open(shaders.NOISE) as noise:
            self.noise = device.texture(RGBA8, smooth=True, repeat=True).load(np.asarray(noise))
        self.block = 2 if device.software else 1  # See shaders/blocks.glsl.
        self._rehearsals = Rehearsals(device)
        self.hurry = False  # A window is waiting for this frame.
        self.hills = False
        self.thinning = 1  # Above 1, the area at hand is being sketched.
        self.uniforms: dict[str, Any] = {}  # The shot's own, and the buffers below.

        # Cached buffers, laid out by the canvas.
        self.relief = device.texture(RG32F)  # The bare ground's surface, where there are hills.
        self.contact = device.texture(R8)
        self.albedo = device.texture(RGBA8)
        self.surface = device.texture(RG32F)  # See shaders/surface.glsl.
        self.packed = {  # These two again, and where water is. See shaders/pack_blocks.frag.
            "block_upper": device.texture(RGBA32F),
            "block_lower": device.texture(RGBA32F),
            "block_albedo": device.texture(RGBA32UI),
        }
        self.parts = device.texture(DEPTH)
        self.lamplight = [device.texture(RGBA32F) for _ in range(3 if device.software else 1)]
        self._bound_block = 1

        self.version = 0  # Counts changes to the scene.
        self._pictured: dict[tuple[Rect, int], Seen] = {}

    def prepare(self, shot: Shot, canvas: Canvas, hills: bool) -> None:
        self.shot, self.canvas, self.hills = shot, canvas, hills
        air = shot.air
        self.uniforms = {
            "relief": self.relief,
            "contact": self.contact,
            "albedo": self.albedo,
            "surface": self.surface,
            **{f"lamplight_{index}": buffer for index, buffer in enumerate(self.lamplight)},
            **self.packed,
            "noise": self.noise,
            "seconds": shot.seconds,
            "wind": (air.wind, *air.wind_heading),
            "pixel_art": shot.pixel_art,
        }

    def scene_changed(self) -> None:
        self.version += 1
        self._pictured = {}  # A query that is under way answers into the old one.

    def seen(self, area: Rect) -> Steps[Seen]:
        """The instances in an area of the canvas. The passes of a frame share one query."""
        key = self.canvas.to_picture(area).grown(self.sway + CONTACT_REACH), self.thinning
        if not (seen := (known := self._pictured).get(key)):
            if len(known) > 8:
                known.clear()
            seen = known[key] = Seen(self.scene, (yield from gather(self.scene.pictured(*key))))
        return seen

    @property
    def sway(self) -> float:
        return MOST_SWAY if self.shot.air.wind else 0.0

    def ground_under(self, rect: Rect) -> tuple[Rect, float, float]:
        """The region of ground that may be drawn in a part of the picture, and its heights."""
        low, high = self.scene.height_range()
        if self.hills:
            low, high = self.scene.height_range(rect.swept((0, 1), low, high))
        return rect.swept((0, 1), low, high), low, high

    @property
    def sieve(self) -> tuple[Texture, ...]:
        """The buffer that tells `fill_parts` where water is, if it needs one."""
        return (self.parts,) if self.pages.has_water and self.device.software else ()

    def draw_into(self, *buffers: Texture, blend: Blend = None, block: int = 1) -> None:
        """A cached buffer takes its memory when it is first drawn."""
        self._bound_block = block
        for buffer in buffers:
            buffer.resize(*(side // block for side in self.canvas.size))
        self.device.draw_into(*buffers, blend=blend)

    def panes(self, area: Rect) -> Iterator[Pane]:
        """Clips drawing to each pane in turn."""
        for pane in self.canvas.panes(area):
            self.device.clip(pane.box.scaled(1 / self._bound_block))
            yield pane

    def clear(self, area: Rect) -> None:
        for _ in self.panes(area):
            self.device.clear()

    def copy(self, source: Texture, target: Texture, area: Rect) -> None:
        target.resize(*self.canvas.size)
        self.device.read_from(source)
        for pane in self.canvas.panes(area):
            target.copy(*pane.box.pixels())

    def use(self, program: Program, *groups: Uniforms, **more: Any) -> Steps[None]:
        """Call when the target, blend and depth test are set. Groups serve many programs."""
        uniforms: Uniforms = {}
        for group in (*groups, more):
            uniforms |= group
        if self.hurry:
            yield from self._rehearsals.hold(program, uniforms)
        program.use(uniforms)

    def fill_parts(
        self, fragment: str, area: Rect, switches: dict[str, bool], *uniforms: Uniforms
    ) -> Steps[None]:
        """Runs one variant of a shader on water, and another on the rest."""
        switches = switches | {"HILLS": self.hills, "BLOCKS": self._bound_block > 1}
        switches["CARDS"] = self.atlas.has_cards
        sieved = switches["BLOCKS"] and self.pages.has_water
        self.device.depth_test("equal" if sieved else None, write=False)
        for wet in (False, True) if sieved else (self.pages.has_water,):
            program = self.device.filler(fragment, "part.vert", WET=wet, **switches)
            yield from self.fill(program, area, *uniforms)
        self.device.depth_test(None)

    def fill(self, program: Program, area: Rect, *groups: Uniforms) -> Steps[None]:
        """Runs a fullscreen program over an area."""
        yield from self.use(program, self.uniforms, *groups)
        for pane in self.panes(area):
            program.set(pane.uniforms)
            self.device.cover(program)
