"""Logistic regression: a linear score read as a probability, fitted by maximum likelihood."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.activations import softmax
from mlcourse.linear.base import LinearScores
from mlcourse.linear.classifier import minimise, reported, runs_away
from mlcourse.linear.design import Design
from mlcourse.linear.newton import Solution, newton
from mlcourse.linear.softmax import SoftmaxProblem
from mlcourse.losses import logistic
from mlcourse.parameters import check_flag, check_integer, check_number
from mlcourse.validation import Array


class LogisticRegression(LinearScores):
    """P(+1 | x) = σ(w·x + b); or, with more than two classes, the softmax of a score for each.

    It minimises ``C`` × the summed logistic loss + ½‖w‖², by Newton's method. For two classes that
    is ``LinearClassifier("logistic", alpha=1 / (C × n))``. A smaller ``C`` gives smaller weights,
    and ``C=np.inf`` means no penalty. ``l1_ratio`` moves that share of the penalty to ‖w‖₁.
    Training stops within a fraction ``tol`` of the minimum, or warns after ``max_iter`` steps.

    Where one input in four is +1 at x = 0, and three in four at x = 1:

    >>> X, y = [[0]] * 4 + [[1]] * 4, [-1, -1, -1, 1, -1, 1, 1, 1]
    >>> LogisticRegression(C=np.inf).fit(X, y).predict_proba([[0], [1]]).round(3)
    array([[0.75, 0.25],
           [0.25, 0.75]])
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        l1_ratio: float = 0.0,
        fit_intercept: bool = True,
        tol: float = 1e-6,
        max_iter: int = 100,
    ) -> None:
        self.C = C
        self.l1_ratio = l1_ratio
        self.fit_intercept = fit_intercept
        self.tol = tol
        self.max_iter = max_iter

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find the weights that make the labels most likely, less the penalty."""
        self._check_parameters()
        X, codes = self._fit_data(X, y)
        alpha = 1 / (float(self.C) * len(X))
        l1, l2 = alpha * self.l1_ratio, alpha * (1 - self.l1_ratio)
        design = Design(X, self.fit_intercept, rotate=not l1, l2=l2, tol=self.tol)
        if len(self.classes_) == 2:
            signs = 2.0 * codes - 1
            solution = minimise(design.rows, signs, logistic, l1, l2, self.tol, self.max_iter)
        else:
            solution = self._minimise_softmax(design.rows, codes, l1, l2)
        self._store(design.restore(solution.theta.reshape(-1, design.rows.shape[1])))
        if len(self.classes_) > 2:
            self.intercept_ -= self.intercept_.mean()
        self.n_iter_, self.converged_ = np.array([solution.n_iter]), solution.converged
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        """Return each row's probability of each class, in the order of ``classes_``."""
        return softmax(self._class_scores(X))

    def predict_log_proba(self, X: ArrayLike) -> Array:
        """Return the logarithms of those probabilities, finite even where they round to 0."""
        scores = self._class_scores(X)
        logs: Array = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
        return logs

    def _class_scores(self, X: ArrayLike) -> Array:
        """Return a score for every class. Of two, the first gets 0: softmax(0, s) ends in σ(s)."""
        scores = self.decision_function(X)
        return scores if scores.ndim == 2 else np.column_stack([np.zeros_like(scores), scores])

    def _minimise_softmax(self, rows: Array, codes: Array, l1: float, l2: float) -> Solution:
        problem = SoftmaxProblem(rows, codes, len(self.classes_), l2)
        solution = newton(problem, l1, self.tol, self.max_iter)
        if not l1:  # adding one vector to every class changes no probability; take the smallest
            thetas = solution.theta.reshape(len(self.classes_), -1)
            thetas -= thetas.mean(axis=0)
        unpenalised = not (l1 or l2)
        return reported(
            solution, unpenalised and _separated(problem.scores(solution.theta), rows, codes)
        )

    def _check_parameters(self) -> None:
        check_number("C", self.C, above=0, allow_inf=True)
        check_number("l1_ratio", self.l1_ratio, at_least=0, at_most=1)
        check_flag("fit_intercept", self.fit_intercept)
        check_number("tol", self.tol, above=0)
        check_integer("max_iter", self.max_iter)


def _separated(scores: Array, rows: Array, codes: Array) -> bool:
    """Return whether the weights of some class run away from those of all the others."""
    for k, own in enumerate(scores):
        lead = own - np.delete(scores, k, axis=0).max(axis=0)
        if runs_away(rows, np.where(codes == k, lead, -lead)):
            return True
    return False
