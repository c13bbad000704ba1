"""Filling in one column of a gradebook exported from Canvas, from Moodle, or kept by hand."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from mlcourse.grading.maximum import PARTICIPANT, find_maximum
from mlcourse.grading.scores import Grade
from mlcourse.grading.submissions import Submission
from mlcourse.tables import read_table

#: The headings of columns that say who a row is about.
IDENTITY = re.compile(
    r"(?<![a-z])id\b|name|student|login|user|mail|number|identifier|학번|이름|성명"
)
#: Canvas's totals, which it works out for itself.
COMPUTED = re.compile(r"(current|final|override) (score|points|grade)")


class Gradebook:
    """A gradebook, and the column for this assignment. Without a `column`, its name is the clue."""

    def __init__(self, path: Path, assignment: str, column: str | None = None) -> None:
        try:
            self.table = read_table(path.read_bytes())
            self.header = [_key(heading) for heading in self.table.header]
            self.column = self._find_column(assignment, column)
            self.maximum = find_maximum(self.table, self.column)
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
        self.rows: dict[tuple[str, str], set[int]] = defaultdict(set)
        identifier = self.header.index("identifier") if "identifier" in self.header else 0
        for number, row in enumerate(self.table.rows):
            for position, (heading, cell) in enumerate(zip(self.header, row, strict=True)):
                if heading == "id":
                    self.rows["Canvas", _key(cell)].add(number)
                if position == identifier and (participant := PARTICIPANT.fullmatch(cell)):
                    self.rows["Moodle", participant[1]].add(number)
                if position != self.column and (position == 0 or IDENTITY.search(heading)):
                    for key in {_key(cell), _key(cell.partition("@")[0])}:
                        self.rows["", key].add(number)

    def filled(self, grades: Sequence[Grade]) -> tuple[bytes, list[str]]:
        """The file with the scores in it, and what the instructor should know about it."""
        claims, out_of = defaultdict(list), self.maximum.points
        remarks = [self.maximum.remark] if self.maximum.remark else []
        for grade in grades:
            rows = self._rows_of(grade.submission)
            if len(rows) == 1:
                claims[min(rows)].append(grade)
            else:
                remarks.append(
                    f"{grade.student} matches {len(rows) or 'no'} rows, so is not in it."
                )
        changes = {}
        for row, (grade, *others) in claims.items():
            if others:
                names = " and ".join(g.student for g in (grade, *others))
                remarks.append(f"{names} match the same row, which is unchanged.")
            elif self.table.rows[row][self.column].upper() == "EX":
                remarks.append(f"{grade.student} is excused, and stays so.")
            elif grade.score is not None:
                scale = out_of / grade.max_score if out_of and grade.max_score else 1
                changes[row, self.column] = self.table.spell(round(grade.score * scale, 2))
        summary = f"Filled in {len(changes)} under {self.table.header[self.column]!r}"
        if out_of and out_of != grades[0].max_score:
            summary += f", scaled from {grades[0].max_score:g} points to its {out_of:g}"
        else:
            summary += f", out of {grades[0].max_score:g}"
        if not out_of:
            summary += f". They are not scaled to the gradebook, since {self.maximum.why_not}"
        return self.table.edited(changes), [f"{summary}.", *remarks]

    def _rows_of(self, submission: Submission) -> set[int]:
        return self.rows.get(
            (submission.platform, _key(submission.id or submission.student)), set()
        )

    def _find_column(self, assignment: str, column: str | None) -> int:
        wanted, numbered = _key(column or assignment), list(enumerate(self.header))
        is_worksheet = "identifier" in self.header and not column
        exact = [i for i, h in numbered if h == ("grade" if is_worksheet else wanted)]
        titled = [i for i, h in numbered if re.sub(r" \(\d+\)$", "", h) == wanted]
        word = re.compile(rf"(?<!\w){re.escape(wanted)}(?!\w)")
        near = [i for i, h in numbered if word.search(h) and not COMPUTED.search(h)]
        if len(found := exact or titled or near) != 1:
            choices = ", ".join(repr(self.table.header[i]) for i in found or range(len(numbered)))
            count = f"{len(found)} columns match" if found else "No column matches"
            raise ValueError(f"{count} {column or assignment!r}. Give --column one of: {choices}.")
        return found[0]


def _key(text: str) -> str:
    """Text without what a spreadsheet changes: case, spacing, and the way a number is written."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    number = re.fullmatch(r"""['=]?"?(\d+|\d{1,3}(?:[,.' ]\d{3})+)(?:[.,]0{1,2})?"?""", text)
    return re.sub(r"\D", "", number[1]).lstrip("0") if number else text
