"""The lamps that burn at a moment: free-standing ones, and those that sprites carry."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from editor.document.light.daylight import linear_color
from editor.document.records import Light
from editor.document.store.events import Change, GroundChanged, ObjectsChanged, RecordChanged
from editor.document.world import World
from renderer.model.arrays import Array
from renderer.model.instances import touching
from renderer.model.light import Color, PointLight
from renderer.model.rect import Rect

_MOVE_LIGHTS = ("lamps", "sprites", "layers")
_KINDLING = 0.25  # The hours that a lamp takes to light, and to die.
# As a PointLight, with its Lamp or Light in place of a colour.
_PLACED = np.dtype(
    [*((name, "f8") for name in PointLight._fields[:5]), ("carrier", "i8"), ("source", "O")]
)


def burning(hours: tuple[float, float], hour: float) -> float:
    """From 0 to 1. It is fully lit between its hours, and fades just outside them."""
    start, end = hours
    length = (end - start) % 24 or 24 * (end != start)
    since = (hour - start) % 24
    if not length:
        return 0.0
    return 1.0 if since <= length else max(1 - min(since - length, 24 - since) / _KINDLING, 0.0)


class Lights:
    def __init__(self, world: World) -> None:
        self._world = world
        self._placed: Array | None = None
        self._bounds = np.zeros((4, 0))
        self._last: tuple[object, tuple[PointLight, ...]] = None, ()

    def notice(self, change: Change) -> None:
        if isinstance(change, ObjectsChanged):
            sprites = np.concatenate([change.before["sprite"], change.after["sprite"]])
            if not np.isin(sprites, list(self.carried())).any():
                return
        elif isinstance(change, GroundChanged):
            if change.store == "paint":
                return
        elif isinstance(change, RecordChanged) and change.table not in _MOVE_LIGHTS:
            return
        self._placed = None

    def carried(self) -> dict[int, Light]:
        """The light of each sprite that has one, by the sprite's index."""
        sprites = self._world.sprites
        named = enumerate(sprites.get(name) for name in self._world.objects.sprite_names)
        return {index: sprite.light for index, sprite in named if sprite and sprite.light}

    def at(
        self,
        view: Rect,
        hour: float,
        seconds: float,
        actors: Array,
        torches: Sequence[Light | None],
    ) -> tuple[PointLight, ...]:
        """Those that can light a part of the picture."""
        if self._placed is None:
            self._placed = np.concatenate([self._free_standing(), self._on_objects()])
            self._bounds, self._last = _picture_bounds(self._placed), (None, ())
        if not len(self._placed) and not torches:
            return ()
        if self._last[0] != (key := (view, hour, seconds)):
            self._last = key, _lit(self._placed[touching(self._bounds, view)], hour, seconds)
        held = (self._held(actors[i : i + 1], torch) for i, torch in enumerate(torches) if torch)
        return sum((_lit(torch, hour, seconds) for torch in held), self._last[1])

    def _free_standing(self) -> Array:
        # Sorted, so that their light adds up in the same order after a save and a load.
        lamps = [lamp for _, lamp in sorted(self._world.lamps.items())]
        placed = np.array([(it.x, it.y, it.height, it.radius, 0, 0, it) for it in lamps], _PLACED)
        placed["ground"] = self._world.heights.at(placed["x"], placed["y"])
        placed["z"] += placed["ground"]
        return placed

    def _on_objects(self) -> Array:
        if not (carried := self.carried()):
            return np.zeros(0, _PLACED)
        objects = self._world.objects
        rows = objects.in_slots(objects.slots[np.isin(objects.column("sprite"), list(carried))])
        instances = self._world.stage.instances(rows[np.argsort(rows["id"])])
        placed = np.zeros(len(instances), _PLACED)
        for sprite, light in carried.items():
            own = np.flatnonzero(instances["figure"] == sprite)
            placed[own] = self._held(instances.take(own), light)
        return placed

    def _held(self, instances: Array, light: Light) -> Array:
        placed, (right, south) = np.zeros(len(instances), _PLACED), light.offset
        lift = instances["scale"][:, None] * (0.0, south, light.height)
        position = instances["foot"] + instances["across"] * right + lift
        placed["x"], placed["y"], placed["z"] = position.T
        placed["radius"], placed["ground"] = light.radius, instances["ground"]
        # A house does block the lamp on its own wall, or the light would come out at the back.
        boxes = self._world.stage.figures().box[instances["figure"].astype(np.intp)]
        placed["carrier"] = np.where(boxes & (south > 0), 0, instances["id"])
        placed["source"] = light
        return placed


def _picture_bounds(placed: Array) -> Array:
    x, y, z, radius, ground = (placed[name] for name in ("x", "y", "z", "radius", "ground"))
    reach = 2 * radius + np.abs(z - ground)  # North or south, and then up or down.
    return np.stack([x - radius, y - z - reach, x + radius, y - z + reach])


def _lit(placed: Array, hour: float, seconds: float) -> tuple[PointLight, ...]:
    return tuple(filter(None, (_shining(lamp, hour, seconds) for lamp in placed.tolist())))


def _shining(placed: tuple[Any, ...], hour: float, seconds: float) -> PointLight | None:
    x, y, z, radius, ground, carrier, source = placed
    level = burning(source.hours, hour) * source.strength
    if level and source.flicker:
        phase = carrier % 1000 if carrier else x * 0.71 + y * 1.37
        waves = sum([math.sin(seconds * rate + phase * rate) for rate in (5.3, 9.7, 17.9)])
        level *= 1 + source.flicker * waves / 7
    red, green, blue = _linear(source.color)
    color = red * level, green * level, blue * level
    return PointLight(x, y, z, radius, ground, carrier, color) if level else None


@lru_cache(maxsize=1024)
def _linear(color: str) -> Color:
    return tuple(linear_color(color).tolist())
