"""Marks one thing's tiles, and stands up all that are like it."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

import numpy as np

from editor.document.fields import Record
from editor.document.tiling.candidates import Candidate, describe
from editor.tools.overlay import Boxes, Label, Overlay, Style
from editor.tools.survey import Survey
from editor.tools.tool import Gesture, Pointer, Tool
from editor.tools.workspace import Workspace
from renderer.model.arrays import Array
from renderer.model.instances import touching
from renderer.model.rect import Rect

_CLICK = 4  # A shorter drag, in screen pixels, is a click.
_NONE = np.zeros(0, np.intp)


class StandUpOptions(Record, frozen=True):
    shape: Literal["guess", "round", "flat", "box", "lying"] = "guess"


class StandUp(Tool[StandUpOptions]):
    name = "stand_up"
    label = "Stand up"
    shortcut = "U"
    hint = (
        "Click a tree made of tiles, or drag round one, to stand up all like it. "
        "Shift marks part by part. Enter stands up the marked, or all that are outlined."
    )
    options = StandUpOptions()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._survey: Survey | None = None
        self._box: Rect | None = None
        self._marked = _NONE
        self._hover: tuple[Array, Candidate] | None = None

    def drag(self, pointer: Pointer) -> Gesture:
        start, box = pointer, None
        try:
            while moved := (yield):
                (x0, y0, _), (x1, y1, _) = np.sort([start.ground, moved.ground], axis=0).tolist()
                if box or max(x1 - x0, y1 - y0) * self.workspace.zoom > _CLICK:
                    box = self._box = Rect(x0, y0, x1, y1)
        finally:
            self._box = None
        self.activate()
        tiles = self._tiling.things_in(box) if box else self._under(start)
        if start.secondary:
            self._marked = np.setdiff1d(self._marked, tiles)
        elif start.shift:
            self._marked = np.union1d(self._marked, tiles)
        else:
            self._stand(np.union1d(self._marked, tiles))

    def key(self, key: str, shift: bool = False) -> bool:
        if key == "enter":
            self.activate()
        if key == "escape" and len(self._marked):
            self._marked = _NONE
        elif key == "enter" and len(self._marked):
            self._stand(self._marked)
        elif key == "enter":
            stand = partial(self.world.stand_up_all, self.workspace.survey().likely)
            self._report(self.workspace.edit(self.label, stand))
        else:
            return False
        return True

    def refresh(self) -> None:
        if (survey := self.workspace.survey_unasked()) and survey is not self._survey:
            self._survey, self._tiling = survey, survey.tiling
            self._marked, self._hover = _NONE, None

    def activate(self) -> None:
        self.workspace.survey()
        self.refresh()

    def deactivate(self) -> None:
        self._marked = _NONE

    def overlays(self, pointer: Pointer | None) -> Sequence[Overlay]:
        if not self._survey or self._survey.stale:
            return ()
        shown: list[Overlay] = [self._boxes(self._survey.outlines, "faint")]
        marked = self._marked
        if self._box:
            marked = np.union1d(marked, self._tiling.things_in(self._box))
            shown.append(self._boxes(np.array([self._box]), "cursor"))
        elif pointer and len(tiles := self._under(pointer)):
            corners = self._tiling.bounds[:2, tiles]
            pattern = np.vstack([self._tiling.looks[tiles], corners - corners[:, :1]])
            if not self._hover or not np.array_equal(self._hover[0], pattern):
                self._hover = pattern, describe(self.world, self._tiling, tiles)
            thing = self._hover[1]
            shown.append(self._boxes(thing.bounds, "hover"))
            shown.append(Label(pointer.x, pointer.y, f"{thing.count} like this"))
        return [*shown, self._boxes(self._tiling.bounds[:, marked].T, "selected")]

    def _under(self, pointer: Pointer) -> Array:
        """A whole thing, or with Ctrl one tile."""
        if not pointer.ctrl:
            return self._tiling.thing_at(*pointer.ground[:2])
        tile = self._tiling.at(*pointer.ground[:2])
        return _NONE if tile is None else np.array([tile])

    def _boxes(self, bounds: Array, style: Style) -> Boxes:
        heights = self.world.heights
        near = bounds[touching(bounds.T, self.workspace.view.swept((0, 1), *heights.range()))]
        return Boxes(near - np.outer(heights.at(near[:, 0], near[:, 3]), (0, 1, 0, 1)), style)

    def _stand(self, tiles: Array) -> None:
        self._marked = _NONE
        shape = None if self.options.shape == "guess" else self.options.shape
        if len(tiles):
            thing = partial(describe, self.world, self._tiling, tiles)
            tiles = self.workspace.edit(self.label, lambda _: self.world.stand_up(thing(), shape))
        self._report(tiles)

    def _report(self, ids: Array) -> None:
        if len(ids):
            self.workspace.notices.emit(f"Stood up {len(ids):,}")
        elif self.world.tiles:
            self.workspace.notices.emit("Nothing to stand up there: drag round a thing's tiles")
        else:
            self.workspace.notices.emit("Stand up works on tiles: open a Tiled map first")
