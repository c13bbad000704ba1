"""Chapter 7's tasks."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlcourse.exercises.definition import task
from mlcourse.exercises.libraries import EVERY_MODEL
from mlcourse.exercises.tasks import backprop_cases as cases
from mlcourse.validation import Array

BACKWARD_RULES = [
    "networks.Dense.backward",
    "networks.Dense.gradients",
    "networks.Activate.backward",
    "networks.backpropagate",
    "networks.flow",
    "networks.numerical_gradient",
]


@task(
    title="Pass the blame through one layer",
    statement=r"""
    A layer computes $\tanh(HW + \mathbf{b})$ from its input `H`, of shape `(n, d)`, its weights
    `W`, of shape `(d, k)`, and its biases `b`, of shape `(k,)`. You are also given `G`, of shape
    `(n, k)`: the gradient of some loss $J$ with respect to the layer's *output*. Return
    `(dH, dW, db)`, the gradients of $J$ with respect to `H`, `W` and `b`, each with the shape of
    the array that it belongs to. If $J$ is a mean, its $1/n$ is already in `G`.
    """,
    inputs=cases.layers_and_gradients,
    hints=[
        "Go forward first, to find the scores. The slope of tanh at s is 1 − tanh² s.",
        "The deltas are `G` times the slopes, entry by entry. All three results come from the "
        "deltas, and none of them needs `G` again.",
        "Let the shapes guide you. The deltas are `(n, k)`. Which product with `H` is `(d, k)`, "
        "and which with `W` is `(n, d)`? For `db`, add up over the examples.",
    ],
    forbidden=BACKWARD_RULES,
)
def tanh_layer_backward(H: Array, W: Array, b: Array, G: Array) -> tuple[Array, Array, Array]:
    """The gradients (dH, dW, db), given the gradient G for tanh(H @ W + b)."""
    deltas = G * (1 - np.tanh(H @ W + b) ** 2)
    return deltas @ W.T, H.T @ deltas, deltas.sum(axis=0)


def _from_deltas(H: Array, W: Array, deltas: Array) -> Any:
    return deltas @ W.T, H.T @ deltas, deltas.sum(axis=0)


@tanh_layer_backward.mistake(
    "You used G as the deltas. G is the gradient for the outputs, so it must first pass back "
    "through the slope of tanh."
)
def _no_slope(H: Array, W: Array, b: Array, G: Array) -> Any:
    return _from_deltas(H, W, G)


@tanh_layer_backward.mistake(
    "You took the slope to be 1 - s². It is 1 minus the square of the output, tanh s."
)
def _scores_squared(H: Array, W: Array, b: Array, G: Array) -> Any:
    return _from_deltas(H, W, G * (1 - (H @ W + b) ** 2))


@tanh_layer_backward.mistake(
    "The slopes are taken at the wrong scores: you left the bias out of the forward pass."
)
def _no_bias(H: Array, W: Array, b: Array, G: Array) -> Any:
    return tanh_layer_backward(H, W, 0 * b, G)


@tanh_layer_backward.mistake(
    "You averaged dW and db over the examples. Any 1/n is in G already, and the chain rule adds."
)
def _averaged(H: Array, W: Array, b: Array, G: Array) -> Any:
    dH, dW, db = tanh_layer_backward(H, W, b, G)
    return dH, dW / len(H), db / len(H)


@tanh_layer_backward.mistake(
    "dH is missing a transpose. Going back, each input collects from the units that it fed, and "
    "its weights to them are a row of W."
)
def _untransposed(H: Array, W: Array, b: Array, G: Array) -> Any:
    deltas = G * (1 - np.tanh(H @ W + b) ** 2)
    return deltas @ W, H.T @ deltas, deltas.sum(axis=0)


@task(
    title="Backpropagate",
    statement=r"""
    `weights` and `biases` are lists with one array for each layer, first layer first, shaped as in
    `tanh_layer_backward`. Every layer but the last applies tanh. The last has one unit and no
    activation, and it may be the only layer. `X` has shape `(n, d)`, and the $\pm1$ labels `y` have
    shape `(n,)`. Return `(dWs, dbs)`: two lists, in the order and shapes of `weights` and `biases`,
    that hold the gradient of the mean logistic loss $\frac1n\sum_i \ln(1 + e^{-y_i s_i})$. You may
    call `tanh_layer_backward`.
    """,
    inputs=cases.networks_and_data,
    hints=[
        "Go forward, and keep each layer's input in a list. Get a network with no hidden layer "
        "right before you write the backward loop.",
        "The output's deltas are `-y / (1 + np.exp(y * s)) / n`. The scores have shape `(n, 1)`, "
        "so make `y` a column too, with `y[:, None]`.",
        "The last layer has no tanh, so treat it by hand: its gradients come straight from the "
        "deltas, and it passes back `deltas @ weights[-1].T`. Then call `tanh_layer_backward` on "
        "the others in reverse, and put each result at the front of its list.",
    ],
    forbidden=[*BACKWARD_RULES, "networks.SigmoidCrossEntropy.backward"],
)
def tanh_network_gradients(weights: list[Array], biases: list[Array], X: Array, y: Array) -> Any:
    """The lists (dWs, dbs) of gradients of the mean logistic loss."""
    inputs = [X]
    for W, b in zip(weights[:-1], biases[:-1], strict=True):
        inputs.append(np.tanh(inputs[-1] @ W + b))
    H, y = inputs.pop(), y[:, None]
    margins = y * (H @ weights[-1] + biases[-1])
    deltas = -y * np.exp(-np.logaddexp(0, margins)) / len(y)  # -y σ(-m) / n

    dWs, dbs = [H.T @ deltas], [deltas.sum(axis=0)]
    G = deltas @ weights[-1].T
    for i in reversed(range(len(inputs))):
        G, dW, db = tanh_layer_backward(inputs[i], weights[i], biases[i], G)
        dWs, dbs = [dW, *dWs], [db, *dbs]
    return dWs, dbs


def _backpropagate(
    weights: list[Array], biases: list[Array], X: Array, output_deltas: Callable[[Array], Any]
) -> Any:
    """The solution with another rule for the output's deltas, for the mistakes below to vary."""
    inputs = [X]
    for W, b in zip(weights[:-1], biases[:-1], strict=True):
        inputs.append(np.tanh(inputs[-1] @ W + b))
    H = inputs.pop()
    layers = [_from_deltas(H, weights[-1], output_deltas(H @ weights[-1] + biases[-1]))]
    for i in reversed(range(len(inputs))):
        layers.insert(0, tanh_layer_backward(inputs[i], weights[i], biases[i], layers[0][0]))
    return [dW for _, dW, _ in layers], [db for _, _, db in layers]


