"""Choosing the prior's precision α and the noise's precision β to make the data most probable."""

import numpy as np

from mlcourse.regression.decomposition import Decomposition
from mlcourse.regression.squared import EPSILON
from mlcourse.validation import Array


def log_evidence(
    s: Array, along: Array, outside: float, n: int, log_alpha: Array, log_beta: Array
) -> Array:
    """Return ln p(y | α, β), the weights integrated out, for each pair of ln α and ln β.

    The parts of y ``along`` the columns of U are independent, with variance s²/α + 1/β. The rest of
    its n dimensions hold only noise, of variance 1/β, and their squares sum to ``outside``.
    """
    log_variances = np.logaddexp(2 * np.log(s) - log_alpha[:, None], -log_beta[:, None])
    misfit = np.exp(-log_variances) @ along**2 + np.exp(log_beta) * outside
    log_determinant = log_variances.sum(axis=1) - (n - len(s)) * log_beta
    evidence: Array = -(misfit + log_determinant + n * np.log(2 * np.pi)) / 2
    return evidence


def best_precisions(
    decomposition: Decomposition, y: Array, n: int, alpha: float | None, beta: float | None
) -> tuple[float, float]:
    """Return α and β, choosing whichever is None to maximise the evidence of n-dimensional y.

    The ratio α/β settles both, so the search is along a line: all of it coarsely, since there can
    be several peaks, and then ever more finely around the highest.
    """
    if alpha is not None and beta is not None:
        return alpha, beta
    if n == 0:
        raise ValueError("X has 1 sample, too few to estimate the noise. Set alpha and beta.")
    U, s, _ = decomposition
    along = y @ U
    rounding = max(EPSILON**2 * (y @ y or 1), 1e-280)  # even a perfect fit has this much noise
    outside = float(((y - U @ along) ** 2).sum() + rounding)

    def precisions(log_ratio: Array) -> tuple[Array, Array]:
        if alpha is not None:
            log_beta = np.log(alpha) - log_ratio
        elif beta is not None:
            log_beta = np.full_like(log_ratio, np.log(beta))
        else:  # the best 1/β is the penalised squared error, divided by n
            kept = np.exp(-np.logaddexp(0, 2 * np.log(s) - log_ratio[:, None]))
            log_beta = np.log(n) - np.log(kept @ along**2 + outside)
        return log_ratio + log_beta, log_beta

    grid = np.linspace(-690, 690, 1381)
    for _ in range(7):
        log_alpha, log_beta = np.clip(precisions(grid), -690, 690)
        with np.errstate(over="ignore"):  # an infinite misfit rightly has no chance
            evidence = log_evidence(s, along, outside, n, log_alpha, log_beta)
        best = np.argmax(evidence - 1e-9 * np.abs(grid))  # on a plateau, take the mildest ratio
        grid = grid[best] + (grid[1] - grid[0]) * np.linspace(-1, 1, 21)
    return alpha or float(np.exp(log_alpha[best])), beta or float(np.exp(log_beta[best]))
