"""Chapter 8's tasks."""

from typing import Any

import numpy as np

from mlcourse.activations import softmax
from mlcourse.exercises.definition import Case, task
from mlcourse.exercises.tasks import blocks_cases as cases
from mlcourse.validation import Array

IMAGE_LAYERS = ["networks.Convolution", "networks.MaxPool"]
#: These slide a filter, but have no backward rule, so they do only the forward task.
SLIDERS = [
    f"scipy.{name}"
    for verb in ("correlate", "convolve")
    for name in (f"signal.{verb}", f"signal.{verb}2d", f"ndimage.{verb}")
] + ["scipy.signal.fftconvolve", "scipy.signal.oaconvolve"]


@task(
    title="Cross-entropy for an unsure teacher",
    statement=r"""
    A scrawl may be three parts a 3 and one part an 8. So let each example's target be a row of
    probabilities, which add up to 1. The scores `S` and the targets `T` both have shape `(n, k)`.
    With $P$ the softmax of each row of $S$, the loss is

    $$
    J = -\frac1n \sum_i \sum_j T_{ij} \ln P_{ij}.
    $$

    Return `(J, dS)`: that one number, and its gradient with respect to `S`, which has the shape of
    `S`. Both must be accurate for scores in the thousands.
    """,
    inputs=cases.scores_and_targets,
    hints=[
        "One example's loss is a weighted mean of k ordinary cross-entropies, one for each class "
        "that might be true. So its gradient is the same weighted mean of theirs.",
        "Subtract each row's maximum, with `axis=1, keepdims=True`. Then ln P is the shifted score "
        "minus the logarithm of its row's total of exponentials.",
        "Use ln P as it is for the loss, and `np.exp` of it for P. In the gradient, `T` takes the "
        "place of the 1 for the true class. Both results are divided by n.",
    ],
    forbidden=["activations.softmax", "networks.SoftmaxCrossEntropy"],
)
def soft_cross_entropy(S: Array, T: Array) -> tuple[Any, Array]:
    """The mean cross-entropy of scores S for targets T, and its gradient."""
    S = S - S.max(axis=1, keepdims=True)
    log_P = S - np.log(np.exp(S).sum(axis=1, keepdims=True))
    return -np.sum(T * log_P) / len(S), (np.exp(log_P) - T) / len(S)


def _unshifted(S: Array, T: Array) -> Any:
    P = np.exp(S) / np.exp(S).sum(axis=1, keepdims=True)
    return -np.sum(T * np.log(P)) / len(S), (P - T) / len(S)


@soft_cross_entropy.mistake(
    "The exponentials overflow. Only differences between scores matter, so shift each row first."
)
def _overflows(S: Array, T: Array) -> Any:
    return _unshifted(S, T)


@soft_cross_entropy.mistake(
    "A probability rounded to 0, and you took its logarithm. Find ln P straight from the shifted "
    "scores, without computing P first."
)
def _log_of_zero(S: Array, T: Array) -> Any:
    return _unshifted(S - S.max(axis=1, keepdims=True), T)


@soft_cross_entropy.mistake(
    "You shifted by the largest score of the whole batch, so a row far below it vanishes. Give "
    "each row its own shift."
)
def _one_shift(S: Array, T: Array) -> Any:
    S = S - S.max()
    log_P = S - np.log(np.exp(S).sum(axis=1, keepdims=True))
    return -np.sum(T * log_P) / len(S), (np.exp(log_P) - T) / len(S)


@soft_cross_entropy.mistake("The loss is right, but its 1/n belongs in the gradient too.")
def _gradient_summed(S: Array, T: Array) -> Any:
    J, dS = soft_cross_entropy(S, T)
    return J, len(S) * dS


@soft_cross_entropy.mistake(
    "The loss is averaged over all n × k entries. Add over the classes, and average over the "
    "examples alone."
)
def _mean_of_entries(S: Array, T: Array) -> Any:
    J, dS = soft_cross_entropy(S, T)
    return J / S.shape[1], dS


@soft_cross_entropy.mistake(
    "The gradient's sign is reversed. Raising the score of a class that has too much probability "
    "should raise the loss."
)
def _truth_first(S: Array, T: Array) -> Any:
    return soft_cross_entropy(S, T)[0], (T - softmax(S)) / len(S)


