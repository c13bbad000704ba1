"""Switching off the functions that would do a task for the student.

A function's own code is swapped, so every alias of it is switched off too. This stops shortcuts,
not copying.
"""

import inspect
import pkgutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from mlcourse.exercises.libraries import around_imports, foreign_names, if_loaded, is_foreign

#: The methods by which one of scikit-learn's models does its work.
TRAINING = ("fit", "partial_fit")


class WriteItYourself(BaseException):
    """A forbidden function was called. Not an Exception, so that `except Exception` lets it by."""


def functions_named(name: str) -> list[FunctionType]:
    """The functions behind a name in `mlcourse`: itself, or the methods that its class defines.

    A name in scikit-learn or SciPy is imported, and a class there stands for its training.
    """
    if is_foreign(name):
        return _foreign_functions(pkgutil.resolve_name(name))
    found: Any = pkgutil.resolve_name(f"mlcourse.{name}")
    if inspect.isroutine(found):
        return _bare([found])
    methods = _bare(vars(found if inspect.isclass(found) else type(found)).values())
    # Some are borrowed and in use elsewhere, as every dataclass's __replace__ is from Python 3.13.
    return [method for method in methods if str(method.__module__).startswith("mlcourse.")]


@contextmanager
def banned(
    names: Sequence[str], also: Iterable[Any] = (), home: dict[str, Any] | None = None
) -> Iterator[None]:
    """Make the named functions, and those in `also`, raise `WriteItYourself` for a while.

    So do their equivalents in scikit-learn and SciPy. `home` is the namespace of the answer.
    """
    own = [name for name in names if not is_foreign(name)]
    labels = {f: f"mlcourse.{name}" for name in own for f in functions_named(name)}
    labels |= dict.fromkeys(also, "the solution")
    with _refusing(labels), _libraries_banned(foreign_names(names), home or {}):
        yield


@contextmanager
def _libraries_banned(names: Sequence[str], home: dict[str, Any]) -> Iterator[None]:
    """Ban what is loaded. An import may need it and adds to it, so there the ban starts afresh."""

    def impose() -> None:
        labels: dict[FunctionType, str] = {}
        for name in names:
            if isinstance(found := if_loaded(name), np.ufunc):
                found = bans.enter_context(_wrapped(name, found, home))
            labels |= dict.fromkeys(_foreign_functions(found), name)
        bans.enter_context(_refusing(labels))

    @contextmanager
    def lifted() -> Iterator[None]:
        bans.close()
        try:
            yield
        finally:
            impose()

    with ExitStack() as bans, around_imports(lifted):
        impose()
        yield


@contextmanager
def _wrapped(name: str, compiled: np.ufunc, home: dict[str, Any]) -> Iterator[Any]:
    """A compiled function has no code to swap, so one that has takes over its names."""

    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        return compiled(*arguments, **keywords)

    def rebind(old: Any, new: Any) -> None:
        for namespace in (vars(if_loaded(name.rpartition(".")[0])), home):
            namespace.update({key: new for key, value in namespace.items() if value is old})

    rebind(compiled, wrapper)
    try:
        yield wrapper
    finally:
        rebind(wrapper, compiled)


def _foreign_functions(found: Any) -> list[FunctionType]:
    """A function, or what trains a class and the library's subclasses of it, but no student's."""
    if not inspect.isclass(found):
        return _bare([found])
    family = [found]
    for model in family:
        family += [child for child in model.__subclasses__() if is_foreign(child.__module__)]
    return _bare(getattr(model, method, None) for model in family for method in TRAINING)


def _bare(members: Iterable[Any]) -> list[FunctionType]:
    bare = (inspect.unwrap(getattr(member, "__func__", member)) for member in members)
    return [function for function in bare if isinstance(function, FunctionType)]


@contextmanager
def _refusing(labels: dict[FunctionType, str]) -> Iterator[None]:
    originals = {function: function.__code__ for function in labels}
    try:
        for function, label in labels.items():
            function.__code__ = _refusal(label, function.__code__.co_freevars)
        yield
    finally:
        for function, code in originals.items():
            function.__code__ = code


@cache
def _refusal(label: str, free: tuple[str, ...]) -> CodeType:
    """Code that raises. To be swapped in, it needs as many free variables as the original."""
    source = f"""
def outer({", ".join(free)}):
    def refuse(*arguments, **keywords):
        from {__name__} import WriteItYourself, _culprit
        [{", ".join(free)}]
        raise WriteItYourself(_culprit({label!r}, arguments))
    return refuse.__code__
"""
    namespace: dict[str, Any] = {}
    exec(source, namespace)
    code: CodeType = namespace["outer"](*free)
    return code


def _culprit(label: str, arguments: tuple[Any, ...]) -> str:
    """The name to blame. A library's models share their methods, so there the model gives it."""
    named = if_loaded(label) if is_foreign(label) else None
    if not (inspect.isclass(named) and arguments):
        return label
    models = (c for c in type(arguments[0]).__mro__ if is_foreign(c.__module__))
    model = next(models, named)
    return f"{model.__module__.partition('._')[0]}.{model.__name__}"
