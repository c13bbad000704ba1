"""Chapter 9's tasks."""

from typing import Any

import numpy as np

from mlcourse.exercises.definition import Case, task
from mlcourse.exercises.libraries import EVERY_MODEL
from mlcourse.exercises.tasks import bases_cases as cases
from mlcourse.validation import Array

SOLVERS = [
    "LinearRegression",
    "Ridge",
    "RidgeCV",
    "BayesianLinearRegression",
    "KernelRidge.fit",
    "regression.least_squares",
    "regression.ridge",
    "regression.posterior",
    *EVERY_MODEL,
]


@task(
    title="A row of tents",
    statement=r"""
    The B-splines of degree 1 are tents. Tent $j$ is 1 at `knots[j]` and 0 at every other knot, and
    runs straight from each knot to the next. Beyond the first or last knot, every tent keeps the
    value that it has at that knot. Return the design matrix, of shape `(n, M)`, for the `n` numbers
    in `x` and the `M` knots. There are at least two knots, and they increase, but their gaps may
    differ.
    """,
    inputs=cases.points_and_knots,
    hints=[
        "Sketch the tents for the knots 0, 1 and 3. At x = 1.5 they are 0, 0.75 and 0.25. At most "
        "two are non-zero anywhere, and they sum to 1.",
        "`np.interp(x, knots, heights)` joins the points `(knots[j], heights[j])` by straight "
        "lines, and stays level beyond the ends. Which heights draw one tent?",
        "The heights of tent `j` are row `j` of `np.eye(len(knots))`. Set the tents side by side "
        "with `np.column_stack`.",
    ],
    forbidden=["SplineBasis", "bases.b_splines", "bases.cox_de_boor"],
)
def tent_features(x: Array, knots: Array) -> Array:
    """The design matrix with a row for each x and a tent for each knot."""
    tents = [np.interp(x, knots, heights) for heights in np.eye(len(knots))]
    return np.column_stack(tents)


@tent_features.mistake("Your tents are in the rows. A design matrix has a row for each example.")
def _tents_in_rows(x: Array, knots: Array) -> Any:
    return tent_features(x, knots).T


@tent_features.mistake(
    "All your tents have one width, which works only for evenly spaced knots. Each side of a tent "
    "must reach 0 at the neighbouring knot on that side."
)
def _one_width(x: Array, knots: Array) -> Any:
    distances = np.abs(np.clip(x, knots[0], knots[-1])[:, None] - knots)
    return np.maximum(0, 1 - distances / (knots[1] - knots[0]))


@tent_features.mistake(
    "Beyond the end knots your rows are all 0. Treat such an x as though it were at the nearest "
    "end knot."
)
def _zero_outside(x: Array, knots: Array) -> Any:
    return tent_features(x, knots) * ((knots[0] <= x) & (x <= knots[-1]))[:, None]


@tent_features.mistake(
    "An x on the last knot, or beyond it, falls in none of your intervals, since each leaves out "
    "its right end. The last tent should be 1 there."
)
def _last_knot_lost(x: Array, knots: Array) -> Any:
    return tent_features(x, knots) * (x < knots[-1])[:, None]


@task(
    title="Choose the weights: a peak in May",
    statement=r"""
    A curve is the sum of a straight line and one wave. The line passes through 350 ppm at $t = 0$
    and rises by 1.5 ppm a year. The wave repeats every year, measures 6 ppm from its lowest point
    to its highest, averages 0, and is highest at $t = \tfrac13$, which is the start of May. Return
    an array of the four weights with which

    $$
    w_0 + w_1 t + w_2 \sin 2\pi t + w_3 \cos 2\pi t
    $$

    draws that curve, to within 0.05 ppm. Work them out on paper; two decimals are enough.
    """,
    inputs=lambda rng: [Case()],
    hints=[
        "A cosine is highest where its angle is 0. Write the wave as A cos(2πt − δ), and find A "
        "and δ first.",
        "cos(θ − δ) = sin δ sin θ + cos δ cos θ, and a third of a turn is 120°.",
    ],
    forbidden=SOLVERS,
    judge=cases.judge_peak,
)
def may_peak_weights() -> Array:
    """The weights of 1, t, sin 2πt and cos 2πt."""
    height, shift = 3, 2 * np.pi / 3
    return np.array([350, 1.5, height * np.sin(shift), height * np.cos(shift)])


