"""gloaming render"""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path

from gloaming.terminal import progress_line, warn_of_placeholders

HELP = "draw a world as a picture, or its day as an animation"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="default: the sample")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT", help="a .png, .jpg or .webp"
    )
    when = parser.add_mutually_exclusive_group()
    when.add_argument("--time", help="such as 17:30, 5:30pm or 17.5 (default: noon)")
    when.add_argument("--sun", type=_numbers(2), metavar="AZ,EL", help="azimuth and elevation")
    when.add_argument(
        "--day", nargs="?", type=int, const=96, metavar="FRAMES", help="a .webp, .gif or .png loop"
    )
    parser.add_argument("--region", type=_numbers(4), metavar="X,Y,W,H", help="default: all")
    parser.add_argument("--zoom", type=float, default=1.0, metavar="Z")
    parser.add_argument(
        "--show",
        default="lit",
        metavar="PASS",
        help="lit (default), albedo, shadow, height, lamps or shadowmap",
    )
    # So that argparse takes `--region -64,-64,512,512` for a value and not an option.
    parser._negative_number_matcher = re.compile(r"-\.?\d")


def run(arguments: Namespace) -> int:
    import resources
    from editor.formats.picture import write_day, write_picture
    from editor.formats.world_file import read_world

    world = read_world(arguments.file or resources.DEFAULT_SAMPLE)
    view = world, arguments.output, arguments.region, arguments.zoom
    with progress_line(arguments.output.name) as progress:
        if arguments.day is not None:
            write_day(*view, arguments.day, progress, arguments.show)
        else:
            write_picture(*view, arguments.time, arguments.sun, arguments.show, progress)
    warn_of_placeholders(world.art.missing.values())
    return 0


def _numbers(count: int) -> Callable[[str], tuple[float, ...]]:
    def numbers(text: str) -> tuple[float, ...]:
        values = tuple(map(float, text.replace(",", " ").split()))
        if len(values) != count:
            raise ArgumentTypeError(f"expected {count} numbers with commas between, got {text!r}")
        return values

    return numbers
