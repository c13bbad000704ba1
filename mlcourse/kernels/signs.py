"""A speed-up for ``predict``, which needs only the sign of each score.

Single precision is two or three times as fast as double, and its error has a bound. A score further
than that from 0 has the right sign. The few others are worked out again in full.
"""

from collections.abc import Callable

import numpy as np

from mlcourse.kernels.custom import Kernel
from mlcourse.kernels.lifted import lift, single_precision_error
from mlcourse.validation import Array

Scores = Callable[[Kernel, Array, Array], Array]
"""A function of a kernel, rows and support vectors, which gives each row a score a machine."""

FEW = 50_000
"""With no more kernel values than this, the preparation costs what it saves."""


def right_in_sign(scores: Scores, kernel: Kernel, X: Array, vectors: Array, total: float) -> Array:
    """Return numbers with the signs of the scores, given that no machine's Σ|β| passes total."""
    if len(X) * len(vectors) <= FEW or len(X) < 100:  # every support vector would be lifted for few
        return scores(kernel, X, vectors)
    lifted, rows = lift(kernel, np.concatenate([X, vectors]))
    # At the very worst, every term of an exponent is rounded the same way.
    doubt = 1.2 * (rows.shape[1] + 2) * single_precision_error(lifted, rows) * total
    if not doubt < 0.5:
        return scores(kernel, X, vectors)
    rough = scores(lifted, *np.split(rows.astype(np.float32), [len(X)]))
    if (unsure := (np.abs(rough) <= doubt).any(axis=1)).any():
        rough[unsure] = scores(kernel, X[unsure], vectors)
    return rough
