"""Both of Cholesky's solvers give what a general solver does, or refuse."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlcourse import KernelRidge
from mlcourse.kernels import rbf_kernel
from mlcourse.kernels.cholesky import Cholesky, solve_by_refinement


def system(n, alpha, outputs=()):
    rng = np.random.default_rng(n)
    return rbf_kernel(rng.normal(size=(n, 3))) + alpha * np.eye(n), rng.normal(size=(n, *outputs))


def lower(M):
    return np.where(np.tri(len(M), dtype=bool), M, 7.0)


@pytest.mark.parametrize("n", [1, 31, 32, 33, 256, 257, 600])
@pytest.mark.parametrize("outputs", [(), (3,)])
def test_the_lower_triangle_is_enough_at_every_edge_of_a_block(n, outputs):
    M, y = system(n, 0.5, outputs)
    expected = np.linalg.solve(M, y)
    assert_allclose(Cholesky(lower(M)).solve(y), expected, atol=1e-12, strict=True)
    assert_allclose(solve_by_refinement(lower(M), y, 3 * n), expected, atol=1e-12, strict=True)


@pytest.mark.parametrize("alpha", [1e-3, 1, 1e6])
@pytest.mark.parametrize("scale", [1e-100, 1, 1e100])
def test_refinement_misses_each_output_by_no_more_than_double_precision_does(alpha, scale):
    M, y = system(400, alpha, (4,))
    M, y = M * scale, y * [1, 1e-100, 1e100, 0]
    solutions = solve_by_refinement(M, y, 400 + 400 / alpha), np.linalg.solve(M, y)
    refined, direct = (np.abs(M @ a - y).max(axis=0) for a in solutions)
    assert (refined <= 3 * direct).all()


def test_refinement_refuses_what_single_precision_cannot_resolve_and_leaves_it_unchanged():
    M, y = system(400, 1e-9)
    with pytest.raises(np.linalg.LinAlgError):
        solve_by_refinement(M, y, condition=1e6)
    assert (system(400, 1e-9)[0] == M).all()


@pytest.mark.parametrize("corner", [1 + 1e-15, 1, 0, -1])
def test_a_matrix_that_is_not_clearly_positive_definite_is_refused(corner):
    with pytest.raises(np.linalg.LinAlgError):
        Cholesky(np.array([[1.0, 1], [1, corner]]))


@pytest.mark.parametrize(("alpha", "coef0"), [(1, 1), (1e-4, 1), (1, -0.5)])
def test_many_rows_are_solved_whether_well_conditioned_ill_conditioned_or_indefinite(alpha, coef0):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(1000, 20)), rng.normal(size=1000)
    a = KernelRidge(alpha, kernel="poly", coef0=coef0).fit(X, y).dual_coef_
    assert_allclose((X @ X.T / 20 + coef0) ** 3 @ a + alpha * a, y, atol=1e-9)
