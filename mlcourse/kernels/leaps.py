"""Moving all the multipliers at once to a guess, safely: within the limits, and only uphill."""

from collections.abc import Callable

import numpy as np

from mlcourse.kernels.smo import Dual, bias_examples
from mlcourse.validation import Array

Product = Callable[[Array], Array]
"""A function from a vector v to Kv."""


def try_leap(dual: Dual, guess: Array, times: Product) -> bool:
    """Move β to an allowed point near the guess, if the dual rises. Return whether it did."""
    beta = within_limits(guess, dual)
    change = beta - dual.beta
    bend, b = times(change), dual.r[bias_examples(dual)[0]]
    if not change.dot(dual.r - b - bend / 2) > 0:  # Σ change = 0, so b only spares rounding
        return False
    dual.r -= bend
    dual.move_all(slice(None), beta)
    return True


def within_limits(guess: Array, dual: Dual) -> Array:
    """Clip the guess, and share out what that adds to Σβ among the free, or the least clipped."""
    beta, total = guess.clip(dual.low, dual.high), dual.beta.sum()
    hair = 1e-15 * float(np.abs(beta).sum() + abs(total))
    for _ in range(len(beta) + 1):  # every pass but the last takes a multiplier to its limit
        if abs(excess := beta.sum() - total) <= hair:
            break
        sharing = (dual.low < beta) & (beta < dual.high)
        if not sharing.any():
            has_room = beta > dual.low if excess > 0 else beta < dual.high
            sharing[np.where(has_room, np.abs(guess - beta), np.inf).argmin()] = True
        guess = np.where(sharing, beta - excess / np.count_nonzero(sharing), guess)
        beta = guess.clip(dual.low, dual.high)
    return snapped(beta, dual.low, dual.high, hair)


def snapped(beta: Array, low: Array, high: Array, hair: float) -> Array:
    """Return β with every value that rounding alone parts from a limit put on that limit."""
    return np.where(beta > high - hair, high, np.where(beta < low + hair, low, beta))
