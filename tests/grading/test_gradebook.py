"""Filling in a gradebook changes the right cells and no others."""

import io

import pytest

from mlcourse.grading.gradebook import Gradebook
from mlcourse.grading.marking import Marks
from mlcourse.grading.scores import TOTAL, Grade, Override
from mlcourse.grading.submissions import File, Submission

CANVAS = """\
Student,ID,SIS Login ID,Section,Quiz (77),Quiz 2 (78),Quiz Current Score
,,,,Manual Posting,,
    Points Possible,,,,10.00,5.00,(read only)
"Doe, Jane",1012,jd,A,{},1.50,30.00
김민준,1013,1012,A,{},,
"Roe, Sam",1014,sr,A,EX,,
"Poe, Al",1015,ap,A,3.00,,
"""
MOODLE = """\
\ufeffIdentifier,"Full name",Status,Grade,"Maximum grade","Last modified (grade)"
"Participant 7","Jane Doe","Submitted for grading",{},4.00,-
"Participant 17","Jane Doe","Submitted for grading",{},4.00,-
"""


def grades(platform, scores):
    return [
        Grade(
            Submission(name, platform, name if platform else ""),
            File("", "", io.BytesIO),
            Marks(reason="Damaged."),
            "",
            {"task": 4},
            {} if score is None else {TOTAL: Override(score, "")},
        )
        for name, score in scores.items()
    ]


@pytest.fixture
def fill(tmp_path):
    def filled(data, found, column=None):
        (tmp_path / "book.csv").write_bytes(data)
        return Gradebook(tmp_path / "book.csv", "quiz", column).filled(found)

    return filled


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("cp949"),
        lambda text: text.replace(",", ";").replace(".", ",").encode("utf-8-sig"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: ("Marks,,,,,,\n,,,,,,\n" + text.replace(",1013,", ',"1,013",')).encode(),
    ],
)
def test_canvas_is_matched_by_id_and_scaled_to_its_points(resave, fill):
    scores = {"1012": 3, "1013": 0, "1014": 4, "1015": None, "99": 1}
    content, remarks = fill(resave(CANVAS.format("", "")), grades("Canvas", scores))
    assert content == resave(CANVAS.format("7.5", "0"))
    assert remarks == [
        "Filled in 2 under 'Quiz (77)', scaled from 4 points to its 10.",
        "99 matches no rows, so is not in it.",
        "1014 is excused, and stays so.",
    ]


@pytest.mark.parametrize(
    ("platform", "book"),
    [
        ("Canvas", "Quiz (77),ID,Student\n{},7,Jo\n8,,Points Possible\n"),
        ("Moodle", "Maximum grade,Full name,Grade,Identifier\n8,Jo,{},Participant 7\n"),
    ],
)
def test_rows_and_columns_may_have_been_rearranged(platform, book, fill):
    assert fill(book.format("").encode(), grades(platform, {"7": 3}))[0] == book.format(6).encode()


def test_moodle_s_worksheet_is_matched_by_participant(fill):
    content, _ = fill(MOODLE.format("", "").encode(), grades("Moodle", {"17": 1, "7": 2.5}))
    assert content == MOODLE.format("2.5", "1").encode()


def test_plain_names_match_any_identifying_column_but_never_by_guessing(fill):
    book = "Name,Student number,Email,Quiz\nJo,42,a@x.org,{}\nJo,43,b@x.org,{}\nAl,44,c@x.org,\n"
    scores = {"0042": 1, "B": 2, "Jo": 3, "Al": 4, "44": 4}
    content, remarks = fill(book.format("", "").encode(), grades("", scores))
    assert content == book.format(1, 2).encode()
    assert remarks[1:] == [
        "Jo matches 2 rows, so is not in it.",
        "Al and 44 match the same row, which is unchanged.",
    ]


