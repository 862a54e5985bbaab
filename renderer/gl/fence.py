"""Tells whether the drawing that was asked for so far is done, without waiting for it."""

from renderer.gl import GL


class Fence:
    def __init__(self) -> None:
        self._sync: object = None

    def place(self) -> None:
        self.release()
        self._sync = GL.glFenceSync(GL.GL_SYNC_GPU_COMMANDS_COMPLETE, 0)

    def passed(self, within: float) -> bool:
        status = GL.glClientWaitSync(self._sync, GL.GL_SYNC_FLUSH_COMMANDS_BIT, int(within * 1e9))
        return bool(status != GL.GL_TIMEOUT_EXPIRED)

    def release(self) -> None:
        if self._sync:
            GL.glDeleteSync(self._sync)
