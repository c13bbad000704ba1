"""Kernel matrices, built and used a tile at a time so that the work stays in the cache."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.kernels.custom import Function, Kernel, as_kernel
from mlcourse.kernels.functions import check_gram_size, check_pair
from mlcourse.kernels.lifted import lift
from mlcourse.validation import Array

TILE = 2**17
"""How many kernel values are computed at once, in a matrix too large for the cache."""

CACHE = 25_000_000
"""The most float64 values that a ``Gram`` keeps: 200 MB, which is all of K up to 5,000 rows."""

SMALL = 512
"""Up to this many rows, a ``Gram`` is computed whole, at once."""

ALL = slice(None)


def gram_matrix(kernel: Function, A: ArrayLike, B: ArrayLike | None = None) -> Array:
    """Return the matrix of k(a, b), for a function of two vectors or of two matrices.

    >>> gram_matrix(lambda x, z: (1 + x @ z) ** 2, [[1, 0], [1, 2]])
    array([[ 4.,  4.],
           [ 4., 36.]])
    """
    if not callable(kernel):
        raise TypeError(f"kernel must be a function, such as rbf_kernel; got {kernel!r}.")
    A, B = check_pair(A, B)
    return kernel_matrix(as_kernel(kernel, A, B), A, B)


def kernel_matrix(kernel: Kernel, A: Array, B: Array) -> Array:
    """Return kernel(A, B), with no other large array made on the way."""
    if len(A) * len(B) <= 8 * TILE:
        return kernel(A, B)
    check_gram_size(len(A), len(B))
    K = np.empty((len(A), len(B)), A.dtype)
    for rows, columns in _tiles(len(A), len(B)):
        K[rows, columns] = kernel(A[rows], B[columns])
    return K


def lower_gram(kernel: Kernel, X: Array) -> Array:
    """Return X's Gram matrix on and below its diagonal: all that a symmetric solver reads."""
    check_gram_size(len(X), len(X))
    K = np.zeros((len(X), len(X)))
    for rows, columns in _tiles(len(X), len(X)):
        columns = slice(columns.start, min(columns.stop, rows.stop))
        if columns.start < columns.stop:
            K[rows, columns] = kernel(X[rows], X[columns])
    return K


def kernel_times(kernel: Kernel, A: Array, B: Array, weights: Array) -> Array:
    """Return kernel(A, B) @ weights, without ever holding the whole matrix."""
    sums = np.zeros((len(A), *weights.shape[1:]))
    for rows, columns in _tiles(len(A), len(B)):
        sums[rows] += kernel(A[rows], B[columns]) @ weights[columns]
    return sums


def _tiles(n: int, m: int) -> Iterator[tuple[slice, slice]]:
    width = max(1, min(m, max(512, TILE // max(n, 1))))
    height = TILE // width
    for top in range(0, n, height):
        for left in range(0, m, width):
            yield slice(top, top + height), slice(left, left + width)


class RowsOnDemand(dict[int, Array]):
    """Stands in for X's Gram matrix K where only single rows K[i] are read, and perhaps few.

    A row alone costs many times its share of the whole matrix. So the whole is computed instead if
    it is small, or once the rows asked for have cost about as much.
    """

    def __init__(self, kernel: Kernel, X: Array) -> None:
        check_gram_size(len(X), len(X))
        self.kernel, self.X = kernel, X

    def __missing__(self, i: int) -> Array:
        if len(self) < len(self.X) / (8 + self.X.shape[1] / 2) and len(self.X) ** 2 > CACHE:
            self[i] = self.kernel(self.X, self.X[i : i + 1])[:, 0]
        else:
            self.update(enumerate(kernel_matrix(self.kernel, self.X, self.X)))
        return self[i]


class Gram:
    """The Gram matrix of X: ``whole`` if it is small, and otherwise computed on demand.

    Storing a row costs as much as computing it. So rows are kept only once they must be coming up
    again, and only if there is room for them all.
    """

    def __init__(self, kernel: Kernel, X: Array) -> None:
        self.whole = kernel(X, X) if len(X) <= SMALL else None
        self.kernel, self.X = lift(kernel, X) if self.whole is None else (kernel, X)
        self.forget()

    def forget(self) -> None:
        """Drop the rows that have been kept."""
        self._known, self._requests = np.zeros(len(self.X), dtype=bool), 0
        self._rows: Array | None = None

    def block(self, rows: Array) -> Array:
        """Return the Gram matrix of some of the examples."""
        if self._rows is not None and self._known[rows].all():
            return np.asarray(self._rows.take(rows[:, None] * len(self.X) + rows))
        X = self.X[rows]
        return kernel_matrix(self.kernel, X, X)

    def combine(self, rows: Array, weights: Array) -> Array:
        """Return the weighted sum of some of the matrix's rows."""
        n, weights = len(self.X), weights.astype(self.X.dtype)
        self._requests += len(rows)
        if self._rows is None and self._requests > n and n * n * self.X.itemsize <= 8 * CACHE:
            self._rows = np.empty((n, n), self.X.dtype)
        if self._rows is None:
            return kernel_times(self.kernel, self.X, self.X[rows], weights)
        new = rows[~self._known[rows]]
        if len(new):
            self._rows[new], self._known[new] = (
                kernel_matrix(self.kernel, self.X[new], self.X),
                True,
            )
        total = np.zeros(len(self.X))
        for start in range(0, len(rows), 32):
            total += weights[start : start + 32] @ self._rows[rows[start : start + 32]]
        return total

    def row(self, i: int) -> Array:
        """Return one row, without keeping it."""
        if self.whole is not None:
            return np.asarray(self.whole[i])
        return self.kernel(self.X, self.X[i : i + 1])[:, 0]

    def times(self, weights: Array, rows: Array | slice = ALL) -> Array:
        """Return K[rows] @ weights, skipping the columns whose weight is 0, and keeping none."""
        if self.whole is not None:
            return np.asarray(self.whole[rows].dot(weights))
        X, used = self.X, weights != 0
        return kernel_times(self.kernel, X[rows], X[used], weights[used].astype(X.dtype))

    @cached_property
    def diagonal(self) -> Array:
        """k(x, x) for each example."""
        if self.whole is not None:
            return self.whole.diagonal().copy()
        blocks = (self.X[start : start + 64] for start in range(0, len(self.X), 64))
        return np.concatenate([self.kernel(X, X).diagonal().copy() for X in blocks])
