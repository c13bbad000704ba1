"""The objective of logistic regression with many classes, and its first two derivatives."""

import numpy as np

from mlcourse.linear.problems import (
    BLOCK,
    LinearMap,
    Point,
    Problem,
    add_to_diagonal,
    weighted_gram,
)
from mlcourse.validation import Array


class SoftmaxProblem(Problem):
    """The mean of −ln p(true class), where p is the softmax of one score for each class."""

    def __init__(self, rows: Array, codes: Array, n_classes: int, l2: float) -> None:
        super().__init__(rows, n_classes, l2)
        self.truth = codes * len(codes) + np.arange(len(codes))  # in a flattened table of scores

    def at(self, theta: Array, scores: Array) -> Point:
        return SoftmaxPoint(self, theta, scores)

    def gather(self, pulls: Array) -> Array:
        """Turn derivatives with respect to the scores into mean derivatives with respect to θ."""
        slopes: Array = (pulls @ self.rows).ravel() / len(self.rows)
        return slopes


class SoftmaxPoint(Point):
    """A ``SoftmaxProblem`` at one θ.

    Where p may be nearly 1, the other classes are summed to give 1 − p, which keeps its digits.
    """

    def __init__(self, problem: SoftmaxProblem, theta: Array, scores: Array) -> None:
        self.problem, self.theta, self.scores = problem, theta, scores
        terms = np.subtract(scores, scores.max(axis=0), order="C")
        own = terms.take(problem.truth)
        np.exp(terms, out=terms)
        terms.ravel()[problem.truth] = 0
        right, wrong = np.exp(own), terms.sum(axis=0)
        terms.ravel()[problem.truth] = right
        terms /= right + wrong
        self.p, self.doubts = terms, wrong / (right + wrong)
        losses = np.log1p(np.expm1(own) + wrong) - own  # ln(right + wrong) − ln(right)
        self.value = float(losses.sum() / len(losses) + problem.ridge.dot(theta**2) / 2)

    def gradient(self) -> Array:
        pulls = self.p.copy()
        pulls.ravel()[self.problem.truth] = -self.doubts  # p − 1, for the true class
        slopes: Array = self.problem.gather(pulls) + self.problem.ridge * self.theta
        return slopes

    def curvatures(self) -> Array:
        likely = self.p > 0.5
        others = np.where(likely, (self.p * ~likely).sum(axis=0), 1 - self.p)
        curvatures: Array = self.p * others / len(self.doubts)
        return curvatures

    def hessian(self, chosen: Array | slice) -> Array:
        rows, curvatures = self.problem.rows, self.curvatures()
        classes, columns = np.divmod(np.arange(len(self.theta))[chosen], rows.shape[1])
        H = np.zeros((len(classes), len(classes)))
        for start in range(0, len(rows), BLOCK):  # between classes j and k, the curvature is −pⱼpₖ
            scaled = rows.T[columns, start : start + BLOCK] * self.p[classes, start : start + BLOCK]
            H -= scaled @ scaled.T / len(rows)
        edges = classes.searchsorted(np.arange(len(self.p) + 1)).tolist()
        for k, own in enumerate(map(slice, edges, edges[1:])):
            H[own, own] = weighted_gram(rows[:, columns[own]], curvatures[k])
        return add_to_diagonal(H, self.problem.ridge[chosen])

    def hessian_product(self) -> LinearMap:
        def times(v: Array) -> Array:
            change = self.problem.scores(v)
            change -= np.einsum("kn,kn->n", self.p, change)
            change *= self.p
            product: Array = self.problem.gather(change) + self.problem.ridge * v
            return product

        return times
