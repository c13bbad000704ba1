"""Many classes from machines for two: how their multipliers are stored, and how they vote.

The pairs run (0, 1), (0, 2), ..., (1, 2), ..., and a positive score is a vote for the first of the
two. As in LIBSVM, each support vector has one column, with a row for each class but its own.
"""

from itertools import combinations, pairwise

import numpy as np

from mlcourse.kernels.custom import Kernel
from mlcourse.kernels.gram import kernel_times
from mlcourse.validation import Array


def pack(betas: list[Array], codes: Array, n_classes: int) -> tuple[Array, Array]:
    """Return the rows that support any machine, class by class, and their multipliers."""
    table = np.zeros((n_classes - 1, len(codes)))
    for (first, second), beta in zip(combinations(range(n_classes), 2), betas, strict=True):
        rows = ((codes == first) | (codes == second)).nonzero()[0]
        table[np.where(codes[rows] == first, second - 1, first), rows] = beta
    support = np.flatnonzero(table.any(axis=0))
    support = support[codes[support].argsort(kind="stable")]
    return support, table.take(support, axis=1)


def pair_sums(kernel: Kernel, X: Array, vectors: Array, table: Array, counts: Array) -> Array:
    """Return Σ βᵢ k(xᵢ, x) for each row x and each machine, computing each kernel value once."""
    if len(counts) == 2:
        return kernel_times(kernel, X, vectors, table[0])[:, None]
    classes = [slice(*ends) for ends in pairwise([0, *counts.cumsum()])]
    shares = [kernel_times(kernel, X, vectors[own], table[:, own].T) for own in classes]
    pairs = combinations(range(len(counts)), 2)
    return np.column_stack([shares[a][:, b - 1] + shares[b][:, a] for a, b in pairs])


def count_votes(scores: Array, n_classes: int) -> Array:
    """Return how many of its contests each class wins, for each row of pair scores."""
    return _by_class(scores > 0, scores <= 0, n_classes)


def class_scores(scores: Array, n_classes: int) -> Array:
    """Return each class's votes, plus its total score squashed too small to outweigh a vote."""
    totals = _by_class(scores, -scores, n_classes)
    return np.asarray(count_votes(scores, n_classes) + totals / (3 * (np.abs(totals) + 1)))


def _by_class(for_first: Array, for_second: Array, n_classes: int) -> Array:
    totals = np.zeros((n_classes, len(for_first)))
    for pair, (first, second) in enumerate(combinations(range(n_classes), 2)):
        totals[first] += for_first[:, pair]
        totals[second] += for_second[:, pair]
    return totals.T
