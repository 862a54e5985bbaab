"""Pictures of a world: one moment at any size, or a whole day as an animation."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from PIL import Image

from editor.document.arguments import PathLike
from editor.document.errors import Error
from editor.document.fields import Coordinate, Sun, Zoom, checked
from editor.document.progress import Progress, silently
from editor.document.world import World
from editor.formats.atomic import replacing
from editor.formats.png import write_png
from editor.view.viewer import Viewer
from renderer.model.arrays import Pixels
from renderer.model.rect import Rect

Region = Rect | tuple[float, float, float, float]  # A plain tuple is x, y, width and height.

_MOST_SIDE = 131_072
_MOST_HELD = 1 << 28  # Pixels, for formats that cannot be written in strips.
_TILE = 2048, 1024
_STRIP_PIXELS = 1 << 23
_STILLS = {".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}
_ANIMATIONS = {".webp": "WEBP", ".gif": "GIF", ".png": "PNG"}
_DAY_SECONDS = 10

_Extent = Annotated[float, Meta(gt=0, le=1e7)]


def write_picture(
    world: World,
    path: PathLike,
    region: Region | None = None,
    zoom: float = 1.0,
    time: str | float | None = None,
    sun: Sun | None = None,
    show: str = "lit",
    progress: Progress = silently,
) -> None:
    """A PNG may be far larger than memory. JPEG and WebP are made whole."""
    suffix = _suffix(path, [".png", *_STILLS])
    camera = _Camera(world, region, zoom)
    if suffix != ".png":
        camera.must_fit(1)
    with camera.viewer() as viewer, replacing(path) as file:
        strips = camera.strips(viewer, progress, time=time, sun=sun, show=show)
        if suffix == ".png":
            write_png(file, camera.size, strips)
        else:
            image = Image.fromarray(np.vstack(list(strips)))
            (image if suffix == ".webp" else image.convert("RGB")).save(
                file, _STILLS[suffix], quality=92
            )


def write_day(
    world: World,
    path: PathLike,
    region: Region | None = None,
    zoom: float = 1.0,
    frames: int = 48,
    progress: Progress = silently,
    show: str = "lit",
) -> None:
    """A loop of twenty-four hours, from noon, with the wind and the water moving."""
    suffix = _suffix(path, list(_ANIMATIONS))
    frames = checked(frames, Annotated[int, Meta(ge=2, le=2880)], "frames")
    camera = _Camera(world, region, zoom)
    camera.must_fit(frames)
    images = []
    with camera.viewer() as viewer, replacing(path) as file:
        for part in np.arange(frames) / frames:
            moment = {"time": (12 + 24 * part) % 24, "seconds": part * _DAY_SECONDS, "show": show}
            images.append(
                Image.fromarray(np.vstack(list(camera.strips(viewer, silently, **moment))))
            )
            progress(0.8 * (part + 1 / frames))
        duration = max(round(1000 * _DAY_SECONDS / frames), 20)
        images[0].save(
            file,
            _ANIMATIONS[suffix],
            append_images=images[1:],
            save_all=True,
            duration=duration,
            loop=0,
            quality=60,
        )
        progress(1)


class _Camera:
    def __init__(self, world: World, region: Region | None, zoom: float) -> None:
        region = world.bounds if region is None else region
        if isinstance(region, Rect):
            region = region.x0, region.y0, region.width, region.height
        box: tuple[float, ...] = checked(
            region, tuple[Coordinate, Coordinate, _Extent, _Extent], "region"
        )
        self._world, self._origin = world, box[:2]
        self._zoom: float = checked(zoom, Zoom, "zoom")
        width, height = (max(math.ceil(side * self._zoom - 1e-6), 1) for side in box[2:])
        if max(width, height) > _MOST_SIDE:
            raise Error(
                f"the picture would be {width} x {height} px, and the most is {_MOST_SIDE} a side"
            )
        self.size = width, height

    def must_fit(self, frames: int) -> None:
        if math.prod(self.size) * frames > _MOST_HELD or max(self.size) > 16_383:
            raise Error(
                f"{frames} x {self.size[0]} x {self.size[1]} px is too much for this format: "
                "choose a region, or a lower zoom"
            )

    def viewer(self) -> Viewer:
        width = self.size[0]
        limits = _TILE[0], min(_TILE[1], max(_STRIP_PIXELS // width, 256))
        tile = (
            math.ceil(side / math.ceil(side / most))
            for side, most in zip(self.size, limits, strict=True)
        )
        return Viewer(self._world, (next(tile), next(tile)))

    def strips(self, viewer: Viewer, progress: Progress, **moment: Any) -> Iterator[Pixels]:
        (width, height), (tile_width, tile_height) = self.size, viewer.size
        for top in range(0, height, tile_height):
            strip = np.empty((min(tile_height, height - top), width, 4), np.uint8)
            for left in range(0, width, tile_width):
                origin = self._origin[0] + left / self._zoom, self._origin[1] + top / self._zoom
                tile = viewer.picture(origin=origin, zoom=self._zoom, **moment)
                strip[:, left : left + tile_width] = tile[: len(strip), : width - left]
                progress((top + len(strip) * min((left + tile_width) / width, 1)) / height)
            yield strip


def _suffix(path: PathLike, known: list[str]) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in known:
        raise Error(f"{path}: the name must end in one of {', '.join(known)}")
    return suffix
