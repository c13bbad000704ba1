"""A coding task, defined once. The page, the notebook and the grader all read this definition."""

import inspect
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from mlcourse.exercises.listing import listing

Function = Callable[..., Any]


class Case:
    """The arguments of one call. `secret`, such as held-out labels, goes only to the judge."""

    def __init__(self, *arguments: Any, secret: Any = None) -> None:
        self.arguments, self.secret = arguments, secret


@dataclass(frozen=True)
class Formula:
    """A function to pass as an argument, kept as its source so that feedback can show it.

    >>> Formula("lambda x: np.abs(x) + 1")(-2.0).item()
    3.0
    """

    source: str

    @cached_property
    def _code(self) -> Any:
        return compile(self.source, "<formula>", "eval")

    def __call__(self, *arguments: Any) -> Any:
        return eval(self._code, {"np": np})(*arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return Formula, (self.source,)

    def __repr__(self) -> str:
        return self.source


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that students give, and what to tell them."""

    advice: str
    function: Function


@dataclass(eq=False)
class Task:
    """A function for the student to write. `reference` gives its name, docstring and solution.

    `statement` is Markdown, and `hints` are plain text with code between backticks. `inputs` takes
    a seeded generator and yields cases: tiny hand-made ones for the boundaries, and random ones.
    `forbidden` names what in `mlcourse` would do the task for the student, such as "losses.hinge".
    Its equivalents in scikit-learn and SciPy are forbidden with it, and others may be named in
    full, such as "scipy.linalg.lstsq".
    `imports` goes above the stub and the solution.

    An answer must equal the reference's, to a relative `tolerance`. Where several answers are
    valid, `judge(case, answer)` decides instead, returning None or a sentence on what is wrong. It
    gets arrays shaped like the reference's, or with `any_size`, with the same number of axes.
    """

    reference: Function
    _: KW_ONLY
    title: str
    statement: str
    inputs: Callable[[np.random.Generator], Iterable[Case]]
    hints: Sequence[str]
    forbidden: Sequence[str] = ()
    imports: str = ""
    tolerance: float = 1e-5
    judge: Callable[[Case, Any], str | None] | None = None
    any_size: bool = False
    points: float = 1
    mistakes: list[Mistake] = field(default_factory=list)
    buggy: Function | None = None

    def __post_init__(self) -> None:
        self.name = self.reference.__name__
        self.statement = inspect.cleandoc(self.statement)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        """Run the reference, so that a later task can build on this one."""
        return self.reference(*arguments, **keywords)

    def mistake(self, advice: str) -> Callable[[Function], Function]:
        """Decorate a known wrong answer. One that behaves like it is given this advice."""

        def register(function: Function) -> Function:
            self.mistakes.append(Mistake(advice, function))
            return function

        return register

    def starts_as(self, function: Function) -> Function:
        """Decorate the faulty code that a find-the-bug task starts with, in place of a stub."""
        self.buggy = function
        return function

    def cases(self, seed: int = 0) -> list[Case]:
        """The cases for this seed, the smallest first."""
        rng = np.random.default_rng([seed, zlib.crc32(self.name.encode())])
        return sorted(self.inputs(rng), key=lambda case: _size(case.arguments))

    @property
    def stub(self) -> str:
        """The code that a student starts from."""
        if self.buggy:
            return listing(self.reference, self.imports, body_of=self.buggy)
        return listing(self.reference, self.imports, body="    raise NotImplementedError")

    @property
    def solution(self) -> str:
        """The reference, as a student would write it."""
        return listing(self.reference, self.imports)


def task(**definition: Any) -> Callable[[Function], Task]:
    """Decorate a reference solution, to make it a `Task` with these fields."""
    return lambda reference: Task(reference, **definition)


def _size(value: Any) -> float:
    """How many numbers there are to read, with untidy ones counting a little more."""
    if isinstance(value, list | tuple):
        return sum(map(_size, value))
    numbers = np.asarray(value)
    if numbers.dtype.kind not in "iuf":
        return numbers.size
    return numbers.size + np.count_nonzero(numbers != np.round(numbers)) / 10
