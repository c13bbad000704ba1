"""Marking one file. Its code runs elsewhere; the verdicts are reached here, from plain data."""

import inspect
import re
import threading
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, fields
from typing import Any

from mlcourse.exercises.catalogue import Assignment
from mlcourse.exercises.definition import Task
from mlcourse.exercises.reading import Reading, with_reading
from mlcourse.exercises.running import Outcome
from mlcourse.exercises.values import Unusable, plain, show
from mlcourse.exercises.verdict import Examiner, Verdict
from mlcourse.grading.assignments import PrivateAssignment, examiner_for
from mlcourse.grading.conversation import Conversation, Stopped, Unjudged
from mlcourse.grading.sandbox import Sandbox

LONGEST_TEXT = 4_000
LONGEST_ADVICE = 500
MOST_VERSIONS = 20
#: After this many top-level statements have had to be stopped, only definitions are run. The same
#: holds once they have together taken this many times the limit.
TOLERATED = 3
MOST_RESTARTS = 12
GARBLED = "interfered with the grader's messages"


@dataclass(frozen=True)
class Marks:
    """A verdict for each task with `notes` on the rest of the code, or else the `reason` why not.

    A file is `irrelevant` if it is known to hold no answers, as a report or a helper module is.
    """

    verdicts: dict[str, Verdict] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    reason: str = ""
    irrelevant: bool = False


class Marker:
    """An assignment's inputs and right answers for one seed, shared by the whole class."""

    judging = threading.Lock()  # judging redirects the standard output, which threads share

    def __init__(self, assignment: Assignment, seed: int) -> None:
        self.assignment, self.private = assignment, isinstance(assignment, PrivateAssignment)
        self.stubs = {task.name: task.stub for task in assignment.tasks}
        self.examiners = {task: examiner_for(task, seed) for task in assignment.tasks}

    def mark(self, cells: dict[int, str], modules: dict[str, bytes], sandbox: Sandbox) -> Marks:
        """Mark the code cells of one file, which may import the student's other `modules`."""
        tasks = self.assignment.tasks
        sitting = Sitting(self, cells, modules, sandbox)
        try:
            with sitting.running:
                verdicts = {task.name: sitting.verdict(task, {}) for task in tasks}
                if self.private:
                    verdicts |= dict(sitting.second_chances(verdicts))
        except Unjudged as error:
            return Marks(reason=str(error))
        if not any(sitting.versions.values()) and not sitting.broken_answers:
            names = ", ".join(task.name for task in tasks)
            return Marks(
                reason=f"It defines none of {names}. Is it the right file?", irrelevant=True
            )
        return Marks(verdicts, sitting.notes)