def _deltas(S: Array, y: Array) -> Any:
    return -y[:, None] / (1 + np.exp(y[:, None] * S)) / len(y)


@tanh_network_gradients.mistake(
    "That is the gradient of the total loss. Divide the output's deltas by n, once, and every "
    "other gradient will follow."
)
def _summed(weights: list[Array], biases: list[Array], X: Array, y: Array) -> Any:
    return _backpropagate(weights, biases, X, lambda S: len(y) * _deltas(S, y))


@tanh_network_gradients.mistake(
    "Every sign is reversed. The loss falls as the margin grows, so the output's delta has the "
    "opposite sign to the label."
)
def _negated(weights: list[Array], biases: list[Array], X: Array, y: Array) -> Any:
    return _backpropagate(weights, biases, X, lambda S: -_deltas(S, y))


@tanh_network_gradients.mistake(
    "You used σ(m) where σ(-m) belongs, so the examples that are safely right pull hardest. Look "
    "at the sign inside the exponential."
)
def _easy_ones_pull(weights: list[Array], biases: list[Array], X: Array, y: Array) -> Any:
    return _backpropagate(weights, biases, X, lambda S: _deltas(-S, y))


@tanh_network_gradients.mistake(
    "You put the last layer through tanh too. Its score goes straight into the loss."
)
def _squashed_output(weights: list[Array], biases: list[Array], X: Array, y: Array) -> Any:
    return _backpropagate(weights, biases, X, lambda S: _deltas(np.tanh(S), y) / np.cosh(S) ** 2)


