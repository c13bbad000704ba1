"""The assignment to grade: one of the course's, or a private one from the instructor's own file."""

import hashlib
import importlib.util
import inspect
import pickle
import symtable
import sys
import traceback
from dataclasses import dataclass
from pathlib import Path

import nbformat

from mlcourse.exercises.bans import functions_named
from mlcourse.exercises.catalogue import Assignment, get_assignment, tasks_in
from mlcourse.exercises.definition import Task
from mlcourse.exercises.libraries import is_foreign
from mlcourse.exercises.notebooks import assignment_notebook, excused, task_cells
from mlcourse.exercises.running import run
from mlcourse.exercises.verdict import Examiner

DRAWS = 5


@dataclass(frozen=True)
class PrivateAssignment(Assignment):
    """Tasks from the file at `path`, whose docstring is the `introduction`."""

    path: Path
    introduction: str


def open_assignment(name: str) -> Assignment:
    """The course's assignment of this name, or the private one in this `.py` file."""
    if not name.endswith(".py"):
        return get_assignment(name.lower())
    path = Path(name).resolve()
    spec = importlib.util.spec_from_file_location(f"private_{path.stem}", path)
    assert spec, "a .py file has a loader"
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    source = path.read_bytes()
    try:
        exec(compile(source, path, "exec"), vars(module))  # leaves no compiled solutions about
    except Exception as error:
        raise ValueError(f"{name} did not run.\n{_last_lines(error)}") from None
    if not (tasks := tasks_in(module)):
        raise ValueError(f"{name} defines no task. Decorate each solution with @task(...).")
    for number, task in enumerate(tasks):
        _require_standing_alone(task, tasks[:number])
        _require_known_bans(task)
    return PrivateAssignment(path.stem, tasks, path, inspect.getdoc(module) or f"# {path.stem}")


def handout(assignment: Assignment, solved: bool = False) -> nbformat.NotebookNode:
    """The students' notebook. A private one has no checks, which would need its solutions."""
    if not isinstance(assignment, PrivateAssignment):
        return assignment_notebook(assignment.name, solved)
    answers = "\n".join(task.solution if solved else task.stub for task in assignment.tasks)
    cells = [
        nbformat.v4.new_markdown_cell(assignment.introduction, id="introduction"),
        nbformat.v4.new_code_cell(excused("import numpy as np", answers), id="imports"),
    ]
    for number, task in enumerate(assignment.tasks, 1):
        cells += [
            c for c in task_cells(task, number, solved) if c.metadata.mlcourse.part != "check"
        ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook: nbformat.NotebookNode = nbformat.v4.new_notebook(cells=cells)
    notebook.metadata.kernelspec = kernel
    return notebook


def examiner_for(task: Task, seed: int) -> Examiner:
    """An examiner on inputs that the solution passes, and that no seed makes the public ones."""
    for draw in range(DRAWS):
        digest = hashlib.sha256(f"{seed} {task.name} {draw}".encode()).digest()
        try:
            examiner = Examiner(task, int.from_bytes(digest[:16]))
            pickle.dumps(examiner.calls)
            verdict = examiner.verdict(run(task.reference, examiner.calls))
        except Exception as error:
            raise ValueError(
                f"The task {task.name} could not be set. Its inputs must be numbers, arrays, "
                f"strings or Formulas, and its solution and judge must run.\n{_last_lines(error)}"
            ) from None
        if verdict:
            return examiner
    raise ValueError(f"The solution of {task.name} fails its own task.\n{verdict.text}")


def _require_standing_alone(task: Task, earlier: list[Task]) -> None:
    """A solution is run without the rest of its file, when it stands in for a student's answer."""
    given: dict[str, object] = dict.fromkeys(["np", *(t.name for t in earlier)])
    exec(task.solution, given)
    scopes = symtable.symtable(task.solution, task.name, "exec").get_children()
    for scope in scopes:
        scopes += scope.get_children()
        for name in (symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global()):
            if name not in given and name in task.reference.__globals__:
                raise ValueError(
                    f"The solution of {task.name} uses {name}, which students will not have. "
                    "Define it inside the function, or import it with the task's `imports`."
                )


def _require_known_bans(task: Task) -> None:
    """A misspelt name would forbid nothing. A library that is not installed needs no ban."""
    for name in task.forbidden:
        if not is_foreign(name) or importlib.util.find_spec(name.partition(".")[0]):
            try:
                functions_named(name)
            except (ImportError, AttributeError, ValueError):
                raise ValueError(
                    f"The task {task.name} forbids {name!r}, which does not exist. Write a name as "
                    "'losses.hinge' for mlcourse, or in full for scikit-learn or SciPy."
                ) from None


def _last_lines(error: Exception) -> str:
    return "".join(traceback.format_exception(error, limit=-1)[1:]).rstrip()
