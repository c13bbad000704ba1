"""From what a function did to what to tell its author. Nothing here runs the student's code."""

import inspect
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any, Literal

import numpy as np

from mlcourse.exercises.arguments import advise_copying, overwritten, private_copy
from mlcourse.exercises.definition import Case, Function, Task
from mlcourse.exercises.running import Outcome, run
from mlcourse.exercises.values import Unusable, close, conform, show

Status = Literal["passed", "wrong", "error", "not attempted"]

#: An answer is given a known mistake's advice if they agree on this share of the cases that either
#: fails. It is short of 1 so that another valid choice at a kink does not hide the likeness.
LIKENESS = 0.75


@dataclass(frozen=True)
class Verdict:
    """How an answer fared: true if it passed. `mistake` is the advice, if it is a known one."""

    status: Status
    text: str
    mistake: str = ""

    def __bool__(self) -> bool:
        return self.status == "passed"

    def _ipython_display_(self) -> None:
        """`check` has printed the text already."""


class Examiner:
    """A task's cases for one seed, with the right and the known wrong answers worked out once."""

    def __init__(self, task: Task, seed: int = 0) -> None:
        self.task, self.cases = task, task.cases(seed)
        self.calls = [case.arguments for case in self.cases]
        given = private_copy(self.calls)
        self.expected = [task.reference(*call) for call in given]
        # Where the solution changes an argument, that is part of the task.
        self._in_place = {i for changed in map(overwritten, self.calls, given) for i in changed}
        self._known: dict[Function, tuple[list[Outcome], set[int]]] = {}

    def verdict(self, outcomes: Sequence[Outcome]) -> Verdict:
        """Judge an answer by its outcomes on `calls`. Overwriting an argument only gets advice."""
        verdict, advice = self._on_results(outcomes), self._on_arguments(outcomes)
        if not advice or verdict.status == "not attempted":
            return verdict
        gap = "\n" if verdict else "\n\n"
        return replace(verdict, text=verdict.text + gap + advice)

    def _on_arguments(self, outcomes: Sequence[Outcome]) -> str:
        """Advice, if the answer changes arguments that the solution leaves alone."""
        names = inspect.signature(self.task.reference).parameters
        changed = {
            name: call[i]
            for i, name in enumerate(names)
            for call, outcome in zip(self.calls, outcomes, strict=True)
            if i in outcome.changed and i < len(call) and i not in self._in_place
        }
        return advise_copying(changed) if changed else ""

    def _on_results(self, outcomes: Sequence[Outcome]) -> Verdict:
        name, faults = self.task.name, self._faults(outcomes)
        if not faults:
            count = f" on all {len(self.cases)} inputs" if len(self.cases) > 1 else ""
            return Verdict("passed", f"✓ {name} is right{count}.")
        if all(outcome.error == "NotImplementedError" for outcome in outcomes):
            advice = "Replace the line `raise NotImplementedError` with your code."
            return Verdict("not attempted", f"○ {name}: not attempted. {advice}")
        if self.task.buggy and self._likeness(outcomes, faults, self.task.buggy)[0] == 1:
            heading = f"○ {name}: not attempted. It still behaves as the starting code does."
            # Finding the bug is the task, so its error comes without advice.
            bare = [replace(o, line=o.line.partition("\n")[0]) for o in outcomes]
            text = self._explain(heading, "", min(faults), bare, self._faults(bare))
            return Verdict("not attempted", text)

        advice, shown, best = "", min(faults), LIKENESS
        for mistake in self.task.mistakes:
            likeness, shared = self._likeness(outcomes, faults, mistake.function)
            if likeness > best or (likeness == best and not advice):
                advice, shown, best = mistake.advice, min(shared), likeness
        count = f" on {len(faults)} of {len(self.cases)} inputs" if len(self.cases) > 1 else ""
        said = advice or self._misordered(outcomes) or self._rounded(outcomes)
        text = self._explain(f"✗ {name} is wrong{count}.", said, shown, outcomes, faults)
        raised = outcomes[shown].error not in ("", Unusable.__name__)
        return Verdict("error" if raised else "wrong", text, advice)

    def _misordered(self, outcomes: Sequence[Outcome]) -> str:
        """Advice, if the parts of the result would pass in another order."""
        size = len(self.expected[0]) if isinstance(self.expected[0], tuple) else 0
        if size > 4 or not all(
            isinstance(o.value, list) and len(o.value) == size for o in outcomes
        ):
            return ""
        for order in list(permutations(range(size)))[1:]:
            moved = (replace(o, value=[o.value[i] for i in order]) for o in outcomes)
            if all(fault is None for fault in map(self._fault, self.cases, self.expected, moved)):
                return "The values are right, but in the wrong order. The task gives the order."
        return ""

    def _rounded(self, outcomes: Sequence[Outcome]) -> str:
        """Advice, if every result is the right number with its last digits cut off."""
        if self.task.judge or not all(isinstance(e, float) for e in self.expected):
            return ""
        values = [outcome.value for outcome in outcomes]
        if any(
            values == [round(float(e), digits) for e in self.expected] for digits in range(1, 6)
        ):
            return "You rounded the result. Return it with all its digits."
        return ""

    def _faults(self, outcomes: Sequence[Outcome]) -> dict[int, str]:
        """What is wrong with each outcome that fails, by its position."""
        found = zip(self.cases, self.expected, outcomes, strict=True)
        faults = enumerate(self._fault(*triple) for triple in found)
        return {i: fault for i, fault in faults if fault is not None}

    def _fault(self, case: Case, expected: Any, outcome: Outcome) -> str | None:
        if outcome.error:
            return describe_error(outcome)
        try:
            answer = conform(outcome.value, expected, self.task.any_size)
            if not _finite(answer) and _finite(expected):
                return "The result holds NaN or inf. Look for an overflow, a log of 0, or 0 / 0."
            if self.task.judge:
                with np.errstate(all="ignore"):
                    return self.task.judge(case, answer)
            return None if close(answer, expected, self.task.tolerance) else ""
        except Unusable as error:
            return str(error)
        except (ValueError, IndexError) as error:  # such as weights whose sizes do not fit
            return f"The result could not be used: {error}"

    def _likeness(
        self, outcomes: Sequence[Outcome], faults: dict[int, str], function: Function
    ) -> tuple[float, set[int]]:
        """The share of the cases failed by the answer or the function on which they do the same."""
        if function not in self._known:
            theirs = run(function, self.calls)
            self._known[function] = theirs, set(self._faults(theirs))
        theirs, their_faults = self._known[function]
        tolerance = self.task.tolerance
        shared = {i for i in their_faults & set(faults) if _same(outcomes[i], theirs[i], tolerance)}
        return len(shared) / len(their_faults | set(faults)), shared

    def _explain(
        self, heading: str, advice: str, i: int, outcomes: Sequence[Outcome], faults: dict[int, str]
    ) -> str:
        outcome, expected = outcomes[i], self.expected[i]
        lines = [heading, textwrap.fill(advice, 76), faults[i]]
        if self.calls[i]:
            names = inspect.signature(self.task.reference).parameters
            lines.append("\nThe smallest input that shows it:")
            lines += [_entry(f"    {n} = ", v) for n, v in zip(names, self.calls[i], strict=False)]
        # Where the task is to find an answer, the reference's would give it away.
        if not self.task.judge:
            lines.append(_entry("Expected: ", expected))
        if not outcome.error:
            lines.append(_entry("Returned: ", _arranged(outcome.value, expected)))
        if outcome.printed.strip():
            lines.append(f"It printed:\n{textwrap.indent(outcome.printed.rstrip(), '    ')}")
        return "\n".join(filter(None, lines))