def test_an_unclear_column_must_be_named(fill):
    book, found = b"Name,Quiz A,Quiz B\nJo,,\n", grades("", {"Jo": 1})
    with pytest.raises(ValueError, match="Give --column one of: 'Quiz A', 'Quiz B'"):
        fill(book, found)
    assert fill(book, found, "quiz b")[0] == b"Name,Quiz A,Quiz B\nJo,,1\n"


POINTS = "    Points Possible,,,,10.00,5.00,(read only)\n"
AVERAGE = "Average,,,,3.00,1.50,30.00\n"
DOE = grades("Canvas", {"1012": 3})


def without_totals(book):
    return "".join(line.rpartition(",")[0] + "\n" for line in book.splitlines())


@pytest.mark.parametrize("trim", [str, without_totals])
@pytest.mark.parametrize("below", ["", AVERAGE])
@pytest.mark.parametrize(
    "label",
    [
        "POINTS\xa0 possible",
        "PointsPossible",
        "Points_Possible:",
        "Â Â Points Posible",
        "Puntos posibles",
        "배점",
        "#NAME?",
        "",
    ],
)
def test_canvas_s_points_are_found_whatever_their_label(label, below, trim, fill):
    book = trim(CANVAS.replace("Points Possible", label) + below)
    content, remarks = fill(book.format("", "").encode(), DOE)
    assert content == book.format("7.5", "").encode()
    assert remarks[0] == "Filled in 1 under 'Quiz (77)', scaled from 4 points to its 10."


def test_a_translated_row_is_found_after_sorting_and_the_instructor_is_told(fill):
    book = CANVAS.replace(POINTS, AVERAGE) + "Mögliche Punkte,,,,10.00,5.00,(schreibgeschützt)\n"
    content, remarks = fill(book.format("", "").encode(), DOE)
    assert content == book.format("7.5", "").encode()
    assert remarks[1:] == ["Took line 8 for the Points Possible row, though it lacks that label."]


@pytest.mark.parametrize(
    ("book", "said"),
    [
        (CANVAS.replace(POINTS, ""), "no Points Possible row"),
        (CANVAS.replace(POINTS, AVERAGE), "Line 3 may be"),
        (without_totals(CANVAS.replace(POINTS, "") + AVERAGE), "Line 7 may be"),
        (CANVAS.replace(POINTS, '"New, Kid",,nk,A,2.00,,\n'), "no Points Possible row"),
        (without_totals(CANVAS.replace(POINTS, AVERAGE + "Max,,,,10,5,\n")), "Line 3 or 4 may be"),
        (CANVAS + POINTS.replace("10.00", "20.00"), "Lines 3 and 8 give different Points Possible"),
    ],
)
def test_canvas_s_points_are_never_guessed(book, said, fill):
    with pytest.raises(ValueError, match=said):
        fill(book.format("", "").encode(), DOE)


@pytest.mark.parametrize(
    ("platform", "book", "column", "said"),
    [
        ("Canvas", "ID,Student,Quiz (77)\n,Points Possible,\n7,Jo,{}\n", None, "line 2 gives no"),
        ("Canvas", "ID,Student,Quiz (77)\n,Points Possible,0\n7,Jo,{}\n", None, "line 2 gives no"),
        ("Moodle", "ID,Bewertung,Bestwertung\nTeilnehmer 7,{},8\n", "Bewertung", "Maximum grade"),
        ("", "Name,ID,Quiz (10)\nAl,,2\nJo,7,{}\n", None, "no Points Possible row"),
    ],
)
def test_scores_that_are_not_scaled_come_with_the_reason(platform, book, column, said, fill):
    content, remarks = fill(book.format("").encode(), grades(platform, {"7": 3}), column)
    assert content == book.format(3).encode()
    assert "not scaled" in remarks[0]
    assert said in remarks[0]


def test_moodle_s_maximum_is_found_under_a_damaged_heading(fill):
    book = MOODLE.replace("Maximum grade", "Maximum_Grade:").replace("4.00", "8.00")
    content, _ = fill(book.format("", "").encode(), grades("Moodle", {"7": 3}))
    assert content == book.format(6, "").encode()
