"""Naive Bayes: P(class | x) ∝ P(class) Πⱼ P(xⱼ | class), as if the features were independent."""

import math
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from mlcourse.activations import softmax
from mlcourse.estimator import Classifier
from mlcourse.moments import moments, standardise
from mlcourse.parameters import check_flag, check_number
from mlcourse.validation import Array, check_numbers


class NaiveBayes(Classifier):
    """Bayes' rule, for a model that can say how likely each class is to produce x."""

    def predict_joint_log_proba(self, X: ArrayLike) -> Array:
        """Return ln P(class) + ln P(x | class), for each row and class."""
        raise NotImplementedError

    def predict(self, X: ArrayLike) -> Array:
        """Return the most probable class of each row; of equals, the first."""
        best = self.predict_joint_log_proba(X).argmax(axis=1)
        labels: Array = self.classes_.take(best)
        return labels

    def predict_proba(self, X: ArrayLike) -> Array:
        """Return each row's probability of each class, in the order of ``classes_``."""
        return softmax(self.predict_joint_log_proba(X))

    def predict_log_proba(self, X: ArrayLike) -> Array:
        """Return the logarithms of those probabilities, finite even where they round to 0."""
        joint = self.predict_joint_log_proba(X)
        joint -= joint.max(axis=1, keepdims=True)
        logs: Array = joint - np.logaddexp.reduce(joint, axis=1, keepdims=True)
        return logs

    def _fit_prior(self, codes: Array, name: str, given: ArrayLike | None) -> None:
        """Count the classes. Their probabilities are the given ones, or else their shares."""
        self.class_count_ = np.bincount(codes).astype(float)
        if given is None:
            self.class_prior_ = self.class_count_ / len(codes)
        else:
            self.class_prior_ = _check_prior(name, given, len(self.classes_))
        self.class_log_prior_ = np.array(
            [math.log(p) if p else -math.inf for p in self.class_prior_.tolist()]
        )


class GaussianNB(NaiveBayes):
    """Within each class, each feature is normal, with mean ``theta_`` and variance ``var_``.

    ``priors`` replaces the classes' shares of the training data. So that no variance is 0, each
    gains ``var_smoothing`` × its own column's variance. (scikit-learn takes the widest column's,
    which drowns a feature measured in small units. Here only a variance of exactly 0 does that, and
    on standardised data the two agree.) A constant column tells nothing, and is ignored.

    >>> model = GaussianNB().fit([[0], [2], [4], [6]], ["low", "low", "high", "high"])
    >>> model.predict_proba([[3], [3.5]]).round(3)
    array([[0.5  , 0.5  ],
           [0.881, 0.119]])
    """

    def __init__(self, *, priors: ArrayLike | None = None, var_smoothing: float = 1e-9) -> None:
        self.priors = priors
        self.var_smoothing = var_smoothing

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Measure each class's share, and its mean and spread in each feature."""
        smoothing = check_number("var_smoothing", self.var_smoothing, at_least=0)
        X, codes = self._fit_data(X, y)
        self._fit_prior(codes, "priors", self.priors)
        by_class = [moments(X.compress(codes == k, axis=0)) for k in range(len(self.classes_))]
        self.theta_, self._remainders, spreads = np.array(by_class).swapaxes(0, 1)
        self._spreads = _smoothed(self.theta_, spreads, self.class_count_ / len(X), smoothing)
        return self

    @property
    def var_(self) -> Array:
        """Each class's variance in each feature, after smoothing."""
        with np.errstate(over="ignore"):
            return self._spreads**2

    def predict_joint_log_proba(self, X: ArrayLike) -> Array:
        """Return ln P(class) − Σⱼ (½zⱼ² + ln(σⱼ√2π)), where z = (x − μ) / σ in that class."""
        X = self._predict_data(X)
        used = self._spreads[0] > 0
        X, joint = X[:, used], np.tile(self.class_log_prior_, (len(X), 1))
        with np.errstate(over="ignore"):
            for k in range(len(self.classes_)):
                sigma = self._spreads[k, used]
                Z = standardise(X, self.theta_[k, used], self._remainders[k, used], sigma)
                joint[:, k] -= np.einsum("ij,ij->i", Z, Z) / 2
                joint[:, k] -= (np.log(sigma) + math.log(2 * math.pi) / 2).sum()
        if np.isneginf(joint).all(axis=1).any():
            raise ValueError(
                "X is over 1e150 standard deviations from every class. Check its units."
            )
        return joint


