"""Ridge regression, and the choice of its penalty by leave-one-out."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.parameters import check_flag, check_memory, check_number
from mlcourse.regression.base import LinearPredictions
from mlcourse.regression.decomposition import Decomposition, svd
from mlcourse.regression.products import row_blocks
from mlcourse.regression.squared import gram_matrix, rounding
from mlcourse.validation import Array, check_numbers


def ridge(decomposition: Decomposition, y: Array, alpha: float | Array) -> Array:
    """Return the w that minimises ‖y − Xw‖² + α‖w‖², which is V diag(s / (s² + α)) Uᵀy."""
    U, s, Vt, alpha = _in_safe_units(decomposition, alpha)
    w: Array = Vt.T * (s / (s**2 + alpha)) @ (U.T @ y)
    return w


def leave_one_out(U: Array, s: Array, y: Array, alphas: Array, centred: bool) -> Array:
    """Return (yᵢ − ŷᵢ) / (1 − Hᵢᵢ), with a row for each example and a column for each α."""
    s, alphas, _ = _safe_to_square(s[:, None], alphas)
    kept = alphas / (s**2 + alphas)
    y_outside, diagonal_outside = _outside_the_span(U, y, centred)
    y_kept = kept * (y @ U)[:, None]
    errors = np.empty((len(y), kept.shape[1]))
    for rows in row_blocks(len(y)):
        residuals = U[rows] @ y_kept + y_outside[rows, None]
        one_minus_leverage = U[rows] ** 2 @ kept + diagonal_outside[rows, None]
        errors[rows] = residuals / one_minus_leverage
    return errors


class Ridge(LinearPredictions):
    """The w and b that minimise Σ (y − w·x − b)² + ``alpha`` ‖w‖². The intercept is not penalised.

    Here Σ x² = 2, so ``alpha=2`` halves the slope:

    >>> Ridge(alpha=2).fit([[-1], [0], [1]], [-3, 0, 3]).coef_.round(6)
    array([1.5])
    """

    def __init__(self, alpha: float = 1.0, *, fit_intercept: bool = True) -> None:
        self.alpha = alpha
        self.fit_intercept = fit_intercept

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find the weights with the least squared error plus penalty."""
        alpha = check_number("alpha", self.alpha, at_least=0)
        X, y = self._centred_data(X, y)
        w = _normal_equations(X, y, alpha)
        self._store(ridge(svd(X), y, alpha) if w is None else w)
        return self


