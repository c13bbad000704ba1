"""Cholesky's method gives what a general solver does, or refuses."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlcourse.kernels import rbf_kernel
from mlcourse.kernels.cholesky import Cholesky


def system(n, alpha, outputs=()):
    rng = np.random.default_rng(n)
    return rbf_kernel(rng.normal(size=(n, 3))) + alpha * np.eye(n), rng.normal(size=(n, *outputs))


def lower(M):
    return np.where(np.tri(len(M), dtype=bool), M, 7.0)


@pytest.mark.parametrize("n", [1, 31, 32, 33, 512, 513, 800])
@pytest.mark.parametrize("outputs", [(), (3,)])
def test_the_lower_triangle_is_enough_at_every_edge_of_a_block(n, outputs):
    M, y = system(n, 0.5, outputs)
    expected = np.linalg.solve(M, y)
    assert_allclose(Cholesky(lower(M)).solve(y), expected, atol=1e-12, strict=True)


@pytest.mark.parametrize("corner", [1 + 1e-15, 1, 0, -1])
def test_a_matrix_that_is_not_clearly_positive_definite_is_refused(corner):
    with pytest.raises(np.linalg.LinAlgError):
        Cholesky(np.array([[1.0, 1], [1, corner]]))
