"""A speed-up for SMO: move all the free multipliers at once.

When C is large, the dual is a long narrow ridge, and steps of two multipliers zigzag along it. But
once it is known which multipliers are free, their optimum is the solution of linear equations.
"""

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
            if not taken or len(K) > 100:
                break
            newton_on_free(K, dual, free)  # a small problem ends with its exact answer
        elif conjugate and len(free) >= 20:
            if waited >= len(K) / 20:
                conjugate, waited = well_separated(distances) and conjugate_step(K, dual), 0
        # Wait until SMO has spent about what the equations cost. Large ones repay more, since SMO
        # zigzags longer among more multipliers, so past 100 the wait grows only as their square.
        elif waited >= len(free) ** 2 * min(len(free), 100) / 3000:
            newton_on_free(K, dual, free)
            waited = 0
    return steps


def newton_on_free(K: Array, dual: Dual, free: Array) -> None:
    """Walk the free multipliers to their optimum, leaving behind each that meets a limit."""
    if len(free) < 2:
        return
    rows = K.take(free, axis=0)
    block = rows.take(free, axis=1).astype(float)
    beta, r, low, high = dual.beta[free], dual.r[free], dual.low[free], dual.high[free]
    equations, moving = _bordered(block), np.ones(len(free))
    for _ in range(len(free) - 1):
        direction = _newton_direction(equations, r, moving)
        bend = block.dot(direction)
        slope, curvature = direction.dot(r), direction.dot(bend)
        if not slope > 0:
            break
        limits = np.where(direction > 0, high, low)
        room = np.divide(
            limits - beta, direction, out=np.full(len(r), np.inf), where=direction != 0
        )
        first = room.argmin()
        if curvature * room[first] > slope:  # the top of the parabola comes before any limit
            beta += slope / curvature * direction
            break
        beta += room[first] * direction
        r -= room[first] * bend
        beta[first], moving[first] = limits[first], 0
        equations[first], equations[:, first], equations[first, first] = 0, 0, 1
    beta = snapped(beta, low, high, 1e-15 * np.abs(beta).max())
    dual.r -= (beta - dual.beta[free]).dot(rows)
    dual.move_all(free, beta)


def _bordered(K: Array) -> Array:
    """Return the matrix of the equations Ks + b = r and Σs = 0, for a step s and a bias b.

    The diagonal is lifted by a hair. Where K is singular the dual rises along a straight line, and
    the lift turns that into a very long step, which a limit then cuts short.
    """
    equations = np.ones((len(K) + 1, len(K) + 1))
    equations[:-1, :-1] = K
    equations.flat[: -1 : len(K) + 2] += 1e-14 * np.abs(K).max(axis=1) + 1e-100
    equations[-1, -1] = 0
    return equations


def _newton_direction(equations: Array, r: Array, moving: Array) -> Array:
    """Return a direction of sum 0 and largest entry ±1; or zeros, if there is no way to go."""
    right = np.zeros(len(equations))
    right[:-1] = r * moving
    try:
        direction: Array = np.linalg.solve(equations, right)[:-1]
    except np.linalg.LinAlgError:  # a function that is not a kernel can cause this; SMO carries on
        return np.zeros(len(r))
    count = np.count_nonzero(moving)
    for _ in range(2):  # the second pass removes the rounding of the first
        direction -= direction.dot(moving) / count * moving
    return direction / (np.abs(direction).max() or 1.0)
