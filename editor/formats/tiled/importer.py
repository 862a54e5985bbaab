"""A Tiled map, into a world."""

import math
from itertools import count
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from editor.document import limits
from editor.document.document import LayerKind
from editor.document.errors import Error, naming
from editor.document.fields import Properties
from editor.document.garbage import uncollected
from editor.document.progress import Progress, part_of, share, silently
from editor.document.records import Layer, Source
from editor.document.store.indexing import among
from editor.document.tiling.patterns import GAMEPLAY_LAYER, OVERHEAD_LAYER
from editor.document.tiling.standing import FIRST_STOOD_ID, IMPORTED_IDS
from editor.document.world import World
from editor.formats.atomic import explained
from editor.formats.tiled import schema
from editor.formats.tiled.cells import DECLARED_CELLS, Cells, chunks, read_cells
from editor.formats.tiled.files import read_file
from editor.formats.tiled.grids import grid_of
from editor.formats.tiled.layers import flattened, laid_image, laid_tiles
from editor.formats.tiled.objects import ObjectReader, sorts_by_foot
from editor.formats.tiled.properties import from_argb, read_properties
from editor.formats.tiled.tilesets import Tilesets
from renderer.model.arrays import Array
from renderer.model.rect import Rect

_CHUNK = 16  # Tiled rounds an infinite map's bounds to this many cells.
# Layers' ids are clear of those of the map's objects.
_PAINT_LAYER, _TREE_LAYER, _FIRST_LAYER_ID = range(1 << 24, (1 << 24) + 3)
_LARGEST_PIXEL_ART = 48


def import_tiled(world: World, path: Path, progress: Progress = silently) -> None:
    """Replaces what an earlier import brought, and keeps what was added to it. One undo step."""
    with explained(path, "import"), naming(path), world.step("Import map"), uncollected():
        _Import(world, path.resolve()).run(progress)


