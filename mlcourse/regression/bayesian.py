"""Bayesian linear regression: a prediction, and how far to trust it."""

from typing import ClassVar, Literal, Self, overload

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.parameters import (
    Seed,
    check_flag,
    check_integer,
    check_memory,
    check_number,
    make_rng,
)
from mlcourse.regression.base import LinearPredictions
from mlcourse.regression.evidence import best_precisions
from mlcourse.regression.weights import condition
from mlcourse.validation import Array


class BayesianLinearRegression(LinearPredictions):
    """y = w·x + b + noise of variance 1/``beta``, with the prior w ~ N(0, I/``alpha``).

    A precision left as None is chosen to make the data most probable. A few points that the
    features can fit exactly may be most probable with no noise at all, so then give ``beta``.

    The precisions used are ``alpha_`` and ``beta_``. ``posterior_`` is the Gaussian over w, with
    mean ``coef_`` and covariance ``sigma_``. The prior on b is flat, so b takes at least one point
    to pin down. To start from no data at all, use :func:`mlcourse.regression.posterior`.

    The spread grows away from the data:

    >>> model = BayesianLinearRegression(alpha=1, beta=4).fit([[-1], [1]], [0, 2])
    >>> mean, std = model.predict([[0], [9]], return_std=True)
    >>> mean.round(2), std.round(2)
    (array([1., 9.]), array([0.61, 3.06]))
    """

    _multi_output: ClassVar[bool] = False

    def __init__(
        self, alpha: float | None = None, beta: float | None = None, *, fit_intercept: bool = True
    ) -> None:
        self.alpha = alpha
        self.beta = beta
        self.fit_intercept = fit_intercept

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find the posterior of the weights."""
        alpha, beta = _optional("alpha", self.alpha), _optional("beta", self.beta)
        X, y = self._centred_data(X, y)
        decomposition = self._svd(X)
        dimensions = len(y) - int(self.fit_intercept)  # centring uses one up
        self.alpha_, self.beta_ = best_precisions(decomposition, y, dimensions, alpha, beta)
        self.posterior_ = condition(decomposition, y, self.alpha_, self.beta_)
        # The height at the data's centre is a mean of n noisy values, and independent of w.
        self._height_std = (len(y) * self.beta_) ** -0.5 if self.fit_intercept else 0.0
        self._store(self.posterior_.mean)
        return self

    @property
    def sigma_(self) -> Array:
        """The posterior covariance of w."""
        self._check_fitted()
        return self.posterior_.covariance

    @overload
    def predict(self, X: ArrayLike, return_std: Literal[False] = False) -> Array: ...
    @overload
    def predict(self, X: ArrayLike, return_std: Literal[True]) -> tuple[Array, Array]: ...
    def predict(self, X: ArrayLike, return_std: bool = False) -> Array | tuple[Array, Array]:
        """Return the mean of a new y at each row; and, if asked, its standard deviation."""
        mean = super().predict(X)
        if not check_flag("return_std", return_std):
            return mean
        return mean, np.hypot(self.function_std(X), self.beta_**-0.5)

    def function_std(self, X: ArrayLike) -> Array:
        """Return the standard deviation of w·x + b at each row: the spread without the noise."""
        centred = self._centred(self._predict_data(X))
        spread: Array = np.hypot(self.posterior_.std(centred), self._height_std)
        return spread

    def sample_y(self, X: ArrayLike, n_samples: int = 1, random_state: Seed = 0) -> Array:
        """Return w·x + b at each row for draws of (w, b) from the posterior, one draw a column."""
        centred, rng = self._centred(self._predict_data(X)), make_rng(random_state)
        size = len(centred) * check_integer("n_samples", n_samples)
        check_memory("The samples", size, "Lower n_samples.")
        weights = self.posterior_.sample(n_samples, rng)
        heights = self._y_mean + self._height_std * rng.standard_normal(n_samples)
        draws: Array = centred @ weights.T + heights
        return draws


def _optional(name: str, precision: float | None) -> float | None:
    return None if precision is None else check_number(name, precision, above=0)
