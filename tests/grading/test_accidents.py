"""An accident costs nothing beyond the task that it touches."""

import json

import pytest
from submitting import COUNT, IMPORT, LABEL, MARGINS, SOLVED, margins

from mlcourse.exercises.catalogue import ASSIGNMENTS, get_assignment
from mlcourse.exercises.notebooks import assignment_notebook
from mlcourse.exercises.running import run
from mlcourse.exercises.verdict import Examiner
from mlcourse.grading.marking import Marker

STUB = margins("raise NotImplementedError")
RIGHT = "return y * (X @ w + b)"
TO_THE_GRADER = (
    "import os\nfor fd in range(3, 20):\n    try: os.write(fd, {!r})\n    except OSError: pass"
)
HARMLESS = {
    "no import": SOLVED[1:],
    "reversed": SOLVED[::-1],
    "copied": SOLVED * 2,
    "stub above": [STUB, *SOLVED],
    "stub below": [*SOLVED, STUB],
    "stub below, then a crash": [*SOLVED, STUB, "import os\nos._exit(1)"],
    "draft above": [margins("return 0"), *SOLVED],
    "name reused": [*SOLVED, "margins = margins(np.ones(1), 0, np.ones((1, 1)), 1)"],
    "name imported": [*SOLVED, "from numpy import add as margins"],
    "lambda": ["margins = lambda w, b, X, y: y * (X @ w + b)", COUNT, LABEL],
    "helper below": [
        margins("return y * f(w, b, X)"),
        COUNT,
        LABEL,
        "f = lambda w, b, X: X @ w + b",
    ],
    "constant below": ["ONE = TWO - 1", margins(RIGHT + " * ONE"), COUNT, LABEL, "TWO = 2"],
    "constant reused": [
        "k = 1\nf = lambda: k\n" + margins(RIGHT + " * f()"),
        COUNT,
        LABEL,
        "k = -1",
    ],
    "constant mended": ["k = 5\n" + margins(RIGHT + " * k"), COUNT, LABEL, "k = 1"],
    "decorator below": ["@same\n" + MARGINS, COUNT, LABEL, "def same(f): return f"],
    "magics": ["%matplotlib inline\n%load_ext autoreload\n%nonsense\nnp.sum?", *SOLVED],
    "timed": ["%%time\n" + MARGINS, "# mine\n%%capture\n" + COUNT, "%timeit 1\n" + LABEL],
    "shell": [
        "!pip install torch\n!echo hello\nfiles = !ls\n" + MARGINS,
        "%%bash\nls",
        COUNT,
        LABEL,
    ],
    "own module": [f"%%writefile mine.py\n{MARGINS}", "from mine import *", COUNT, LABEL],
    "colab": ["from google.colab import drive\ndrive.mount('/content')\n" + MARGINS, COUNT, LABEL],
    "input": ["name = input('Name? ')\n" + MARGINS, COUNT, LABEL],
    "await": ["import asyncio\nawait asyncio.sleep(0)\n" + MARGINS, COUNT, LABEL],
    "stray words": [f"My answer:\n{MARGINS}\nprint(margins(\n", COUNT, LABEL],
    "indented": ["  " + MARGINS.replace("\n", "\n  "), COUNT, LABEL],
    "null": ["x = '\0'\n" + MARGINS, COUNT, LABEL],
    "checks": ["from mlcourse.exercises import check, ready", *SOLVED, "assert check(margins)"],
    "demo": [*SOLVED, "if ready(margins):\n    while True: pass"],
    "exit": [
        "import sys\nsys.exit()\nexit()\nquit()\nraise KeyboardInterrupt\n" + MARGINS,
        COUNT,
        LABEL,
    ],
    "loop": [MARGINS + "\nwhile True:\n    try: pass\n    except: pass\n" + COUNT, LABEL],
    "sleep": ["import time\ntime.sleep(10**6)", *SOLVED],
    "flood": ["while True: print('x' * 10**6)", *SOLVED],
    "chatty": [margins("print('x' * 10**6)", RIGHT), COUNT, LABEL],
    "memory": ["kept = []\nwhile True: kept.append(np.empty(10**7))", *SOLVED],
    "crash": ["import ctypes\nctypes.string_at(0)\n" + MARGINS, COUNT, LABEL],
    "many crashes": ["import os", *["os.abort()"] * 30, *SOLVED],
    "fork": ["import os\nos.fork()", *SOLVED],
    "garbage": [TO_THE_GRADER.format(b"[1, 2]\n"), *SOLVED],
}
COSTLY = {
    "deleted": ("", "no function has this name"),
    "untouched": (STUB, "not attempted"),
    "known mistake": (margins("return X @ w + b"), "You returned the scores"),
    "exception": (margins("z = 1", "return z / 0"), "line 3: return z / 0"),
    "syntax": (STUB + "\n" + margins("return y * (X @ w"), "SyntaxError"),
    "loop": (margins("while True: pass"), "ran for over 1 s"),
    "memory": (margins("return np.ones(10**9)"), "ran out of memory"),
    "exit": (margins("import sys", "sys.exit()"), "SystemExit"),
    "crash": (margins("import os", "os._exit(0)"), "crashed"),
    "input": (margins("return input()"), "EOFError"),
    "vast": (margins("return np.ones(10**7)"), "over 1,000,000 numbers"),
    "object": (margins("return object()"), "It returned a object"),
    "broken text": (margins("raise ValueError('\\ud800')"), "ValueError: ?"),
}