class _Import:
    def __init__(self, world: World, path: Path) -> None:
        self._world, self._path = world, path
        self._notes: set[str] = set()
        self._map = read_file(path, schema.Map)
        self._grid = grid_of(self._map)
        self._layers = list(flattened(self._map.layers))
        self._tilesets = Tilesets(world, self._map, path, self._notes)
        self._objects = ObjectReader(world, path, self._grid, self._tilesets, self._notes)
        self._made: list[int] = []  # The world's layers, from the bottom up.

    def run(self, progress: Progress) -> None:
        world = self._world
        cells = self._read_cells(progress)
        area = self._area(cells)
        before = world.objects.rows(world.objects.ids[world.objects.ids < IMPORTED_IDS])
        self._clear()
        self._frame(area)
        for index, (layer, properties) in enumerate(self._layers):
            report = share(part_of(progress, 0.3, 0.9), index, len(self._layers))
            report(0)
            with naming(f"layer {layer.name!r}"):
                offset = layer.offsetx - area.x0, layer.offsety - area.y0
                self._add(layer, properties, cells.get(index), offset, report)
        self._arrange()
        progress(0.9)
        world.apply_rules()
        self._keep_darkness(before)
        if self._map.backgroundcolor:
            self._notes.add("The background colour is left out.")
        world.sources.put("", Source(str(self._path), area[:2], tuple(sorted(self._notes))))

    def _read_cells(self, progress: Progress) -> dict[int, Cells]:
        if not self._map.infinite:
            _check_size(self._grid.bounds(Rect(0, 0, self._map.width, self._map.height)))
        declared = sum(c.width * c.height for layer, _ in self._layers for c in chunks(layer))
        if declared > DECLARED_CELLS:
            raise Error(f"its layers declare {declared:,} cells; the most is {DECLARED_CELLS:,}")
        cells = {}
        for index, (layer, _) in enumerate(self._layers):
            progress(0.3 * index / len(self._layers))
            if layer.type == "tilelayer":
                with naming(f"layer {layer.name!r}"):
                    cells[index] = read_cells(layer)
                if sum(len(part.gid) for part in cells.values()) > limits.TILES:
                    raise Error(f"a world holds at most {limits.TILES:,} tiles")
        return cells

    def _area(self, cells: dict[int, Cells]) -> Rect:
        """The map's part of Tiled's picture plane, and whatever its layers are shifted into."""
        extent = Rect(0, 0, self._map.width, self._map.height)
        places = [np.stack(part[:2]) // _CHUNK for part in cells.values() if len(part.gid)]
        if self._map.infinite and places:
            low = np.min([part.min(1) for part in places], axis=0)
            high = np.max([part.max(1) for part in places], axis=0) + 1
            extent = Rect(*low.tolist(), *high.tolist()).scaled(_CHUNK)
        area = self._grid.bounds(extent)
        shifts = [(layer.offsetx, layer.offsety) for layer, _ in self._layers]
        east, south = (math.ceil(shift) for shift in np.max([(0, 0), *shifts], axis=0))
        area = Rect(area.x0, area.y0, area.x1 + east, area.y1 + south)
        world = self._world
        if world.source and (world.coverage or world.heights):  # Shrinking would cut them off.
            area = area.union(Rect.sized(*world.source.origin, world.width, world.height))
        _check_size(area)
        return area

    def _clear(self) -> None:
        world = self._world
        world.objects.remove(world.objects.ids[world.objects.ids < IMPORTED_IDS])
        for table in (world.markers, world.object_properties, world.tiles):
            for key in [key for key in table if key < IMPORTED_IDS]:
                table.put(key, None)

    def _frame(self, area: Rect) -> None:
        world, tiled = self._world, self._map
        old_x, old_y = world.source.origin if world.source else area[:2]
        shift = round(old_x - area.x0), round(old_y - area.y0)
        if (area.width, area.height, *shift) != (world.width, world.height, 0, 0):
            world.resize(int(area.width), int(area.height), offset=shift)
        settings = replace(
            world.settings, properties=world.settings.properties | read_properties(tiled)
        )
        if not world.source:
            has_tiles = any(layer.type == "tilelayer" for layer, _ in self._layers)
            small = tiled.tileheight <= _LARGEST_PIXEL_ART
            grid = min(tiled.tileheight, 4096)
            settings = replace(settings, pixel_art=has_tiles and small, grid=grid)
        world.tables["settings"].put("", settings)

    def _add(
        self,
        layer: schema.Layer,
        properties: Properties,
        cells: Cells | None,
        offset: tuple[float, float],
        progress: Progress,
    ) -> None:
        world = self._world
        if (layer.parallaxx, layer.parallaxy) != (1, 1):
            self._notes.add(f"Layer {layer.name!r} loses its parallax.")
        if layer.mode != "normal":
            self._notes.add(f"Layer {layer.name!r} loses its blend mode.")
        if layer.type == "objectgroup":
            self._add_objects(layer, properties, offset, progress)
            return
        if cells is None and layer.type != "imagelayer":
            self._notes.add(f"Layer {layer.name!r} is of an unknown type, and is left out.")
            return
        key = self._add_layer(layer, "ground", properties)
        if cells and len(cells.gid):
            world.tiles.put(key, laid_tiles(world, self._grid, self._tilesets, cells, offset))
        elif layer.image:
            world.tiles.put(key, laid_image(world, self._tilesets, layer, offset))
        if GAMEPLAY_LAYER.search(layer.name) and world.layers[key].visible:
            self._notes.add(f"Layer {layer.name!r} shows, as in Tiled: hide it to see the art.")

    def _add_objects(
        self,
        layer: schema.Layer,
        properties: Properties,
        offset: tuple[float, float],
        progress: Progress,
    ) -> None:
        world, objects = self._world, self._objects.read(layer)
        for done, item in enumerate(objects):
            progress(done / len(objects))
            if not item.gid & schema.TILE_BITS:
                world.markers.put(item.id, self._objects.marker(item, layer.name, offset))
            elif item.name or item.type or item.class_name or item.properties:
                world.object_properties.put(item.id, self._objects.properties(item))
        hidden = replace(layer, name=f"{layer.name} (hidden)", visible=False)
        for visible, source in ((False, hidden), (True, layer)):
            own = [o for o in objects if o.gid & schema.TILE_BITS and o.visible == visible]
            if own:
                rows = self._objects.rows(own, offset)
                y_sorted = layer.draworder == "topdown" and sorts_by_foot(world, rows)
                rows["layer"] = self._add_layer(source, "objects", properties, y_sorted)
                world.objects.put(rows)
            elif visible and properties:  # Hidden, so that nothing is planted on it.
                self._add_layer(replace(layer, visible=False), "objects", properties)

    def _add_layer(
        self, source: schema.Layer, kind: LayerKind, properties: Properties, y_sorted: bool = True
    ) -> int:
        """A layer from an earlier import stays hidden or locked if it was."""
        first = _FIRST_LAYER_ID + 4 * (source.id % (1 << 20)) + (kind == "objects")
        key = next(key for key in count(first, 2) if key not in self._made)
        old = self._world.layers.get(key)
        layer = Layer(
            source.name,
            kind,
            len(self._made),
            visible=source.visible and (old is None or old.visible),
            locked=source.locked or (old is not None and old.locked),
            opacity=source.opacity,
            tint=from_argb(source.tintcolor),
            y_sorted=y_sorted,
            properties=properties,
        )
        self._world.layers.put(key, layer)
        self._made.append(key)
        return key

    def _arrange(self) -> None:
        """Leaves a layer for paint beneath the objects, and one for trees beneath the roofs."""
        world, layers = self._world, self._world.layers
        used = set(np.unique(world.objects.column("layer")).tolist())
        used |= {plane[0] for plane, _, _ in world.coverage if plane}
        used |= {spline.layer for spline in world.splines.values()}
        for key in list(layers):
            if key < IMPORTED_IDS and key not in used and key not in self._made:
                layers.put(key, None)

        def plain(layer: Layer) -> bool:
            look = layer.visible, layer.locked, layer.opacity, layer.tint, layer.y_sorted
            return look == (True, False, 1, "#ffffff", True)

        made = [layers[key] for key in self._made]
        standing = [layer for layer in made if layer.kind == "objects"]
        floor = standing[0].position if standing else len(made)
        if _PAINT_LAYER not in layers and not any(map(plain, made[: int(floor)])):
            layers.put(_PAINT_LAYER, Layer("Paint", "ground", floor - 0.75))
        shown = [layer for layer in standing if layer.visible]
        if _TREE_LAYER not in layers and not (shown and plain(shown[-1])):
            while made[1:] and _goes_over_trees(made[-1]):
                made.pop()
            layers.put(_TREE_LAYER, Layer("Objects", "objects", len(made) - 0.5))

    def _keep_darkness(self, before: Array) -> None:
        """The map's objects keep the darkness and the facing that they were given here."""
        edited = before[(before["darkness"] != 1) | (before["facing"] != 180)]
        edited = edited[
            (edited["id"] < FIRST_STOOD_ID) & among(edited["id"], self._world.objects.ids)
        ]
        rows = self._world.objects.rows(edited["id"])
        rows["darkness"], rows["facing"] = edited["darkness"], edited["facing"]
        self._world.objects.put(rows)


def _goes_over_trees(layer: Layer) -> bool:
    return not layer.visible or (layer.kind == "ground" and bool(OVERHEAD_LAYER.search(layer.name)))


def _check_size(area: Rect) -> None:
    if area.empty or max(area.width, area.height) > limits.WORLD_SIDE:
        size = f"{area.width:,.0f} x {area.height:,.0f} px"
        raise Error(f"the map is {size}, and a side must be from 1 to {limits.WORLD_SIDE:,} px")
