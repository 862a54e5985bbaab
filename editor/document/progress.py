"""How long jobs report, and are stopped."""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

T = TypeVar("T")

# Called with the fraction done. It cancels the job by raising Cancelled.
Progress = Callable[[float], None]

# Work that goes a part at a time, as it is read. It may yield the fraction that is done.
Parts = Generator[Any, None, T]


class Cancelled(Exception):
    pass


def silently(fraction: float) -> None:
    pass


def finish(parts: Parts[T], progress: Progress = silently) -> T:
    try:
        while True:
            progress(next(parts) or 0)
    except StopIteration as end:
        result: T = end.value
        return result


def part_of(progress: Progress, start: float, stop: float) -> Progress:
    """For one stage of a job, which takes it from `start` to `stop`."""
    return lambda fraction: progress(start + (stop - start) * fraction)


def share(progress: Progress, part: int, parts: int) -> Progress:
    """For one of several equal stages."""
    return part_of(progress, part / parts, (part + 1) / parts)
