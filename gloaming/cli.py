"""The command line."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from editor.document.errors import Error

# Each is a module of gloaming.commands.
COMMANDS = ["render", "import", "export", "check", "merge", "gather"]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        if words and words[0] in COMMANDS:
            return _run_command(words[0], words[1:])
        return _run_editor(words)
    except Error as error:
        print("gloaming:", *str(error).splitlines(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _run_command(name: str, words: list[str]) -> int:
    command = import_module(f"gloaming.commands.{name}")
    parser = _Parser(prog=f"gloaming {name}", description=command.HELP)
    command.add_arguments(parser)
    return int(command.run(parser.parse_args(words)))


def _run_editor(words: list[str]) -> int:
    parser = _Parser(
        prog="gloaming",
        usage="gloaming [FILE]\n       gloaming COMMAND ...",
        description="A world editor for top-down 2D games, with live light and shadow.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        add_help=False,
    )
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a world or a Tiled map to edit"
    )
    parser.add_argument("-h", "--help", action="store_true", help="show this help")
    parser.add_argument("--version", action="store_true", help="show the version")
    arguments, extra = parser.parse_known_args(words)
    if arguments.help:
        print(parser.format_help(), "commands:", sep="\n")
        for name in COMMANDS:
            print(f"  {name:12}{import_module(f'gloaming.commands.{name}').HELP}")
        return 0
    if arguments.version:
        from importlib.metadata import version

        print("gloaming", version("gloaming"))
        return 0
    if arguments.file and not arguments.file.exists():
        nor = "" if arguments.file.suffix else f" or command (try {', '.join(COMMANDS)})"
        raise Error(f"{arguments.file}: no such file{nor}")
    if extra:
        parser.error(f"unrecognized arguments: {' '.join(extra)}")

    return _start_editor(arguments.file)


def _start_editor(path: Path | None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads spin, and it has no work.
    gc.disable()  # What start-up makes is there to stay. The window turns this on again.
    import_module("gloaming.heap").warm_heap()
    from editor.formats.opening import HeadStart
    from resources import DEFAULT_SAMPLE

    sys.setswitchinterval(3e-4)  # The reader needs Python's lock back after each call of numpy.
    begun = HeadStart(path or DEFAULT_SAMPLE)
    try:
        import_module("editor.view.viewer")  # Before PySide, whose hook slows every later import.
        from editor.ui import app

        return app.main(begun)
    finally:
        begun.cancel()
        gc.enable()
