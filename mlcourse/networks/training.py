"""Minibatch gradient descent on any network."""

import math

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.networks.backpropagation import backpropagate
from mlcourse.networks.checks import check_examples
from mlcourse.networks.flat import FlatParameters
from mlcourse.networks.monitoring import Patience, check_finite, report_outcome
from mlcourse.networks.network import Network
from mlcourse.networks.objectives import Objective
from mlcourse.optimizers import Adam, Optimizer
from mlcourse.parameters import (
    Seed,
    check_flag,
    check_integer,
    check_memory,
    check_number,
    make_rng,
)
from mlcourse.progress import Progress
from mlcourse.validation import Array


class Trainer:
    """Train a network in place: a ``step`` at a time, an ``epoch`` at a time, or by ``train``.

    It minimises the mean loss plus ``weight_decay`` / 2 times the sum of the squared weights
    (not biases). ``batch_size``, ``weight_decay`` and ``optimizer.learning_rate`` may be changed
    between steps. After each epoch, ``losses`` gains the mean loss of its batches, without the
    penalty, and ``validation_losses`` the loss on ``validation``, an (X, y) pair, if it is given.

    >>> from mlcourse.networks import SigmoidCrossEntropy, random_network
    >>> network = random_network([2, 8, 1], "tanh", random_state=0)
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]
    >>> Trainer(network, X, y, SigmoidCrossEntropy(), Adam(0.05), random_state=0).train(200)
    >>> np.sign(network(X))
    array([-1.,  1.,  1., -1.])
    """

    def __init__(
        self,
        network: Network,
        X: ArrayLike,
        y: ArrayLike,
        loss: Objective,
        optimizer: Optimizer | None = None,
        *,
        batch_size: int = 32,
        weight_decay: float = 0.0,
        validation: tuple[ArrayLike, ArrayLike] | None = None,
        shuffle: bool = True,
        random_state: Seed = None,
    ) -> None:
        if not isinstance(loss, Objective) or not isinstance(optimizer, Optimizer | None):
            raise TypeError("Give objects for loss and optimizer, such as SquaredError(), Adam().")
        self.network, self.loss, self.optimizer = network, loss, optimizer or Adam()
        self.batch_size, self.weight_decay = batch_size, weight_decay
        self.shuffle, self.rng = check_flag("shuffle", shuffle), make_rng(random_state)
        self.parameters = FlatParameters(network.layers)
        self.steps = 0
        self.losses: list[float] = []
        self.validation_losses: list[float] = []
        self.validation = None if validation is None else self._examples(*validation)
        self.use_data(X, y)
        self._check_settings()

    def use_data(self, X: ArrayLike, y: ArrayLike) -> None:
        """Train on these examples from now on, beginning a new epoch."""
        self.X, self.y = self._examples(X, y)
        self._width = sum(values.size for values in self.network.trace(self.X[:1]))
        self._waiting: Array = np.arange(0)  # the rows that this epoch has yet to visit
        self._seen: list[tuple[Array, Array]] = []  # the scores and targets of those it has

    def descend(self, X: Array, y: Array) -> Array:
        """Move the parameters once, down the gradient on one batch. Return the batch's scores."""
        scores, gradients = backpropagate(self.network.layers, self.loss, X, y, self.rng)
        w, grad = self.parameters.vector, self.parameters.flatten(gradients)
        weights = slice(self.parameters.n_weights)
        grad[weights] += self.weight_decay * w[weights]  # the gradient of λ/2 ‖W‖²
        self.optimizer.update(w, grad)
        return scores

    def step(self, count: int = 1) -> None:
        """Learn from the next batch, or the next ``count`` batches."""
        self._check_settings()
        self._learn(check_integer("count", count, at_least=0))

    def epoch(self) -> float:
        """Step to the end of this pass through the data, and return the pass's mean loss."""
        self._check_settings()
        return self._finish_epoch()

    def train(
        self,
        epochs: int,
        *,
        patience: int | None = None,
        tol: float = 1e-4,
        verbose: bool | None = None,
    ) -> None:
        """Run ``epochs`` epochs or, given ``patience``, until that many in a row fail to gain tol.

        The loss watched is the validation loss, if there is one, and then the weights from its best
        epoch are put back: early stopping. A warning says if the loss blew up, or was still falling
        when the epochs ran out. ``verbose`` shows progress always, never or (None) once it is long.
        """
        epochs = check_integer("epochs", epochs)
        self._check_settings()
        watched = self.validation_losses if self.validation else self.losses
        waiting, progress = Patience(patience, tol), Progress("Epoch", epochs, verbose)
        best, first, before = None, len(self.losses), self._sample_loss()
        for _ in range(epochs):
            progress.show("loss", self._finish_epoch())
            if waiting.is_best(watched[-1]) and self.validation and patience:
                best = self.parameters.vector.copy()
            if waiting.has_run_out:
                break
        if best is not None:
            self.parameters.vector[:] = best
        progress.close()
        unsettled = patience is not None and not waiting.has_run_out
        report_outcome(before, self.losses[first:], self._sample_loss(), unsettled)

    @np.errstate(all="ignore")  # check_finite reports an overflow, in plainer words
    def _learn(self, batches: int) -> None:
        for _ in range(batches):
            X, y = self._next_batch()
            self._seen.append((self.descend(X, y), y))
            self.steps += 1
            if not len(self._waiting):
                self._record_epoch()
        check_finite(self.parameters.vector, self.losses, self.steps)

    def _finish_epoch(self) -> float:
        self._learn(math.ceil((len(self._waiting) or len(self.X)) / self.batch_size))
        return self.losses[-1]

    def _next_batch(self) -> tuple[Array, Array]:
        if not len(self._waiting):
            n = len(self.X)
            self._waiting = self.rng.permutation(n) if self.shuffle else np.arange(n)
        rows, self._waiting = self._waiting[: self.batch_size], self._waiting[self.batch_size :]
        return self.X.take(rows, axis=0), self.y.take(rows, axis=0)

    def _record_epoch(self) -> None:
        seen, self._seen = self._seen, []
        scores, targets = map(np.concatenate, zip(*seen, strict=True)) if seen[1:] else seen[0]
        self.losses.append(self.loss.forward(scores, targets))
        if self.validation:
            self.validation_losses.append(self._loss_on(*self.validation))

    def _sample_loss(self) -> float:
        """The loss on at most 200 evenly spread training rows, with dropout off."""
        every = math.ceil(len(self.X) / 200)
        return self._loss_on(self.X[::every], self.y[::every])

    def _loss_on(self, X: Array, y: Array) -> float:
        with np.errstate(all="ignore"):
            scores = self.network(X)
            return self.loss.forward(scores[:, None] if scores.ndim == 1 else scores, y)

    def _examples(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        X = self.network.check_inputs(X).astype(self.parameters.vector.dtype, copy=False)
        return X, check_examples(X, self.loss.targets(y, self.network.forward(X[:1])))

    def _check_settings(self) -> None:
        rows = min(check_integer("batch_size", self.batch_size), len(self.X))
        self.weight_decay = check_number("weight_decay", self.weight_decay, at_least=0)
        check_memory("One batch", 2 * rows * self._width, "Lower batch_size.")
        self.parameters.refresh()
