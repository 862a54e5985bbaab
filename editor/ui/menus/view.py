"""The View menu."""

from typing import TYPE_CHECKING

from editor.ui.docks.layout import PANELS
from editor.ui.menus.command import Command, Menu
from editor.ui.widgets import spoken
from editor.view.viewer import PASSES

if TYPE_CHECKING:
    from editor.ui.window import MainWindow

PASS_NAMES = {name: spoken(name).replace("wmap", "w map") for name in PASSES}


def toggle(label: str, name: str, keys: str, icon: str = "") -> Command:
    """A command that switches one field of the display."""

    def checked(window: "MainWindow") -> bool:
        return bool(getattr(window.desk.display, name))

    def run(window: "MainWindow") -> None:
        window.desk.set_display(**{name: not checked(window)})

    return Command(label, run, keys, icon, checked)


def _zoom(label: str, keys: str, inward: bool) -> Command:
    def run(window: "MainWindow") -> None:
        window.canvas.zoom_to(window.canvas.camera.next_stop(inward))

    return Command(label, run, keys, anytime=True)


def _show(number: int, name: str) -> Command:
    return Command(
        f"{PASS_NAMES[name]} pass",
        lambda window: window.desk.set_display(show=name),
        str(number) if number < 10 else "",
        checked=lambda window: window.desk.display.show == name,
        anytime=True,
    )


def _panel(number: int, title: str) -> Command:
    return Command(f"{title} panel", lambda window: window.docks.focus(title), f"Alt+{number}")


def _switch_snap(window: "MainWindow") -> None:
    window.desk.workspace.snap = not window.desk.workspace.snap


MENU = Menu(
    "&View",
    [
        _zoom("Zoom in", "Ctrl++; Ctrl+=; +; =", inward=True),
        _zoom("Zoom out", "Ctrl+-; -", inward=False),
        Command("Actual size", lambda window: window.canvas.zoom_to(1), "Ctrl+0"),
        Command("Whole world", lambda w: w.canvas.fit(w.desk.world.bounds), "Ctrl+9; Home"),
        None,
        toggle("Grid", "grid", "Ctrl+G", "grid"),
        Command(
            "Snap to grid", _switch_snap, "Ctrl+Shift+G", "snap", lambda w: w.desk.workspace.snap
        ),
        toggle("Contours", "contours", "C", "contours"),
        toggle("Lamps and markers", "scenery", "Ctrl+M", "marker"),
        None,
        *(_show(number, name) for number, name in enumerate(PASSES, 1)),
        None,
        Menu(
            "Panels",
            [
                *(_panel(number, title) for number, title in enumerate(PANELS, 1)),
                None,
                Command(
                    "Rearrange panels",
                    lambda window: window.docks.unlock(not window.docks.unlocked),
                    checked=lambda window: window.docks.unlocked,
                ),
                Command("Reset panels", lambda window: window.docks.reset()),
            ],
        ),
        Command("Hide panels", lambda window: window.docks.toggle(), "Tab"),
    ],
)
