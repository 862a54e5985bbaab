"""What every part of the window shares: the open world, its tools, and word of what changed."""

import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject, QPoint, QTimer, Signal
from PySide6.QtWidgets import QWidget

from editor.document.errors import Error
from editor.document.progress import Cancelled, Progress, silently
from editor.document.store.events import Change, GroundChanged, ObjectsChanged, RecordChanged
from editor.document.world import World
from editor.tools import commands, registry
from editor.tools.driver import Driver
from editor.tools.tool import Tool
from editor.tools.workspace import Workspace
from editor.ui.jobs import run_job
from editor.ui.turns import Turns

T = TypeVar("T")

TOOLS = [tool for group in registry.GROUPS for tool in group]
_REFRESH_MS = 40


@dataclass(frozen=True)
class Display:
    """How the world is shown."""

    show: str = "lit"
    grid: bool = False
    contours: bool = False
    scenery: bool = True
    playing: bool = False
    walking: bool = False


@dataclass
class _Watch:
    widget: QWidget
    topics: frozenset[str]
    refresh: Callable[[], object]
    stale: bool = True


class Desk(QObject):
    """A topic is a table's name, a workspace attribute, or one of `objects paint heights art
    history tool options display drafting subject key file`; or `world`, when another is opened."""

    touched = Signal(str)  # At once, with the topic. Panels use `watch` instead.
    noticed = Signal(str)
    refused = Signal(str)
    faulted = Signal(str, str)  # A bug's summary and its traceback.

    def __init__(self, world: World, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.turns = Turns(self)
        self.display = Display()
        self.subject: tuple[str, Any] | None = None  # A table and key to inspect.
        self.lent = False  # A job has the world, on another thread.
        self.drafting = False  # A slider or the sun is being dragged.
        self.key: int | None = None  # Which of the day's keyframes is being edited.
        self.tools: dict[str, Tool[Any]] = {}
        self._held_step = ExitStack()
        self._postponed: dict[str, None] = {}  # Topics that a running job has touched.
        self._watches: list[_Watch] = []
        self._timer = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._timer.timeout.connect(lambda: self.turns.ask(self.refresh))
        self.touched.connect(self._mark)
        self._adopt(Workspace(world), TOOLS[0].name)

    @property
    def world(self) -> World:
        return self.workspace.world

    @property
    def tool(self) -> Tool[Any]:
        return self.driver.tool

    @property
    def busy(self) -> bool:
        return self.lent or self.world.history.busy

    def open(self, world: World) -> None:
        self.driver.cancel()
        self.hold(False)
        old = self.workspace
        self.subject = self.key = None
        self.set_display(playing=False, walking=False)
        self._adopt(Workspace(world, hour=old.hour, snap=old.snap), self.tool.name)
        self.touched.emit("world")

    def choose_tool(self, name: str) -> None:
        if name != self.tool.name:
            with self.guarded():
                self.driver.switch(self.tools[name])
            self.touched.emit("tool")

    def take_tool_for(self, kind: str) -> None:
        """Chooses the first tool that lays down a material, a sprite or a mix."""
        self.choose_tool(next((tool for tool in TOOLS if tool.uses == kind), self.tool).name)

    def offer_key(self, key: str, shift: bool = False) -> bool:
        """Whether the tool used a key, or else the selection did."""
        used = self.tool.key(key, shift) or commands.use_key(self.workspace, key, shift)
        self.touched.emit("options")
        return used

    def go_to_step(self, position: int) -> None:
        history = self.world.history
        title = "Undoing" if position < history.position else "Redoing"
        self.workspace.job(title, partial(history.go_to, position))

    def set_display(self, **changes: Any) -> None:
        self.display = replace(self.display, **changes)
        self.touched.emit("display")

    def inspect(self, table: str, key: object) -> None:
        self.subject = table, key
        self.touched.emit("subject")

    def hold(self, held: bool, label: str = "Edit") -> None:
        """While held, edits gather into one undo step and the picture is a draft."""
        self._held_step.close()
        if held:
            self._held_step.enter_context(self.world.step(label))
        self.set_drafting(held)

    def set_drafting(self, drafting: bool) -> None:
        self.drafting = drafting
        self.touched.emit("drafting")

    def choose_key(self, key: int | None) -> None:
        self.key = key
        self.touched.emit("key")

    def job(self, title: str, work: Callable[[Progress], T]) -> T:
        """Lends the world to `work` on another thread. The window hears of its edits afterwards."""
        if self.lent:  # It is a part of the job that is running.
            return work(silently)
        self.lent = True
        try:
            return run_job(self._window, title, work, stoppable=True)
        finally:
            self.lent = False
            topics, self._postponed = self._postponed, {}
            for topic in (*topics, "display"):
                self.touched.emit(topic)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Reports what goes wrong inside, and carries on. History has rolled the edit back."""
        try:
            yield
        except Cancelled:
            self.noticed.emit("Cancelled")
        except Error as error:
            self.refused.emit(str(error))
        except Exception as error:
            self.report(error)

    def report(self, error: BaseException) -> None:
        summary = f"{type(error).__name__}: {error}"
        self.faulted.emit(summary, "".join(traceback.format_exception(error)))

    def watch(self, widget: QWidget, topics: Iterable[str], refresh: Callable[[], object]) -> None:
        """Calls `refresh` soon after a change: once for many, while visible, between gestures."""
        self._watches.append(_Watch(widget, frozenset({"world", *topics}), refresh))
        widget.installEventFilter(self)

    def refresh_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def refresh(self) -> None:
        self._timer.stop()
        if self.lent or self.driver.dragging:
            return
        with self.guarded():
            self.tool.refresh()
        for watch in self._watches:
            if watch.stale and _in_sight(watch.widget):
                watch.stale = False
                with self.guarded():
                    watch.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self.refresh_soon()
        return False

    def _adopt(self, workspace: Workspace, tool: str) -> None:
        self.workspace, workspace.runner = workspace, self.job
        previous, self.tools = self.tools, {kind.name: kind(workspace) for kind in TOOLS}
        for name, old in previous.items():
            self.tools[name].options = old.options
        self.driver = Driver(self.tools[tool])
        workspace.changed.connect(self._tell)
        workspace.notices.connect(self.noticed.emit)
        workspace.world.changed.connect(lambda change: self._tell(_topic(change)))
        workspace.world.history.moved.connect(lambda _: self._tell("history"))

    def _tell(self, topic: str) -> None:
        if self.lent:
            self._postponed[topic] = None
        else:
            self.touched.emit(topic)

    def _mark(self, topic: str) -> None:
        if topic == "selection":
            self.subject = None
        for watch in self._watches:
            watch.stale |= topic in watch.topics
        self.refresh_soon()


def _in_sight(widget: QWidget) -> bool:
    """A dock behind another's tab counts as visible, but Qt has moved it off the window."""
    return widget.isVisible() and widget.mapTo(widget.window(), QPoint()).x() >= 0


def _topic(change: Change) -> str:
    match change:
        case RecordChanged():
            return change.table
        case GroundChanged():
            return change.store
        case ObjectsChanged():
            return "objects"
    return "art"
