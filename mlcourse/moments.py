"""The mean and standard deviation of each column, for numbers of any size and any closeness."""

from typing import NamedTuple

import numpy as np

from mlcourse.validation import Array


class Moments(NamedTuple):
    """Each column's mean, what rounding took from that mean, and its standard deviation."""

    mean: Array
    remainder: Array  # the mean of two adjacent floats is not itself a float
    spread: Array


@np.errstate(over="ignore", under="ignore", invalid="ignore")
def moments(X: Array) -> Moments:
    """Return the moments of X's columns. A constant column's spread is exactly 0.

    >>> moments(np.array([[1, 0.1, -1e300], [5, 0.1, 1e300]])).spread.tolist()
    [2.0, 0.0, 1e+300]
    """
    found = _two_passes(X)
    safe = (found.spread > 1e-140) & (found.spread < 1e140)
    if safe.all():
        return found
    columns = X[:, ~safe]
    if (columns != columns[0]).any():  # squares may have left the range of floats, so change units
        _, power = np.frexp(np.abs(columns).max(axis=0))
        for moment, again in zip(found, _two_passes(np.ldexp(columns, -power)), strict=True):
            moment[~safe] = np.ldexp(again, power)
    return found


def _two_passes(X: Array) -> Moments:
    """Measure from the first row, so that data far from the origin keeps its digits."""
    n, first = float(len(X)), X[0]
    deviations = X - first
    offset = np.ones(len(X)).dot(deviations) / n
    deviations -= offset
    variance = np.einsum("ij,ij->j", deviations, deviations) / n
    mean = first + offset
    return Moments(mean, offset - (mean - first), np.sqrt(variance))


def standardise(X: Array, mean: Array, remainder: Array, spread: Array) -> Array:
    """Return (x − mean) / spread."""
    if spread.max(initial=0) > 1e290:  # x − mean could overflow, but half of it cannot
        half = np.where(spread > 1e290, 0.5, 1.0)
        X, mean, remainder, spread = X * half, mean * half, remainder * half, spread * half
    Z: Array = X - mean
    Z -= remainder
    Z /= spread
    return Z
