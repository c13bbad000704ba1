"""Three ways to the bottom of a quadratic bowl g·s + ½ sᵀHs, as each step of a solver needs."""

from collections.abc import Iterator

import numpy as np

from mlcourse.linear.problems import LinearMap, add_to_diagonal
from mlcourse.parameters import check_memory
from mlcourse.validation import Array


def check_size(n_parameters: int) -> None:
    """Refuse a Hessian that, with the copies made to solve it, would not fit in memory."""
    mend = "Use fewer features, or a stronger penalty."
    check_memory(f"Solving for {n_parameters} parameters at once", 3 * n_parameters**2, mend)


def make_invertible(H: Array) -> Array:
    """Lift H's diagonal by a hair, in place, for the sake of constant and duplicated columns.

    This can shorten a step, but it cannot move the minimum, where the gradient is zero.
    """
    return add_to_diagonal(H, 1e-13 * H.diagonal() + 1e-250)


def solve(H: Array, v: Array) -> Array:
    """Return H⁻¹v. Scaling the equations first keeps the features' units from costing digits."""
    scale = np.sqrt(H.diagonal())
    return np.linalg.solve(H / scale[:, None], v / scale)


def invert(H: Array) -> Array:
    """Return H⁻¹, with the same care for units."""
    scale = np.sqrt(H.diagonal())
    inverse: Array = np.linalg.inv(H / scale[:, None]) / scale
    return inverse


def conjugate_gradients(
    times: LinearMap, guide: LinearMap, g: Array
) -> Iterator[tuple[Array, Array, float]]:
    """Yield ever better solutions of Hs = −g, for one product with H each.

    ``guide`` is roughly H⁻¹. With each s come the residual −g − Hs, and the share of the bowl's
    depth that, by the guide's estimate, is still left to gain.
    """
    s, residual = np.zeros(len(g)), -g
    direction = guide(residual)
    error = first_error = residual.dot(direction)
    while error > 0:
        bent = times(direction)
        bend = direction.dot(bent)
        if not 0 < bend < np.inf:
            return
        s, residual = s + error / bend * direction, residual - error / bend * bent
        guided = guide(residual)
        error, previous = residual.dot(guided), error
        yield s, residual, abs(error) / first_error
        direction = guided + error / previous * direction


def lasso_step(H: Array, g: Array, theta: Array, l1: Array) -> Array:
    """Return the step s that minimises g·s + ½ sᵀHs + Σ l1ⱼ |θⱼ + sⱼ|.

    While no parameter changes sign, the penalty is linear and one solve finds the minimum. So walk
    towards that minimum, pin at exactly 0 any parameter that reaches 0 on the way, and on arrival
    release the pinned parameter that is pulled hardest, if its penalty cannot hold it.
    """
    point, signs = theta.copy(), np.sign(theta)
    for _ in range(10 * len(theta)):
        free = np.flatnonzero((signs != 0) | (l1 == 0))
        slopes = g + H @ (point - theta) + l1 * signs
        move = np.zeros_like(point)
        move[free] = solve(H[free][:, free], -slopes[free])
        crossing = np.flatnonzero((l1 > 0) & (signs * (point + move) < 0))
        if len(crossing):
            fractions = -point[crossing] / move[crossing]
            point += fractions.min() * move
            first = crossing[fractions.argmin()]
            point[first] = signs[first] = 0
            continue
        point += move
        slopes = g + H @ (point - theta)
        excess = np.abs(slopes) - l1 * (1 + 1e-9)
        excess[free] = 0
        if excess.max() <= 0:
            break
        signs[excess.argmax()] = -np.sign(slopes[excess.argmax()])
    return point - theta
