"""How mixed a node's classes are, and how much every possible cut would unmix them.

A cut's *gain* is n I(node) − nₗ I(left) − nᵣ I(right), for an impurity I. The gain functions take
``labels`` of shape (d, n), whose row j lists the node's classes in the order of feature j, and
``counts``, the size of each class. Entry (j, i) of the result is for the cut after place i in
row j. A running sum counts what is left of every cut at once.

To score several nodes together, lay them end to end along the rows, and give ``counts`` a row for
each. The entry between two nodes is 0.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.trees.level import Level
from mlcourse.validation import Array, check_numbers

Gains = Callable[[Array, ArrayLike], Array]

FEW_CLASSES = 4
"""Up to this many, a running sum for each class is the quickest way to the Gini gains."""


def gini(counts: ArrayLike) -> Array:
    """Return Σ pₖ(1 − pₖ): the chance that two draws from the node differ in class.

    >>> gini([[4, 0], [3, 1], [2, 2]])
    array([0.   , 0.375, 0.5  ])
    """
    p = _shares(counts)
    impurity: Array = (p * (1 - p)).sum(axis=-1)
    return impurity


def entropy(counts: ArrayLike) -> Array:
    """Return −Σ pₖ log₂ pₖ: the bits that it takes to tell an example's class.

    >>> entropy([[4, 0], [3, 1], [2, 2]]).round(3)
    array([0.   , 0.811, 1.   ])
    """
    impurity: Array = 0 - _x_log_x(_shares(counts)).sum(axis=-1)
    return impurity


def gini_gains(labels: Array, counts: ArrayLike) -> Array:
    """Return Σₖ (n lₖ − nₗ cₖ)² / (n nₗ nᵣ), where lₖ of class k's cₖ examples go left.

    That is the gain, rearranged: it grows as a class goes left more, or less, than its share.

    >>> gini_gains(np.array([[0, 0, 1, 1]]), [2, 2]).round(3)
    array([[0.667, 2.   , 0.667]])
    """
    level = Level(counts)
    classes = level.counts.shape[1]
    if classes > FEW_CLASSES:
        return _gini_gains_of_many(labels, level)

    def excess(k: int) -> Array:
        """Return eₖ = n lₖ − nₗ cₖ. It is 0 at the end of a node, so the next one starts afresh."""
        steps = np.multiply(labels == k, level.n, dtype=np.int64)
        steps -= level.spread(level.counts[:, k])
        return np.add.accumulate(steps, axis=1, out=steps).astype(float)

    # The eₖ sum to 0, so ½ Σₖ eₖ² is the sum of eₖ (e₀ + … + eₖ), in which the last class adds 0.
    so_far = excess(0)
    gains = so_far * so_far
    for own in map(excess, range(1, classes - 1)):
        so_far += own
        gains += own * so_far
    gains /= level.n / 2 * level.n_left * level.n_right
    return gains[:, :-1]


def _gini_gains_of_many(labels: Array, level: Level) -> Array:
    """Return the same gains as Σₖ (lₖ² / nₗ + rₖ² / nᵣ − cₖ² / n), with no pass for each class.

    An example that joins m others of its class raises Σₖ lₖ² by (m + 1)² − m² = 2m + 1. In the same
    way, as it leaves the c − m on the right, it lowers Σₖ rₖ² by 2(c − m) − 1.
    """
    places, m, c = level.by_class(labels)
    left, right = _put(2 * m + 1, places), _put(1 - 2 * (c - m), places)
    totals = np.square(level.counts, dtype=np.int64).sum(axis=1)
    left[:, level.starts[1:]] -= totals[:-1]  # each node starts with nothing on the left
    right[:, level.starts] += totals  # and everything on the right
    gains: Array = left.cumsum(axis=1, out=left) / level.n_left.astype(float)
    gains += right.cumsum(axis=1, out=right) / level.n_right.astype(float)
    gains -= level.spread(totals / level.sizes)
    return gains[:, :-1]


def entropy_gains(labels: Array, counts: ArrayLike) -> Array:
    """Return the gains, from n × entropy = n log₂ n − Σₖ cₖ log₂ cₖ on each side.

    An example that crosses the cut changes only its own class's term. The running sum of those
    changes is kept in whole numbers of a tiny unit, so that rounding does not build up along it.

    >>> entropy_gains(np.array([[0, 0, 1, 1]]), [2, 2]).round(3)
    array([[1.245, 4.   , 1.245]])
    """
    level = Level(counts)
    table = _x_log_x(np.arange(level.sizes.max() + 1.0))

    def parting(c: Array, left: Array) -> Array:
        """Return how far c log₂ c falls when c is parted into left and c − left: at most c."""
        fall: Array = table[c] - (table[left] + table[c - left])
        return fall

    places, m, c = level.by_class(labels)
    unit = level.n / 2.0**60
    before, after = ((parting(c, left) / unit[places[0]]).astype(np.int64) for left in (m, m + 1))
    changes = _put(after - before, places)
    gains: Array = parting(level.n, level.n_left) - changes.cumsum(axis=1, out=changes) * unit
    return gains[:, :-1]


def _put(steps: Array, places: Array) -> Array:
    """Return whole numbers that were worked out in the order of ``by_class``, each in its place."""
    result = np.empty(places.shape, dtype=np.int64)
    result.ravel()[places] = steps
    return result


def _x_log_x(x: Array) -> Array:
    product: Array = x * np.log2(np.where(x > 0, x, 1))
    return product


def _shares(counts: ArrayLike) -> Array:
    counts = np.atleast_1d(check_numbers("counts", counts))
    totals = counts.sum(axis=-1, keepdims=True)
    if not totals.all() or counts.min() < 0:
        raise ValueError("counts must give each class's size: none negative, and not all 0.")
    shares: Array = counts / totals
    return shares
