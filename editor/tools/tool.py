"""The interface of a tool."""

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, TypeVar

from editor.document.fields import Record
from editor.document.progress import Parts
from editor.document.things.actors import Actor
from editor.tools.overlay import Overlay
from editor.tools.workspace import Workspace

Options = TypeVar("Options", bound=Record)


@dataclass(frozen=True)
class Pointer:
    """(x, y) is on the picture plane. `ground` is the point of the ground that is seen there."""

    x: float
    y: float
    ground: tuple[float, float, float]
    pressure: float = 1.0
    secondary: bool = False  # The right button, or a pen's eraser.
    shift: bool = False
    ctrl: bool = False
    alt: bool = False


# `while pointer := (yield):` takes each move. None arrives on release. True is yielded by `paced`.
Gesture = Generator[Any, Pointer | None, None]


def paced(parts: Parts[object]) -> Gesture:
    """Does long work for one move. After each part, the driver may let other events in."""
    for _ in parts:
        yield True


class NoOptions(Record, frozen=True):
    pass


class Tool(Generic[Options]):
    name: ClassVar[str]  # Also names its icon.
    label: ClassVar[str]
    shortcut: ClassVar[str] = ""
    hint: ClassVar[str]
    uses: ClassVar[Literal["material", "sprite", "mix", None]] = None  # Its page of the palette.

    options: Options  # The window makes its controls from this record's fields.

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.world = workspace.world

    def drag(self, pointer: Pointer) -> Gesture:
        """From press to release, inside one undo step. Esc closes it and rolls it back."""
        yield

    def longest_move(self, pointer: Pointer) -> float:
        """In world pixels. A longer move of a drag comes in parts, so that each is quick."""
        return math.inf

    def double_click(self, pointer: Pointer) -> None:
        pass

    def key(self, key: str, shift: bool = False) -> bool:
        """Whether it used one of `[ ] x enter escape delete left right up down`."""
        return False

    def activate(self) -> None:
        pass

    def deactivate(self) -> None:
        pass

    def refresh(self) -> None:
        """Called between gestures, soon after any change, for work too long to do in a frame."""

    def overlays(self, pointer: Pointer | None) -> Sequence[Overlay]:
        """With None, the pointer is off the canvas."""
        return ()

    def ghosts(self, pointer: Pointer | None) -> Sequence[Actor]:
        """What a click would add, to be drawn with its shadow."""
        return ()
