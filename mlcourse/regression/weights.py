"""What data says about the weights: the Gaussian posterior of Bayesian linear regression."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.parameters import Seed, check_integer, check_memory, check_number, make_rng
from mlcourse.regression.decomposition import Decomposition, svd
from mlcourse.regression.penalised import ridge
from mlcourse.regression.squared import rounding
from mlcourse.validation import Array, check_numbers, check_targets, check_X


@dataclass(frozen=True)
class Posterior:
    """A Gaussian over the weights, with a standard deviation along each of some orthonormal axes.

    The data says nothing about any other direction, so there the prior's deviation remains.
    """

    mean: Array
    axes: Array
    deviations: Array
    prior_deviation: float

    @property
    def covariance(self) -> Array:
        """The covariance matrix S."""
        check_memory("The covariance matrix", len(self.mean) ** 2, "Use std or sample instead.")
        root = self._times_root(np.eye(len(self.mean)))
        return root.T @ root

    def std(self, X: ArrayLike) -> Array:
        """Return √(xᵀSx), the standard deviation of w·x, for each row x of X."""
        X = check_X(X)
        if X.shape[1] != len(self.mean):
            raise ValueError(f"X has {X.shape[1]} columns. Give {len(self.mean)}, one a weight.")
        spread: Array = np.linalg.norm(self._times_root(X), axis=1)
        return spread

    def sample(self, n_samples: int = 1, random_state: Seed = 0) -> Array:
        """Return draws of w, one a row. With one seed, they move smoothly as the data moves."""
        shape = check_integer("n_samples", n_samples), len(self.mean)
        check_memory("The samples", shape[0] * shape[1], "Lower n_samples.")
        draws: Array = self.mean + self._times_root(make_rng(random_state).standard_normal(shape))
        return draws

    def _times_root(self, rows: Array) -> Array:
        """Multiply rows by the symmetric square root of S."""
        along = rows @ self.axes.T
        product: Array = along * self.deviations @ self.axes
        if len(self.axes) < len(self.mean):
            outside, sizes = rows - along @ self.axes, np.abs(self.axes)
            # For a row that the axes span, that is only rounding, which a wide prior would magnify.
            outside[np.abs(outside) < 16 * rounding(sizes) * (np.abs(rows) @ sizes.T @ sizes)] = 0
            product += outside * self.prior_deviation
        return product


def condition(decomposition: Decomposition, y: Array, alpha: float, beta: float) -> Posterior:
    """Return N(m, S) with S⁻¹ = αI + βXᵀX and m = βSXᵀy, which is ridge with penalty α/β."""
    _, s, Vt = decomposition
    deviations = 1 / np.hypot(np.sqrt(alpha), np.sqrt(beta) * s)  # 1 / √(α + βs²)
    return Posterior(ridge(decomposition, y, alpha / beta), Vt, deviations, alpha**-0.5)


def posterior(X: ArrayLike, y: ArrayLike, alpha: float = 1.0, beta: float = 1.0) -> Posterior:
    """Return the posterior of w, given the prior N(0, I/α) and y = w·x + noise of variance 1/β.

    There is no intercept: give X a column of 1s for one. X may have no rows, which gives the prior.

    >>> posterior(np.empty((0, 1)), []).covariance
    array([[1.]])
    >>> after = posterior([[1]], [3])
    >>> after.mean.round(6), after.covariance.round(6)
    (array([1.5]), array([[0.5]]))
    """
    alpha, beta = check_number("alpha", alpha, above=0), check_number("beta", beta, above=0)
    X = check_numbers("X", X)
    if X.ndim != 2 or X.shape[1] == 0:
        raise ValueError(f"X has shape {X.shape}. Give (n, d), or np.empty((0, d)) for no data.")
    return condition(svd(X), check_targets(y, len(X)), alpha, beta)
