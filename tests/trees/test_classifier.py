import copy
from fractions import Fraction
from itertools import product

import numpy as np
import pandas as pd
import pytest
import sklearn.tree
from numpy.testing import assert_allclose, assert_array_equal

from mlcourse import DecisionTreeClassifier, export_text
from mlcourse.trees import best_split, entropy, entropy_gains, gini, gini_gains, grow
from mlcourse.trees.growing import Limits

CRITERIA = ["gini", "entropy"]


def three_classes(seed, n=400):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 3)).astype(np.float32)
    return X, (X + rng.normal(size=(n, 3))).argmax(axis=1)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize(
    "limits",
    [{"max_depth": 2}, {"min_samples_leaf": 40}, {"min_samples_split": 0.3}, {"max_leaf_nodes": 7}],
    ids=str,
)
def test_agrees_with_scikit_learn(criterion, limits):
    X, y = three_classes(0)
    ours = DecisionTreeClassifier(criterion=criterion, **limits).fit(X, y)
    theirs = sklearn.tree.DecisionTreeClassifier(criterion=criterion, random_state=0, **limits)
    theirs.fit(X, y)
    new, _ = three_classes(1)
    assert_allclose(ours.predict_proba(new), theirs.predict_proba(new))
    assert_allclose(ours.feature_importances_, theirs.feature_importances_)
    assert_allclose(np.sort(ours.tree_.impurity), np.sort(theirs.tree_.impurity), atol=1e-12)
    assert (ours.get_depth(), ours.get_n_leaves()) == (theirs.get_depth(), theirs.get_n_leaves())


@pytest.mark.parametrize(("impurity", "gains"), [(gini, gini_gains), (entropy, entropy_gains)])
@pytest.mark.parametrize("classes", [[0, 1], [1, 3], [0, 2, 3], [0, 1, 2, 4], range(0, 600, 50)])
def test_gains_are_the_fall_in_size_times_impurity(impurity, gains, classes):
    def cost(labels):
        return len(labels) * impurity(np.bincount(labels))

    y = np.random.default_rng(0).choice(classes, 30)
    expected = [cost(y) - cost(y[:i]) - cost(y[i:]) for i in range(1, 30)]
    assert_allclose(gains(y[None], np.bincount(y).tolist())[0], expected, atol=1e-12)


@pytest.mark.parametrize("seed", range(30))
def test_the_root_is_the_first_best_cut_in_exact_arithmetic(seed):
    def cost(labels):
        return len(labels) - Fraction(int((np.bincount(labels) ** 2).sum()), len(labels))

    rng = np.random.default_rng(seed)
    X, y = rng.integers(4, size=(12, 3)), rng.permutation(12) % 3
    cuts = [(j, t) for j in range(3) for t in np.unique(X[:, j])[:-1]]
    _, j, t = min((cost(y[X[:, j] <= t]) + cost(y[X[:, j] > t]), j, t) for j, t in cuts)
    tree = DecisionTreeClassifier(max_depth=1).fit(X, y).tree_
    assert (tree.feature[0], tree.n_node_samples[1]) == (j, (X[:, j] <= t).sum())


@pytest.mark.parametrize("criterion", CRITERIA)
def test_parity_is_solved_though_no_early_cut_gains(criterion):
    X = np.array(list(product([0, 1], repeat=5)))
    model = DecisionTreeClassifier(criterion=criterion).fit(X, X.sum(axis=1) % 2)
    assert model.score(X, X.sum(axis=1) % 2) == 1


def test_each_further_leaf_adds_one_split_to_the_same_tree():
    X, y = three_classes(0, n=60)
    full = DecisionTreeClassifier().fit(X, y).tree_
    for leaves in range(1, full.n_leaves + 1):
        tree = DecisionTreeClassifier(max_leaf_nodes=leaves).fit(X, y).tree_
        assert_array_equal(tree.counts, full.counts[: 2 * leaves - 1])


def test_a_tree_may_be_deeper_than_the_recursion_limit():
    X, y = np.arange(1500)[:, None], np.arange(1500) % 2
    model = DecisionTreeClassifier().fit(X, y)
    assert (model.get_depth(), model.score(X, y)) == (1499, 1)
    assert export_text(model, max_depth=2000).count("if ") == 1499


