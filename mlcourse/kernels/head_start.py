"""A speed-up for SMO: start it from near the optimum.

From β = 0, SMO takes a step for every two multipliers that must reach C. But the dual is easy
without its limits, and the limits are easy without the dual. Peaceman-Rachford splitting, a cousin
of ADMM, takes turns at the two, and moves every multiplier at once. It is cheap when K is close to
a low rank, and it need not be exact, because SMO goes on from wherever it stops.
"""

import math

import numpy as np

from mlcourse.kernels.gram import Gram
from mlcourse.kernels.leaps import try_leap
from mlcourse.kernels.low_rank import pivoted_cholesky
from mlcourse.kernels.smo import Dual
from mlcourse.validation import Array

ROUNDS, TURNS = 8, 10
"""The splitting runs for at most this many rounds of this many turns."""


def head_start(gram: Gram, dual: Dual) -> bool:
    """Move β from 0 to near its optimum, if that is cheap. Return whether it moved."""
    y, C = dual.r, float(dual.high.max())
    if not 0 < C * float(gram.diagonal.max()) < 1e7:  # beyond this, a poor guess would cost digits
        return False
    if few_will_reach_C(gram, y, C):
        return False
    U = pivoted_cholesky(gram, enough=0.01 * len(y) / C)
    if U is None:
        return False
    guess = C * split(math.sqrt(C) * U, y, dual.low / C, dual.high / C)  # in units of C
    # Some optimum has at most one free multiplier more than K's rank. Far more means that the
    # splitting has not settled, or has shared α among equal rows where SMO would pick a few.
    free = int(np.count_nonzero((dual.low < guess) & (guess < dual.high)))
    return free <= len(U) + len(y) / 8 and try_leap(dual, guess, gram.times)


def few_will_reach_C(gram: Gram, y: Array, C: float) -> bool:
    """Guess that SMO needs no help: a class is small, or their means sort nearly every example."""
    positives = np.count_nonzero(y > 0)
    if min(positives, len(y) - positives) <= 50:
        return True
    if gram.whole is None:  # the means would cost more than the head start
        return False
    weights = np.where(y > 0, 1 / positives, -1 / (len(y) - positives))
    scores = gram.times(weights)  # w runs from one class's mean to the other's
    mistakes = np.count_nonzero(y * (scores - scores.dot(y * weights) / 2) <= 0)
    return bool(mistakes < 12 and 12 * C * scores.dot(weights) > 1)


def split(U: Array, y: Array, low: Array, high: Array) -> Array:
    """Return a v that, clipped to the limits, nearly maximises y·β − ½‖Uβ‖² with Σβ = 0.

    Tie β to a point p by a spring, and drop the limits: its best value is p + pull − AᵀWp. A turn
    reflects v in the nearest β within the limits, and that image in its own best β. If this brings
    v back, the two β are one, and optimal. The spring's stiffness changes only how soon that is.
    """
    spring = (float(np.vdot(U, U)) / len(y)) ** 0.25
    A = np.concatenate([U, np.ones((1, len(y)))])
    equations = A.dot(A.T)
    equations.flat[: -1 : len(A) + 1] += spring  # all the diagonal but the last, which is Σβ = 0
    W = np.linalg.inv(equations).dot(A)
    twice_pull, twice_W = (y - W.dot(y).dot(A)) * (2 / spring), 2 * W
    path = np.zeros((TURNS + 1, len(y)))
    v: Array = path[0]
    for _ in range(ROUNDS):
        for turn in range(1, len(path)):
            beta = np.minimum(np.maximum(v, low), high)
            p = beta + beta - v
            path[turn] = v = p + twice_pull - twice_W.dot(p).dot(A)
        v, move = _extrapolate(path)
        if move < 0.05:
            break
        path[0] = v
    return v


def _extrapolate(path: Array) -> tuple[Array, float]:
    """Return the mixture of points whose moves most nearly cancel, and the length that is left.

    This is Anderson's acceleration. Reflections alone might circle the answer for ever.
    """
    moves = path[1:] - path[:-1]
    products = moves.dot(moves.T)
    products.flat[:: len(moves) + 1] += 1e-6 * products.trace() + 1e-100
    weights = np.linalg.solve(products, np.ones(len(moves)))
    total = float(weights.sum())
    return weights.dot(path[1:]) / total, 1 / math.sqrt(total)
