"""What the exporters share: the world as a stack of pictures and lists, drawn page by page."""

import math
from collections.abc import Callable, Iterator
from copy import copy
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from editor.document.ground.coats import stored_materials
from editor.document.ground.splines import splines_in, visible_ground_layers
from editor.document.progress import Progress
from editor.document.records import Layer
from editor.document.store.chunks import CHUNK
from editor.document.store.events import Signal
from editor.document.tiling.tiles import mosaic
from editor.document.world import World
from editor.formats.png import write_png
from renderer.model.arrays import Array, Pixels
from renderer.model.instances import PICTURE, touching
from renderer.model.rect import Rect

PAGE = 1024

_NEAR = CHUNK + 16  # Level ground is drawn with the hills that share its chunk, or border on it.


class Stratum(NamedTuple):
    """One object layer, or a run of ground layers that is baked as one picture."""

    layer: Layer
    world: World  # Shows this stratum alone.
    instances: Array  # Its objects, in drawing order.


def strata(world: World) -> list[Stratum]:
    """From the bottom up. A hidden layer is one of its own, and stays hidden."""
    slots, layer_of = world.objects.slots, world.objects.column("layer")
    peopled = set(np.unique(layer_of).tolist())
    order = world.layer_order()
    trees = world.find_layer(None, "objects")

    def run(key: int) -> int | None:
        layer = world.layers[key]
        return None if layer.kind == "ground" and layer.visible else key

    kept = [k for k in order if run(k) is None or k in peopled | {trees} or _is_kept(world, k)]
    runs = [(key is None, list(keys)) for key, keys in groupby(kept, run)]
    if world.settings.ground and not runs[0][0]:
        runs.insert(0, (True, []))
    result = []
    for index, (merged, keys) in enumerate(runs):
        layers = [world.layers[key] for key in keys] or [Layer("Ground", "ground", 0)]
        layer = layers[0]
        if merged:
            properties = {name: it for part in layers for name, it in part.properties.items()}
            layer = replace(layer, properties=properties)
        alone = showing(world, keys, base=merged and index == 0)
        rows = world.objects.in_slots(slots[np.isin(layer_of, keys)])
        instances = alone.stage.in_drawing_order(alone.stage.instances(rows))
        result.append(Stratum(layer, alone, instances))
    return result


def _is_kept(world: World, key: int) -> bool:
    return world.layers[key].kind == "ground" or bool(world.layers[key].properties)


def showing(world: World, layers: list[int], base: bool) -> World:
    """A stand-in, for reading only, in which just some layers show, and the base ground or not."""
    view = copy(world)
    vars(view).pop("stage", None)
    view.changed, view.objects = Signal(), copy(world.objects)
    view.objects.touched = []
    view.layers, settings = copy(world.layers), copy(world.tables["settings"])
    view.layers.records = {k: replace(it, visible=k in layers) for k, it in world.layers.items()}
    settings.records = {"": world.settings if base else replace(world.settings, ground=None)}
    view._settings = settings
    return view


def picture_bounds(world: World) -> Rect:
    """All that the ground covers on the picture plane."""
    low, high = world.heights.range()
    return Rect(0, -high, world.width, world.height - low).rounded()


def pages(
    world: World,
    area: Rect,
    progress: Progress,
    wanted: Callable[[World, Rect], bool],
    size: tuple[int, int] | None = None,
    **frame: Any,
) -> Iterator[tuple[int, int, Array]]:
    """One pass of the viewer over an area at zoom 1: each wanted page's x, y and array."""
    from editor.view.viewer import Viewer

    x0, y0, x1, y1 = area.pixels()
    width, height = size or (_even_part(x1 - x0), _even_part(y1 - y0))
    width, height = min(width, x1 - x0), min(height, y1 - y0)
    corners = [(x, y) for y in range(y0, y1, height) for x in range(x0, x1, width)]
    corners = [corner for corner in corners if wanted(world, Rect.sized(*corner, width, height))]
    if not corners:
        return
    with Viewer(world, (width, height)) as viewer:
        for done, (x, y) in enumerate(corners):
            progress(done / len(corners))
            yield x, y, viewer.frame(origin=(x, y), **frame)[: y1 - y, : x1 - x]


def has_hills(world: World, page: Rect, slide: tuple[float, float] = PICTURE) -> bool:
    """Whether sculpted ground may have a point with (x, y) + z * slide in a page."""
    low, high = world.heights.range()
    return world.heights.range(page.swept(slide, -high, -low).grown(_NEAR)) != (0, 0)


def has_casters(world: World, page: Rect, slide: tuple[float, float]) -> bool:
    """As `has_hills`, for objects too."""
    return has_hills(world, page, slide) or bool(len(world.stage.rows_near(page, slide)))


def has_ground(world: World, page: Rect) -> bool:
    """Whether any ground may show on a page."""
    near, layers = page.grown(_NEAR), visible_ground_layers(world)
    if world.settings.ground or has_hills(world, page):
        return True
    return any(
        stored_materials(world, layer, near)
        or splines_in(world, layer, near)
        or ((tiles := mosaic(world, layer)) and touching(tiles.bounds, near).any())
        for layer in layers
    )


def _even_part(side: int) -> int:
    """A sliver of a page would cost as much to draw as a whole one."""
    return math.ceil(side / math.ceil(side / PAGE))


def save_png(folder: Path, name: str, pixels: Pixels) -> str:
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_png(file, (pixels.shape[1], len(pixels)), [pixels], pixels.shape[2])
    return name
