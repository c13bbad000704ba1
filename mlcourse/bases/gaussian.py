"""Gaussian bumps. A linear model on top of them is a radial basis function network."""

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.bases.base import CentredBasis
from mlcourse.bases.placement import evenly, extent, number_per_column
from mlcourse.parameters import check_integer
from mlcourse.validation import Array, check_numbers, check_X


def gaussian_bumps(X: Array, centres: Array, widths: Array) -> Array:
    """Return exp(−‖(x − μ) / s‖² / 2) for each row x and centre μ: a bump of height 1."""
    bumps: Array = np.exp(-squared_distances(X, centres, widths) / 2)
    return bumps


def squared_distances(X: Array, centres: Array, widths: Array) -> Array:
    """Return ‖(x − μ) / s‖², subtracting first so that far from the origin no digits are lost."""
    total = np.zeros((len(centres), len(X)))
    for x, mu, s in zip(X.T, centres.T, widths, strict=True):
        total += ((x - mu[:, None]) / s) ** 2
    return total.T


def k_means(X: Array, count: int, rounds: int = 20) -> Array:
    """Return up to ``count`` centres, each moved repeatedly to the mean of the rows nearest it."""
    centres = _spread_out(X, count)
    for _ in range(rounds):
        nearest = ((centres**2).sum(axis=1) - X @ (2 * centres.T)).argmin(axis=1)
        sizes = np.bincount(nearest, minlength=len(centres))[:, None]
        # Each entry of X is added to the cell with its centre's row and its own column.
        cells = np.arange(centres.size).reshape(centres.shape).take(nearest, axis=0)
        sums = np.bincount(cells.ravel(), X.ravel(), centres.size).reshape(centres.shape)
        moved = np.divide(sums, sizes, out=centres.copy(), where=sizes > 0)
        if np.array_equal(moved, centres):
            break
        centres = moved
    return centres


class GaussianBasis(CentredBasis):
    """Bumps exp(−‖(x − μ) / s‖² / 2) in the space of all the columns together.

    ``centres`` has one μ a row. Without it, ``n_centres`` are spaced evenly over a single column;
    or, with several columns, put among the rows by k-means (never more than there are different
    rows). ``width`` is s: one number, or one for each column. Without it, s is the mean distance
    from a centre to its nearest neighbour. Both defaults measure each column as a share of its
    range, so its units do not matter. The values used are ``centres_`` and ``widths_``.

    >>> GaussianBasis(3).fit([[0], [4]]).transform([[0], [2]]).round(2)
    array([[1.  , 0.61, 0.14],
           [0.61, 1.  , 0.61]])
    """

    def _place(self, X: Array) -> None:
        count, (n, d) = check_integer("n_centres", self.n_centres), X.shape
        low, high = extent(X)
        if self.centres is not None:
            self.centres_ = _checked_centres(self.centres, d)
        elif d == 1:
            self._check_size(n, count)
            self.centres_ = np.unique(evenly(low[0], high[0], count))[:, None]
        else:
            self._check_size(n, min(n, count))
            self.centres_ = low + (high - low) * k_means((X - low) / (high - low), count)
        self.n_features_out_ = len(self.centres_)
        if self.width is None:
            self.widths_ = (high - low) * _spacing((self.centres_ - low) / (high - low))
        else:
            self.widths_ = number_per_column("width", self.width, d)

    def _evaluate(self, X: Array) -> Array:
        return gaussian_bumps(X, self.centres_, self.widths_)

    def _names(self, columns: list[str]) -> list[str]:
        inputs = ", ".join(columns) if len(columns) <= 3 else f"{columns[0]}, ..., {columns[-1]}"
        return [f"gaussian_{j}({inputs})" for j in range(self.n_features_out_)]


def _spread_out(X: Array, count: int) -> Array:
    """Choose different rows, each with a chance that grows with its distance from those chosen.

    The rows are sorted and the seed is fixed, so the same rows in any order give the same choice.
    """
    X, rng = X[np.lexsort(X.T)], np.random.default_rng(0)
    chosen, gaps = [X[len(X) // 2]], np.full(len(X), np.inf)
    while len(chosen) < count:
        gaps = np.minimum(gaps, ((X - chosen[-1]) ** 2).sum(axis=1))
        if not gaps.any():
            break
        chosen.append(X[rng.choice(len(X), p=gaps / gaps.sum())])
    return np.array(chosen)


def _spacing(centres: Array) -> float:
    """Return the mean distance from a centre to the nearest other one, or ½ if there is none."""
    centres = np.unique(centres, axis=0)
    if len(centres) == 1:
        return 0.5
    if centres.shape[1] == 1:
        gaps = np.diff(centres[:, 0], prepend=-np.inf, append=np.inf)
        return float(np.minimum(gaps[:-1], gaps[1:]).mean())
    nearest = [np.partition(((centres - mu) ** 2).sum(axis=1), 1)[1] for mu in centres]
    return float(np.sqrt(nearest).mean())


def _checked_centres(given: ArrayLike, d: int) -> Array:
    centres = check_numbers("centres", given)
    centres = check_X(centres[:, None] if centres.ndim == d == 1 else centres, name="centres")
    if centres.shape[1] != d:
        raise ValueError(f"centres has {centres.shape[1]} columns. Give {d}, as X has.")
    return centres.copy()
