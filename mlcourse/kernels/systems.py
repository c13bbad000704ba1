"""Two ways to solve kernel ridge regression's (K + λI) a = y where Cholesky's method will not do.

The one that takes a matrix reads only its lower triangle.
"""

import numpy as np

from mlcourse.exceptions import warn
from mlcourse.kernels.cholesky import EPSILON
from mlcourse.parameters import check_memory
from mlcourse.validation import Array


def solve_by_eigenvalues(K: Array, y: Array, alpha: float) -> Array:
    """Return the shortest least-squares solution, leaving out directions that are only rounding."""
    mend = "Raise alpha, or use fewer rows."
    check_memory(f"Solving {len(K):,} singular equations", 4 * K.size, mend)
    eigenvalues, vectors = np.linalg.eigh(K)
    noise = 10 * EPSILON * np.abs(eigenvalues).max()
    # A direction that K sends to 0 has no effect on any prediction, whatever its weight.
    kept = (np.abs(eigenvalues) > noise) & (np.abs(eigenvalues + alpha) > noise)
    a: Array = (vectors[:, kept] / (eigenvalues[kept] + alpha)) @ (vectors[:, kept].T @ y)
    if alpha <= noise and np.abs(vectors[:, ~kept].T @ y).max(initial=0) > 1e-6 * np.abs(y).max():
        warn(
            f"The Gram matrix is singular, and alpha={alpha} is too small beside it to matter, so "
            "this is a least-squares solution. Raise alpha, or standardise the features.",
            UserWarning,
        )
    return a


def ridge_on_features(features: Array, y: Array, alpha: float) -> tuple[Array, Array]:
    """Return ridge regression's weights w, and the dual weights a for which w = Φᵀa."""
    if alpha == 0:
        inverse = np.linalg.pinv(features, rtol=max(features.shape) * EPSILON)
        return inverse @ y, inverse.T @ (inverse @ y)
    count = features.shape[1]
    rows = np.vstack([features, np.sqrt(alpha) * np.eye(count)])  # the penalty, as more examples
    targets = np.concatenate([y, np.zeros((count, *y.shape[1:]))])
    sizes = np.abs(rows).max(axis=0)  # so that the features' units cost no digits
    w = (np.linalg.lstsq(rows / sizes, targets, rcond=10 * EPSILON)[0].T / sizes).T
    return w, (y - features @ w) / alpha
