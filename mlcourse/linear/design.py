"""Coordinates in which training is accurate and small, and the way back from them."""

import numpy as np

from mlcourse.linear.problems import LinearMap, add_to_diagonal
from mlcourse.validation import Array

WELL_CONDITIONED = 1e7
"""While the mean ‖x‖² is under this many times l2, rounding cannot drown the penalty."""

LIFT = 1e-14
"""This share of its trace, added to a Gram matrix's diagonal, outweighs its rounding errors."""


class Design:
    """The rows (x, 1), moved and turned in ways that change neither the scores nor the penalty.

    The bias is not penalised, so it can absorb a shift of the data: centring costs nothing, and
    keeps data far from the origin from losing its digits. And ‖w‖² does not change under rotation,
    so when features outnumber examples, only the directions that the examples span are needed.
    Given a strong enough ``l2`` penalty, that rotation only saves time, so it is done only if it
    halves the columns; and the quick way, if that moves the weights by well under a share ``tol``.

    With no intercept, the last column holds 0s in place of 1s.
    """

    def __init__(
        self, X: Array, fit_intercept: bool, rotate: bool, l2: float = 0, tol: float = 0
    ) -> None:
        n, d = X.shape
        self.centre = _typical_row(X) if fit_intercept else np.zeros(d)
        self.turn_back: LinearMap = lambda w: w
        self.rows = np.empty((n, d + 1), order="F")
        columns = np.subtract(X.T, self.centre[:, None], out=self.rows.T[:-1])
        if rotate and d > n:
            square = np.vdot(columns, columns) / n
            delicate = square >= WELL_CONDITIONED * l2
            if delicate or d > 2 * n:
                quick = not delicate and 10 * LIFT * square < tol * l2
                turned, self.turn_back = (turn_by_gram if quick else turn_by_svd)(columns.T)
                self.rows = np.column_stack([turned, np.empty(n)])
        self.rows[:, -1] = fit_intercept

    def restore(self, thetas: Array) -> Array:
        """Return the rows (w, b) that give X the scores that ``thetas`` give these rows."""
        w = self.turn_back(thetas[:, :-1])
        return np.concatenate([w, thetas[:, -1:] - w.dot(self.centre)[:, None]], axis=1)


def turn_by_svd(X: Array) -> tuple[Array, LinearMap]:
    """Return X's rows on axes that span them, and the function that takes weights back."""
    left, lengths, axes = np.linalg.svd(X, full_matrices=False)
    spanned = lengths > 1e-15 * lengths[0]
    return (left * lengths)[:, spanned], lambda w: w @ axes[spanned]


def turn_by_gram(X: Array) -> tuple[Array, LinearMap]:
    """Do the same several times faster, but keep only half of the digits.

    If XXᵀ = LLᵀ, then L's rows have the lengths and angles of X's, so they are X's rows, turned.
    """
    gram = X @ X.T
    L = np.linalg.cholesky(add_to_diagonal(gram, LIFT * gram.trace() + 1e-250))
    return L, lambda w: np.linalg.solve(L.T, w.T).T @ X


def _typical_row(X: Array) -> Array:
    """Return the medians of a hundred rows or so; one far outlier would drag the mean away."""
    sample = np.sort(X[:: 1 + len(X) // 100], axis=0)
    median: Array = sample[len(sample) // 2]
    return median
