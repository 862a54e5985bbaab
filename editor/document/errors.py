"""The one exception that users meet."""


class Error(Exception):
    """Bad input, or a file that cannot be read or written. The message names the cause."""
