"""A linked program whose uniforms are set by name."""

from collections.abc import Callable, Iterator
from ctypes import byref, c_int, create_string_buffer
from functools import partial
from itertools import count
from typing import Any

import shaders
from renderer.gl import GL, Unsupported, ask
from renderer.gl.quick import activate_unit, bind_texture, quick, use_program
from renderer.gl.texture import Texture
from shaders import rewrites

Uniforms = dict[str, Any]

_SETTERS: dict[int, Callable[..., None]] = {
    GL.GL_FLOAT: quick(GL.glUniform1f),
    GL.GL_FLOAT_VEC2: quick(GL.glUniform2f),
    GL.GL_FLOAT_VEC3: quick(GL.glUniform3f),
    GL.GL_FLOAT_VEC4: quick(GL.glUniform4f),
    GL.GL_INT: quick(GL.glUniform1i),
    GL.GL_BOOL: quick(GL.glUniform1i),
}
_bind_unit, _bind_image_unit = map(quick, (GL.glBindTextureUnit, GL.glBindImageTexture))
_describe, _locate = quick(GL.glGetActiveUniform), quick(GL.glGetUniformLocation, c_int)
_SAMPLERS = GL.GL_SAMPLER_2D, GL.GL_SAMPLER_2D_RECT, GL.GL_UNSIGNED_INT_SAMPLER_2D_RECT
# The format that each kind of image is accessed in, where it is not the texture's own.
_IMAGES = {
    GL.GL_IMAGE_2D: None,
    GL.GL_IMAGE_2D_RECT: None,
    GL.GL_INT_IMAGE_2D_RECT: GL.GL_R32I,
    GL.GL_UNSIGNED_INT_IMAGE_2D_RECT: GL.GL_R32UI,
}


class Program:
    def __init__(self, vertex: str | None, last: str, defines: dict[str, float]) -> None:
        """With no vertex stage, it is a compute shader. It is compiled when it is first used."""
        self.computes = vertex is None
        self._recipe = vertex, last, defines
        self._name = 0
        self._setters: dict[str, Callable[..., None]] = {}
        self._values: dict[str, Any] = {}
        self._binders: dict[str, Callable[[Texture], None]] = {}
        self.textures = self._binders.keys()

    def use(self, uniforms: Uniforms) -> None:
        """Sets `u_NAME` for each NAME that this program reads, and passes over the others."""
        self._name = self._name or self._link()
        use_program(self._name)
        self.set(uniforms)

    def set(self, uniforms: Uniforms) -> None:
        """As `use`, for the program that is in use already."""
        names, values = uniforms.keys(), self._values
        for key in self._binders.keys() & names:
            self._binders[key](uniforms[key])
        for key in self._setters.keys() & names:
            if values.get(key) != (value := uniforms[key]):
                values[key] = value
                if isinstance(value, tuple):
                    self._setters[key](*value)
                else:
                    self._setters[key](value)

    def release(self) -> None:
        GL.glDeleteProgram(self._name)

    def _link(self) -> int:
        name = int(GL.glCreateProgram())
        for stage, (file, source) in _stages(*self._recipe).items():
            shader = GL.glCreateShader(stage)
            GL.glShaderSource(shader, 1, [source.encode()], None)
            GL.glCompileShader(shader)
            if not ask(GL.glGetShaderiv, shader, GL.GL_COMPILE_STATUS):
                raise Unsupported(f"{file} does not compile: {_log(GL.glGetShaderInfoLog, shader)}")
            GL.glAttachShader(name, shader)
            GL.glDeleteShader(shader)
        GL.glLinkProgram(name)
        if not ask(GL.glGetProgramiv, name, GL.GL_LINK_STATUS):
            raise Unsupported(f"{file} does not link: {_log(GL.glGetProgramInfoLog, name)}")

        units, images = count(), count()
        use_program(name)
        for key, kind, location in _uniforms(name):
            if kind in _SAMPLERS:
                GL.glUniform1i(location, unit := next(units))
                bind = _bind_directly if self.computes else _bind_sampler
                self._binders[key] = partial(bind, unit)
            elif kind in _IMAGES:
                GL.glUniform1i(location, unit := next(images))
                self._binders[key] = partial(_bind_image, unit, _IMAGES[kind])
            else:
                self._setters[key] = partial(_SETTERS[kind], location)
        return name


def _log(get: Callable[..., None], of: int) -> str:
    get(of, 4096, None, text := create_string_buffer(4096))
    return text.value.decode(errors="replace")


def _uniforms(program: int) -> Iterator[tuple[str, int, int]]:
    """The name, kind and location of each that it reads."""
    name, size, kind = create_string_buffer(256), c_int(), c_int()
    for index in range(ask(GL.glGetProgramiv, program, GL.GL_ACTIVE_UNIFORMS)):
        _describe(program, index, len(name), None, byref(size), byref(kind), name)
        yield name.value.decode().removeprefix("u_"), kind.value, _locate(program, name)


def _stages(vertex: str | None, last: str, defines: dict[str, float]) -> dict[int, tuple[str, str]]:
    source = shaders.source(last, defines, compute=vertex is None)
    if vertex is None:
        source = rewrites.as_compute(source) if last.endswith(".frag") else source
        return {GL.GL_COMPUTE_SHADER: (last, source)}
    first = shaders.source(vertex, defines)
    if defines.get("SOFTWARE"):
        first, source = rewrites.relay_uniforms(first, source)
    return {GL.GL_VERTEX_SHADER: (vertex, first), GL.GL_FRAGMENT_SHADER: (last, source)}


def _bind_sampler(unit: int, texture: Texture) -> None:
    activate_unit(GL.GL_TEXTURE0 + unit)
    bind_texture(texture.kind, texture.name)


def _bind_directly(unit: int, texture: Texture) -> None:
    _bind_unit(unit, texture.name)


def _bind_image(unit: int, form: int | None, texture: Texture) -> None:
    access = GL.GL_READ_WRITE
    _bind_image_unit(unit, texture.name, 0, False, 0, access, form or texture.form.internal)
