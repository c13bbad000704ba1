"""Chapter 10's tasks."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcourse.exercises.definition import task
from mlcourse.exercises.tasks import overfitting_cases as cases
from mlcourse.exercises.tasks.bases import SOLVERS, tent_features
from mlcourse.validation import Array

VALIDATORS = [*SOLVERS, "cross_val_score", "GridSearchCV.fit", "regression.leave_one_out"]


@task(
    title="Two ways to be wrong",
    statement=r"""
    One method has been fitted to many training sets. Each row of `fits` holds one fit's predictions
    $\hat f(x)$ at the same `n` inputs, and `truth`, of shape `(n,)`, holds $f(x)$ there. Return two
    numbers: the squared bias $(\bar f(x) - f(x))^2$ and the variance, which is the mean over the
    fits of $(\hat f(x) - \bar f(x))^2$, each averaged over the inputs.
    """,
    inputs=cases.fits_and_truths,
    hints=[
        "Start with the average fit, which has one number for each input. Which axis of `fits` "
        "must disappear?",
        "The bias compares `fits.mean(axis=0)` with the truth, and the variance compares `fits` "
        "with that average. In both, square first and take the mean afterwards.",
    ],
)
def bias_and_variance(fits: Array, truth: Array) -> tuple[Any, Any]:
    """The squared bias and the variance, each averaged over the inputs."""
    average = fits.mean(axis=0)
    return np.mean((average - truth) ** 2), np.mean((fits - average) ** 2)


@bias_and_variance.mistake(
    "Your first number is the whole error of the single fits, variance and all. The bias belongs "
    "to their average, so average the fits before you compare with the truth."
)
def _whole_error(fits: Array, truth: Array) -> Any:
    return np.mean((fits - truth) ** 2), fits.var(axis=0).mean()


@bias_and_variance.mistake(
    "You averaged the bias over the inputs before squaring it, so too high in one place cancels "
    "too low in another. Square it at each input first."
)
def _cancelled(fits: Array, truth: Array) -> Any:
    return np.mean(fits - truth) ** 2, fits.var(axis=0).mean()


@bias_and_variance.mistake(
    "Your variance is about one overall mean, so it counts the curve's own rise and fall. Compare "
    "the fits with one another at each input separately."
)
def _pooled(fits: Array, truth: Array) -> Any:
    return bias_and_variance(fits, truth)[0], fits.var()


@bias_and_variance.mistake(
    "Your variance runs along each fit, from input to input. It should run down each column, from "
    "fit to fit."
)
def _other_axis(fits: Array, truth: Array) -> Any:
    return bias_and_variance(fits, truth)[0], fits.var(axis=1).mean()


@task(
    title="Ridge, with a free intercept",
    statement=r"""
    Return the pair `(w0, w)`, a number and an array of shape `(M,)`, that minimises

    $$
    \sum_i (y_i - w_0 - \mathbf{w}\cdot\boldsymbol\phi_i)^2 + \lambda\lVert\mathbf{w}\rVert^2.
    $$

    Here $\boldsymbol\phi_i$ is row $i$ of `Phi`, which has shape `(n, M)` and no column of 1s, and
    $\lambda$ is `alpha`, which is above 0. Nothing has been centred, and there may be more columns
    than rows. You may use anything in `np.linalg`.
    """,
    inputs=cases.designs_and_strengths,
    hints=[
        "Whatever `w` is, the best intercept makes the residuals average 0. So subtract the mean "
        "from `y` and from each column of `Phi`, find `w`, and come back for `w0`.",
        "With the centred columns in `C`, solve (CᵀC + λI) w = Cᵀy by `np.linalg.solve`. The "
        "identity matrix is `np.eye(M)`.",
        "The fit passes through the mean of the data: `w0` plus the columns' means dotted with `w` "
        "equals the mean of `y`.",
    ],
    forbidden=SOLVERS,
)
def ridge_with_intercept(Phi: Array, y: Array, alpha: float) -> tuple[Any, Array]:
    """The intercept and the weights of ridge regression."""
    means = Phi.mean(axis=0)
    C = Phi - means
    A = C.T @ C + alpha * np.eye(len(means))
    w = np.linalg.solve(A, C.T @ (y - y.mean()))
    return y.mean() - means @ w, w


def _solve(A: Array, y: Array, alpha: float) -> Any:
    """Ridge with no intercept, for the mistakes below."""
    return np.linalg.solve(A.T @ A + alpha * np.eye(A.shape[1]), A.T @ y)


@ridge_with_intercept.mistake(
    "You penalised the intercept with the other weights, which drags the whole fit towards 0. It "
    "should go free."
)
def _intercept_charged(Phi: Array, y: Array, alpha: float) -> Any:
    weights = _solve(np.column_stack([np.ones(len(y)), Phi]), y, alpha)
    return weights[0], weights[1:]


@ridge_with_intercept.mistake(
    "The weights are right, but the mean of y is the intercept for the centred columns. Allow for "
    "the means that you subtracted from them."
)
def _still_centred(Phi: Array, y: Array, alpha: float) -> Any:
    return y.mean(), ridge_with_intercept(Phi, y, alpha)[1]


@ridge_with_intercept.mistake(
    "You averaged the squared residuals. Ridge sums them, so your penalty is n times too strong."
)
def _averaged(Phi: Array, y: Array, alpha: float) -> Any:
    return ridge_with_intercept(Phi, y, len(y) * alpha)


@ridge_with_intercept.mistake(
    "Adding a number to a matrix adds it to every entry. The penalty belongs on the diagonal alone."
)
def _every_entry(Phi: Array, y: Array, alpha: float) -> Any:
    C = Phi - Phi.mean(axis=0)
    w = np.linalg.solve(C.T @ C + alpha, C.T @ (y - y.mean()))
    return y.mean() - Phi.mean(axis=0) @ w, w


@task(
    title="Find the bugs: folds that flatter",
    statement=r"""
    This function should return the $k$-fold cross-validation error of `ridge_with_intercept`, which
    you may call: the mean of the $k$ folds' mean squared errors. The folds are runs of consecutive
    rows, with no shuffling. If $k$ does not divide $n$, the first folds get one row more, so seven
    rows in three folds go 3, 2, 2. You may assume $2 \le k \le n$.

    The code has two bugs. One lets the held-out rows influence the model that is judged on them,
    and the other never holds some rows out at all.
    """,
    inputs=cases.designs_and_folds,
    hints=[
        "List everything that is learned from the data. Is each of those things learned inside "
        "the loop, from the training rows alone? A mean is learned too.",
        "With seven rows and three folds, which fold holds row 6? Try "
        "`np.array_split(np.arange(7), 3)`.",
        "Delete the centring. In each round, `ridge_with_intercept` on the training rows centres "
        "them by their own means, and gives you `w0` for the predictions.",
    ],
    forbidden=VALIDATORS,
)
def k_fold_error(Phi: Array, y: Array, alpha: float, k: int) -> Any:
    """The mean, over k folds, of ridge regression's held-out squared error."""
    rows, errors = np.arange(len(y)), []
    for held in np.array_split(rows, k):
        train = np.delete(rows, held)
        w0, w = ridge_with_intercept(Phi[train], y[train], alpha)
        errors.append(np.mean((y[held] - w0 - Phi[held] @ w) ** 2))
    return np.mean(errors)


