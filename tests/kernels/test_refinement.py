"""Refining a single-precision solution is as accurate as solving in double precision."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlcourse import KernelRidge
from mlcourse.kernels import rbf_kernel
from mlcourse.kernels.refinement import solve_by_refinement

rng = np.random.default_rng(0)
X, Y = rng.normal(size=(1100, 3)), rng.normal(size=(1100, 4))


@pytest.mark.parametrize(("alpha", "scale"), [(2e-3, 1), (1, 1e-100), (1, 1e100), (1e6, 1)])
def test_it_misses_each_output_by_no_more_than_double_precision_does(alpha, scale):
    M, y = scale * (rbf_kernel(X) + alpha * np.eye(len(X))), Y * [1, 1e-100, 1e100, 0]
    refined = solve_by_refinement(lambda A, B: scale * rbf_kernel(A, B), X, y, scale * alpha)
    ours, theirs = (np.abs(M @ a - y).max(axis=0) for a in (refined, np.linalg.solve(M, y)))
    assert (ours <= 3 * theirs).all()


@pytest.mark.parametrize("alpha", [0, 1e-6])
def test_it_declines_what_single_precision_might_not_resolve(alpha):
    assert solve_by_refinement(rbf_kernel, X, Y, alpha) is None


@pytest.mark.parametrize(("alpha", "coef0"), [(1, 1), (1e-4, 1), (1, -0.5)])
def test_many_rows_are_solved_whether_well_conditioned_ill_conditioned_or_indefinite(alpha, coef0):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(1000, 20)), rng.normal(size=1000)
    a = KernelRidge(alpha, kernel="poly", coef0=coef0).fit(X, y).dual_coef_
    assert_allclose((X @ X.T / 20 + coef0) ** 3 @ a + alpha * a, y, atol=1e-9)
