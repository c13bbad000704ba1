"""The commands, from a folder of files to grades, feedback and an autograder."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

import pytest
from submitting import COUNT, LABEL, MARGINS, QUIZ, SOLVED, grade, hand_in, margins, page

from mlcourse.cli import main
from mlcourse.grading.gradescope import DEPENDENCIES
from mlcourse.grading.marking import Marker

SCORES = [margins("return X @ w + b"), COUNT, LABEL]
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def graded(sandbox, tmp_path_factory):
    """A small class, graded once. Each test gets a copy."""
    root = tmp_path_factory.mktemp("class")
    files = {
        "김 민준.ipynb": SCORES,
        "lee.py": "\n".join(SCORES),
        "cut.ipynb": '{"cells": [',
        "essay.pdf": "",
        "=1+1.ipynb": SOLVED,
        f"{MARKUP}.ipynb": [margins(f"raise ValueError({MARKUP!r})")],
        "doe_LATE_12_900_hw.ipynb": ["from mine import margins", COUNT, LABEL],
        "doe_LATE_12_899_mine.py": MARGINS,
    }
    folder = hand_in(root / "in", files)
    main(["assignment", str(QUIZ), "--out", str(folder / "blank.ipynb")])
    main(["assignment", str(QUIZ), "--solved", "--out", str(folder / "solved.ipynb")])
    return root, grade(folder, root / "out", "--jobs", 2)


@pytest.fixture
def copy(graded, tmp_path):
    shutil.copytree(graded[0], tmp_path, dirs_exist_ok=True)
    return tmp_path / "in", tmp_path / "out"


def test_a_new_folder_of_grades_is_hidden_from_git_and_a_used_one_is_left_alone(graded, tmp_path):
    root, _ = graded
    assert (root / "out" / ".gitignore").read_text() == "*\n"
    used = hand_in(tmp_path / "used", {"notes.py": ""})
    grade(hand_in(tmp_path / "in", {"lee.ipynb": SCORES}), used)
    assert not (used / ".gitignore").exists()


def test_everyone_gets_a_row_and_a_page_and_nobody_a_silent_zero(graded):
    root, rows = graded
    assert {student: (row["score"], row["status"]) for student, row in rows.items()} == {
        "solved": ("4", "graded"),
        "blank": ("0", "graded"),
        "김 민준": ("3", "graded"),
        "lee": ("3", "graded"),
        "doe_12": ("4", "graded"),
        "'=1+1": ("4", "graded"),
        MARKUP: ("0", "graded"),
        "cut": ("", "needs review"),
        "essay": ("", "needs review"),
    }
    assert ",".join(rows["lee"]).startswith("student,score,max_score,status,margins,count_mistakes")
    assert (rows["doe_12"]["late"], rows["lee"]["late"]) == ("late", "")
    assert "damaged" in rows["cut"]["note"]
    assert len(list((root / "out" / "feedback").iterdir())) == len(rows)


def test_pages_name_the_mistakes_and_hold_no_markup_of_a_student_s(graded):
    out = graded[0] / "out"
    assert "You returned the scores" in page(out, "김 민준")
    summary = (out / "summary.html").read_text("utf-8")
    assert summary.index("You returned the scores") < summary.index("It raised ValueError")
    assert not [path for path in out.rglob("*.html") if "<img" in path.read_text("utf-8")]


def test_a_private_handout_holds_no_solution(graded):
    handout = (graded[0] / "in" / "blank.ipynb").read_text("utf-8")
    assert "def margins(w, b, X, y)" in handout
    assert "X @ w" not in handout


def test_a_fresh_run_with_the_kept_seed_gives_the_same_feedback(copy, graded):
    folder, out = copy
    shutil.rmtree(out / "results")
    assert grade(folder, out) == graded[1]
    assert page(out, "lee") == page(graded[0] / "out", "lee")


def test_points_and_overrides_survive_a_re_run_that_runs_no_code(copy, monkeypatch):
    folder, out = copy
    monkeypatch.setattr(Marker, "mark", None)
    rows = "cut;;2,5;Marked by hand.\nlee;margins;0,5;\n'=1+1;;1;\n"
    (out / "overrides.csv").write_text("student;task;score;comment\n" + rows)
    first = grade(folder, out, "--points", "margins=3", "label_points=0")
    assert grade(folder, out) == first
    found = [(first[s]["score"], first[s]["status"]) for s in ("cut", "lee", "'=1+1", "solved")]
    assert found == [
        ("2.5", "overridden"),
        ("2.5", "overridden"),
        ("1", "overridden"),
        ("5", "graded"),
    ]
    assert "Marked by hand." in page(out, "cut")


def test_a_changed_file_is_graded_again_and_edits_to_the_grades_are_kept(copy):
    folder, out = copy
    hand_in(folder, {"lee.py": "\n".join(SOLVED)})
    (out / "grades.csv").write_text("my edits")
    assert grade(folder, out)["lee"]["score"] == "4"
    assert [path.read_text() for path in out.glob("grades-edited-*")] == ["my edits"]


def test_an_interrupted_run_keeps_its_finished_results(sandbox, tmp_path, monkeypatch):
    folder = hand_in(tmp_path / "in", {"a.ipynb": SOLVED, "b.ipynb": SCORES})
    real, calls = Marker.mark, []

    def mark(*arguments):
        calls.append(1)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(Marker, "mark", mark)
    with pytest.raises(SystemExit, match="130"):
        grade(folder, folder / "out")
    assert [row["score"] for row in grade(folder, folder / "out").values()] == ["4", "3"]
    assert len(calls) == 3


@pytest.mark.parametrize(
    ("options", "overrides", "message"),
    [
        (["--points", "margin=1"], "", "The tasks are: margins"),
        (["--points", "margins=nan"], "", "0 or more"),
        (["--time-limit", "0"], "", "above 0"),
        (["--column", "Quiz"], "", "needs --gradebook"),
        ([], "leee,,1,", "Line 2 names 'leee', who has no submission. Did you mean lee"),
        ([], "lee,margin,1,", "The tasks are"),
        ([], "lee,,,", "needs a score"),
        ([], "lee,,1,\nlee,,2,", "Line 3 overrides the same score"),
    ],
)
def test_a_slip_of_the_instructor_s_is_refused_with_its_mend(options, overrides, message, tmp_path):
    files = {"in/lee.py": "", "out/overrides.csv": "student,task,score,comment\n" + overrides}
    hand_in(tmp_path, files)
    with pytest.raises(SystemExit, match=message):
        grade(tmp_path / "in", tmp_path / "out", *options)


def test_one_folder_is_not_used_for_two_assignments(copy):
    with pytest.raises(SystemExit, match="belongs to quiz"):
        grade(*copy, name="losses")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("import numpy as np", "import numpy as", "did not run"),
        (">= 0.9", ">= 2", "fails its own task"),
        ("Case(np.array([1.0]), 0.0", "Case(np.array([1.0]), lambda: 0", "could not be set"),
        ("np.sign(X_new @ (y @ X))", "np.sign(scores(y @ X, 0, X_new, y))", "uses scores"),
    ],
)
def test_a_faulty_private_assignment_is_refused(old, new, message, tmp_path):
    hand_in(tmp_path, {"quiz.py": QUIZ.read_text("utf-8").replace(old, new)})
    with pytest.raises(SystemExit, match=message):
        main(["gradescope", str(tmp_path / "quiz.py"), "--out", str(tmp_path / "a.zip")])


def test_the_autograder_installs_every_dependency():
    declared = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    assert {requirement.partition(">")[0] for requirement in declared} == set(DEPENDENCIES)


@pytest.mark.skipif(sys.platform != "linux" or os.getuid() != 0, reason="Gradescope runs as root")
def test_the_autograder_grades_as_a_user_who_cannot_reach_the_seed_or_the_results(tmp_path):
    main(["gradescope", str(QUIZ), "--points", "margins=5", "--out", str(tmp_path / "a.zip")])
    with tempfile.TemporaryDirectory() as name, zipfile.ZipFile(tmp_path / "a.zip") as archive:
        root, library = Path(name, "autograder"), Path(name, "library")
        root.parent.chmod(0o755)
        archive.extractall(root / "source")
        shutil.copytree(root / "source" / "mlcourse", library / "mlcourse")
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o111
            subprocess.run(["bash", "-n", root / "source" / script], check=True)

        def results():
            command = [sys.executable, "-m", "mlcourse.grading.gradescope", root]
            subprocess.run(command, cwd=library, check=True)
            return json.loads((root / "results" / "results.json").read_bytes())

        hand_in(root / "submission", {"hw.ipynb": "{"})
        assert results()["output"].startswith("NEEDS REVIEW")
        looks = [f"open('{root}/source/settings.json')", f"open('{root}/source/private/quiz.py')"]
        looks += [f"open('{root}/results/results.json', 'w')"]
        hand_in(root / "submission", {"hw.ipynb": [*looks, MARGINS, COUNT]})
        found = results()
    assert found["output"].count("PermissionError") == 3
    assert [(test["score"], test["max_score"]) for test in found["tests"]] == [
        (5, 5),
        (2, 2),
        (0, 1),
    ]
