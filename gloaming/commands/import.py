"""gloaming import"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gloaming.terminal import progress_line

HELP = "make a world from a Tiled map, or bring one up to date with its map"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("map", type=Path, metavar="MAP", help="a .tmx, .tmj or .json map")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help="the world. One made from this map keeps its Stand up rules and its lighting; "
        "any other file is first copied to FILE.bak",
    )
    parser.add_argument(
        "--stand-up", action="store_true", help="stand up every likely tree, house and fence"
    )


def run(arguments: Namespace) -> int:
    from contextlib import suppress

    from editor.document.errors import Error
    from editor.formats.atomic import replacing
    from editor.formats.registry import import_again, import_map
    from editor.formats.world_file import read_world, write_world

    source, output = arguments.map, arguments.output
    if source.resolve() == output.resolve():
        raise Error(f"{output}: the world would replace its own map")
    world = None
    with suppress(Error):
        world = read_world(output)
    with progress_line(source.name) as progress:
        if world and world.source and Path(world.source.map).resolve() == source.resolve():
            import_again(world, progress=progress)
            replaces_other = False
        else:
            world, replaces_other = import_map(source, progress=progress), output.is_file()
    if replaces_other:
        with replacing(f"{output}.bak") as backup:
            backup.write(output.read_bytes())
        print(f"{output} was not made from this map: kept as {output}.bak", file=sys.stderr)
    if arguments.stand_up:
        print(f"Stood up {len(world.stand_up_all()):,} objects.")
    write_world(world, output)
    assert world.source
    for note in world.source.notes:
        print(note, file=sys.stderr)
    return 0
