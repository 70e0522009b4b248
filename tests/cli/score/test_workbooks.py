import datetime
import re
import zipfile
from pathlib import Path

import odfdo
import openpyxl
import pytest

from spades._cli.score import spreadsheet
from tests.cli.score.sheets import standings, warnings

ROWS = [
    ["Friday", datetime.date(2026, 1, 2)],
    [],
    ["Hand", "We", None, "They", None],
    [None, "Bid", "Got", "Bid", "Got"],
    [1, 7, 8.0, "5", 5, "a remark with no heading"],
    [2, 6, 5, 6, 8],
    [3, "4+nil", "6+0", 6, 7],
]


def xlsx(cells=(), **sheets):
    book = openpyxl.Workbook()
    book.active.append(["Our club"])
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        sheet.merge_cells("B3:C3")
        for place in cells:
            sheet[place] = "x"
    book.save("s.xlsx")
    return "s.xlsx"


def ods(rows, filler=None, times=(1, 1)):
    book, table = odfdo.Document("spreadsheet"), odfdo.Table("Scores")
    table.set_values(rows)
    last = odfdo.Row(repeated=times[0])
    last.append(odfdo.Cell(filler, repeated=times[1]))
    odfdo.Element.append(table, last)
    book.body.clear()
    book.body.append(table)
    book.save("s.ods")
    return "s.ods"


@pytest.mark.parametrize(
    "write", [lambda: xlsx(Scores=ROWS), lambda: ods(ROWS, None, (10**6, 1000))]
)
def test_a_workbook_scores_as_its_csv_would(command, write):
    outcome = command("score", "--json", "-", typed=Path(write()).read_bytes())
    assert (standings(outcome), warnings(outcome)) == (
        ["153/3", "173/3"],
        "not used: column 6 and line 1",
    )


def test_a_wrong_row_of_a_workbook_is_named_by_its_number(command):
    assert (
        "line 8: the tricks add up to 14"
        in command("score", xlsx(A=[*ROWS, [4, 7, 8, 5, 6]])).complaint
    )


def test_other_games_in_a_workbook_are_not_passed_over_in_silence(command):
    outcome = command("score", "--json", xlsx(First=ROWS[:5], Second=ROWS))
    assert standings(outcome) == ["71/1", "50/0"]
    assert "only the worksheet 'First' is scored, not 'Second'" in outcome.err


def padded(padding=None):
    with zipfile.ZipFile(xlsx(A=ROWS), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding.xml", padding or b" " * spreadsheet.MOST_UNPACKED)
    return "s.xlsx"


@pytest.mark.parametrize(
    "write",
    [
        padded,
        lambda: padded(b"<c/>" * (spreadsheet.MOST_TAGS + 1)),
        lambda: ods(ROWS, "x", (10**9, 1)),
        lambda: xlsx(["XFD1048576"], A=ROWS),
        lambda: ods(ROWS, "x", (10**6, 1000)),
        lambda: ods(ROWS, "x" * 1000, (100, 100)),
    ],
)
def test_a_small_workbook_that_stands_for_a_huge_one_is_refused(command, write):
    name = write()
    assert Path(name).stat().st_size < 50_000
    assert re.search("too large: a score sheet may have at most", command("score", name).complaint)


def with_cell(kind, heading, value):
    rows = [["We bid", "We got", "They bid", "They got", heading], [7, 8, 5, 5, value]]
    if kind == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save("s.xlsx")
        return "s.xlsx"
    book = odfdo.Document(ods(rows))
    if value.startswith("="):
        book.body.tables[0].set_cell("E2", odfdo.Cell(formula=f"of:{value}"))
    book.save("s.ods")
    return "s.ods"


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
@pytest.mark.parametrize(
    ("value", "words"), [("#REF!", "'#REF!'"), ("=0-30", "'formula with no stored value'")]
)
def test_an_error_or_a_bare_formula_stops_the_command_where_it_could_count(
    command, kind, value, words
):
    for heading in ("We adjustment", "We nil"):
        complaint = command("score", with_cell(kind, heading, value)).complaint
        assert all(each in complaint for each in ("line 2", heading, words))
    outcome = command("score", "--json", with_cell(kind, "We score", value))
    assert standings(outcome) == ["71/1", "50/0"]
    assert warnings(outcome) == f"not used: {words} under 'We score' on line 2"


@pytest.mark.parametrize(
    ("cell", "expected"),
    [("><f>0-30</f><v>-30</v>", "41/1"), (' t="str"><f>""</f><v></v>', "71/1")],
)
def test_a_formula_counts_as_its_stored_value_even_if_that_is_empty(command, cell, expected):
    with (
        zipfile.ZipFile(with_cell("xlsx", "We adjust", "=1")) as old,
        zipfile.ZipFile("t.xlsx", "w") as new,
    ):
        for part in old.namelist():
            new.writestr(
                part, re.sub('<c r="E2".*?</c>', f'<c r="E2"{cell}</c>', old.read(part).decode())
            )
    assert standings(command("score", "--json", "t.xlsx"))[0] == expected


@pytest.mark.parametrize("start", [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"])
def test_a_broken_workbook_is_refused(command, start):
    Path("s.xlsx").write_bytes(start + bytes(100))
    assert "this workbook is damaged" in command("score", "s.xlsx").complaint
