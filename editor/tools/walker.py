"""The character of walk mode. It reads the world and never changes it."""

import math

import numpy as np

from editor.document.records import Light
from editor.document.things.actors import Actor
from editor.document.things.footprints import CLIFF_SLOPE, footprints, steepness
from editor.document.world import World
from renderer.model.arrays import Array
from renderer.model.rect import Rect

TORCH = Light(offset=(0.0, 4.0), height=36.0, radius=260.0, strength=1.2, flicker=0.25)

# In the walker's own heights, so that it suits art of any scale.
_SPEED = 3.2  # A second.
_RADIUS = 0.13
_STEP_UP = 0.25
_HOVER = 0.12  # Over ground that cannot be stood on.
_BOB = 0.04
_PACE = 0.7

_LONGEST_STEP = 0.25  # Seconds. After a stall, it does not leap.
_CEILING = 4096
_DEEP = 0.9  # The cover of water at which it is too deep to wade.
_VEERS = np.radians([0, 35, -35, 70, -70])  # Tried in turn, to slide along a shore or a cliff.


class Walker:
    def __init__(self, world: World, x: float, y: float) -> None:
        self._world = world
        self._scale = 1.0
        if world.tiles or world.settings.pixel_art:
            self._scale = min(1.5 * world.settings.grid / world.art_height("walker"), 1.0)
        self._height = world.art_height("walker") * self._scale
        self._sprite, self._flip, self._walked, self.torch = "walker", False, 0.0, False
        self._xy = np.clip(np.array([x, y], float), 0, (world.width, world.height))
        self._z = float(world.heights.at(*self._xy))
        self._look_round(self._height)
        self._z = max([self._z, *self._deck_heights[self._decks.clearance(self._xy)[0] <= 0]])
        self._xy = self._pushed_out(self._xy)
        self._flying = False
        self._settle(0)

    @property
    def position(self) -> tuple[float, float, float]:
        """Of its feet."""
        return float(self._xy[0]), float(self._xy[1]), self._z

    @property
    def actor(self) -> Actor:
        x, y, z = self.position
        bob = _BOB * self._height * abs(math.sin(math.pi * self._walked / (_PACE * self._height)))
        return Actor(
            self._sprite,
            x,
            y,
            self._world.art_height(self._sprite) * self._scale,
            z - float(self._world.heights.at(x, y)) + bob,
            flip=self._flip,
            light=TORCH if self.torch else None,
            revealed=True,
        )

    def toggle_torch(self) -> None:
        self.torch = not self.torch

    def step(self, seconds: float, east: float = 0, south: float = 0, up: float = 0) -> None:
        """Each direction runs from -1 to 1."""
        reach = _SPEED * self._height * min(max(seconds, 0), _LONGEST_STEP)
        self._look_round(reach + self._height)
        start = self._xy
        if east or south:
            sideways = abs(east) >= abs(south)
            self._sprite = "walker_side" if sideways else "walker" if south > 0 else "walker_back"
            self._flip = sideways and east < 0
        # Parts shorter than its radius cannot carry it through a fence.
        parts = max(math.ceil(reach / (0.6 * _RADIUS * self._height)), 1)
        move = np.array([east, south]) * reach / parts / max(math.hypot(east, south), 1)
        for _ in range(parts if east or south or up else 1):
            if east or south:
                self._advance(move)
            self._settle(up * reach / parts)
        moved = math.dist(start, self._xy)
        self._walked = self._walked + moved if moved > reach / 10 and not self._flying else 0.0

    def _look_round(self, reach: float) -> None:
        world = self._world
        rows = world.stage.rows_near(Rect.around(*self.position[:2], reach))
        rows = rows[np.isin(rows["layer"], [key for key, it in world.layers.items() if it.visible])]
        bases = footprints(world, rows)
        bottoms = world.heights.at(rows["x"], rows["y"]) + rows["altitude"]
        self._solids, self._bottoms = bases.chosen(bases.solid), bottoms[bases.solid]
        names = world.objects.sprite_names
        decks = bases.lying & ~bases.solid
        decks[decks] = [world.sprite(names[i]).group != "Plants" for i in rows["sprite"][decks]]
        self._decks, self._deck_heights = bases.chosen(decks), bottoms[decks]

    def _advance(self, move: Array) -> None:
        world = self._world
        for veer in _VEERS:
            cos, sin = math.cos(veer), math.sin(veer)
            wanted = self._pushed_out(self._xy + move @ [[cos, sin], [-sin, cos]] * cos)
            wanted = np.clip(wanted, 0, (world.width, world.height))
            floor, firm = self._floor(wanted)
            rise = floor - self._z
            if self._flying:
                allowed = rise <= (_STEP_UP * self._height if firm else 0)
            else:
                allowed = firm and abs(rise) <= _STEP_UP * self._height
            if allowed and self._overlap(wanted)[0] <= max(self._overlap(self._xy)[0], 0.01):
                self._xy = wanted
                return

    def _settle(self, rise: float) -> None:
        """It keeps its height while it flies, and follows the ground once it has landed."""
        floor, firm = self._floor(self._xy)
        tops = self._bottoms + self._solids.top
        beneath = (self._solids.clearance(self._xy)[0] < 0) & (tops <= self._z + 1e-6)
        lowest = max([floor + _HOVER * self._height * (not firm), *tops[beneath]])
        wanted = self._z + rise if self._flying or rise > 0 else floor
        self._z = float(max(min(wanted, floor + _CEILING), lowest))
        self._flying = self._z > floor

    def _floor(self, xy: Array) -> tuple[float, bool]:
        """The height of the ground or the bridge there, and whether it can be stood on."""
        world = self._world
        ground, decks = float(world.heights.at(*xy)), self._deck_heights
        leeway = _STEP_UP * self._height
        decks = decks[(self._decks.clearance(xy)[0] <= 0) & (decks <= self._z + leeway)]
        if len(decks) and decks.max() >= ground - leeway:
            return max(float(decks.max()), ground), True
        waters = [name for name, material in world.materials.items() if material.water]
        steep = steepness(world.heights, xy[None], 2)[0] > CLIFF_SLOPE
        return ground, not (steep or world.cover_at(waters, [xy])[0] >= _DEEP)

    def _overlap(self, xy: Array) -> tuple[float, Array]:
        """How far it would be inside the obstacle that it is deepest in, and the way out."""
        clearance, ways = self._solids.clearance(xy)
        level = self._bottoms + self._solids.top > self._z + 1e-6
        level &= self._bottoms < self._z + self._height
        depths = (_RADIUS * self._height - clearance) * level
        if depths.max(initial=0) <= 0:
            return 0.0, np.zeros(2)
        return float(depths.max()), ways[depths.argmax()]

    def _pushed_out(self, xy: Array) -> Array:
        for _ in range(3):
            depth, way = self._overlap(xy)
            if not depth:
                break
            xy = xy + depth * way
        return xy
