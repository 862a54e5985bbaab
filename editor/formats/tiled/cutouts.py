"""A world's objects as Tiled's tile objects, which scale, flip and turn, but take no tint."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from editor.document.fields import Properties, Property
from editor.document.store.indexing import in_blocks
from editor.document.world import World
from editor.formats.baking import save_png
from editor.formats.tiled.markup import properties_tag, tag
from editor.formats.tiled.schema import FLIPPED_ACROSS
from renderer.model.arrays import Array, Pixels
from renderer.model.instances import drawn_at

_MOST_IMAGES = 2048  # Past this, tints are rounded so that objects share images.
_SLANT_STEPS = 64
_LARGEST_ENLARGEMENT = 2048  # Pixels a side.

# As shaders/object.vert and art.glsl sample: when a halved image takes over, how often it is
# halved at most, and the half step to which a place in the art is rounded.
_LEVEL_BIAS, _MOST_LEVELS, _ROUNDING = 0.7, 4, 1 / 512

# Most objects are upright and have only a height, and one template writes those far sooner.
_PLAIN_OBJECT = tag(
    "object",
    tag("properties", tag("property", name="gloaming_height", type="float", value="%r")),
    **dict.fromkeys(("id", "gid"), "%d"),
    **dict.fromkeys(("x", "y", "width", "height"), "%.10g"),
)
_BATCH = 4096


class Cutouts:
    """One image for each distinct sprite, tint, slant and resolution."""

    def __init__(self, world: World, instances: Array, ids: Mapping[int, int]) -> None:
        self._world, self._instances, self._ids = world, instances, ids
        across, up = (
            drawn_at(instances[name]).astype(float) @ (1, 1j) for name in ("across", "up")
        )
        # Tiled draws scale, then turn. What is left of a card that faces aside is a slant.
        self._tall, self._turn = np.abs(up), up / np.abs(up) * 1j
        across = across / self._turn
        self._flip = across.real < 0
        self._wide = np.maximum(np.abs(across.real), np.abs(across) / _SLANT_STEPS)
        slant = np.rint(across.imag / self._tall * _SLANT_STEPS)
        tint, detail = instances["tint"].astype(int), _detail(world, instances)
        for step in (1, 3, 5, 15, 51):
            rounded = (tint + step // 2) // step * step
            keys = np.column_stack([instances["figure"], slant, detail, rounded])
            self._kinds, self._kind = _distinct_rows(keys.astype(int))
            if len(self._kinds) <= _MOST_IMAGES:
                break
        self._frames = np.zeros((len(self._kinds), 5))  # Width, height, foot and zoom.

    def __len__(self) -> int:
        return len(self._kinds)

    def tileset(self, folder: Path) -> str:
        """Writes the images. Its first gid is 1."""
        world, tiles = self._world, []
        for number, (index, slant, detail, *tint) in enumerate(self._kinds.tolist()):
            name = world.objects.sprite_names[index]
            sprite = world.sprite(name)
            pixels = np.rint(world.art.pixels(sprite) * (np.array(tint) / 255)).astype(np.uint8)
            pixels, foot = _slanted(pixels, sprite.foot, slant / _SLANT_STEPS)
            pixels, zoom = _resampled(pixels, detail)
            height, width = pixels.shape[:2]
            foot = foot[0] * zoom, foot[1] * zoom
            self._frames[number] = width, height, *foot, zoom
            own = own_properties(sprite=name, shape=sprite.shape, foot_x=foot[0], foot_y=foot[1])
            kind, properties = text_attribute(sprite.properties | own, "class")
            source = save_png(folder, f"objects/{number}.png", pixels)
            image = tag("image", source=source, width=width, height=height)
            tiles.append(
                tag("tile", properties_tag(properties, self._ids), image, id=number, type=kind)
            )
        width, height = self._frames[:, :2].max(0, initial=1).astype(int).tolist()
        size = {"tilewidth": width, "tileheight": height, "tilecount": len(tiles), "columns": 0}
        return tag("tileset", *tiles, firstgid=1, name="objects", **size) if tiles else ""

    def objects(self, part: slice) -> Iterator[str]:
        """Call after `tileset`."""
        instances, flip, kind = self._instances[part], self._flip[part], self._kind[part]
        width, height, foot_x, foot_y, zoom = self._frames[kind].T
        wide, tall, turn = self._wide[part] / zoom, self._tall[part] / zoom, self._turn[part]
        left = np.where(flip, width - foot_x, foot_x)
        corner = drawn_at(instances["foot"]).astype(float) @ (1, 1j)
        corner += (-left * wide + 1j * (height - foot_y) * tall) * turn
        # Art at its own size lands on whole pixels in the editor. Tiled would blur it.
        own_size = np.isclose([wide, tall, turn], 1, atol=1e-3).all(0) & (zoom >= 1)
        left_edge = np.ceil(corner.real - 0.5 + np.where(flip, _ROUNDING, -_ROUNDING))
        corner = np.where(own_size, left_edge + 1j * np.ceil(corner.imag - 0.5 - _ROUNDING), corner)
        rows = self._world.objects.rows(instances["id"])
        columns = (
            *(rows[name] for name in ("id", "height", "altitude", "darkness")),
            kind + 1 + flip * FLIPPED_ACROSS,
            *(corner.real, corner.imag, width * wide, height * tall, np.angle(turn, deg=True)),
        )
        ids, owned = self._ids, self._world.object_properties.records
        for key, rise, altitude, darkness, gid, x, y, w, h, angle in _listed(columns):
            if not (altitude or darkness < 1 or key in owned or round(angle, 4)):
                box = round(x, 4), round(y, 4), round(w, 4), round(h, 4)
                yield _PLAIN_OBJECT % (ids[key], gid, *box, rise)
                continue
            own = own_properties(
                height=rise, altitude=altitude or None, darkness=darkness if darkness < 1 else None
            )
            name, properties = text_attribute(owned.get(key, {}), "name")
            kind_name, properties = text_attribute(properties, "class")
            yield tag(
                "object",
                properties_tag(properties | own, ids),
                id=ids[key],
                name=name,
                type=kind_name,
                gid=gid,
                x=x,
                y=y,
                width=w,
                height=h,
                rotation=round(angle, 4) or None,
            )


def _listed(columns: tuple[Array, ...]) -> Iterator[tuple[Any, ...]]:
    """Each row, as Python's own values."""
    for blocks in zip(*(in_blocks(column, _BATCH) for column in columns), strict=True):
        yield from zip(*(block.tolist() for block in blocks), strict=True)


