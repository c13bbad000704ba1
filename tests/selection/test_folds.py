import numpy as np
import pytest
from sklearn import model_selection

from mlcourse import GaussianNB, KFold, StratifiedKFold


def listed(splitter, y):
    return [(train.tolist(), test.tolist()) for train, test in splitter.split(y, y)]


@pytest.mark.parametrize("kind", [KFold, StratifiedKFold])
@pytest.mark.parametrize("k", [2, 3, 7])
def test_unshuffled_folds_are_scikit_learns(kind, k):
    y = np.random.default_rng(k).choice(list("cab"), 61)
    assert listed(kind(k), y) == listed(getattr(model_selection, kind.__name__)(k), y)


@pytest.mark.parametrize("seed", range(5))
def test_shuffled_folds_use_each_row_once_and_keep_each_share(seed):
    y = np.repeat([0, 1, 2], [31, 13, 7])
    splitter = StratifiedKFold(shuffle=True, random_state=seed)
    folds = listed(splitter, y)
    assert folds == listed(splitter, y) != listed(StratifiedKFold(), y)
    assert sorted(row for _, test in folds for row in test) == list(range(51))
    assert np.ptp([np.bincount(y[test]) for _, test in folds], axis=0).max() == 1


@pytest.mark.parametrize("kind", [KFold, StratifiedKFold])
def test_a_splitter_counts_its_folds_so_that_scikit_learn_can_use_it(kind):
    X, y = np.arange(24.0)[:, None], np.tile([0, 1], 12)
    assert kind().get_n_splits() == 5
    assert kind(4).get_n_splits(X, y) == len(listed(kind(4), y)) == 4
    assert model_selection.GridSearchCV(GaussianNB(), {}, cv=kind(4)).fit(X, y).n_splits_ == 4


def test_impossible_or_uneven_folds_are_explained():
    with pytest.raises(ValueError, match="shuffle=True"):
        KFold(random_state=0)
    with pytest.raises(ValueError, match="too few for 5 folds"):
        listed(KFold(), [0, 1])
    with pytest.raises(ValueError, match="use KFold"):
        listed(StratifiedKFold(), [0, 1] * 3)
    with pytest.warns(UserWarning, match="Class 1 has only 2"):
        listed(StratifiedKFold(), [0] * 9 + [1] * 2)
