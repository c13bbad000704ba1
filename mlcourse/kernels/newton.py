"""A speed-up for SMO: move all the free multipliers at once.

When C is large, the dual is a long narrow ridge, and steps of two multipliers zigzag along it. But
once it is known which multipliers are free, their optimum is the solution of linear equations.
"""

from functools import cached_property

import numpy as np

from mlcourse.kernels.conjugate import conjugate_step, well_separated
from mlcourse.kernels.leaps import snapped
from mlcourse.kernels.smo import Dual, feature_distances, smo
from mlcourse.validation import Array

BURST = 10
"""How many steps SMO takes before a larger step is considered."""


def smo_with_newton(K: Array, dual: Dual, tol: float, max_steps: int, shortest: float) -> int:
    """Run SMO, moving many multipliers at once now and then. Return the number of SMO steps."""
    distances = feature_distances(K, shortest)
    steps, waited, conjugate = 0, 0, len(K) > 100
    while steps < max_steps:
        taken = smo(K, distances, dual, tol, min(BURST, max_steps - steps))
        steps, waited, free = steps + taken, waited + taken, dual.free()
        if taken < BURST:
            if not waited or len(K) > 100:
                break
            newton_on_free(K, dual, free)  # a small problem ends with its exact answer
            waited = 0
        elif conjugate and len(free) >= 40:  # with fewer, the exact equations are cheaper
            if waited >= len(K) / 20:
                promising = steps < 5 * len(K)  # on a K of low rank, such steps only crawl
                conjugate = promising and well_separated(distances) and conjugate_step(K, dual)
                waited = 0
        elif waited >= len(free) ** 3 / 5000:  # SMO has spent about what the equations cost
            newton_on_free(K, dual, free)
            waited = 0
    return steps


def newton_on_free(K: Array, dual: Dual, free: Array) -> None:
    """Walk the free multipliers to their optimum, leaving behind each that meets a limit."""
    if len(free) < 2:
        return
    rows = K.take(free, axis=0)
    block = rows.take(free, axis=1).astype(float, copy=False)
    beta, r, low, high = dual.beta[free], dual.r[free], dual.low[free], dual.high[free]
    newton = NewtonStep(block, r, lift=45 * float(np.finfo(K.dtype).eps))
    for _ in range(len(free) - 1):
        direction = newton.direction()
        bend = block.dot(direction)
        slope, curvature = direction.dot(r), direction.dot(bend)
        if not slope > 0:
            break
        limits = np.where(direction > 0, high, low)
        room = np.divide(
            limits - beta, direction, out=np.full(len(r), np.inf), where=direction != 0
        )
        first = int(room.argmin())
        if curvature * room[first] > slope:  # the top of the parabola comes before any limit
            beta += slope / curvature * direction
            break
        beta += room[first] * direction
        r -= room[first] * bend
        beta[first] = limits[first]
        newton.hold(first)
    beta = snapped(beta, low, high, 1e-15 * np.abs(beta).max())
    dual.r -= (beta - dual.beta[free]).dot(rows)
    dual.move_all(free, beta)


class NewtonStep:
    """The step s that solves Ks + b = r and Σs = 0, for some bias b.

    K's diagonal is lifted by a little more than its rounding. Where K is singular the dual rises
    along a straight line, and the lift turns that into a very long step, which a limit cuts short.
    """

    def __init__(self, K: Array, r: Array, lift: float) -> None:
        self.equations, right = np.ones((len(K) + 1, len(K) + 1)), np.zeros(len(K) + 1)
        self.equations[:-1, :-1], self.equations[-1, -1], right[:-1] = K, 0, r
        self.equations.flat[: -1 : len(K) + 2] += lift * np.abs(K).max(axis=1) + 1e-100
        self.moving = np.ones(len(K))
        try:
            self.step: Array = np.linalg.solve(self.equations, right)[:-1]
        except np.linalg.LinAlgError:  # a function that is no kernel can cause this; SMO carries on
            self.step = np.zeros(len(K))

    def direction(self) -> Array:
        """Return the step, scaled to a largest entry of ±1; or zeros, if there is no way to go."""
        count = np.count_nonzero(self.moving)
        for _ in range(2):  # make the sum 0; the second pass removes the rounding of the first
            self.step -= self.step.dot(self.moving) / count * self.moving
        self.step /= np.abs(self.step).max() or 1.0
        return self.step

    def hold(self, i: int) -> None:
        """Add the condition sᵢ = 0. One round of elimination costs far less than solving again."""
        if pivot := self.inverse[i, i]:
            column = self.inverse[:, i] / pivot
            self.inverse -= column[:, None] * self.inverse[i]
            self.step -= column * self.step[i]
        self.step[i] = self.moving[i] = 0

    @cached_property
    def inverse(self) -> Array:
        """The matrix that turns residuals into a step."""
        return np.linalg.inv(self.equations)[:-1, :-1].copy()
