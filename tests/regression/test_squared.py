"""The quick routes give the same answers as the careful one, and decline when they could not."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model

from mlcourse.regression import (
    BayesianLinearRegression,
    LinearRegression,
    RidgeCV,
    least_squares,
    svd,
)
from mlcourse.regression.products import multiplied_out
from mlcourse.regression.squared import scaled_tall_svd, wide_svd


def correlated(rng, n, d):
    """Columns that are nearly as ill conditioned as the quick routes allow."""
    U, V = (np.linalg.qr(rng.normal(size=(rows, d)))[0] for rows in (n, d))
    return U * np.logspace(0, -1.8, d) @ V.T


def assert_decomposes(factors, X, rank):
    U, s, Vt = factors
    assert_allclose(s, np.linalg.svd(X)[1][:rank], rtol=1e-11)
    assert_allclose(multiplied_out(U) * s @ Vt, X, atol=1e-12)


def test_dummies_and_a_column_of_zeros_take_the_quick_route():
    rng = np.random.default_rng(0)
    X = np.c_[np.eye(5)[rng.integers(5, size=90)], np.zeros(90), rng.normal(size=90) * 1e9]
    X -= X.mean(axis=0)
    factors, lengths = scaled_tall_svd(X, X.T @ X)
    assert_decomposes(factors, X / lengths, rank=5)


def test_a_centred_wide_matrix_takes_the_quick_route():
    X = np.random.default_rng(0).normal(size=(30, 50))
    X -= X.mean(axis=0)
    assert_decomposes(wide_svd(X), X, rank=29)


@pytest.mark.parametrize("size", [1e-3, 1e-9, 1e-12])
def test_a_difference_that_squaring_would_lose_still_counts_towards_the_rank(size):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(20, 2))[:, [0, 1, 0]] + size * rng.normal(size=(20, 3))
    assert len(svd(X)[1]) == len(svd(X.T)[1]) == 3


@pytest.mark.parametrize("size", [1e-20, 1e-170])
def test_a_tiny_column_that_alone_tells_two_rows_apart_counts_towards_the_rank(size):
    rng = np.random.default_rng(0)
    X = np.c_[rng.normal(size=(3, 6))[[0, 1, 2, 0]], size * rng.normal(size=4)]
    assert len(svd(X)[1]) == len(svd(X[:, 3:])[1]) == 4


@pytest.mark.parametrize("columns", [[0, 1, 2, 3], [0, 1, 2, 3, 1]])
@pytest.mark.parametrize("seed", range(8))
def test_least_squares_wins_back_the_digits_that_squaring_loses(exact, columns, seed):
    rng = np.random.default_rng(seed)
    X, y = correlated(rng, 14, 4)[:, columns], rng.normal(size=14)
    expected = exact(X, y).coef
    assert_allclose(LinearRegression().fit(X, y).coef_, expected, 0, 3e-14 * np.abs(expected).max())


def test_neither_large_integers_nor_tiny_targets_leave_the_range_of_their_type():
    X = np.array([[1, 0], [0, 1], [1, 1]])
    assert_allclose(least_squares(X * 10**10, X @ [1, 2])[0], [1e-10, 2e-10])
    assert_allclose(svd(X * 10**10)[1] ** 2, [3e20, 1e20])
    assert_allclose(least_squares(X * 1e-90, X @ [1e-250, 2e-250])[0], [1e-160, 2e-160])


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("order", ["C", "F"])
def test_leave_one_out_over_several_blocks_agrees_and_leaves_x_alone(fit_intercept, order):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(2500, 3))[:, [0, 1, 2, 0]].copy(order), rng.normal(size=2500)
    X.flags.writeable = False
    settings = {"fit_intercept": fit_intercept, "store_cv_results": True}
    ours, theirs = RidgeCV(**settings).fit(X, y), linear_model.RidgeCV(**settings).fit(X, y)
    assert_allclose(ours.cv_results_, theirs.cv_results_, atol=1e-9)
    assert_allclose(ours.coef_, theirs.coef_)


@pytest.mark.parametrize("kind", [LinearRegression, RidgeCV, BayesianLinearRegression])
def test_a_tall_fit_holds_only_one_copy_of_x(kind):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(20_000, 30)), rng.normal(size=20_000)
    tracemalloc.start()
    kind().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.5 * X.nbytes


@pytest.mark.parametrize("size", [1e3, 1e4, 1e5, 3e5])
@pytest.mark.parametrize("shape", [(30, 5), (6, 9)])
def test_large_duplicated_columns_keep_their_digits_beside_small_ones(exact, shape, size):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=shape), rng.normal(size=shape[0])
    X[:, 1] = X[:, -1] = size * X[:, 1]
    assert_allclose(LinearRegression().fit(X, y).coef_, exact(X, y).coef, rtol=2e-11)
    assert_allclose(RidgeCV([0.01]).fit(X, y).coef_, exact(X, y, 0.01).coef, rtol=2e-11)


@pytest.mark.parametrize("columns", [[0, 1, 2, 3], [0, 1, 2, 3, 1]])
@pytest.mark.parametrize("seed", range(4))
def test_leave_one_out_errors_of_a_close_fit_are_not_lost_in_rounding(exact, columns, seed):
    rng = np.random.default_rng(seed)
    X = correlated(rng, 14, 4)[:, columns]
    y = X @ rng.normal(size=len(columns))
    others = [np.arange(14) != i for i in range(14)]
    errors = [y[~rest] - exact(X[rest], y[rest], 1e-8).predict(X[~rest]) for rest in others]
    assert_allclose(RidgeCV([1e-8]).fit(X, y).errors_, np.mean(np.square(errors)), rtol=1e-8)