def text_attribute(properties: Properties, name: str) -> tuple[str | None, Properties]:
    """Splits off a text property that Tiled has an attribute for."""
    if name not in properties or properties[name].type != "string":
        return None, properties
    return str(properties[name].value), {k: it for k, it in properties.items() if k != name}


def own_properties(**values: str | float | None) -> Properties:
    return {
        f"gloaming_{name}": Property("string" if isinstance(value, str) else "float", value)
        for name, value in values.items()
        if value is not None
    }


def _distinct_rows(keys: Array) -> tuple[Array, Array]:
    """As `np.unique` along the first axis, with its inverse, which takes many times as long."""
    order = np.lexsort(keys.T[::-1])
    ordered = keys[order]
    first = np.ones(len(keys), bool)
    first[1:] = (ordered[1:] != ordered[:-1]).any(1)
    inverse = np.empty(len(keys), np.intp)
    inverse[order] = first.cumsum() - 1
    return ordered[first], inverse


def _detail(world: World, instances: Array) -> Array:
    """Tiled filters every image alike, so each gets the resolution that the editor samples.

    A negative number counts halvings. A positive one enlarges art that keeps hard pixels.
    """
    scale = instances["scale"].astype(float)
    detail: Array = -np.clip(np.ceil(-np.log2(scale) - _LEVEL_BIAS), 0, _MOST_LEVELS)
    for index in np.unique(instances["figure"]).astype(int).tolist():
        sprite = world.sprite(world.objects.sprite_names[index])
        if world.settings.pixel_art or not sprite.smooth:
            own = (instances["figure"] == index) & (scale > 1.001)
            factor = np.where(np.isclose(scale, np.rint(scale)), np.rint(scale), 8 * np.ceil(scale))
            most = _LARGEST_ENLARGEMENT // max(world.art.pixels(sprite).shape)
            detail[own] = np.minimum(factor[own], most)
    return detail


def _resampled(pixels: Pixels, detail: int) -> tuple[Pixels, float]:
    if detail >= 0:
        factor = max(detail, 1)
        return pixels.repeat(factor, 0).repeat(factor, 1), factor
    factor = 2**-detail
    padded = np.pad(pixels, [(0, -side % factor) for side in pixels.shape[:2]] + [(0, 0)])
    return np.asarray(Image.fromarray(padded).reduce(factor)), 1 / factor


def _slanted(
    pixels: Pixels, foot: tuple[float, float], slant: float
) -> tuple[Pixels, tuple[float, float]]:
    """Each column lowered by `slant` for every pixel that it lies right of the foot."""
    if not slant:
        return pixels, foot
    height, width = pixels.shape[:2]
    lift = min(slant * width, 0)
    size = width, height + int(np.ceil(abs(slant) * width))
    image = Image.fromarray(pixels).transform(
        size, Image.Transform.AFFINE, (1, 0, 0, -slant, 1, lift), Image.Resampling.BILINEAR
    )
    return np.asarray(image), (foot[0], foot[1] + slant * foot[0] - lift)
