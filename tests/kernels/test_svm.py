"""The SVM reaches its optimum, and lays it out as scikit-learn does."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import svm

from mlcourse import SVC, ConvergenceWarning
from mlcourse.datasets import load_digits, make_blobs, make_moons
from mlcourse.kernels import Dual, choose_pair, feature_distances, gram, rbf_kernel, solve_pair

KERNELS = ["linear", "poly", "rbf"]


def test_each_smo_step_raises_the_dual_and_keeps_its_constraints(overlapping):
    X, y = overlapping()
    K, dual, values = rbf_kernel(X), Dual.start(y, C=2), [0]
    distances = feature_distances(K)
    while pair := choose_pair(distances, dual, tol=1e-5):
        solve_pair(K, distances, dual, *pair)
        values.append(y @ dual.beta - dual.beta @ K @ dual.beta / 2)
        assert dual.beta.sum() == pytest.approx(0, abs=1e-12)
        assert ((y * dual.beta >= 0) & (y * dual.beta <= 2)).all()
    assert (np.diff(values) > 0).all()
    assert_allclose(dual.r, y - K @ dual.beta, atol=1e-12)
    theirs = svm.SVC(C=2, gamma="auto", tol=1e-8).fit(X, y)
    assert_allclose(dual.beta[theirs.support_], theirs.dual_coef_[0], atol=1e-3)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("n_classes", [2, 3, 5])
def test_fitted_attributes_are_scikit_learns(kernel, n_classes):
    rng = np.random.default_rng(n_classes)
    y = rng.integers(n_classes, size=90)
    X = rng.normal(size=(90, 4)) + rng.normal(size=(n_classes, 4))[y]
    new = 2 * rng.normal(size=(300, 4))
    ours, theirs = (kind(kernel=kernel, tol=1e-8).fit(X, y) for kind in (SVC, svm.SVC))
    names = ["support_", "support_vectors_", "n_support_", "dual_coef_", "intercept_"]
    for name in names + ["coef_"] * (kernel == "linear"):
        assert_allclose(getattr(ours, name), getattr(theirs, name), atol=2e-4, err_msg=name)
    assert ours.n_iter_.shape == theirs.n_iter_.shape
    assert hasattr(ours, "coef_") == (kernel == "linear")
    for settings in ({}, {"decision_function_shape": "ovo"}, {"break_ties": True}):
        for model in (ours, theirs):
            model.set_params(**{"decision_function_shape": "ovr", **settings})
        assert_allclose(ours.decision_function(new), theirs.decision_function(new), atol=1e-3)
        assert_array_equal(ours.predict(new), theirs.predict(new))


def test_digits_are_read_as_scikit_learn_reads_them():
    X, y = load_digits()
    ours, theirs = (kind(tol=1e-6).fit(X[:600], y[:600]) for kind in (SVC, svm.SVC))
    assert_array_equal(ours.predict(X[600:]), theirs.predict(X[600:]))


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("C", [1e-300, 1e-9, 1e-3, 1, 1e3, 1e6, 1e9])
def test_the_kkt_conditions_hold_at_any_c(kernel, C, overlapping, assert_optimal):
    for seed in range(8):
        X, y = overlapping(seed, n=40, d=2)
        model = SVC(kernel=kernel, C=C, coef0=1).fit(X, y)
        assert_optimal(model, X, y)
        assert model.n_iter_[0] < 1000


@pytest.mark.parametrize(
    ("kernel", "C", "d"),
    [
        ("rbf", 1, 8),
        ("rbf", 100, 20),
        ("linear", 1, 30),
        ("rbf", 1e3, 2),
        ("rbf", 1e-8, 2),
        ("linear", 1e6, 3),
        ("poly", 10, 3),
    ],
)
@pytest.mark.parametrize("cache", [0, gram.CACHE])
def test_working_sets_reach_the_optimum(
    kernel, C, d, cache, overlapping, assert_optimal, monkeypatch
):
    monkeypatch.setattr(gram, "CACHE", cache)
    X, y = overlapping(n=1200, d=d)
    assert_optimal(SVC(kernel=kernel, C=C).fit(X, y), X, y)


def test_twenty_thousand_rows_need_no_gram_matrix(assert_optimal):
    X, y = make_moons(20_000, noise=0.15)
    tracemalloc.start()
    model = SVC().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 400e6
    assert_optimal(model, X, y)


def test_with_no_free_support_vector_the_bias_is_the_midpoint():
    model = SVC(kernel="linear", C=0.1).fit([[0], [2]], [-1, 1])
    assert_allclose([model.coef_.item(), model.intercept_.item()], [0.2, -0.2])


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("C", [1e-20, 1, 1e9])
def test_contradicting_duplicates_both_reach_c(kernel, C):
    model = SVC(kernel=kernel, C=C).fit([[1], [1]], [-1, 1])
    assert_array_equal(model.dual_coef_, [[-C, C]])
    assert_allclose(model.decision_function([[0], [5]]), 0, atol=1e-13 * C)  # Ck − Ck, rounded


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("n", [20, 100, 400])
def test_when_every_row_is_contradicted_the_bias_is_the_midpoint(kernel, n, overlapping):
    """Every α is C and w is 0, so any b from −1 to 1 is optimal."""
    for seed in range(4):
        X, y = overlapping(seed, n=n, d=5)
        model = SVC(kernel=kernel, C=10, tol=1e-6).fit(np.vstack([X, X]), np.r_[y, -y])
        assert_array_equal(np.abs(model.dual_coef_), 10)
        assert model.intercept_.item() == pytest.approx(0, abs=1e-6)


def test_an_outlier_keeps_a_multiplier_too_small_to_add_to_c(assert_optimal):
    X = np.array([[-1, -1.2], [2.04, 1.46], [0.6, -0.4], [2.02, 0.01], [0.28, -1.42], [300, 3e4]])
    y = np.array([1, -1, 1, 1, -1, 1])
    assert_optimal(SVC(kernel="poly", gamma=1, C=1e-3).fit(X, y), X, y)


def test_a_linear_machine_in_many_unequal_dimensions_converges(assert_optimal):
    """K has a low rank, so approximate steps keep gaining a little without ever arriving."""
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(520, 80)) * 10 ** rng.uniform(-3, 2, 80), rng.choice([-1, 1], 520)
    assert_optimal(SVC(kernel="linear", C=200, max_iter=60_000).fit(X, y), X, y)


def test_a_small_problem_is_solved_exactly_whatever_its_number_of_steps(overlapping):
    for seed in range(60):
        X, y = overlapping(seed, n=20)
        model = SVC().fit(X, y)
        free = model.support_[np.abs(model.dual_coef_[0]) < 1]
        assert_allclose(model.decision_function(X)[free], y[free], atol=1e-9)


def test_a_tiny_c_still_picks_the_right_support_vectors():
    """The lone positive takes α = C, and ½‖w‖² is least if the nearest negative balances it."""
    model = SVC(kernel="linear", C=1e-30).fit([[-9], [-1], [-5], [2]], [-1, -1, -1, 1])
    assert model.support_.tolist() == [1, 3]
    assert_allclose(model.coef_, [[3e-30]])


@pytest.mark.parametrize("C", [1e6, 1e30, 1e300, np.inf])
def test_a_huge_c_gives_the_hard_margin(C):
    model = SVC(kernel="linear", C=C).fit([[0, 0], [-1, -3], [2, 2], [5, 1]], [-1, -1, 1, 1])
    assert_allclose([*model.coef_[0], *model.intercept_], [0.5, 0.5, -1])
    X, y = make_moons(60)
    assert (y * SVC(C=C).fit(X, y).decision_function(X)).min() == pytest.approx(1)


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_hard_margin_that_does_not_exist_is_reported(kernel, overlapping):
    with pytest.warns(ConvergenceWarning, match="classes overlap"):
        SVC(kernel=kernel, C=np.inf).fit(*overlapping())


def test_running_out_of_steps_is_reported(overlapping):
    with pytest.warns(ConvergenceWarning, match="did not converge in 3 steps"):
        SVC(max_iter=3).fit(*overlapping())


@pytest.mark.parametrize(
    "setting", [{"C": 0}, {"gamma": -1}, {"degree": -1}, {"tol": 0}, {"max_iter": 0}]
)
def test_a_parameter_out_of_range_is_named(setting):
    with pytest.raises(ValueError, match=f"{next(iter(setting))} must be"):
        SVC(**setting).fit(*make_blobs(10))


def test_a_kernel_too_uneven_for_floating_point_is_reported_promptly(overlapping):
    X, y = overlapping(n=120, d=1)
    with pytest.warns(ConvergenceWarning, match="rounding swamps"):
        model = SVC(kernel="poly", gamma=100, C=1e6).fit(np.exp(3 * X), y)
    assert model.n_iter_[0] < 20_000
