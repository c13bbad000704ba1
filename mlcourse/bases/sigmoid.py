"""Sigmoids: soft steps, each of which changes the function near one place and for ever after."""

import numpy as np

from mlcourse.activations import sigmoid
from mlcourse.bases.base import CentredBasis, side_by_side
from mlcourse.bases.placement import evenly, extent, list_per_column, number_per_column
from mlcourse.parameters import check_integer
from mlcourse.validation import Array


def sigmoid_steps(x: Array, centres: Array, width: float) -> Array:
    """Return σ((x − μ) / s) for each value x and centre μ: a step that is half way up at μ."""
    return sigmoid((x[:, None] - centres) / width)


class SigmoidBasis(CentredBasis):
    """Steps σ((x − μ) / s) along each column.

    ``centres`` lists the μ, for all columns or for each. Without it, ``n_centres`` are spaced
    evenly over the column's range. ``width`` is s, for all columns or for each. Without it, s is
    half the mean gap between centres, so that neighbouring steps overlap. The values used are
    ``centres_`` and ``widths_``, with one item a column.

    >>> SigmoidBasis(3).fit([[0], [4]]).transform([[2]]).round(2)
    array([[0.88, 0.5 , 0.12]])
    """

    def _place(self, X: Array) -> None:
        count, (n, d) = check_integer("n_centres", self.n_centres), X.shape
        low, high = extent(X)
        if self.centres is None:
            self._check_size(n, d * count)
            self.centres_ = [evenly(a, b, count) for a, b in zip(low, high, strict=True)]
        else:
            self.centres_ = list_per_column("centres", self.centres, d)
        if self.width is None:
            gaps = np.array([np.ptp(mu) / max(len(mu) - 1, 1) for mu in self.centres_])
            self.widths_ = np.where(gaps > 0, gaps, (high - low) / 2) / 2
        else:
            self.widths_ = number_per_column("width", self.width, d)
        self.n_features_out_ = sum(map(len, self.centres_))

    def _evaluate(self, X: Array) -> Array:
        blocks = map(sigmoid_steps, X.T, self.centres_, self.widths_)
        return side_by_side(blocks, (len(X), self.n_features_out_))

    def _names(self, columns: list[str]) -> list[str]:
        pairs = zip(columns, self.centres_, strict=True)
        return [f"sigmoid_{j}({name})" for name, centres in pairs for j in range(len(centres))]
