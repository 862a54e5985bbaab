"""Shows the pictures that a renderer has drawn in another context, which shares its textures."""

from renderer.gl import GL
from renderer.gl.device import Device
from renderer.model.light import Color
from renderer.passes import delivery


class Screen:
    """Made, used and closed with the window's own context current."""

    def __init__(self, backdrop: Color) -> None:
        self._device, self._backdrop = Device({}), backdrop

    def show(
        self, picture: delivery.Picture | None, framebuffer: int, size: tuple[int, int]
    ) -> None:
        """Centres it in a framebuffer, and leaves that bound."""
        with self._device.in_use() as device:
            if not picture or picture.shot.size != size:
                device.rasterise()
                GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, framebuffer)
                GL.glScissor(0, 0, *size)
                GL.glClearColor(*self._backdrop)
                GL.glClear(GL.GL_COLOR_BUFFER_BIT)
            if picture:
                x, y = ((new - old) // 2 for new, old in zip(size, picture.shot.size, strict=True))
                delivery.show(device, picture, framebuffer, (x, y))
            # Another context's changes to a texture are only sure to show when it is attached anew.
            device.forget_targets()
            if not device.software:
                GL.glFinish()  # Or that context might overwrite it first.
        GL.glViewport(0, 0, *size)

    def close(self) -> None:
        self._device.release()