@task(
    title="Choose weights by hand: find the corner",
    statement=r"""
    A page of blank paper (0) holds one solid rectangle of ink (1), of any height and width, down to
    a single pixel. Return `(W, b)`, a $3 \times 3$ filter and one number, whose score is above 0
    when the window is centred on the rectangle's **top left pixel**, and 0 or less everywhere
    else. `W[0]` is the filter's top row, and the filter is laid on the window without turning it.
    Any weights that work will pass.
    """,
    inputs=lambda rng: [Case()],
    hints=[
        "Describe the top left pixel in words, using only itself and its neighbours. The "
        "rectangle may be one pixel thin, so you cannot count on ink below it or to its right.",
        "It is an AND of three things: ink here, no ink above, and no ink to the left. Reward the "
        "first, and let either of the others cancel the reward.",
    ],
    judge=cases.judge_corner_filter,
)
def corner_filter() -> tuple[Array, float]:
    """A 3 × 3 filter W and a bias b that fire only on a top left corner."""
    W = np.array([[0, -1, 0], [-1, 1, 0], [0, 0, 0]])
    return W, -0.5


@corner_filter.mistake(
    "That finds the bottom right corner. The filter is not turned: W[0, 0] lies on the pixel "
    "above and to the left of the centre."
)
def _turned() -> Any:
    return corner_filter()[0][::-1, ::-1], -0.5


@corner_filter.mistake(
    "The bias has the wrong sign, so even blank paper fires. A window of zeros scores exactly b."
)
def _bias_positive() -> Any:
    return corner_filter()[0], 0.5


@corner_filter.mistake(
    "The corner scores exactly 0, and it must score more. Ease the bias a little."
)
def _bias_too_low() -> Any:
    return corner_filter()[0], -1


@corner_filter.mistake(
    "One diagonal neighbour is not enough, for it is blank all along the top and left edges. Look "
    "at the pixels directly above and directly to the left."
)
def _diagonal() -> Any:
    return np.diag([-1, 1, 0]), -0.5


@task(
    title="Find the bugs: the best match anywhere",
    statement=r"""
    `images` has shape `(n, height, width)`, and `filters` has shape `(f, f, k)`, so that filter `c`
    is `filters[:, :, c]`. This function should slide each filter over each image, with stride 1 and
    no padding or bias, and keep only the largest score of the whole feature map. That is max
    pooling with a window as large as the map. The result has shape `(n, k)`. The filters are never
    larger than the images. There are two separate bugs.
    """,
    inputs=cases.images_and_filters,
    hints=[
        "How many windows of side 2 fit along a side of 3? How many does the loop visit?",
        "Try a filter whose weights are all negative, on an image with ink everywhere. What should "
        "the running maximum be before any window has been seen?",
        "`np.full(shape, -np.inf)` loses to any score, and `range(a)` stops short of `a`.",
    ],
    forbidden=[*IMAGE_LAYERS, *SLIDERS],
)
def best_matches(images: Array, filters: Array) -> Array:
    """Each filter's largest score on each image, with shape (n, k)."""
    (n, height, width), (f, _, k) = images.shape, filters.shape
    W = filters.reshape(f * f, k)
    best = np.full((n, k), -np.inf)
    for i in range(height - f + 1):
        for j in range(width - f + 1):
            window = images[:, i : i + f, j : j + f].reshape(n, f * f)
            best = np.maximum(best, window @ W)
    return best


@best_matches.starts_as
def _short_and_floored(images: Array, filters: Array) -> Array:
    (n, height, width), (f, _, k) = images.shape, filters.shape
    W = filters.reshape(f * f, k)
    best = np.zeros((n, k))
    for i in range(height - f):
        for j in range(width - f):
            window = images[:, i : i + f, j : j + f].reshape(n, f * f)
            best = np.maximum(best, window @ W)
    return best


@best_matches.mistake(
    "You visit every window now. The other bug shows when all of a filter's scores are negative: "
    "where does your 0 come from?"
)
def _floored(images: Array, filters: Array) -> Any:
    return np.maximum(0, best_matches(images, filters))


@best_matches.mistake(
    "Negative scores can win now. The other bug is that some windows are never visited. Count how "
    "many fit along a side."
)
def _short(images: Array, filters: Array) -> Any:
    return best_matches(images[:, :-1, :-1], filters)


