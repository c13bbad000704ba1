"""The most that a gradebook's column can hold: Canvas's Points Possible, or Moodle's maximum."""

import difflib
import re
import unicodedata
from dataclasses import dataclass

from mlcourse.tables import NUMBER, Table

PARTICIPANT = re.compile(r"\D{3,}(\d+)")
#: Canvas ends an assignment's title with its number.
NUMBERED = re.compile(r"\(\d+\)$")
#: Under Canvas's totals, the row of points says "(read only)" in the instructor's language.
READ_ONLY = re.compile(r"[(（]\D+[)）]")
#: Canvas's columns, as `_letters` spells them, that are filled in for a student and no one else.
ENROLMENT = {"sisuserid", "sisloginid", "section"}


@dataclass(frozen=True)
class Maximum:
    """The `points` to scale to, or else `why_not`. A `remark` says what had to be inferred."""

    points: float | None = None
    why_not: str = ""
    remark: str = ""


def find_maximum(table: Table, column: int) -> Maximum:
    """What a column is out of. If Canvas's export leaves that in doubt, it is a ValueError."""
    header = [_letters(heading) for heading in table.header]
    participants = [n for n, row in enumerate(table.rows) if any(map(PARTICIPANT.fullmatch, row))]
    if participants and "maximumgrade" in header:
        return _given(table, participants[:1], header.index("maximumgrade"))
    others = [
        number
        for number, row in enumerate(table.rows)
        if "id" not in header or not re.search(r"\d", row[header.index("id")])
    ]
    if labelled := [n for n in others if any(map(_is_label, table.rows[n]))]:
        return _given(table, labelled, column)
    if "id" in header and ENROLMENT & set(header) and NUMBERED.search(table.header[column]):
        enrolment = [i for i, heading in enumerate(header) if heading in ENROLMENT]
        possible = [
            n
            for n in others
            if _is_number(table.rows[n][column]) and not any(table.rows[n][i] for i in enrolment)
        ]
        if found := _shaped_like_points(table, possible, others):
            remark = f"Took line {table.line(found[0])} for the Points Possible row"
            given = _given(table, found, column)
            return Maximum(given.points, given.why_not, f"{remark}, though it lacks that label.")
        # A book kept by hand may have sections and "Quiz (10)", but never Canvas's SIS columns.
        if any(heading.startswith("sis") for heading in ENROLMENT & set(header)):
            raise ValueError(_lacking(table, possible, column))
    return Maximum(why_not="it has no Points Possible row or Maximum grade column")


def _shaped_like_points(table: Table, possible: list[int], others: list[int]) -> list[int]:
    """Canvas's row of points without its label: it is read-only, or alone above the students."""
    if marked := [n for n in possible if any(map(READ_ONLY.fullmatch, table.rows[n][1:]))]:
        return marked
    has_totals = any("currentscore" in _letters(heading) for heading in table.header)
    first_student = min(set(range(len(table.rows))) - set(others), default=0)
    above = [n for n in possible if n < first_student]
    return above if len(above) == 1 and not has_totals else []


def _given(table: Table, rows: list[int], column: int) -> Maximum:
    """The maximum on which these rows agree."""
    given = {most: table.line(n) for n in rows if (most := table.number(n, column)) > 0}
    if len(given) > 1:
        raise ValueError(
            f"Lines {' and '.join(map(str, given.values()))} give different Points Possible for "
            f"{table.header[column]!r}. Keep one of them."
        )
    if not given:
        return Maximum(why_not=f"line {table.line(rows[0])} gives no maximum above 0")
    return Maximum(min(given))


def _lacking(table: Table, possible: list[int], column: int) -> str:
    lines = " or ".join(str(table.line(n)) for n in possible[:5])
    mend = (
        f"Line {lines} may be that row. If so, write Points Possible in its first cell"
        if possible
        else "Add a row with Points Possible in its first cell and the points in that column"
    )
    return (
        f"This Canvas export has no Points Possible row for {table.header[column]!r}, so the "
        f"scores cannot be scaled. {mend}, or export the gradebook again."
    )


def _is_label(cell: str) -> bool:
    """Whether a cell says "Points Possible", give or take a letter or two."""
    return bool(difflib.get_close_matches(_letters(cell), ["pointspossible"], cutoff=0.85))


def _is_number(cell: str) -> bool:
    return any(number.fullmatch(cell) for number in NUMBER.values())


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKC", text).casefold()))
