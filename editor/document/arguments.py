"""Checks of the arrays and lists that scripts pass. `fields.checked` takes all other values."""

import os
from collections.abc import Iterator, Mapping, Set

import numpy as np

from editor.document.errors import Error
from editor.document.fields import Name, checked
from renderer.model.arrays import Array

PathLike = str | os.PathLike[str]

# A line may come in from much farther out than anything can stand. Doubles still hold a thousandth
# of a pixel here.
_FARTHEST = 10**12


def numbers(value: object, what: str) -> Array:
    """An array of finite numbers, or an Error that names `what`."""
    try:
        array = np.asarray(list(value) if isinstance(value, Iterator | Set) else value)
    except ValueError:
        raise Error(f"{what}: expected rows of equal length") from None
    if array.dtype.kind not in "biuf" or not np.isfinite(array).all():
        shown = " ".join(f"{value!r:.60}".split())  # An array's rows come on lines of their own.
        raise Error(f"{what}: expected finite numbers, got {shown}")
    return array


def positions(value: object, what: str = "points", least: int = 0) -> Array:
    """An (n, 2) array of places on the ground, or an Error that names `what`."""
    array = numbers(value, what)
    if array.size and (array.ndim != 2 or array.shape[1] != 2):
        raise Error(f"{what}: expected an array of shape (n, 2), got {array.shape}")
    if array.size < 2 * least:
        raise Error(f"{what}: expected at least {least}, got {array.size // 2}")
    points = array.reshape(-1, 2).astype(float)
    if np.abs(points).max(initial=0) > _FARTHEST:
        raise Error(f"{what}: coordinates may be at most {_FARTHEST:,} from the corner")
    return points


def name_set(value: object, what: str) -> set[str]:
    """From one name, or from any collection of them."""
    if isinstance(value, str):
        value = [value]
    return checked(
        list(value) if isinstance(value, Iterator | Set | Mapping) else value, set[Name], what
    )
