"""Edits to the world as a whole: its settings and its size."""

import math
from typing import Annotated, Any

import numpy as np
from msgspec import Meta

from editor.document import limits
from editor.document.fields import Fraction, changed, checked
from editor.document.progress import Progress, part_of, silently
from editor.document.store.chunks import Cell, Chunk, Chunks, Plane
from editor.document.store.heights import SPACING
from editor.document.things.group import Group
from editor.document.things.planting import Planting
from renderer.model.rect import Rect

Shift = Annotated[int, Meta(ge=-limits.WORLD_SIDE, le=limits.WORLD_SIDE)]


class Resizing(Planting):
    def edit_settings(self, **fields: Any) -> None:
        """Takes ground, cliff, pixel_art, grid and properties. A new size keeps the top left."""
        settings = changed(self.settings, "settings", **self._with_typed_properties(fields))
        for name in ("ground", "cliff"):
            if fields.get(name) is not None:
                self.material(fields[name])
        with self.step("Edit settings"):
            if (settings.width, settings.height) != (self.width, self.height):
                self.resize(settings.width, settings.height)
            self._settings.put("", settings)

    def resize(
        self,
        width: int,
        height: int,
        anchor: tuple[float, float] = (0, 0),
        offset: tuple[int, int] | None = None,
        progress: Progress = silently,
    ) -> None:
        """`anchor` is the point that stays: (0, 0) the top left, (0.5, 0.5) the middle.

        Or `offset` says where the old top left goes. Paint and heights past the new edge are cut
        off. Objects, lamps and markers there are kept.
        """
        settings = changed(self.settings, "size", width=width, height=height)
        if offset is None:
            anchor = checked(anchor, tuple[Fraction, Fraction], "anchor")
            wider, taller = settings.width - self.width, settings.height - self.height
            offset = round(wider * anchor[0]), round(taller * anchor[1])
        shift: tuple[int, int] = checked(offset, tuple[Shift, Shift], "offset")
        dx, dy = shift
        area = Rect(0, 0, settings.width, settings.height)
        posts = Rect(0, 0, *(math.ceil(side / SPACING) + 1 for side in area[2:]))
        paint = _shifted(self.coverage, dx, dy, area, part_of(progress, 0, 0.8))
        steps = round(dx / SPACING), round(dy / SPACING)
        heights = _shifted(self.heights, *steps, posts, part_of(progress, 0.8, 1))
        with self.step("Resize"):
            self._settings.put("", settings)
            for chunks, content in ((self.coverage, paint), (self.heights, heights)):
                for place in {(plane, cell) for plane, cell, _ in chunks} | content.keys():
                    if chunks.get(*place) is not content.get(place):
                        chunks.put(*place, content.get(place))
            if dx or dy:
                self._shift_things(dx, dy)

    def _shift_things(self, dx: int, dy: int) -> None:
        everything = Group.of(self, self.objects.rows(), self.lamps, self.markers, self.splines)
        everything.moved(dx, dy).put(self)
        for key, source in list(self.sources.items()):
            x, y = source.origin
            self.sources.put(key, changed(source, "source", origin=(x - dx, y - dy)))
        for layer in list(self.tiles):
            tiles = self.tiles[layer].copy()
            tiles["x"] += dx
            tiles["y"] += dy
            self.tiles.put(layer, tiles)


def _shifted(
    chunks: Chunks, dx: int, dy: int, kept: Rect, progress: Progress
) -> dict[tuple[Plane, Cell], Chunk]:
    side = chunks.side
    places = {
        (plane, target)
        for plane, cell, _ in chunks
        for target in Rect.sized(*cell, 1, 1).scaled(side).moved(dx, dy).clipped(kept).cells(side)
    }
    result = {}
    for done, (plane, cell) in enumerate(sorted(places, key=lambda place: place[1])):
        progress(done / len(places))
        square = Rect.sized(*cell, 1, 1).scaled(side)
        if dx % side == dy % side == 0 and kept.contains(square):
            result[plane, cell] = chunks.cells[cell[0] - dx // side, cell[1] - dy // side][plane]
        elif (part := chunks.read(plane, square.clipped(kept).moved(-dx, -dy))).any():
            chunk = Chunk(side, np.pad(part, [(0, side - length) for length in part.shape]))
            chunk.compress()
            result[plane, cell] = chunk
    return result
