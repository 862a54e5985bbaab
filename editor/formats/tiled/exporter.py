"""A world as a Tiled map: the ground baked into tile layers, and objects as tile objects."""

import base64
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta

from editor.document.arguments import PathLike
from editor.document.fields import Properties, Property, Record
from editor.document.light.day import parse_time
from editor.document.light.daylight import daylight
from editor.document.progress import Progress, share, silently
from editor.document.records import Lamp, Layer, Marker
from editor.document.store.indexing import in_blocks
from editor.document.world import World
from editor.formats.atomic import replacing_folder
from editor.formats.baking import PAGE, has_casters, has_ground, pages, save_png, strata
from editor.formats.tiled.cutouts import Cutouts, own_properties, text_attribute
from editor.formats.tiled.markup import points_text, properties_tag, tag
from renderer.model.arrays import Array, Pixels
from renderer.model.instances import PICTURE
from renderer.model.rect import Rect

MAP_FILE = "map.tmx"

_CELL_SIDES = range(8, 257)
_SHADOW = (24, 20, 56)
_SHADOW_OPACITY = 0.45
_SOFT_EDGE = 256  # More than any shadow spreads.


class TiledOptions(Record, frozen=True):
    shadows: Annotated[bool, Meta(description="add a layer of baked shadows")] = False
    time: Annotated[str, Meta(description="the hour of those shadows")] = "17:30"


def export_tiled(
    world: World, path: PathLike, options: TiledOptions, progress: Progress = silently
) -> None:
    hour = parse_time(options.time)
    with replacing_folder(path) as folder:
        text = _Writer(world, folder).map(hour if options.shadows else None, progress)
        with (folder / MAP_FILE).open("w", encoding="utf-8", newline="") as file:
            file.writelines(['<?xml version="1.0" encoding="UTF-8"?>\n', text])
        progress(1)


