"""Chapter 1's tasks."""

from typing import Any

import numpy as np

from mlcourse.exercises.definition import task
from mlcourse.exercises.libraries import EVERY_MODEL
from mlcourse.exercises.tasks import losses_cases as cases
from mlcourse.validation import Array


@task(
    title="Price a line",
    statement=r"""
    Return the mean hinge loss $\frac1n \sum_i \max(0, 1 - m_i)$ of the line with weights `w` and
    bias `b`, where $m_i$ is the margin of the row `X[i]` with the label `y[i]`, which is $\pm 1$.
    `X` has shape `(n, d)`, `w` has shape `(d,)` and `y` has shape `(n,)`. The result is one number.
    """,
    inputs=cases.lines_and_data,
    hints=[
        "`X @ w + b` gives every score at once. A margin is a label times a score.",
        "`np.maximum(0, v)` compares each entry of `v` with 0, while `np.max` finds the largest.",
        "With the margins in an array, `1 - margins` is every shortfall. Raise the negative ones "
        "to 0, and finish with `.mean()`.",
    ],
    forbidden=["losses.hinge", "linear.objective"],
)
def mean_hinge_loss(w: Array, b: float, X: Array, y: Array) -> Any:
    """The mean hinge loss of the line (w, b) on the examples (X, y)."""
    margins = y * (X @ w + b)
    return np.maximum(0, 1 - margins).mean()


@mean_hinge_loss.mistake("You summed over the examples; this loss is a mean.")
def _summed(w: Array, b: float, X: Array, y: Array) -> Any:
    return len(y) * mean_hinge_loss(w, b, X, y)


@mean_hinge_loss.mistake("You used the scores. Multiply each by its label to get the margin.")
def _scores(w: Array, b: float, X: Array, y: Array) -> Any:
    return mean_hinge_loss(w, b, X, np.ones_like(y))


@mean_hinge_loss.mistake(
    "That is the perceptron loss. The hinge charges any margin below 1, not 0."
)
def _perceptron(w: Array, b: float, X: Array, y: Array) -> Any:
    return np.maximum(0, -y * (X @ w + b)).mean()


@mean_hinge_loss.mistake("The bias is part of the score, so the label multiplies it too.")
def _bias_outside(w: Array, b: float, X: Array, y: Array) -> Any:
    return np.maximum(0, 1 - (y * (X @ w) + b)).mean()


@mean_hinge_loss.mistake("You left out the bias. Add b to every score.")
def _no_bias(w: Array, b: float, X: Array, y: Array) -> Any:
    return mean_hinge_loss(w, 0, X, y)


@mean_hinge_loss.mistake(
    "A margin above 1 is earning a refund. Such an example should cost 0, so take the maximum "
    "with 0 for each example, before you average."
)
def _refund(w: Array, b: float, X: Array, y: Array) -> Any:
    return (1 - y * (X @ w + b)).mean()


@mean_hinge_loss.mistake(
    "Every label is meeting every score. An array of shape (n, 1) times one of shape (n,) makes an "
    "n by n table. Print the shapes: y and the scores should both be (n,)."
)
def _broadcast(w: Array, b: float, X: Array, y: Array) -> Any:
    return np.maximum(0, 1 - y[:, None] * (X @ w + b)).mean()


@mean_hinge_loss.mistake("`X * w` multiplies entry by entry. The dot products are `X @ w`.")
def _entry_by_entry(w: Array, b: float, X: Array, y: Array) -> Any:
    return np.maximum(0, 1 - y * (X * w + b)).mean()


@mean_hinge_loss.mistake("That is each example's loss. Return their mean.")
def _not_averaged(w: Array, b: float, X: Array, y: Array) -> Any:
    return np.maximum(0, 1 - y * (X @ w + b))


@mean_hinge_loss.mistake("Only the first example is counted. Is your `return` inside the loop?")
def _first_alone(w: Array, b: float, X: Array, y: Array) -> Any:
    return mean_hinge_loss(w, b, X[:1], y[:1]) / len(y)


@task(
    title="Find the bug: an infinite price",
    statement=r"""
    This function should return the mean logistic loss $\frac1n \sum_i \ln(1 + e^{-m_i})$, with the
    same arguments as `mean_hinge_loss`. It copies the formula faithfully, and yet for some lines
    it returns `inf`. Check it as it stands to see one. Then mend it, so that it is accurate for
    margins as large as a million, of either sign.
    """,
    inputs=cases.small_and_huge_margins,
    hints=[
        "Try `np.exp(1000)`. Then work out on paper roughly what ln(1 + e¹⁰⁰⁰) is. The answer is "
        "a modest number; only a value on the way to it is too big for a float.",
        "`np.logaddexp(p, q)` is the log of `exp(p) + exp(q)`, found without computing either "
        "power. Which `p` has `exp(p) == 1`?",
    ],
    forbidden=["losses.logistic", "activations.softplus", "linear.objective"],
)
def mean_logistic_loss(w: Array, b: float, X: Array, y: Array) -> Any:
    """The mean logistic loss of the line (w, b) on the examples (X, y)."""
    margins = y * (X @ w + b)
    return np.logaddexp(0, -margins).mean()


