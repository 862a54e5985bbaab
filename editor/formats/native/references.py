"""Finds the materials, sprites and layers that a world uses but does not have."""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

import numpy as np

from editor.document.document import Document, LayerKind
from editor.document.fields import Record
from editor.document.records import Layer, Material, Sprite


class Dangling(NamedTuple):
    table: str
    key: Any
    stand_in: Record  # Lets what uses it be kept.
    section: str  # With `user`, the first entry that uses it.
    user: Hashable


def dangling(document: Document) -> Iterator[Dangling]:
    seen = set()
    for found in _uses(document):
        if (found.table, found.key) not in seen:
            seen.add((found.table, found.key))
            yield found


def _uses(document: Document) -> Iterator[Dangling]:
    materials, sprites, layers = document.materials, document.sprites, document.layers
    names = document.objects.sprite_names

    def material(name: str | None, section: str, user: Hashable) -> Iterator[Dangling]:
        if name is not None and name not in materials:
            yield Dangling("materials", name, Material(), section, user)

    def sprite(index: int, section: str, user: Hashable) -> Iterator[Dangling]:
        if names[index] not in sprites:
            yield Dangling("sprites", names[index], Sprite(foot=(24.0, 48.0)), section, user)

    def layer(key: int, kind: LayerKind, section: str, user: Hashable) -> Iterator[Dangling]:
        if key not in layers:
            stand_in = Layer("Recovered", kind, float(kind == "objects"))
            yield Dangling("layers", key, stand_in, section, user)

    def first_users(column: str, known: list[int]) -> Iterator[tuple[int, int]]:
        values = document.objects.column(column)
        if (unknown := ~np.isin(values, known)).any():
            missing, first = np.unique(values[unknown], return_index=True)
            users = document.objects.ids[unknown][first]
            yield from zip(missing.tolist(), users.tolist(), strict=True)

    yield from material(document.settings.ground, "settings", "")
    yield from material(document.settings.cliff, "settings", "")
    for key, spline in document.splines.items():
        yield from material(spline.material, "splines", key)
        yield from layer(spline.layer, "ground", "splines", key)
    for index, user in first_users("sprite", [i for i, n in enumerate(names) if n in sprites]):
        yield from sprite(index, "objects", user)
    for key, user in first_users("layer", list(layers)):
        yield from layer(key, "objects", "objects", user)
    for key, tiles in document.tiles.items():
        yield from layer(key, "ground", "tiles", key)
        for index in np.flatnonzero(np.bincount(tiles["sprite"])).tolist():
            yield from sprite(index, "tiles", key)
    for plane, cell in {plane: cell for plane, cell, _ in document.coverage}.items():
        if plane:
            yield from layer(plane[0], "ground", "paint", (plane, cell))
            yield from material(plane[1], "paint", (plane, cell))
