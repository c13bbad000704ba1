"""One two-class support vector machine, for any C from the tiniest to infinity."""

import math
from dataclasses import dataclass, field

import numpy as np

from mlcourse.kernels.custom import Kernel
from mlcourse.kernels.gram import Gram
from mlcourse.kernels.head_start import head_start
from mlcourse.kernels.smo import Dual, bias_examples
from mlcourse.kernels.working_sets import solve_in_parts, solve_in_single_precision
from mlcourse.validation import Array

ROUNDING = 2e-15
"""A residual is uncertain by about this fraction of the largest term βᵢ k(xᵢ, xᵢ)."""


@dataclass
class Machine:
    """The score Σ βᵢ k(xᵢ, x) + b, where βᵢ = yᵢαᵢ."""

    beta: Array
    b: float
    steps: int
    converged: bool
    precise: bool  # False if C is so large that rounding stood in the way
    w: Array = field(default_factory=lambda: np.zeros(0))  # for the linear kernel alone


def train_machine(kernel: Kernel, X: Array, y: Array, C: float, tol: float, limit: int) -> Machine:
    """Solve the dual for labels ±1, in at most ``limit`` steps of SMO."""
    gram = Gram(kernel, X)
    typical, reach = _scales(gram.diagonal, gram.row(0))
    solved_C, unit = workable_C(C, len(X), typical, reach), min(typical, reach)
    tol = max(tol * min(1.0, solved_C * unit), 1e-14)  # a small C makes every score small
    dual, sizes = Dual.start(y, solved_C), np.maximum(np.abs(gram.diagonal), 5 * typical)
    steps, stint = 0, 1000 + 20 * len(X)
    if not head_start(gram, dual):
        steps = solve_in_single_precision(gram, dual, tol, min(limit, stint))
    rounding = min(1.0, ROUNDING * solved_C * 5 * typical)  # a guess, until β is known
    while steps < limit and dual.violation() > max(tol, rounding):
        allowance = min(limit - steps, steps + stint)
        taken = solve_in_parts(gram, dual, max(tol, rounding), allowance, 1e-7 * math.sqrt(unit))
        steps, rounding = steps + taken, ROUNDING * float(np.abs(dual.beta * sizes).max())
        if taken == 0:
            break
    _settle_on_limits(dual, solved_C, hair=0.1 * tol / float(sizes.max()))
    shrink, rows = min(1.0, C / solved_C), bias_examples(dual)
    b = float(y[rows].sum() - shrink * (y - dual.r)[rows].sum()) / len(rows)
    beta = dual.beta / solved_C * C if solved_C > C else dual.beta
    capped = solved_C < C and np.abs(beta).max() >= solved_C
    converged = dual.violation() <= max(tol, rounding)
    return Machine(beta, b, steps, converged, precise=not capped and rounding < 0.01)


def workable_C(C: float, n: int, typical: float, reach: float) -> float:
    """Return the nearest C at which the residuals y − Kβ keep their digits.

    Below the lower end, no two scores differ by as much as two labels do, and β is simply
    proportional to C; so it can be found there and scaled down. Above the upper end, Kβ would be
    the difference of huge numbers; but if no α reaches that C, a larger one changes nothing.
    """
    return min(max(C, 1 / (n * reach)), max(1e12 / (math.sqrt(n) * typical), 1 / (n * reach)))


def _settle_on_limits(dual: Dual, C: float, hair: float) -> None:
    """Put the free multipliers on their limits, if all together are too near for a score to tell.

    Left off by rounding, they would fix b at one end of its range, in place of the midpoint.
    """
    free = dual.free()
    limits = (dual.beta[free] / C).round() * C
    if np.abs(dual.beta[free] - limits).sum() <= hair:
        dual.move_all(free, limits)


def _scales(diagonal: Array, first_row: Array) -> tuple[float, float]:
    """Return a typical ‖φ(x)‖², and the largest ‖φ(x) − φ(x₁)‖². Neither is ever 0."""
    reach = float(np.abs(diagonal - 2 * first_row + diagonal[0]).max())
    typical = float(np.sort(np.abs(diagonal))[len(diagonal) // 2])
    typical = typical if typical > 1e-280 else reach if reach > 1e-280 else 1.0
    return typical, reach if reach > 1e-280 else typical