@k_fold_error.starts_as
def _two_bugs(Phi: Array, y: Array, alpha: float, k: int) -> Any:
    Phi, y = Phi - Phi.mean(axis=0), y - y.mean()
    rows, errors, size = np.arange(len(y)), [], len(y) // k
    for fold in range(k):
        held = rows[fold * size : (fold + 1) * size]
        train = np.delete(rows, held)
        A = Phi[train].T @ Phi[train] + alpha * np.eye(Phi.shape[1])
        w = np.linalg.solve(A, Phi[train].T @ y[train])
        errors.append(np.mean((y[held] - Phi[held] @ w) ** 2))
    return np.mean(errors)


def _squares(Phi: Array, y: Array, alpha: float, held: Array) -> Any:
    """The squared residuals of some rows, when they are held out."""
    w0, w = ridge_with_intercept(np.delete(Phi, held, axis=0), np.delete(y, held), alpha)
    return (y[held] - w0 - Phi[held] @ w) ** 2


def _folds(n: int, k: int) -> list[Array]:
    return np.array_split(np.arange(n), k)


@k_fold_error.mistake(
    "The folds are right now, but the leak is still there. The means are taken over all the rows, "
    "so each held-out target helps to set its own intercept."
)
def _leak_left(Phi: Array, y: Array, alpha: float, k: int) -> Any:
    Phi, y, errors = Phi - Phi.mean(axis=0), y - y.mean(), []
    for held in _folds(len(y), k):
        w = _solve(np.delete(Phi, held, axis=0), np.delete(y, held), alpha)
        errors.append(np.mean((y[held] - Phi[held] @ w) ** 2))
    return np.mean(errors)


