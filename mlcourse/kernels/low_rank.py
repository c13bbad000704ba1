"""A few features that stand in for a kernel's many: a thin matrix U with UᵀU close to K."""

import math

import numpy as np

from mlcourse.kernels.gram import Gram
from mlcourse.validation import Array


def pivoted_cholesky(gram: Gram, enough: float) -> Array | None:
    """Return a row for each new feature; or None, if a few features cannot describe most of K.

    This is Gram-Schmidt in feature space, and it reads just one row of K for each feature. Each
    points at the example that the earlier ones describe worst. It stops once the squared lengths
    left undescribed add up to less than ``enough``, or fall too slowly, or at 4√n features.

    >>> from mlcourse.kernels import linear_kernel
    >>> pivoted_cholesky(Gram(linear_kernel, np.array([[1.0], [-2.0]])), enough=1e-9)
    array([[-1.,  2.]])
    """
    left = gram.diagonal.copy()
    U, totals = np.empty((64, len(left))), [float(left.sum())]
    for k in range(4 * math.isqrt(len(left))):
        if k == len(U):  # room is made as needed, since the rank is often far below its limit
            U = np.concatenate([U, np.empty_like(U)])
        i = int(left.argmax())
        U[k] = u = (gram.row(i) - U[:k, i].dot(U[:k])) / math.sqrt(left[i])
        left -= u * u
        totals.append(total := totals[-1] - float(u.dot(u)))
        # The first feature may be nearly constant, so the rest must describe most of what it left.
        done = total < min(enough, 0.1 * totals[1]) or total < 1e-12 * totals[0]
        if done or (k >= 8 and total > 0.7 * totals[k - 8]):
            break
    return U[: k + 1] if abs(totals[-1]) < 0.3 * totals[0] else None
