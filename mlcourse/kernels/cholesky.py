"""Cholesky's method for a positive definite M, of which only the lower triangle is read.

NumPy's own solver would copy M and ignore its symmetry, which doubles both memory and time. Here
nearly all the work is in matrix products, the quickest thing that NumPy does.
"""

from functools import cache

import numpy as np

from mlcourse.validation import Array

EPSILON = float(np.finfo(float).eps)

STRIP, BLOCK = 256, 32
"""Rows are updated in strips, since large products are quick, and then finished in small blocks."""


class Cholesky:
    """M = LᵀL, where L is triangular by blocks. It is found from the bottom up, and overwrites M.

    This raises ``LinAlgError`` unless M is clearly positive definite.

    >>> Cholesky(np.array([[2.0, 0], [1, 2]])).solve(np.array([4.0, 5])).round(6)
    array([1., 2.])
    """

    def __init__(self, M: Array) -> None:
        noise = 100 * len(M) * EPSILON * M.diagonal()
        self.blocks: list[tuple[int, int, Array, Array]] = []
        for top, bottom in _upwards(0, len(M), STRIP):
            if bottom < len(M):
                M[top:bottom, :bottom] -= M[bottom:, top:bottom].T @ M[bottom:, :bottom]
            for start, end in _upwards(top, bottom, BLOCK):
                rows = M[start:end, :end] - M[end:bottom, start:end].T @ M[end:bottom, :end]
                inverse = _inverse_factor(rows[:, start:], noise[start:end])
                left = np.matmul(inverse, rows[:, :start], out=M[start:end, :start])
                self.blocks.append((start, end, left, inverse))

    def solve(self, y: Array) -> Array:
        """Return M⁻¹y, by solving Lᵀz = y and then La = z."""
        a = y.copy()
        for start, end, left, inverse in self.blocks:
            a[start:end] = z = inverse @ a[start:end]
            a[:start] -= left.T @ z
        for start, end, left, inverse in reversed(self.blocks):
            a[start:end] = inverse.T @ (a[start:end] - left @ a[:start])
        return a


@np.errstate(over="ignore", invalid="ignore")  # then the steps never settle
def solve_by_refinement(M: Array, y: Array, condition: float) -> Array:
    """Return M⁻¹y, given a bound on M's condition number; or raise ``LinAlgError``.

    Factoring M in single precision takes half the time, and gives a few correct digits. Solving
    again for what that misses, measured in double precision, adds as many more. It stops when a
    step is no larger than double precision's own error, so the answer is as good as that one.
    """
    scale, single = M.diagonal().max(), np.zeros(M.shape, np.float32)
    for start, end in _upwards(0, len(M), BLOCK):
        # The 1e-10 is too small to matter, and keeps products from underflowing, which is slow.
        single[start:end, :end] = M[start:end, :end] * (1 / scale) + 1e-10
    rough, a, missed = Cholesky(single), np.zeros_like(y), y
    for _ in range(10):
        size = np.abs(missed).max(axis=0) + np.finfo(float).tiny
        step = rough.solve((missed / size).astype(np.float32)) * (size / scale)
        a += step
        if (np.abs(step).max(axis=0) - EPSILON * condition * np.abs(a).max(axis=0) <= 0).all():
            return a
        missed = y - _symmetric_times(M, a)
    raise np.linalg.LinAlgError("The matrix is too ill conditioned for single precision.")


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
    return np.kron([[0, 1], [1, 1e150]], np.eye(k))


def _symmetric_times(M: Array, a: Array) -> Array:
    """Return Ma."""
    product = np.zeros_like(a)
    for start, end in _upwards(0, len(M), STRIP // 2):
        left, corner = M[start:end, :start], M[start:end, start:end]
        corner = np.where(np.tri(end - start, dtype=bool), corner, corner.T)
        product[start:end] += left @ a[:start] + corner @ a[start:end]
        product[:start] += left.T @ a[start:end]
    return product


def _upwards(top: int, bottom: int, height: int) -> list[tuple[int, int]]:
    """Split the rows from top to bottom into ranges of at most that height, the last first."""
    return [(start, min(start + height, bottom)) for start in range(top, bottom, height)][::-1]
