"""SMO on many examples, without their whole Gram matrix.

Holding some multipliers still leaves a smaller dual of the same form, with the same residuals. So
solve a few hundred promising examples at a time, and update everyone else's residual afterwards.
"""

import numpy as np

from mlcourse.kernels.gram import Gram
from mlcourse.kernels.lifted import single_precision_error
from mlcourse.kernels.newton import smo_with_newton
from mlcourse.kernels.smo import Dual
from mlcourse.validation import Array

WORKING_SET = 256
"""How many examples SMO works on at once, unless many are free or progress is slow."""


def solve_in_parts(gram: Gram, dual: Dual, tol: float, max_steps: int, shortest: float) -> int:
    """Solve the dual, one working set after another. Return the number of SMO steps taken."""
    if gram.whole is not None:
        return smo_with_newton(gram.whole, dual, tol, max_steps, shortest)
    n, size = len(dual.r), WORKING_SET
    steps, rounds, rows = 0, 0, np.zeros(0, dtype=int)
    while steps < max_steps and (violation := dual.violation()) > tol:
        rounds += 1
        if rounds % 3 == 0 and len(unsettled := unsettled_examples(dual)) < 0.6 * n:
            steps += _solve_shrunk(gram, dual, unsettled, tol, max_steps - steps, shortest)
            continue
        if rounds % (40 * n // size + 1) == 0 and size < 2048:
            size *= 2  # the free multipliers are so entangled that more must move together
        rows = working_set(dual, rows, max(size, min(768, len(dual.free()))))
        part = _part(dual, rows)
        # Far from the optimum, the next working set would undo an exact solution of this one.
        rough = tol if len(rows) == n else max(tol, 0.3 * violation)
        steps += smo_with_newton(gram.block(rows), part, rough, max_steps - steps, shortest)
        change = part.beta - dual.beta[rows]
        if not change.any():  # the steps are too small to add
            break
        dual.r -= gram.combine(rows[change != 0], change[change != 0])
        dual.move_all(rows, part.beta)
    return steps


def solve_in_single_precision(gram: Gram, dual: Dual, tol: float, max_steps: int) -> int:
    """Get as near the optimum as float32 allows, in half the time. Return the SMO steps taken.

    The residuals are then worked out afresh in float64. If their errors are far below tol, that is
    needed only near the margin, where they decide the bias and whether to stop.
    """
    error = single_precision_error(gram.kernel, gram.X)
    if (noise := error * float(dual.high.max())) > 0.002:
        return 0
    beta, r = dual.beta.copy(), dual.r.copy()
    rough = Gram(gram.kernel, gram.X.astype(np.float32))
    steps = solve_in_parts(rough, dual, max(0.9 * tol, 10 * noise), max_steps, 1e-7)
    slight = error * np.linalg.norm(dual.beta - beta) < 0.1 * tol  # errors add as a random walk
    rows = unsettled_examples(dual, slack=10 * tol if slight else np.inf)
    dual.r[rows] = r[rows] - gram.times(dual.beta - beta, rows)
    return steps


def working_set(dual: Dual, previous: Array, size: int) -> Array:
    """Return the last set's free examples, newest first, and those that most want to move."""
    if 2 * size >= len(dual.r):
        return np.arange(len(dual.r))
    kept = previous[_part(dual, previous).free()][: size // 2]
    count = (size - len(kept)) // 2
    chosen = np.zeros(len(dual.r), dtype=bool)
    for reluctance in (-dual.rising(), dual.falling()):
        reluctance[kept] = np.inf
        keenest = reluctance.argpartition(count)[:count]
        chosen[keenest[reluctance[keenest] < np.inf]] = True
    return np.concatenate([chosen.nonzero()[0], kept])


def unsettled_examples(dual: Dual, slack: float = 0) -> Array:
    """Return the examples within ``slack`` of gaining with some partner. The rest seldom move."""
    rising, falling = dual.rising(), dual.falling()
    return np.flatnonzero((rising >= falling.min() - slack) | (falling <= rising.max() + slack))


def _solve_shrunk(
    gram: Gram, dual: Dual, rows: Array, tol: float, max_steps: int, shortest: float
) -> int:
    """Solve for some examples alone, and only then bring the others' residuals up to date."""
    gram.forget()  # one cache at a time
    part, rough = _part(dual, rows), max(tol, 0.01 * dual.violation())
    steps = solve_in_parts(Gram(gram.kernel, gram.X[rows]), part, rough, max_steps, shortest)
    change = np.zeros(len(dual.r))
    change[rows] = part.beta - dual.beta[rows]
    dual.r -= gram.times(change)
    dual.r[rows] = part.r
    dual.move_all(rows, part.beta)
    return steps


def _part(dual: Dual, rows: Array) -> Dual:
    return Dual(dual.beta[rows], dual.r[rows], dual.low[rows], dual.high[rows])