class BernoulliNB(NaiveBayes):
    """Within each class, each feature is a coin: on if it is above ``binarize``, otherwise off.

    With ``binarize=None``, X must hold 0s and 1s already. Every count starts from ``alpha``, so
    that nothing unseen is impossible. ``class_prior`` replaces the classes' shares of the training
    data, and ``fit_prior=False`` makes them equal.

    >>> model = BernoulliNB().fit([[1], [1], [0], [0]], ["spam", "spam", "ham", "ham"])
    >>> model.predict_proba([[1]]).round(3)
    array([[0.25, 0.75]])
    """

    def __init__(
        self,
        *,
        alpha: float = 1.0,
        binarize: float | None = 0.0,
        fit_prior: bool = True,
        class_prior: ArrayLike | None = None,
    ) -> None:
        self.alpha = alpha
        self.binarize = binarize
        self.fit_prior = fit_prior
        self.class_prior = class_prior

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Count how often each feature is on in each class."""
        alpha = check_number("alpha", self.alpha, above=0, below=1e300)
        X, codes = self._fit_data(X, y)
        on, count, prior = self._bits(X), len(self.classes_), self.class_prior
        if not check_flag("fit_prior", self.fit_prior) and prior is None:
            prior = np.full(count, 1 / count)
        self._fit_prior(codes, "class_prior", prior)
        self.feature_count_ = np.array([on[codes == k].sum(axis=0) for k in range(count)], float)
        sizes = self.class_count_[:, None]
        log_total = np.log(sizes + 2 * alpha)
        self.feature_log_prob_ = np.log(self.feature_count_ + alpha) - log_total
        self._log_off = np.log(sizes - self.feature_count_ + alpha) - log_total
        return self

    def predict_joint_log_proba(self, X: ArrayLike) -> Array:
        """Return ln P(class) + Σⱼ (xⱼ ln pⱼ + (1 − xⱼ) ln(1 − pⱼ)), which is linear in x."""
        on = self._bits(self._predict_data(X))
        w = self.feature_log_prob_ - self._log_off
        b = self.class_log_prior_ + self._log_off.sum(axis=1)
        joint: Array = on @ w.T + b
        return joint

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # as scikit-learn's own: its test data is all "on"
        return tags

    def _bits(self, X: Array) -> Array:
        if self.binarize is not None:
            return check_number("binarize", self.binarize) < X
        if ((X != 0) & (X != 1)).any():
            raise ValueError("X must hold only 0s and 1s when binarize=None. Set a threshold.")
        return X > 0


def _smoothed(means: Array, spreads: Array, shares: Array, smoothing: float) -> Array:
    """Return the classes' standard deviations, which stay 0 only where a column is constant.

    A column's variance counts for at most a million times its narrowest class's, or one far class
    or outlier would blur all the others. Nothing is squared, since squares can overflow.
    """
    gaps = means / 2 - means[0] / 2
    gaps -= shares.dot(gaps)
    weights = np.sqrt(shares)[:, None]
    column = np.hypot.reduce(np.hypot(2 * weights * gaps, weights * spreads))
    narrowest = spreads.min(axis=0, where=spreads > 0, initial=1e305)
    own = np.minimum(column, 1e3 * narrowest)
    smoothed: Array = np.hypot(spreads, math.sqrt(smoothing) * own)
    if spreads.all():
        return smoothed
    # A class that never varies in a rarely used column, such as a corner pixel, would let that
    # column veto all the others. So it borrows from the widest column, within reason.
    borrowed = np.minimum(own.max() / 1e3, own) * 1e3
    smoothed = np.where(spreads > 0, smoothed, math.sqrt(smoothing) * borrowed)
    if not smoothed.all():
        varies = (means != means[0]).any(axis=0) | spreads.any(axis=0)
        if not smoothed[:, varies].all():
            raise ValueError(
                "A class has no variance in a column of X, even after smoothing. Raise "
                "var_smoothing, or rescale the column."
            )
    return smoothed


def _check_prior(name: str, given: ArrayLike, count: int) -> Array:
    prior = check_numbers(name, given)
    if prior.shape != (count,) or prior.min() < 0 or abs(prior.sum() - 1) > 1e-5:
        raise ValueError(
            f"{name} must be {count} probabilities, one a class, that sum to 1; got {given!r}."
        )
    return prior.copy()