@k_fold_error.mistake(
    "The leak is closed. But when k does not divide n, the last rows still belong to no fold."
)
def _remainder_left(Phi: Array, y: Array, alpha: float, k: int) -> Any:
    return np.mean([_squares(Phi, y, alpha, held) for held in _folds(len(y) // k * k, k)])


@k_fold_error.mistake(
    "You averaged over all the rows at once, which gives the larger folds more say. Take each "
    "fold's mean, and then the mean of those."
)
def _rows_pooled(Phi: Array, y: Array, alpha: float, k: int) -> Any:
    return np.concatenate([_squares(Phi, y, alpha, held) for held in _folds(len(y), k)]).mean()


@k_fold_error.mistake(
    "Your model is fitted to every row, so this is a training error. Fit it afresh in each round, "
    "without that round's fold."
)
def _nothing_held_out(Phi: Array, y: Array, alpha: float, k: int) -> Any:
    w0, w = ridge_with_intercept(Phi, y, alpha)
    return np.mean([np.mean((y - w0 - Phi @ w)[held] ** 2) for held in _folds(len(y), k)])


@task(
    title="Reach a target: let the folds choose",
    statement=r"""
    Fit a curve to the noisy readings `(x, y)`, and return its values at `x_new`. All three arrays
    have one axis, `x` is **in increasing order**, and `x_new` lies within its range. You may call
    `k_fold_error`, `ridge_with_intercept` and chapter 9's task `tent_features(x, knots)`, which
    returns a design matrix with a tent on each knot.

    The check invents three curves, from gentle to very wiggly. For each, one of 3, 5, 9, 17, 33 or
    65 evenly spaced knots will do, with $\lambda = 0.001$, but no one number suits them all. The
    mean squared distance from your curve to the true one must be **at most half the variance of
    the noise**.
    """,
    inputs=cases.gentle_and_wiggly,
    hints=[
        "Cross-validate each number of knots, keep the one with the least error, and fit it to all "
        "the readings. `np.linspace` spaces the knots.",
        "The folds of `k_fold_error` are runs of rows. When `x` is sorted, what does the model see "
        "of the stretch that is held out?",
        "Reorder `x` and `y` together by `np.random.default_rng(0).permutation(len(x))`, and use "
        "five folds. Build the tents for `x_new` on the very knots that you fitted.",
    ],
    forbidden=[*VALIDATORS, "scipy.interpolate.make_smoothing_spline"],
    judge=cases.judge_curve,
)
def tuned_curve(x: Array, y: Array, x_new: Array) -> Any:
    """Choose a number of tents by cross-validation, and predict at x_new."""
    order = np.random.default_rng(0).permutation(len(x))
    x, y = x[order], y[order]
    grids = [np.linspace(x.min(), x.max(), M) for M in (3, 5, 9, 17, 33, 65)]
    errors = [k_fold_error(tent_features(x, g), y, 0.001, 5) for g in grids]
    knots = grids[np.argmin(errors)]
    w0, w = ridge_with_intercept(tent_features(x, knots), y, 0.001)
    return w0 + tent_features(x_new, knots) @ w


def _chosen_by(price: Callable[[Array], Any], x: Array, y: Array, x_new: Array) -> Any:
    """The curve on the knots whose design matrix has the least price."""
    grids = [np.linspace(x.min(), x.max(), M) for M in (3, 5, 9, 17, 33, 65)]
    knots = min(grids, key=lambda grid: price(tent_features(x, grid)))
    w0, w = ridge_with_intercept(tent_features(x, knots), y, 0.001)
    return w0 + tent_features(x_new, knots) @ w


@tuned_curve.mistake(
    "You took the most knots even for the gentle curve, and fitted its noise. The training error "
    "always votes that way. Choose by the error on held-out folds, and refit the winner, not the "
    "last candidate."
)
def _most_knots(x: Array, y: Array, x_new: Array) -> Any:
    return _chosen_by(lambda Phi: -Phi.shape[1], x, y, x_new)


@tuned_curve.mistake(
    "You took too few knots, as unshuffled folds do. The rows are sorted, so each fold is a whole "
    "stretch of x, which only a stiff curve can bridge. Shuffle the rows, then cross-validate."
)
def _unshuffled(x: Array, y: Array, x_new: Array) -> Any:
    return _chosen_by(lambda Phi: k_fold_error(Phi, y, 0.001, 5), x, y, x_new)


@tuned_curve.mistake(
    "You chose the greatest cross-validation error. k_fold_error returns an error and not a mark "
    "of quality, so the least wins."
)
def _worst_chosen(x: Array, y: Array, x_new: Array) -> Any:
    order = np.random.default_rng(0).permutation(len(x))
    return _chosen_by(lambda Phi: -k_fold_error(Phi[order], y[order], 0.001, 5), x, y, x_new)
