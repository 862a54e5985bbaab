"""The parts of drags that the object tools share."""

import math
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import Annotated

import numpy as np
from msgspec import Meta

from editor.document.errors import Error
from editor.document.progress import Parts
from editor.document.things.group import Group
from editor.document.things.picking import object_at
from editor.tools import commands
from editor.tools.scenery import draped
from editor.tools.tool import Gesture, Pointer, paced
from editor.tools.workspace import MANY, Workspace

SIZES = 0.1, 16.0
_RADII = 4, 2048
Size = Annotated[float, Meta(ge=SIZES[0], le=SIZES[1])]  # Relative to the art's own.
BrushRadius = Annotated[float, Meta(ge=_RADII[0], le=_RADII[1])]

_ERASER_STRIDE = 6  # Screen pixels of a drag between one try and the next.
_CLICK = 3  # A press that strays fewer screen pixels than this is a click.


def strayed(
    workspace: Workspace, press: Pointer, least: float = _CLICK
) -> Generator[None, Pointer | None, Pointer | None]:
    """Waits to tell a drag, whose first pointer it returns, from a click."""
    while pointer := (yield):
        if math.hypot(pointer.x - press.x, pointer.y - press.y) * workspace.zoom >= least:
            return pointer
    return None


def in_strides(press: Pointer, stride: float, act: Callable[[float, float], object]) -> Gesture:
    """Acts at the press, then at even steps along the drag, however fast the events come."""
    last = np.array([press.x, press.y], float)

    def strides(pointer: Pointer) -> Parts[None]:
        while (distance := math.dist(last, (pointer.x, pointer.y))) >= stride:
            last[:] += ((pointer.x, pointer.y) - last) * stride / distance
            act(*last)
            yield

    act(*last)
    while pointer := (yield):
        yield from paced(strides(pointer))


def erase_along(workspace: Workspace, press: Pointer) -> Gesture:
    """A click takes only the object in front. A drag takes what it passes over."""
    world, stride = workspace.world, _ERASER_STRIDE / workspace.zoom

    def erase(x: float, picture_y: float) -> None:
        if key := object_at(world, x, picture_y, min(stride / 2, 32), editable=True):
            world.remove_objects([key])

    world.history.relabel("Erase objects")
    yield from in_strides(press, stride, erase)


def longest_erasure(workspace: Workspace, pointer: Pointer) -> float:
    """The `longest_move` of a tool whose right-drag is `erase_along`."""
    return 8 * _ERASER_STRIDE / workspace.zoom if pointer.secondary else math.inf


def resized(radius: float, key: str) -> float:
    """A radius after a key press, of which [ and ] change it."""
    factor = {"[": 1 / 1.2, "]": 1.2}.get(key)
    return float(min(max(round(radius * factor), _RADII[0]), _RADII[1])) if factor else radius


def snapped(workspace: Workspace, x: float, y: float) -> tuple[float, float]:
    """The nearest place in the world, on the grid if snapping is on."""
    settings = workspace.world.settings
    x, y = min(max(x, 0), settings.width), min(max(y, 0), settings.height)
    if workspace.snap or settings.pixel_art:
        grid = settings.grid if workspace.snap else 1
        return round(x / grid) * grid, round(y / grid) * grid
    return round(x, 2), round(y, 2)


def in_world(workspace: Workspace, pointer: Pointer) -> bool:
    x, y, _ = pointer.ground
    return 0 <= x <= workspace.world.width and 0 <= y <= workspace.world.height


def open_layer(workspace: Workspace) -> int | None:
    """The layer for new objects. If it is locked or hidden, the status bar says so."""
    try:
        return commands.target_layer(workspace)
    except Error as error:
        workspace.notices.emit(f"Nothing was added: {error}")
        return None


@contextmanager
def keeping_selection(workspace: Workspace) -> Iterator[None]:
    """Puts the selection back if the gesture is cancelled."""
    before = workspace.selection
    try:
        yield
    except GeneratorExit:
        workspace.world.history.rewind()
        workspace.selection = before
        raise


def move_selection(
    workspace: Workspace, press: Pointer, anchor: tuple[float, float]
) -> Generator[None, Pointer | None, bool]:
    """The ground point `anchor` follows the pointer over the hills, and the rest keep in step.

    Alt leaves the originals behind, and Shift keeps to one axis. Returns False for a click.
    A great crowd moves on release only.
    """
    pointer = yield from strayed(workspace, press)
    if pointer is None:
        return False
    world, label = workspace.world, "Duplicate" if press.alt else "Move"
    world.history.relabel(label)

    def take_up(workspace: Workspace) -> Group:
        group = commands.selected(workspace)
        if press.alt:
            group = group.copied(world)
            group.put(world)
            commands.select(workspace, group)
        return group

    group = take_up(workspace) if len(workspace.selection) < MANY else None
    x, picture_y = draped(world, np.array([anchor]))[0].tolist()
    hidden_by = anchor[1] - world.heights.seen_at(x, picture_y)[1]
    offset = (0.0, 0.0)
    while pointer:
        dx, dy = pointer.x - press.x, pointer.y - press.y
        if pointer.shift:
            dx, dy = (dx, 0) if abs(dx) > abs(dy) else (0, dy)
        y = world.heights.seen_at(x + dx, picture_y + dy)[1] + hidden_by
        east, south = snapped(workspace, x + dx, y)
        if offset != (east - anchor[0], south - anchor[1]):
            offset = east - anchor[0], south - anchor[1]
            if group is None:
                workspace.notices.emit(f"Let go to move by {offset[0]:.0f}, {offset[1]:.0f}")
            else:
                group.moved(*offset).put(world)
        pointer = yield
    if group is None:
        commands.on_selection(workspace, label, lambda it: take_up(it).moved(*offset).put(world))
    return True
