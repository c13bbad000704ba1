"""Calling a student's function, and recording what happened as plain data."""

import inspect
import io
import linecache
import textwrap
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field, replace
from typing import Any

from mlcourse.exercises.advice import advise
from mlcourse.exercises.arguments import overwritten, private_copy
from mlcourse.exercises.bans import WriteItYourself
from mlcourse.exercises.values import Unusable, plain

MOST_PRINTED = 1_000


@dataclass(frozen=True)
class Outcome:
    """What one call did: its plain `value`, or else the kind of `error` with its `message`.

    `line` is the student's own line at which it failed, with any advice under it, and `printed` is
    the start of its output. `changed` has the positions of the arguments that it overwrote.
    """

    value: Any = None
    error: str = ""
    message: str = ""
    line: str = ""
    printed: str = ""
    changed: list[int] = field(default_factory=list)


class Printout(io.StringIO):
    """Keeps the start of what is written to it, and drops the rest."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)


def globals_of(function: Any) -> dict[str, Any]:
    """The namespace that a function, or the function inside a wrapper, was written in."""
    return getattr(inspect.unwrap(getattr(function, "func", function)), "__globals__", {})


def run(function: Callable[..., Any], calls: Sequence[tuple[Any, ...]]) -> list[Outcome]:
    """Call the function with a private copy of each tuple of arguments."""
    home = globals_of(function)

    def call(arguments: tuple[Any, ...]) -> Outcome:
        given = private_copy(arguments)
        outcome = attempt(lambda: plain(function(*given)), home)
        return replace(outcome, changed=overwritten(arguments, given))

    return [call(arguments) for arguments in calls]


def attempt(job: Callable[[], Any], home: dict[str, Any]) -> Outcome:
    """Do a job that runs code written in the namespace `home`. Only an interrupt gets past."""
    printout = Printout()
    try:
        with redirect_stdout(printout), warnings.catch_warnings(action="ignore"):
            value = job()
    except (Exception, SystemExit, WriteItYourself) as error:
        message = error.msg if isinstance(error, SyntaxError) else str(error)
        line, names = own_line(error, home)
        line = "\n".join([line, *textwrap.wrap(advise(error, line, names), 76)]) if line else ""
        return Outcome(None, type(error).__name__, message[:500], line, printout.getvalue())
    return Outcome(value, printed=printout.getvalue())


def own_line(error: BaseException, home: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The last line of the student's that the error passed through, and the names known there."""
    if isinstance(error, SyntaxError):
        text = error.text or linecache.getline(error.filename or "", error.lineno or 0)
        return f"line {error.lineno}: {text.strip()}", {}
    own = [(f, n) for f, n in traceback.walk_tb(error.__traceback__) if f.f_globals is home]
    if not own or isinstance(error, Unusable):
        return "", {}
    frame, number = own[-1]
    text = linecache.getline(frame.f_code.co_filename, number)
    return f"line {number}: {text.strip()}", {**home, **frame.f_locals}


@contextmanager
def standing_in(home: dict[str, Any], helpers: Mapping[str, Any]) -> Iterator[None]:
    """Put correct versions of earlier tasks in a namespace, so that a bug is charged only once."""
    own = {name: home[name] for name in helpers if name in home}
    home.update(helpers)
    try:
        yield
    finally:
        for name in helpers:
            home.pop(name, None)
        home.update(own)
