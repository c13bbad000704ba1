"""Losses as functions of the margin m = y × score, each beside its derivative.

A loss is called on margins, and so is its ``derivative``. At a kink, the derivative is the slope on
the left, so that a margin of exactly 0 is still pushed upwards.

>>> hinge([-1, 0.5, 2]), hinge.derivative([-1, 0.5, 2])
(array([2. , 0.5, 0. ]), array([-1., -1.,  0.]))
>>> float(logistic(-800))
800.0
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.activations import as_floats, sigmoid, softplus
from mlcourse.parameters import check_choice
from mlcourse.validation import Array


@dataclass(frozen=True)
class Loss(ABC):
    """The price of each margin."""

    name: ClassVar[str] = "custom"

    @abstractmethod
    def __call__(self, m: ArrayLike) -> Array:
        """Return the loss at each margin."""

    @abstractmethod
    def derivative(self, m: ArrayLike) -> Array:
        """Return the slope at each margin."""


class SmoothLoss(Loss):
    """A convex loss with no kink. Subclass it, and ``LinearClassifier`` can train on your own."""

    @abstractmethod
    def second_derivative(self, m: ArrayLike) -> Array:
        """Return the curvature at each margin."""


class ZeroOne(Loss):
    """1 for a mistake (m ≤ 0) and 0 otherwise. It is flat wherever it has a slope at all."""

    name = "zero_one"

    def __call__(self, m: ArrayLike) -> Array:
        m = as_floats(m)
        return (m <= 0).astype(m.dtype)

    def derivative(self, m: ArrayLike) -> Array:
        return np.zeros_like(as_floats(m))


class PerceptronLoss(Loss):
    """max(0, −m): how far a mistake is on the wrong side."""

    name = "perceptron"

    def __call__(self, m: ArrayLike) -> Array:
        value: Array = np.maximum(0 - as_floats(m), 0)
        return value

    def derivative(self, m: ArrayLike) -> Array:
        m = as_floats(m)
        return np.where(m <= 0, -1, 0).astype(m.dtype)


class Hinge(Loss):
    """max(0, 1 − m): how far the margin falls short of 1."""

    name = "hinge"

    def __call__(self, m: ArrayLike) -> Array:
        value: Array = np.maximum(1 - as_floats(m), 0)
        return value

    def derivative(self, m: ArrayLike) -> Array:
        m = as_floats(m)
        return np.where(m <= 1, -1, 0).astype(m.dtype)


class SquaredHinge(SmoothLoss):
    """max(0, 1 − m)²: the hinge with its kink rounded off."""

    name = "squared_hinge"

    def __call__(self, m: ArrayLike) -> Array:
        return hinge(m) ** 2

    def derivative(self, m: ArrayLike) -> Array:
        slope: Array = 2 * np.minimum(as_floats(m) - 1, 0)
        return slope

    def second_derivative(self, m: ArrayLike) -> Array:
        m = as_floats(m)
        return np.where(m <= 1, 2, 0).astype(m.dtype)


class Logistic(SmoothLoss):
    """ln(1 + e⁻ᵐ) = −ln σ(m): minus the log of the probability given to the true label."""

    name = "logistic"

    def __call__(self, m: ArrayLike) -> Array:
        return softplus(-as_floats(m))  # softplus(z) is ln(1 + eᶻ), computed without overflow

    def derivative(self, m: ArrayLike) -> Array:
        with np.errstate(over="ignore"):  # where eᵐ overflows, the slope has vanished: −1/∞ = 0
            return as_floats(-1 / (1 + np.exp(as_floats(m))))

    def second_derivative(self, m: ArrayLike) -> Array:
        return sigmoid.derivative(m)


class Exponential(SmoothLoss):
    """e⁻ᵐ: each step further onto the wrong side multiplies the price."""

    name = "exponential"

    def __call__(self, m: ArrayLike) -> Array:
        return np.exp(-as_floats(m))

    def derivative(self, m: ArrayLike) -> Array:
        return -self(m)

    def second_derivative(self, m: ArrayLike) -> Array:
        return self(m)


class Squared(SmoothLoss):
    """(1 − m)², which is (y − score)² as y is ±1. It charges for being too right, too."""

    name = "squared"

    def __call__(self, m: ArrayLike) -> Array:
        value: Array = (1 - as_floats(m)) ** 2
        return value

    def derivative(self, m: ArrayLike) -> Array:
        slope: Array = 2 * (as_floats(m) - 1)
        return slope

    def second_derivative(self, m: ArrayLike) -> Array:
        return np.full_like(as_floats(m), 2)


zero_one, perceptron, hinge, squared_hinge = ZeroOne(), PerceptronLoss(), Hinge(), SquaredHinge()
logistic, exponential, squared = Logistic(), Exponential(), Squared()

LOSSES: dict[str, Loss] = {
    loss.name: loss
    for loss in (zero_one, perceptron, hinge, squared_hinge, logistic, exponential, squared)
}


def get_loss(loss: str | Loss) -> Loss:
    """Look up a loss by name. A loss itself is returned as it is.

    >>> get_loss("hinge")
    Hinge()
    """
    return loss if isinstance(loss, Loss) else LOSSES[check_choice("loss", loss, LOSSES)]
