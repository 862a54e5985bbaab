"""Runs a tool's gestures, each as one undo step."""

from contextlib import suppress
from typing import Any

from editor.tools.tool import Gesture, Pointer, Tool


class Driver:
    def __init__(self, tool: Tool[Any]) -> None:
        self.tool = tool
        self._gesture: Gesture | None = None

    @property
    def dragging(self) -> bool:
        return self._gesture is not None

    def switch(self, tool: Tool[Any]) -> None:
        self.release()
        self.tool.deactivate()
        self.tool = tool
        tool.activate()

    def press(self, pointer: Pointer) -> None:
        if not self.dragging:
            self._gesture = self._in_one_step(pointer)
            self._send(None)

    def move(self, pointer: Pointer) -> None:
        self._send(pointer)

    def release(self) -> None:
        while self.dragging:
            self._send(None)

    def cancel(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture:
            gesture.close()

    def _in_one_step(self, pointer: Pointer) -> Gesture:
        with self.tool.world.step(self.tool.label):
            yield from self.tool.drag(pointer)

    def _send(self, pointer: Pointer | None) -> None:
        # Taken out first, so that a gesture which raises is over, and already rolled back.
        gesture, self._gesture = self._gesture, None
        if gesture:
            with suppress(StopIteration):
                gesture.send(pointer)
                self._gesture = gesture
