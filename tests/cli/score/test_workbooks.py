import datetime
import re
import zipfile
from pathlib import Path

import odfdo
import openpyxl
import pytest

from spades._cli.score.sheet import workbook
from tests.cli.score.sheets import standings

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
    assert (standings(outcome), outcome.err) == (["153/3", "173/3"], "")


def test_a_wrong_row_of_a_workbook_is_named_by_its_number(command):
    assert (
        "line 8: the tricks add up to 14"
        in command("score", xlsx(A=[*ROWS, [4, 7, 8, 5, 6]])).complaint
    )


def test_other_games_in_a_workbook_are_not_passed_over_in_silence(command):
    outcome = command("score", "--json", xlsx(First=ROWS[:5], Second=ROWS))
    assert standings(outcome) == ["71/1", "50/0"]
    assert "only the worksheet 'First' is scored, not 'Second'" in outcome.err


def padded():
    with zipfile.ZipFile(xlsx(A=ROWS), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding.xml", b" " * workbook.MOST_UNPACKED)
    return "s.xlsx"


@pytest.mark.parametrize(
    "write",
    [
        padded,
        lambda: xlsx(["XFD1048576"], A=ROWS),
        lambda: ods(ROWS, "x", (10**6, 1000)),
        lambda: ods(ROWS, "x" * 1000, (100, 100)),
    ],
)
def test_a_small_workbook_that_stands_for_a_huge_one_is_refused(command, write):
    name = write()
    assert Path(name).stat().st_size < 50_000
    assert re.search("too large.* may unpack to 16 MiB", command("score", name).complaint)


@pytest.mark.parametrize("limit", ["MOST_SECONDS", "MOST_MEMORY"])
def test_a_workbook_has_only_so_much_time_and_memory(command, monkeypatch, limit):
    monkeypatch.setattr(workbook, limit, 0.001 if limit == "MOST_SECONDS" else 30 * 2**20)
    assert "too large" in command("score", xlsx(["CV50000"], A=ROWS)).complaint


@pytest.mark.parametrize("start", [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"])
def test_a_broken_workbook_is_refused(command, start):
    Path("s.xlsx").write_bytes(start + bytes(100))
    assert "this workbook is damaged" in command("score", "s.xlsx").complaint
