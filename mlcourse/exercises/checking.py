"""Checking an answer: a function in a notebook, or the text of an editor on a page."""

import json
import linecache
from typing import Any

import numpy as np

from mlcourse.exercises.bans import banned
from mlcourse.exercises.catalogue import Assignment, find_task
from mlcourse.exercises.definition import Function, Task
from mlcourse.exercises.reading import borrowed, read, with_reading
from mlcourse.exercises.running import Outcome, attempt, globals_of, own_line, run, standing_in
from mlcourse.exercises.verdict import Examiner, Verdict, describe_error

EDITOR = "<your answer>"
UNCHANGED = "Nothing has changed since the last check. After an edit, run the function's cell."

#: The function that `check` last saw for each task, and how it fared.
_last_checked: dict[Task, tuple[Function, Verdict]] = {}


class _Interrupt(KeyboardInterrupt):
    """An interrupt that has been explained, so a notebook need not show the check's own code."""

    def _render_traceback_(self) -> list[str]:
        return ["KeyboardInterrupt"]


def check(function: Function, name: str | None = None) -> Verdict:
    """Try your answer to the task of the same name, and print how it did.

    >>> def mean_hinge_loss(w, b, X, y):
    ...     return np.maximum(0, 1 - y * (X @ w + b)).sum()
    >>> verdict = check(mean_hinge_loss)  # doctest: +ELLIPSIS
    ✗ mean_hinge_loss is wrong on ... inputs.
    You summed over the examples; this loss is a mean.
    ...
    """
    assignment, task = find_task(name or _name_of(function))
    verdict = _examine_in_notebook(function, assignment, task)
    print(verdict.text)
    if not verdict and _last_checked.get(task) == (function, verdict):
        print(f"\n{UNCHANGED}")
    _last_checked[task] = function, verdict
    return verdict


def ready(*functions: Function) -> bool:
    """Whether these answers pass, with any earlier ones that they call. If not, it says which."""
    answers, left = [(_name_of(function), function) for function in functions], []
    for name, function in answers:
        assignment, task = find_task(name)
        if not _examine_in_notebook(function, assignment, task):
            left.append(name)
            continue
        # A check stands the solutions in for earlier tasks, but the cell will run the student's.
        used, known = borrowed(function), dict(answers)
        earlier = (t.name for t in assignment.before(task))
        answers += [(n, used[n]) for n in earlier if n in used and n not in known]
    if left:
        print(f"This cell runs your own code. First finish: {', '.join(left)}.")
    return not left


def examine(function: Function, assignment: Assignment, task: Task, seed: int = 0) -> Verdict:
    """Judge a function, with the task's shortcuts switched off and earlier tasks put right."""
    examiner = Examiner(task, seed)
    helpers = {earlier.name: earlier.reference for earlier in assignment.before(task)}
    home = globals_of(function)
    with standing_in(home, helpers), banned(task.forbidden, [task.reference], home):
        outcomes = run(function, examiner.calls)
    verdict = examiner.verdict(outcomes)
    return verdict if verdict else with_reading(verdict, read(function, task.stub), task)


def examine_source(code: str, assignment: Assignment, task: Task, seed: int = 0) -> Verdict:
    """Judge the text of an answer, run where NumPy and the earlier tasks are already defined."""
    home: dict[str, Any] = {"__name__": "__main__", "np": np, "check": lambda *arguments: None}
    home |= {earlier.name: earlier.reference for earlier in assignment.before(task)}
    linecache.cache[EDITOR] = len(code), None, code.splitlines(keepends=True), EDITOR
    loading = attempt(lambda: exec(compile(code, EDITOR, "exec"), home), home)
    if loading.error:
        verdict = Verdict("error", f"✗ Your code did not run.\n{describe_error(loading)}")
    elif not callable(home.get(task.name)):
        verdict = Verdict("error", f"✗ There is no function called {task.name}. Keep that name.")
    else:
        verdict = examine(home[task.name], assignment, task, seed)
    return _with_printout(verdict, loading)


def answer(request: str) -> bytes:
    """The verdict, as JSON, on a page's request, which gives a `task`'s name and the `code`."""
    asked = json.loads(request)
    return json.dumps(vars(examine_source(asked["code"], *find_task(asked["task"])))).encode()


def _examine_in_notebook(function: Function, assignment: Assignment, task: Task) -> Verdict:
    """An interrupt still stops the notebook, but shows the student's line in place of ours."""
    try:
        return examine(function, assignment, task)
    except KeyboardInterrupt as interrupt:
        line, _ = own_line(interrupt, globals_of(function))
    place = f" at\n    {line}" if line else "."
    print(f"✗ {task.name} was stopped{place}")
    print("If a loop never ends, look at what should change in each turn.")
    raise _Interrupt


def _with_printout(verdict: Verdict, loading: Outcome) -> Verdict:
    """What the code printed outside its function goes first, as it would in a notebook."""
    text = f"{loading.printed.rstrip()}\n\n{verdict.text}" if loading.printed else verdict.text
    return Verdict(verdict.status, text, verdict.mistake)


def _name_of(function: Any) -> str:
    if not callable(function):
        raise TypeError(
            f"check needs the function itself, but got a {type(function).__name__}. "
            "Write check(my_function), with no brackets after its name."
        )
    name = getattr(function, "__name__", "")
    bound_to = (key for key, value in globals_of(function).items() if value is function)
    return name if name.isidentifier() else next((key for key in bound_to if key[0] != "_"), name)
