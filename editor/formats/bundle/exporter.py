"""Writes a bundle. docs/bundle.md describes its layout."""

import re
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta

from editor.document.arguments import PathLike
from editor.document.fields import Record
from editor.document.light.day import format_time, parse_time
from editor.document.light.daylight import daylight
from editor.document.progress import Progress, share, silently
from editor.document.store.chunks import CHUNK
from editor.document.store.heights import SPACING
from editor.document.store.indexing import in_blocks
from editor.document.things.group import Group
from editor.document.world import World
from editor.formats.atomic import replacing_folder
from editor.formats.baking import (
    PAGE,
    Stratum,
    has_casters,
    has_ground,
    has_hills,
    pages,
    picture_bounds,
    save_png,
    showing,
    strata,
)
from editor.formats.bundle.atlas import write_atlas
from editor.formats.bundle.encoding import HEIGHT_STEPS, HEIGHT_ZERO, height_pixels
from renderer.model.arrays import Array, Pixels
from renderer.model.instances import cover, drawn_at, enclosing
from renderer.model.rect import Rect

BUNDLE_FILE = "bundle.json"

_CURVE_STEPS = 96
_BATCH = 512
_OBJECT_COLUMNS = ("id", "x", "y", "height", "altitude", "darkness", "flip", "width", "rotation")

Json = dict[str, Any]


class BundleOptions(Record, frozen=True):
    hours: Annotated[str, Meta(description="the hours to bake shadows for")] = "8:00, 12:00, 17:30"
    actors: Annotated[str, Meta(description="sprites to pack though no object uses them")] = (
        "walker, walker_back, walker_side"
    )


def export_bundle(
    world: World, path: PathLike, options: BundleOptions, progress: Progress = silently
) -> None:
    hours = sorted({parse_time(time) for time in _listed(options.hours)})
    used = np.unique(world.objects.column("sprite")).tolist()
    names = {world.objects.sprite_names[index] for index in used} | set(_listed(options.actors))
    stack = strata(world)
    parts = len(stack) + len(hours) + bool(world.heights)
    reports = (share(progress, part, parts) for part in range(parts))
    with replacing_folder(path) as folder:
        atlas, places = write_atlas(world, names, folder)
        bundle = {
            "format": "gloaming-bundle",
            "version": 1,
            "width": world.width,
            "height": world.height,
            "pixel_art": world.settings.pixel_art,
            "properties": world.settings.properties,
            "height_zero": HEIGHT_ZERO,
            "height_steps": HEIGHT_STEPS,
            "atlas": atlas,
            "sprites": {name: _sprite(world, name) | places[name] for name in sorted(names)},
            "layers": [
                _layer(it, f"ground/{n}", folder, next(reports)) for n, it in enumerate(stack)
            ],
            "heights": {
                "spacing": SPACING,
                "posts": _posts(world, folder),
                "seen": _seen_heights(world, folder, next(reports)) if world.heights else [],
            },
            "lamps": [{"id": key} | _plain(it) for key, it in sorted(world.lamps.items())],
            "markers": [{"id": key} | _plain(it) for key, it in sorted(world.markers.items())],
            "day": [_light(world, 24 * step / _CURVE_STEPS) for step in range(_CURVE_STEPS)],
            "weather": _plain(world.weather),
            "shadows": [_shadows(world, stack, hour, folder, next(reports)) for hour in hours],
        }
        (folder / BUNDLE_FILE).write_bytes(msgspec.json.Encoder().encode_lines([bundle]))
        progress(1)


def _listed(text: str) -> list[str]:
    return [item for item in re.split(r"\s*[,;]\s*", text.strip()) if item]


def _plain(record: Record) -> Json:
    """With every field, so that a reader needs no defaults."""
    return msgspec.structs.asdict(record)


def _page(folder: Path, prefix: str, x: int, y: int, pixels: Pixels) -> Json:
    image = save_png(folder, f"{prefix}/{x}_{y}.png", pixels)
    return {"x": x, "y": y, "width": pixels.shape[1], "height": len(pixels), "image": image}


