"""Kernel ridge regression: f(x) = Σ aᵢ k(xᵢ, x), where (K + λI) a = y."""

from collections.abc import Callable
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.estimator import Regressor
from mlcourse.kernels.base import KernelModel
from mlcourse.kernels.cholesky import Cholesky
from mlcourse.kernels.custom import Function, Kernel
from mlcourse.kernels.features import count_polynomial_features, polynomial_feature_map
from mlcourse.kernels.gram import kernel_times, lower_gram
from mlcourse.kernels.refinement import solve_by_refinement
from mlcourse.kernels.systems import ridge_on_features, solve_by_eigenvalues
from mlcourse.parameters import check_number
from mlcourse.validation import Array


def dual_ridge(kernel: Kernel, X: Array, y: Array, alpha: float) -> Array:
    """Return the a that solves (K + λI) a = y, where λ is ``alpha``."""
    if (a := solve_by_refinement(kernel, X, y, alpha)) is not None:
        return a
    K = lower_gram(kernel, X)
    np.fill_diagonal(K, K.diagonal() + alpha)
    try:
        return Cholesky(K).solve(y)
    except np.linalg.LinAlgError:  # λ is 0 or lost in rounding, or k is not a kernel
        del K
        return solve_by_eigenvalues(lower_gram(kernel, X), y, alpha)


class KernelRidge(KernelModel, Regressor):
    """Minimise Σ (y − w·φ(x))² + λ‖w‖² in a kernel's feature space. ``alpha`` is λ.

    ``kernel`` is "linear", "poly", "rbf", or your own function of two vectors or two matrices;
    ``gamma`` is as in ``SVC``, and None means 1/d. As in scikit-learn there is no intercept, so far
    from the data an RBF fit returns to 0: subtract y's mean first.

    It holds the whole Gram matrix, and so takes at most 16,384 rows. A linear or polynomial kernel
    with few features is fitted on those instead, which is the same model with fewer digits lost.
    After ``fit``, ``dual_coef_`` holds the weight aᵢ of each row of ``X_fit_``.

    >>> model = KernelRidge(alpha=1).fit([[1], [2]], [3, 6])
    >>> model.dual_coef_, model.predict([[4]])
    (array([0.5, 1. ]), array([10.]))
    """

    _multi_output = True

    def __init__(
        self,
        alpha: float = 1.0,
        *,
        kernel: str | Function = "linear",
        gamma: float | str | None = None,
        degree: int = 3,
        coef0: float = 1.0,
    ) -> None:
        self.alpha = alpha
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Solve (K + λI) a = y."""
        alpha = check_number("alpha", self.alpha, at_least=0)
        X, y = self._fit_data(X, y)
        self._kernel, self._features = self._fit_kernel(X), self._short_feature_map(*X.shape)
        if self._features is None:
            self.dual_coef_ = dual_ridge(self._kernel, X, y, alpha)
        else:
            self._w, self.dual_coef_ = ridge_on_features(self._features(X), y, alpha)
        self.X_fit_ = X.copy()
        return self

    def predict(self, X: ArrayLike) -> Array:
        """Return Σ aᵢ k(xᵢ, x) for each row x."""
        X = self._predict_data(X)
        if self._features is None:
            return kernel_times(self._kernel, X, self.X_fit_, self.dual_coef_)
        blocks = (X[start : start + 4096] for start in range(0, len(X), 4096))
        return np.concatenate([self._features(block) @ self._w for block in blocks])

    def _short_feature_map(self, n: int, d: int) -> Callable[[Array], Array] | None:
        """Return the kernel's map φ, if it is short. Forming K = ΦΦᵀ would lose half the digits."""
        if self.kernel == "linear" and d <= max(n, 200):
            return np.asarray
        if self.kernel in ("poly", "polynomial") and self.coef0 >= 0 and self.degree <= 100:
            settings = {"degree": self.degree, "gamma": self.gamma_, "coef0": self.coef0}
            if count_polynomial_features(d, self.degree, self.coef0) <= 200:
                return partial(polynomial_feature_map, **settings)  # type: ignore[arg-type]
        return None
