"""Pictures and animations, as exporters with options."""

from typing import Annotated, Literal

from msgspec import Meta

from editor.document.arguments import PathLike
from editor.document.fields import Coordinate, Record, Sun, Zoom
from editor.document.progress import Progress
from editor.document.world import World

Area = tuple[Coordinate, Coordinate, Coordinate, Coordinate]  # x, y, width and height
Pass = Literal["lit", "albedo", "shadow", "height", "lamps", "shadowmap"]


class PictureOptions(Record, frozen=True):
    time: str = "17:30"
    zoom: Zoom = 1.0
    region: Area | None = None
    sun: Annotated[
        Sun | None, Meta(description="azimuth and elevation, in place of the hour's")
    ] = None
    show: Pass = "lit"


class DayOptions(Record, frozen=True):
    frames: Annotated[int, Meta(ge=2, le=2880)] = 48
    zoom: Zoom = 0.5
    region: Area | None = None
    show: Pass = "lit"


def export_picture(
    world: World, path: PathLike, options: PictureOptions, progress: Progress
) -> None:
    from editor.formats.picture import write_picture  # It loads OpenGL.

    write_picture(
        world, path, options.region, options.zoom, options.time, options.sun, options.show, progress
    )


def export_day(world: World, path: PathLike, options: DayOptions, progress: Progress) -> None:
    from editor.formats.picture import write_day

    write_day(world, path, options.region, options.zoom, options.frames, progress, options.show)
