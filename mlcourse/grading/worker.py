"""The student's process. It loads one submission, calls its answers, and reports what they did.

Requests arrive pickled from the grader. Replies leave as lines of JSON, since nothing from here is
trusted. It is never told the seed, the right answers or a case's secret.
"""

import ast
import json
import os
import pickle
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import numpy as np

from mlcourse.exercises.bans import banned
from mlcourse.exercises.catalogue import find_task
from mlcourse.exercises.reading import Reading, read
from mlcourse.exercises.running import Outcome, attempt, globals_of, run, standing_in
from mlcourse.exercises.verdict import describe_error
from mlcourse.grading.limits import Limits
from mlcourse.grading.shell import Shell, new_shell, reseed
from mlcourse.grading.statements import Statement, statements
from mlcourse.grading.versions import Version

PASSES = 4  # how often a statement is tried, in case what it needs is defined further down


class Worker:
    """Each public method answers the request of the same name."""

    def __init__(self, shell: Shell, replies: IO[bytes]) -> None:
        self.shell, self.home, self.replies, self.pid = shell, shell.user_ns, replies, os.getpid()
        self.versions: dict[str, dict[tuple[int, int], Version]] = {}  # by cell and line
        self.stubs: dict[str, str] = {}

    def load(
        self,
        cells: dict[int, str],
        modules: dict[str, bytes],
        stubs: dict[str, str],
        skipped: Sequence[tuple[int, int]],
        essentials_only: bool,
    ) -> None:
        """Run the cells, and keep every version of each answer. `stubs` are the starting code."""
        for name, content in modules.items():
            with suppress(OSError):
                Path(name).write_bytes(content)
        for name, stub in stubs.items():
            *imports, definition = ast.parse(stub).body
            exec("\n".join(map(ast.unparse, imports)), self.home)
            self.versions[name], self.stubs[name] = {}, ast.dump(definition)
        waiting: list[Statement] = []
        for cell, source in cells.items():
            if (cell, 0) not in skipped:
                self._reply("at", [cell, 0])
                self.shell.remember(cell, source)
                waiting += statements(source, cell, self.shell.transform_cell)
        waiting = [s for s in waiting if (s.cell, s.line) not in skipped]
        waiting = [s for s in waiting if not essentials_only or s.is_essential(set(stubs))]
        faults = self._run_all(waiting)
        for statement, outcome in faults[:200]:
            named = [name for name in stubs if re.search(rf"\bdef +{name}\b", statement.text)]
            self._reply("fault", [statement.cell, statement.line, describe_error(outcome), named])
        self._reply("loaded", {n: [self._kind(v) for v in self._latest_first(n)] for n in stubs})

    def call(
        self,
        name: str,
        chosen: dict[str, int],
        rewound: bool,
        calls: list[tuple[Any, ...]],
        forbidden: Sequence[str],
        public: Sequence[str],
        solutions: dict[str, str],
    ) -> None:
        """Call an answer. `chosen` says which version of it and of others, counting from the last.

        If `rewound`, the names that it uses mean what they did at the end of its cell.

        `public` names this task and the earlier ones, if they are the course's own. `solutions` is
        the source of a private assignment's earlier tasks. Either stands in for the student's.
        """
        for answer, version in chosen.items():
            self.home[answer] = self._latest_first(answer)[version].function
        function = self.home[name]
        helpers = {known: find_task(known)[1].reference for known in public}
        own_solution = [helpers.pop(name)] if public else []
        written: dict[str, Any] = {"np": np}
        exec("\n".join(solutions.values()), written)
        helpers |= {earlier: written[earlier] for earlier in solutions}
        helpers |= self._rebound(self._latest_first(name)[chosen[name]]) if rewound else {}
        reseed()
        home = globals_of(function)
        with standing_in(home, helpers), banned(forbidden, own_solution, home):
            for arguments in calls:
                self._reply("outcome", vars(self._surviving(run(function, [arguments])[0])))

    def read(self, name: str, version: int, stub: str) -> None:
        """Report what the code of an answer shows, beside its starting code."""
        function = self._latest_first(name)[version].function
        reading = attempt(lambda: read(function, stub), self.home).value or Reading()
        self._reply("reading", vars(reading))

    def _latest_first(self, name: str) -> list[Version]:
        """An import of the same name, as for a comparison, comes after the student's own."""
        found = [self.versions[name][place] for place in sorted(self.versions[name], reverse=True)]
        return sorted(found, key=lambda version: version.imported)

    def _kind(self, version: Version) -> str:
        return "untouched" if version.untouched else "rebound" if self._rebound(version) else "own"

    def _rebound(self, version: Version) -> dict[str, Any]:
        return {n: old for n, old in version.rebound(self.home).items() if n not in self.versions}

    def _run_all(self, waiting: list[Statement]) -> list[tuple[Statement, Outcome]]:
        """Run statements, and again those that lacked a name. Returns the ones that failed."""
        outcomes: dict[Statement, Outcome] = {}
        reseed()
        for _ in range(PASSES):
            outcomes |= {statement: self._run(statement) for statement in waiting}
            early = [s for s in waiting if outcomes[s].error == "NameError"]
            if len(early) == len(waiting):
                break
            # Running late must not undo what a later statement has set.
            taken = self.home.keys() - self.versions.keys()
            waiting = [s for s in early if not (s.binds and s.binds <= taken)]
        return [(statement, outcome) for statement, outcome in outcomes.items() if outcome.error]

    def _run(self, statement: Statement) -> Outcome:
        def job() -> None:
            if statement.fault:
                raise statement.fault
            assert statement.node
            self.shell.run_statement(statement.node, statement.cell)

        self._reply("at", [statement.cell, statement.line])
        imported = isinstance(statement.node, ast.ImportFrom)
        before = {name: self.home.get(name) for name in self.versions}
        outcome = self._surviving(attempt(job, self.home))
        for name, found in self.versions.items():
            if callable(now := self.home.get(name)) and now is not before[name]:
                untouched = bool(statement.node and ast.dump(statement.node) == self.stubs[name])
                found[statement.cell, statement.line] = Version(now, {}, imported, untouched)
            for version in (v for (cell, _), v in found.items() if cell == statement.cell):
                version.surroundings = dict(self.home)
        return outcome

    def _surviving(self, outcome: Outcome) -> Outcome:
        """The outcome, unless memory ran out: it may still be full, so the process ends."""
        if outcome.error.endswith("MemoryError"):
            raise MemoryError
        return outcome

    def _reply(self, kind: str, content: Any) -> None:
        if os.getpid() != self.pid:  # a copy that the student's code forked
            os._exit(0)
        self.replies.write(json.dumps([kind, content]).encode() + b"\n")
        self.replies.flush()


def serve(shell: Shell, requests: IO[bytes], replies: IO[bytes]) -> None:
    """Answer requests until there are no more, and end the process."""
    try:
        sys.path.append("")  # the student's own modules, as in a notebook
        worker = Worker(shell, replies)
        os.write(replies.fileno(), b'["ready", null]\n')
        while True:
            method, arguments = pickle.load(requests)
            getattr(worker, method)(**arguments)
    except MemoryError:
        os.write(replies.fileno(), b'["memory", null]\n')
    finally:
        os._exit(0)


def main() -> None:
    """Serve on standard input and output, which the student's code then sees as empty."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    limits, user = json.loads(sys.argv[1])
    shell = new_shell()
    Limits(**limits).impose(user)
    serve(shell, requests, replies)


if __name__ == "__main__":
    main()
