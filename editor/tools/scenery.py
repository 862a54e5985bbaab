"""What is drawn over the picture whichever tool is active, and how the pointer finds it."""

import math

import numpy as np

from editor.document.records import Lamp, Marker
from editor.document.things.outlines import bounding, corners, distance_to, ellipse, subdivided
from editor.document.things.picking import bounds_of
from editor.document.world import World
from editor.tools.overlay import Boxes, Handle, Label, Line, Overlay, Style
from editor.tools.tool import Pointer
from editor.tools.workspace import Workspace
from renderer.model.arrays import Array
from renderer.model.instances import enclosing, touching
from renderer.model.rect import Rect

GRIP = 8  # How near the pointer must come to a handle, in screen pixels.

_PIN = 10  # From a pin's tip to its head, likewise.
_MOST_BOXES = 1500
_MOST_HANDLES = 400
_MOST_NAMES = 8
_LEAST_ZOOM_FOR_NAMES = 0.25


def overlays(workspace: Workspace, pointer: Pointer | None = None) -> list[Overlay]:
    """In a crowd of markers, only those selected or under the pointer are bright and named."""
    world, selection = workspace.world, workspace.selection
    found = _selected_objects(workspace)
    seen = _markers_in(world, workspace.view)[:_MOST_HANDLES]
    named = seen
    crowded = len(seen) > _MOST_NAMES
    if crowded or workspace.zoom < _LEAST_ZOOM_FOR_NAMES:
        grip = (GRIP + _PIN) / workspace.zoom
        named = _markers_in(world, Rect.around(pointer.x, pointer.y, grip)) if pointer else []
    for key in seen:
        marker, chosen = world.markers[key], key in selection.markers
        style: Style = (
            "selected" if chosen else "faint" if crowded and key not in named else "marker"
        )
        found += marker_overlays(world, marker, style)
        if marker.name and (chosen or key in named):
            x, y = draped(world, np.array(marker.points[:1]))[0]
            above_pin = (marker.kind == "point") * _PIN / workspace.zoom
            found.append(Label(x, y - above_pin, marker.name, style))
    keys, bulbs = lamp_bulbs(world)
    for index in np.flatnonzero(touching(np.tile(bulbs.T, (2, 1)), workspace.view))[:_MOST_HANDLES]:
        (x, y), lamp = bulbs[index], world.lamps[keys[index]]
        chosen = keys[index] in selection.lamps
        if chosen:
            found.append(Line(np.array([(x, y), (x, y + lamp.height)]), "lamp"))
        found.append(Handle(x, y, "lamp", "selected" if chosen else "lamp"))
    return found


def marker_overlays(world: World, marker: Marker, style: Style) -> list[Overlay]:
    outline = marker_outline(world, marker)
    if marker.kind == "point":
        return [Handle(outline[0, 0], outline[0, 1], "pin", style)]
    area = marker.kind != "line"
    return [Line(outline, style, closed=area, filled=area and style != "faint")]


def marker_outline(world: World, marker: Marker) -> Array:
    """On the picture. An area's outline ends where it began."""
    points = np.array(marker.points)
    if marker.kind in ("rectangle", "ellipse"):
        points = (corners if marker.kind == "rectangle" else ellipse)(bounding(points))
    if marker.kind not in ("point", "line"):
        points = np.vstack([points, points[:1]])
    if world.heights:
        points = subdivided(points, max(16, *np.ptp(points, axis=0) / 64))
    return draped(world, points)


def marker_at(workspace: Workspace, pointer: Pointer) -> int | None:
    """By its outline, so that what stands inside an area can still be clicked."""
    world, grip = workspace.world, GRIP / workspace.zoom
    place, pin = np.array([(pointer.x, pointer.y)]), np.array([(0, 0), (0, -_PIN / workspace.zoom)])
    nearby = _markers_in(world, Rect.around(pointer.x, pointer.y, grip + _PIN / workspace.zoom))
    outlines = {key: marker_outline(world, world.markers[key]) for key in nearby}
    distances = {
        key: distance_to(outline + pin if len(outline) == 1 else outline, place, grip)[0]
        for key, outline in outlines.items()
    }
    near = [key for key, distance in distances.items() if distance <= grip]
    return min(near, key=distances.__getitem__, default=None)


def lamp_bulbs(world: World) -> tuple[list[int], Array]:
    """The lamps' ids, and where each is on the picture."""
    lamps: list[Lamp] = list(world.lamps.records.values())
    places = np.reshape([(lamp.x, lamp.y, lamp.height) for lamp in lamps], (-1, 3))
    return list(world.lamps), draped(world, places[:, :2], places[:, 2])


def lamp_at(workspace: Workspace, pointer: Pointer) -> int | None:
    keys, bulbs = lamp_bulbs(workspace.world)
    index = gripped(workspace, pointer, bulbs)
    return None if index is None else keys[index]


def gripped(workspace: Workspace, pointer: Pointer, handles: Array) -> int | None:
    """The index of the nearest of some (n, 2) handles, if the pointer is on it."""
    distances = np.hypot(*(handles - (pointer.x, pointer.y)).T) * workspace.zoom
    return int(distances.argmin()) if distances.min(initial=math.inf) <= GRIP else None


def draped(world: World, points: Array, altitude: Array | float = 0.0) -> Array:
    """Where (n, 2) places on the ground, or above it, are drawn."""
    x, y = points.T
    return np.stack([x, y - world.heights.at(x, y) - altitude], axis=1)


def ring(world: World, x: float, y: float, radius: float, style: Style = "cursor") -> Line:
    return Line(draped(world, ellipse(Rect.around(x, y, radius))), style, closed=True)


def _markers_in(world: World, picture: Rect) -> list[int]:
    x0, y0, x1, y1 = picture.swept((0, 1), *world.heights.range())

    def touches(marker: Marker) -> bool:
        x, y = zip(*marker.points, strict=True)
        return bool(min(x) <= x1 and max(x) >= x0 and min(y) <= y1 and max(y) >= y0)

    return [key for key, marker in world.markers.records.items() if touches(marker)]


def _selected_objects(workspace: Workspace) -> list[Overlay]:
    """A box for each, or where they would bury the picture, one box round all."""
    world, view, picked = workspace.world, workspace.view, workspace.picked
    slots, count = picked.slots, len(picked.slots)
    if not count:
        return []
    if count > _MOST_BOXES:
        slots = picked.among(world.stage.slots_pictured(view))
    if len(slots) <= 4 * _MOST_BOXES:
        bounds = bounds_of(world, world.objects.in_slots(slots))
        seen = touching(bounds, view)
        if np.count_nonzero(seen) <= _MOST_BOXES:
            return [Boxes(bounds[:, seen].T)]
    whole = enclosing(bounds_of(world, world.objects.in_slots(picked.outermost)))
    x, y = whole.clipped(view.grown(-60 / workspace.zoom))[:2]
    return [Boxes(np.array([whole])), Label(x, y, f"{count:,} objects", "selected")]
