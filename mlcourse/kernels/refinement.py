"""A speed-up for a large, well-conditioned (K + λI) a = y: factor it in single precision.

That takes half the time, and gives a few correct digits. Solving again for what they miss, measured
in double precision, adds as many more. It stops when a step is no larger than double precision's
own error, so the answer is as good as that one. Half of K and the factor take the room of one K.
"""

import numpy as np

from mlcourse.kernels.cholesky import EPSILON, STRIP, Cholesky, ranges
from mlcourse.kernels.custom import Kernel
from mlcourse.kernels.functions import check_gram_size
from mlcourse.kernels.gram import kernel_matrix
from mlcourse.validation import Array

Strips = dict[tuple[int, int], Array]
"""Half of a symmetric K: for each range of rows, ``K[start:end, :end]``."""


def solve_by_refinement(kernel: Kernel, X: Array, y: Array, alpha: float) -> Array | None:
    """Return (K + λI)⁻¹y; or None, unless that can be done both quickly and accurately."""
    n = len(X)
    check_gram_size(n, n)
    if n < 900 + 50 * (y.size // n):  # each output's steps cost as much as they would save
        return None
    blocks = (X[start:end] for start, end in ranges(0, n, 64))
    trace = sum(float(kernel(block, block).trace()) for block in blocks) + n * alpha
    if not 0 < trace < 1e6 * alpha:  # the eigenvalues lie between λ and the trace
        return None
    strips = ranges(0, n, STRIP)
    K = {(start, end): kernel_matrix(kernel, X[start:end], X[:end]) for start, end in strips}
    try:
        return _refine(K, y, alpha, trace)
    except np.linalg.LinAlgError:  # k is not a kernel
        return None


@np.errstate(over="ignore", invalid="ignore")  # then the steps never settle
def _refine(K: Strips, y: Array, alpha: float, trace: float) -> Array | None:
    scale = trace / len(y)  # single precision has a small range, so keep every number near 1
    rough, a, missed = Cholesky(_single(K, len(y), alpha, scale)), np.zeros_like(y), y
    for _ in range(10):
        size = np.abs(missed).max(axis=0) + np.finfo(float).tiny
        step = rough.solve((missed / size).astype(np.float32)) * (size / scale)
        a += step
        rounding = EPSILON * trace / alpha * np.abs(a).max(axis=0)
        if np.isfinite(a).all() and (np.abs(step) <= rounding).all():
            return a
        missed = y - alpha * a - _times(K, a)
    return None


def _single(K: Strips, n: int, alpha: float, scale: float) -> Array:
    """Return the lower triangle of (K + λI) / scale, in single precision."""
    M = np.zeros((n, n), np.float32)
    for (start, end), strip in K.items():
        rows = np.multiply(strip, 1 / scale, out=M[start:end, :end])
        rows += 1e-10  # too small to matter, but it stops products underflowing, which is slow
    np.fill_diagonal(M, M.diagonal() + alpha / scale)
    return M


def _times(K: Strips, a: Array) -> Array:
    """Return Ka."""
    product = np.zeros_like(a)
    for (start, end), strip in K.items():
        product[start:end] = strip @ a[:end]
        product[:start] += strip[:, :start].T @ a[start:end]
    return product
