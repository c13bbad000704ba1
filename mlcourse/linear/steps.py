"""Newton's step, the s that solves Hs = −g, found with as little of the Hessian H as will do.

On all but small problems, H costs as much as many products Hv. Conjugate gradients needs only the
products, and few of them if it has a good *guide* (or preconditioner): a cheap stand-in for H⁻¹.
A guide changes the number of products, but not the equations that they solve.
"""

from itertools import islice

import numpy as np

from mlcourse.linear.problems import LinearMap, Point, Problem, add_to_diagonal, weighted_gram
from mlcourse.linear.quadratic import (
    check_size,
    conjugate_gradients,
    invert,
    make_invertible,
    solve,
)
from mlcourse.validation import Array

SMALL, BEARABLE = 5e5, 1e9
"""Multiplications in building H: quicker than any way round it; and a fraction of a second."""

MANY_STEPS = 15
"""A problem that takes more steps than this is a hard one, where rough steps no longer pay."""

LARGEST_GUIDE = 1e7
"""The most numbers that a guide may hold."""


class NewtonSteps:
    """The steps of one run of Newton's method, which share a guide for as long as it serves.

    The first guide is nearly free. When a step runs out of patience with it, it gives way to the
    Hessian's blocks, and those in turn to newer ones.
    """

    def __init__(self, problem: Problem, start: Point, tol: float) -> None:
        self.problem, self.tol = problem, tol
        n, width = problem.rows.shape
        self.cost, self.taken = n * len(start.theta) ** 2, 0
        self.guide = None if self.cost < SMALL else diagonal_guide(problem, start)
        # Building the blocks costs about width / 4 products, and inverting them width² / n.
        # A step may spend half of that on making do with an old guide.
        self.spare = self.patience = 1 + (width // 4 + width**2 // n) // 2

    def __call__(self, here: Point, g: Array) -> Array:
        """Return the step to the bottom of the quadratic that fits here."""
        step, self.taken = None, self.taken + 1
        if self.cost >= (SMALL if self.taken <= MANY_STEPS else BEARABLE):
            if self.guide:
                step = self._with_old_guide(self.guide, here, g)
            if step is None:
                step = self._with_new_guide(here, g)
        if step is None:
            check_size(len(g))
            step = solve(make_invertible(here.hessian(slice(None))), -g)
        return step

    def _with_old_guide(self, guide: LinearMap, here: Point, g: Array) -> Array | None:
        """Return a step. One that is cut short still goes downhill, but may not end training."""
        step, promise = None, 0.0
        tries = conjugate_gradients(here.hessian_product(), guide, g)
        for step, residual, left in islice(tries, self.patience):
            if left > 1e6:  # it is chasing rounding error, along columns that depend on each other
                return None
            promise = -g.dot(step) / here.value
            # Far from the minimum, the bowl is a poor fit and a rough answer does as well.
            if left <= 0.1 and (left <= max(promise, 1e-6) or left * promise <= self.tol**2):
                if self._is_safe(promise, residual, here):
                    return step
                if left < 1e-10 or not self.problem.l2:  # going on would only magnify rounding
                    return None
        self.guide = None
        return step if promise > max(self.tol, 1e-8) else None

    def _with_new_guide(self, here: Point, g: Array) -> Array | None:
        """Return a step, unless even a new guide is too slow."""
        fits = len(g) * self.problem.rows.shape[1] <= LARGEST_GUIDE
        self.guide = (block_guide if fits else diagonal_guide)(self.problem, here)
        if not g.any() or (fits and self.problem.n_scores == 1):  # one block is all of H
            return self.guide(-g)
        tries = conjugate_gradients(here.hessian_product(), self.guide, g)
        for used, (step, residual, left) in enumerate(islice(tries, len(g) // 2), start=1):
            promise = -g.dot(step) / here.value
            if left <= min(max(promise, 1e-6), 0.1) and (
                fits or not self.problem.l2 or self._is_safe(promise, residual, here)
            ):
                self.patience = used + self.spare
                return step
        return None

    def _is_safe(self, promise: float, residual: Array, here: Point) -> bool:
        """Return whether a step that promises this fraction cannot end training too soon.

        A poor guide can hide a direction in which much is left to gain. But the penalty bends the
        objective by at least l2 along the weights, so they hide no more than ‖residual‖² / l2.
        Nor are they more than ‖residual‖ / l2 from the minimum, which must be under tol ‖w‖: where
        the objective is nearly flat, a small gain can be a long way off.
        """
        if promise > self.tol:
            return True
        penalty = float(self.problem.ridge.dot(here.theta**2))  # l2 ‖w‖²
        allowed = self.problem.l2 * self.tol * min(here.value, self.tol * penalty)
        return bool(residual.dot(residual) < allowed)


def diagonal_guide(problem: Problem, here: Point) -> LinearMap:
    """Return what H⁻¹ would be if the features were uncorrelated, and all curvatures were equal.

    Measured from the mean row, H is then diagonal, with the features' variances.
    """
    rows, (n, width) = problem.rows, problem.rows.shape
    mean = rows[:, -1].dot(rows) / n  # with no intercept, this is 0: nothing could absorb a shift
    mean[-1] = 0
    squares = np.vecdot(rows.T, rows.T)
    scatter = np.maximum(squares - n * mean**2, 1e-13 * squares)
    curvature = here.curvatures().sum() / here.scores.size
    diagonal = curvature * scatter + (problem.ridge[:width] + 1e-250)

    def guide(v: Array) -> Array:
        v = v.reshape(-1, width)
        s: Array = (v - v[:, -1:] * mean) / diagonal
        s[:, -1] -= s.dot(mean)
        return s.ravel()

    return guide


def block_guide(problem: Problem, here: Point) -> LinearMap:
    """Return what H⁻¹ would be if each class's (w, b) had no effect on the others' gradients."""
    rows, ridge = problem.rows, problem.ridge[: problem.rows.shape[1]]
    blocks = (add_to_diagonal(weighted_gram(rows, c), ridge) for c in here.curvatures())
    inverses = np.array([invert(make_invertible(block)) for block in blocks])

    def guide(v: Array) -> Array:
        s: Array = inverses @ v.reshape(len(inverses), -1, 1)
        if len(s) > 1:  # a move that all the classes share changes no probability, so leave it out
            s -= s.sum(axis=0) / len(s)
        return s.ravel()

    return guide