@pytest.mark.parametrize("start", [0, 1e-300, 1, -1, 1e9, 1.7e308, -1.7e308])
def test_adjacent_floats_are_told_apart(start):
    X = np.nextafter.accumulate([start, *[np.inf] * 5])[:, None]
    assert DecisionTreeClassifier().fit(X, [0, 1] * 3).score(X, [0, 1] * 3) == 1


def test_contradicting_duplicates_share_a_leaf():
    model = DecisionTreeClassifier().fit([[7]] * 4, [0, 1, 1, 1])
    assert model.predict_proba([[7]]).tolist() == [[0.25, 0.75]]
    assert model.feature_importances_.tolist() == [0]


def test_the_text_uses_column_names_and_keeps_the_digits_that_matter():
    model = DecisionTreeClassifier().fit(pd.DataFrame({"t": [1e9, 1e9 + 1]}), ["a", "b"])
    assert export_text(model) == "if t <= 1000000000.5:\n    a (1 of 1)\nelse:\n    b (1 of 1)"
    assert export_text(model, max_depth=0) == "a (1 of 2), split further"
    with pytest.raises(ValueError, match="feature_names"):
        export_text(model, feature_names=["a", "b"])


@pytest.mark.parametrize(("impurity", "gains"), [(gini, gini_gains), (entropy, entropy_gains)])
@pytest.mark.parametrize("classes", [2, 3, 4, 5, 300])
def test_nodes_laid_end_to_end_get_their_own_gains_however_large_a_neighbour(
    impurity, gains, classes
):
    def cost(labels):
        return len(labels) * impurity(np.bincount(labels))

    rng = np.random.default_rng(0)
    nodes = [rng.integers(classes, size=n) for n in (100_000, 2, 9, 1, 20)]
    counts = [np.bincount(y, minlength=classes).tolist() for y in nodes]
    found = gains(np.array([np.hstack(nodes), np.hstack([y[::-1] for y in nodes])]), counts)
    for row, step in zip(found[:, 99_999:], (1, -1), strict=True):
        expected = [
            cost(y) - cost(y[::step][:i]) - cost(y[::step][i:]) if i else 0
            for y in nodes[1:]
            for i in range(len(y))
        ]
        assert_allclose(row, expected, atol=1e-13)


@pytest.mark.parametrize("seed", range(30))
def test_the_tree_is_the_one_grown_a_best_leaf_at_a_time_in_exact_arithmetic(seed):
    def cost(rows):
        return len(rows) - Fraction(int((np.bincount(y[rows]) ** 2).sum()), len(rows))

    def cuts(index):
        rows = members[index]
        for j, x in enumerate(X[rows].T):
            for t in np.unique(x):
                left, right = rows[x <= t], rows[x > t]
                if cost(rows) and min(len(left), len(right)) >= min_leaf:
                    yield cost(left) + cost(right) - cost(rows), index, j, t, left, right

    rng = np.random.default_rng(seed)
    X, y = rng.integers(6, size=(40, 3)), rng.permutation(40) % rng.integers(2, 7)
    most, min_leaf = rng.integers(2, 25), rng.integers(1, 4)
    members, features = [np.arange(40)], {}
    waiting = list(cuts(0))
    while waiting and len(features) + 1 < most:
        _, index, features[index], _, *children = min(waiting)
        members += children
        waiting = [cut for cut in waiting if cut[1] != index]
        waiting += [*cuts(len(members) - 2), *cuts(len(members) - 1)]
    model = DecisionTreeClassifier(max_leaf_nodes=most, min_samples_leaf=min_leaf).fit(X, y)
    assert model.tree_.feature.tolist() == [features.get(i, -2) for i in range(len(members))]
    assert model.tree_.n_node_samples.tolist() == list(map(len, members))
    for row, leaf in enumerate(model.apply(X)):
        assert row in members[leaf]


def test_a_cut_with_a_gain_of_minus_infinity_is_never_made():
    assert best_split(np.array([[1.0, 2, 3]]), np.full((1, 2), -np.inf)) is None


def test_the_nodes_of_a_very_deep_tree_can_be_copied():
    nodes = grow(np.arange(600.0)[:, None], np.arange(600) % 2, gini_gains, Limits())
    assert max(node.depth for node in copy.deepcopy(nodes)) == 599
