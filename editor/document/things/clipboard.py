"""Copying between worlds, as text that brings along the sprites it needs."""

from typing import Annotated, Literal

import msgspec
import numpy as np
import zstandard
from numpy.typing import ArrayLike

from editor.document import limits
from editor.document.artwork.catalogue import free_name
from editor.document.errors import Error
from editor.document.fields import Id, Name, Point, Properties, Record, checked
from editor.document.records import Lamp, Marker, Sprite
from editor.document.store.indexing import among
from editor.document.store.objects import FIELDS, ROW
from editor.document.store.table import packed_batches
from editor.document.things.group import Group
from editor.document.things.outlines import bounding
from editor.document.things.planting import Planting
from renderer.model.arrays import Array

_COLUMNS = {name: ROW[name].newbyteorder("<") for name in FIELDS if name != "layer"}
_NOT_A_CLIP = "the clipboard holds nothing that was copied from a world"


class Clip(Record, frozen=True):
    gloaming: Literal["clip"]
    count: Annotated[int, msgspec.Meta(ge=0, le=limits.OBJECTS)]
    columns: dict[str, bytes]  # Compressed: as numbers in text, a crowd would stall the window.
    sprites: dict[int, tuple[Name, Sprite]]  # By their numbers in the sprite column.
    properties: list[bytes]  # Batches of them by id, compressed too.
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
    rows, names = group.rows, world.objects.sprite_names
    used = np.flatnonzero(np.bincount(rows["sprite"])).tolist()
    sprites = {index: (names[index], world.sprite(names[index])) for index in used}
    columns = {
        name: zstandard.compress(rows[name].astype(kind).data, 1) for name, kind in _COLUMNS.items()
    }
    properties = [zstandard.compress(batch, 1) for batch in packed_batches(group.properties)]
    clip = Clip("clip", len(rows), columns, sprites, properties, group.lamps, group.markers)
    return msgspec.json.encode(clip).decode()


def paste_text(
    world: Planting,
    text: str | memoryview,
    at: Point | None,
    layer: int | str | None,
    grid: int = 1,
) -> Group:
    """Adds copies, centred on `at` or else where they were, and returns them.

    They move by whole steps of `grid`, so that what was on the grid stays on it.
    """
    try:
        clip = msgspec.json.decode(text, type=Clip)
        rows, described = _rows(clip), _properties(clip)
    except (msgspec.DecodeError, zstandard.ZstdError, KeyError, TypeError, ValueError):
        raise Error(_NOT_A_CLIP) from None
    with world.step("Paste"):
        if len(rows):
            rows["sprite"] = _sprites(world, clip, rows["sprite"])
            rows["layer"] = world.find_layer(layer, "objects")
        keys = np.fromiter(described, np.int64)
        properties = {key: described[key] for key in keys[among(keys, rows["id"])].tolist()}
        group = Group(rows, properties, clip.lamps, clip.markers).copied(world)
        if at is not None and len(group.points):
            x0, y0, x1, y1 = bounding(group.points)
            offset = np.subtract(checked(at, Point, "at"), ((x0 + x1) / 2, (y0 + y1) / 2))
            group = group.moved(*(np.rint(offset / grid) * grid).tolist())
        group.put(world)
    return group


def _rows(clip: Clip) -> Array:
    rows = np.zeros(clip.count, ROW)
    for name, kind in _COLUMNS.items():
        if zstandard.frame_content_size(clip.columns[name]) != clip.count * kind.itemsize:
            raise Error(_NOT_A_CLIP)
        rows[name] = np.frombuffer(zstandard.decompress(clip.columns[name]), kind)
    return rows


def _properties(clip: Clip) -> dict[int, Properties]:
    if sum(map(zstandard.frame_content_size, clip.properties)) > limits.FILE_BYTES:
        raise Error(_NOT_A_CLIP)
    described: dict[int, Properties] = {}
    for batch in clip.properties:
        described |= msgspec.msgpack.decode(zstandard.decompress(batch), type=dict[Id, Properties])
    return described


def _sprites(world: Planting, clip: Clip, column: Array) -> Array:
    """In this world's numbers. A sprite whose name means other art here gets another name."""
    here = np.full(len(column), -1)
    for number, (name, sprite) in clip.sprites.items():
        name = free_name(name, {key for key, it in world.sprites.items() if it != sprite})
        if name not in world.sprites:
            world.own_sprites.put(name, sprite)
        here[column == number] = world.objects.sprite_index(name)
    if (here < 0).any():
        raise Error(_NOT_A_CLIP)
    return here
