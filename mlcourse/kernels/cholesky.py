"""Cholesky's method for a positive definite M, of which only the lower triangle is read.

NumPy's own solver would copy M and ignore its symmetry, which doubles both memory and time. Here
nearly all the work is in matrix products, the quickest thing that NumPy does.
"""

from functools import cache

import numpy as np

from mlcourse.validation import Array

EPSILON = float(np.finfo(float).eps)

STRIP, BLOCK = 256, 32
"""Columns are updated in strips, since large products are quick, then finished in small blocks."""


class Cholesky:
    """M = LLᵀ, where L is lower triangular. It is found from left to right, and overwrites M.

    This raises ``LinAlgError`` unless M is clearly positive definite.

    >>> Cholesky(np.array([[2.0, 0], [1, 2]])).solve(np.array([4.0, 5])).round(6)
    array([1., 2.])
    """

    def __init__(self, M: Array) -> None:
        n = len(M)
        noise = 100 * n * EPSILON * M.diagonal()
        self.blocks: list[tuple[int, int, Array, Array]] = []
        for first, last in ranges(0, n, STRIP if n > 2 * STRIP else n):
            if first:
                M[first:, first:last] -= M[first:, :first] @ M[first:last, :first].T
            for start, end in ranges(first, last, BLOCK):
                done = M[start:, first:start]
                columns = M[start:, start:end] - done @ done[: end - start].T
                inverse = _inverse_factor(columns[: end - start], noise[start:end])
                np.matmul(columns[end - start :], inverse.T, out=M[end:, start:end])
                self.blocks.append((start, end, M[start:end, :start], inverse))

    def solve(self, y: Array) -> Array:
        """Return M⁻¹y, by solving Lz = y and then Lᵀa = z."""
        a = y.copy()
        for start, end, left, inverse in self.blocks:
            a[start:end] = inverse @ (a[start:end] - left @ a[:start])
        for start, end, left, inverse in reversed(self.blocks):
            a[start:end] = found = inverse.T @ a[start:end]
            a[:start] -= left.T @ found
        return a


def _inverse_factor(A: Array, noise: Array) -> Array:
    """Return C⁻¹, where A = CCᵀ, if each squared diagonal entry of C is above its ``noise``.

    NumPy cannot invert a triangle quickly. But for any large enough h, the Cholesky factor of
    [[A, I], [I, hI]] has C at the top left and the transpose of C⁻¹ beneath.
    """
    k = len(A)
    bordered = _border(k).copy()
    bordered[:k, :k] = A
    factor = np.linalg.cholesky(bordered)
    if (factor.diagonal()[:k] ** 2 <= noise).any():
        raise np.linalg.LinAlgError("The matrix is singular but for rounding.")
    return factor[k:, :k].T.astype(A.dtype)


@cache
def _border(k: int) -> Array:
    """Return [[0, I], [I, hI]], in blocks of k × k."""
    return np.kron([[0, 1], [1, 1e150]], np.eye(k))


def ranges(first: int, last: int, size: int) -> list[tuple[int, int]]:
    """Split the indices from first to last into ranges of at most that size."""
    return [(start, min(start + size, last)) for start in range(first, last, size)]