@mean_logistic_loss.starts_as
def _overflows(w: Array, b: float, X: Array, y: Array) -> Any:
    margins = y * (X @ w + b)
    return np.log(1 + np.exp(-margins)).mean()


@mean_logistic_loss.mistake(
    "The minus sign is lost, so you charge for being right. A large positive margin should cost "
    "almost nothing."
)
def _sign_lost(w: Array, b: float, X: Array, y: Array) -> Any:
    return mean_logistic_loss(w, b, X, -y)


@mean_logistic_loss.mistake(
    "np.logaddexp raises e to both of its arguments, so you computed ln(e + exp(-m)). Write the 1 "
    "as a power of e."
)
def _one_for_zero(w: Array, b: float, X: Array, y: Array) -> Any:
    return np.logaddexp(1, -y * (X @ w + b)).mean()


@mean_logistic_loss.mistake(
    "Clipping the margins hides the overflow, but changes the loss: a margin of -1000 should cost "
    "about 1000. Rewrite the formula so that the huge power is never computed."
)
def _clipped(w: Array, b: float, X: Array, y: Array) -> Any:
    return np.logaddexp(0, -np.clip(y * (X @ w + b), -500, 500)).mean()


@mean_logistic_loss.mistake(
    "max(0, -m) is close to the logistic loss only far from 0. At a margin of 0 the loss is ln 2, "
    "so a part is still missing."
)
def _ramp_alone(w: Array, b: float, X: Array, y: Array) -> Any:
    return np.maximum(0, -y * (X @ w + b)).mean()


@task(
    title="Which way is down",
    statement=r"""
    Return the pair `(dw, db)`: the derivatives, with respect to $\mathbf{w}$ and $b$, of

    $$
    J = \tfrac{\lambda}{2}\lVert\mathbf{w}\rVert^2 + \frac1n \sum_i \max(0, 1 - m_i).
    $$

    The strength $\lambda$ is `alpha`, and the other arguments are as in `mean_hinge_loss`. `dw` has
    the shape of `w`, and `db` is one number. At a margin of exactly 1 the hinge has a kink, and
    there you may give it any slope from $-1$ to 0, the same one for `dw` and `db`.
    """,
    inputs=cases.lines_and_strengths,
    hints=[
        "Start with one example and `alpha = 0`. What is the hinge's slope when the margin is "
        "below 1, and when it is above? How does the margin change with `w`, and with `b`?",
        "An example whose margin is below 1 adds `-y[i] * X[i] / n` to `dw` and `-y[i] / n` to "
        "`db`. The others add nothing. A loop is fine.",
        "The regulariser adds `alpha * w` to `dw`, once, and nothing to `db`.",
    ],
    forbidden=["losses.hinge", "linear.gradient"],
    judge=cases.judge_subgradient,
)
def hinge_subgradient(w: Array, b: float, X: Array, y: Array, alpha: float) -> tuple[Array, Any]:
    """A subgradient (dw, db) of the mean hinge loss plus the L2 regulariser."""
    margins = y * (X @ w + b)
    slopes = np.where(margins <= 1, -1, 0)
    pulls = slopes * y / len(y)
    return pulls @ X + alpha * w, pulls.sum()


@hinge_subgradient.mistake("You summed the examples' pulls. J holds their mean, so divide by n.")
def _pulls_summed(w: Array, b: float, X: Array, y: Array, alpha: float) -> Any:
    dw, db = hinge_subgradient(w, b, X, y, 0)
    return len(y) * dw + alpha * w, len(y) * db


@hinge_subgradient.mistake(
    "The examples' part has the wrong sign. The hinge falls as the margin grows, so its slope is "
    "-1 wherever it is not flat."
)
def _slope_positive(w: Array, b: float, X: Array, y: Array, alpha: float) -> Any:
    dw, db = hinge_subgradient(w, b, X, y, 0)
    return alpha * w - dw, -db


@hinge_subgradient.mistake(
    "Only the mistakes are pulling. The hinge also slopes between margins of 0 and 1."
)
def _mistakes_alone(w: Array, b: float, X: Array, y: Array, alpha: float) -> Any:
    pulls = -y * (y * (X @ w + b) <= 0) / len(y)
    return pulls @ X + alpha * w, pulls.sum()


@hinge_subgradient.mistake(
    "Only negative margins are pulling. The hinge slopes at every margin below 1."
)
def _negative_alone(w: Array, b: float, X: Array, y: Array, alpha: float) -> Any:
    pulls = -y * (y * (X @ w + b) < 0) / len(y)
    return pulls @ X + alpha * w, pulls.sum()


