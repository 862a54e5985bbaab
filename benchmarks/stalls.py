"""The longest wait between two turns of the window's event loop, for all that a user can do."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import perf_counter as clock
from typing import Any

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QWidget

import gloaming
from benchmarks.scenes import HUGE, feet, fill_patches, forest
from benchmarks.timing import heading, row
from benchmarks.window import LEFT, RIGHT, WindowScreen
from editor.document.fields import changed
from editor.formats.registry import EXPORTERS
from editor.ui.canvas.surface import Surface
from editor.ui.desk import TOOLS
from editor.ui.dialogs.size import resize_dialog
from editor.ui.dialogs.sprite import SpriteDialog
from editor.ui.jobs import JobDialog

Actions = Iterator[tuple[str, Callable[[], object]]]

_CANCEL_SECONDS = 6  # A job that lasts longer is cancelled.
_FOLLOW_SECONDS = 1  # How long a dialog, or a picture that is still filling in, is watched.
_SKIPPED = "Quit", "Undo", "Redo"  # Each edit is undone and redone anyway.
_ON_SELECTION = "Copy", "Paste", "Duplicate", "Cut", "Flip", "Delete", "Larger", "Deselect"


def run(folder: Path) -> None:
    if "DISPLAY" in os.environ:
        few, many = (_measure(folder, count) for count in (100_000, 1_000_000))
        title = "A 65,536 px world, ms: the longest wait for a turn of the event loop"
        more = "While its progress shows", "Its job", "Undo or redo"
        heading(title, "Action", "100,000 trees", "1,000,000 trees", *more)
        for action, costs in many.items():
            row(action, few[action][0], *costs, *[None] * (4 - len(costs)))


def _measure(folder: Path, count: int) -> dict[str, list[float]]:
    world = forest(folder, (HUGE, HUGE), count)
    fill_patches(world)
    world.add_layer("Spare", position=0.5)
    world.place_many("lantern", feet(count // 200, (HUGE, HUGE), seed=4))
    for spot in feet(30, (HUGE, HUGE), seed=5):
        world.sculpt([spot], radius=1500, level=400)
    world.save(path := folder / "stalls.world", overwrite=True)
    screen, costs = WindowScreen(gloaming.World(64, 64)), {}
    pulse, window = Pulse(screen.window.canvas), screen.window
    for name, action in _actions(screen, path):
        history = window.desk.world.history
        start = history.position
        costs[name] = pulse.during(action)
        if history.position > start:
            steps = (window.commands[step].trigger for step in ("Undo", "Redo"))
            costs[name].append(max(pulse.during(step)[0] for step in steps))
            pulse.during(partial(window.desk.go_to_step, start))
    screen.quit()
    return costs


class Pulse:
    """Beats at each turn of the event loop, and dismisses the dialogs that it meets."""

    def __init__(self, canvas: Surface) -> None:
        self._canvas = canvas
        self._last = self._job = self._shown = 0.0
        self._worst = [0.0, 0.0, 0.0]

    def during(self, action: Callable[[], object]) -> list[float]:
        """The longest wait with no progress showing and with it, and the longest job.

        It counts until the picture and the panels have caught up.
        """
        QTest.qWait(50)  # What set the scene is not the action's to pay for.
        timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(self._beat)
        timer.start()
        self._last, self._job, self._shown, self._worst = clock(), 0, 0, [0, 0, 0]
        action()
        self._beat()
        end = clock() + _FOLLOW_SECONDS
        QTest.qWait(100)
        while self._canvas.behind and clock() < end:
            QTest.qWait(10)
        QTest.qWait(100)
        self._beat()
        timer.stop()
        return [1000 * seconds for seconds in self._worst]

    def _beat(self) -> None:
        gap, dialog = clock() - self._last, QApplication.activeModalWidget()
        working = isinstance(dialog, JobDialog)
        waits = (0, gap) if working and self._job else (gap, 0)
        self._job = self._job + gap if working else 0
        self._shown = self._shown + gap if dialog else 0
        self._worst = list(map(max, self._worst, (*waits, self._job)))
        self._last = clock()
        patience = _CANCEL_SECONDS if working else _FOLLOW_SECONDS
        if isinstance(dialog, QDialog) and self._shown > patience:
            dialog.reject()


def _actions(screen: WindowScreen, path: Path) -> Actions:
    window = screen.window
    yield "Open", partial(window.files.open, path)
    for menu, command in list(window.commands.listed()):
        if not (menu.startswith("Open ") or command.label in _SKIPPED + _ON_SELECTION):
            yield command.label, partial(window.commands.run, command)
            _rest(screen)
    for key, exporter in EXPORTERS.items():
        yield f"Export: {exporter.label}", partial(_export, screen, key, path.with_stem(key))
    for far in (False, True):
        yield from _gestures(screen, far)
    for shrink in (4, 16, 64):
        _rest(screen)
        yield f"Zoom to 1/{shrink}", partial(window.canvas.zoom_to, 1 / shrink)
        yield f"Drag the clock into night at 1/{shrink}", partial(_drag_clock, screen)
        yield f"Play the day at 1/{shrink}", window.commands["Play the day"].trigger
    for chosen in ("one", "all"):
        for name, action in _selection_edits(screen):
            _rest(screen)
            window.commands["Select all"].trigger()
            if chosen == "one":
                workspace = window.desk.workspace
                workspace.selection = type(workspace.selection)(workspace.selection.objects[:1])
            window.desk.refresh()
            yield f"{name}, {chosen} selected", action
    _rest(screen)
    yield "Resize the world", partial(_resize, screen)


def _gestures(screen: WindowScreen, far: bool) -> Actions:
    """From far out, each tool is as wide as it goes."""
    desk = screen.window.desk
    _rest(screen, 1 / 64 if far else 1)
    for kind in TOOLS:
        desk.choose_tool(kind.name)
        usual = desk.tool.options
        if far and hasattr(usual, "radius"):
            widest = getattr(kind, "radii", (0, 2048))[1]
            desk.tool.options = changed(usual, kind.name, radius=widest)
        for button in (LEFT, RIGHT):
            manner = "right-drag" if button == RIGHT else "drag"
            yield f"{kind.label}: {manner}{' far out' * far}", partial(_drag, screen, button)
            screen.window.commands["Deselect"].trigger()
        desk.tool.options = usual


def _selection_edits(screen: WindowScreen) -> Actions:
    window = screen.window
    layers = window.layers.list

    def field(name: str) -> Any:
        return window.inspector.sections["objects"].forms[0].controls[name].findChild(QLineEdit)

    def describe() -> None:
        properties: Any = window.inspector.sections["objects"].forms[1].controls["properties"]
        properties.menu.actions()[0].trigger()

    def edit_sprite() -> None:
        dialog = SpriteDialog(window, window.desk, "tree")
        _pause()
        dialog.foot.moved.emit(32, 90)
        _pause()
        dialog.accept()

    def click_layer(place: int) -> None:
        spot = layers.visualRect(layers.model().index(0, place)).center()
        QTest.mouseClick(layers.viewport(), LEFT, pos=spot)

    def remove_layer() -> None:
        layers.setCurrentIndex(layers.model().index(0, 0))
        QTest.mouseClick(window.layers.remove, LEFT)

    for label in _ON_SELECTION:
        yield label, window.commands[label].trigger
    yield "Nudge", lambda: QTest.keyClick(window.canvas, Qt.Key.Key_Right)
    yield "Drag an object", partial(_drag_selected, screen)
    yield "Type a height", lambda: _type(field("height"), "120")
    yield "Drag a height", lambda: _scrub(field("height"))
    yield "Add a property", describe
    yield "Edit its sprite", edit_sprite
    window.docks.bring_up("Layers")
    yield "Hide the layer", partial(click_layer, 1)
    yield "Lock the layer", partial(click_layer, 2)
    yield "Drag the layer's opacity", partial(_scrub, window.layers.opacity)
    yield "Remove the layer", remove_layer
    yield "Plant a tree", partial(_plant, screen)


def _rest(screen: WindowScreen, zoom: float = 1) -> None:
    window = screen.window
    window.desk.set_display(show="lit", playing=False, walking=False, scenery=True, contours=False)
    window.desk.workspace.snap = False
    window.desk.choose_tool("select")
    window.commands["Deselect"].trigger()
    window.docks.reset()
    window.canvas.camera.zoom = zoom
    window.canvas.center_on(HUGE / 2, HUGE / 2)
    screen.show()


def _pause() -> None:
    """Between two things that a user does, the event loop turns."""
    QTest.qWait(2)


def _drag(screen: WindowScreen, button: Qt.MouseButton, x: float = 600, y: float = 300) -> None:
    screen.point(x, y)
    for step in range(8):
        screen.point(x + 80 * step, y + 8 * step**2, button)
        _pause()
    screen.release()


def _drag_clock(screen: WindowScreen) -> None:
    for hour in (16, 18, 19, 21):
        screen.set_hour(hour, dragging=True)
    screen.set_hour(22)


def _drag_selected(screen: WindowScreen) -> None:
    desk, canvas = screen.window.desk, screen.window.canvas
    first = desk.world.objects[desk.workspace.selection.objects[0]]
    canvas.center_on(first.x, first.y)
    _drag(screen, LEFT, *canvas.camera.to_screen(first.x, first.y - 50))


def _plant(screen: WindowScreen) -> None:
    screen.window.desk.choose_tool("scatter")
    _drag(screen, LEFT)


def _type(field: QLineEdit, text: str) -> None:
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def _scrub(field: QWidget) -> None:
    QTest.mousePress(field, LEFT, pos=QPoint(50, 10))
    for x in range(40, 0, -10):
        QTest.mouseMove(field, QPoint(x, 10))
        QTest.qWait(20)
    QTest.mouseRelease(field, LEFT, pos=QPoint(10, 10))


def _export(screen: WindowScreen, key: str, path: Path) -> None:
    desk, exporter = screen.window.desk, EXPORTERS[key]
    path = path.with_suffix(exporter.suffixes[0] if exporter.suffixes else "")
    with desk.guarded():
        desk.job(exporter.label, partial(exporter.write, desk.world, path, exporter.options()))


def _resize(screen: WindowScreen) -> None:
    dialog = resize_dialog(screen.window)
    dialog.form.show_value(changed(dialog.form.record, "size", width=HUGE + 1024))
    _pause()
    dialog.accept()
