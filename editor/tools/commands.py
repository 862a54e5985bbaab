"""What the Edit menu does to the selection. Each is at most one undo step."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from editor.document.errors import Error
from editor.document.progress import Progress
from editor.document.things.clipboard import copy_text, paste_text
from editor.document.things.group import Group
from editor.document.things.picking import editable_layers
from editor.tools.workspace import MANY, Selection, Workspace

T = TypeVar("T")

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def on_selection(workspace: Workspace, label: str, command: Callable[[Workspace], T]) -> T:
    """Runs a command, with progress and a way to stop if very much is selected."""
    return workspace.edit(label, lambda _: command(workspace), len(workspace.selection) >= MANY)


def select_all(workspace: Workspace) -> None:
    world, objects = workspace.world, workspace.world.objects

    def select(_: Progress) -> None:
        slots = objects.slots[np.isin(objects.column("layer"), editable_layers(world))]
        others = frozenset(world.lamps), frozenset(world.markers)
        workspace.selection = Selection(objects.ids_in(slots), *others)

    workspace.edit("Selecting", select, len(objects) >= 10 * MANY)


def deselect(workspace: Workspace) -> None:
    workspace.selection = Selection()


def delete(workspace: Workspace) -> None:
    world, doomed = workspace.world, workspace.selection
    deselect(workspace)
    with world.step("Delete"):
        world.remove_objects(doomed.objects)
        for key in doomed.lamps:
            world.remove_lamp(key)
        for key in doomed.markers:
            world.remove_marker(key)
        for key in doomed.splines:
            world.splines.put(key, None)


def duplicate(workspace: Workspace) -> None:
    """The copies stand a little aside, and become the selection."""
    world = workspace.world
    offset = world.settings.grid if workspace.snap else 16
    copies = selected(workspace).copied(world).moved(offset, offset)
    with world.step("Duplicate"):
        copies.put(world)
    select(workspace, copies)


def flip(workspace: Workspace) -> None:
    """Mirrors each object about its own foot."""
    world = workspace.world
    rows = world.objects.rows(workspace.selection.objects)
    with world.step("Flip"):
        world.edit_objects(
            rows["id"],
            flip=~rows["flip"],
            rotation=0 - rows["rotation"],
            facing=-rows["facing"] % 360,
        )


def nudge(workspace: Workspace, dx: float, dy: float) -> None:
    with workspace.world.step("Nudge"):
        selected(workspace).moved(dx, dy).put(workspace.world)


def copy(workspace: Workspace) -> str:
    """Text for the clipboard, which any world can paste."""
    return copy_text(workspace.world, selected(workspace))


def cut(workspace: Workspace) -> str:
    text = copy(workspace)
    with workspace.world.step("Cut"):
        delete(workspace)
    return text


def paste(
    workspace: Workspace, text: str | memoryview, at: tuple[float, float] | None = None
) -> None:
    """Centres the copies on the ground point `at`, or else in the view, and selects them."""
    world, view = workspace.world, workspace.view.clipped(workspace.world.bounds)
    if at is None:
        view = world.bounds if view.empty else view
        at = world.heights.seen_at((view.x0 + view.x1) / 2, (view.y0 + view.y1) / 2)[:2]
    grid = world.settings.grid if workspace.snap else 1
    select(workspace, paste_text(world, text, at, target_layer(workspace), grid))


def use_key(workspace: Workspace, key: str, shift: bool) -> bool:
    """The keys that act on the selection, in every tool that selects."""
    if not workspace.selection or workspace.world.history.busy:
        return False
    if key in _ARROWS:
        distance = workspace.world.settings.grid if shift or workspace.snap else 1
        dx, dy = (distance * part for part in _ARROWS[key])
        on_selection(workspace, "Nudge", lambda it: nudge(it, dx, dy))
    elif key == "x":
        on_selection(workspace, "Flip", flip)
    elif key == "delete":
        on_selection(workspace, "Delete", delete)
    elif key == "escape":
        deselect(workspace)
    else:
        return False
    return True


def selected(workspace: Workspace) -> Group:
    world, chosen = workspace.world, workspace.selection
    rows = world.objects.rows(chosen.objects)
    return Group.of(world, rows, chosen.lamps, chosen.markers, chosen.splines)


def select(workspace: Workspace, group: Group) -> None:
    keys = (frozenset(table) for table in (group.lamps, group.markers, group.splines))
    workspace.selection = Selection(group.rows["id"].copy(), *keys)


def target_layer(workspace: Workspace) -> int:
    """The layer that new objects go on, or an Error if it is locked or hidden."""
    world = workspace.world
    key = world.find_layer(workspace.object_layer, "objects")
    if key not in editable_layers(world):
        layer = world.layers[key]
        raise Error(f"the layer {layer.name!r} is {'locked' if layer.locked else 'hidden'}")
    return key
