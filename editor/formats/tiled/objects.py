"""A map's objects. Those with a tile stand in the world, and shapes become markers."""

from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from editor.document import limits
from editor.document.errors import naming
from editor.document.fields import Properties, checked
from editor.document.records import Marker
from editor.document.store.objects import new_rows
from editor.document.tiling.standing import FIRST_STOOD_ID
from editor.document.world import World
from editor.formats.tiled.files import beside, converted, read_file
from editor.formats.tiled.grids import Grid
from editor.formats.tiled.properties import read_properties
from editor.formats.tiled.schema import (
    FLIPPED_ACROSS,
    FLIPPED_DOWN,
    TILE_BITS,
    Layer,
    Object,
    Template,
)
from editor.formats.tiled.tilesets import Art, Tilesets
from renderer.model.arrays import Array
from renderer.model.instances import picture_cover, stand

_ELLIPSE_CORNERS = 24
_MOST_NEIGHBOURS = 200


class ObjectReader:
    def __init__(
        self, world: World, path: Path, grid: Grid, tilesets: Tilesets, notes: set[str]
    ) -> None:
        self._world, self._path, self._grid = world, path, grid
        self._tilesets, self._notes = tilesets, notes
        self._templates: dict[str, dict[str, Any]] = {}
        self._ids: set[int] = {0}
        self._spare_ids = count(FIRST_STOOD_ID - 1, -1)

    def read(self, layer: Layer) -> list[Object]:
        """In the order that Tiled draws them. Each keeps its id, so references to it hold."""
        complete = [self._filled_in(raw) if "template" in raw else raw for raw in layer.objects]
        objects = converted(complete, list[Object])
        for item in objects:
            if item.id in self._ids or item.id >= FIRST_STOOD_ID // 2:
                item.id = next(self._spare_ids)
            self._ids.add(item.id)
        return sorted(objects, key=lambda item: item.y) if layer.draworder == "topdown" else objects

    def rows(self, objects: list[Object], offset: tuple[float, float]) -> Array:
        """For objects with a tile, each placed so that its art lies where Tiled draws it."""
        gids, which = np.unique(
            [item.gid & ~FLIPPED_ACROSS for item in objects], return_inverse=True
        )
        arts = [self._tilesets.figure(g & TILE_BITS, bool(g & FLIPPED_DOWN)) for g in gids.tolist()]
        measures = np.array([self._measures(art) for art in arts])[which].T
        size, foot, hinge, nudge = np.split(measures[:8], 4)
        given = np.array([(o.x, o.y, o.width, o.height, o.rotation, o.opacity) for o in objects]).T
        rows = new_rows(len(objects))
        rows["flip"] = [item.gid & FLIPPED_ACROSS > 0 for item in objects]
        foot[0] = np.where(rows["flip"], size[0] - foot[0], foot[0])
        scale = np.where(given[2:4] > 0, given[2:4] / size, 1)
        x, y = _turned((foot - hinge * size + nudge) * scale, given[4])
        anchor = self._grid.project(given[0], given[1])
        rows["x"], rows["y"] = anchor[0] + x + offset[0], anchor[1] + y + offset[1]
        rows["height"] = np.minimum(measures[8] * scale[1], limits.HEIGHT)
        rows["width"] = np.clip(scale[0] / scale[1], 0.001, 1000)
        rows["rotation"] = np.fmod(given[4], 360)
        rows["tint"] = 0xFFFFFF00 + np.rint(given[5] * 255)
        rows["sprite"] = np.array([self._world.objects.sprite_index(a.name) for a in arts])[which]
        rows["id"] = [item.id for item in objects]
        rows["order"] = np.arange(len(rows))
        return rows

    def properties(self, item: Object) -> Properties:
        return read_properties(item, name=item.name, **{"class": item.type})

    def marker(self, item: Object, layer: str, offset: tuple[float, float]) -> Marker:
        kind, points = _outline(item)
        askew = item.rotation % 360 or self._grid.map.orientation == "isometric"
        if askew and kind in ("rectangle", "ellipse"):
            kind, points = "polygon", _corners(kind, item.width, item.height)
        anchor = np.array(self._grid.project(np.array([item.x]), np.array([item.y])))
        projected = np.array(self._grid.project(*np.add(points, (item.x, item.y)).T))
        placed = _turned(projected - anchor, item.rotation) + anchor
        if item.text:
            self._notes.add("Text objects become rectangles, with their text as a property.")
        extra = {"class": item.type, "layer": layer, "text": str((item.text or {}).get("text", ""))}
        properties = read_properties(item, **extra)
        marker = Marker(kind, (placed.T + offset).round(6).tolist(), item.name, properties)
        return checked(marker, Marker, f"object {item.id}")

    def _measures(self, art: Art) -> tuple[float, ...]:
        alignment = art.tileset.objectalignment
        alignment = self._grid.object_alignment if alignment == "unspecified" else alignment
        across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
        down = 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
        nudge = art.tileset.tileoffset
        height = self._world.art.figure(self._world.sprite(art.name)).height
        return art.width, art.height, *art.sprite.foot, across, down, nudge.x, nudge.y, height

    def _filled_in(self, raw: dict[str, Any]) -> dict[str, Any]:
        reference = str(raw["template"])
        if reference not in self._templates:
            file = beside(self._path, reference)
            with naming(f"template {reference}"):
                template = read_file(file, Template)
                base = template.object
                if (gid := converted(base, Object).gid) and template.tileset:
                    first = self._tilesets.first_gid(template.tileset, file)
                    base = base | {"gid": gid - template.tileset.firstgid + first}
            self._templates[reference] = base
        base = self._templates[reference]
        lists = [converted(side.get("properties", []), list[Any]) for side in (base, raw)]
        return base | raw | {"properties": lists[0] + lists[1]}


