"""Where a mix may plant: an endless blue-noise pattern, less what the world rules out.

A site's place and its plant follow from the seed alone, so a stroke plants the same however it is
cut into pointer events.
"""

from functools import cache

import numpy as np

from editor.document import limits
from editor.document.ground.coats import Sampling
from editor.document.records import Mix
from editor.document.store.indexing import ranges
from editor.document.store.objects import new_rows
from editor.document.things.footprints import CLIFF_SLOPE, footprints, steepness, with_neighbours
from editor.document.things.group import feet
from renderer.model.arrays import Array
from renderer.model.rect import Rect

SITES_PER_SQUARE = 0.62  # In a square whose side is the spacing.

_PERIOD = 32  # The pattern repeats after this many spacings. What grows on it does not.
_MOST_COVER = 0.3  # Of the materials that the mix avoids.
_WIDEST_MARGIN = 12.0
_DICE = 7


class Seedbed:
    def __init__(self, world: Sampling, mix: Mix, seed: int) -> None:
        self._world, self._mix, self._seed = world, mix, seed
        self._decimals = 0 if world.settings.pixel_art else 2
        self._pitch = mix.spacing + 1.5 * 10.0**-self._decimals  # Rounding must not crowd them.
        self._shift = np.random.default_rng(seed).random(2) * _PERIOD
        weights = np.array(list(mix.species.values()))
        self._shares = weights.cumsum() / weights.sum()
        self._sprites = np.array([world.objects.sprite_index(name) for name in mix.species])
        self._heights = np.array([world.art.figure(world.sprite(n)).height for n in mix.species])
        self._stature = float(np.average(self._heights, weights=weights) * np.mean(mix.size))
        self._margin = min(self._stature / 10, _WIDEST_MARGIN)

    def sites(self, area: Rect) -> tuple[Array, Array]:
        """(n, 2) places in an area, and for each a row of dice from 0 to 1."""
        pattern = _pattern()
        tiles = np.array([*area.scaled(1 / self._pitch).moved(*self._shift).cells(_PERIOD)])
        tiles = tiles.reshape(-1, 1, 2).astype(np.int64)
        xy = np.round((tiles * _PERIOD + pattern - self._shift) * self._pitch, self._decimals)
        within = ((xy >= area[:2]) & (xy < area[2:])).all(2)
        keys = (tiles[..., 0] << 40) + (tiles[..., 1] << 20) + np.arange(len(pattern)) * _DICE
        return xy[within], _dice(keys[within, None] + np.arange(_DICE), self._seed)

    def plants(self, xy: Array, dice: Array, vigour: Array | float, neighbours: Array) -> Array:
        """Rows for the sites that take. `vigour` scales the density; `neighbours` are rows."""
        world, mix = self._world, self._mix
        takes = dice[:, 0] < mix.density * vigour
        takes[takes] = ~self._crowded(xy[takes], neighbours)
        takes[takes] = steepness(world.heights, xy[takes], max(self._margin, 4)) <= CLIFF_SLOPE
        if mix.avoid:
            around = with_neighbours(xy[takes], self._margin).reshape(-1, 2)
            takes[takes] = world.cover_at(mix.avoid, around).reshape(5, -1).max(0) <= _MOST_COVER
        _, species, size, flip, shade, red, blue = dice[takes].T
        kind = np.searchsorted(self._shares[:-1], species, "right")
        rows = new_rows(len(kind))
        rows["x"], rows["y"] = xy[takes].T
        rows["sprite"], rows["flip"] = self._sprites[kind], (flip < 0.5) & mix.flips
        heights = self._heights[kind] * np.interp(size, (0, 1), mix.size)
        rows["height"] = np.clip(np.round(heights, self._decimals), 1, limits.HEIGHT)
        dimming = np.stack([0.5 * shade + 0.5 * red, 0.6 * shade, 0.4 * shade + 0.6 * blue], axis=1)
        rows["tint"] = np.rint(255 * (1 - mix.tint * dimming)) @ (1 << 24, 1 << 16, 1 << 8) + 255
        return rows

    def _crowded(self, xy: Array, rows: Array) -> Array:
        """Its own kinds keep the spacing. Others keep less, and a tree pays no heed to grass."""
        crowded = np.zeros(len(xy), bool)
        if not (len(xy) and len(rows)):
            return crowded
        spacing, bases = self._mix.spacing, footprints(self._world, rows)
        gaps = np.minimum(np.minimum(rows["height"], self._stature) / 3, spacing)
        heeded = bases.solid | bases.lying | (rows["height"] > self._stature / 2)
        gaps = np.where(np.isin(rows["sprite"], self._sprites), spacing, gaps * heeded)
        others = feet(rows)
        site, row = _pairs(xy, others, gaps, spacing)
        crowded[site[np.hypot(*(xy[site] - others[row]).T) < gaps[row]]] = True

        # Trunks of its own kinds are left to the spacing, or a stroke would depend on its order.
        bases = bases.chosen((bases.solid | bases.lying) & ~np.isin(rows["sprite"], self._sprites))
        reach = np.hypot(*bases.core.T) + bases.rounding + self._margin
        site, row = _pairs(xy, bases.centre, reach, spacing)
        crowded[site[bases.chosen(row).clearance(xy[site])[0] < self._margin]] = True
        return crowded


@cache
def _pattern() -> Array:
    """Darts thrown at a square that wraps round, of which none lands within 1 of another."""
    darts = np.random.default_rng(0).random((2, 24 * _PERIOD**2), np.float32) * _PERIOD
    kept = []
    while darts.size:
        kept.append(darts[:, 0].copy())
        apart = np.abs(darts - darts[:, :1])
        darts = darts.compress((np.minimum(apart, _PERIOD - apart) ** 2).sum(0) > 1.0001, axis=1)
    return np.array(kept, float)


def _dice(keys: Array, seed: int) -> Array:
    """SplitMix64's finaliser, which turns a counter into random bits."""
    bits = (keys.astype(np.uint64) + np.uint64(seed)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ bits >> shift) * np.uint64(factor)
    return np.asarray((bits >> 11) / 2.0**53)


def _pairs(xy: Array, centres: Array, reach: Array, cell: float) -> tuple[Array, Array]:
    """Indices of at least every point and centre that are within that centre's reach."""
    corner = xy.min(0)
    cells = ((xy - corner) // cell).astype(np.int64)
    size = cells.max(0) + 1
    keys = cells @ (1, size[0])
    order = np.argsort(keys)
    first = np.clip((centres - reach[:, None] - corner) // cell, 0, size).astype(np.int64)
    stop = np.clip((centres + reach[:, None] - corner) // cell + 1, 0, size).astype(np.int64)
    centre, line = ranges(first[:, 1], stop[:, 1])
    ends = (np.searchsorted(keys[order], line * size[0] + end[centre, 0]) for end in (first, stop))
    run, place = ranges(*ends)
    return order[place], centre[run]
