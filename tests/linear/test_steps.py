"""The quick ways to Newton's step, and to fewer columns, end where the plain way does."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlcourse import LogisticRegression
from mlcourse.linear import design, steps


def awkward(kind, n, d, classes):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, d))
    y = (X[:, :classes] + rng.normal(size=(n, classes))).argmax(axis=1)
    if kind == "units":
        X *= np.logspace(-4, 4, d)
    elif kind == "nearly equal columns":
        X[:, :2] = 1e3 * X[:, [2]] + X[:, :2] / 10
    elif kind == "far outlier":
        X[1, 0], y[1] = 1e9, 0
    elif kind == "repeated rows":
        X[n // 2 :] = X[: n // 2]
    elif kind == "constant":
        X[:] = 7
    return X, y


def assert_same_as_with(monkeypatch, module, name, value, model, X, y):
    quick = model.fit(X, y).predict_proba(X), model.coef_
    monkeypatch.setattr(module, name, value)
    assert_allclose(quick[0], model.fit(X, y).predict_proba(X), atol=1e-5)
    assert_allclose(quick[1], model.coef_, atol=1e-4)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("C", [1e-3, 1, np.inf])
@pytest.mark.parametrize("kind", ["plain", "units", "nearly equal columns", "far outlier"])
def test_guided_steps_reach_the_same_minimum_as_whole_hessians(monkeypatch, kind, C, classes):
    X, y = awkward(kind, 1500, 24, classes)
    model = LogisticRegression(C=C)
    guided = model.fit(X, y).predict_proba(X)
    monkeypatch.setattr(steps, "SMALL", np.inf)
    assert_allclose(guided, model.fit(X, y).predict_proba(X), atol=1e-5)


def test_blocks_too_large_to_hold_are_done_without(monkeypatch):
    X, y = awkward("nearly equal columns", 1500, 24, 4)
    assert_same_as_with(monkeypatch, steps, "LARGEST_GUIDE", 0, LogisticRegression(tol=1e-10), X, y)


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize(("d", "classes"), [(90, 2), (300, 2), (300, 3)])
@pytest.mark.parametrize("kind", ["plain", "repeated rows", "constant"])
def test_wide_data_gets_the_same_weights_as_by_svd(monkeypatch, kind, d, classes, fit_intercept):
    model, data = LogisticRegression(fit_intercept=fit_intercept), awkward(kind, 60, d, classes)
    assert_same_as_with(monkeypatch, design, "WELL_CONDITIONED", 0, model, *data)


@pytest.mark.parametrize("classes", [2, 4])
def test_with_no_penalty_repeated_columns_change_no_probability(classes):
    X, y = awkward("plain", 1500, 24, classes)
    repeated = np.column_stack([X, X[:, :5], X[:, 0] + X[:, 1]])
    expected = LogisticRegression(C=np.inf).fit(X, y).predict_proba(X)
    found = LogisticRegression(C=np.inf).fit(repeated, y).predict_proba(repeated)
    assert_allclose(found, expected, atol=1e-5)


def test_changing_to_whole_hessians_midway_changes_nothing(monkeypatch):
    X, y = awkward("plain", 1500, 24, 4)
    assert_same_as_with(monkeypatch, steps, "MANY_STEPS", 2, LogisticRegression(), X, y)


@pytest.mark.parametrize("C", [1e2, 1e4])
@pytest.mark.parametrize("gap", [1e-6, 1e-7, 1e-8])
@pytest.mark.parametrize("seed", range(4))
def test_weights_are_right_along_a_direction_with_almost_nothing_to_gain(monkeypatch, seed, gap, C):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(1000, 40))
    y = X @ rng.normal(size=40) / 6 + rng.logistic(size=1000) > 0
    X[:, 1] = X[:, 0] + gap * X[:, 1]
    found = LogisticRegression(C=C).fit(X, y).coef_
    monkeypatch.setattr(steps, "SMALL", np.inf)
    assert_allclose(found, LogisticRegression(C=C, tol=1e-14).fit(X, y).coef_, atol=1e-5)


@pytest.mark.parametrize("seed", range(8))
def test_all_the_dummies_converge_to_a_tight_tolerance_with_no_penalty(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(1000, 40)) / 10 + rng.normal(size=(1000, 1))
    X[:, :3] = np.eye(3)[rng.integers(3, size=1000)]
    y = X[:, 0] + X[:, 3] + rng.logistic(size=1000) > 0
    model = LogisticRegression(C=np.inf, tol=1e-12).fit(X, y)
    assert model.converged_
    assert_allclose((model.predict_proba(X)[:, 1] - y) @ X / len(X), 0, atol=1e-9)


@pytest.mark.parametrize("size", [30, 1e3])
def test_a_tight_tolerance_buys_digits_in_the_weights_of_wide_data(monkeypatch, size):
    X, y = awkward("plain", 20, 60, 2)
    X[:, 0] *= size / 3
    found = LogisticRegression(tol=1e-14).fit(X, y).coef_
    monkeypatch.setattr(design, "WELL_CONDITIONED", 0)
    assert_allclose(found, LogisticRegression(tol=1e-14).fit(X, y).coef_, rtol=0, atol=1e-12)
