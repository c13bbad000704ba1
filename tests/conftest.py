"""Fixtures shared by the whole suite.

A test that takes ``estimator`` or ``classifier`` runs once for each such class that ``mlcourse``
exports, so a new model is held to the contract as soon as it is exported.
"""

import numpy as np
import pytest

import mlcourse
from mlcourse.estimator import Classifier, Estimator


def exported(base):
    members = (getattr(mlcourse, name) for name in mlcourse.__all__)
    return [member for member in members if isinstance(member, type) and issubclass(member, base)]


def seeded(kind):
    model = kind()
    return model.set_params(random_state=0) if "random_state" in model.get_params() else model


@pytest.fixture(autouse=True)
def progress_as_users_see_it(monkeypatch):
    monkeypatch.delenv("MLCOURSE_QUIET", raising=False)


@pytest.fixture(params=exported(Estimator), ids=lambda kind: kind.__name__)
def estimator(request):
    return seeded(request.param)


@pytest.fixture(params=exported(Classifier), ids=lambda kind: kind.__name__)
def classifier(request):
    return seeded(request.param)


@pytest.fixture
def overlapping():
    """Return a maker of seeded data with labels ±1 that no line separates."""

    def make(seed=0, n=60, d=3):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(n, d))
        y = np.where(X[:, 0] + 0.3 + rng.normal(size=n) > 0, 1, -1)
        X[1], y[1] = X[0], -y[0]
        return X, y

    return make
