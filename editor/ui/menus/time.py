"""The Time menu."""

from typing import TYPE_CHECKING

from editor.ui import timeline
from editor.ui.menus.command import Command, Menu
from editor.ui.menus.view import toggle

if TYPE_CHECKING:
    from editor.ui.window import MainWindow


def _shift(label: str, hours: float, keys: str) -> Command:
    def run(window: "MainWindow") -> None:
        timeline.set_hour(window.desk, window.desk.workspace.hour + hours)

    return Command(label, run, keys, anytime=True)


def _compare(window: "MainWindow") -> None:
    from editor.ui.dialogs.hours import HoursDialog

    HoursDialog.show_for(window)


MENU = Menu(
    "T&ime",
    [
        toggle("Play the day", "playing", "K", "play"),
        toggle("Walk", "walking", "W; F5", "walk"),
        Command("Hours side by side…", _compare, "Ctrl+Shift+H", "hours"),
        None,
        Command("Type a time", lambda window: window.time_bar.type_time(), "T"),
        _shift("Earlier", -0.25, ","),
        _shift("Later", 0.25, "."),
        None,
        Command("Previous keyframe", lambda window: timeline.step_key(window.desk, -1), "Ctrl+,"),
        Command("Next keyframe", lambda window: timeline.step_key(window.desk, 1), "Ctrl+."),
        Command("Add keyframe", lambda window: timeline.add_key(window.desk)),
        Command(
            "Remove keyframe",
            lambda window: timeline.remove_key(window.desk),
            enabled=lambda window: timeline.chosen_key(window.desk) is not None,
        ),
    ],
)