@tanh_network_gradients.mistake(
    "Your lists are backwards. You find the last layer's gradients first, but they belong last."
)
def _last_first(weights: list[Array], biases: list[Array], X: Array, y: Array) -> Any:
    dWs, dbs = tanh_network_gradients(weights, biases, X, y)
    return dWs[::-1], dbs[::-1]


@tanh_network_gradients.mistake(
    "Two shapes do not fit. The usual cause is that labels of shape (n,) met scores of shape "
    "(n, 1), which makes an n × n table. Print the shape of the output's deltas: it should be "
    "(n, 1). If it is, look for a missing transpose."
)
def _broadcast(weights: list[Array], biases: list[Array], X: Array, y: Array) -> Any:
    return _backpropagate(weights, biases, X, lambda S: -y / (1 + np.exp(y * S)) / len(y))


@task(
    title="Find the bug: Adam forgets itself",
    statement=r"""
    This function should take step number `t` of Adam, counting from 1, with $\beta_1 = 0.9$,
    $\beta_2 = 0.999$, $\varepsilon = 10^{-8}$ and the step size `eta`. The parameters `theta`,
    their gradient `g` and the running averages `m` and `v` are arrays of one shape. It returns the
    new `(theta, m, v)`, and the caller hands those back at the next step. The first step goes
    exactly where it should, and yet a run soon grinds to a halt. Mend it.
    """,
    inputs=cases.moments_of_a_run,
    hints=[
        "Check it as it stands. Which of the three results are wrong?",
        "Dividing by 1 − βᵗ makes up for having started at 0. How many times will the first "
        "gradient have been divided by the third step?",
        "The corrected averages are for this step alone. Give them names of their own.",
    ],
    forbidden=["optimizers.Adam.update"],
)
def adam_step(theta: Array, g: Array, m: Array, v: Array, t: int, eta: float) -> Any:
    """The parameters and running averages (theta, m, v) after step t of Adam."""
    m = 0.9 * m + 0.1 * g
    v = 0.999 * v + 0.001 * g**2
    mean = m / (1 - 0.9**t)
    mean_square = v / (1 - 0.999**t)
    return theta - eta * mean / (np.sqrt(mean_square) + 1e-8), m, v


@adam_step.starts_as
def _corrections_kept(theta: Array, g: Array, m: Array, v: Array, t: int, eta: float) -> Any:
    m = 0.9 * m + 0.1 * g
    v = 0.999 * v + 0.001 * g**2
    m = m / (1 - 0.9**t)
    v = v / (1 - 0.999**t)
    return theta - eta * m / (np.sqrt(v) + 1e-8), m, v


@adam_step.mistake(
    "The averages are right now, but the step has lost its correction. It still needs m and v "
    "divided by 1 - βᵗ; only what you return should be undivided."
)
def _uncorrected(theta: Array, g: Array, m: Array, v: Array, t: int, eta: float) -> Any:
    _, m, v = adam_step(theta, g, m, v, t, eta)
    return theta - eta * m / (np.sqrt(v) + 1e-8), m, v


@adam_step.mistake("You have mended m. The same fault is still there for v.")
def _only_m(theta: Array, g: Array, m: Array, v: Array, t: int, eta: float) -> Any:
    theta, m, v = adam_step(theta, g, m, v, t, eta)
    return theta, m, v / (1 - 0.999**t)


@adam_step.mistake("You have mended v. The same fault is still there for m.")
def _only_v(theta: Array, g: Array, m: Array, v: Array, t: int, eta: float) -> Any:
    theta, m, v = adam_step(theta, g, m, v, t, eta)
    return theta, m / (1 - 0.9**t), v