class _Writer:
    def __init__(self, world: World, folder: Path) -> None:
        self._world, self._folder = world, folder
        self._cell = [_cell_side(side, world.settings.grid) for side in world.bounds[2:]]
        self._columns, self._rows = (-(-np.array(world.bounds[2:]) // self._cell)).tolist()
        self._strata = strata(world)
        instances = np.concatenate([stratum.instances for stratum in self._strata])
        self._ids: dict[int, int] = {}
        runs = (block.tolist() for block in in_blocks(instances["id"]))  # Each lets go of the GIL.
        for run in chain(runs, [sorted(world.markers), sorted(world.lamps)]):
            self._ids.update(zip(run, count(len(self._ids) + 1)))
        self._cutouts = Cutouts(world, instances, self._ids)
        self._tilesets = [self._cutouts.tileset(folder)]
        self._next_gid = len(self._cutouts) + 1
        self._layer_ids = count(1)

    def map(self, shadow_hour: float | None, progress: Progress) -> str:
        world, layers, first = self._world, [], 0
        parts = len(self._strata) + (shadow_hour is not None)
        for index, (layer, alone, instances) in enumerate(self._strata):
            report = share(progress, index, parts)
            if layer.kind == "ground":
                layers.append(
                    self._baked(layer, alone, report, has_ground, np.asarray, show="albedo")
                )
                continue
            objects = []
            for done, text in enumerate(
                self._cutouts.objects(slice(first, first + len(instances)))
            ):
                if done % 4096 == 0:
                    report(done / len(instances))
                objects.append(text)
            first += len(instances)
            layers.append(self._layer("objectgroup", layer, *objects, draworder="index"))
        if shadow_hour is not None:
            shadows, report = Layer("Shadows", "ground", 0), share(progress, parts - 1, parts)
            shaded = partial(_may_be_shaded, slide=daylight(world.day, shadow_hour).slide)
            layers.append(
                self._baked(shadows, world, report, shaded, _dusk, show="shadow", time=shadow_hour)
            )
        layers += self._gameplay()
        kind, properties = text_attribute(world.settings.properties, "class")
        return tag(
            "map",
            properties_tag(properties, self._ids),
            *self._tilesets,
            *layers,
            version="1.8",
            orientation="orthogonal",
            renderorder="right-down",
            width=self._columns,
            height=self._rows,
            tilewidth=self._cell[0],
            tileheight=self._cell[1],
            infinite=0,
            nextlayerid=next(self._layer_ids),
            nextobjectid=len(self._ids) + 1,
            **{"class": kind},
        )

    def _baked(
        self,
        layer: Layer,
        world: World,
        progress: Progress,
        wanted: Callable[[World, Rect], bool],
        picture: Callable[[Array], Pixels],
        **frame: Any,
    ) -> str:
        """A tile layer. Each page of the picture is a tileset, and each cell a tile of it."""
        wide, tall = self._cell
        area = Rect(0, 0, self._columns * wide, self._rows * tall)
        gids = np.zeros((self._rows, self._columns), "<u4")
        size = PAGE // wide * wide, PAGE // tall * tall
        for x, y, values in pages(world, area, progress, wanted, size, **frame):
            pixels = picture(values)
            rows, columns = len(pixels) // tall, pixels.shape[1] // wide
            filled = pixels[..., 3].reshape(rows, tall, columns, wide).any((1, 3))
            if not filled.any():
                continue
            numbers = self._next_gid + np.arange(filled.size).reshape(filled.shape)
            gids[y // tall :, x // wide :][:rows, :columns] = numbers * filled
            name = f"page_{len(self._tilesets)}"
            source = save_png(self._folder, f"ground/{name}.png", pixels)
            image = tag("image", source=source, width=columns * wide, height=rows * tall)
            cut = {"tilewidth": wide, "tileheight": tall, "tilecount": filled.size}
            self._tilesets.append(
                tag("tileset", image, firstgid=self._next_gid, name=name, **cut, columns=columns)
            )
            self._next_gid += filled.size
        packed = base64.b64encode(zlib.compress(gids.tobytes())).decode() + "\n"
        data = tag("data", packed, encoding="base64", compression="zlib")
        return self._layer("layer", layer, data, width=self._columns, height=self._rows)

    def _layer(self, kind: str, layer: Layer, *children: str, **attributes: object) -> str:
        """Tint and opacity are in the images already."""
        class_name, properties = text_attribute(layer.properties, "class")
        return tag(
            kind,
            properties_tag(properties, self._ids),
            *children,
            id=next(self._layer_ids),
            name=layer.name,
            visible=None if layer.visible else 0,
            locked=1 if layer.locked else None,
            **attributes | {"class": class_name},
        )

    def _gameplay(self) -> Iterator[str]:
        """Hidden layers, so that no outline is drawn over the art."""
        groups: dict[str, list[str]] = {}
        for key, marker in sorted(self._world.markers.items()):
            group, properties = text_attribute(marker.properties, "layer")
            groups.setdefault(group or "Markers", []).append(self._marker(key, marker, properties))
        for key, lamp in sorted(self._world.lamps.items()):
            groups.setdefault("Lamps", []).append(self._lamp(key, lamp))
        for name, objects in groups.items():
            yield self._layer("objectgroup", Layer(name, "objects", 0, visible=False), *objects)

    def _marker(self, key: int, marker: Marker, properties: Properties) -> str:
        kind, properties = text_attribute(properties, "class")
        points = np.array(marker.points, float)
        corner, size, shape = points[0], {}, tag("point")
        if marker.kind in ("rectangle", "ellipse"):
            corner, shape = points.min(0), tag("ellipse") if marker.kind == "ellipse" else ""
            size = dict(zip(("width", "height"), np.ptp(points, axis=0).tolist(), strict=True))
        elif marker.kind != "point":
            outline = points_text((points - corner).tolist())
            shape = tag("polygon" if marker.kind == "polygon" else "polyline", points=outline)
        children = properties_tag(properties, self._ids), shape
        x, y = corner.tolist()
        name = marker.name or None
        return tag("object", *children, id=self._ids[key], name=name, type=kind, x=x, y=y, **size)

    def _lamp(self, key: int, lamp: Lamp) -> str:
        fields = msgspec.structs.asdict(lamp)
        x, y, color, (on, off) = (fields.pop(name) for name in ("x", "y", "color", "hours"))
        properties = own_properties(**fields, on=on, off=off)
        properties["gloaming_color"] = Property("color", color)
        children = properties_tag(properties, self._ids), tag("point")
        return tag("object", *children, id=self._ids[key], type="lamp", x=x, y=y)


def _cell_side(side: float, grid: int) -> int:
    """As near the grid as divides the world's side, so that the map is the world's size."""
    fitting = [cell for cell in _CELL_SIDES if side % cell == 0] or _CELL_SIDES
    return min(fitting, key=lambda cell: abs(cell - grid))


def _may_be_shaded(world: World, page: Rect, slide: tuple[float, float]) -> bool:
    """Bare level ground looks up the shadows that fall on the page itself."""
    return has_casters(world, page, PICTURE) or has_casters(world, page.grown(_SOFT_EDGE), slide)


def _dusk(shade: Array) -> Pixels:
    pixels = np.empty((*shade.shape, 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = _SHADOW, np.rint(shade * 255 * _SHADOW_OPACITY)
    return pixels
