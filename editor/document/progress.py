"""How long jobs report, and are stopped."""

from collections.abc import Callable

# Called with the fraction done. It cancels the job by raising Cancelled.
Progress = Callable[[float], None]


class Cancelled(Exception):
    pass


def silently(fraction: float) -> None:
    pass


def part_of(progress: Progress, start: float, stop: float) -> Progress:
    """For one stage of a job, which takes it from `start` to `stop`."""
    return lambda fraction: progress(start + (stop - start) * fraction)


def share(progress: Progress, part: int, parts: int) -> Progress:
    """For one of several equal stages."""
    return part_of(progress, part / parts, (part + 1) / parts)
