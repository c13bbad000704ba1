"""The kernel perceptron: the same algorithm, keeping count of its mistakes in place of w.

The perceptron's weights are a sum of its mistakes, w = Σ αᵢyᵢφ(xᵢ), so its score is
Σ αᵢyᵢ k(xᵢ, x) + b and the features φ are never needed.
"""

from typing import Self, cast

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.exceptions import warn
from mlcourse.kernels.base import KernelModel
from mlcourse.kernels.custom import Function
from mlcourse.kernels.gram import RowsOnDemand, kernel_times
from mlcourse.linear.base import LinearScores
from mlcourse.parameters import Seed, check_flag, check_integer, make_rng
from mlcourse.validation import Array


def kernel_epoch(K: Array, y: Array, alpha: Array, scores: Array, order: Array) -> None:
    """Visit the examples in order. Count each mistake in α, and add its effect to every score."""
    for i in order.tolist():
        if y[i] * scores[i] <= 0:
            alpha[i] += 1  # w ← w + yᵢ φ(xᵢ), and b ← b + yᵢ
            scores += y[i] * (K[i] + 1)


class KernelPerceptron(KernelModel, LinearScores):
    """The perceptron in a kernel's feature space, run until no mistake is left or ``max_iter``.

    The kernel's parameters are ``SVC``'s, except that ``coef0`` is 1, which gives a polynomial its
    lower powers too. It may need the whole Gram matrix, and so takes at most 16,384 rows.

    After ``fit``, ``alpha_`` counts the mistakes on each example; with more than two classes, it
    has a row for each class, fitted against the rest. ``support_`` lists the examples that were
    ever mistakes, ``support_vectors_`` holds them, and ``dual_coef_`` their yα. ``n_updates_``,
    ``n_iter_`` and ``converged_`` are as in ``Perceptron``.

    >>> X, y = [[-1, -1], [-1, 1], [1, -1], [1, 1]], [-1, 1, 1, -1]
    >>> model = KernelPerceptron(kernel="poly", degree=2, gamma=1, shuffle=False).fit(X, y)
    >>> model.alpha_.tolist(), model.predict(X).tolist()
    ([[1, 1, 1, 1]], [-1, 1, 1, -1])
    """

    def __init__(
        self,
        *,
        kernel: str | Function = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 1.0,
        max_iter: int = 1000,
        shuffle: bool = True,
        random_state: Seed = 0,
    ) -> None:
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.max_iter = max_iter
        self.shuffle = shuffle
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Run the kernel perceptron."""
        check_integer("max_iter", self.max_iter)
        check_flag("shuffle", self.shuffle)
        X, codes = self._fit_data(X, y)
        self._kernel, rng = self._fit_kernel(X), make_rng(self.random_state)
        K = cast(Array, RowsOnDemand(self._kernel, X))  # only the rows of mistakes are ever read
        signs = np.array(self._one_against_rest(codes))
        self._record(X, signs, [self._train(K, row, rng) for row in signs])
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """Return the scores: one a row for two classes, and otherwise one a row and class."""
        X = self._predict_data(X)
        sums = kernel_times(self._kernel, X, self.support_vectors_, self.dual_coef_.T)
        scores: Array = sums + self.intercept_
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def _train(self, K: Array, y: Array, rng: np.random.Generator) -> tuple[Array, int, bool]:
        """Return the counts α, the number of epochs, and whether no mistake is left."""
        alpha, scores = np.zeros(len(y), dtype=int), np.zeros(len(y))
        for epoch in range(1, self.max_iter + 1):
            order = rng.permutation(len(y)) if self.shuffle else np.arange(len(y))
            kernel_epoch(K, y, alpha, scores, order)
            if (y * scores > 0).all():
                return alpha, epoch, True
        return alpha, self.max_iter, False

    def _record(self, X: Array, signs: Array, runs: list[tuple[Array, int, bool]]) -> None:
        alphas, epochs, done = zip(*runs, strict=True)
        self.alpha_, self.n_iter_, self.converged_ = np.array(alphas), max(epochs), all(done)
        self.n_updates_ = int(self.alpha_.sum())
        self.support_ = np.flatnonzero(self.alpha_.any(axis=0))
        self.support_vectors_ = X[self.support_]
        self.dual_coef_ = (signs * self.alpha_)[:, self.support_]
        self.intercept_ = self.dual_coef_.sum(axis=1)
        if not self.converged_:
            warn(
                f"The kernel perceptron did not converge: it still made mistakes after "
                f"{self.n_iter_} epochs. Raise max_iter or gamma, or use SVC, which allows overlap."
            )
