"""Gloaming: a world editor for top-down 2D games, with live light and shadow.

These names are the public interface. docs/scripting.md describes them.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from editor.document.errors import Error as Error
    from editor.document.progress import Cancelled as Cancelled
    from editor.document.records import Light as Light
    from editor.document.things.actors import Actor as Actor
    from editor.formats.check import check as check
    from editor.formats.merge import merge as merge
    from editor.formats.picture import write_day as write_day
    from editor.formats.picture import write_picture as write_picture
    from editor.formats.world_file import ChangedOnDisk as ChangedOnDisk
    from editor.view.viewer import Viewer as Viewer
    from gloaming.world import World as World
    from gloaming.world import import_map as import_map
    from gloaming.world import load as load

# Each loads on first use: a command starts sooner, and a script that draws nothing needs no OpenGL.
_HOMES = {
    "Actor": "editor.document.things.actors",
    "Cancelled": "editor.document.progress",
    "ChangedOnDisk": "editor.formats.world_file",
    "Error": "editor.document.errors",
    "Light": "editor.document.records",
    "Viewer": "editor.view.viewer",
    "World": "gloaming.world",
    "check": "editor.formats.check",
    "import_map": "gloaming.world",
    "load": "gloaming.world",
    "merge": "editor.formats.merge",
    "write_day": "editor.formats.picture",
    "write_picture": "editor.formats.picture",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gloaming' has no attribute {name!r}")
    return globals().setdefault(name, getattr(import_module(_HOMES[name]), name))


def __dir__() -> list[str]:
    return __all__


if sys.platform != "linux":
    from editor.ui.offscreen import OffscreenContext
    from editor.view import viewer

    viewer.Viewer.new_context = OffscreenContext