@hinge_subgradient.mistake("That is dw alone. End with `return dw, db`.")
def _dw_alone(w: Array, b: float, X: Array, y: Array, alpha: float) -> Any:
    return hinge_subgradient(w, b, X, y, alpha)[0]


@hinge_subgradient.mistake(
    "You averaged over the examples that pull. The others add 0, but they still count in n."
)
def _mean_of_the_charged(w: Array, b: float, X: Array, y: Array, alpha: float) -> Any:
    charged = y * (X @ w + b) < 1
    pulls = -y * charged / max(1, charged.sum())
    return pulls @ X + alpha * w, pulls.sum()


@hinge_subgradient.mistake("The regulariser is missing. Its derivative belongs in dw.")
def _no_regulariser(w: Array, b: float, X: Array, y: Array, alpha: float) -> Any:
    return hinge_subgradient(w, b, X, y, 0)


@hinge_subgradient.mistake("The bias goes free: the regulariser adds nothing to db.")
def _bias_charged(w: Array, b: float, X: Array, y: Array, alpha: float) -> Any:
    dw, db = hinge_subgradient(w, b, X, y, alpha)
    return dw, db + alpha * b


@task(
    title="Reach a target: birds you have never seen",
    statement=r"""
    Train a line on the examples `X` and their $\pm 1$ labels `y` by gradient descent, and return
    its predictions for the rows of `X_new`, as an array of $-1$ and $+1$ with one entry a row. You
    may call the three functions above. The step size, the number of steps and $\lambda$ are yours
    to choose; a few hundred steps are enough.

    The check invents four colonies of birds, with two to four features, and wants **at least 90%**
    of the new birds right in each. The features come in their own units, some near 18 and some
    near 4,000, and none is constant. The new birds may be nearly all of one class.
    """,
    inputs=cases.unscaled_birds,
    hints=[
        "One step size cannot serve both grams and millimetres. Standardise each column first: "
        "`X.mean(axis=0)` and `X.std(axis=0)` give a number for each.",
        "The line is learned in the training set's units, so `X_new` must be shifted and divided "
        "by the very same numbers as `X`.",
        "Start `w` and `b` at zero. Then, 300 times, call `hinge_subgradient` with a small `alpha` "
        "such as 0.001, and subtract 0.3 times `dw` from `w`, and likewise for `b`. Last, turn the "
        "new scores into labels with `np.where`.",
    ],
    forbidden=[
        "LinearClassifier",
        "LogisticRegression",
        "Perceptron",
        "SVC.fit",
        "KernelPerceptron.fit",
        "MLPClassifier.fit",
        "linear.gradient_descent",
        "linear.separating_line",
        *EVERY_MODEL,
    ],
    judge=cases.judge_predictions,
)
def classify_by_descent(X: Array, y: Array, X_new: Array) -> Array:
    """Train a line on (X, y), and return its label for each row of X_new."""
    mean, std = X.mean(axis=0), X.std(axis=0)
    X, X_new = (X - mean) / std, (X_new - mean) / std
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(300):
        dw, db = hinge_subgradient(w, b, X, y, 0.001)
        w, b = w - 0.3 * dw, b - 0.3 * db
    return np.where(X_new @ w + b > 0, 1, -1)


def _descend(X: Array, y: Array, X_new: Array, eta: float = 0.3) -> Array:
    """The solution without its standardising, for the mistakes below to vary."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(300):
        dw, db = hinge_subgradient(w, b, X, y, 0.001)
        w, b = w - eta * dw, b - eta * db
    return np.where(X_new @ w + b > 0, 1, -1)


def _scaled(X: Array, like: Array) -> Any:
    return (X - like.mean(axis=0)) / like.std(axis=0)


@classify_by_descent.mistake(
    "This is what descent does on the raw features: the one with the biggest numbers drowns the "
    "others. Standardise each column, in X and in X_new."
)
def _raw_features(X: Array, y: Array, X_new: Array) -> Array:
    return _descend(X, y, X_new)


@classify_by_descent.mistake(
    "You standardised X_new by its own mean and spread, which moves the new birds relative to the "
    "line. Use the numbers that you computed from X."
)
def _own_statistics(X: Array, y: Array, X_new: Array) -> Array:
    return _descend(_scaled(X, X), y, _scaled(X_new, X_new))


@classify_by_descent.mistake(
    "You are walking uphill. The gradient points the way in which J rises, so subtract it."
)
def _uphill(X: Array, y: Array, X_new: Array) -> Array:
    return _descend(_scaled(X, X), y, _scaled(X_new, X), eta=-0.3)


@classify_by_descent.mistake(
    "You returned 0 and 1, or False and True. The labels in this course are -1 and +1."
)
def _zeros_and_ones(X: Array, y: Array, X_new: Array) -> Any:
    return classify_by_descent(X, y, X_new) > 0
