"""The short cuts that SMO takes lead to the same answer."""

import tracemalloc
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn import svm

from mlcourse import SVC
from mlcourse.datasets import make_blobs
from mlcourse.kernels import Dual
from mlcourse.kernels.functions import linear, rbf
from mlcourse.kernels.gram import Gram
from mlcourse.kernels.head_start import head_start, split
from mlcourse.kernels.leaps import try_leap, within_limits
from mlcourse.kernels.lifted import lift, lifted_rbf
from mlcourse.kernels.low_rank import pivoted_cholesky
from mlcourse.kernels.newton import NewtonStep
from mlcourse.kernels.working_sets import solve_in_single_precision


def gaussian(X, gamma):
    return np.exp(-gamma * cdist(X, X, "sqeuclidean"))


def dual_value(K, y, beta):
    return y @ beta - beta @ K @ beta / 2


def multipliers(model, n):
    beta = np.zeros(n)
    beta[model.support_] = model.dual_coef_[0]
    return beta


@pytest.mark.parametrize("shift", [0, 1e9])
@pytest.mark.parametrize("gamma", [0.01, 30])
def test_lifted_examples_have_the_same_gram_matrix(shift, gamma, overlapping):
    X = overlapping()[0] + shift
    kernel, lifted = lift(partial(rbf, gamma=gamma), X)
    assert kernel is lifted_rbf
    assert_allclose(kernel(lifted, lifted[:7]), gaussian(X, gamma)[:, :7], atol=1e-12)


def test_examples_too_far_apart_to_lift_keep_their_digits():
    X = np.append(np.zeros(600), [1e9, 1e9 + 1])[:, None]
    assert Gram(partial(rbf, gamma=1), X).row(600)[601] == pytest.approx(np.exp(-1))


@pytest.mark.parametrize("n", [200, 700])
def test_pivoted_cholesky_finds_as_many_features_as_there_are(n, overlapping):
    X, _ = overlapping(n=n, d=5)
    U = pivoted_cholesky(Gram(linear, X), enough=1e-9)
    assert len(U) == 5
    assert_allclose(U.T @ U, X @ X.T, atol=1e-9)


def test_pivoted_cholesky_takes_memory_for_the_features_that_it_finds(overlapping):
    X = overlapping(n=10_000, d=70)[0] * 0.9 ** np.arange(70)
    tracemalloc.start()
    U = pivoted_cholesky(Gram(linear, X), enough=1e-6)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert_allclose(U[:, :50].T @ U[:, :50], X[:50] @ X[:50].T, atol=1e-8)
    assert peak < 4 * X.nbytes


def test_pivoted_cholesky_describes_a_wide_kernel_and_declines_a_narrow_one(overlapping):
    X, _ = overlapping(n=200, d=2)
    U = pivoted_cholesky(Gram(partial(rbf, gamma=0.2), X), enough=0.01)
    assert np.linalg.norm(gaussian(X, 0.2) - U.T @ U, "nuc") < 0.01
    assert pivoted_cholesky(Gram(partial(rbf, gamma=100), X), enough=0.01) is None


@pytest.mark.parametrize("seed", range(3))
def test_splitting_nearly_solves_the_dual(seed, overlapping):
    X, y = overlapping(seed, n=200)
    dual, best = Dual.start(y, C=1), svm.SVC(kernel="linear").fit(X, y)
    beta = within_limits(split(X.T, dual.r, dual.low, dual.high), dual)
    values = [dual_value(X @ X.T, y, b) for b in (beta, multipliers(best, 200))]
    assert values[0] == pytest.approx(values[1], rel=0.01)