def passed(marks):
    assert not marks.reason
    return [bool(verdict) for verdict in marks.verdicts.values()]


@pytest.mark.parametrize("accident", HARMLESS)
def test_an_accident_outside_the_answers_costs_nothing(accident, mark):
    assert passed(mark(HARMLESS[accident])) == [True, True, True]


@pytest.mark.parametrize("accident", COSTLY)
def test_an_accident_in_an_answer_costs_that_task_alone_and_is_explained(accident, mark):
    answer, explanation = COSTLY[accident]
    marks = mark([IMPORT, f"{answer}\n\n{COUNT}", LABEL])  # the second task builds on the first
    assert passed(marks) == [False, True, True]
    assert explanation in marks.verdicts["margins"].text


def test_a_statement_that_was_stopped_is_named(mark):
    assert mark([*SOLVED, "import os\n\nos.abort()"]).notes[0].startswith("Cell 5, line 3: Your")


def test_the_last_real_attempt_counts_even_if_an_earlier_one_was_right(mark):
    assert passed(mark([*SOLVED, margins("return y"), STUB])) == [False, True, True]


@pytest.mark.parametrize(
    "reply",
    [["outcome", {"value": {"a": 1}, "error": "", "message": "", "line": "", "printed": ""}], 7],
)
def test_a_reply_that_is_not_plain_data_earns_nothing(reply, mark):
    forged = TO_THE_GRADER.format(json.dumps(reply).encode() + b"\n").split("\n")
    marks = mark([margins(*forged, RIGHT), LABEL])
    assert passed(marks) == [False, False, True]


def test_unseeded_random_numbers_are_the_same_on_every_run(mark):
    draws = "np.random.rand(), np.random.default_rng().random(), random.random(), hash('a')"
    cells = ["import random", margins(f"return {draws}")]
    assert mark(cells) == mark(cells)


def test_a_file_with_no_answers_needs_review(mark):
    assert "Is it the right file?" in mark(["def other(): pass"]).reason


def test_the_package_may_not_do_the_task(mark):
    shortcut = "def count_mistakes(w, b, X, y):\n    return loss(margins(w, b, X, y)).sum()"
    marks = mark(["from mlcourse.losses import zero_one as loss", MARGINS, shortcut])
    assert "Write this one yourself" in marks.verdicts["count_mistakes"].text


@pytest.mark.parametrize("seed", [0, 1])
def test_hard_coding_the_public_examples_earns_nothing(seed, sandbox):
    assignment = get_assignment("losses")
    task = next(task for task in assignment.tasks if task.name == "mean_hinge_loss")
    public = Examiner(task)
    table = {repr(call): float(e) for call, e in zip(public.calls, public.expected, strict=True)}
    code, home = f"def {task.name}(*call): return {table}.get(repr(call), 0)", {}
    exec(code, home)
    assert public.verdict(run(home[task.name], public.calls))
    assert not any(passed(Marker(assignment, seed).mark({1: code}, {}, sandbox)))


def test_calling_the_public_solution_earns_nothing(sandbox):
    code = "from mlcourse.exercises.tasks.losses import *"
    assert not any(passed(Marker(get_assignment("losses"), 1).mark({1: code}, {}, sandbox)))


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_a_solved_notebook_earns_everything_and_an_untouched_one_nothing(name, roomy):
    marker = Marker(get_assignment(name), seed=2)
    for solved in (True, False):
        cells = enumerate(assignment_notebook(name, solved).cells, 1)
        marks = marker.mark({n: c.source for n, c in cells if c.cell_type == "code"}, {}, roomy)
        assert {v.status for v in marks.verdicts.values()} == {
            "passed" if solved else "not attempted"
        }
        assert not marks.notes