@may_peak_weights.mistake(
    "Your wave is twice too tall. The 6 ppm run from trough to crest, and a wave goes as far below "
    "0 as above it."
)
def _swing_for_height() -> Any:
    return may_peak_weights() * [1, 1, 2, 2]


@may_peak_weights.mistake(
    "Your wave peaks a third of a year before t = 0. To move a curve later, subtract from t."
)
def _shifted_back() -> Any:
    return may_peak_weights() * [1, 1, -1, 1]


@may_peak_weights.mistake(
    "The weights of the sine and cosine have changed places. At t = 0 only the cosine counts, so "
    "its weight is the wave's value there."
)
def _swapped() -> Any:
    return may_peak_weights()[[0, 1, 3, 2]]


@may_peak_weights.mistake("The shift of 1/3 is in years. As an angle, a whole year is 2π.")
def _years_for_radians() -> Any:
    return np.array([350, 1.5, 3 * np.sin(1 / 3), 3 * np.cos(1 / 3)])


@task(
    title="Find the bug: right on paper",
    statement=r"""
    This function should return a pair `(w0, w)`, a number and an array of shape `(M,)`, that
    minimises $\sum_i (y_i - w_0 - \mathbf{w}\cdot\boldsymbol\phi_i)^2$, where $\boldsymbol\phi_i$
    is row $i$ of `Phi`. The shape of `Phi` is `(n, M)`, and it has no column of 1s. The code solves
    the normal equations, and yet it fails on a full set of tents, on a column of zeros, and on two
    columns that are nearly alike. Mend it. You may use anything in `np.linalg`, and where many
    weights fit equally well, any of them will do.
    """,
    inputs=cases.awkward_designs,
    hints=[
        "Tents sum to 1, just like the intercept's column. Has `A.T @ A` an inverse then? And what "
        "does forming that product do to the condition number?",
        "Work from `A` itself. `np.linalg.svd(A, full_matrices=False)` gives `U, s, Vt`; drop the "
        "singular values below about `1e-12 * s[0]` before you divide. `np.linalg.lstsq` does "
        "all this in one call, and the weights are the first of its four results.",
    ],
    forbidden=SOLVERS,
    judge=cases.judge_least_squares,
)
def safe_least_squares(Phi: Array, y: Array) -> tuple[Any, Array]:
    """The intercept and the weights with the least sum of squared residuals."""
    A = np.column_stack([np.ones(len(y)), Phi])
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    real = s > 1e-12 * s[0]
    weights = Vt[real].T @ (y @ U[:, real] / s[real])
    return weights[0], weights[1:]


@safe_least_squares.starts_as
def _inverse(Phi: Array, y: Array) -> Any:
    A = np.column_stack([np.ones(len(y)), Phi])
    weights = np.linalg.inv(A.T @ A) @ A.T @ y
    return weights[0], weights[1:]


@safe_least_squares.mistake(
    "You cope with collinear columns, but still form A.T @ A, which squares the condition number. "
    "The difference between nearly equal columns is lost there. Decompose A itself."
)
def _product_kept(Phi: Array, y: Array) -> Any:
    A = np.column_stack([np.ones(len(y)), Phi])
    weights = np.linalg.pinv(A.T @ A) @ A.T @ y
    return weights[0], weights[1:]


@safe_least_squares.mistake(
    "You divide by every singular value. Some are 0, or mere rounding error, and their directions "
    "must be left out."
)
def _nothing_dropped(Phi: Array, y: Array) -> Any:
    U, s, Vt = np.linalg.svd(np.column_stack([np.ones(len(y)), Phi]), full_matrices=False)
    weights = Vt.T @ (U.T @ y / s)
    return weights[0], weights[1:]


