"""A viewer for a window, which cannot wait for a long frame."""

from typing import Any

from editor.view.viewer import BACKDROP, Viewer
from renderer.model.arrays import Pixels


class LiveViewer(Viewer):
    """Draws a frame in short slices. Between them, the world may be edited.

    Tens of thousands of objects are sketched first, and filled in by later frames.
    """

    def start(self, **options: Any) -> None:
        """It takes the arguments of `shot`."""
        shot = self.shot(**options)._replace(backdrop=BACKDROP)
        self._zoom = shot.zoom
        self._renderer.start(shot)

    def advance(self) -> bool:
        """Draws one slice. Returns whether the frame is ready."""
        self._watcher.report(self._zoom)
        with self._current():
            return self._renderer.advance()

    def give_up(self) -> None:
        self._renderer.give_up()

    def show(self, framebuffer: int) -> None:
        """Copies out the last frame that was ready. This reads nothing of the world."""
        with self._current():
            self._renderer.show(framebuffer, self.size, BACKDROP)

    def pixels(self) -> Pixels:
        """The last frame that was ready, top row first."""
        with self._current():
            return self._renderer.last_pixels()

    @property
    def under_way(self) -> bool:
        return self._renderer.under_way

    @property
    def lacking(self) -> bool:
        """Whether another frame would have work to do."""
        return self._renderer.lacking
