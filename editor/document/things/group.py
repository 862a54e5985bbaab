"""Things of several kinds that move, or are copied, together."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np
from msgspec.structs import replace as with_fields

from editor.document.document import Document
from editor.document.fields import Properties, Property
from editor.document.records import Lamp, Marker, Spline
from editor.document.store.indexing import among, copy_rows
from editor.document.store.objects import new_ids
from editor.document.store.table import new_id
from renderer.model.arrays import Array


@dataclass(frozen=True, eq=False)
class Group:
    """A snapshot, apart from any world."""

    rows: Array
    properties: dict[int, Properties] = field(default_factory=dict)  # The objects' own.
    lamps: dict[int, Lamp] = field(default_factory=dict)
    markers: dict[int, Marker] = field(default_factory=dict)
    splines: dict[int, Spline] = field(default_factory=dict)

    @staticmethod
    def of(
        document: Document,
        rows: Array,
        lamps: Iterable[int] = (),
        markers: Iterable[int] = (),
        splines: Iterable[int] = (),
    ) -> "Group":
        return Group(
            rows,
            document.object_properties.of(rows["id"]),
            {key: document.lamps[key] for key in lamps},
            {key: document.markers[key] for key in markers},
            {key: document.splines[key] for key in splines},
        )

    @property
    def points(self) -> Array:
        """Every foot, lamp and corner, as (n, 2)."""
        others = [(lamp.x, lamp.y) for lamp in self.lamps.values()]
        others += [point for marker in self.markers.values() for point in marker.points]
        others += [point for spline in self.splines.values() for point in spline.points]
        return np.concatenate([feet(self.rows), np.reshape(others, (-1, 2))])

    def moved(self, dx: float, dy: float) -> "Group":
        rows = copy_rows(self.rows)
        rows["x"] += dx
        rows["y"] += dy

        def shifted(shape: Marker | Spline) -> list[tuple[float, float]]:
            return [(x + dx, y + dy) for x, y in shape.points]

        return Group(
            rows,
            self.properties,
            {key: with_fields(it, x=it.x + dx, y=it.y + dy) for key, it in self.lamps.items()},
            {key: with_fields(it, points=shifted(it)) for key, it in self.markers.items()},
            {key: with_fields(it, points=shifted(it)) for key, it in self.splines.items()},
        )

    def copied(self, into: Document) -> "Group":
        """With fresh ids. Properties that point within the group point at the copies."""
        rows = copy_rows(self.rows)
        rows["id"] = new_ids(len(rows))
        fresh = {key: new_id() for key in (*self.lamps, *self.markers, *self.splines)}
        held = [*self.properties.values(), *(it.properties for it in self.markers.values())]
        pointers = [it.value for each in held for it in each.values() if it.type == "object"]
        if wanted := [*self.properties, *pointers]:
            named = among(self.rows["id"], wanted)
            fresh |= zip(self.rows["id"][named].tolist(), rows["id"][named].tolist(), strict=True)

        def pointed(value: Property) -> Property:
            if value.type != "object":
                return value
            key = int(value.value)
            return Property("object", fresh.get(key, key if exists(into, key) else 0))

        def repointed(properties: Properties) -> Properties:
            return {name: pointed(value) for name, value in properties.items()}

        return replace(
            self,
            rows=rows,
            properties={fresh[key]: repointed(it) for key, it in self.properties.items()},
            lamps={fresh[key]: it for key, it in self.lamps.items()},
            markers={
                fresh[key]: with_fields(it, properties=repointed(it.properties))
                for key, it in self.markers.items()
            },
            splines={fresh[key]: it for key, it in self.splines.items()},
        )

    def put(self, document: Document) -> None:
        """Call inside a history step."""
        document.objects.put(self.rows)
        document.object_properties.put_many(self.properties.items())
        for key, lamp in self.lamps.items():
            document.lamps.put(key, lamp)
        for key, marker in self.markers.items():
            document.markers.put(key, marker)
        for key, spline in self.splines.items():
            document.splines.put(key, spline)


def feet(rows: Array) -> Array:
    return np.stack([rows["x"], rows["y"]], axis=1)


def exists(document: Document, key: int) -> bool:
    """Whether a property of type `object` may point at this id."""
    return key in document.markers or key in document.lamps or key in document.objects
