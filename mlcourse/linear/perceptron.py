"""The perceptron: whenever an example is a mistake, add it to the weights.

With the bias absorbed, w stands for (w, b). Each example becomes z = y × (x, 1), so that its margin
is w·z, and Z has these as its rows.
"""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.exceptions import warn
from mlcourse.linear.base import LinearScores
from mlcourse.linear.history import History
from mlcourse.parameters import (
    Seed,
    check_choice,
    check_flag,
    check_integer,
    check_number,
    make_rng,
)
from mlcourse.validation import Array


def signed_examples(X: Array, y: Array, fit_intercept: bool = True) -> Array:
    """Return the rows z = y × (x, 1); or y × (x, 0), which keeps the bias at 0."""
    Z = np.empty((len(X), X.shape[1] + 1))
    Z[:, :-1], Z[:, -1] = X, fit_intercept
    Z *= y[:, None]
    return Z


def stochastic_epoch(w: Array, Z: Array, eta: float) -> tuple[Array, list[int]]:
    """Visit the examples in order, updating at each mistake. Return the new w and the mistakes."""
    mistakes = []
    i = next_mistake(w, Z, start=0)
    while i is not None:
        w = w + eta * Z[i]  # w ← w + η yᵢ (xᵢ, 1)
        mistakes.append(i)
        i = next_mistake(w, Z, start=i + 1)
    return w, mistakes


def batch_epoch(w: Array, Z: Array, eta: float) -> tuple[Array, list[int]]:
    """Find every mistake, then update once with their sum. Return the new w and the mistakes."""
    mistakes = np.flatnonzero(Z @ w <= 0)
    return w + eta * Z[mistakes].sum(axis=0), mistakes.tolist()


def next_mistake(w: Array, Z: Array, start: int) -> int | None:
    """Return the first i ≥ start whose margin w·zᵢ is ≤ 0, or None.

    w does not change between mistakes, so a whole block of margins can be computed at once.
    """
    size = 64
    while start < len(Z):
        wrong = Z[start : start + size].dot(w) <= 0.0
        first = int(wrong.argmax())
        if wrong[first]:
            return start + first
        start, size = start + size, 4 * size
    return None


def epoch_in_order(w: Array, Z: Array, eta: float, order: Array) -> tuple[Array, list[int]]:
    """Run ``stochastic_epoch`` on Z[order], naming the mistakes by their rows in Z.

    An epoch is the same as its parts one after another, and a part's rows fit in the cache.
    """
    mistakes, size = [], 1 + 2**16 // Z.shape[1]
    for start in range(0, len(Z), size):
        part = order[start : start + size]
        w, found = stochastic_epoch(w, Z.take(part, axis=0), eta)
        mistakes += part.take(found).tolist()
    return w, mistakes


class Perceptron(LinearScores):
    """Mistake-driven updates from w = 0, until no mistake is left or ``max_iter`` epochs are up.

    ``update`` is "stochastic" (one example at a time, in a new order each epoch if ``shuffle``) or
    "batch" (the sum of all the mistakes), and ``eta0`` is the step size. On data that no line
    separates, the weights never settle; ``pocket=True`` keeps those that made the fewest mistakes,
    at the price of scoring all the data for each update. ``n_iter_no_change`` gives up after that
    many epochs in a row that make no fewer mistakes than the best so far.

    After ``fit``, ``n_updates_`` counts the updates and ``n_iter_`` the epochs, ``converged_`` says
    whether every example ended up right, and ``history_`` replays it all. With more than two
    classes, each is fitted against the rest, and ``histories_`` has a history for each.

    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1]
    >>> model = Perceptron(shuffle=False).fit(X, y)
    >>> model.coef_, model.intercept_, model.n_updates_
    (array([[3., 2.]]), array([-4.]), 18)
    >>> model.history_[2]
    Step(w=array([1., 1.]), b=0.0, examples=[3], epoch=1)
    """

    def __init__(
        self,
        *,
        update: str = "stochastic",
        pocket: bool = False,
        eta0: float = 1.0,
        fit_intercept: bool = True,
        max_iter: int = 1000,
        n_iter_no_change: int | None = None,
        shuffle: bool = True,
        random_state: Seed = 0,
    ) -> None:
        self.update = update
        self.pocket = pocket
        self.eta0 = eta0
        self.fit_intercept = fit_intercept
        self.max_iter = max_iter
        self.n_iter_no_change = n_iter_no_change
        self.shuffle = shuffle
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Run the perceptron algorithm."""
        self._check_parameters()
        X, codes = self._fit_data(X, y)
        rng = make_rng(self.random_state)
        runs = [
            self._train(signed_examples(X, signs, self.fit_intercept), rng)
            for signs in self._one_against_rest(codes)
        ]
        self._record(*zip(*runs, strict=True))
        return self

    @property
    def history_(self) -> History:
        """The steps of training, when there are two classes."""
        self._check_fitted()
        if len(self.histories_) > 1:
            raise AttributeError("Each class has its own history. Use histories_[k] for class k.")
        return self.histories_[0]

    def _train(self, Z: Array, rng: np.random.Generator) -> tuple[Array, History, bool]:
        """Return the final weights, the way to them, and whether they make no mistake."""
        w, eta = np.zeros(Z.shape[1]), float(self.eta0)
        updates, counts = [], []
        for _ in range(self.max_iter):
            if self.update == "batch":
                w, mistakes = batch_epoch(w, Z, eta)
                updates.append(w[None])
            else:
                order = rng.permutation(len(Z)) if self.shuffle else np.arange(len(Z))
                w, mistakes = epoch_in_order(w, Z, eta, order)
                updates.append(np.array(mistakes, dtype=np.int32))
            counts.append(len(mistakes))
            converged = not mistakes or next_mistake(w, Z, start=0) is None
            if converged or self._stalled(counts):
                break
        history = History(Z, eta, np.concatenate(updates), np.cumsum([len(u) for u in updates]))
        if self.pocket and not converged:
            best = history.pocket()
            w = np.append(best.w, best.b)
        return w, history, converged

    def _stalled(self, counts: list[int]) -> bool:
        patience = self.n_iter_no_change
        return patience is not None and len(counts) - 1 - counts.index(min(counts)) >= patience

    def _record(
        self, weights: tuple[Array, ...], histories: tuple[History, ...], done: tuple[bool, ...]
    ) -> None:
        self._store(np.array(weights))
        self.histories_, self.converged_ = list(histories), all(done)
        self.n_updates_ = sum(len(history) - 1 for history in histories)
        self.n_iter_ = max(len(history.epoch_ends) for history in histories)
        if not self.converged_:
            mend = "" if self.pocket else " If not, pocket=True keeps the best weights seen."
            warn(
                f"The perceptron did not converge: it still made mistakes after {self.n_iter_} "
                f"epochs. If is_separable(X, y), standardise the features or raise max_iter.{mend}"
            )

    def _check_parameters(self) -> None:
        check_choice("update", self.update, ("stochastic", "batch"))
        check_number("eta0", self.eta0, above=0, at_most=1e50)
        check_integer("max_iter", self.max_iter)
        if self.n_iter_no_change is not None:
            check_integer("n_iter_no_change", self.n_iter_no_change)
        for name in ("pocket", "fit_intercept", "shuffle"):
            check_flag(name, getattr(self, name))
