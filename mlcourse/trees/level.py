"""Several nodes laid end to end, so that one NumPy call does the work of them all."""

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.validation import Array


class Level:
    """Where each node lies along a row, given the size of each class at each node.

    ``n``, ``n_left`` and ``n_right`` have an entry for each place: the size of its node, and of the
    two sides of a cut made after it. So that it can divide, ``n_right`` is never less than 1.

    >>> level = Level([[1, 1], [2, 1]])
    >>> level.starts, level.n, level.n_left, level.n_right
    (array([0, 2]), array([2, 2, 3, 3, 3]), array([1, 2, 1, 2, 3]), array([1, 1, 2, 1, 1]))
    """

    def __init__(self, counts: ArrayLike) -> None:
        self.counts = np.array(counts, dtype=np.intp, ndmin=2)
        self.sizes = self.counts.sum(axis=1)
        self.starts = np.add.accumulate(self.sizes) - self.sizes
        self.n = self.spread(self.sizes)
        self.n_left = np.arange(1, len(self.n) + 1) - self.spread(self.starts)
        self.n_right = np.maximum(self.n - self.n_left, 1)

    def spread(self, values: Array) -> Array:
        """Given a value for each node, return it at each of the node's places."""
        return values.repeat(self.sizes)

    def by_class(self, labels: Array) -> tuple[Array, Array, Array]:
        """Sort each row by class, keeping the order within a class; return places, m and c.

        The example at ``places[j, i]`` in ``labels.ravel()`` follows ``m[i]`` others of its class
        in its node, which has ``c[i]`` of them in all. Every row holds the same examples, so m and
        c are the same for every row.

        >>> Level([2, 1]).by_class(np.array([[0, 1, 0]]))
        (array([[0, 2, 1]]), array([0, 1, 0]), array([2, 2, 1]))
        """
        small = labels.astype(np.min_scalar_type(self.counts.shape[1]), copy=False)
        places = small.argsort(axis=1, kind="stable")  # for small integers, in linear time
        places += np.arange(0, labels.size, len(self.n))[:, None]
        groups = self.counts.T.ravel()
        earlier = np.arange(len(self.n)) - (np.add.accumulate(groups) - groups).repeat(groups)
        return places, earlier, groups.repeat(groups)