@pytest.mark.parametrize("n", [200, 700])
@pytest.mark.parametrize("C", [0.1, 100])
def test_a_head_start_is_allowed_and_has_exact_residuals(n, C, overlapping):
    X, y = overlapping(n=n, d=2)
    dual = Dual.start(y, C)
    assert head_start(Gram(partial(rbf, gamma=0.3), X), dual)
    assert ((y * dual.beta >= 0) & (y * dual.beta <= C)).all()
    assert dual.beta.sum() == pytest.approx(0, abs=1e-11 * C)
    assert_allclose(dual.r, y - gaussian(X, 0.3) @ dual.beta, atol=1e-9)


def test_classes_far_apart_get_no_head_start():
    X, y = make_blobs(300)
    dual = Dual.start(y, C=1)
    assert not head_start(Gram(linear, X + 10 * y[:, None]), dual)
    assert not dual.beta.any()


@pytest.mark.parametrize("n", [200, 700])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("C", [1e-3, 1, 100])
def test_smo_ends_at_the_same_machine_from_either_start(n, kernel, C, overlapping, monkeypatch):
    X, y = overlapping(n=n, d=2)
    model = SVC(kernel=kernel, C=C, coef0=1, tol=1e-9)
    scores = model.fit(X, y).decision_function(X)
    monkeypatch.setattr("mlcourse.kernels.machine.head_start", lambda *_: False)
    monkeypatch.setattr("mlcourse.kernels.machine.solve_in_single_precision", lambda *_: 0)
    assert_allclose(scores, model.fit(X, y).decision_function(X), atol=1e-6)


def test_after_a_head_start_no_free_support_vector_still_means_the_midpoint(overlapping):
    compared = 0
    for seed in range(30):
        X, y = overlapping(seed, n=300, d=2)
        ours, theirs = (kind(C=0.01, gamma=0.01, tol=1e-9).fit(X, y) for kind in (SVC, svm.SVC))
        if (np.abs(theirs.dual_coef_) == 0.01).all():
            compared += 1
            assert_array_equal(ours.support_, theirs.support_)
            assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-7)
    assert compared >= 10


def test_equal_rows_do_not_all_become_support_vectors(overlapping):
    X, y = overlapping(n=500, d=1)
    ours, theirs = (len(kind(C=0.1).fit(X.round(), y).support_) for kind in (SVC, svm.SVC))
    assert ours <= 1.05 * theirs


def test_a_function_that_is_no_kernel_still_ends_at_the_kkt_conditions(overlapping, assert_optimal):
    X, y = overlapping(n=300)
    with pytest.warns(UserWarning, match="not positive semidefinite"):
        model = SVC(kernel=lambda A, B: np.tanh(A @ B.T - 1)).fit(X, y)
    assert_optimal(model, X, y)


def test_single_precision_comes_near_and_leaves_exact_residuals(overlapping):
    X, y = overlapping(n=700, d=20)
    dual = Dual.start(y, C=100)  # large enough to magnify the errors
    assert solve_in_single_precision(Gram(partial(rbf, gamma=0.05), X), dual, 1e-3, 10**5)
    assert dual.violation() < 1e-3
    assert_allclose(dual.r, y - gaussian(X, 0.05) @ dual.beta, atol=1e-11)


def test_slight_errors_are_left_only_far_from_the_margin(overlapping):
    X, y = overlapping(n=700, d=20)
    dual = Dual.start(y, C=1)
    assert solve_in_single_precision(Gram(partial(rbf, gamma=0.05), X), dual, 1e-3, 10**5)
    exact = y - gaussian(X, 0.05) @ dual.beta
    near = np.abs(exact - exact[dual.free()].mean()) < 5e-3
    assert_allclose(dual.r[near], exact[near], rtol=0, atol=1e-11)
    assert 1e-9 < np.abs(dual.r - exact).max() < 1e-4


