"""A world's decoded art. A file that cannot be read shows as a placeholder."""

from collections.abc import Callable, Iterable

import numpy as np
from PIL import Image

from editor.document.artwork.images import read_grey, read_image
from editor.document.artwork.library import locate
from editor.document.errors import Error
from editor.document.records import Material, Piece, Region, Sprite
from editor.document.store.objects import pack_color
from renderer.model.arrays import Array, Pixels
from renderer.model.figure import Figure

LINK_FIELDS = ("image", "height_map", "underside_map", "normal_map", "glow_map")

_PLACEHOLDER_SIDE = 48
_LARGEST_PLACEHOLDER = 1024
_RECENT_FIGURES = 16


class Art:
    def __init__(self, in_use: Callable[[], Iterable[Sprite]] = tuple) -> None:
        """The figures of the sprites `in_use` are never dropped."""
        self.missing: dict[str, str] = {}  # Links that could not be read, and why.
        self._images: dict[str, Pixels | None] = {}
        self._greys: dict[str, Array] = {}
        self._stamps: dict[str, tuple[int, int] | None] = {}
        self._figures: dict[int, tuple[Sprite, Figure]] = {}
        self._sweep_at = _RECENT_FIGURES
        self._in_use = in_use

    def forget(self, link: str) -> None:
        for cache in (self._images, self._greys, self._stamps, self.missing):
            cache.pop(link, None)
        self._figures = {k: v for k, v in self._figures.items() if link not in links(v[0])}

    def outdated(self, link: str) -> bool:
        """Whether the file has changed since it was read."""
        return link in self._stamps and self._stamps[link] != _stamp(link)

    def image(self, link: str) -> Pixels | None:
        if link not in self._images:
            self._stamps[link] = _stamp(link)
            try:
                self._images[link] = read_image(link) if link else None
            except Error as error:
                self._images[link], self.missing[link] = None, str(error)
        return self._images[link]

    def grey(self, link: str) -> Array | None:
        """A data map, from 0 to 1, at its full precision."""
        if link and link not in self._greys and link not in self.missing:
            self._stamps.setdefault(link, _stamp(link))
            try:
                self._greys[link] = read_grey(link)
            except Error as error:
                self.missing[link] = str(error)
        return self._greys.get(link)

    def texture(self, material: Material) -> Pixels:
        if material.water:
            return np.full((1, 1, 4), color_bytes(material.water.deep))
        image = self._cut(material.image, material.region, None)
        return placeholder(_PLACEHOLDER_SIDE, _PLACEHOLDER_SIDE) if image is None else image

    def pixels(self, sprite: Sprite) -> Pixels:
        if sprite.pieces:
            return self._assembled(sprite.pieces)
        pixels = self._cut(sprite.image, sprite.region, sprite.color_key)
        if pixels is not None:
            return pixels
        # The foot is most often at the bottom centre, and so tells the size that the art had.
        x, y = np.clip(sprite.foot, 0, _LARGEST_PLACEHOLDER).astype(int)
        size = sprite.region[2:] if sprite.region else (2 * x, y)
        return placeholder(*(side or _PLACEHOLDER_SIDE for side in size))

    def figure(self, sprite: Sprite) -> Figure:
        # Records are immutable, and the entry keeps its record alive, so identity is a safe key.
        entry = self._figures.get(id(sprite))
        if entry is None:
            self._sweep()
            entry = self._figures[id(sprite)] = sprite, self._figure(sprite)
        return entry[1]

    def _sweep(self) -> None:
        """Each edit of a sprite makes a new record. Only the latest few drafts keep a figure."""
        if len(self._figures) >= self._sweep_at:
            entries = dict(self._figures)
            kept = {id(sprite) for sprite in self._in_use()} | {*[*entries][-_RECENT_FIGURES:]}
            self._figures = {key: entry for key, entry in entries.items() if key in kept}
            self._sweep_at = len(self._figures) * 9 // 8 + _RECENT_FIGURES

    def _figure(self, sprite: Sprite) -> Figure:
        rgba = self.pixels(sprite)

        def fitted(values: Array | None) -> Array | None:
            """A map is cut as the art is, and may have another resolution."""
            if values is None:
                return None
            if sprite.region and (sheet := self.image(sprite.image)) is not None:
                values = cropped(_resized(values, sheet), sprite.region)
            return _resized(values, rgba) if values.size else None

        def grey(link: str) -> Array | None:
            return fitted(self.grey(link))

        return Figure(
            rgba,
            sprite.shape,
            sprite.foot,
            sprite.depth,
            height_map=grey(sprite.height_map),
            underside_map=grey(sprite.underside_map),
            normal_map=fitted(self.image(sprite.normal_map)),
            glow_map=grey(sprite.glow_map),
            sway=sprite.sway,
            smooth=sprite.smooth,
        )

    def _cut(self, link: str, region: Region | None, color_key: str | None) -> Pixels | None:
        pixels = self.image(link)
        if pixels is not None and region:
            pixels = cropped(pixels, region)
        if pixels is None or not pixels.size:
            return None
        return without_color(pixels, color_key) if color_key else pixels

    def _assembled(self, pieces: Iterable[Piece]) -> Pixels:
        placed = []
        for piece in pieces:
            pixels = self._cut(piece.image, piece.region, piece.color_key)
            pixels = placeholder(*piece.region[2:]) if pixels is None else pixels
            image = turned(pixels, piece.flip, piece.rotation)
            x, y = round(piece.x - image.width / 2), round(piece.y - image.height / 2)
            placed.append((image, x, y))
        width = max(max(x + image.width, 1) for image, x, _ in placed)
        height = max(max(y + image.height, 1) for image, _, y in placed)
        canvas = Image.new("RGBA", (width, height))
        for image, x, y in placed:
            canvas.alpha_composite(image, (x, y))
        return np.asarray(canvas)


def links(record: Sprite | Material) -> set[str]:
    """Every image file that a record names."""
    found = {getattr(record, field, "") for field in LINK_FIELDS}
    if isinstance(record, Sprite):
        found |= {piece.image for piece in record.pieces}
    return found - {""}


def cropped(values: Array, region: Region) -> Array:
    x, y, width, height = region
    return values[y : y + height, x : x + width]


def color_bytes(color: str) -> Pixels:
    return np.frombuffer(pack_color(color).to_bytes(4), np.uint8)


def without_color(pixels: Pixels, color: str) -> Pixels:
    keyed: Pixels = pixels * (pixels[..., :3] != color_bytes(color)[:3]).any(2, keepdims=True)
    return keyed


def turned(pixels: Pixels, flip: bool, rotation: float) -> Image.Image:
    """Mirrored left to right, then turned clockwise."""
    return Image.fromarray(pixels[:, ::-1] if flip else pixels).rotate(-rotation, expand=True)


def placeholder(width: int, height: int) -> Pixels:
    y, x = np.indices((max(height, 1), max(width, 1))) // 8
    squares: Pixels = np.array([[232, 60, 200, 255], [44, 30, 52, 255]], np.uint8)[(x + y) % 2]
    return squares


def _resized(values: Array, like: Array) -> Array:
    if values.shape[:2] == like.shape[:2]:
        return values
    return np.asarray(Image.fromarray(values).resize(like.shape[1::-1], Image.Resampling.BILINEAR))


def _stamp(link: str) -> tuple[int, int] | None:
    try:
        status = locate(link).stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size
