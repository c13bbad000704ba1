"""A linear classifier with any margin loss: mean loss plus a regulariser, minimised."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mlcourse import losses
from mlcourse.exceptions import warn
from mlcourse.linear.base import LinearScores
from mlcourse.linear.descent import PENALTIES
from mlcourse.linear.design import Design
from mlcourse.linear.interior_point import minimise_hinge
from mlcourse.linear.newton import Solution, newton
from mlcourse.linear.problems import MarginProblem
from mlcourse.losses import Loss, SmoothLoss
from mlcourse.parameters import check_choice, check_flag, check_integer, check_number
from mlcourse.validation import Array


class LinearClassifier(LinearScores):
    """The w and b that minimise the mean loss of the margins + ``alpha`` × a regulariser of w.

    ``loss`` is a name from :mod:`mlcourse.losses`, or a ``SmoothLoss`` of your own. ``penalty`` is
    "l2" for ½‖w‖², "l1" for ‖w‖₁, which sets some weights to exactly 0, or None. The bias is never
    penalised. Training stops within a fraction ``tol`` of the minimum, or warns after ``max_iter``
    steps. With more than two classes, each is fitted against the rest.

    Three requests have no useful answer. The zero-one loss is refused. The perceptron loss gives
    its true minimiser, w = 0 and b = 0, with a warning. With no penalty on separable data, the
    logistic and exponential losses have no minimum: you get a separating line and a warning.

    >>> model = LinearClassifier(loss="hinge").fit([[0], [1], [3], [4]], ["no", "no", "yes", "yes"])
    >>> model.coef_.round(3), model.intercept_.round(3)
    (array([[1.]]), array([-2.]))
    >>> model.predict([[2.5]]).tolist()
    ['yes']
    """

    def __init__(
        self,
        loss: str | Loss = "logistic",
        *,
        penalty: str | None = "l2",
        alpha: float = 1e-4,
        fit_intercept: bool = True,
        tol: float = 1e-8,
        max_iter: int = 1000,
    ) -> None:
        self.loss = loss
        self.penalty = penalty
        self.alpha = alpha
        self.fit_intercept = fit_intercept
        self.tol = tol
        self.max_iter = max_iter

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find the minimum of the objective."""
        loss, l1, l2 = self._check_parameters()
        X, codes = self._fit_data(X, y)
        design = Design(X, self.fit_intercept, rotate=not l1)
        solutions = [
            minimise(design.rows, signs, loss, l1, l2, self.tol, self.max_iter)
            for signs in self._one_against_rest(codes)
        ]
        self._store(design.restore(np.array([solution.theta for solution in solutions])))
        self.n_iter_ = max(solution.n_iter for solution in solutions)
        self.converged_ = all(solution.converged for solution in solutions)
        return self

    def _check_parameters(self) -> tuple[Loss, float, float]:
        """Return the loss, and the strengths of the L1 and L2 penalties."""
        loss = losses.get_loss(self.loss)
        if loss == losses.zero_one:
            raise ValueError(
                "loss='zero_one' cannot be trained: its slope is 0 wherever it has one, so nothing "
                "says which way to move. Use a loss that stands in for it: 'hinge' or 'logistic'."
            )
        if not isinstance(loss, SmoothLoss) and loss not in (losses.hinge, losses.perceptron):
            raise ValueError(f"loss={loss!r} has no second_derivative. Subclass SmoothLoss.")
        penalty = check_choice("penalty", self.penalty, PENALTIES)
        alpha = check_number("alpha", self.alpha, at_least=0)
        check_flag("fit_intercept", self.fit_intercept)
        check_number("tol", self.tol, above=0)
        check_integer("max_iter", self.max_iter)
        return loss, alpha * (penalty == "l1"), alpha * (penalty == "l2")


def minimise(
    rows: Array, y: Array, loss: Loss, l1: float, l2: float, tol: float, max_iter: int
) -> Solution:
    """Minimise mean loss + l1 × ‖w‖₁ + l2 × ½‖w‖² by the method that suits the loss."""
    if loss == losses.perceptron:
        warn(
            "The perceptron loss is minimised by w = 0 and b = 0, whatever the data, so this model "
            "scores everything 0. Use Perceptron, which counts a margin of 0 as a mistake and "
            "moves on, or loss='hinge', which asks for a margin of 1."
        )
        return Solution(np.zeros(rows.shape[1]), 0, True)
    if not isinstance(loss, SmoothLoss):
        return reported(minimise_hinge(rows, y, False, l1, l2, tol, max_iter))
    problem = MarginProblem(rows, y, loss, l2)
    solution = newton(problem, l1, tol, max_iter)
    if loss == losses.squared_hinge:
        # With almost no loss left, the rounded corner is as sharp as a kink, and Newton can stick.
        theta = solution.theta
        value = problem.at(theta, problem.scores(theta)).value + l1 * np.abs(theta[:-1]).sum()
        if value < 1e-5 or not solution.converged:
            solution = minimise_hinge(rows, y, True, l1, l2, tol, max_iter)
    endless = loss in (losses.logistic, losses.exponential) and not (l1 or l2)
    return reported(solution, separated=endless and runs_away(rows, y * (rows @ solution.theta)))


def runs_away(rows: Array, margins: Array) -> bool:
    """Return whether, at the end of unpenalised training, some weight could grow for ever.

    It could if every margin is positive; or if the examples whose loss has not yet vanished leave
    some direction free, as when everyone in one category has the same label.
    """
    in_doubt = rows[margins < 15]
    if (margins > 0).all() or len(in_doubt) == len(rows):
        return bool((margins > 0).all())
    ranks = [np.linalg.matrix_rank(a / (np.abs(a).max(axis=0) + 1e-300)) for a in (in_doubt, rows)]
    return bool(ranks[0] < ranks[1])


def reported(solution: Solution, separated: bool = False) -> Solution:
    """Return the solution, with a warning if it is not a minimum."""
    if separated:
        warn(
            "The classes are separable, wholly or in part, and there is no penalty. So the loss "
            "has no minimum: larger weights always lower it, and the size of these is arbitrary. "
            "Add a penalty (alpha above 0, or a finite C)."
        )
    elif not solution.converged:
        warn(
            f"Training did not converge: it stopped short of the minimum after {solution.n_iter} "
            "steps. Raise max_iter, standardise the features, or strengthen the penalty."
        )
    return solution._replace(converged=solution.converged and not separated)
