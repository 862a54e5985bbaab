"""Answers the renderer's questions from a world and its actors."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from editor.document.artwork.art import color_bytes
from editor.document.ground.coats import coats
from editor.document.store.heights import SPACING
from editor.document.store.objects import ROW, check_rows
from editor.document.things.actors import Actor
from editor.document.tiling.tiles import draw_tiles
from editor.document.world import World
from editor.view.finishes import finish_of
from renderer.model.arrays import Array, Pixels
from renderer.model.instances import INSTANCE, PICTURE, Figures, cover, touching
from renderer.model.rect import Rect
from renderer.scene import Finish, Ground, GroundLayer

_ACTOR_FIELDS = ("altitude", "darkness", "flip", "width", "rotation", "facing", "tint", "layer")
_BLOCK = 10_000  # Objects, at about a microsecond each.


class WorldScene:
    def __init__(self, world: World) -> None:
        self._world = world
        self._finishes: dict[str, Finish] = {}
        self._ground: Ground | None = None
        self._actor_rows = np.zeros(0, ROW)
        self.actors = np.zeros(0, INSTANCE)
        self.glow: dict[int, float] = {}  # By sprite, for those whose light is not fully lit.
        self.objects_shown = True

    def forget(self) -> None:
        self._finishes.clear()
        self.forget_layers()

    def forget_layers(self) -> None:
        self._ground = None

    def cast(self, actors: Sequence[Actor]) -> None:
        """Their ids count down from -1, clear of every object's."""
        rows = np.zeros(len(actors), ROW)
        for index, actor in enumerate(actors):
            fields = {name: getattr(actor, name) for name in _ACTOR_FIELDS}
            rows[index] = self._world.make_rows(
                actor.sprite, [(actor.x, actor.y)], actor.height, **fields
            )[0]
        check_rows(rows)
        rows["id"] = -1 - np.arange(len(actors))
        self._actor_rows = rows
        self.actors = self._world.stage.instances(rows) if len(rows) else self.actors[:0]

    def ground(self) -> Ground:
        if self._ground is None:
            world = self._world
            layers = [(key, world.layers[key]) for key in world.layer_order()]
            shown = tuple(
                GroundLayer(
                    key, rank, tuple((color_bytes(it.tint) / 255 * (1, 1, 1, it.opacity)).tolist())
                )
                for rank, (key, it) in enumerate(layers)
                if it.visible and it.kind == "ground"
            )
            first_objects = [*(it.kind for _, it in layers), "objects"].index("objects")
            beneath = sum(layer.rank < first_objects for layer in shown)
            size, settings = (world.width, world.height), world.settings
            self._ground = Ground(size, settings.ground, settings.cliff, shown, beneath, SPACING)
        return self._ground

    def finish(self, material: str) -> Finish:
        if material not in self._finishes:
            self._finishes[material] = finish_of(self._world.material(material), self._world.art)
        return self._finishes[material]

    def coats(self, layer: int, area: Rect, step: int) -> dict[str, Array]:
        return coats(self._world, layer, area, step)

    def tiles(self, layer: int, area: Rect, step: int) -> Pixels | None:
        return draw_tiles(self._world, layer, area, step)

    def posts(self, area: Rect, step: int) -> Array:
        """The ground runs on a little past the east and west edges, so no cliff shows there."""
        posts = self._world.heights.posts(area, step)
        first = math.ceil(-area.x0 / step)
        last = math.floor(((self._world.width - 1) // SPACING - area.x0) / step)
        if 0 < first < posts.shape[1]:
            posts[:, max(first - 2, 0) : first] = posts[:, first, None]
        if 0 <= last < posts.shape[1]:
            posts[:, last + 1 : last + 4] = posts[:, last, None]
        return posts

    def height_range(self, region: Rect | None = None) -> tuple[float, float]:
        return self._world.heights.range(region)

    def figures(self, instances: Array) -> Figures:
        return self._world.stage.figures(instances["figure"].astype(np.intp))

    def crowd(self, rect: Rect) -> int:
        return self._world.stage.crowd(rect)

    def pictured(self, rect: Rect, thinning: int = 1) -> Iterator[Array]:
        for block in self._blocks(rect, PICTURE, 0, thinning):
            instances = self._world.stage.showing(block, rect)
            for sprite, glow in self.glow.items():
                instances["glow"][instances["figure"] == sprite] = glow
            yield instances

    def in_drawing_order(self, instances: Array) -> Array:
        return self._world.stage.in_drawing_order(instances)

    def near(
        self, rect: Rect, slide: tuple[float, float], slack: float = 0, thinning: int = 1
    ) -> Iterator[Array]:
        for block in self._blocks(rect, slide, slack, thinning):
            widening = slack * (block["high"][:, 2] - self.height_range()[0])
            bounds = cover(block, slide) + widening * np.array([[-1], [-1], [1], [1]], np.float32)
            yield block.take(np.flatnonzero(touching(bounds, rect) & (block["darkness"] > 0)))

    def _blocks(
        self, rect: Rect, slide: tuple[float, float], slack: float, thinning: int
    ) -> Iterator[Array]:
        """The world may be edited between two. The actors come in the last."""
        stage, actors = self._world.stage, self._actor_rows
        slots = stage.slots_near(rect, slide, slack) if self.objects_shown else np.zeros(0, np.intp)
        if thinning > 1:
            slots = slots[slots % thinning == 0]
        blocks = np.array_split(slots, len(slots) // _BLOCK + 1)
        for block in blocks:
            rows = stage.rows_near(rect, slide, slack, block)
            rows["height"] *= thinning**0.5
            if block is blocks[-1] and len(actors):
                rows = np.concatenate([rows, actors], dtype=ROW)
            yield stage.instances(rows)
