"""A viewer for a window, which cannot wait for a long frame."""

from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from functools import partial
from typing import Any

from editor.view.viewer import BACKDROP, Viewer
from renderer.background import in_background
from renderer.model.arrays import Pixels
from renderer.pacing import Errand, soon_done
from renderer.passes.delivery import Picture


class LiveViewer(Viewer):
    """Draws a frame in short slices. Between them, the world may be edited.

    Tens of thousands of objects are sketched first, and filled in by later frames. It needs a
    context of its own, which it lends to another thread while the driver compiles.
    """

    _errand: Future[None] | None = None

    def start(self, **options: Any) -> None:
        """It takes the arguments of `shot`."""
        shot = self.shot(**options)._replace(backdrop=BACKDROP)
        self._zoom = shot.zoom
        self._renderer.start(shot)

    def advance(self) -> bool:
        """Draws one slice. Returns whether the frame is ready."""
        if self.compiling():
            return False
        self._watcher.report(self._zoom)
        with self._current():
            outcome = self._renderer.advance()
        if callable(outcome):
            self._errand = in_background(partial(self._run, outcome))
        return outcome is True

    def compiling(self) -> bool:
        """Whether its context is still lent, after a short wait."""
        return self._errand is not None and not soon_done(self._errand)

    def give_up(self) -> None:
        self._renderer.give_up()

    @property
    def ready(self) -> Picture | None:
        """The last frame that was ready, for a `Screen` whose context shares its textures."""
        picture = self._renderer.picture  # A frame of another size may have taken its buffer.
        return picture if picture and picture.buffer.size == picture.canvas.size else None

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

    def _run(self, errand: Errand) -> None:
        with super()._current():
            errand()

    @contextmanager
    def _current(self) -> Iterator[None]:
        """If an errand failed, the step that asked for it will meet the same fault."""
        if self._errand:
            wait([self._errand])
            self._errand = None
        with super()._current():
            yield
