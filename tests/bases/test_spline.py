import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.interpolate import BSpline
from sklearn.preprocessing import SplineTransformer

from mlcourse.bases import SplineBasis, b_splines, cox_de_boor
from mlcourse.regression import LinearRegression


@pytest.mark.parametrize("degree", [0, 1, 2, 3, 7])
@pytest.mark.parametrize("inner", [[], [1, 2.5], [1, 1, 3], [2, 2, 2, 2, 2], [0, 0, 3, 4]])
def test_agrees_with_scipy_at_between_and_beyond_the_knots(degree, inner):
    x = np.linspace(-1, 5, 25)
    basis = SplineBasis(degree=degree, knots=[4, 0, *inner], extrapolation="continue")
    knots = [0] * (degree + 1) + [k for k in inner if 0 < k < 4] + [4] * (degree + 1)
    expected = BSpline.design_matrix(x, knots, degree, extrapolate=True).toarray()
    assert_allclose(basis.fit_transform(x[:, None]), expected, atol=1e-12)
    assert_allclose(b_splines(x, np.array(knots), degree, "continue"), expected, atol=1e-12)


@pytest.mark.parametrize("inner", [255, 256, 700])
def test_agrees_with_scipy_on_more_knots_than_a_byte_can_count(inner):
    basis = SplineBasis(inner + 2).fit([[0], [1]])
    x = np.r_[basis.knots_[0], np.random.default_rng(0).random(50)]
    expected = BSpline.design_matrix(x, basis.knots_[0], 3).toarray()
    assert_allclose(basis.transform(x[:, None]), expected, atol=1e-12)


@pytest.mark.parametrize("extrapolation", ["constant", "linear", "continue"])
@pytest.mark.parametrize("knots", ["uniform", "quantile"])
@pytest.mark.parametrize("degree", [2, 3])
def test_fits_the_same_curves_as_scikit_learn(extrapolation, knots, degree):
    rng = np.random.default_rng(0)
    X, y, new = rng.normal(size=(81, 2)), rng.normal(size=81), rng.normal(size=(30, 2)) * 3
    ours = SplineBasis(5, degree, knots=knots, extrapolation=extrapolation)
    curves = [
        LinearRegression().fit(basis.fit_transform(X), y).predict(basis.transform(new))
        for basis in (ours, SplineTransformer(**ours.get_params()))
    ]
    assert_allclose(*curves, atol=1e-8)


@pytest.mark.parametrize("seed", range(10))
def test_b_splines_are_local_non_negative_and_sum_to_one(seed):
    rng = np.random.default_rng(seed)
    knots, degree = [0, 5, *rng.integers(6, size=6)], seed % 5
    x = np.r_[knots, rng.uniform(-2, 7, size=50)][:, None]
    design = SplineBasis(degree=degree, knots=knots).fit_transform(x)
    assert design.min() >= 0
    assert np.count_nonzero(design, axis=1).max() <= degree + 1
    assert_allclose(design.sum(axis=1), 1)


def test_the_last_knot_is_inside_and_its_value_holds_beyond():
    design = SplineBasis().fit([[0], [1]]).transform([[-5], [0], [1], [5]])
    assert_allclose(design, np.eye(7)[[0, 0, 6, 6]])


def test_tied_data_repeats_no_quantile_knot():
    basis = SplineBasis(9, 1, knots="quantile").fit([[0]] + [[1]] * 20 + [[2]])
    assert basis.knots_[0].tolist() == [0, 0, 1, 2, 2]


def test_an_array_of_knots_has_a_column_for_each_column_as_in_scikit_learn():
    basis = SplineBasis(degree=0, knots=np.array([[0, 10], [1, 20], [2, 30]])).fit([[0, 0]])
    assert_allclose(basis.knots_, [[0, 1, 2], [10, 20, 30]])


def test_knots_must_span_a_range():
    with pytest.raises(ValueError, match="knots has only the value 1"):
        SplineBasis(knots=[1, 1]).fit([[1]])


def test_one_piece_can_serve_every_x():
    values = cox_de_boor(np.array([3.0, 3.5, 4.0]), np.arange(8.0), 3, degree=3)
    assert_allclose(48 * values.T, [[8, 32, 8, 0], [1, 23, 23, 1], [0, 8, 32, 8]], atol=1e-13)
