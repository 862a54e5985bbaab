"""Gloaming: a world editor for top-down 2D games, with live light and shadow.

These names are the public interface. docs/scripting.md describes them.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from editor.document.actors import Actor
from editor.document.errors import Error
from editor.document.records import Light
from editor.formats.check import check
from editor.formats.merge import merge
from editor.formats.world_file import ChangedOnDisk
from gloaming.world import World, import_map, load

if TYPE_CHECKING:
    from editor.formats.picture import write_day, write_picture
    from editor.view.viewer import Viewer

__all__ = [
    "Actor",
    "ChangedOnDisk",
    "Error",
    "Light",
    "Viewer",
    "World",
    "check",
    "import_map",
    "load",
    "merge",
    "write_day",
    "write_picture",
]

# Loaded on first use, so that a script which draws nothing needs no OpenGL library.
_DRAWING = {
    "Viewer": "editor.view.viewer",
    "write_day": "editor.formats.picture",
    "write_picture": "editor.formats.picture",
}


def __getattr__(name: str) -> Any:
    if name not in _DRAWING:
        raise AttributeError(f"module 'gloaming' has no attribute {name!r}")
    return getattr(import_module(_DRAWING[name]), name)


if sys.platform != "linux":
    from editor.ui.offscreen import OffscreenContext
    from editor.view import viewer

    viewer.Viewer.new_context = OffscreenContext
