"""Newton's method: gradient descent that also uses the curvature.

It needs about ten steps whatever the units of the features, where plain descent can need millions.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mlcourse.linear.problems import Point, Problem
from mlcourse.linear.quadratic import check_size, lasso_step, make_invertible
from mlcourse.linear.steps import NewtonSteps
from mlcourse.validation import Array

NEGLIGIBLE = 1e-10
"""With no penalty, a mean loss this small counts as 0. The loss may never reach 0 itself."""


class Solution(NamedTuple):
    """Where a solver stopped, after how many steps, and whether that is the minimum."""

    theta: Array
    n_iter: int
    converged: bool


class Trial(NamedTuple):
    """A length of step, the point that it reaches, and the whole objective there."""

    length: float
    point: Point
    value: float


@np.errstate(over="ignore")  # a trial step may overflow the loss; the line search then shortens it
def newton(problem: Problem, l1: float, tol: float, max_iter: int) -> Solution:
    """Minimise the problem plus l1 × ‖w‖₁, until a step promises to gain under a fraction tol."""
    strengths = l1 * problem.is_weight
    floor = 0 if l1 or problem.l2 else NEGLIGIBLE

    def along(length: float) -> Trial:
        """Go from here along the step. Scores are linear in θ, so X need not be read again."""
        move, shift = (step, change) if length == 1 else (length * step, length * change)
        point = problem.at(here.theta + move, here.scores + shift)
        penalty = float(strengths @ np.abs(point.theta)) if l1 else 0
        return Trial(length, point, max(floor, point.value + penalty))

    here = problem.at(np.zeros(len(strengths)), np.zeros((problem.n_scores, len(problem.rows))))
    value, newton_step = max(floor, here.value), NewtonSteps(problem, here, tol)
    for n_iter in range(1, max_iter + 1):
        theta, g = here.theta, here.gradient()
        if l1:
            step = sparse_newton_step(here, g, strengths)
            promise = float(-g @ step - strengths @ (np.abs(theta + step) - np.abs(theta)))
        else:
            step = newton_step(here, g)
            promise = -float(g.dot(step))
        change = problem.scores(step)
        # The promise rests on the curvature at θ, so trust it only if the scores hardly move.
        if abs(promise) <= tol * value and np.abs(change).max() < 0.1:
            harmless = along(1).value <= value * (1 + tol)
            return Solution(theta + step if harmless else theta, n_iter, True)
        found = line_search(along, value, promise)
        if found is None:  # rounding hides any further gain
            return Solution(theta, n_iter, abs(promise) <= max(tol, 1e-8) * value)
        here, value = found.point, found.value
        if value <= floor:
            return Solution(here.theta, n_iter, True)
    return Solution(here.theta, max_iter, False)


def sparse_newton_step(here: Point, g: Array, strengths: Array) -> Array:
    """Return the step to the bottom of the quadratic that fits here, plus the L1 penalty.

    Only the parameters in use, and those at 0 that are pulled hardest, take part in one step.
    """
    in_use = (here.theta != 0) | (strengths == 0)
    pull = np.where(in_use, np.inf, np.abs(g))
    chosen = np.sort(np.argsort(-pull)[: 2 * in_use.sum() + 20])
    check_size(len(chosen))
    H = make_invertible(here.hessian(chosen))
    step = np.zeros_like(g)
    step[chosen] = lasso_step(H, g[chosen], here.theta[chosen], strengths[chosen])
    return step


def line_search(along: Callable[[float], Trial], value: float, promise: float) -> Trial | None:
    """Return how far to go along the step, or None if no length helps.

    A step is halved until it gains some of what the slope promised. A true quadratic would gain
    half; a step that gains clearly more is on a flattening tail, and is doubled while that helps.
    """
    best = along(1)
    if value - best.value > 0.55 * promise > 0:
        while (further := along(2 * best.length)).value < best.value:
            best = further
    while not value - best.value > 1e-4 * best.length * abs(promise):
        if not 1e-17 * value < best.length / 2 * abs(promise) < np.inf:
            return None
        best = along(best.length / 2)
    if best.length < 1:
        # Something bends more than the Hessian knew, such as an example that a squared hinge was
        # ignoring. Go on into the bend, so that the next Hessian knows it.
        good_enough = best.value
        for extra in best.length / 2.0 ** np.arange(1, 13):
            if (further := along(best.length + extra)).value <= good_enough:
                best = further
    return best
