"""scikit-learn and SciPy may not do a task either, and are otherwise left alone."""

import subprocess
import sys

import numpy as np
import pytest
from scipy import special

from mlcourse.exercises.bans import functions_named
from mlcourse.exercises.catalogue import find_task
from mlcourse.exercises.checking import examine_source
from mlcourse.exercises.libraries import EQUIVALENTS

MARGINS = "y * (X @ w + b)"
SCALED = "(X - X.mean(0)) / X.std(0), y).predict((X_new - X.mean(0)) / X.std(0))"
NEW = ".fit(X, y).predict(X_new)"
MAPS = "[[{}.max() for f in filters.transpose(2, 0, 1)] for i in images]"
#: A task, a name that its answer imports as `it`, and what the answer returns.
SHORTCUTS = [
    ("mean_hinge_loss", "sklearn.metrics.hinge_loss", "it(y, X @ w + b)"),
    ("mean_logistic_loss", "sklearn.metrics.log_loss", "it(y, 1 / (1 + np.exp(-X @ w - b)))"),
    ("mean_logistic_loss", "scipy.special.log_expit", f"-it({MARGINS}).mean()"),
    ("classify_by_descent", "sklearn.linear_model.LogisticRegression", f"it().fit({SCALED}"),
    ("classify_by_descent", "sklearn.neighbors.KNeighborsClassifier", f"it().fit({SCALED}"),
    ("perceptron_pass", "sklearn.linear_model.Perceptron", "it().partial_fit(X, y, [-1, 1])"),
    ("classify_by_network", "sklearn.svm.SVC", f"it(){NEW}"),
    ("classify_by_network", "sklearn.neural_network.MLPClassifier", f"it(){NEW}"),
    ("soft_cross_entropy", "scipy.special.log_softmax", "-(T * it(S, 1)).sum() / len(S), S"),
    ("best_matches", "scipy.signal.correlate2d", MAPS.format("it(i, f, 'valid')")),
    ("tent_features", "sklearn.preprocessing.SplineTransformer", "it().fit_transform(x[:, None])"),
    ("ridge_with_intercept", "sklearn.linear_model.Ridge", "it(alpha).fit(Phi, y).coef_"),
    ("safe_least_squares", "sklearn.linear_model.ElasticNet", "it(0).fit(Phi, y).coef_"),
    ("k_fold_error", "sklearn.model_selection.cross_val_score", "it(None, Phi, y)"),
    ("tuned_curve", "scipy.interpolate.make_smoothing_spline", "it(x, y)(x_new)"),
    ("rbf_similarities", "sklearn.metrics.pairwise.rbf_kernel", "it(A, B, gamma)"),
    ("tree_labels", "sklearn.tree.DecisionTreeClassifier", f"it(max_depth=depth + 1){NEW}"),
    ("naive_log_odds", "sklearn.naive_bayes.GaussianNB", f"it(){NEW}"),
    ("classify_by_contest", "sklearn.ensemble.RandomForestClassifier", f"it(){NEW}"),
]
#: A task, an import, and a part of the solution with what the import puts in its place.
TOOLS = [
    ("safe_least_squares", "scipy.linalg.svd", "np.linalg.svd", "it"),
    ("ridge_with_intercept", "scipy.linalg.lstsq", "np.linalg.solve(", "(lambda *a: it(*a)[0])("),
    (
        "soft_cross_entropy",
        "scipy.special.logsumexp",
        "np.log(np.exp(S).sum(axis=1, keepdims=True))",
        "it(S, axis=1, keepdims=True)",
    ),
    (
        "rbf_similarities",
        "sklearn.metrics.pairwise.euclidean_distances",
        "(differences**2).sum(axis=2)",
        "it(A - A[0], B - A[0], squared=True)",
    ),
    (
        "classify_by_descent",
        "sklearn.preprocessing.StandardScaler",
        "(X - mean) / std",
        "it().fit_transform(X)",
    ),
    (
        "k_fold_error",
        "sklearn.model_selection.KFold",
        "np.array_split(rows, k)",
        "[held for _, held in it(k).split(rows)]",
    ),
    (
        "tent_features",
        "scipy.interpolate.make_interp_spline",
        "np.interp(x, knots, heights)",
        "it(knots, heights, 1)(np.clip(x, knots[0], knots[-1]))",
    ),
    (
        "fit_relu_layer",
        "sklearn.linear_model.LinearRegression",
        "np.linalg.lstsq(np.column_stack([H, np.ones(len(x))]), y)[0]",
        "np.append((line := it().fit(H, y)).coef_, line.intercept_)",
    ),
]


def importing(name):
    return "from {} import {} as it".format(*name.rsplit(".", 1))


@pytest.mark.parametrize(("name", "shortcut", "result"), SHORTCUTS)
def test_a_ready_made_answer_is_refused_by_name(name, shortcut, result):
    assignment, task = find_task(name)
    code = f"{importing(shortcut)}\n{task.stub.splitlines()[0]}\n    return {result}"
    verdict = examine_source(code, assignment, task)
    assert not verdict
    assert f"Write this one yourself: {shortcut} would do it for you." in verdict.text


@pytest.mark.parametrize(("name", "tool", "part", "replacement"), TOOLS)
def test_a_general_tool_is_no_shortcut(name, tool, part, replacement):
    assignment, task = find_task(name)
    assert part in task.solution
    code = f"{importing(tool)}\n{task.solution.replace(part, replacement)}"
    verdict = examine_source(code, assignment, task)
    assert verdict, verdict.text


def test_a_students_own_estimator_is_no_shortcut():
    assignment, task = find_task("classify_by_descent")
    code = f"""
from sklearn.base import BaseEstimator, ClassifierMixin
{task.solution.replace("classify_by_descent", "descend")}
class Mine(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        return lambda X_new: descend(X, y, X_new)
def classify_by_descent(X, y, X_new):
    return Mine().fit(X, y)(X_new)
"""
    assert examine_source(code, assignment, task)


def test_a_compiled_function_is_put_back():
    original = special.log_expit
    code = "from scipy import special\ndef mean_logistic_loss(w, b, X, y): special.log_expit(b)"
    assert "yourself" in examine_source(code, *find_task("mean_logistic_loss")).text
    assert special.log_expit is original


def test_a_library_is_imported_only_by_the_answer_and_works_again_after_the_check():
    script = f"""
import sys
from mlcourse.exercises import check
finders = list(sys.meta_path)
def classify_by_descent(X, y, X_new): return y
check(classify_by_descent)
assert not {{"sklearn", "scipy"}} & set(sys.modules) and sys.meta_path == finders
def classify_by_descent(X, y, X_new):
    import sklearn.preprocessing
    from sklearn.svm import LinearSVC
    return LinearSVC(){NEW}
assert "yourself: sklearn.svm.LinearSVC" in check(classify_by_descent).text
from sklearn.svm import LinearSVC
assert LinearSVC().fit([[-1], [1]], [0, 1]).predict([[2]]) == 1
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize("name", sorted({n for names in EQUIVALENTS.values() for n in names}))
def test_every_equivalent_exists(name):
    assert functions_named(name) or isinstance(getattr(special, name.split(".")[-1]), np.ufunc)
