"""A linked program whose uniforms are set by name."""

from collections.abc import Callable, Mapping
from typing import Any

import shaders
from renderer.gl import GL, Unsupported
from renderer.gl.texture import Texture

Uniforms = Mapping[str, Any]

_SETTERS: dict[int, Callable[..., None]] = {
    GL.GL_FLOAT: GL.glUniform1f,
    GL.GL_FLOAT_VEC2: GL.glUniform2f,
    GL.GL_FLOAT_VEC3: GL.glUniform3f,
    GL.GL_FLOAT_VEC4: GL.glUniform4f,
    GL.GL_INT: GL.glUniform1i,
    GL.GL_BOOL: GL.glUniform1i,
}
_SAMPLERS = GL.GL_SAMPLER_2D, GL.GL_SAMPLER_2D_RECT, GL.GL_UNSIGNED_INT_SAMPLER_2D_RECT


class Program:
    def __init__(
        self, vertex: str, fragment: str, defines: dict[str, float], software: bool
    ) -> None:
        sources = shaders.source(vertex, defines), shaders.source(fragment, defines)
        if software:
            sources = shaders.relay_uniforms(*sources)
        self.name = int(GL.glCreateProgram())
        stages = GL.GL_VERTEX_SHADER, GL.GL_FRAGMENT_SHADER
        for file, source, stage in zip((vertex, fragment), sources, stages, strict=True):
            shader = GL.glCreateShader(stage)
            GL.glShaderSource(shader, source)
            GL.glCompileShader(shader)
            if not GL.glGetShaderiv(shader, GL.GL_COMPILE_STATUS):
                raise Unsupported(f"{file} does not compile: {GL.glGetShaderInfoLog(shader)!s}")
            GL.glAttachShader(self.name, shader)
            GL.glDeleteShader(shader)
        GL.glLinkProgram(self.name)
        if not GL.glGetProgramiv(self.name, GL.GL_LINK_STATUS):
            raise Unsupported(f"{fragment} does not link: {GL.glGetProgramInfoLog(self.name)!s}")

        self._units: dict[str, int] = {}
        self._setters: dict[str, tuple[Callable[..., None], int]] = {}
        self._values: dict[str, Any] = {}
        GL.glUseProgram(self.name)
        for index in range(GL.glGetProgramiv(self.name, GL.GL_ACTIVE_UNIFORMS)):
            raw_name, _, kind = GL.glGetActiveUniform(self.name, index)
            name = bytes(raw_name).decode().rstrip("\0")
            location, key = GL.glGetUniformLocation(self.name, name), name.removeprefix("u_")
            if kind in _SAMPLERS:
                GL.glUniform1i(location, self._units.setdefault(key, len(self._units)))
            else:
                self._setters[key] = _SETTERS[kind], location

    def use(self, *groups: Uniforms, **more: Any) -> None:
        """Sets `u_NAME` for each NAME that this program reads. Groups serve many programs."""
        GL.glUseProgram(self.name)
        for group in (*groups, more):
            for key, value in group.items():
                if isinstance(value, Texture):
                    if key in self._units:
                        value.bind(self._units[key])
                elif key in self._setters and self._values.get(key) != value:
                    self._values[key] = value
                    setter, location = self._setters[key]
                    setter(location, *(value if isinstance(value, tuple) else (value,)))

    def release(self) -> None:
        GL.glDeleteProgram(self.name)
