"""The singular value decomposition of a matrix whose columns differ enormously in size.

Elimination turns columns of different sizes into rows of different sizes. Rotations, two rows at a
time, then make the rows orthogonal without ever drowning a small row in a large one's rounding.
"""

import numpy as np

from mlcourse.validation import Array

MOST_SWEEPS = 40
"""Rotations converge quadratically, and rarely need more than ten sweeps."""


def graded_svd(A: Array, rounding: float) -> tuple[Array, Array, Array]:
    """Return U, s and Vᵀ for a matrix with independent rows, each of s to its own precision."""
    largest = np.abs(A).max()
    Q, rows = _eliminate(A / largest * 1e140, rounding)  # no square overflows or underflows
    rows, Ut = _orthogonalise(rows, Q.T)
    s = np.linalg.norm(rows, axis=1)
    order = np.argsort(-s)
    return Ut[order].T, s[order] / 1e140 * largest, (rows / s[:, None])[order]


def eliminated_svd(A: Array, rounding: float) -> tuple[Array, Array, Array]:
    """Do the same without the slow rotations, for singular values within 10⁴ of one another.

    Elimination alone keeps a large column and its copy exactly dependent. Otherwise the rounding
    error between them would pass for a feature, and take a share of the small columns' weights.
    """
    exponent = np.frexp(np.abs(A).max())[1]
    Q, rows = _eliminate(np.ldexp(A, -exponent), rounding)
    V, s, turn = np.linalg.svd(rows.T, full_matrices=False)
    return Q @ turn.T, np.ldexp(s, exponent), V.T


def _eliminate(A: Array, rounding: float) -> tuple[Array, Array]:
    """Return orthonormal Q and R with A = QR, by Gram–Schmidt, taking the longest column next."""
    rest, noise = A.copy(), 4 * rounding * np.linalg.norm(A, axis=0)
    Q, R = np.zeros((len(A), len(A))), np.zeros_like(A)
    for k in range(len(A)):
        lengths = np.sqrt(np.einsum("ij,ij->j", rest, rest))
        spent = lengths <= noise
        if spent.all():
            return Q[:, :k], R[:k]
        rest[:, spent] = 0  # or a large column's rounding error would pass for a small feature
        q = rest[:, np.where(spent, 0, lengths).argmax()]
        q = q - Q @ (q @ Q)  # a second projection removes what rounding left of the first
        Q[:, k] = q / np.linalg.norm(q)
        R[k] = Q[:, k] @ rest
        rest -= np.outer(Q[:, k], R[k])
    return Q, R


def _orthogonalise(rows: Array, others: Array) -> tuple[Array, Array]:
    """Rotate pairs of rows until all are orthogonal (Jacobi's method), and ``others`` alike."""
    count, d = rows.shape
    both = np.hstack([rows, others])
    for _ in range(MOST_SWEEPS):
        worst = 0.0
        for first, second in _round_robin(count):
            p, q = both[first], both[second]
            pp, qq, pq = (np.vecdot(a[:, :d], b[:, :d]) for a, b in ((p, p), (q, q), (p, q)))
            worst = (np.abs(pq) / np.sqrt(pp) / np.sqrt(qq)).max(initial=worst)
            angle = np.arctan2(np.where(pp < qq, -2, 2) * pq, np.abs(pp - qq))[:, None] / 2
            cos, sin = np.cos(angle), np.sin(angle)
            both[first], both[second] = cos * p + sin * q, cos * q - sin * p
        if worst < 1e-13:
            break
    return both[:, :d], both[:, d:]


def _round_robin(count: int) -> list[tuple[Array, Array]]:
    """Return rounds of pairs in which every two rows meet once, and none plays twice a round."""
    first = np.arange(count)
    partners = ((total - first) % count for total in range(count))
    return [(first[first < second], second[first < second]) for second in partners]
