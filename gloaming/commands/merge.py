"""gloaming merge"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

HELP = "merge two versions of a world, as a git merge driver"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("base", type=Path, metavar="BASE", help="the version that both began from")
    parser.add_argument("ours", type=Path, metavar="OURS", help="replaced by the result")
    parser.add_argument("theirs", type=Path, metavar="THEIRS")
    parser.add_argument("--name", help="what to call the file in messages: git's %%P")


def run(arguments: Namespace) -> int:
    from editor.formats.merge import merge

    conflicts = merge(arguments.base, arguments.ours, arguments.theirs)
    for conflict in conflicts:
        print(f"{arguments.name or arguments.ours}: conflict: {conflict}", file=sys.stderr)
    return 1 if conflicts else 0
