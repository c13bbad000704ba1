"""The singular value decomposition X = U diag(s) Vᵀ, accurate whatever units the columns are in.

``np.linalg.svd`` finds each singular value to within about 10⁻¹⁶ of the largest. If one column is
x and another is x¹⁰, that error can swamp everything that the first column has to say.
"""

import numpy as np

from mlcourse.regression.graded import eliminated_svd, graded_svd
from mlcourse.regression.products import Product, multiplied_out
from mlcourse.regression.squared import (
    Factors,
    gram_matrix,
    rounding,
    scaled_tall_svd,
    tall_svd,
    wide_svd,
)
from mlcourse.validation import Array

Decomposition = tuple[Array, Array, Array]


def column_sizes(X: Array) -> Array:
    """Return each column's largest magnitude; or inf if it is all zeros, or as good as.

    Dividing by these puts every column on one scale. A column below 10⁻²⁵⁰, or that far below
    another, would need a weight too large for a float, and so becomes 0.
    """
    sizes = np.abs(X).max(axis=0, initial=0)
    return np.where(sizes > 1e-250 * max(1, sizes.max()), sizes, np.inf)


def svd(X: Array) -> Decomposition:
    """Return U, s and Vᵀ with X = U diag(s) Vᵀ, where s holds the non-zero singular values.

    >>> svd(np.array([[1e30, 1, 2], [1e30, -1, -2]]))[1] ** 2
    array([2.e+60, 1.e+01])
    """
    return svd_reusing(np.asarray(X, float), spare=None)


def svd_reusing(X: Array, spare: Array | None) -> Decomposition:
    """Return ``svd(X)``, perhaps writing U over ``spare``, which has X's shape and may be X."""
    gram = gram_matrix(X)
    U, s, Vt = tall_svd(X, gram) or wide_svd(X) or _in_own_units(X, *_on_one_scale(X, gram))
    return multiplied_out(U, spare), s, Vt


def svd_for_solving(X: Array) -> Factors:
    """Return U, s and Vᵀ such that V diag(1/s) Uᵀy is the shortest least-squares solution.

    With independent columns there is only one solution. So they are put on one scale, where none
    is lost in another's rounding, and V takes the weights back to X's own units.
    """
    X = np.asarray(X, float)
    if quick := wide_svd(X):
        return quick
    (U, s, Vt), sizes = _on_one_scale(X, gram_matrix(X))
    if len(s) == X.shape[1]:
        return U, s, Vt / sizes
    # Many w fit equally well, and which is shortest depends on X's own units.
    return _in_own_units(X, (U, s, Vt), sizes)


def _on_one_scale(X: Array, gram: Array | None) -> tuple[Factors, Array]:
    """Decompose X / sizes, whose rank does not depend on the units, and return the sizes too."""
    if quick := scaled_tall_svd(X, gram):
        return quick
    sizes = column_sizes(X)
    U, s, Vt = np.linalg.svd(X / sizes, full_matrices=False)
    rank = int((s > rounding(X) * s.max(initial=0)).sum())  # the rest are only rounding error
    return (U[:, :rank], s[:rank], Vt[:rank]), sizes


def _in_own_units(X: Array, scaled: Factors, sizes: Array) -> Factors:
    """Turn the decomposition of X / sizes into that of X."""
    U, s, Vt = scaled
    used = np.isfinite(sizes)
    core = s[:, None] * Vt * np.where(used, sizes, 0)  # X = U core
    turn, s, Vt = np.linalg.svd(core, full_matrices=False)
    if len(s) and sizes[used].min() < 0.1 * sizes[used].max():
        large = scaled[2][:, used & (sizes / 100 > sizes.min())]
        dependent = s[-1] < 0.01 * s[0] and _dependent(large)
        if s[-1] < (1e-4 if dependent else 1e-6) * s[0]:
            turn, s, Vt = graded_svd(core, rounding(X))
        elif dependent:
            turn, s, Vt = eliminated_svd(core, rounding(X))
    return Product(U.left, U.right @ turn) if isinstance(U, Product) else Product(U, turn), s, Vt


def _dependent(columns: Array) -> bool:
    """Return whether some of these columns of Vᵀ, and so of X, are combinations of the others."""
    return bool(columns.size and np.linalg.matrix_rank(columns, tol=1e-8) < columns.shape[1])
