"""Progress and warnings on standard error."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from editor.document.progress import Progress


@contextmanager
def progress_line(label: str) -> Iterator[Progress]:
    """A terminal gets one line, rewritten in place. A log gets a line every few seconds."""
    live = sys.stderr.isatty()
    last = time.monotonic()

    def report(fraction: float) -> None:
        nonlocal last
        if time.monotonic() - last >= (0.1 if live else 2):
            last = time.monotonic()
            print(f"{label}: {fraction:.0%}", end="\r" if live else "\n", file=sys.stderr)

    try:
        yield report
    finally:
        if live:
            print(" " * (len(label) + 6), end="\r", file=sys.stderr)


def warn_of_placeholders(causes: Iterable[str]) -> None:
    for cause in causes:
        print(f"gloaming: drew a placeholder for {cause}", file=sys.stderr)
