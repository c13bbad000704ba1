"""What scikit-learn and SciPy have ready-made, and a way to hear when either is imported.

Nothing here imports them. They take a second to load, and the browser has neither.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

LIBRARIES = ("sklearn", "scipy")
#: For a task whose model the student must train, all of scikit-learn's.
EVERY_MODEL = ["sklearn.base.ClassifierMixin", "sklearn.base.RegressorMixin"]


def _within(module: str, names: str) -> list[str]:
    return [f"{module}.{name}" for name in names.split()]


_PERCEPTRONS = _within("sklearn.linear_model", "Perceptron SGDClassifier")
_LOGISTIC = ["sklearn.linear_model.LogisticRegression"]
_RIDGES = _within("sklearn.linear_model", "Ridge RidgeCV ridge_regression")
_BAYESIAN = [
    *_within("sklearn.linear_model", "BayesianRidge ARDRegression"),
    "sklearn.gaussian_process.GaussianProcessRegressor",
]
_NETWORKS = _within("sklearn.neural_network", "MLPClassifier MLPRegressor")
_TREES = [
    *_within("sklearn.tree", "DecisionTreeClassifier DecisionTreeRegressor"),
    *_within("sklearn.ensemble", "RandomForestClassifier ExtraTreesClassifier"),
    *_within("sklearn.ensemble", "GradientBoostingClassifier HistGradientBoostingClassifier"),
]
_SPLINES = [
    "sklearn.preprocessing.SplineTransformer",
    *_within("scipy.interpolate.BSpline", "__init__ basis_element design_matrix"),
]
_SOFTMAX = [*_within("scipy.special", "softmax log_softmax"), "sklearn.utils.extmath.softmax"]
_SOFTPLUS = _within("scipy.special", "softplus log_expit")
_LOG_LOSS = ["sklearn.metrics.log_loss"]

#: For a function or class of `mlcourse`, by its own name, those that do the same job. General
#: tools, such as solvers, optimisers and distances, are nobody's equivalent.
EQUIVALENTS = {
    "zero_one": ["sklearn.metrics.zero_one_loss"],
    "hinge": ["sklearn.metrics.hinge_loss"],
    "logistic": _LOG_LOSS + _SOFTPLUS,
    "sigmoid": ["scipy.special.expit"],
    "softplus": _SOFTPLUS,
    "softmax": _SOFTMAX,
    "SigmoidCrossEntropy": _LOG_LOSS,
    "SoftmaxCrossEntropy": _LOG_LOSS + _SOFTMAX,
    "numerical_gradient": [
        "scipy.optimize.approx_fprime",
        *_within("scipy.differentiate", "derivative jacobian"),
    ],
    "Perceptron": _PERCEPTRONS,
    "LogisticRegression": _LOGISTIC,
    "LinearClassifier": [*_PERCEPTRONS, *_LOGISTIC, "sklearn.svm.LinearSVC"],
    "MLPClassifier": _NETWORKS,
    "MLPRegressor": _NETWORKS,
    "LinearRegression": ["sklearn.linear_model.LinearRegression"],
    "Ridge": _RIDGES,
    "RidgeCV": _RIDGES,
    "ridge": _RIDGES,
    "BayesianLinearRegression": _BAYESIAN,
    "posterior": _BAYESIAN,
    "StandardScaler": _within("sklearn.preprocessing", "StandardScaler scale"),
    "PolynomialBasis": ["sklearn.preprocessing.PolynomialFeatures"],
    "SplineBasis": _SPLINES,
    "b_splines": _SPLINES,
    "linear_kernel": ["sklearn.metrics.pairwise.linear_kernel"],
    "polynomial_kernel": ["sklearn.metrics.pairwise.polynomial_kernel"],
    "rbf_kernel": [
        "sklearn.metrics.pairwise.rbf_kernel",
        "sklearn.gaussian_process.kernels.RBF.__call__",
    ],
    "SVC": _within("sklearn.svm", "SVC NuSVC LinearSVC"),
    "KernelRidge": [
        "sklearn.kernel_ridge.KernelRidge",
        *_within("sklearn.gaussian_process", "GaussianProcessRegressor GaussianProcessClassifier"),
    ],
    "DecisionTreeClassifier": _TREES,
    "GaussianNB": ["sklearn.naive_bayes.GaussianNB"],
    "BernoulliNB": ["sklearn.naive_bayes.BernoulliNB"],
    "train_test_split": ["sklearn.model_selection.train_test_split"],
    "KFold": ["sklearn.model_selection.KFold.__init__"],
    "StratifiedKFold": ["sklearn.model_selection.StratifiedKFold.__init__"],
    "cross_val_score": _within(
        "sklearn.model_selection",
        "cross_val_score cross_validate cross_val_predict validation_curve",
    ),
    "GridSearchCV": _within("sklearn.model_selection", "GridSearchCV RandomizedSearchCV"),
}


def is_foreign(name: str) -> bool:
    """Whether a dotted name belongs to one of the libraries."""
    return name.partition(".")[0] in LIBRARIES


def foreign_names(forbidden: Iterable[str]) -> list[str]:
    """The libraries' names among those that a task forbids, and the equivalents of the rest.

    >>> foreign_names(["losses.hinge", "GaussianNB.fit", "scipy.linalg.lstsq"])
    ['sklearn.metrics.hinge_loss', 'sklearn.naive_bayes.GaussianNB', 'scipy.linalg.lstsq']
    """
    names = []
    for name in forbidden:
        own = name.removesuffix(".fit").rpartition(".")[2]
        names += [name] if is_foreign(name) else EQUIVALENTS.get(own, [])
    return list(dict.fromkeys(names))


def if_loaded(name: str) -> Any:
    """What a dotted name means, or None if it does not exist or its module is not imported."""
    if name in sys.modules or "." not in name:
        return sys.modules.get(name)
    path, _, last = name.rpartition(".")
    owner = if_loaded(path)
    # Asking a package for an attribute can make it import a submodule.
    return vars(owner).get(last) if isinstance(owner, ModuleType) else getattr(owner, last, None)


@contextmanager
def around_imports(pause: Callable[[], AbstractContextManager[Any]]) -> Iterator[None]:
    """For a while, import each part of the libraries, with all that it needs, inside `pause()`."""
    sys.meta_path.insert(0, finder := _Finder(pause))
    try:
        yield
    finally:
        sys.meta_path.remove(finder)


class _Finder:
    """Finds a library's module as Python would, and has it run inside the pause."""

    def __init__(self, pause: Callable[[], AbstractContextManager[Any]]) -> None:
        self.pause, self.paused = pause, False

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if is_foreign(name) and not self.paused else None
        if spec is None or spec.loader is None:
            return None
        loader: Any = spec.loader

        def exec_module(module: ModuleType) -> None:
            del loader.exec_module
            self.paused = True
            try:
                with self.pause():
                    loader.exec_module(module)
            finally:
                self.paused = False

        loader.exec_module = exec_module
        return spec
