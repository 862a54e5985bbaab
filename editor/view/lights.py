"""The lamps that burn at a moment: free-standing ones, and those that sprites carry."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from editor.document.light.daylight import linear_color
from editor.document.records import Lamp, Light
from editor.document.store.events import Change, GroundChanged, ObjectsChanged, RecordChanged
from editor.document.world import World
from renderer.model.arrays import Array
from renderer.model.instances import touching
from renderer.model.light import PointLight
from renderer.model.rect import Rect

_MOVE_LIGHTS = ("lamps", "sprites", "layers")
_KINDLING = 0.25  # The hours that a lamp takes to light, and to die.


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
        self._placed: list[tuple[PointLight, Lamp | Light]] | None = None
        self._bounds = np.zeros((4, 0))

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
            self._placed = [*self._free_standing(), *self._on_objects()]
            self._bounds = np.array([_picture_bounds(p) for p, _ in self._placed]).reshape(-1, 4).T
        if not self._placed and not torches:
            return ()
        near = [self._placed[i] for i in np.flatnonzero(touching(self._bounds, view))]
        near += [self._held(a, torch) for a, torch in zip(actors, torches, strict=True) if torch]
        lights = []
        for light, source in near:
            if (
                level := burning(source.hours, hour)
                * source.strength
                * _flame(light, source, seconds)
            ):
                lights.append(light._replace(color=tuple(part * level for part in light.color)))
        return tuple(lights)

    def _free_standing(self) -> Iterator[tuple[PointLight, Lamp]]:
        # Sorted, so that their light adds up in the same order after a save and a load.
        lamps = [lamp for _, lamp in sorted(self._world.lamps.items())]
        x, y = np.array([(lamp.x, lamp.y) for lamp in lamps]).reshape(-1, 2).T
        for lamp, ground in zip(lamps, self._world.heights.at(x, y).tolist(), strict=True):
            color = tuple(linear_color(lamp.color).tolist())
            yield (
                PointLight(lamp.x, lamp.y, ground + lamp.height, lamp.radius, ground, 0, color),
                lamp,
            )

    def _on_objects(self) -> Iterator[tuple[PointLight, Light]]:
        objects = self._world.objects
        if carried := self.carried():
            rows = objects.in_slots(objects.slots[np.isin(objects.column("sprite"), list(carried))])
            for instance in self._world.stage.instances(rows[np.argsort(rows["id"])]):
                yield self._held(instance, carried[int(instance["figure"])])

    def _held(self, instance: Array, light: Light) -> tuple[PointLight, Light]:
        scale = float(instance["scale"])
        x, y, z = (instance["foot"] + instance["across"] * light.offset[0]).tolist()
        position = x, y + light.offset[1] * scale, z + light.height * scale
        # A house does block the lamp on its own wall, or the light would come out at the back.
        outside = light.offset[1] > 0 and self._world.stage.figures().box[int(instance["figure"])]
        carrier = 0 if outside else int(instance["id"])
        color = tuple(linear_color(light.color).tolist())
        return PointLight(*position, light.radius, float(instance["ground"]), carrier, color), light


def _picture_bounds(light: PointLight) -> Rect:
    vertical_reach = light.radius + abs(light.z - light.ground)
    return light.reach.swept((0, -1), light.z - vertical_reach, light.z + vertical_reach)


def _flame(light: PointLight, source: Lamp | Light, seconds: float) -> float:
    if not source.flicker:
        return 1.0
    phase = light.x * 0.71 + light.y * 1.37 if not light.carrier else light.carrier % 1000
    waves = sum(math.sin(seconds * rate + phase * rate) for rate in (5.3, 9.7, 17.9))
    return 1 + source.flicker * waves / 7
