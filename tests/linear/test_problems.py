import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime

from mlcourse import losses
from mlcourse.linear import objective
from mlcourse.linear.problems import MarginProblem
from mlcourse.linear.softmax import SoftmaxProblem
from mlcourse.linear.steps import block_guide, diagonal_guide


def at(problem, theta):
    return problem.at(theta, problem.scores(theta))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["logistic", "exponential", "squared_hinge", "squared", "softmax"])
def test_every_form_of_derivative_matches_finite_differences(overlapping, kind, seed):
    X, y = overlapping(seed)
    rows, rng = np.column_stack([X, np.ones(len(X))]), np.random.default_rng(seed)
    if kind == "softmax":
        problem = SoftmaxProblem(rows, rng.integers(3, size=len(X)), 3, l2=0.2)
    else:
        problem = MarginProblem(rows, y, losses.get_loss(kind), l2=0.2)
    theta, v = rng.normal(size=(2, len(problem.ridge))) / 2
    here = at(problem, theta)
    assert_allclose(
        here.gradient(), approx_fprime(theta, lambda t: at(problem, t).value), atol=1e-5
    )
    H = approx_fprime(theta, lambda t: at(problem, t).gradient())
    assert_allclose(here.hessian(slice(None)), H, atol=1e-5)
    some = np.array([0, 2, len(theta) - 1])
    assert_allclose(here.hessian(some), H[some][:, some], atol=1e-5)
    assert_allclose(here.hessian_product()(v), H @ v, atol=1e-5)
    assert_allclose((here.curvatures() @ rows**2).ravel() + problem.ridge, H.diagonal(), atol=1e-5)


def test_the_margin_problem_is_chapter_ones_objective(overlapping):
    X, y = overlapping()
    problem = MarginProblem(np.column_stack([X, np.ones(len(X))]), y, losses.logistic, l2=0.2)
    theta = np.array([1, -2, 0.5, 3])
    assert_allclose(at(problem, theta).value, objective(theta, X, y, losses.logistic, "l2", 0.2))


def test_a_tiny_softmax_loss_keeps_its_digits():
    here = at(SoftmaxProblem(np.ones((1, 1)), np.array([0]), 3, l2=0), np.array([100.0, 0, 0]))
    assert_allclose(here.value, 2 * np.exp(-100))
    assert_allclose(here.gradient(), np.array([-2, 1, 1]) * np.exp(-100))
    assert_allclose(here.curvatures()[:, 0], np.array([2, 1, 1]) * np.exp(-100))


@pytest.mark.parametrize("make_guide", [diagonal_guide, block_guide])
def test_at_zero_with_uncorrelated_features_a_guide_undoes_the_hessian(make_guide):
    rows = np.array([[0, 5, 1], [0, 7, 1], [30, 5, 1], [30, 7, 1.0]])
    problem = MarginProblem(rows, np.array([1, -1, 1, 1]), losses.logistic, l2=0.2)
    here, v = at(problem, np.zeros(3)), np.array([1, -2, 3.0])
    assert_allclose(make_guide(problem, here)(here.hessian_product()(v)), v)
