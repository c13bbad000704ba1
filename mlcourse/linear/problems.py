"""The smooth objectives that Newton's method minimises, with their first two derivatives.

Each takes the rows (x, 1) of a ``Design``, and the strength ``l2`` of the penalty ½‖w‖².
"""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from mlcourse.losses import SmoothLoss
from mlcourse.validation import Array

LinearMap = Callable[[Array], Array]

BLOCK = 2048
"""The Hessian is summed over at most this many examples at a time, which stay in the cache."""


class Problem(ABC):
    """A convex function of θ, which holds one (w, b) for each score, end to end."""

    def __init__(self, rows: Array, n_scores: int, l2: float) -> None:
        self.rows, self.n_scores, self.l2 = rows, n_scores, l2
        self.is_weight = np.ones(n_scores * rows.shape[1])
        self.is_weight[rows.shape[1] - 1 :: rows.shape[1]] = 0
        self.ridge = l2 * self.is_weight

    def scores(self, theta: Array) -> Array:
        """Return a table of scores, with a row for each (w, b) and a column for each example."""
        table: Array = theta.reshape(self.n_scores, -1).dot(self.rows.T)
        return table

    @abstractmethod
    def at(self, theta: Array, scores: Array) -> "Point":
        """Return the function at θ, given θ's scores."""


class Point(ABC):
    """The objective's value at one θ, and its derivatives there, which share most of the work."""

    theta: Array
    scores: Array
    value: float

    @abstractmethod
    def gradient(self) -> Array:
        """Return the first derivatives."""

    @abstractmethod
    def curvatures(self) -> Array:
        """Return the second derivative with respect to each entry in the table of scores."""

    @abstractmethod
    def hessian(self, chosen: Array | slice) -> Array:
        """Return the second derivatives among the chosen parameters, which are in order."""

    @abstractmethod
    def hessian_product(self) -> LinearMap:
        """Return the function v ↦ Hv, without building the Hessian H."""


class MarginProblem(Problem):
    """Chapter 1's objective, for labels ±1. Its Hessian is the mean of ℓ″(m) (x, 1)(x, 1)ᵀ."""

    def __init__(self, rows: Array, y: Array, loss: SmoothLoss, l2: float) -> None:
        super().__init__(rows, 1, l2)
        self.y, self.loss = y, loss

    def at(self, theta: Array, scores: Array) -> Point:
        return MarginPoint(self, theta, scores)


class MarginPoint(Point):
    """A ``MarginProblem`` at one θ."""

    def __init__(self, problem: MarginProblem, theta: Array, scores: Array) -> None:
        self.problem, self.theta, self.scores = problem, theta, scores
        self.margins = problem.y * scores[0]
        mean_loss = float(problem.loss(self.margins).sum()) / len(problem.y)
        self.value = mean_loss + problem.l2 * float(theta[:-1].dot(theta[:-1])) / 2

    def gradient(self) -> Array:
        problem = self.problem
        pulls = problem.y * problem.loss.derivative(self.margins)
        slopes: Array = pulls.dot(problem.rows) / len(pulls) + problem.ridge * self.theta
        return slopes

    def curvatures(self) -> Array:
        return self.problem.loss.second_derivative(self.margins)[None] / len(self.margins)

    def hessian(self, chosen: Array | slice) -> Array:
        H = weighted_gram(self.problem.rows[:, chosen], self.curvatures()[0])
        return add_to_diagonal(H, self.problem.ridge[chosen])

    def hessian_product(self) -> LinearMap:
        rows, ridge, curvatures = self.problem.rows, self.problem.ridge, self.curvatures()[0]
        return lambda v: (curvatures * rows.dot(v)).dot(rows) + ridge * v


def weighted_gram(rows: Array, weights: Array) -> Array:
    """Return the sum of weight × row rowᵀ, for weights that are not negative."""
    if len(rows) > BLOCK:  # by halves, until the scaled copy fits in the cache
        half = len(rows) // 2
        total: Array = weighted_gram(rows[:half], weights[:half])
        total += weighted_gram(rows[half:], weights[half:])
        return total
    scaled = rows.T * np.sqrt(weights)
    gram: Array = scaled.dot(scaled.T)
    return gram


def add_to_diagonal(matrix: Array, values: Array | float) -> Array:
    """Add the values to the diagonal of a matrix that is no slice, in place, and return it."""
    matrix.ravel(order="K")[:: len(matrix) + 1] += values
    return matrix