@safe_least_squares.mistake(
    "The intercept has gone. Tents can stand in for it, but other columns cannot, so keep the "
    "column of 1s."
)
def _no_intercept(Phi: Array, y: Array) -> Any:
    return 0.0, np.linalg.lstsq(Phi, y)[0]


@task(
    title="Reach a target: a cycle that grows",
    statement=r"""
    The readings `y` were taken at the dates `t`, which are in years, such as 1974.5. Return a
    forecast for each date in `t_new`. All three arrays have one axis. Build your own design matrix;
    you may call `safe_least_squares`.

    The check invents three records, each about 30 years long, and asks for the next four years.
    The trend is a parabola. The yearly cycle is lopsided, with three harmonics, and **its height
    grows steadily** with the date. The noise has a standard deviation of 0.2, and the target is an
    RMS error of **at most 0.5** on each record.
    """,
    inputs=cases.growing_cycles,
    hints=[
        "Write one inner function that turns dates into columns, and use it for both `t` and "
        "`t_new`. Measure time from the middle of `t` for the powers, but keep the waves' period "
        "at one year.",
        "If a wave's height is a + b × time, multiply out the bracket. Which two columns appear?",
        "Use time, its square, the sine and cosine of 2πk × date for k = 1, 2, 3, and each of "
        "those six waves multiplied by time. That makes 14 columns.",
    ],
    forbidden=[*SOLVERS, "MLPRegressor.fit"],
    judge=cases.judge_forecast,
)
def forecast_growing_cycle(t: Array, y: Array, t_new: Array) -> Any:
    """Fit a trend and a growing yearly cycle, and predict at the dates t_new."""

    def features(dates: Array) -> Array:
        time = (dates[:, None] - t.mean()) / t.std()
        angles = 2 * np.pi * np.outer(dates, [1, 2, 3])
        waves = np.hstack([np.sin(angles), np.cos(angles)])
        return np.hstack([time, time**2, waves, time * waves])

    w0, w = safe_least_squares(features(t), y)
    return w0 + features(t_new) @ w


def _forecast(t: Array, y: Array, t_new: Array, slip: str) -> Any:
    """The solution with one slip, for the mistakes below."""

    def features(dates: Array) -> Array:
        like = dates if slip == "own mean" else t
        time = (dates[:, None] - like.mean()) / like.std()
        angles = 2 * np.pi * np.outer(time if slip == "period" else dates, [1, 2, 3])
        waves = np.hstack([np.sin(angles), np.cos(angles)])
        return np.hstack([time, time**2, waves, time * waves * (slip != "additive")])

    w0, w = safe_least_squares(features(t), y)
    return features(t_new) @ w + (0 if slip == "intercept" else w0)


@forecast_growing_cycle.mistake(
    "Your cycle has the same height every year, since powers and waves are only added together. "
    "For the date to change the waves' effect, you need interactions."
)
def _additive(t: Array, y: Array, t_new: Array) -> Any:
    return _forecast(t, y, t_new, "additive")


@forecast_growing_cycle.mistake(
    "You centred t_new on its own mean, which sends the future back to the middle of the past. "
    "Shift and scale it by the numbers that you computed from t."
)
def _own_mean(t: Array, y: Array, t_new: Array) -> Any:
    return _forecast(t, y, t_new, "own mean")


@forecast_growing_cycle.mistake(
    "You made the waves from the rescaled time, so they no longer repeat once a year. Give them "
    "the dates themselves."
)
def _wrong_period(t: Array, y: Array, t_new: Array) -> Any:
    return _forecast(t, y, t_new, "period")


@forecast_growing_cycle.mistake("The shape is right and the level is not. Add the intercept.")
def _intercept_forgotten(t: Array, y: Array, t_new: Array) -> Any:
    return _forecast(t, y, t_new, "intercept")
