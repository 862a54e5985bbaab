"""Pictures and animations, as exporters with options."""

from typing import Annotated

from msgspec import Meta

from editor.document.fields import Coordinate, Record, Zoom
from editor.document.progress import Progress
from editor.document.world import World
from editor.formats.atomic import PathLike

Area = tuple[Coordinate, Coordinate, Coordinate, Coordinate]  # x, y, width and height


class PictureOptions(Record, frozen=True):
    time: str = "17:30"
    zoom: Zoom = 1.0
    region: Area | None = None


class DayOptions(Record, frozen=True):
    frames: Annotated[int, Meta(ge=2, le=2880)] = 48
    zoom: Zoom = 0.5
    region: Area | None = None


def export_picture(
    world: World, path: PathLike, options: PictureOptions, progress: Progress
) -> None:
    from editor.formats.picture import write_picture  # It loads OpenGL.

    write_picture(world, path, options.region, options.zoom, options.time, progress=progress)


def export_day(world: World, path: PathLike, options: DayOptions, progress: Progress) -> None:
    from editor.formats.picture import write_day

    write_day(world, path, options.region, options.zoom, options.frames, progress)
