"""Every tool, in the tool bar's groups."""

from typing import Any

from editor.tools.brush import PaintBrush
from editor.tools.eraser import Eraser
from editor.tools.eyedropper import Eyedropper
from editor.tools.fence import Fence
from editor.tools.flood_fill import FloodFill
from editor.tools.grow import Grow
from editor.tools.lamp import LampTool
from editor.tools.marker import MarkerTool
from editor.tools.place import Place
from editor.tools.probe import ProbeTool
from editor.tools.scatter import Scatter
from editor.tools.sculpt import Sculpt
from editor.tools.select import Select
from editor.tools.shape_fill import ShapeFill
from editor.tools.smudge import SmudgeTool
from editor.tools.spline import SplineTool
from editor.tools.stand_up import StandUp
from editor.tools.tool import Tool

OBJECT_TOOLS: list[type[Tool[Any]]] = [
    Select,
    Place,
    Scatter,
    Grow,
    Fence,
    LampTool,
    MarkerTool,
    ProbeTool,
    StandUp,
]

GROUND_TOOLS: list[type[Tool[Any]]] = [
    PaintBrush,
    Eraser,
    SmudgeTool,
    FloodFill,
    ShapeFill,
    Eyedropper,
    SplineTool,
    Sculpt,
]

GROUPS = [OBJECT_TOOLS, GROUND_TOOLS]
