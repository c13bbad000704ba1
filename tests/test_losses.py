import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize_scalar
from scipy.stats import bernoulli

from mlcourse import losses
from mlcourse.losses import LOSSES, SmoothLoss, get_loss

MARGINS = np.random.default_rng(0).uniform(-5, 5, 300)
SMOOTH = [name for name, loss in LOSSES.items() if isinstance(loss, SmoothLoss)]


def slope(f, m, h=1e-6):
    return (f(m + h) - f(m - h)) / (2 * h)


@pytest.mark.parametrize(
    ("name", "values"),
    {
        "zero_one": [1, 1, 0, 0],
        "perceptron": [2, 0, 0, 0],
        "hinge": [3, 1, 0, 0],
        "squared_hinge": [9, 1, 0, 0],
        "logistic": [2.126928, 0.693147, 0.313262, 0.048587],
        "exponential": [7.389056, 1, 0.367879, 0.049787],
        "squared": [9, 1, 0, 4],
    }.items(),
)
def test_values_match_a_hand_calculation(name, values):
    assert_allclose(getattr(losses, name)([-2, 0, 1, 3]), values, atol=1e-6)


@pytest.mark.parametrize("name", LOSSES)
def test_the_derivative_matches_finite_differences(name):
    assert_allclose(LOSSES[name].derivative(MARGINS), slope(LOSSES[name], MARGINS), atol=1e-6)


@pytest.mark.parametrize("name", SMOOTH)
def test_the_second_derivative_matches_finite_differences(name):
    loss = LOSSES[name]
    assert_allclose(loss.second_derivative(MARGINS), slope(loss.derivative, MARGINS), atol=1e-6)


@pytest.mark.parametrize("name", [name for name in LOSSES if name != "zero_one"])
def test_a_convex_loss_lies_above_each_tangent_even_at_a_kink(name):
    loss, at = LOSSES[name], np.append(MARGINS, [0, 1])[:, None]
    assert (loss(MARGINS) >= loss(at) + loss.derivative(at) * (MARGINS - at) - 1e-12).all()


def test_a_margin_of_zero_is_a_mistake_and_is_pushed():
    assert losses.zero_one(0) == 1
    assert losses.perceptron.derivative(0) == -1


@pytest.mark.parametrize("name", ["hinge", "squared_hinge", "exponential", "squared"])
def test_these_losses_bound_the_zero_one_loss(name):
    assert (LOSSES[name](MARGINS) >= losses.zero_one(MARGINS)).all()


def test_logistic_is_a_bound_only_in_bits_and_perceptron_is_none():
    assert (losses.logistic(MARGINS) / np.log(2) >= losses.zero_one(MARGINS)).all()
    assert losses.perceptron(-0.1) < losses.logistic(-0.1) < losses.zero_one(-0.1)


@pytest.mark.parametrize("p", [0.1, 0.35, 0.8])
@pytest.mark.parametrize(
    ("name", "best"),
    [
        ("perceptron", lambda p: 0),
        ("hinge", lambda p: np.sign(2 * p - 1)),
        ("squared_hinge", lambda p: 2 * p - 1),
        ("squared", lambda p: 2 * p - 1),
        ("logistic", lambda p: np.log(p / (1 - p))),
        ("exponential", lambda p: np.log(p / (1 - p)) / 2),
    ],
)
def test_population_minimisers(name, best, p):
    loss = LOSSES[name]
    found = minimize_scalar(lambda s: p * loss(s) + (1 - p) * loss(-s), bounds=(-5, 5)).x
    assert found == pytest.approx(best(p), abs=1e-4)


@pytest.mark.parametrize("y", [-1, 1])
def test_logistic_loss_is_the_negative_log_likelihood(y):
    likelihood = bernoulli.logpmf((y + 1) // 2, 1 / (1 + np.exp(-MARGINS)))
    assert_allclose(losses.logistic(y * MARGINS), -likelihood)


def test_logistic_loss_does_not_saturate():
    assert losses.logistic([-800, 800]).tolist() == [800, 0]
    assert losses.logistic.derivative([-800, 800]).tolist() == [-1, 0]
    assert losses.logistic(np.float32(-20)) == 20
    assert losses.logistic(40) == pytest.approx(np.exp(-40), rel=1e-12, abs=0)


@pytest.mark.parametrize("name", LOSSES)
def test_float32_stays_float32_and_small_integers_do_not_wrap(name):
    for f in (LOSSES[name], LOSSES[name].derivative):
        assert f(np.float32([1, 2])).dtype == np.float32
        assert_allclose(f(np.int8([-128, 127])), f([-128.0, 127.0]))


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"loss='hing' is unknown.*'hinge'"):
        get_loss("hing")


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_the_logistic_slope_keeps_its_digits_in_both_tails(dtype):
    huge = np.finfo(dtype).max
    slopes = get_loss("logistic").derivative(np.array([-huge, -80, 0, 80, 800, huge], dtype))
    np.testing.assert_allclose(slopes, [-1, -1, -0.5, -1.8048514e-35, 0, 0], rtol=1e-6)
