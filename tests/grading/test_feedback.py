"""The grader tells a student what `check` does."""

import subprocess
import sys

import nbformat
import pytest
from submitting import MARGINS, QUIZ

from mlcourse.exercises.catalogue import find_task
from mlcourse.exercises.checking import examine_source
from mlcourse.grading.assignments import handout, open_assignment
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


HINGE = "def mean_hinge_loss(w, b, X, y):\n    "
LOGISTIC = find_task("mean_logistic_loss")[1].stub


@pytest.mark.parametrize(
    ("name", "code", "advice"),
    [
        ("mean_hinge_loss", "def mean_hinge_loss(X, y, w, b): return -1", "Keep them as they were"),
        ("mean_hinge_loss", f"m = np.ones(3)\n{HINGE}return m.sum()", "reads m from outside"),
        ("mean_hinge_loss", f"{HINGE}m = 1\n    raise NotImplementedError", "Delete the line"),
        ("mean_logistic_loss", LOGISTIC.replace("log(1 + ", "log1p("), "The bug is elsewhere"),
        (
            "mean_hinge_loss",
            f"{HINGE}X *= y[:, None]\n    return np.maximum(0, 1 - X @ w - y * b).mean()",
            "changes its caller's X",
        ),
    ],
    ids=["parameters", "outside array", "unfinished", "bug missed", "overwritten"],
)
@pytest.mark.parametrize("keeps_stub", [False, True])
def test_advice_on_the_code_is_the_same_as_in_check(name, code, advice, keeps_stub, sandbox):
    assignment, task = find_task(name)
    checked = examine_source(code, assignment, task)
    marked = graded(name, [task.stub] * keeps_stub + [code], sandbox)[name]
    assert marked.status == checked.status
    assert advice in " ".join(checked.text.split())
    assert marked.text.split("\n")[1:3] == checked.text.split("\n")[1:3]


def test_a_private_task_gets_advice_on_the_code_too(mark):
    marks = mark([MARGINS.replace("w, b, X, y", "X, y, w, b")])
    assert "Keep them as they were: (w, b, X, y)" in marks.verdicts["margins"].text


@pytest.mark.parametrize(
    "imports", ["import math", "from math import (\n    comb,\n    floor,\n)\nfrom os import sep"]
)
def test_an_import_that_the_stub_does_not_use_yet_is_not_reported_by_ruff(imports, tmp_path):
    quiz = open_assignment(str(QUIZ))
    quiz.tasks[0].imports = imports
    nbformat.write(handout(quiz), tmp_path / "quiz.ipynb")
    ruff = [
        sys.executable,
        "-m",
        "ruff",
        "check",
        "--isolated",
        "--no-cache",
        "--select=F401,RUF100",
    ]
    ruff += ["--output-format=concise", tmp_path / "quiz.ipynb"]
    report = subprocess.run(ruff, capture_output=True, text=True, check=False)
    assert report.returncode == 0, report.stdout + report.stderr
