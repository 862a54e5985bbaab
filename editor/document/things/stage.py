"""Where objects are in space: rows of the document as instances of figures."""

import numpy as np

from editor.document.artwork.art import color_bytes
from editor.document.document import Document
from editor.document.store.events import ArtChanged, Change, ObjectsChanged, RecordChanged
from editor.document.store.index import SpatialIndex
from editor.document.store.indexing import distinct
from renderer.model.arrays import Array
from renderer.model.figure import Figure
from renderer.model.instances import PICTURE, Figures, cover, picture_cover, stand, touching
from renderer.model.order import drawing_order
from renderer.model.rect import Rect


class Stage:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._figures = Figures()
        self._floors: Array | None = None
        self._index = SpatialIndex(document.objects, self._reach)
        document.changed.connect(self._notice)

    def figures(self, sprites: Array | None = None) -> Figures:
        """Indexed as the sprite column is. Art is decoded once `sprites` has named it."""
        document = self._document
        names = document.objects.sprite_names
        items: list[Figure | None] = self._figures.items
        items = items + [None] * (len(names) - len(items))
        wanted = [] if sprites is None else np.flatnonzero(np.bincount(sprites)).tolist()
        # A listener may ask about rows whose sprite has just been undone along with them.
        if absent := [i for i in wanted if items[i] is None and names[i] in document.sprites]:
            for index in absent:
                items[index] = document.art.figure(document.sprite(names[index]))
        if absent or len(items) != len(self._figures.items):
            self._figures = Figures(items)
        return self._figures

    def instances(self, rows: Array) -> Array:
        """Rows on hidden layers are left out. `layer` becomes the place in the layer order."""
        document = self._document
        order = document.layer_order()
        ranks = np.full(len(rows), -1)
        for rank, key in enumerate(order):
            if document.layers[key].visible and document.layers[key].kind == "objects":
                ranks[rows["layer"] == key] = rank
        if (ranks < 0).any():
            rows, ranks = rows[ranks >= 0], ranks[ranks >= 0]
        ground = document.heights.at(rows["x"], rows["y"])
        instances = stand(
            self.figures(rows["sprite"]),
            rows["sprite"],
            np.stack([rows["x"], rows["y"], ground + rows["altitude"]], axis=1),
            rows["height"],
            np.where(rows["flip"], -rows["width"], rows["width"]),
            np.stack([rows["rotation"], rows["facing"]]),
        )
        instances["ground"], instances["layer"] = ground, ranks
        instances["tint"] = rows["tint"].astype(">u4").view(np.uint8).reshape(-1, 4)
        for name in ("darkness", "id", "order"):
            instances[name] = rows[name]
        for rank, key in enumerate(order):
            layer = document.layers[key]
            if (layer.tint, layer.opacity) != ("#ffffff", 1):
                factor = color_bytes(layer.tint) / 255 * (1, 1, 1, layer.opacity)
                tinted = ranks == rank
                instances["tint"][tinted] = np.rint(instances["tint"][tinted] * factor)
        instances["darkness"] *= instances["tint"][:, 3] / np.float32(255)
        return instances

    def slots_near(self, rect: Rect, slide: tuple[float, float], slack: float = 0) -> Array:
        """At least the slots of all objects with a point whose (x, y) + z * slide is in `rect`.

        `slack` widens the rectangle by that much for each pixel of height above the lowest ground.
        """
        low, high = self._document.heights.range()
        return self._index.candidates(rect.grown(slack * (high - low)), slide, slack, low, high)

    def rows_near(
        self,
        rect: Rect,
        slide: tuple[float, float] = (0, 0),
        slack: float = 0,
        among: Array | None = None,
    ) -> Array:
        """As `slots_near`, with fewer to spare. `among` is a part of what that gave."""
        slots = self.slots_near(rect, slide, slack) if among is None else among
        low, high = self._document.heights.range()
        rect, rows = rect.grown(slack * (high - low)), self._document.objects.in_slots(slots)
        reach, near = self._reach(rows), np.ones(len(rows), bool)
        for axis, step, start, stop in zip("xy", slide, rect[:2], rect[2:], strict=True):
            distance = np.abs(rows[axis] + step * (low + high) / 2 - (start + stop) / 2)
            near &= (
                distance
                <= reach * (1 + abs(step) + slack) + (abs(step) * (high - low) + stop - start) / 2
            )
        return rows.take(np.flatnonzero(near))

    def crowd(self, rect: Rect) -> int:
        """Roughly how many objects show in a part of the picture."""
        return len(self.slots_pictured(rect))

    def slots_pictured(self, rect: Rect) -> Array:
        """At least the slots of all objects that show in a part of the picture."""
        return self.slots_near(rect, PICTURE)

    def longest_reach(self) -> float:
        """No object extends farther from the ground under its foot, on any axis."""
        return self._index.longest_reach()

    def catch_up(self) -> None:
        """Does now the work that the next frame or click would otherwise wait for."""
        self._index.catch_up()
        self._document.objects.sort_ids()
        self._document.heights.range()
        _ = self.floors

    def near(self, rect: Rect, slide: tuple[float, float] = (0, 0)) -> Array:
        """The instances whose bounding box, slid likewise, touches `rect`."""
        instances = self.instances(self.rows_near(rect, slide))
        return instances.take(np.flatnonzero(touching(cover(instances, slide), rect)))

    def pictured(self, rect: Rect) -> Array:
        """The instances whose art touches a part of the picture, in drawing order."""
        instances = self.instances(self.rows_near(rect, PICTURE))
        return self.in_drawing_order(self.showing(instances, rect))

    def showing(self, instances: Array, rect: Rect) -> Array:
        """Those of these instances whose art touches a part of the picture."""
        seen = touching(picture_cover(self.figures().frame, instances), rect)
        return instances.take(np.flatnonzero(seen))

    def in_drawing_order(self, instances: Array) -> Array:
        layers = self._document.layers
        y_sorted = np.array([layers[key].y_sorted for key in self._document.layer_order()])
        return instances.take(drawing_order(self.figures(), instances, y_sorted, self.floors))

    @property
    def floors(self) -> Array:
        """The altitudes at which lying art lies."""
        if self._floors is None:
            objects = self._document.objects
            lying = objects.slots[self._lying(objects.column("sprite"))]
            altitudes = objects.column("altitude", lying)
            self._floors = distinct(np.round(altitudes.astype(np.float32), 2))
        return self._floors

    def _lying(self, sprites: Array) -> Array:
        known = self._document.sprites
        names = self._document.objects.sprite_names
        return np.array([name in known and known[name].shape == "lying" for name in names], bool)[
            sprites
        ]

    def _reach(self, rows: Array) -> Array:
        figures = self.figures(rows["sprite"])
        frame = np.abs(figures.frame)
        corner = np.hypot(np.maximum(frame[0], frame[2]), np.maximum(frame[1], frame[3]))
        ratio = (corner + np.abs(figures.span).max(0, initial=0)) / figures.height
        size = ratio[rows["sprite"]] * rows["height"] * np.maximum(rows["width"], 1)
        reach: Array = size + np.abs(rows["altitude"])
        return reach

    def _notice(self, change: Change) -> None:
        if isinstance(change, ArtChanged) or (
            isinstance(change, RecordChanged) and change.table == "sprites"
        ):
            self._figures, self._floors = Figures(), None
            self._index.invalidate(None if isinstance(change, ArtChanged) else change.key)
        elif isinstance(change, ObjectsChanged):
            lying = any(self._lying(rows["sprite"]).any() for rows in (change.before, change.after))
            self._floors = None if lying else self._floors
