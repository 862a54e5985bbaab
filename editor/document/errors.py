"""The one exception that users meet."""

from collections.abc import Iterator
from contextlib import contextmanager


class Error(Exception):
    """Bad input, or a file that cannot be read or written. The message names the cause."""


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Says where the errors of a block arose."""
    try:
        yield
    except Error as error:
        raise Error(f"{place}: {error}") from None
