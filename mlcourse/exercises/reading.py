"""Slips that show in how a function is written, and not in what it returns."""

import ast
import dis
import inspect
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from mlcourse.exercises.definition import Function, Task
from mlcourse.exercises.running import globals_of
from mlcourse.exercises.verdict import Verdict


@dataclass(frozen=True)
class Reading:
    """What an answer's code shows, as plain data that a grader can be sent."""

    advice: str = ""
    edited: bool = False


def read(function: Function, stub: str) -> Reading:
    """Compare an answer with its starting code, which is all that a student's process has."""
    advice = changed_parameters(function, stub) or outside_arrays(function)
    return Reading(advice, was_edited(function, stub))


def with_reading(verdict: Verdict, reading: Reading, task: Task) -> Verdict:
    """A failure, with what the function's own code shows about its cause."""
    heading, *rest = verdict.text.split("\n")
    if verdict.status != "not attempted":
        advice = reading.advice
    elif not reading.edited:
        advice = ""
    elif task.buggy:
        heading = f"✗ {task.name} is still wrong."
        advice = "You have changed the code, but it behaves as it did. The bug is elsewhere."
    else:
        heading = f"○ {task.name} is not finished."
        advice = "Delete the line `raise NotImplementedError`, and end with a `return`."
    return replace(verdict, text="\n".join([heading, *textwrap.wrap(advice, 76), *rest]))


def borrowed(function: Function) -> dict[str, Any]:
    """What a function takes from the notebook around it, itself or through helpers there."""
    found: dict[str, Any] = {}
    home, waiting = globals_of(function), [function]
    while waiting:
        helper = waiting.pop()
        if isinstance(helper, FunctionType) and helper.__globals__ is home:
            names = _global_names(helper.__code__)
            new = {name: home[name] for name in names if name in home and name not in found}
            found |= new
            waiting += new.values()
    return found


def _global_names(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _global_names(instruction.argval)


def changed_parameters(function: Function, stub: str) -> str:
    """Advice, if parameters have been added, dropped or moved. Renaming them does no harm."""
    definition = ast.parse(stub).body[-1]
    assert isinstance(definition, ast.FunctionDef), "a stub ends with its function"
    wanted = [parameter.arg for parameter in definition.args.posonlyargs + definition.args.args]
    advice = f"The parameters have changed. Keep them as they were: ({', '.join(wanted)})."
    try:
        given = inspect.signature(function).bind(*wanted).arguments
    except ValueError:  # a compiled function, whose parameters are not to be had
        return ""
    except TypeError:
        return advice
    return advice if any(name in wanted and name != got for name, got in given.items()) else ""


def outside_arrays(function: Function) -> str:
    """Advice, if a function reads arrays that were left in the notebook by other cells."""
    names = [name for name, value in borrowed(function).items() if isinstance(value, np.ndarray)]
    advice = (
        f"Your code reads {', '.join(names)} from outside the function. The check brings inputs "
        "of its own, so work from the parameters."
    )
    return advice if names else ""


def was_edited(function: Function, stub: str) -> bool:
    """Whether a function's statements are known to differ from the starting code's."""
    try:
        return _statements(textwrap.dedent(inspect.getsource(function))) != _statements(stub)
    except (OSError, TypeError, SyntaxError):  # its source is not to be had
        return False


def _statements(source: str) -> list[str]:
    """The body of the last definition in the source, without its docstring."""
    definition = ast.parse(source).body[-1]
    if not isinstance(definition, ast.FunctionDef):
        return []
    return [ast.dump(node) for node in definition.body[bool(ast.get_docstring(definition)) :]]
