"""The texture behind someone else's framebuffer."""

from typing import NamedTuple

from renderer.gl import GL, ask
from renderer.gl.quick import quick
from renderer.gl.texture import RGBA8, Format

_KINDS = GL.GL_TEXTURE_2D, GL.GL_TEXTURE_RECTANGLE
_WITHOUT_LEVELS = GL.GL_NEAREST, GL.GL_LINEAR
_of_context, _of_attachment = map(
    quick, (GL.glGetIntegerv, GL.glGetFramebufferAttachmentParameteriv)
)
_of_texture, _of_level = map(quick, (GL.glGetTextureParameteriv, GL.glGetTextureLevelParameteriv))


class HostTexture(NamedTuple):
    name: int
    kind: int
    form: Format = RGBA8


def writable_texture(framebuffer: int) -> HostTexture | None:
    """What a compute shader can write, to the same effect as drawing in the bound framebuffer.

    Its owner may change it between any two frames, so nothing is remembered.
    """
    if not framebuffer or ask(_of_context, GL.GL_DRAW_BUFFER1) != GL.GL_NONE:
        return None
    if (point := ask(_of_context, GL.GL_DRAW_BUFFER0)) == GL.GL_NONE:
        return None
    attached = _of_attachment, GL.GL_DRAW_FRAMEBUFFER, point
    if ask(*attached, GL.GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL.GL_TEXTURE:
        return None
    name = ask(*attached, GL.GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)
    kind = ask(_of_texture, name, GL.GL_TEXTURE_TARGET)
    plain = (
        kind in _KINDS
        and ask(*attached, GL.GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL) == 0
        and ask(_of_level, name, 0, GL.GL_TEXTURE_INTERNAL_FORMAT) == GL.GL_RGBA8
        # Stores are dropped without a word if it lacks levels that its filter would read.
        and ask(_of_texture, name, GL.GL_TEXTURE_MIN_FILTER) in _WITHOUT_LEVELS
    )
    return HostTexture(name, kind) if plain else None