@adam_step.mistake(
    "You returned the averages that you were given, so Adam would never remember anything. Return "
    "them with this step's gradient mixed in."
)
def _stale(theta: Array, g: Array, m: Array, v: Array, t: int, eta: float) -> Any:
    return adam_step(theta, g, m, v, t, eta)[0], m, v


@task(
    title="Reach a target: what no line can do",
    statement=r"""
    Train a tanh network on the examples `X`, of shape `(n, d)`, and their $\pm1$ labels `y`. Return
    its predictions for the rows of `X_new`, as an array of $-1$ and $+1$ with one entry a row. You
    may call `tanh_network_gradients` and `adam_step`. The layers, the start, the step size and the
    number of steps are yours to choose; one hidden layer and a few hundred steps are enough. Seed
    your random numbers, so that a check can be repeated.

    The check invents three problems that no line can solve, with two or three features of size
    about 1, and wants **at least 90%** of the new points right in each.
    """,
    inputs=cases.tangled_classes,
    hints=[
        "Start the weights at random and the biases at 0. Glorot's rule gives a layer with d "
        "inputs and k units a standard deviation of √(2 / (d + k)). Take d from `X.shape`.",
        "Every array of parameters needs its own `m` and `v`, which start at 0 and last from step "
        "to step. It is easiest to keep all the arrays in one list, `weights + biases`.",
        "Try 16 hidden units and 200 steps of size 0.05 on all the examples, with `t` from 1. Then "
        "send `X_new` forward, and turn its column of scores into a flat array of labels.",
    ],
    forbidden=[
        *BACKWARD_RULES,
        "networks.Trainer",
        "MLPClassifier.fit",
        "MLPRegressor.fit",
        "SVC.fit",
        "KernelPerceptron.fit",
        "KernelRidge.fit",
        "DecisionTreeClassifier.fit",
        "GaussianNB.fit",
        *EVERY_MODEL,
    ],
    judge=cases.judge_predictions,
)
def classify_by_network(X: Array, y: Array, X_new: Array) -> Array:
    """Train a network on (X, y), and return its label for each row of X_new."""
    rng = np.random.default_rng(0)
    shapes = [(X.shape[1], 16), (16, 1)]
    theta = [rng.normal(0, np.sqrt(2 / (d + k)), (d, k)) for d, k in shapes]
    theta += [np.zeros(k) for _, k in shapes]
    m, v = [0 * p for p in theta], [0 * p for p in theta]
    for t in range(1, 201):
        dWs, dbs = tanh_network_gradients(theta[:2], theta[2:], X, y)
        for i, g in enumerate(dWs + dbs):
            theta[i], m[i], v[i] = adam_step(theta[i], g, m[i], v[i], t, 0.05)
    W1, W2, b1, b2 = theta
    scores = np.tanh(X_new @ W1 + b1) @ W2 + b2
    return np.where(scores[:, 0] > 0, 1, -1)


@classify_by_network.mistake(
    "Every point gets the commoner label. That is what happens when the weights start at 0: the "
    "hidden outputs and deltas are 0, and only the last bias learns. Start them at random."
)
def _zero_start(X: Array, y: Array, X_new: Array) -> Array:
    return np.full(len(X_new), np.sign(y.mean()))


@classify_by_network.mistake(
    "Your predictions are the wrong way round. A positive score means +1, and adam_step already "
    "subtracts, so hand it the gradient and the labels as they are."
)
def _reversed(X: Array, y: Array, X_new: Array) -> Any:
    return -classify_by_network(X, y, X_new)


@classify_by_network.mistake(
    "You returned 0 and 1, or False and True. The labels in this course are -1 and +1."
)
def _zeros_and_ones(X: Array, y: Array, X_new: Array) -> Any:
    return classify_by_network(X, y, X_new) > 0


@classify_by_network.mistake(
    "Your labels are in a column, as the network's scores were. Return a flat array."
)
def _column(X: Array, y: Array, X_new: Array) -> Any:
    return classify_by_network(X, y, X_new)[:, None]
