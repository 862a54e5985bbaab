"""A world's decoded art. A file that cannot be read shows as a placeholder."""

from collections.abc import Iterable

import numpy as np
from PIL import Image

from editor.document.errors import Error
from editor.document.images import read_image
from editor.document.objects import pack_color
from editor.document.records import Material, Piece, Region, Sprite
from renderer.model.arrays import Array, Pixels
from renderer.model.figure import Figure

_PLACEHOLDER_SIDE = 48


class Art:
    def __init__(self) -> None:
        self.missing: dict[str, str] = {}  # Links that could not be read, and why.
        self._images: dict[str, Pixels | None] = {}
        self._figures: dict[int, tuple[Sprite, Figure]] = {}

    def forget(self, link: str) -> None:
        self._images.pop(link, None)
        self.missing.pop(link, None)
        self._figures = {k: v for k, v in self._figures.items() if link not in links(v[0])}

    def image(self, link: str) -> Pixels | None:
        if link not in self._images:
            try:
                self._images[link] = read_image(link) if link else None
            except Error as error:
                self._images[link], self.missing[link] = None, str(error)
        return self._images[link]

    def texture(self, material: Material) -> Pixels:
        if material.water:
            return np.full((1, 1, 4), color_bytes(material.water.deep))
        image = self.image(material.image)
        return placeholder(_PLACEHOLDER_SIDE, _PLACEHOLDER_SIDE) if image is None else image

    def pixels(self, sprite: Sprite) -> Pixels:
        if sprite.pieces:
            return self._assembled(sprite.pieces)
        pixels = self._cut(sprite.image, sprite.region, sprite.color_key)
        if pixels is not None:
            return pixels
        x, y = np.clip(sprite.foot, 4, 512).astype(int)
        return placeholder(*(sprite.region[2:] if sprite.region else (2 * x, y)))

    def figure(self, sprite: Sprite) -> Figure:
        # Records are immutable, and the entry keeps its record alive, so identity is a safe key.
        if id(sprite) not in self._figures:
            self._figures[id(sprite)] = sprite, self._figure(sprite)
        return self._figures[id(sprite)][1]

    def _figure(self, sprite: Sprite) -> Figure:
        rgba = self.pixels(sprite)

        def fitted(link: str) -> Pixels | None:
            pixels = self._cut(link, sprite.region, None)
            if pixels is None or pixels.shape == rgba.shape:
                return pixels
            return np.asarray(Image.fromarray(pixels).resize(rgba.shape[1::-1]))

        def grey(link: str) -> Array | None:
            pixels = fitted(link)
            return None if pixels is None else pixels[..., :3].max(2) / np.float32(255)

        return Figure(
            rgba,
            sprite.shape,
            sprite.foot,
            sprite.depth,
            height_map=grey(sprite.height_map),
            underside_map=grey(sprite.underside_map),
            normal_map=fitted(sprite.normal_map),
            glow_map=grey(sprite.glow_map),
            sway=sprite.sway,
            smooth=sprite.smooth,
        )

    def _cut(self, link: str, region: Region | None, color_key: str | None) -> Pixels | None:
        pixels = self.image(link)
        if pixels is not None and region:
            x, y, width, height = region
            pixels = pixels[y : y + height, x : x + width]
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
    found = {record.image, record.height_map}
    if isinstance(record, Sprite):
        found |= {record.underside_map, record.normal_map, record.glow_map}
        found |= {piece.image for piece in record.pieces}
    return found - {""}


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
