"""From the finished picture's buffer to a host's framebuffer, or to an array."""

from typing import NamedTuple

import numpy as np

from renderer.canvas import Canvas, Pane
from renderer.gl import GL
from renderer.gl.device import Device
from renderer.gl.driver import Driver
from renderer.gl.host import HostTexture, writable_texture
from renderer.gl.texture import Texture
from renderer.model.arrays import Array
from renderer.scene import Shot

_GROUP_WIDTH, _GROUP_HEIGHT = 32, 8


class Picture(NamedTuple):
    """A frame that has been drawn. It can be shown again while the next is under way."""

    shot: Shot
    buffer: Texture
    canvas: Canvas
    panes: list[Pane]


def show(device: Device, picture: Picture, framebuffer: int, corner: tuple[int, int]) -> None:
    """`corner` is where its bottom left goes."""
    shot, buffer, canvas, panes = picture
    if device.driver is Driver.COMPUTE and corner == (0, 0) and on_the_art_grid(shot) is shot:
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, framebuffer)
        if host := writable_texture(framebuffer):
            return _store(device, picture, host)
    device.read_from(buffer)
    GL.glBindFramebuffer(GL.GL_DRAW_FRAMEBUFFER, framebuffer)
    GL.glScissor(*corner, *shot.size)
    left, top = corner[0], corner[1] + shot.size[1]
    for pane in panes:
        part = canvas.to_picture(pane.area).moved(-shot.origin[0], -shot.origin[1])
        x0, y0, x1, y1 = (round(edge) for edge in part.scaled(shot.zoom))
        flipped = left + x0, top - y0, left + x1, top - y1
        GL.glBlitFramebuffer(*pane.box.pixels(), *flipped, GL.GL_COLOR_BUFFER_BIT, GL.GL_NEAREST)
    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, framebuffer)


def _store(device: Device, picture: Picture, host: HostTexture) -> None:
    """A server card takes longer over a blit than over all the rest of the frame."""
    width, height = picture.shot.size
    rectangle = host.kind == GL.GL_TEXTURE_RECTANGLE
    view = *picture.panes[0].box[:2], width, height
    program = device.program(
        None, "deliver.comp", RECTANGLE=rectangle, WIDTH=_GROUP_WIDTH, HEIGHT=_GROUP_HEIGHT
    )
    program.use({"picture": picture.buffer, "host": host, "view": view})
    device.dispatch(-(-width // _GROUP_WIDTH), -(-height // _GROUP_HEIGHT))


def read(device: Device, picture: Picture, dtype: type[np.generic]) -> Array:
    view = picture.canvas.view
    pixels = np.empty((int(view.height), int(view.width), 4), dtype)
    for pane in picture.panes:
        x, y, _, _ = pane.area.moved(-view.x0, -view.y0).pixels()
        device.read(picture.buffer, pane.box, pixels[y:, x:])
    return pixels


def on_the_art_grid(shot: Shot) -> Shot:
    """Pixel art is drawn at zoom 1 and enlarged, so its shadows share its grid."""
    if not shot.pixel_art or shot.zoom < 1:
        return shot
    (x, y), spare = shot.origin, 1 if shot.zoom == 1 else 2
    width, height = (int(side / shot.zoom) + spare for side in shot.size)
    return shot._replace(origin=(x // 1, y // 1), zoom=1.0, size=(width, height))


def enlarged(shot: Shot, pixels: Array) -> Array:
    """From the art's grid, if the shot was drawn on it."""
    if on_the_art_grid(shot) is shot:
        return pixels
    columns, rows = (
        (start % 1 + (np.arange(side) + 0.5) / shot.zoom).astype(np.intp)
        for start, side in zip(shot.origin, shot.size, strict=True)
    )
    return pixels.take(rows, 0).take(columns, 1)