@best_matches.mistake("You reach the last row of windows, but still not the last column.")
def _column_missed(images: Array, filters: Array) -> Any:
    return best_matches(images[:, :, :-1], filters)


@best_matches.mistake("You reach the last column of windows, but still not the last row.")
def _row_missed(images: Array, filters: Array) -> Any:
    return best_matches(images[:, :-1], filters)


@task(
    title="Teach the filters",
    statement=r"""
    `images` and `filters` are as in `best_matches`, which you may call. `G`, of shape `(n, k)`, is
    the gradient of a loss with respect to that function's result. Return the gradient of the loss
    with respect to `filters`, an array of shape `(f, f, k)`. Where several windows of an image tie
    for a filter's best score, you may choose any one of them, or split the gradient among them in
    non-negative shares that add up to 1.

    Any loops will pass. To train quickly, though, loop only over the positions of the window, and
    leave the images and the filters to NumPy.
    """,
    inputs=cases.matches_and_gradients,
    hints=[
        "Take one image and one filter. A small change in the filter leaves the same window "
        "winning, and the result is that window's dot product with the filter. What is its "
        "gradient?",
        "Filter `c` receives the sum, over the images `i`, of `G[i, c]` times the window that won "
        "for that image and that filter.",
        "Stack the flattened windows in an array of shape `(n, places, f * f)`. One `@` scores "
        "them all, and `argmax(axis=1)` gives the `(n, k)` winners. Then "
        "`windows[np.arange(n)[:, None], winners]` picks them out, with shape `(n, k, f * f)`.",
    ],
    forbidden=[*IMAGE_LAYERS, "networks.numerical_gradient"],
    judge=cases.judge_filter_gradient,
)
def best_matches_backward(images: Array, filters: Array, G: Array) -> Any:
    """The filters' gradient, given the gradient G for their best matches."""
    (n, height, width), (f, _, k) = images.shape, filters.shape
    places = np.ndindex(height - f + 1, width - f + 1)
    windows = np.stack([images[:, i : i + f, j : j + f] for i, j in places], 1)
    windows = windows.reshape(n, -1, f * f)
    winners = (windows @ filters.reshape(f * f, k)).argmax(axis=1)
    chosen = windows[np.arange(n)[:, None], winners]  # (n, k, f * f)
    return (G[:, :, None] * chosen).sum(axis=0).T.reshape(f, f, k)


def _piled(images: Array, filters: Array, deltas: Array) -> Any:
    """The filters' gradient, given a delta for every image, window and filter."""
    return np.einsum("nwuv,nwk->uvk", cases.all_windows(images, len(filters)), deltas)


@best_matches_backward.mistake(
    "Every window that ties is getting the whole gradient, so it is counted more than once. "
    "Choose one winner, or divide by the number of winners."
)
def _every_winner(images: Array, filters: Array, G: Array) -> Any:
    scores = cases.all_scores(images, filters)
    return _piled(images, filters, (scores == scores.max(axis=1, keepdims=True)) * G[:, None])


@best_matches_backward.mistake(
    "Every window is getting gradient. The maximum passes it to the winner alone, since a small "
    "change in any other score changes nothing."
)
def _every_window(images: Array, filters: Array, G: Array) -> Any:
    return _piled(images, filters, np.ones_like(cases.all_scores(images, filters)) * G[:, None])


@best_matches_backward.mistake(
    "You piled up the winning windows, but left out G. Each counts in proportion to the gradient "
    "that came back for it."
)
def _without_g(images: Array, filters: Array, G: Array) -> Any:
    return best_matches_backward(images, filters, np.ones_like(G))


@best_matches_backward.mistake(
    "You averaged over the images. Any 1/n is in G already, and the chain rule adds."
)
def _averaged(images: Array, filters: Array, G: Array) -> Any:
    return best_matches_backward(images, filters, G) / len(images)


@best_matches_backward.mistake(
    "Only the last image counts. A filter is shared by all the images, so add each one's part to "
    "the total instead of replacing it."
)
def _overwritten(images: Array, filters: Array, G: Array) -> Any:
    return best_matches_backward(images[-1:], filters, G[-1:])
