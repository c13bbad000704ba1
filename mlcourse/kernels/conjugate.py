"""A speed-up for SMO when hundreds of multipliers are free: move them all, approximately.

Conjugate gradients come near Newton's step with a few products by K. The step ignores the limits,
so it is cut back to them and kept only if the dual still rises; SMO then sees to the details.
"""

from functools import partial

import numpy as np

from mlcourse.kernels.leaps import Product, try_leap
from mlcourse.kernels.smo import Distances, Dual
from mlcourse.validation import Array


def well_separated(distances: Distances) -> bool:
    """Return whether a few examples' neighbours are all far off, as they are in many dimensions.

    Then K is well conditioned, and conjugate gradients converge fast. Otherwise they would set
    free many multipliers that belong on a limit.
    """
    rows = np.sort([distances(i) for i in range(3)])
    return bool(rows[:, 3].sum() > 0.5 * rows[:, rows.shape[1] // 2].sum())


def conjugate_step(K: Array, dual: Dual) -> bool:
    """Move every multiplier that is free or wants to be. Return whether that gained anything."""
    b = dual.r[dual.free()].mean()
    moving = ((dual.rising() >= b) | (dual.falling() <= b)).astype(float)
    times = partial(np.matmul, K, dtype=K.dtype)  # or a K in float32 would be copied to float64
    step = _conjugate_gradients(times, dual.r, moving)
    return any(try_leap(dual, dual.beta + length * step, times) for length in (1, 0.5, 0.25))


def _conjugate_gradients(times: Product, r: Array, moving: Array) -> Array:
    """Return a step s of the moving multipliers, with Σs = 0, that nearly levels r − Ks."""
    share = moving / moving.sum()
    step, gradient = np.zeros(len(r)), (r - r @ share) * moving
    direction, error = gradient, gradient @ gradient
    enough = 0.01 * error
    for _ in range(15):
        bend = times(direction)
        curvature = direction @ bend
        if error <= enough or not curvature > 0:
            break
        step += error / curvature * direction
        gradient = gradient - error / curvature * (bend - bend @ share) * moving
        error, previous = gradient @ gradient, error
        direction = gradient + error / previous * direction
    return step
