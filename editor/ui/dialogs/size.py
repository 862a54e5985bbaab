"""A new world's size, and a new size for the open one."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal

from editor.document.fields import Record, Side
from editor.document.records import Settings
from editor.document.world import World
from editor.ui.dialogs.record import RecordDialog

if TYPE_CHECKING:
    from editor.ui.window import MainWindow

_PLACES = {"left": 0, "top": 0, "middle": 0.5, "right": 1, "bottom": 1}


class Resize(Record, frozen=True):
    width: Side
    height: Side
    keep_across: Literal["left", "middle", "right"] = "middle"
    keep_down: Literal["top", "middle", "bottom"] = "middle"


def new_dialog(window: "MainWindow", use: Callable[[World], object]) -> RecordDialog[Settings]:
    def make(chosen: Settings) -> None:
        world = World(chosen.width, chosen.height, chosen.ground)
        world.edit_settings(pixel_art=chosen.pixel_art, grid=chosen.grid)
        world.history.clear()
        use(world)

    note = "Sizes are in pixels. Untouched ground costs nothing, and all of this can change later."
    heading = "New world", note, "Create"
    return RecordDialog(
        window, window.desk, heading, Settings(2048, 2048), make, ["cliff", "properties"]
    )


def resize_dialog(window: "MainWindow") -> RecordDialog[Resize]:
    desk, world = window.desk, window.desk.world

    def resize(chosen: Resize) -> None:
        size, anchor = (
            (chosen.width, chosen.height),
            (_PLACES[chosen.keep_across], _PLACES[chosen.keep_down]),
        )
        desk.workspace.edit("Resize", partial(world.resize, *size, anchor, None))
        window.canvas.fit(world.bounds)

    note = "Paint and heights past the new edge are cut off. Objects there are kept."
    heading = "Resize the world", note, "Resize"
    return RecordDialog(window, desk, heading, Resize(world.width, world.height), resize)
