"""Every tool, in the tool bar's groups."""

from typing import Any

from editor.tools.place import Place
from editor.tools.select import Select
from editor.tools.tool import Tool

OBJECT_TOOLS: list[type[Tool[Any]]] = [Select, Place]

GROUND_TOOLS: list[type[Tool[Any]]] = []

GROUPS = [OBJECT_TOOLS, GROUND_TOOLS]
