from itertools import count

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model, metrics, model_selection, svm

from mlcourse import (
    GaussianNB,
    GridSearchCV,
    LogisticRegression,
    StandardScaler,
    cross_val_score,
    make_pipeline,
)
from mlcourse.datasets import load_penguins
from mlcourse.selection import SCORINGS

X, y = load_penguins()


@pytest.mark.parametrize("scoring", [None, *SCORINGS])
def test_every_scoring_agrees_with_scikit_learn(scoring):
    classifying = scoring in ("accuracy", "balanced_accuracy", "neg_log_loss")
    task = (GaussianNB(), X, y) if classifying else (linear_model.Ridge(), X[:, 1:], X[:, 0])
    expected = model_selection.cross_val_score(*task, scoring=scoring)
    assert_allclose(cross_val_score(*task, scoring=scoring), expected)


def test_a_search_agrees_with_scikit_learn():
    model = make_pipeline(StandardScaler(), svm.SVC())
    grid = [{"svc__gamma": np.array([0.01, 1]), "svc__C": [0.1, 10]}, {"svc__kernel": ["linear"]}]
    ours, theirs = (
        kind(model, grid, return_train_score=True).fit(pd.DataFrame(X), pd.Series(y))
        for kind in (GridSearchCV, model_selection.GridSearchCV)
    )
    assert (ours.best_params_, ours.best_score_) == (theirs.best_params_, theirs.best_score_)
    for name in (name for name in theirs.cv_results_ if name.endswith("_score")):
        assert_allclose(ours.cv_results_[name], theirs.cv_results_[name])
    assert_allclose(ours.decision_function(X), theirs.decision_function(X))
    assert len(pd.DataFrame(ours.cv_results_)) == 5
    assert not hasattr(model[-1], "support_")


@pytest.mark.parametrize("cv", [None, 3, [([*range(0, 300, 2)], [*range(1, 300, 2)])]])
def test_the_winners_row_and_the_number_of_folds_are_scikit_learns(cv):
    grid = {"var_smoothing": [100, 1e-9, 1e-9, 10]}  # the best is listed twice, and the first wins
    ours, theirs = (
        kind(GaussianNB(), grid, cv=cv).fit(X, y)
        for kind in (GridSearchCV, model_selection.GridSearchCV)
    )
    assert (ours.best_index_, ours.n_splits_) == (1, theirs.n_splits_)
    assert ours.best_index_ == theirs.best_index_
    assert ours.cv_results_["params"][ours.best_index_] == ours.best_params_
    assert ours.cv_results_["mean_test_score"][ours.best_index_] == ours.best_score_


def test_a_failing_candidate_is_named():
    with pytest.raises(ValueError, match=r"(?s)C must be.*LogisticRegression\(C=-1\), in fold 1"):
        GridSearchCV(LogisticRegression(), {"C": [1, -1]}).fit(X, y)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"param_grid": {"c": [1]}}, "'c' is unknown. Use one of 'C'"),
        ({"param_grid": {"C": 1}}, "in brackets"),
        ({"param_grid": {"C": range(10**4), "tol": range(10**4)}}, "100,000,000 candidates"),
        ({"scoring": "acuracy"}, "Use one of 'accuracy'"),
        ({"scoring": lambda model, X, y: np.nan}, "not a finite number"),
        ({"scoring": metrics.accuracy_score}, r"function of \(model, X, y\)"),
        ({"cv": 1}, "cv must be 2 or more"),
        ({"cv": [([0, 1], [999])]}, "cv must give"),
    ],
)
def test_a_bad_search_is_explained(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        GridSearchCV(**options).fit(X, y)


def test_r2_on_single_rows_is_refused():
    with pytest.raises(ValueError, match="neg_mean_squared_error"):
        cross_val_score(linear_model.Ridge(), X, X[:, 0], cv=len(X))


def test_progress_appears_by_itself_only_when_a_search_is_long(capsys, monkeypatch):
    monkeypatch.setattr("mlcourse.progress.monotonic", count().__next__)  # a second a fit
    GridSearchCV(GaussianNB(), cv=2).fit(X, y)
    assert capsys.readouterr().err == ""
    GridSearchCV(GaussianNB(), {"var_smoothing": [0.1, 1]}).fit(X, y)
    assert "Fit 10 of 10" in capsys.readouterr().err
