"""gloaming check"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

HELP = "list every problem in a world file, and salvage what is sound"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "-o", "--salvage", type=Path, metavar="NEW.world", help="write what is sound to a new file"
    )


def run(arguments: Namespace) -> int:
    from editor.formats.check import check

    problems = check(arguments.file, arguments.salvage)
    for problem in problems:
        print(*problem.splitlines(), file=sys.stderr)
    if not problems:
        print(f"{arguments.file}: no problems")
    if arguments.salvage:
        print(f"{arguments.salvage}: written")
    return 1 if problems else 0
