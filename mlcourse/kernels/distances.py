"""The exponents −γ‖a − b‖² of the RBF kernel, by one matrix product, without losing digits.

The expansion ‖a − b‖² = ‖a‖² − 2a·b + ‖b‖² is quick, but far from the origin it subtracts huge and
nearly equal numbers. So the origin is moved into the data, and pairs that are still far from it but
close to each other are done again from their differences.
"""

import numpy as np

from mlcourse.validation import Array

FAR = 1e3
"""While γ‖a‖² is below this, the expansion is right to about twelve places."""

FEW_FEATURES = 4
"""With no more than this, doing every pair from its differences beats picking out the close."""

UNDERFLOW = 705
"""For every x above this, exp(−x) is under 1e-306 and about to underflow, and may be taken as 0."""


def rbf_exponents(A: Array, B: Array, gamma: float) -> Array:
    """Return −γ‖a − b‖² for every row a of A and b of B, accurately unless its exp is 0."""
    with np.errstate(over="ignore", invalid="ignore"):  # what overflows is far, and is done again
        a, b = A - B[0], B - B[0]
        a_sizes = gamma * np.einsum("ij,ij->i", a, a)
        b_sizes = gamma * np.einsum("ij,ij->i", b, b)
        far = not (a_sizes.max() <= FAR and b_sizes.max() < 1e300)
        if far and A.shape[1] <= FEW_FEATURES:
            return _from_differences(A, B, gamma)
        left, right = extended(2 * gamma * a, -a_sizes, 1.0), extended(b, 1.0, -b_sizes)
        exponents: Array = left @ right.T
        if far:
            _redo_close_pairs(exponents, A, B, gamma, a_sizes)
    if A is B:
        np.fill_diagonal(exponents, 0)
    if exponents.max() > 0:  # by rounding alone
        exponents[exponents > 0] = 0
    return exponents


def extended(X: Array, *columns: Array | float) -> Array:
    """Return X with more columns, so that a matrix product adds some more terms on its way."""
    rows = np.empty((len(X), X.shape[1] + len(columns)))
    rows[:, : X.shape[1]] = X
    for j, column in enumerate(columns, start=X.shape[1]):
        rows[:, j] = column
    return rows


def _from_differences(A: Array, B: Array, gamma: float) -> Array:
    """Return the exponents by their definition, one feature at a time."""
    total = np.zeros((len(A), len(B)))
    height = max(1, 2**14 // len(B))  # so that the differences stay in the cache
    for a, b in zip(A.T, B.T.copy(), strict=True):
        for top in range(0, len(A), height):
            total[top : top + height] += (a[top : top + height, None] - b) ** 2
    total *= -gamma
    return total


def _redo_close_pairs(exponents: Array, A: Array, B: Array, gamma: float, sizes: Array) -> None:
    """Recompute, in place, each exponent that allowing for rounding might not underflow."""
    rounding = 1e-14 * A.shape[1] * sizes
    height = max(1, 2**22 // B.size)  # so that the differences never take much memory
    for start in range(0, len(A), height):
        rows = slice(start, start + height)
        i, j = np.nonzero(~(exponents[rows] < -UNDERFLOW - rounding[rows, None]))
        differences = A[start + i] - B[j]
        exponents[start + i, j] = -gamma * np.einsum("ij,ij->i", differences, differences)
