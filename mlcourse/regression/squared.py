"""Quick routes to the singular value decomposition, through XᵀX = V diag(s²) Vᵀ or through XXᵀ.

Squaring s loses digits, so each returns None unless it would lose at most four. A singular value
that is 0 loses nothing, but only X itself can show that it is 0, and not merely small.
"""

import numpy as np

from mlcourse.regression.products import Product
from mlcourse.validation import Array

EPSILON = float(np.finfo(float).eps)
Factors = tuple[Array | Product, Array, Array]
"""U, s and Vᵀ, where U may be left as a product."""


def rounding(X: Array) -> float:
    """Return the relative error to allow for in decomposing X: errors add like a random walk."""
    return float(4 * EPSILON * np.sqrt(sum(X.shape)))


def gram_matrix(X: Array) -> Array | None:
    """Return XᵀX, unless it would be larger than X or out of the range of floats."""
    if not 0 < X.shape[1] <= len(X):
        return None
    with np.errstate(over="ignore", invalid="ignore"):
        gram: Array = X.T @ X
    return gram if 1e-200 < gram.diagonal().max() < 1e200 else None


def tall_svd(X: Array, gram: Array | None) -> Factors | None:
    """Decompose an X with independent columns, given XᵀX."""
    if gram is None or (parts := _split(gram)) is None:
        return None
    s, V, rest = parts
    return None if rest.size else (Product(X, V / s), s, V.T)


def scaled_tall_svd(X: Array, gram: Array | None) -> tuple[Factors, Array] | None:
    """Decompose X / lengths, given XᵀX. Return the columns' lengths too, with inf in place of 0."""
    if gram is None:
        return None
    lengths = np.sqrt(gram.diagonal())
    if (tiny := lengths < 1e-100).any() and X[:, tiny].any():
        return None
    lengths[tiny] = np.inf
    column = lengths[:, None]
    if (parts := _split(gram / column / lengths)) is None:
        return None
    s, V, rest = parts
    if rest.size:
        image = X @ (rest / column)
        if np.linalg.norm(image) > rounding(X) * s[0]:
            return None
        # That image shows how far squaring tilted V towards the directions that X sends to 0.
        V = V + rest @ (image.T @ X / lengths @ V / s**2)
    return (Product(X, V / s / column), s, V.T), lengths


def wide_svd(X: Array) -> Factors | None:
    """Decompose an X with more columns than rows, if no column loses more than its own rounding."""
    if (gram := gram_matrix(X.T)) is None or (parts := _split(gram)) is None:
        return None
    s, U, rest = parts
    if (np.abs(rest.T @ X) > rounding(X) * np.abs(X).max(axis=0)).any():
        return None
    return U, s, (U / s).T @ X


def _split(gram: Array) -> tuple[Array, Array, Array] | None:
    """Return the large s, their eigenvectors, and the other eigenvectors, if their s may be 0."""
    squares, V = np.linalg.eigh(gram)
    squares, V = squares[::-1], V[:, ::-1].copy()
    rank = np.count_nonzero(squares >= 1e-4 * squares[0])
    if rank < len(gram) and squares[rank] > rounding(gram) * squares[0]:
        return None
    return np.sqrt(squares[:rank]), V[:, :rank], V[:, rank:]
