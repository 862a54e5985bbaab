"""The operations on arrays of indices that numpy lacks, or is slow at."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from renderer.model.arrays import Array, opaque

_BLOCK = 8192


def distinct(values: Array) -> Array:
    """As `np.unique`, whose hash table takes a hundred times as long on a million ids."""
    ordered = np.sort(values)
    first = np.ones(len(ordered), bool)
    first[1:] = ordered[1:] != ordered[:-1]
    return np.asarray(ordered[first])


def among(values: ArrayLike, pool: ArrayLike) -> Array:
    """As `np.isin` for ids, without its call of `np.unique`."""
    ids = np.asarray(values, np.int64)
    if not len(ids):
        return np.zeros(0, bool)
    return np.asarray(places_in(np.sort(np.asarray(pool, np.int64)), ids) >= 0)


def places_in(ordered: Array, values: Array) -> Array:
    """Each value's index in a sorted array, or -1."""
    places = np.full(len(values), -1)
    if len(ordered):
        rising = np.argsort(values)  # Searches in order stay in the processor's cache.
        wanted = values[rising]
        found = np.minimum(ordered.searchsorted(wanted), len(ordered) - 1)
        places[rising] = np.where(ordered[found] == wanted, found, -1)
    return places


def merged(keys: Array, values: Array, new_keys: Array, new_values: Array) -> tuple[Array, Array]:
    """Sorted keys and their values, with more of both put in their places."""
    order = np.argsort(new_keys)
    new_keys, new_values = new_keys[order], new_values[order]
    if not len(keys):
        return new_keys, new_values
    places = keys.searchsorted(new_keys)
    return np.insert(keys, places, new_keys), np.insert(values, places, new_values)


def in_blocks(rows: Array, size: int = _BLOCK) -> Iterator[Array]:
    """Parts that stay in the processor's cache while one column after another is read."""
    return (rows[start : start + size] for start in range(0, len(rows), size))


def take_rows(rows: Array, which: Array) -> Array:
    """As `rows[which]`."""
    return opaque(rows)[which].view(rows.dtype)


def copy_rows(rows: Array) -> Array:
    return opaque(rows).copy().view(rows.dtype)


def runs(starts: Array, counts: Array, step: int = 1) -> Array:
    """Ranges of `counts` values from each of `starts`, end to end."""
    ends = np.cumsum(counts) * step
    values: Array = np.repeat(starts - ends + counts * step, counts)
    values += np.arange(0, len(values) * step, step)
    return values


def ranges(starts: Array, stops: Array) -> tuple[Array, Array]:
    """Every number in each of many ranges, with the index of its range first."""
    counts = stops - starts
    return np.repeat(np.arange(len(counts)), counts), runs(starts, counts)


def components(count: int, first: Array, second: Array) -> Array:
    """For each of `count` nodes, the least that the links from `first` to `second` join it to."""
    root = np.arange(count, dtype=first.dtype)
    while (apart := root[first] != root[second]).any():
        first, second = root[first[apart]], root[second[apart]]
        np.minimum.at(root, np.maximum(first, second), np.minimum(first, second))
        while not np.array_equal(root, higher := root[root]):
            root = higher
    return root
