"""The support vector classifier: one machine for two classes, or one for each pair of classes."""

from functools import partial
from itertools import combinations
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.estimator import Classifier
from mlcourse.exceptions import warn
from mlcourse.kernels.base import KernelModel
from mlcourse.kernels.custom import Function, Kernel
from mlcourse.kernels.functions import linear, rbf_less_one
from mlcourse.kernels.linear_machine import train_linear_machine
from mlcourse.kernels.machine import Machine, train_machine
from mlcourse.kernels.pairs import class_scores, count_votes, pack, pair_sums
from mlcourse.kernels.signs import right_in_sign
from mlcourse.parameters import check_choice, check_flag, check_integer, check_number
from mlcourse.validation import Array


class SVC(KernelModel, Classifier):
    """Minimise ½‖w‖² + C Σ max(0, 1 − margin) in a kernel's feature space, through the dual.

    ``kernel`` is "linear", "poly", "rbf", or your own function of two vectors or two matrices.
    ``gamma`` is a number, "auto" (1/d) or "scale" (1/d over X's variance). ``C=np.inf`` asks for a
    hard margin. Training stops when the KKT conditions hold to within ``tol``, or after
    ``max_iter`` steps of SMO; −1 sets no limit short of a million steps and a thousand a row.

    With many classes, each pair gets a machine and a vote. A tie goes to the first class, or with
    ``break_ties`` to the highest total score.

    After ``fit``, ``support_`` lists the rows with α > 0, class by class; ``support_vectors_``
    holds them and ``n_support_`` counts them. ``dual_coef_`` holds their yα, ``intercept_`` each b,
    and for the linear kernel ``coef_`` each w. All are laid out as in scikit-learn. ``n_iter_``
    counts each machine's steps of SMO. Neither it nor ``max_iter`` counts the short cuts that move
    many multipliers at once, before and between those steps; so it can be 0.

    >>> model = SVC(kernel="linear", C=10).fit([[0], [2], [5]], [-1, 1, 1])
    >>> model.support_.tolist(), model.dual_coef_, model.coef_, model.intercept_
    ([0, 1], array([[-0.5,  0.5]]), array([[1.]]), array([-1.]))
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: str | Function = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        max_iter: int = -1,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.tol = tol
        self.max_iter = max_iter
        self.decision_function_shape = decision_function_shape
        self.break_ties = break_ties

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Solve the dual for each pair of classes."""
        C, tol = self._check_parameters()
        X, codes = self._fit_data(X, y)
        self._kernel = kernel = self._fit_kernel(X)
        train = train_linear_machine if kernel is linear else partial(train_machine, kernel)
        limit = 10**6 + 1000 * len(X) if self.max_iter == -1 else self.max_iter
        machines = []
        for first, second in combinations(range(len(self.classes_)), 2):
            rows = (codes == first) | (codes == second)
            positive = second if len(self.classes_) == 2 else first  # as in scikit-learn
            signs = np.where(codes[rows] == positive, 1.0, -1.0)
            machines.append(train(X[rows], signs, C, tol, limit))
        self._record(machines, X, codes)
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """Return the score of each row; of many classes, one a class ("ovr") or a pair ("ovo")."""
        X = self._predict_data(X)
        scores = self._pair_scores(self._kernel, X, self.support_vectors_)
        if len(self.classes_) == 2:
            return scores[:, 0]
        by_pair = self.decision_function_shape == "ovo"
        return scores if by_pair else class_scores(scores, len(self.classes_))

    def predict(self, X: ArrayLike) -> Array:
        """Return ``classes_[1]`` where the score is positive; or, of many, the most voted for."""
        X, count, vectors = self._predict_data(X), len(self.classes_), self.support_vectors_
        if self.break_ties and count > 2:
            tally = class_scores(self._pair_scores(self._kernel, X, vectors), count)
        else:
            signs = right_in_sign(self._pair_scores, self._kernel, X, vectors, self._total)
            if count == 2:
                return self.classes_.take(signs[:, 0] > 0)
            tally = count_votes(signs, count)
        winners: Array = tally.argmax(axis=1)
        return self.classes_.take(winners)

    @property
    def coef_(self) -> Array:
        """The weights w = Σ αᵢyᵢxᵢ of each machine, when the kernel is linear."""
        self._check_fitted()
        if self._kernel is not linear:
            raise AttributeError("coef_ exists only for kernel='linear'. Use dual_coef_.")
        return self._weights

    def _pair_scores(self, kernel: Kernel, X: Array, vectors: Array) -> Array:
        if kernel is linear:
            scores = X @ self.coef_.T
        else:
            scores = pair_sums(kernel, X, vectors, self.dual_coef_, self.n_support_)
        return np.asarray(scores + self.intercept_)

    def _fit_kernel(self, X: Array) -> Kernel:
        kernel = super()._fit_kernel(X)
        if self.kernel == "rbf" and self.gamma_ * float(np.abs(X - X[0]).max()) ** 2 < 1e-3:
            return partial(rbf_less_one, gamma=self.gamma_)  # Σβ = 0 cancels the constant
        return kernel

    def _record(self, machines: list[Machine], X: Array, codes: Array) -> None:
        count = len(self.classes_)
        self.support_, self.dual_coef_ = pack([m.beta for m in machines], codes, count)
        self.support_vectors_ = X[self.support_]
        self.n_support_ = np.bincount(codes[self.support_], minlength=count)
        self.intercept_ = np.array([m.b for m in machines])
        self.n_iter_ = np.array([m.steps for m in machines])
        self._weights = np.array([m.w for m in machines])
        self._total = max(float(np.abs(m.beta).sum()) for m in machines)
        if not all(m.converged for m in machines):
            warn(
                f"SVC did not converge in {self.n_iter_.max()} steps. Standardise the features, "
                "lower C, or raise tol or max_iter."
            )
        elif not all(m.precise for m in machines):
            warn(
                f"SVC could not reach the optimum for C={self.C}: the classes overlap or all but "
                "touch, and rounding swamps multipliers so large. Lower C, or standardise X."
            )

    def _check_parameters(self) -> tuple[float, float]:
        if check_integer("max_iter", self.max_iter, at_least=-1) == 0:
            raise ValueError("max_iter must be at least 1, or -1 for no limit; got 0.")
        check_choice("decision_function_shape", self.decision_function_shape, ("ovr", "ovo"))
        check_flag("break_ties", self.break_ties)
        C = check_number("C", self.C, above=0, allow_inf=True)
        return C, check_number("tol", self.tol, above=0, below=2)
