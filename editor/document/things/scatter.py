"""Plants, erases and grows many objects at once."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from numpy.typing import ArrayLike

from editor.document import limits
from editor.document.arguments import name_set, positions
from editor.document.artwork.catalogue import Catalogue
from editor.document.document import named
from editor.document.errors import Error
from editor.document.fields import Factor, checked
from editor.document.ground.coats import Sampling
from editor.document.progress import Parts, Progress, finish, silently
from editor.document.records import Mix
from editor.document.store.objects import ROW, new_rows
from editor.document.things.group import feet
from editor.document.things.outlines import bounding, corners, distance_to, inside
from editor.document.things.picking import editable_layers
from editor.document.things.planting import Planting
from editor.document.things.seedbed import SITES_PER_SQUARE, Seedbed
from editor.document.things.staged import Staged
from renderer.model.arrays import Array
from renderer.model.rect import Rect

Radius = Annotated[float, Meta(ge=1, le=limits.BRUSH_RADIUS)]
Seed = Annotated[int, Meta(ge=0, le=2**63 - 1)]
MixLike = Mix | str | Mapping[str, float]
Kinds = str | Iterable[str] | None

_PATHS = ("water", "dirt", "cobblestone", "gravel", "planks", "farmland")

PRESETS = {
    "forest": Mix(
        {"oak": 3, "oak_2": 3, "oak_3": 2, "birch": 1, "birch_2": 1, "pine": 1, "bush": 1.5},
        spacing=60,
        avoid=(*_PATHS, "sand"),
    ),
    "pines": Mix(
        {"pine": 4, "pine_2": 4, "pine_3": 3, "dead_tree": 0.15, "fern": 0.8},
        spacing=46,
        size=(0.7, 1.25),
        avoid=(*_PATHS, "sand"),
    ),
    "autumn": Mix(
        {"maple": 4, "maple_2": 4, "birch": 2, "birch_2": 1, "poplar": 1, "berry_bush": 1},
        spacing=60,
        avoid=(*_PATHS, "sand"),
    ),
    "orchard": Mix({"cherry": 1, "cherry_2": 1}, 96, 1.0, (0.85, 1.05), tint=0.08, avoid=_PATHS),
    "undergrowth": Mix(
        {"bush": 2, "bush_2": 2, "fern": 5, "mushrooms": 1, "stump": 0.3, "log": 0.2, "tuft": 3},
        spacing=36,
        density=0.5,
        avoid=_PATHS,
    ),
    "meadow": Mix(
        {"tuft": 5, "tuft_2": 5, "flowers": 2, "flowers_2": 2, "flowers_3": 2},
        spacing=20,
        density=0.55,
        size=(0.7, 1.15),
        avoid=(*_PATHS, "sand"),
    ),
    "shore": Mix({"reeds": 6, "tuft": 2, "rock_2": 1}, 22, 0.6, (0.7, 1.2), avoid=_PATHS),
    "rocks": Mix({"rock": 4, "rock_2": 4, "boulder": 1}, 56, 0.45, (0.5, 1.3), avoid=_PATHS),
    "wheat": Mix({"wheat": 1}, 12, 1.0, (0.9, 1.1), tint=0.1, avoid=_PATHS[:-1]),
}

_BLOCK = 128  # Large areas are planted in squares of this many spacings.
_WIDEST_PART = 2048  # Pixels. Each chunk of paint under a part may have to be unpacked.
_FRINGE = 0.25  # The outer part of the brush, where planting thins out.


class Scattering(Catalogue, Planting, Sampling, Staged):
    def mix(self, mix: MixLike, **fields: Any) -> Mix:
        """From the name of a saved mix, a preset or a sprite, or from weights by sprite name."""
        if isinstance(mix, str):
            known = {name: Mix({name: 1.0}) for name in [mix] if name in self.sprites}
            mix = named(known | PRESETS | self.mixes.records, mix, "mix or sprite")
        return self.checked_mix(mix if isinstance(mix, Mix) else {"species": mix}, **fields)

    def scatter(
        self,
        mix: MixLike,
        points: ArrayLike,
        radius: float = 96,
        seed: int | None = None,
        layer: int | str | None = None,
        progress: Progress = silently,
        **fields: Any,
    ) -> Array:
        """Plants along a line, and returns the new ids. `fields` replace the mix's own."""
        parts = self.scattering(self.mix(mix, **fields), points, radius, seed, layer)
        return finish(parts, progress)

    def scattering(
        self, mix: Mix, points: ArrayLike, radius: float, seed: int | None, layer: int | str | None
    ) -> Parts[Array]:
        """As `scatter`, in parts that are small enough to do between two events."""
        line, reach = _brush(points, radius)
        length = np.hypot(*np.diff(line, axis=0).T).sum()

        def vigour(xy: Array, slack: float) -> Array:
            edge = reach + slack
            return np.asarray((edge - distance_to(line, xy, edge)) / (reach * _FRINGE))

        area, size = bounding(line).grown(reach), (2 * length + np.pi * reach) * reach
        return self._sow(mix, area, size, vigour, seed, layer, _WIDEST_PART)

    def scatter_region(
        self,
        mix: MixLike,
        outline: ArrayLike | None = None,
        seed: int | None = None,
        layer: int | str | None = None,
        progress: Progress = silently,
        **fields: Any,
    ) -> Array:
        """Plants inside a polygon, or with None all over the world."""
        polygon = corners(self.bounds) if outline is None else _polygon(outline)
        closed = np.vstack([polygon, polygon[:1]])

        def vigour(xy: Array, slack: float) -> Array:
            within = inside(polygon, xy)
            return within | (distance_to(closed, xy, slack) < slack) if slack else within

        size = abs(closed[:-1, 0] @ closed[1:, 1] - closed[1:, 0] @ closed[:-1, 1]) / 2
        sowing = self._sow(self.mix(mix, **fields), bounding(polygon), size, vigour, seed, layer)
        return finish(sowing, progress)

    def erase_objects(self, points: ArrayLike, radius: float = 96, kinds: Kinds = None) -> int:
        """Removes those in reach of a line, of the sprites `kinds` or any. Returns how many."""
        line, reach = _brush(points, radius)
        rows = self._editable(bounding(line).grown(reach), kinds)
        return self._erase(rows[distance_to(line, feet(rows), reach) < reach])

    def erase_region(self, outline: ArrayLike, kinds: Kinds = None) -> int:
        polygon = _polygon(outline)
        rows = self._editable(bounding(polygon), kinds)
        return self._erase(rows[inside(polygon, feet(rows))])

    def grow(
        self, points: ArrayLike, radius: float = 96, factor: float = 1.2, kinds: Kinds = None
    ) -> None:
        """Scales heights by `factor` along a line, fading to no change at `radius`."""
        line, reach = _brush(points, radius)
        factor = checked(factor, Factor, "factor")
        rows = self._editable(bounding(line).grown(reach), kinds)
        weight = 1 - (distance_to(line, feet(rows), reach) / reach) ** 2
        rows, weight = rows[weight > 0], weight[weight > 0]
        rows["height"] = np.clip(np.round(rows["height"] * factor**weight, 2), 1, limits.HEIGHT)
        with self.step("Grow" if factor > 1 else "Shrink"):
            self.objects.put(rows)

    def _sow(
        self,
        mix: Mix,
        area: Rect,
        size: float,
        vigour: Callable[[Array, float], Array],
        seed: int | None,
        layer: int | str | None,
        widest_part: float = np.inf,
    ) -> Parts[Array]:
        """`vigour(xy, slack)` is above 0 within `slack` of a shape, which covers about `size`."""
        key, area = self.find_layer(layer, "objects"), area.clipped(self.bounds)
        sites = min(size, area.area) / mix.spacing**2 * SITES_PER_SQUARE
        if len(self.objects) + sites * max(mix.density, 0.1) > limits.OBJECTS:
            most = f"a world holds at most {limits.OBJECTS:,} objects"
            raise Error(
                f"the area has room for {sites:,.0f} at spacing {mix.spacing:g}, and {most}"
            )
        bed = Seedbed(self, mix, new_seed() if seed is None else checked(seed, Seed, "seed"))
        side = min(mix.spacing * _BLOCK, widest_part)
        blocks = np.reshape([*area.cells(side)], (-1, 2)) * side
        blocks = blocks[vigour(blocks + side / 2, side) > 0]
        batches = [new_rows(0)]
        for done, (x, y) in enumerate(blocks.tolist()):
            yield done / len(blocks)
            block = Rect.sized(x, y, side, side).clipped(area)
            xy, dice = bed.sites(block)
            neighbours = self.stage.rows_near(block.grown(mix.spacing))
            batches.append(bed.plants(xy, dice, np.minimum(vigour(xy, 0), 1), neighbours))
        rows = np.concatenate(batches, dtype=ROW)
        rows["layer"] = key
        with self.step("Scatter"):
            self.objects.put(rows)
        return rows["id"].copy()

    def _editable(self, area: Rect, kinds: Kinds) -> Array:
        rows = self.stage.rows_near(area)
        wanted = np.isin(rows["layer"], editable_layers(self))
        if kinds is not None:
            names = name_set(kinds, "kinds")
            for name in names:
                self.sprite(name)
            chosen = np.array([name in names for name in self.objects.sprite_names], bool)
            wanted &= chosen[rows["sprite"]]
        return np.asarray(rows[wanted])

    def _erase(self, rows: Array) -> int:
        with self.step("Erase objects"):
            self.remove_objects(rows["id"])
        return len(rows)


def new_seed() -> int:
    return secrets.randbits(63)


def _brush(points: ArrayLike, radius: float) -> tuple[Array, float]:
    return positions(points, "points", 1), checked(radius, Radius, "radius")


def _polygon(outline: ArrayLike) -> Array:
    return positions(outline, "outline", 3)
