"""Textures, and framebuffers made of them."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from renderer.gl import GL, Unsupported, ask
from renderer.gl.quick import activate_unit, bind_texture, quick
from renderer.model.arrays import Array


class Format(NamedTuple):
    internal: int
    layout: int
    component: int


R8 = Format(GL.GL_R8, GL.GL_RED, GL.GL_UNSIGNED_BYTE)
RGBA8 = Format(GL.GL_RGBA8, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE)
# Unsized and BGRA, it is laid out as a window is, and Mesa presents it with a plain copy.
SCREEN = Format(GL.GL_RGBA, GL.GL_BGRA, GL.GL_UNSIGNED_BYTE)
R32F = Format(GL.GL_R32F, GL.GL_RED, GL.GL_FLOAT)
RG32F = Format(GL.GL_RG32F, GL.GL_RG, GL.GL_FLOAT)
RGBA32F = Format(GL.GL_RGBA32F, GL.GL_RGBA, GL.GL_FLOAT)
RG32UI = Format(GL.GL_RG32UI, GL.GL_RG_INTEGER, GL.GL_UNSIGNED_INT)
RGBA32UI = Format(GL.GL_RGBA32UI, GL.GL_RGBA_INTEGER, GL.GL_UNSIGNED_INT)
DEPTH = Format(GL.GL_DEPTH_COMPONENT32F, GL.GL_DEPTH_COMPONENT, GL.GL_FLOAT)

_SPARE_UNIT = GL.GL_TEXTURE15  # Uploads bind here, and leave the units that programs sample alone.
_write = quick(GL.glTexSubImage2D)


def largest_side() -> int:
    return ask(GL.glGetIntegerv, GL.GL_MAX_TEXTURE_SIZE)


class Texture:
    """A rectangle texture, addressed in texels, unless it repeats or has levels."""

    def __init__(
        self, form: Format, smooth: bool = False, repeat: bool = False, levels: int = 1
    ) -> None:
        self.form, self.levels = form, levels
        self.size = (0, 0)
        self.kind = GL.GL_TEXTURE_2D if repeat or levels > 1 else GL.GL_TEXTURE_RECTANGLE
        self.name = ask(GL.glGenTextures, 1)
        self.filter(smooth)
        if levels > 1:
            GL.glTexParameteri(self.kind, GL.GL_TEXTURE_MAX_LEVEL, levels - 1)
        for axis in (GL.GL_TEXTURE_WRAP_S, GL.GL_TEXTURE_WRAP_T):
            GL.glTexParameteri(self.kind, axis, GL.GL_REPEAT if repeat else GL.GL_CLAMP_TO_EDGE)

    def filter(self, smooth: bool) -> None:
        """Without smoothing, only the first level is read."""
        self._smooth = smooth
        enlarge = GL.GL_LINEAR if smooth else GL.GL_NEAREST
        shrink = GL.GL_LINEAR_MIPMAP_NEAREST if smooth and self.levels > 1 else enlarge
        self._bind()
        GL.glTexParameteri(self.kind, GL.GL_TEXTURE_MAG_FILTER, enlarge)
        GL.glTexParameteri(self.kind, GL.GL_TEXTURE_MIN_FILTER, shrink)

    @property
    def likeness(self) -> object:
        """All that llvmpipe builds into a shader that reads it."""
        return self.form, self._smooth, self.levels > 1, *map(_is_power_of_two, self.size)

    def _bind(self) -> None:
        activate_unit(_SPARE_UNIT)
        bind_texture(self.kind, self.name)

    def resize(self, width: int, height: int) -> None:
        """Its content is undefined after a change of size."""
        if (width, height) == self.size:
            return
        if max(width, height) > largest_side():
            raise Unsupported(f"this OpenGL's textures end at {largest_side()} px a side")
        self.size = width, height
        self._bind()
        internal, layout, component = self.form
        for level in range(self.levels):
            size = max(width >> level, 1), max(height >> level, 1)
            GL.glTexImage2D(self.kind, level, internal, *size, 0, layout, component, None)

    def reserve(self, width: int, height: int, step: int = 256) -> bool:
        """Grows, in steps, to at least this size. Returns whether it had to."""
        if grows := width > self.size[0] or height > self.size[1]:
            sides = (-(-side // step) * step for side in (width, height))
            # Its likeness stays the same, so nothing is compiled again.
            width, height = (side + 4 * _is_power_of_two(side) for side in sides)
            self.resize(max(width, self.size[0]), max(height, self.size[1]))
        return grows

    def write(self, pixels: Array, x: int = 0, y: int = 0, level: int = 0) -> None:
        self._bind()
        pixels = np.ascontiguousarray(pixels)
        (height, width), (start, _) = pixels.shape[:2], pixels.__array_interface__["data"]
        _write(self.kind, level, x, y, width, height, *self.form[1:], start)

    def copy(self, x0: int, y0: int, x1: int, y1: int) -> None:
        """Takes these pixels from the framebuffer that is being read."""
        self._bind()
        GL.glCopyTexSubImage2D(self.kind, 0, x0, y0, x0, y0, x1 - x0, y1 - y0)

    def load(self, pixels: Array) -> "Texture":
        self.resize(pixels.shape[1], pixels.shape[0])
        self.write(pixels)
        # glGenerateMipmap has llvmpipe compile for 80 ms, in every new context.
        for level in range(1, self.levels):
            size = max(self.size[0] >> level, 1), max(self.size[1] >> level, 1)
            unweighted = Image.frombytes("RGBX", pixels.shape[1::-1], pixels.tobytes())
            pixels = np.asarray(unweighted.resize(size, Image.Resampling.BOX))
            self.write(pixels, level=level)
        return self

    def release(self) -> None:
        GL.glDeleteTextures(1, [self.name])


def _is_power_of_two(side: int) -> bool:
    return side.bit_count() == 1


class Target:
    """A framebuffer. Its textures may be resized, or swapped for others of their formats."""

    def __init__(self) -> None:
        self.name = ask(GL.glGenFramebuffers, 1)
        self._attached: tuple[Texture, ...] = ()

    def bind(self, *textures: Texture) -> None:
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, self.name)
        if textures != self._attached:
            points: list[int] = []
            for texture in textures:
                point = GL.GL_DEPTH_ATTACHMENT
                if texture.form != DEPTH:
                    point = GL.GL_COLOR_ATTACHMENT0 + len(points)
                    points.append(point)
                GL.glFramebufferTexture(GL.GL_FRAMEBUFFER, point, texture.name, 0)
            if not self._attached:
                GL.glDrawBuffers(len(points) or 1, points or [GL.GL_NONE])
                GL.glReadBuffer(points[0] if points else GL.GL_NONE)
            self._attached = textures
        GL.glViewport(0, 0, *textures[0].size)

    def release(self) -> None:
        GL.glDeleteFramebuffers(1, [self.name])