def sorts_by_foot(world: World, rows: Array) -> bool:
    """Whether drawing by the foot's y leaves every two objects that overlap in their order."""
    figures = world.stage.figures(rows["sprite"])
    feet = np.stack([rows["x"], rows["y"], rows["altitude"]], axis=1)
    width = np.where(rows["flip"], -rows["width"], rows["width"])
    turns = np.stack([rows["rotation"], rows["facing"]])
    boxes = picture_cover(
        figures.frame, stand(figures, rows["sprite"], feet, rows["height"], width, turns)
    )
    y = np.where(figures.lying[rows["sprite"]], -np.inf, rows["y"])
    least_later = np.minimum.accumulate(y[::-1])[::-1]
    first = np.arange(len(rows))
    for lag in range(1, _MOST_NEIGHBOURS):
        first = first[first + lag < len(rows)]
        first = first[least_later[first + lag] < y[first]]
        if not len(first):
            return True
        swapped = first[y[first + lag] < y[first]]
        a, b = boxes[:, swapped], boxes[:, swapped + lag]
        if ((a[:2] < b[2:]) & (b[:2] < a[2:])).all(0).any():
            break
    return False


def _turned(points: Array, degrees: Array | float) -> Array:
    x, y = points
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.stack([x * cos - y * sin, x * sin + y * cos])


def _outline(item: Object) -> tuple[Any, list[tuple[float, float]]]:
    if corners := item.polygon or item.polyline:
        kind = "polygon" if len(item.polygon) > 2 else "line" if len(corners) > 1 else "point"
        return kind, [(corner.x, corner.y) for corner in corners]
    if item.point or not (item.width or item.height):
        return "point", [(0, 0)]
    return "ellipse" if item.ellipse else "rectangle", [(0, 0), (item.width, item.height)]


def _corners(kind: str, width: float, height: float) -> list[tuple[float, float]]:
    if kind == "rectangle":
        return [(0, 0), (width, 0), (width, height), (0, height)]
    angles = np.linspace(0, 2 * np.pi, _ELLIPSE_CORNERS, endpoint=False)
    return [(width * (1 + np.cos(a)) / 2, height * (1 + np.sin(a)) / 2) for a in angles]
