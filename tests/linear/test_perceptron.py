import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model

from mlcourse import ConvergenceWarning, Perceptron, losses
from mlcourse.datasets import load_digits, logic_gate, make_separable
from mlcourse.linear import gradient, novikoff_bound

unconverged = pytest.mark.filterwarnings("ignore::mlcourse.exceptions.ConvergenceWarning")
both_updates = pytest.mark.parametrize("update", ["stochastic", "batch"])


def theta_of(model):
    return np.append(model.coef_, model.intercept_)


def test_and_takes_eighteen_updates():
    model = Perceptron(shuffle=False).fit(*logic_gate("and"))
    assert (theta_of(model).tolist(), model.n_updates_, model.converged_) == ([3, 2, -4], 18, True)


@unconverged
def test_every_step_matches_a_naive_loop(overlapping):
    X, y = overlapping(n=300)
    w, b, expected = np.zeros(3), 0, []
    for epoch in range(1, 21):
        for n in range(len(X)):
            if y[n] * (w @ X[n] + b) <= 0:
                w, b = w + 0.3 * y[n] * X[n], b + 0.3 * y[n]
                expected.append((w.tolist(), b, [n], epoch))
    history = Perceptron(shuffle=False, eta0=0.3, max_iter=20).fit(X, y).history_
    assert [(step.w.tolist(), *step[1:]) for step in history][1:] == expected


@unconverged
@pytest.mark.parametrize("fit_intercept", [True, False])
def test_agrees_with_scikit_learn_on_ten_classes(fit_intercept):
    X, y = load_digits()
    options = {"shuffle": False, "max_iter": 3, "fit_intercept": fit_intercept}
    ours = Perceptron(**options).fit(X, y)
    theirs = linear_model.Perceptron(**options, tol=None).fit(X, y)
    assert_array_equal(theta_of(ours), theta_of(theirs))
    assert len(ours.histories_) == 10
    with pytest.raises(AttributeError, match=r"histories_\[k\]"):
        _ = ours.history_


@pytest.mark.parametrize("seed", range(30))
def test_novikoffs_bound_holds(seed):
    X, y = make_separable(40, margin=0.3 / (1 + seed), random_state=seed)
    X = X + np.random.default_rng(seed).normal(size=2) / 2
    model = Perceptron(random_state=seed, max_iter=10_000).fit(X, y)
    assert model.score(X, y) == 1
    assert model.n_updates_ <= novikoff_bound(X, y)


def test_batch_updates_are_gradient_steps_on_the_summed_perceptron_loss():
    X, y = make_separable(margin=0.02)
    model = Perceptron(update="batch", eta0=0.5).fit(X, y)
    path = model.history_.path()
    slopes = [len(X) * gradient(theta, X, y, losses.perceptron) for theta in path[:-1]]
    assert_allclose(np.diff(path, axis=0), -0.5 * np.array(slopes), atol=1e-12)
    assert model.score(X, y) == 1


@both_updates
def test_from_zero_the_step_size_only_rescales_the_weights(update):
    X, y = make_separable(margin=0.02)
    plain, small = (Perceptron(update=update, eta0=eta).fit(X, y) for eta in (1, 1 / 8))
    assert_array_equal(plain.history_.path(), 8 * small.history_.path())


def test_different_orders_find_different_separators():
    X, y = make_separable()
    assert len({Perceptron(random_state=s).fit(X, y).coef_.tobytes() for s in range(5)}) > 1


@both_updates
def test_xor_never_converges_and_says_so(update):
    with pytest.warns(ConvergenceWarning, match="did not converge.*50 epochs"):
        assert not Perceptron(update=update, max_iter=50).fit(*logic_gate("xor")).converged_


def test_dropping_the_bias_loses_and():
    with pytest.warns(ConvergenceWarning):
        assert Perceptron(fit_intercept=False, max_iter=50).fit(*logic_gate("and")).intercept_ == 0


def test_patience_ends_a_cycle():
    with pytest.warns(ConvergenceWarning):
        model = Perceptron(shuffle=False, n_iter_no_change=3).fit(*logic_gate("xor"))
    assert model.n_iter_ == 4  # each epoch makes four mistakes and returns to zero


@unconverged
@both_updates
def test_the_pocket_holds_the_best_weights_ever_visited(overlapping, update):
    X, y = overlapping()
    model = Perceptron(update=update, pocket=True, max_iter=20).fit(X, y)
    counts = [np.sum(y * (X @ step.w + step.b) <= 0) for step in model.history_]
    assert model.history_.mistakes().tolist() == counts
    assert np.sum(model.predict(X) != y) == min(counts)


@unconverged
@both_updates
def test_the_history_names_the_mistakes_behind_each_update(overlapping, update):
    X, y = overlapping()
    model = Perceptron(update=update, max_iter=5).fit(X, y)
    history = model.history_
    for t in range(1, model.n_updates_ + 1):
        before, after = history[t - 1], history[t]
        rows = after.examples
        assert (y[rows] * (X[rows] @ before.w + before.b) <= 0).all()
        assert_allclose(after.w - before.w, y[rows] @ X[rows], atol=1e-12)
    assert_array_equal([*history[-1].w, history[-1].b], theta_of(model))
    with pytest.raises(IndexError, match="no step"):
        history[len(history)]


@unconverged
def test_the_history_grows_by_four_bytes_an_update_whatever_the_dimension(overlapping):
    X, y = overlapping(n=500, d=40)
    short, long = (Perceptron(max_iter=epochs).fit(X, y) for epochs in (1, 20))
    growth = len(pickle.dumps(long)) - len(pickle.dumps(short))
    assert growth < 5 * (long.n_updates_ - short.n_updates_)


@unconverged
def test_a_shuffled_epoch_over_many_rows_matches_a_naive_loop(overlapping):
    X, y = overlapping(0, 1500, 100)
    w, b, expected = np.zeros(100), 0, []
    for n in np.random.default_rng(7).permutation(len(X)):
        if y[n] * (w @ X[n] + b) <= 0:
            w, b = w + y[n] * X[n], b + y[n]
            expected.append(n)
    model = Perceptron(max_iter=1, random_state=7).fit(X, y)
    assert model.history_.updates.tolist() == expected
    assert_array_equal(theta_of(model), [*w, b])