def _sprite(world: World, name: str) -> Json:
    sprite = world.sprite(name)
    kept = ("shape", "foot", "depth", "smooth", "sway", "footprint", "properties")
    return {field: getattr(sprite, field) for field in kept} | {
        "height": world.art.figure(sprite).height,
        "light": sprite.light and _plain(sprite.light),
    }


def _layer(stratum: Stratum, prefix: str, folder: Path, progress: Progress) -> Json:
    layer, world, instances = stratum
    head = {field: getattr(layer, field) for field in ("name", "kind", "visible", "properties")}
    if layer.kind == "ground":
        drawn = pages(world, picture_bounds(world), progress, has_ground, show="albedo")
        shown = (page for page in drawn if page[2][..., 3].any())
        return head | {"pages": [_page(folder, prefix, *page) for page in shown]}
    rows = world.objects.rows(instances["id"])
    arrays = {name: rows[name] for name in _OBJECT_COLUMNS} | {
        "sprite": np.array(world.objects.sprite_names, object)[rows["sprite"]],
        "z": _short(instances["foot"][:, 2]),
        "tint": instances["tint"],
        "facing": rows["facing"],
        "axes": _short(np.hstack([drawn_at(instances[axis]) for axis in ("across", "up")])),
    }
    columns = {}
    for done, (name, values) in enumerate(arrays.items()):
        progress(done / len(arrays))
        columns[name] = _encoded(values)
    properties = dict(sorted(Group.of(world, rows).properties.items()))
    return head | {"y_sorted": layer.y_sorted, "objects": columns, "object_properties": properties}


def _short(values: Array) -> Array:
    return np.asarray(values.astype(float).round(5) + 0)


def _encoded(values: Array) -> msgspec.Raw:
    """A little at a time: as lists, the columns would take several times the room of their text."""
    batches = in_blocks(values, _BATCH)
    return msgspec.Raw(b"[%b]" % b",".join(msgspec.json.encode(b.tolist())[1:-1] for b in batches))


def _posts(world: World, folder: Path) -> list[Json]:
    """Pages of 256 posts, and one more to share with the next."""
    chunks = 256 * SPACING // CHUNK
    near = {
        ((column - left) // chunks, (row - up) // chunks)
        for column, row in world.heights.cells
        for left in (0, 1)
        for up in (0, 1)
    }
    areas = (Rect.sized(256 * x, 256 * y, 257, 257) for x, y in sorted(near) if min(x, y) >= 0)
    heights = ((area.pixels(), world.heights.posts(area)) for area in areas)
    return [
        _page(folder, "heights/posts", *corner[:2], height_pixels(z))
        for corner, z in heights
        if z.any()
    ]


def _seen_heights(world: World, folder: Path, progress: Progress) -> list[Json]:
    ground = showing(world, [], base=True)
    drawn = pages(ground, picture_bounds(world), progress, has_hills, show="height")
    return [_page(folder, "heights/seen", x, y, height_pixels(z)) for x, y, z in drawn if z.any()]


def _light(world: World, hour: float) -> Json:
    light = daylight(world.day, hour)
    values = asdict(light) | {"slide": light.slide}
    return {name: _short(np.array(value)).tolist() for name, value in values.items()}


def _shadows(
    world: World, stack: list[Stratum], hour: float, folder: Path, progress: Progress
) -> Json:
    slide = daylight(world.day, hour).slide
    low, high = world.heights.range()
    area, top = world.bounds.swept(slide, low, high), high
    for stratum in stack:
        if stratum.layer.visible and len(stratum.instances):
            area = area.union(enclosing(cover(stratum.instances, slide)))
            top = max(top, float(stratum.instances["high"][:, 2].max()))
    # Nothing in the world looks up the shadow of an object that has strayed far outside it.
    area = area.clipped(world.bounds.grown(PAGE).swept(slide, low, top))

    shaded = partial(has_casters, slide=slide)
    prefix = "shadows/" + format_time(hour).replace(":", "")
    drawn = pages(world, area.rounded(), progress, shaded, show="shadowmap", time=hour)
    return _light(world, hour) | {
        "pages": [
            _page(folder, prefix, x, y, height_pixels(values[..., 0], values[..., 1]))
            for x, y, values in drawn
            if values[..., 1].any()
        ]
    }
