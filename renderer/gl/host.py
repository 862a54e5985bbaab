"""The texture behind someone else's framebuffer."""

from collections.abc import Callable
from ctypes import c_int
from typing import NamedTuple

from renderer.gl import GL, GL_1_1, GL_3_0, GL_4_5
from renderer.gl.texture import RGBA8, Format

_KINDS = GL.GL_TEXTURE_2D, GL.GL_TEXTURE_RECTANGLE
_WITHOUT_LEVELS = GL.GL_NEAREST, GL.GL_LINEAR


class HostTexture(NamedTuple):
    name: int
    kind: int
    form: Format = RGBA8


def writable_texture(framebuffer: int) -> HostTexture | None:
    """What a compute shader can write, to the same effect as drawing in the bound framebuffer.

    Its owner may change it between any two frames, so nothing is remembered.
    """
    if not framebuffer or _ask(GL_1_1.glGetIntegerv, GL.GL_DRAW_BUFFER1) != GL.GL_NONE:
        return None
    if (point := _ask(GL_1_1.glGetIntegerv, GL.GL_DRAW_BUFFER0)) == GL.GL_NONE:
        return None
    attached = GL_3_0.glGetFramebufferAttachmentParameteriv, GL.GL_DRAW_FRAMEBUFFER, point
    if _ask(*attached, GL.GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL.GL_TEXTURE:
        return None
    name = _ask(*attached, GL.GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)
    kind = _ask(GL_4_5.glGetTextureParameteriv, name, GL.GL_TEXTURE_TARGET)
    plain = (
        kind in _KINDS
        and _ask(*attached, GL.GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL) == 0
        and _ask(GL_4_5.glGetTextureLevelParameteriv, name, 0, GL.GL_TEXTURE_INTERNAL_FORMAT)
        == GL.GL_RGBA8
        # Stores are dropped without a word if it lacks levels that its filter would read.
        and _ask(GL_4_5.glGetTextureParameteriv, name, GL.GL_TEXTURE_MIN_FILTER) in _WITHOUT_LEVELS
    )
    return HostTexture(name, kind) if plain else None


def _ask(query: Callable[..., None], *question: int) -> int:
    answer = c_int()
    query(*question, answer)
    return answer.value