class RidgeCV(LinearPredictions):
    """Ridge regression with whichever of ``alphas`` has the least leave-one-out squared error.

    One decomposition of X serves every α and every row left out. The winner is ``alpha_``, and
    ``best_score_`` is minus its mean squared error. ``errors_`` has that error for each of
    ``alphas``. With ``store_cv_results``, ``cv_results_`` has every row's squared error, in shape
    (n, alphas) or (n, outputs, alphas).

    >>> model = RidgeCV(alphas=[0.1, 1, 10]).fit([[0], [1], [2], [3]], [0, 2, 1, 3])
    >>> model.alpha_, model.errors_.round(2)
    (0.1, array([1.36, 1.58, 2.05]))
    """

    def __init__(
        self,
        alphas: ArrayLike = (0.1, 1.0, 10.0),
        *,
        fit_intercept: bool = True,
        store_cv_results: bool = False,
    ) -> None:
        self.alphas = alphas
        self.fit_intercept = fit_intercept
        self.store_cv_results = store_cv_results

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Score every α by leave-one-out, then fit all the rows with the best."""
        X, y = self._centred_data(X, y)
        alphas = self._checked_alphas(y)
        U, s, Vt = self._svd(X)
        outputs = y.reshape(len(y), -1).T
        residuals = [leave_one_out(U, s, output, alphas, self.fit_intercept) for output in outputs]
        self.errors_ = sum(np.einsum("ia,ia->a", r, r) for r in residuals) / np.float64(y.size)
        self.alpha_ = float(alphas[np.argmin(self.errors_)])
        self._store(ridge((U, s, Vt), y, self.alpha_))
        self._store_results(residuals, y.shape)
        return self

    def _checked_alphas(self, y: Array) -> Array:
        check_flag("store_cv_results", self.store_cv_results)
        alphas = np.atleast_1d(check_numbers("alphas", self.alphas))
        if alphas.ndim != 1 or not alphas.size or alphas.min() <= 0:
            raise ValueError(f"alphas must be a list of numbers above 0; got {self.alphas!r}.")
        if len(y) < 2:
            raise ValueError("X has 1 sample, so leaving one out leaves none. Give at least two.")
        check_memory("The leave-one-out errors", y.size * len(alphas), "Try fewer alphas.")
        return alphas

    def _store_results(self, residuals: list[Array], shape: tuple[int, ...]) -> None:
        self.best_score_ = -float(np.min(self.errors_))
        vars(self).pop("cv_results_", None)
        if self.store_cv_results:
            self.cv_results_ = np.stack(residuals, axis=1).reshape(*shape, -1) ** 2


@np.errstate(over="ignore", invalid="ignore")  # if Xᵀy overflows, XᵀX does, and is not used
def _normal_equations(X: Array, y: Array, alpha: float) -> Array | None:
    """Solve (XᵀX + αI) w = Xᵀy, which is the same w and quicker, if it costs at most six digits.

    With more columns than rows, w = Xᵀ(XXᵀ + αI)⁻¹y is the same again, from fewer equations.
    """
    if X.shape[1] <= len(X):
        return _solve_if_safe(X, alpha, (y.T @ X).T)
    a = _solve_if_safe(X.T, alpha, y)
    return None if a is None else X.T @ a


def _solve_if_safe(X: Array, alpha: float, right: Array) -> Array | None:
    """Return (XᵀX + αI)⁻¹ × right, unless those equations are ill conditioned."""
    if (gram := gram_matrix(X)) is None:
        return None
    gram.flat[:: len(gram) + 1] += alpha
    sizes = np.sqrt(gram.diagonal())
    if sizes.min() < 1e-100:
        return None
    gram /= np.outer(sizes, sizes)
    floor = 1e-6 * float(np.linalg.norm(gram))  # the norm is at least the largest eigenvalue
    if alpha < floor * sizes.max() ** 2 and not _eigenvalues_exceed(gram, floor):
        return None  # neither the penalty nor the data holds the smallest eigenvalue up
    solution: Array = (np.linalg.solve(gram, (right.T / sizes).T).T / sizes).T
    return solution


def _eigenvalues_exceed(M: Array, floor: float) -> bool:
    """Return whether M − floor × I is positive definite, which is quicker than finding them."""
    try:
        np.linalg.cholesky(M - floor * np.eye(len(M)))
    except np.linalg.LinAlgError:
        return False
    return True


def _safe_to_square(s: Array, alpha: float | Array) -> tuple[Array, Array, Array]:
    """Return s / 2ᵉ, α / 4ᵉ and e, chosen for each pair so that s² + α comes out near 1."""
    exponent = np.frexp(np.maximum(s, np.sqrt(alpha)))[1]
    return np.ldexp(s, -exponent), np.ldexp(np.asarray(alpha, float), -2 * exponent), exponent


def _in_safe_units(
    decomposition: Decomposition, alpha: float | Array
) -> tuple[Array, Array, Array, Array]:
    """Return U, s, Vᵀ and α, rescaled so that s² cannot overflow and the weights are the same."""
    U, s, Vt = decomposition
    s, alphas, exponent = _safe_to_square(s, alpha)
    return U, s, np.ldexp(Vt, -exponent[:, None]), alphas


def _outside_the_span(U: Array, y: Array, centred: bool) -> tuple[Array, Array]:
    """Return Py and P's diagonal, where P removes all that the columns and intercept can fit."""
    n = len(U)
    if U.shape[1] + centred == n:  # they can fit anything
        return np.zeros(n), np.zeros(n)

    def project(vectors: Array) -> Array:
        rest: Array = vectors - vectors @ U @ U.T
        return rest - rest.mean(axis=-1, keepdims=True) if centred else rest

    residuals = project(project(y))  # of a y that is fitted closely, once leaves mostly rounding
    shares = 1 - centred / n - np.einsum("ij,ij->i", U, U)
    # Where a row all but decides its own fit, that subtraction cancels; so form its row of P.
    if len(lone := np.flatnonzero(shares < 1e-3)):
        rows = project(project((lone[:, None] == np.arange(n)).astype(float)))
        rows[np.linalg.norm(rows, axis=1) < 4 * rounding(U)] = 0
        residuals[lone], shares[lone] = rows @ residuals, np.vecdot(rows, rows)
    return residuals, shares
