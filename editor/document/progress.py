"""How long jobs report, and are stopped."""

from collections.abc import Callable

# Called with the fraction done. It cancels the job by raising Cancelled.
Progress = Callable[[float], None]


class Cancelled(Exception):
    pass


def silently(fraction: float) -> None:
    pass
