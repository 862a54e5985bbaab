"""Runs a tool's gestures, each as one undo step."""

import math
import time
from collections import deque
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Any

from editor.document.progress import Cancelled, Progress
from editor.tools.tool import Gesture, Pointer, Tool
from editor.tools.workspace import MANY

_SLICE_SECONDS = 0.02  # No further move is begun after this long,
_LONGEST_SECONDS = 0.03  # and after this long, one is left half done.


class Driver:
    """A tool may fall behind a fast pointer. It then catches up between other events."""

    def __init__(self, tool: Tool[Any]) -> None:
        self.tool = tool
        self._gesture: Gesture | None = None
        self._reached = Pointer(0, 0, (0, 0, 0))
        self._ahead: deque[Pointer] = deque()  # The moves that the tool has yet to follow.
        self._midway = False  # It has more to do for the move that it has reached.

    @property
    def dragging(self) -> bool:
        return self._gesture is not None

    @property
    def behind(self) -> bool:
        return self.dragging and (self._midway or bool(self._ahead))

    def switch(self, tool: Tool[Any]) -> None:
        self.release()
        self.tool.deactivate()
        self.tool = tool
        tool.activate()

    def press(self, pointer: Pointer) -> None:
        if not self.dragging:
            self._gesture, self._reached, self._ahead = self._in_one_step(pointer), pointer, deque()
            self._send(None)
            self.catch_up()

    def move(self, pointer: Pointer) -> None:
        if self.dragging:
            lagging = self.behind
            self._ahead.append(pointer)
            if not lagging:  # Or a burst of events would take a slice each.
                self.catch_up()

    def catch_up(self) -> None:
        """Follows the pointer for a moment. Call again while `behind`."""
        start = time.monotonic()
        while self.behind:
            self._advance()
            if time.monotonic() - start > (_LONGEST_SECONDS if self._midway else _SLICE_SECONDS):
                break

    def release(self) -> None:
        if self.behind:
            self.tool.workspace.job(self.tool.label, self._follow_all)
        while self.dragging:
            self._send(None)

    def cancel(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture:
            gesture.close()

    def _in_one_step(self, pointer: Pointer) -> Gesture:
        world = self.tool.world

        def record(progress: Progress) -> None:
            step.close()
            try:
                progress(1)
            except Cancelled:
                world.undo()
                raise

        with ExitStack() as step:
            step.enter_context(world.step(self.tool.label))
            yield from self.tool.drag(pointer)
            if world.history.weight >= MANY:  # Compressing and journalling it takes a while.
                self.tool.workspace.job(self.tool.label, record)

    def _follow_all(self, progress: Progress) -> None:
        count = max(len(self._ahead), 1)
        try:
            while self.behind:
                self._advance()
                progress(1 - len(self._ahead) / count)
        except Cancelled:
            self.cancel()
            raise

    def _advance(self) -> None:
        if self._midway:
            self._send(self._reached)
        else:
            self._hop()

    def _hop(self) -> None:
        last, goal = self._reached, self._ahead[0]
        hops = math.hypot(goal.x - last.x, goal.y - last.y) / self.tool.longest_move(goal)
        if hops > 1:
            x, y, pressure = (
                getattr(last, name) + (getattr(goal, name) - getattr(last, name)) / math.ceil(hops)
                for name in ("x", "y", "pressure")
            )
            ground = self.tool.world.heights.seen_at(x, y)
            self._reached = replace(goal, x=x, y=y, ground=ground, pressure=pressure)
        else:
            self._reached = self._ahead.popleft()
        self._send(self._reached)

    def _send(self, pointer: Pointer | None) -> None:
        # Taken out first, so that a gesture which raises is over, and already rolled back.
        gesture, self._gesture = self._gesture, None
        if gesture:
            with suppress(StopIteration):
                self._midway = bool(gesture.send(pointer))
                self._gesture = gesture
