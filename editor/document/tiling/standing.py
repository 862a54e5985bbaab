"""Stand up: patterns of tiles become objects that cast shadows."""

from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np

from editor.document.errors import Error
from editor.document.fields import Coordinate, Name, changed, checked
from editor.document.progress import Progress, silently
from editor.document.records import Rule, Source, Sprite
from editor.document.things.planting import Planting
from editor.document.tiling.candidates import (
    STOOD_GROUP,
    Candidate,
    describe,
    find_candidates,
    pieces_of,
    standing,
)
from editor.document.tiling.patterns import Tiling
from editor.document.tiling.tiles import TILE
from renderer.model.arrays import Array
from renderer.model.figure import Shape
from renderer.model.rect import Rect

# Ids below this belong to the imported map, and are replaced when it is imported again. Those of
# the upper half are stood-up objects. A random id falls here once in 130 million.
IMPORTED_IDS = 1 << 26
FIRST_STOOD_ID = IMPORTED_IDS // 2


class Standing(Planting):
    @property
    def source(self) -> Source | None:
        """The map that the world was imported from, and what that import left out."""
        return self.sources.get("")

    def stand_up_candidates(self) -> list[Candidate]:
        """The things that the tiles seem to show, the likeliest to stand first."""
        return find_candidates(self, Tiling(self))

    def stand_up(
        self,
        where: Candidate | Sequence[float],
        shape: Shape | None = None,
        name: str | None = None,
        layers: Sequence[int | str] | None = None,
    ) -> Array:
        """Turns every occurrence of one thing's tiles into an object, and returns their ids.

        `where` is a candidate, a point (x, y) on the thing, or an area (x, y, width, height)
        round it. `layers` narrows where the marked tiles are looked for.
        """
        marked = where if isinstance(where, Candidate) else self._marked(where, layers)
        with self.step("Stand up"):
            tiling = Tiling(self)
            ids = self._add_rule(tiling, marked, shape, name)
            if not len(ids):
                raise Error("those tiles are on no layer of art that shows")
            self._lift(tiling)
        return ids

    def stand_up_all(
        self, candidates: Iterable[Candidate] | None = None, progress: Progress = silently
    ) -> Array:
        """Stands up several candidates, each with its `shape`. By default, the likely ones."""
        if candidates is None:
            candidates = [found for found in self.stand_up_candidates() if found.likely]
        # The larger first, so that a part of a thing does not take the tiles of a whole one.
        chosen = sorted(candidates, key=lambda candidate: -len(candidate.tiles))
        tiling, ids = Tiling(self), [np.zeros(0, np.int64)]
        with self.step("Stand up"):
            for done, candidate in enumerate(chosen):
                progress(done / len(chosen))
                ids.append(self._add_rule(tiling, candidate, None, None))
            self._lift(tiling)
        return np.concatenate(ids)

    def remove_rule(self, name: str) -> None:
        """Its tiles lie flat again once the map is next imported."""
        if checked(name, Name, "rule") not in self.rules:
            raise Error(f"there is no Stand up rule {name!r}")
        with self.step("Remove rule"):
            self.rules.put(name, None)

    def apply_rules(self) -> None:
        """Stands up whatever the rules match, as an import does with fresh tiles."""
        if not self.rules:
            return
        tiling = Tiling(self)
        with self.step("Stand up"):
            for name in sorted(self.rules, key=lambda name: (self.rules[name].order, name)):
                if len(pattern := self._pattern(name)):
                    pieces, corner = pieces_of(self, pattern)
                    self.own_sprites.put(name, changed(self.sprite(name), name, pieces=pieces))
                    self._plant(name, tiling.claim(pattern).shift + corner)
            self._lift(tiling)

    def _marked(self, where: Sequence[float], layers: Sequence[int | str] | None) -> Candidate:
        numbers: list[float] = checked(where, list[Coordinate], "where")
        if len(numbers) not in (2, 4):
            raise Error("where: expected (x, y), (x, y, width, height) or a candidate")
        keys = None if layers is None else checked(layers, list[int | str], "layers")
        tiling = Tiling(self, keys and [self.find_layer(key, "ground") for key in keys])
        if len(numbers) == 2:
            tiles = tiling.thing_at(*numbers)
        else:
            tiles = tiling.things_in(Rect.sized(*numbers))
        if not len(tiles):
            raise Error(f"there are no tiles to stand up at {tuple(numbers)}")
        return describe(self, tiling, tiles)

    def _add_rule(
        self, tiling: Tiling, marked: Candidate, shape: Shape | None, name: str | None
    ) -> Array:
        if name is None:
            name = next(free for n in count(1) if (free := f"stood_{n}") not in self.sprites)
        elif checked(name, Name, "name") in self.sprites:
            raise Error(f"there is already a sprite {name!r}")
        pieces, corner = pieces_of(self, marked.tiles)
        shape = checked(shape or marked.shape, Shape, "shape")
        sprite = standing(self, Sprite(pieces=pieces, group=STOOD_GROUP), shape)
        corners = tiling.claim(marked.tiles).shift + corner
        if not len(corners):
            return np.zeros(0, np.int64)
        tiles = tuple(self.objects.sprite_names[index] for index in marked.tiles["sprite"])
        order = max((rule.order for rule in self.rules.values()), default=0) + 1
        self.own_sprites.put(name, sprite)
        self.rules.put(name, Rule(tiles, order))
        return self._plant(name, corners)

    def _pattern(self, name: str) -> Array:
        """A rule's tiles. There are none if a sprite that it needs has gone."""
        tiles = self.rules[name].tiles
        pieces = self.own_sprites[name].pieces if name in self.own_sprites else ()
        if len(pieces) != len(tiles) or not set(tiles) <= self.own_sprites.keys():
            return np.zeros(0, TILE)
        rows = [
            (self.objects.sprite_index(tile), piece.x, piece.y, piece.flip, piece.rotation)
            for tile, piece in zip(tiles, pieces, strict=True)
        ]
        return np.array(rows, TILE)

    def _plant(self, name: str, corners: Array) -> Array:
        rows = self.make_rows(name, corners + self.sprite(name).foot)
        ids = self.objects.ids
        first = ids[ids < IMPORTED_IDS].max(initial=FIRST_STOOD_ID - 1) + 1
        rows["id"] = first + np.arange(len(rows))
        self.objects.put(rows)
        return rows["id"].copy()

    def _lift(self, tiling: Tiling) -> None:
        """Takes the claimed tiles off their layers."""
        for rank, layer in enumerate(tiling.layers):
            left = tiling.left[tiling.rank == rank]
            if not left.all():
                self.tiles.put(layer, self.tiles[layer][left] if left.any() else None)
