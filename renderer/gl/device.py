"""Owns what the passes make in one context, and sets the little state that they use."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple, Protocol, Self, TypeVar

from renderer.gl import GL, driver
from renderer.gl.driver import Driver
from renderer.gl.fence import Fence
from renderer.gl.geometry import Bare, Batch, Grid
from renderer.gl.program import Program
from renderer.gl.quick import activate_unit, quick, use_program
from renderer.gl.texture import (
    RG32UI,
    RGBA8,
    RGBA32F,
    SCREEN,
    Format,
    Target,
    Texture,
    largest_side,
)
from renderer.model.arrays import Array
from renderer.model.mesh import Triangles
from renderer.model.rect import Rect
from shaders.rewrites import GROUP

Blend = Literal["over", "add", "max", "min", "or"] | None
Passing = Literal["nearer", "equal", "all"] | None

_BLENDS = {
    "over": (GL.GL_FUNC_ADD, GL.GL_ONE_MINUS_SRC_ALPHA),  # Colours are premultiplied.
    "add": (GL.GL_FUNC_ADD, GL.GL_ONE),
    "max": (GL.GL_MAX, GL.GL_ONE),
    "min": (GL.GL_MIN, GL.GL_ONE),
}
_DEPTH_TESTS = {"nearer": GL.GL_LEQUAL, "equal": GL.GL_EQUAL, "all": GL.GL_ALWAYS}
_TEXEL_BYTES = {RGBA8: 4, RG32UI: 8, RGBA32F: 16}
_MOST_GROUPS = 65_535
_TARGETS = "target_0", "target_1"
_ON = GL.GL_PROGRAM_POINT_SIZE, GL.GL_SCISSOR_TEST
_OFF = (
    GL.GL_BLEND,
    GL.GL_COLOR_LOGIC_OP,
    GL.GL_CULL_FACE,
    GL.GL_DEPTH_TEST,
    GL.GL_DITHER,
    GL.GL_FRAMEBUFFER_SRGB,
    GL.GL_STENCIL_TEST,
)

_dispatch, _barrier = quick(GL.glDispatchCompute), quick(GL.glMemoryBarrier)
_store = quick(GL.glPixelStorei)


class Resource(Protocol):
    def release(self) -> None: ...


R = TypeVar("R", bound=Resource)


class Setup(NamedTuple):
    """Where the next drawing goes, and how."""

    into: tuple[Texture, ...]
    box: tuple[int, int, int, int]
    blend: Blend
    passing: Passing
    writes_depth: bool


class Device:
    def __init__(self, constants: dict[str, float]) -> None:
        self.driver = driver.current_driver()
        self.software = self.driver is Driver.SOFTWARE
        self.largest_side = largest_side()
        self._constants = constants | {"SOFTWARE": self.software}
        self._resources: set[Resource] = set()
        self._programs: dict[object, Program] = {}
        self._targets: dict[tuple[Format, ...], Target] = {}
        self._into: tuple[Texture, ...] = ()
        self._box = 0, 0, 0, 0
        self._settled = self._rasterising = False
        self._blend: Blend = None
        self._passing: Passing = None
        self._writes_depth = True
        self.bare, self.fence = self.own(Bare(self.settle)), self.own(Fence())

    def own(self, resource: R) -> R:
        self._resources.add(resource)
        return resource

    def free(self, resource: Resource) -> None:
        self._resources.remove(resource)
        resource.release()

    def texture(
        self, form: Format, smooth: bool = False, repeat: bool = False, levels: int = 1
    ) -> Texture:
        return self.own(Texture(form, smooth, repeat, levels))

    def batch(self) -> Batch:
        return self.own(Batch(self.settle))

    def grid(self, triangles: Triangles) -> Grid:
        return self.own(Grid(self.settle, triangles))

    def program(self, vertex: str | None, fragment: str, **switches: float) -> Program:
        """Compiled on first use, so a scene pays only for the features that it has."""
        key = vertex, fragment, *switches.items()
        if not (program := self._programs.get(key)):
            program = self.own(Program(vertex, fragment, self._constants | switches))
            self._programs[key] = program
        return program

    def filler(
        self, fragment: str, vertex: str = "fullscreen.vert", /, **switches: float
    ) -> Program:
        """A program for `cover`. Unless it is to be blended, it may be a compute shader."""
        computes = self.driver is Driver.COMPUTE and not self._blend
        return self.program(None if computes else vertex, fragment, **switches)

    def cover(self, program: Program) -> None:
        """Runs the program in use on every pixel within the clip."""
        if not program.computes:
            self.bare.cover()
            return
        x0, y0, x1, y1 = self._box
        program.set(dict(zip(_TARGETS, self._into, strict=False), box=self._box))
        self.dispatch(-((x0 - x1) // GROUP[0]), -((y0 - y1) // GROUP[1]))

    def dispatch(self, columns: int, rows: int) -> None:
        _dispatch(columns, rows, 1)
        _barrier(GL.GL_ALL_BARRIER_BITS)

    def dispatch_each(self, program: Program, first: int, count: int) -> None:
        """A column of groups for each instance. The fewer they are, the more slices each gets."""
        slices = min(max(_MOST_GROUPS // count, 1), 256)
        for start in range(0, count, _MOST_GROUPS):
            program.set({"first_instance": first + start})
            self.dispatch(min(count - start, _MOST_GROUPS), slices)

    def draw_into(self, *textures: Texture, blend: Blend = None) -> None:
        self._into, self._settled = textures, False
        self.blend(blend)

    def read_from(self, texture: Texture) -> None:
        self.draw_into(texture)
        self.settle()

    def read(self, texture: Texture, box: Rect, pixels: Array) -> None:
        """Copies a box of a texture to the start of an array, whose rows may lie apart."""
        self.read_from(texture)
        x0, y0, x1, y1 = box.pixels()
        start = ctypes.c_void_p(pixels.ctypes.data)
        form = RGBA8 if texture.form == SCREEN else texture.form
        GL.glPixelStorei(GL.GL_PACK_ALIGNMENT, 4)
        GL.glPixelStorei(GL.GL_PACK_ROW_LENGTH, pixels.strides[0] // _TEXEL_BYTES[form])
        GL.glReadPixels(x0, y0, x1 - x0, y1 - y0, *form[1:], start)
        GL.glPixelStorei(GL.GL_PACK_ROW_LENGTH, 0)

    def clip(self, area: Rect) -> None:
        self._box, self._settled = area.pixels(), False

    def settle(self) -> None:
        """Binds the target and the clip, which a drawing needs and a dispatch does not."""
        if self._settled:
            return
        self._settled = True
        self.rasterise()
        forms = tuple(texture.form for texture in self._into)
        if forms not in self._targets:
            self._targets[forms] = self.own(Target())
        self._targets[forms].bind(*self._into)
        x0, y0, x1, y1 = self._box
        GL.glScissor(x0, y0, x1 - x0, y1 - y0)

    def blend(self, mode: Blend) -> None:
        if mode == self._blend:
            return
        self.rasterise()
        self._blend = mode
        (GL.glEnable if mode == "or" else GL.glDisable)(GL.GL_COLOR_LOGIC_OP)
        GL.glLogicOp(GL.GL_OR)
        if mode is None or mode == "or":
            GL.glDisable(GL.GL_BLEND)
        else:
            GL.glEnable(GL.GL_BLEND)
            GL.glBlendEquation(_BLENDS[mode][0])
            GL.glBlendFunc(GL.GL_ONE, _BLENDS[mode][1])

    def depth_test(self, passing: Passing, write: bool = True) -> None:
        if passing:
            self.rasterise()
            GL.glEnable(GL.GL_DEPTH_TEST)
            GL.glDepthFunc(_DEPTH_TESTS[passing])
        elif self._passing:
            GL.glDisable(GL.GL_DEPTH_TEST)
        if passing or self._passing:
            GL.glDepthMask(write or not passing)
        self._passing, self._writes_depth = passing, write

    def clear(self, value: float = 0.0) -> None:
        self.settle()
        GL.glClearColor(value, value, value, value)
        GL.glClearDepth(1)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)

    @property
    def setup(self) -> Setup:
        return Setup(self._into, self._box, self._blend, self._passing, self._writes_depth)

    def restore(self, setup: Setup) -> None:
        self._box = setup.box
        self.draw_into(*setup.into, blend=setup.blend)
        self.depth_test(setup.passing, setup.writes_depth)

    @contextmanager
    def in_use(self) -> Iterator[Self]:
        """The context may be a host's, in any state."""
        _store(GL.GL_UNPACK_ALIGNMENT, 1)
        _store(GL.GL_UNPACK_ROW_LENGTH, 0)
        try:
            yield self
        finally:
            self._tidy()

    def forget_targets(self) -> None:
        while self._targets:
            self.free(self._targets.popitem()[1])

    def rasterise(self) -> None:
        """Takes over the state that a drawing reads. A frame of dispatches never needs it."""
        if self._rasterising:
            return
        self._rasterising = True
        for switch in _OFF:
            GL.glDisable(switch)
        for switch in _ON:
            GL.glEnable(switch)
        GL.glDepthMask(True)
        GL.glColorMask(True, True, True, True)

    def _tidy(self) -> None:
        """Leaves what it has changed as OpenGL starts out."""
        if self._rasterising:
            self.blend(None)
            self.depth_test(None)
            for switch in _ON:
                GL.glDisable(switch)
            GL.glBlendEquation(GL.GL_FUNC_ADD)
            GL.glBindVertexArray(0)
        self._rasterising = False
        _store(GL.GL_UNPACK_ALIGNMENT, 4)
        use_program(0)
        activate_unit(GL.GL_TEXTURE0)

    def release(self) -> None:
        while self._resources:
            self._resources.pop().release()
