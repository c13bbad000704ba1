"""What every basis shares: it is placed by ``fit``, evaluated by ``transform``, and has names."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.estimator import Transformer
from mlcourse.parameters import check_memory
from mlcourse.validation import Array


class Basis(Transformer):
    """A fixed list of ``n_features_out_`` functions φⱼ(x)."""

    n_features_out_: int

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        """Place the basis functions to suit X. The targets y are not used."""
        self._place(self._fit_X(X))
        return self

    def transform(self, X: ArrayLike) -> Array:
        """Return the design matrix Φ, which has φⱼ(xᵢ) in row i and column j."""
        X = self._predict_data(X)
        self._check_size(len(X), self.n_features_out_)
        with np.errstate(over="ignore", invalid="ignore"):
            features = self._evaluate(X)
        if self._may_overflow(X) and not np.isfinite(features).all():
            raise ValueError(f"X is too large for {self!r}: its features overflow. Rescale X.")
        return features

    def get_feature_names_out(self, input_features: Iterable[str] | None = None) -> Array:
        """Return a name for each column of Φ, in terms of the names of X's columns."""
        self._check_fitted()
        seen = list(getattr(self, "feature_names_in_", []))
        names = seen or [f"x{j}" for j in range(self.n_features_in_)]
        if input_features is not None:
            given = [str(name) for name in input_features]
            if len(given) != len(names):
                raise ValueError(f"input_features should have length equal to {len(names)}.")
            if seen and given != seen:
                raise ValueError(f"input_features is not equal to feature_names_in_, {seen}.")
            names = given
        return np.array(self._names(names), dtype=object)

    def _place(self, X: Array) -> None:
        """Check the parameters, choose the functions, and count them in ``n_features_out_``."""
        raise NotImplementedError

    def _evaluate(self, X: Array) -> Array:
        raise NotImplementedError

    def _names(self, columns: list[str]) -> list[str]:
        raise NotImplementedError

    def _may_overflow(self, X: Array) -> bool:
        return False

    def _check_size(self, rows: int, columns: int) -> None:
        mend = f"Ask {type(self).__name__} for fewer functions, or give it fewer rows or columns."
        check_memory("The design matrix", rows * columns, mend)


class CentredBasis(Basis):
    """Copies of one shape, each moved to a centre μ and stretched to a width s."""

    def __init__(
        self,
        n_centres: int = 10,
        *,
        centres: ArrayLike | None = None,
        width: ArrayLike | None = None,
    ) -> None:
        self.n_centres = n_centres
        self.centres = centres
        self.width = width


def side_by_side(blocks: Iterable[Array], shape: tuple[int, int]) -> Array:
    """Join blocks of columns, holding only one at a time besides the result."""
    joined, start = np.empty(shape, order="F"), 0
    for block in blocks:
        joined[:, start : start + block.shape[1]] = block
        start += block.shape[1]
    return joined


def labels(values: Array) -> list[str]:
    """Write numbers with four significant digits, or as many more as it takes to tell them apart.

    >>> labels(np.array([1 / 3, 2])), labels(np.array([1990.25, 1990.4]))
    (['0.3333', '2'], ['1990.2', '1990.4'])
    """
    for digits in range(4, 18):
        written = [f"{value:.{digits}g}" for value in values]
        if len(set(written)) == len(set(values)):
            break
    return written
