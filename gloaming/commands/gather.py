"""gloaming gather"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

HELP = "copy a world and its art into one folder, to send"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="DIR", help="a new or empty folder"
    )


def run(arguments: Namespace) -> int:
    from editor.formats.gather import gather
    from editor.formats.world_file import read_world

    left_out = gather(read_world(arguments.file), arguments.output, arguments.file.stem)
    for cause in left_out:
        print(f"{arguments.file}: left out:", *cause.splitlines(), file=sys.stderr)
    return 1 if left_out else 0
