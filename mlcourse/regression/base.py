"""What the linear regressions share: the intercept, found by centring, and the predictions."""

from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.estimator import Regressor
from mlcourse.parameters import check_flag
from mlcourse.regression.decomposition import Decomposition, svd_reusing
from mlcourse.validation import Array, is_within

LARGEST_FEATURE, LARGEST_TARGET = 1e290, 1e140
"""Features are summed and targets are squared, which past these sizes could overflow."""


class LinearPredictions(Regressor):
    """A regressor that predicts w·x + b.

    ``coef_`` is w and ``intercept_`` is b. If y has k columns, they have k rows.

    The best b makes the plane pass through the mean of the data, whatever w is. So w is fitted to
    centred data, and b follows.
    """

    _multi_output: ClassVar[bool] = True
    fit_intercept: bool

    def predict(self, X: ArrayLike) -> Array:
        """Return w·x + b for each row, measured from the data's centre so as to lose no digits."""
        predicted: Array = self._centred(self._predict_data(X)) @ self.coef_.T + self._y_mean
        return predicted

    def _centred_data(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """Check the training data, and subtract its means if there is an intercept."""
        check_flag("fit_intercept", self.fit_intercept)
        X, y = self._fit_data(X, y)
        for name, values, limit in (("X", X, LARGEST_FEATURE), ("y", y, LARGEST_TARGET)):
            if not is_within(values, limit):
                raise ValueError(f"{name} has values beyond ±{limit}. Rescale it.")
        if not self.fit_intercept:
            self._x_mean = self._x_rest = np.zeros(X.shape[1])
            self._y_mean = np.zeros(y.shape[1:])
            return X, y
        X, self._x_mean, self._x_rest = _centre(X)
        y, mean, rest = _centre(y)
        self._y_mean = mean + rest
        return X, y

    def _svd(self, X: Array) -> Decomposition:
        """Decompose the X from ``_centred_data``, and use it up if it is not the caller's own."""
        return svd_reusing(X, spare=X if self.fit_intercept else None)

    def _centred(self, X: Array) -> Array:
        centred: Array = X - self._x_mean
        centred -= self._x_rest
        return centred

    def _store(self, w: Array) -> None:
        """Keep the weights, one column an output, and the intercept that goes with them."""
        self.coef_ = w.T
        self.intercept_ = self._y_mean - self._x_mean @ w - self._x_rest @ w


def _centre(values: Array) -> tuple[Array, Array, Array]:
    """Return the values less their mean, the rounded mean, and the rest of the mean.

    Subtracting that rest too makes a constant column exactly 0, and centres values that differ
    only in their last digits.
    """
    n = len(values)
    ones = np.ones(n)
    mean = ones @ values / n
    centred = values - mean
    rest = ones @ centred / n
    centred -= rest
    return centred, mean, rest