@pytest.mark.parametrize(("d", "C", "offset"), [(2, 1, 0), (20, 1, 1e6), (100, 10, 0)])
def test_predict_has_the_sign_of_scores_too_small_for_single_precision(d, C, offset, overlapping):
    X, y = overlapping(n=600, d=d)
    model = SVC(C=C, gamma=1 / d).fit(X + offset, y)
    scores = model.decision_function(X + offset)
    low, high = X[scores < 0][:100] + offset, X[scores > 0][:100] + offset
    for _ in range(28):  # close in on the boundary from both sides
        middle = (low + high) / 2
        above = model.decision_function(middle)[:, None] > 0
        low, high = np.where(above, low, middle), np.where(above, middle, high)
    labels = model.predict(np.vstack([low, high, X + offset]))
    assert_array_equal(labels, np.r_[[-1] * 100, [1] * 100, np.sign(scores)])


def test_many_classes_vote_alike_in_a_large_batch_and_a_row_at_a_time():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(400, 5)), rng.integers(4, size=400)
    model = SVC().fit(X, y)
    assert_array_equal(model.predict(X), [model.predict([x])[0] for x in X])


def test_single_precision_is_not_used_where_c_would_magnify_its_errors(overlapping):
    X, y = overlapping(n=700, d=20)
    dual = Dual.start(y, C=1e6)
    assert solve_in_single_precision(Gram(partial(rbf, gamma=0.05), X), dual, 1e-3, 10**5) == 0
    assert not dual.beta.any()


@pytest.mark.parametrize(
    ("guess", "allowed"),
    [
        ([2, 0.5, -0.3, -0.6], [1, 0.3, -0.5, -0.8]),  # the three free ones share an excess of 0.6
        ([3, 2, -5, 4], [1, 0, -1, 0]),  # none is free, so the least clipped gives way
    ],
)
def test_a_guess_is_brought_within_the_limits(guess, allowed):
    dual = Dual.start(np.array([1, 1, -1, -1]), C=1)
    assert_allclose(within_limits(np.array(guess, dtype=float), dual), allowed)


@pytest.mark.parametrize(("size", "taken"), [(1, True), (3, False), (np.nan, False)])
def test_a_leap_is_taken_only_uphill(size, taken):
    """With K = I, the dual at β = (t, −t) is 2t − t²."""
    dual = Dual.start(np.array([1, -1]), C=10)
    assert try_leap(dual, size * np.array([1.0, -1.0]), np.eye(2).dot) == taken
    assert dual.beta.tolist() == ([1, -1] if taken else [0, 0])


def test_holding_multipliers_gives_the_newton_step_of_the_rest(overlapping):
    X, y = overlapping(n=12)
    K, rest = gaussian(X[2:], 0.5), [0, 1, 2, 4, 5, 6, 8]
    newton = NewtonStep(K, y[2:], lift=0)
    for i in (7, 3, 9):
        newton.hold(i)
    equations = np.block([[K[rest][:, rest], np.ones((7, 1))], [np.ones(7), 0]])
    step = np.zeros(10)
    step[rest] = np.linalg.solve(equations, [*y[2:][rest], 0])[:-1]
    assert_allclose(newton.direction(), step / np.abs(step).max(), atol=1e-9)


def test_newton_steps_still_help_in_single_precision(overlapping):
    """Rounded to float32, this K has negative eigenvalues. SMO alone takes over 20,000 steps."""
    X, y = overlapping(n=600, d=1)
    dual = Dual.start(y, C=100)
    assert solve_in_single_precision(Gram(partial(rbf, gamma=1), X), dual, 1e-5, 10**5) < 2000


@pytest.mark.parametrize(
    "kernel",
    [
        lambda A, B: 0 * A @ B.T,
        lambda A, B: -A @ B.T,
        lambda A, B: A[:, :1] @ B[:, :1].T - A[:, 1:] @ B[:, 1:].T,
        lambda A, B: 1 + cdist(A, B),
    ],
    ids=["zero", "negative", "mixed", "negative after one pivot"],
)
def test_without_positive_pivots_there_is_no_head_start(kernel, overlapping):
    X, y = overlapping(n=200)
    dual = Dual.start(y, C=1)
    assert not head_start(Gram(kernel, X), dual)
    assert_array_equal(dual.r, y)
