"""The RBF kernel among one set of examples, for a solver that asks for it again and again.

Lift each x to (a, −½‖a‖², 1), where a = √(2γ) x. With one example's last two entries swapped, the
product of two is −γ‖x − z‖². So the lengths are found once, and a block of K costs one matrix
product and one ``exp``, in single precision or in double.
"""

from functools import partial

import numpy as np

from mlcourse.kernels.custom import Kernel
from mlcourse.kernels.distances import FAR, extended
from mlcourse.kernels.functions import rbf
from mlcourse.validation import Array

NEGLIGIBLE = -60
"""Lower exponents are raised to this: exp(−60) is 1e-26, and numbers near underflow are slow."""


def lift(kernel: Kernel, X: Array) -> tuple[Kernel, Array]:
    """Return a kernel and examples with the same Gram matrix: lifted, if that loses no digits."""
    if not (isinstance(kernel, partial) and kernel.func is rbf):
        return kernel, X
    with np.errstate(over="ignore", invalid="ignore"):
        a = (X - X.mean(axis=0)) * np.sqrt(2 * kernel.keywords["gamma"])
        sizes = np.einsum("ij,ij->i", a, a) / 2
    return (lifted_rbf, extended(a, -sizes, 1.0)) if sizes.max() <= FAR else (kernel, X)


def lifted_rbf(A: Array, B: Array) -> Array:
    """Return exp(−γ‖x − z‖²) for every lifted x in A and lifted z in B."""
    swapped = B.T.copy()
    swapped[-2], swapped[-1] = B[:, -1], B[:, -2]
    K: Array = A @ swapped
    if K[::16].min() < NEGLIGIBLE:  # a few rows show whether underflow is common
        np.maximum(K, NEGLIGIBLE, out=K)
    return np.exp(K, out=K)


def single_precision_error(kernel: Kernel, X: Array) -> float:
    """Return about how wrong a kernel value can be in float32; or ∞, unless X is lifted."""
    return 2e-7 * (1 - float(X[:, -2].min())) if kernel is lifted_rbf else np.inf
