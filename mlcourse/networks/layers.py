"""The layers of a multilayer perceptron, each with its forward rule beside its backward rule.

Throughout, ``X`` is what a layer was given, one example a row, and ``grad`` is the gradient of the
loss with respect to what it gave back. A layer is handed ``X`` again on the way back, so it need
remember nothing.
"""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.activations import Activation, as_floats, get_activation, maxout
from mlcourse.networks.checks import check_parameters
from mlcourse.parameters import check_integer, check_number
from mlcourse.validation import Array


class Layer(ABC):
    """One step of a network. To make your own, write ``forward`` and ``backward``.

    A layer that learns also lists its arrays in ``parameter_names`` and writes ``gradients``.
    """

    parameter_names: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def forward(self, X: Array) -> Array:
        """Return the layer's output."""

    @abstractmethod
    def backward(self, X: Array, grad: Array) -> Array:
        """Return the gradient of the loss with respect to X."""

    def gradients(self, X: Array, grad: Array) -> list[Array]:
        """Return the gradient of the loss with respect to each parameter."""
        return []

    def forward_in_training(self, X: Array, rng: np.random.Generator) -> Array:
        """Return the output that training sees. Only a random layer makes it differ."""
        return self.forward(X)

    @property
    def parameters(self) -> list[Array]:
        """The arrays that training changes."""
        return [getattr(self, name) for name in self.parameter_names]

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class Weighted(Layer):
    """A layer whose units each have weights, along the last axis of ``W``, and a bias in ``b``."""

    parameter_names: ClassVar[tuple[str, ...]] = ("W", "b")
    W: Array
    b: Array

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of inputs and of units (for a convolution, of channels in and out)."""
        return self.W.shape[-2], self.W.shape[-1]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.shape[0]} → {self.shape[1]})"


class Dense(Weighted):
    """Every unit scores every input. W is (inputs, units); a vector makes one unit."""

    def __init__(self, W: ArrayLike, b: ArrayLike = 0) -> None:
        self.W, self.b = check_parameters(W, b, axes=("inputs", "units"))

    def forward(self, X: Array) -> Array:
        S: Array = X @ self.W
        S += self.b
        return S

    def backward(self, X: Array, grad: Array) -> Array:
        return np.asarray(np.dot(grad, self.W.T))

    def gradients(self, X: Array, grad: Array) -> list[Array]:
        ones = np.ones(len(X), grad.dtype)  # a bias is the weight of an input that is always 1
        return [X.T @ grad, ones @ grad]


class Activate(Layer):
    """Apply an activation function to each score."""

    def __init__(self, activation: str | Activation) -> None:
        self.activation = get_activation(activation)

    def forward(self, X: Array) -> Array:
        return self.activation(X)

    def backward(self, X: Array, grad: Array) -> Array:
        return np.asarray(grad * self.activation.derivative(X))

    def __repr__(self) -> str:
        return f"Activate({self.activation!r})"


class Maxout(Layer):
    """Keep the largest of each run of ``pieces`` scores."""

    def __init__(self, pieces: int = 2) -> None:
        self.pieces = check_integer("pieces", pieces)

    def forward(self, X: Array) -> Array:
        return maxout(X, self.pieces)

    def backward(self, X: Array, grad: Array) -> Array:
        return np.asarray(grad.repeat(self.pieces, axis=-1) * maxout.derivative(X, self.pieces))

    def __repr__(self) -> str:
        return f"Maxout({self.pieces})"


class Flatten(Layer):
    """Lay each example's numbers out in one row."""

    def forward(self, X: Array) -> Array:
        return X.reshape(len(X), -1)

    def backward(self, X: Array, grad: Array) -> Array:
        return grad.reshape(X.shape)


class Dropout(Layer):
    """In training, zero each input with probability p; at any other time, do nothing.

    The survivors are scaled by 1 / (1 − p), so that the expected output is the input.
    """

    def __init__(self, p: float = 0.5) -> None:
        self.p = check_number("p", p, at_least=0, at_most=1)
        self.mask: Array = np.array(True)

    def forward(self, X: Array) -> Array:
        return X

    def forward_in_training(self, X: Array, rng: np.random.Generator) -> Array:
        X = as_floats(X)
        kept = rng.random(X.shape) >= self.p
        self.mask = kept.astype(X.dtype) * (1 / (1 - self.p) if self.p < 1 else 0)
        return np.asarray(X * self.mask)

    def backward(self, X: Array, grad: Array) -> Array:
        return np.asarray(grad * self.mask)

    def __repr__(self) -> str:
        return f"Dropout({self.p})"
