"""Copying between worlds, as text that brings along the sprites it needs."""

from typing import Any, Literal

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from editor.document.artwork.catalogue import free_name
from editor.document.errors import Error
from editor.document.fields import Id, Name, Point, Properties, Record, checked
from editor.document.records import Lamp, Marker, Sprite
from editor.document.store.objects import FIELDS, ROW, new_rows, unpack_color
from editor.document.things.group import Group
from editor.document.things.outlines import bounding
from editor.document.things.planting import Planting
from renderer.model.arrays import Array

_NUMBERS = [name for name in FIELDS if name not in ("id", "sprite", "layer", "tint")]


class Batch(Record, frozen=True):
    """The objects of one sprite, as columns."""

    sprite: Sprite
    ids: list[Id]
    columns: dict[str, list[Any]]


class Clip(Record, frozen=True):
    gloaming: Literal["clip"]
    objects: dict[Name, Batch]
    properties: dict[Id, Properties]
    lamps: dict[Id, Lamp]
    markers: dict[Id, Marker]


class Clipboard(Planting):
    def copy_objects(self, ids: ArrayLike) -> str:
        """Text that `paste` takes, in this world or another."""
        return copy_text(self, Group.of(self, self._rows(ids)))

    def paste(self, text: str, at: Point | None = None, layer: int | str | None = None) -> Array:
        """Returns the new objects' ids."""
        return paste_text(self, text, at, layer).rows["id"].copy()


def copy_text(world: Planting, group: Group) -> str:
    batches = {}
    for index in np.unique(group.rows["sprite"]):
        name, rows = world.objects.sprite_names[index], group.rows[group.rows["sprite"] == index]
        columns = {field: rows[field].tolist() for field in _NUMBERS}
        columns["tint"] = [unpack_color(color) for color in rows["tint"].tolist()]
        batches[name] = Batch(world.sprite(name), rows["id"].tolist(), columns)
    clip = Clip("clip", batches, group.properties, group.lamps, group.markers)
    return msgspec.json.encode(clip).decode()


def paste_text(
    world: Planting, text: str, at: Point | None, layer: int | str | None, grid: int = 1
) -> Group:
    """Adds copies, centred on `at` or else where they were, and returns them.

    They move by whole steps of `grid`, so that what was on the grid stays on it.
    """
    try:
        clip = msgspec.json.decode(text, type=Clip)
    except (msgspec.DecodeError, TypeError, UnicodeError):
        raise Error("the clipboard holds nothing that was copied from a world") from None
    with world.step("Paste"):
        batches = [_rows(world, name, batch, layer) for name, batch in clip.objects.items()]
        rows = np.concatenate([new_rows(0), *batches], dtype=ROW)
        described = set(rows["id"].tolist()) & clip.properties.keys()
        properties = {key: clip.properties[key] for key in described}
        group = Group(rows, properties, clip.lamps, clip.markers).copied(world)
        if at is not None and len(group.points):
            x0, y0, x1, y1 = bounding(group.points)
            offset = np.subtract(checked(at, Point, "at"), ((x0 + x1) / 2, (y0 + y1) / 2))
            group = group.moved(*(np.rint(offset / grid) * grid).tolist())
        group.put(world)
    return group


def _rows(world: Planting, name: str, batch: Batch, layer: int | str | None) -> Array:
    """A sprite whose name means other art in this world comes under another name."""
    name = free_name(name, {key for key, it in world.sprites.items() if it != batch.sprite})
    if name not in world.sprites:
        world.own_sprites.put(name, batch.sprite)
    columns: dict[str, Any] = {key: batch.columns.get(key) for key in (*_NUMBERS, "tint")}
    rows = world.make_rows(name, np.zeros((len(batch.ids), 2)), layer=layer, **columns)
    rows["id"] = batch.ids
    return rows
