"""B-splines: polynomial pieces, joined smoothly at knots, each non-zero over only a few of them."""

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.bases.base import Basis
from mlcourse.bases.placement import extent, list_per_column
from mlcourse.parameters import check_choice, check_integer
from mlcourse.validation import Array


def cox_de_boor(x: Array, knots: Array, piece: Array, degree: int) -> Array:
    """Return the degree + 1 B-splines that are non-zero from ``knots[piece]`` to the next knot.

    At degree 0 there is one, equal to 1. To go up a degree, each splits its value between two
    neighbours, according to how far x has come across the knots that it spans.
    """
    near = _knots_around(knots, piece, degree)
    travelled = x - near[:degree]
    values = np.zeros((degree + 1, len(x)))
    values[0] = 1
    for p in range(1, degree + 1):
        start, end = near[degree - p : degree], near[degree : degree + p]
        passed = travelled[-p:] / (end - start) * values[:p]
        values[:p] -= passed
        values[1 : p + 1] += passed
    return values


def _knots_around(knots: Array, piece: Array, degree: int) -> Array:
    """Return a column for each piece: ``degree`` knots on its left, then as many on its right."""
    places = np.arange(len(knots) - degree) + np.arange(1 - degree, 1 + degree)[:, None]
    return knots.take(places).take(np.atleast_1d(piece), axis=1)


def b_splines(x: Array, knots: Array, degree: int, extrapolation: str = "constant") -> Array:
    """Return every B-spline at each x, for knots whose two ends each appear degree + 1 times."""
    values = np.zeros((len(x), len(knots) - degree - 1), order="F")
    _fill(values, x, knots, degree, extrapolation)
    return values


def _fill(values: Array, x: Array, knots: Array, degree: int, extrapolation: str) -> None:
    """Write the non-zero B-splines into a matrix of zeros that is stored column by column."""
    n, count = values.shape
    inside = x if extrapolation == "continue" else x.clip(knots[0], knots[-1])
    first = _knots_reached(inside, knots[degree + 1 : count])
    cells, places = values.ravel(order="F"), first * n + np.arange(n)
    for j, value in enumerate(cox_de_boor(inside, knots, first + degree, degree)):
        cells[j * n :][places] = value  # in each row, column first + j
    if extrapolation == "linear" and degree > 0:  # only two B-splines have a slope at each end
        below = np.minimum(x - inside, 0) / (knots[degree + 1] - knots[0])
        above = np.maximum(x - inside, 0) / (knots[-1] - knots[count - 1])
        values[:, :2] += np.outer(below, [-degree, degree])
        values[:, -2:] += np.outer(above, [-degree, degree])


def _knots_reached(x: Array, knots: Array) -> Array:
    """Return how many knots are at most each x, as ``searchsorted`` would.

    Φ has a column for each knot anyway, and plain comparisons beat a search that must branch.
    """
    reached = (knots[:, None] <= x).view(np.uint8)
    counts: Array = reached.sum(axis=0, dtype=np.min_scalar_type(len(knots))).astype(np.intp)
    return counts


class SplineBasis(Basis):
    """The B-splines of a ``degree`` along each column: knots + degree − 1 of them, summing to 1.

    ``knots`` is "uniform" or "quantile", to place ``n_knots`` over the column's range; or the knots
    themselves, ends included, for all columns or for each. Each repeat of an inner knot costs one
    continuous derivative there. Both ends are inside the range. Beyond them, ``extrapolation``
    holds the end values ("constant"), follows the tangent ("linear"), or carries on with the last
    polynomial ("continue").

    ``knots_`` has each column's knots, with both ends repeated degree + 1 times. scikit-learn's
    ``SplineTransformer`` adds knots beyond the ends instead; the two span the same curves.

    >>> SplineBasis(n_knots=3, degree=1).fit([[0], [4]]).transform([[1], [4], [9]])
    array([[0.5, 0.5, 0. ],
           [0. , 0. , 1. ],
           [0. , 0. , 1. ]])
    """

    def __init__(
        self,
        n_knots: int = 5,
        degree: int = 3,
        *,
        knots: str | ArrayLike = "uniform",
        extrapolation: str = "constant",
    ) -> None:
        self.n_knots = n_knots
        self.degree = degree
        self.knots = knots
        self.extrapolation = extrapolation

    def _place(self, X: Array) -> None:
        self._degree = check_integer("degree", self.degree, at_least=0, at_most=1_000)
        rules = ("constant", "linear", "continue")
        self._rule = check_choice("extrapolation", self.extrapolation, rules)
        self.knots_ = [_clamped(knots, self._degree) for knots in self._choose_knots(X)]
        self._counts = [len(knots) - self._degree - 1 for knots in self.knots_]
        self.n_features_out_ = sum(self._counts)

    def _choose_knots(self, X: Array) -> list[Array]:
        count = check_integer("n_knots", self.n_knots, at_least=2)
        if not isinstance(self.knots, str):
            return list_per_column("knots", self.knots, X.shape[1])
        self._check_size(len(X), X.shape[1] * (count + self._degree - 1))
        (low, high), shares = extent(X), np.arange(1, count - 1) / (count - 1)
        if check_choice("knots", self.knots, ("uniform", "quantile")) == "uniform":
            inner = low + shares[:, None] * (high - low)
        else:
            inner = np.quantile(X, shares, axis=0)
        # Tied data must not repeat a knot, which would put a corner or a jump in the curve.
        places = np.concatenate([low[None], inner, high[None]]).T
        distinct = (places[:, 1:] > places[:, :-1]).all()
        return list(places if distinct else map(np.unique, places))

    def _evaluate(self, X: Array) -> Array:
        features, start = np.zeros((len(X), self.n_features_out_), order="F"), 0
        for x, knots, count in zip(X.T, self.knots_, self._counts, strict=True):
            _fill(features[:, start : start + count], x, knots, self._degree, self._rule)
            start += count
        return features

    def _may_overflow(self, X: Array) -> bool:
        return self._rule != "constant"

    def _names(self, columns: list[str]) -> list[str]:
        pairs = zip(columns, self._counts, strict=True)
        return [f"spline_{j}({name})" for name, count in pairs for j in range(count)]


def _clamped(knots: Array, degree: int) -> Array:
    """Return the sorted knots with each end there exactly degree + 1 times."""
    low, high = knots[0], knots[-1]
    if low == high:
        raise ValueError(f"knots has only the value {low}. Give at least the two ends of a range.")
    start, end = knots.searchsorted(low, side="right"), knots.searchsorted(high)  # the inner ones
    return knots.take(np.arange(start - degree - 1, end + degree + 1), mode="clip")
