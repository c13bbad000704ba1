"""The search for a node's best question, of the form "is feature j at most t?"."""

from typing import NamedTuple

import numpy as np

from mlcourse.validation import Array

TIE = 1e-13
"""Gains closer than this, per example, differ by rounding alone."""


class Split(NamedTuple):
    """The ``n_left`` examples with x[feature] ≤ threshold go left."""

    gain: float
    feature: int
    threshold: float
    n_left: int


def best_split(values: Array, gains: Array, min_leaf: int = 1) -> Split | None:
    """Return the allowed cut of greatest gain, even if that is 0; or None if no cut is allowed.

    Row j of ``values`` is feature j, sorted, and ``gains`` scores the cut after each place. Of
    equal cuts, the first feature wins, and then the lowest threshold. The best cut of all is
    usually allowed, and then there is no need to ask which of the others are.

    >>> best_split(np.array([[1.0, 2.0, 2.0, 4.0]]), np.array([[0.5, 2.0, 1.0]]))
    Split(gain=1.0, feature=0, threshold=3.0, n_left=3)
    """
    n = values.shape[1]
    gain, j, i = first_best(gains)
    if values[j, i] == values[j, i + 1] or not min_leaf <= i + 1 <= n - min_leaf:
        allowed = values[:, :-1] < values[:, 1:]  # equal values stay together
        if min_leaf > 1:
            allowed[:, : min_leaf - 1] = allowed[:, max(n - min_leaf, 0) :] = False
        gain, j, i = first_best(np.where(allowed, gains, -np.inf))
    if gain == -np.inf:
        return None
    return Split(gain, j, midpoint(values.item(j, i), values.item(j, i + 1)), i + 1)


def first_best(gains: Array) -> tuple[float, int, int]:
    """Return the greatest gain, and the first row and place that have it, but for rounding."""
    flat, cuts = gains.ravel(), gains.shape[1]
    best = flat.item(flat.argmax())
    j, i = divmod(int((flat >= best - TIE * (cuts + 1)).argmax()), cuts)
    return best, j, i


def midpoint(low: float, high: float) -> float:
    """Return the t halfway between, with low ≤ t < high even for adjacent or enormous floats."""
    middle = low / 2 + high / 2
    return middle if low <= middle < high else low
