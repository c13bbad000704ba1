"""The grader tells a student what `check` does."""

import pytest
from submitting import QUIZ

from mlcourse.exercises.catalogue import find_task
from mlcourse.grading.assignments import open_assignment
from mlcourse.grading.marking import Marker


def graded(name, cells, box):
    marker = Marker(find_task(name)[0], seed=1)
    return marker.mark(dict(enumerate(cells, 1)), {}, box).verdicts


def test_a_library_may_be_compared_with_but_may_not_do_the_task(roomy):
    cells = [
        find_task("mean_hinge_loss")[1].solution,
        "from sklearn.metrics import hinge_loss\nprint(hinge_loss([1, -1], [2, 3]))",
        "from scipy.special import log_expit as f",
        "def mean_logistic_loss(w, b, X, y):\n    return -f(y * (X @ w + b)).mean()",
        "def classify_by_descent(X, y, X_new):\n    from sklearn.naive_bayes import GaussianNB\n"
        "    return GaussianNB().fit(X, y).predict(X_new)",
    ]
    verdicts = graded("mean_hinge_loss", cells, roomy)
    assert verdicts["mean_hinge_loss"]
    assert "yourself: scipy.special.log_expit" in verdicts["mean_logistic_loss"].text
    assert "yourself: sklearn.naive_bayes.GaussianNB" in verdicts["classify_by_descent"].text


@pytest.mark.parametrize("name", ["losses.zero_on", "scipy.linalg.lstq"])
def test_a_misspelt_ban_is_refused_before_any_grading(name, tmp_path):
    (tmp_path / "quiz.py").write_text(
        QUIZ.read_text("utf-8").replace("losses.zero_one", name), "utf-8"
    )
    with pytest.raises(ValueError, match=f"count_mistakes forbids '{name}'"):
        open_assignment(str(tmp_path / "quiz.py"))