class Sitting:
    """One file's time with the examiners, through as many processes as it takes."""

    def __init__(
        self, marker: Marker, cells: dict[int, str], modules: dict[str, bytes], sandbox: Sandbox
    ) -> None:
        self.marker, self.cells, self.modules, self.sandbox = marker, cells, modules, sandbox
        self.seconds, self.running = sandbox.limits.seconds, ExitStack()
        self.line: Conversation | None = None
        self.stopped: dict[tuple[int, int], str] = {}  # why, by cell and line
        self.faults: dict[tuple[int, int], str] = {}
        self.broken_answers: dict[str, str] = {}
        self.versions: dict[str, list[str]] = {}  # the kind of each, the latest first
        self.chosen: dict[str, int] = {}  # the version of each answer that counts
        self.essentials_only = False

    @property
    def notes(self) -> list[str]:
        """What went wrong outside the answers."""
        found = sorted((self.faults | self.stopped).items())
        notes = [f"Cell {cell}, line {line or 1}: {what}" for (cell, line), what in found[:20]]
        return notes + ["After that, only definitions were run."] * self.essentials_only

    def verdict(self, task: Task, solutions: dict[str, str]) -> Verdict:
        """The verdict on the last version of an answer that is more than the starting code."""
        self._loaded()
        verdict = Verdict("not attempted", f"○ {task.name}: no function has this name.")
        unfinished: list[Verdict] = []  # on versions that were edited, but to no effect
        for version, kind in enumerate(self.versions[task.name][:MOST_VERSIONS]):
            self.chosen[task.name] = version
            if kind == "untouched":
                text = f"○ {task.name}: not attempted. It is still the starting code."
                verdict = Verdict("not attempted", text)
                continue
            verdict = self._examine(task, solutions)
            if kind == "rebound" and not verdict:
                verdict = self._examine(task, solutions, rewound=True) or verdict
            if verdict.status != "not attempted":
                return verdict
            unfinished.append(verdict)
        if fault := self.broken_answers.get(task.name):
            return Verdict("error", f"✗ {task.name} could not be defined.\n{fault}")
        return unfinished[0] if unfinished else verdict

    def second_chances(self, verdicts: dict[str, Verdict]) -> Iterator[tuple[str, Verdict]]:
        """Try failed answers again on the solutions of earlier tasks, if they may use a failed one.

        A private solution enters the sandbox only here, once its own task is settled. Nothing that
        the code then prints or returns is shown to anyone.
        """
        used = set(re.findall(r"(?<!def )\b\w+", "\n".join(self.cells.values())))
        for task in self.marker.assignment.tasks:
            earlier = self.marker.assignment.before(task)
            unsound = {
                t.name
                for t in earlier
                if not verdicts[t.name] or "rebound" in self.versions[t.name]
            }
            suspect = bool(used & unsound)
            solutions = {t.name: t.solution for t in earlier if suspect}
            if suspect and not verdicts[task.name] and self.verdict(task, solutions):
                text = f"✓ {task.name} is right, given right answers to the earlier tasks."
                yield task.name, Verdict("passed", text)

    def _examine(self, task: Task, solutions: dict[str, str], rewound: bool = False) -> Verdict:
        examiner, line = self.marker.examiners[task], self._loaded()
        known = [] if self.marker.private else [*self.marker.assignment.before(task), task]
        line.ask(
            "call",
            name=task.name,
            chosen={n: v for n, v in self.chosen.items() if v < len(self.versions[n])},
            rewound=rewound,
            calls=examiner.calls,
            forbidden=list(task.forbidden),
            public=[t.name for t in known],
            solutions=solutions,
        )
        outcomes: list[Outcome] = []
        try:
            for _ in examiner.calls:
                outcomes.append(_outcome(line.hear(self.seconds)))
        except Stopped as why:
            self._end_process()
            return _stopped(examiner, len(outcomes), why)
        with self.marker.judging:
            try:
                verdict = examiner.verdict(outcomes)
            except Exception as error:
                raise Unjudged(f"The judge of {task.name} raised {error!r}.") from None
        if not (verdict or solutions or rewound):  # a second try's failure is never shown
            verdict = with_reading(verdict, self._reading(task, line), task)
        return Verdict(verdict.status, _printable(verdict.text), verdict.mistake)

    def _reading(self, task: Task, line: Conversation) -> Reading:
        """What the answer's code shows. It is only advice, so a failure here changes no mark."""
        stub = self.marker.stubs[task.name]
        line.ask("read", name=task.name, version=self.chosen[task.name], stub=stub)
        with suppress(Stopped):
            match line.hear(self.seconds):
                case ["reading", {"advice": str(advice), "edited": bool(edited)}]:
                    return Reading(advice[:LONGEST_ADVICE], edited)
        self._end_process()
        return Reading()

    def _loaded(self) -> Conversation:
        """A process that has run the cells, without any statement that stopped an earlier one."""
        while not self.line:
            if len(self.stopped) >= MOST_RESTARTS:
                raise Unjudged(f"Its code had to be stopped {MOST_RESTARTS} times. {self.notes[0]}")
            self.essentials_only |= len(self.stopped) >= TOLERATED
            self.line = self.running.enter_context(self.sandbox.process())
            self._load(self.line)
        return self.line

    def _load(self, line: Conversation) -> None:
        stubs = self.marker.stubs
        line.ask(
            "load",
            cells=self.cells,
            modules=self.modules,
            stubs=stubs,
            skipped=list(self.stopped),
            essentials_only=self.essentials_only,
        )
        at, spent = None, 0.0
        try:
            while spent < TOLERATED * max(self.seconds, 5):
                match line.hear(self.seconds if at else 60):
                    case ["at", [int(cell), int(number)]]:
                        at, spent = (cell, number), spent + max(line.used, 0)
                        line.restart_clock()
                    case ["fault", [int(cell), int(number), str(what), list(names)]]:
                        self.faults[cell, number] = what = _printable(what)
                        self.broken_answers |= {name: what for name in stubs if name in names}
                    case ["loaded", dict(found)] if all(type(found.get(n)) is list for n in stubs):
                        self.versions = found
                        return
                    case _:
                        raise Stopped(GARBLED)
        except Stopped as why:
            if at is None or at in self.stopped:
                raise Unjudged(f"Its code {why}.") from None
            self.stopped[at] = f"Your code {why}. It was run again without this statement."
        else:
            if self.essentials_only:
                raise Unjudged("Its definitions alone take too long. Raise --time-limit.")
            self.essentials_only = True
        self._end_process()

    def _end_process(self) -> None:
        self.running.close()
        self.line = None


def _outcome(reply: Any) -> Outcome:
    """A reply as an outcome, if it is one."""
    texts = [part.name for part in fields(Outcome) if part.type is str]
    match reply:
        case ["outcome", {"value": value, **rest}] if all(type(rest.get(t)) is str for t in texts):
            said: dict[str, Any] = {text: str(rest[text])[:LONGEST_TEXT] for text in texts}
            with suppress(Unusable, TypeError):
                changed = [i for i in plain(rest.get("changed", [])) if type(i) is int]
                return Outcome(plain(value), changed=changed, **said)
    raise Stopped(GARBLED)


def _stopped(examiner: Examiner, call: int, why: Stopped) -> Verdict:
    names = inspect.signature(examiner.task.reference).parameters
    given = [f"    {n} = {show(v)}" for n, v in zip(names, examiner.calls[call], strict=False)]
    lines = [f"✗ {examiner.task.name} was stopped.", f"Your code {why}."]
    lines += ["\nIt was working on this input:", *given] if given else []
    return Verdict("error", "\n".join(lines), f"The code {why}.")


def _printable(text: str) -> str:
    """Text of a readable length, which any file can hold."""
    return text[:LONGEST_TEXT].encode(errors="replace").decode().replace("\0", "")