def describe_error(outcome: Outcome) -> str:
    """An outcome's error in words, over the student's own line."""
    sentence = {
        "WriteItYourself": f"Write this one yourself: {outcome.message} would do it for you.",
        "NotImplementedError": "It reached `raise NotImplementedError`. Finish that part.",
        Unusable.__name__: outcome.message,
    }.get(outcome.error, f"It raised {outcome.error}: {outcome.message}")
    return f"{sentence}\n    {outcome.line}" if outcome.line else sentence


def _entry(label: str, value: Any) -> str:
    return label + show(value).replace("\n", "\n" + " " * len(label))


def _arranged(data: Any, expected: Any) -> Any:
    """Plain data as arrays and tuples again, as far as it allows, for showing."""
    if not isinstance(data, list):
        return data
    if isinstance(expected, tuple | list) and expected:
        parts = (
            _arranged(part, expected[min(i, len(expected) - 1)]) for i, part in enumerate(data)
        )
        return type(expected)(parts) if type(expected) in (tuple, list) else tuple(parts)
    try:
        return np.array(data)
    except ValueError:
        return [_arranged(part, expected) for part in data]


def _finite(value: Any) -> bool:
    if isinstance(value, tuple | list):
        return all(map(_finite, value))
    return np.asarray(value).dtype.kind != "f" or bool(np.isfinite(value).all())


def _same(one: Outcome, other: Outcome, tolerance: float) -> bool:
    if one.error or other.error or one.value is None or other.value is None:
        return (one.error, one.value) == (other.error, other.value)
    try:
        model = _arranged(other.value, None)
        return close(conform(one.value, model), model, tolerance)
    except Unusable:
        return False
