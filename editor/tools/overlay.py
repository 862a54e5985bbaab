"""What a tool asks to have drawn over the picture. Positions are on the picture plane."""

from dataclasses import dataclass
from typing import Literal

from renderer.model.arrays import Array

Style = Literal["cursor", "faint", "selected", "hover", "marker", "lamp", "warning"]


@dataclass(frozen=True)
class Line:
    points: Array  # (n, 2)
    style: Style = "cursor"
    closed: bool = False
    filled: bool = False


@dataclass(frozen=True)
class Boxes:
    bounds: Array  # (n, 4): x0, y0, x1, y1
    style: Style = "selected"


@dataclass(frozen=True)
class Handle:
    """A grip that keeps its size on screen."""

    x: float
    y: float
    shape: Literal["dot", "square", "height", "lamp", "pin"] = "dot"
    style: Style = "selected"


@dataclass(frozen=True)
class Label:
    x: float
    y: float
    text: str
    style: Style = "cursor"


Overlay = Line | Boxes | Handle | Label
