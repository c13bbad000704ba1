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
