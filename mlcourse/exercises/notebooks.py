"""Assignment notebooks. Their story is written in the notebook, and their tasks are filled in.

A cell whose metadata has `{"mlcourse": {"task": NAME, "part": PART}}` belongs to a task, and its
text comes from that task's definition. The parts are "statement", "answer" and "check".
"""

import ast
from importlib.resources import files

import nbformat

from mlcourse.exercises.boxes import folded_hints
from mlcourse.exercises.catalogue import Assignment, get_assignment
from mlcourse.exercises.definition import Task


def task_cells(task: Task, number: int, solved: bool = False) -> list[nbformat.NotebookNode]:
    """The statement with its hints, the stub or the solution, and the check."""
    statement = f"**Task {number}. {task.title}.** {task.statement}\n\n{folded_hints(task)}"
    cells = {
        "statement": nbformat.v4.new_markdown_cell(statement),
        "answer": nbformat.v4.new_code_cell(excused(task.solution if solved else task.stub)),
        "check": nbformat.v4.new_code_cell(f"check({task.name})"),
    }
    for part, cell in cells.items():
        cell.id = f"{task.name}-{part}"
        cell.metadata["mlcourse"] = {"task": task.name, "part": part}
    return list(cells.values())


def excused(code: str, below: str = "") -> str:
    """Code with a mark on each import that neither it nor the code `below` uses yet.

    A linter would otherwise report, or remove, what the student is about to need.

    >>> excused("import math"), excused("import math", "math.pi")
    ('import math  # noqa: F401', 'import math')
    """
    tree, lines = ast.parse(code), code.split("\n")
    nodes = [*ast.walk(tree), *ast.walk(ast.parse(below))]
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = {alias.asname or alias.name.partition(".")[0] for alias in node.names}
            if names - used - {"*"} and "# noqa" not in lines[node.lineno - 1]:
                lines[node.lineno - 1] += "  # noqa: F401"
    return "\n".join(lines)


def fill_tasks(
    notebook: nbformat.NotebookNode, assignment: Assignment, solved: bool = False
) -> None:
    """Write each task's three cells afresh, at the first cell that names it."""
    numbered = {task.name: (task, number) for number, task in enumerate(assignment.tasks, 1)}
    cells, left = [], dict(numbered)
    for cell in notebook.cells:
        name = cell.metadata.get("mlcourse", {}).get("task")
        if name is None:
            cells.append(cell)
        elif name not in numbered:
            raise ValueError(f"A cell names the task {name!r}, which {assignment.name} lacks.")
        elif name in left:
            cells += task_cells(*left.pop(name), solved)
    if left:
        raise ValueError(f"The notebook has no cell for these tasks: {', '.join(left)}.")
    notebook.cells = cells


def assignment_notebook(name: str, solved: bool = False) -> nbformat.NotebookNode:
    """One of the course's assignments, with no outputs, ready to be done or with its solutions."""
    assignment = get_assignment(name)
    text = (files("mlcourse.book") / "assignments" / f"{name}.ipynb").read_text(encoding="utf-8")
    notebook: nbformat.NotebookNode = nbformat.reads(text, as_version=4)
    fill_tasks(notebook, assignment, solved)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return notebook
