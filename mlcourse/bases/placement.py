"""Where basis functions go: the range of the data, or the places that the caller gives."""

from typing import Any

import numpy as np

from mlcourse.validation import Array, check_numbers

LARGEST_VALUE = 1e300
"""Ranges are subtracted and doubled, which past this size could overflow."""


def extent(X: Array) -> tuple[Array, Array]:
    """Return each column's least and greatest value. A constant column gets a range around it.

    >>> extent(np.array([[1.0, 7], [3, 7]]))
    (array([1. , 6.5]), array([3. , 7.5]))
    """
    X = np.asfortranarray(X)  # a column is far quicker to search when it lies together in memory
    low, high = X.min(axis=0), X.max(axis=0)
    if max(high.max(), -low.min()) > LARGEST_VALUE:
        raise ValueError(f"X has values beyond ±{LARGEST_VALUE}. Rescale its columns.")
    padding = (low == high) * np.maximum(0.5, 1e-9 * np.abs(low))
    return low - padding, high + padding


def evenly(low: float, high: float, count: int) -> Array:
    """Return that many places from one end to the other, or the middle if there is only one."""
    return np.linspace(low, high, count) if count > 1 else np.array([(low + high) / 2])


def number_per_column(name: str, given: Any, d: int) -> Array:
    """Return a positive number for each of d columns, from one for all or one for each."""
    numbers = check_numbers(name, given)
    if numbers.shape not in ((), (d,)) or numbers.min() <= 0:
        raise ValueError(
            f"{name} must be a number above 0, or one for each of X's {d} columns; got {given!r}."
        )
    return np.full(d, numbers)


def list_per_column(name: str, given: Any, d: int) -> list[Array]:
    """Return a sorted list for each of d columns, from one for all or one for each.

    An (m, d) array has a list in each column, just as X has. Nested lists have one in each item.
    """
    if isinstance(given, list | tuple) and any(map(np.iterable, given)):
        lists = [check_numbers(name, item) for item in given]
    else:
        numbers = check_numbers(name, given)
        lists = list(numbers.T) if numbers.ndim == 2 else [numbers] * d
    if len(lists) != d or any(places.ndim != 1 or not places.size for places in lists):
        raise ValueError(
            f"{name} must be a list of numbers, or one such list for each of X's {d} columns; "
            f"got {given!r}."
        )
    return [np.sort(places) for places in lists]
