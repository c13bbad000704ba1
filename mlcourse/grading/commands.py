"""What `mlcourse grade` and `mlcourse gradescope` do, given their parsed arguments."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from mlcourse.exercises.catalogue import Assignment
from mlcourse.grading.assignments import PrivateAssignment, open_assignment
from mlcourse.grading.classroom import cores, mark_class, worth_importing
from mlcourse.grading.gradebook import Gradebook
from mlcourse.grading.gradescope import autograder
from mlcourse.grading.limits import Limits
from mlcourse.grading.marking import Marker
from mlcourse.grading.records import Results, Settings, save
from mlcourse.grading.reports import write_grades, write_pages
from mlcourse.grading.sandbox import Bubblewrap, Sandbox, Unconfined
from mlcourse.grading.scores import OVERRIDE_COLUMNS, Grade, grade_of, read_overrides
from mlcourse.grading.submissions import Submission, submissions_in


def grade(arguments: Namespace) -> None:
    """Grade a class. Everything that can be refused is refused before any code is run."""
    assignment, out = open_assignment(arguments.name), arguments.out
    limits = Limits(arguments.time_limit, arguments.memory_limit)
    settings = Settings.kept_in(out / "settings.json", assignment)
    settings.change(assignment, arguments.seed, dict(arguments.points))
    points, book = settings.worth(assignment), None
    if arguments.jobs is not None and arguments.jobs < 1:
        raise ValueError(f"--jobs must be 1 or more; got {arguments.jobs}.")
    if arguments.column and not arguments.gradebook:
        raise ValueError("--column names a column of the gradebook, so it needs --gradebook.")
    if out.resolve() == arguments.submissions.resolve():
        raise ValueError("--out is the folder of submissions. Give the grades their own.")
    own = [out, assignment.path] if isinstance(assignment, PrivateAssignment) else [out]
    if arguments.gradebook:
        book = Gradebook(arguments.gradebook, assignment.name, arguments.column)
        own.append(arguments.gradebook)

    with ExitStack() as held:
        found = held.enter_context(
            submissions_in(arguments.submissions, own, arguments.plain_names)
        )
        overrides = read_overrides(out / "overrides.csv", [s.student for s in found], points)
        hidden = [*own, arguments.submissions]
        sandboxes = _sandboxes(arguments, limits, hidden, assignment, found, held)
        marker = Marker(assignment, settings.seed)
        if isinstance(sandboxes[0], Bubblewrap):
            sandboxes[0].prove()
        if not any(out.glob("*")):  # the folder is ours, and grades must not be committed
            save(out / ".gitignore", b"*\n")
        save(out / "settings.json", settings.encoded())
        results = Results(out / "results", assignment, settings.seed, limits)
        try:
            marked = mark_class(found, marker, sandboxes, results, _show_progress)
        except KeyboardInterrupt:
            print("\nStopped. Finished results are kept: run the same command.", file=sys.stderr)
            sys.exit(130)

    pairs = zip(found, marked, strict=True)
    grades = [grade_of(s, marks, points, overrides[s.student]) for s, marks in pairs]
    _report(out, assignment, grades, book)


def gradescope(arguments: Namespace) -> None:
    """Build an autograder."""
    assignment = open_assignment(arguments.name)
    settings = Settings(assignment.name)
    settings.change(assignment, arguments.seed, dict(arguments.points))
    Marker(assignment, settings.seed)  # so that a faulty task fails here and not there
    limits = Limits(arguments.time_limit, arguments.memory_limit)
    save(arguments.out, autograder(assignment, settings, limits, arguments.visibility))
    total = sum(settings.worth(assignment).values())
    print(f"Wrote {arguments.out}. Set Gradescope's autograder points to {total:g}.")
    print(f"Keep it private: it holds the seed. To repeat its grades, use --seed {settings.seed}.")


def _sandboxes(
    arguments: Namespace,
    limits: Limits,
    hidden: Sequence[Path],
    assignment: Assignment,
    submissions: Sequence[Submission],
    held: ExitStack,
) -> list[Sandbox]:
    count = min(arguments.jobs or cores(), len(submissions))
    if arguments.no_sandbox:
        return [Unconfined(limits) for _ in range(count)]
    modules, out = worth_importing(assignment, submissions), arguments.out
    out.mkdir(parents=True, exist_ok=True)  # only what exists can be covered
    return [held.enter_context(closing(Bubblewrap(limits, hidden, modules))) for _ in range(count)]


def _show_progress(done: int, total: int) -> None:
    """One line, rewritten on a terminal; in a log, a line for each tenth."""
    if sys.stderr.isatty():
        print(
            f"\rGraded {done} of {total}", end="\n" * (done == total), file=sys.stderr, flush=True
        )
    elif 10 * done // total > 10 * (done - 1) // total:
        print(f"Graded {done} of {total}", file=sys.stderr, flush=True)


def _report(out: Path, assignment: Assignment, grades: list[Grade], book: Gradebook | None) -> None:
    write_pages(out, assignment, grades)
    if not (out / "overrides.csv").exists():
        save(out / "overrides.csv", ",".join(OVERRIDE_COLUMNS).encode() + b"\n")
    if book:
        content, remarks = book.filled(grades)
        save(out / "gradebook.csv", content)
        print(f"Wrote {out / 'gradebook.csv'}.", "\n  ".join(remarks))
    if edited := write_grades(out, grades):
        print(f"grades.csv had been edited, and is kept as {edited}. Put changes in overrides.csv.")
    for platform in sorted({grade.submission.platform for grade in grades} - {""}):
        print(f"Read the file names as {platform}'s. If they are not, add --plain-names.")
    waiting = [grade for grade in grades if grade.score is None]
    print(f"{len(grades) - len(waiting)} graded, {len(waiting)} to review.")
    for grade in waiting:
        print("".join(c if c.isprintable() else "?" for c in f"  {grade.student}: {grade.note}"))
    print(
        f"Wrote {out / 'grades.csv'}. Open {out / 'summary.html'} for the class and the feedback."
    )
