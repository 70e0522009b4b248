import re

import pytest

from spades import BLIND_NIL, NIL, Bid, Rules, Score, SpadesError, presets
from spades._cli.score.paper import MOST_ROUNDS, Setup
from spades._cli.score.sheet import read_sheet
from spades._cli.score.spreadsheet import MOST_CSV_BYTES
from tests.cli.games import SAMPLE

CLEAN = SAMPLE.read_text()
HEADER, *ROWS = LINES = CLEAN.splitlines()
BASIC = Rules()


def read(sheet, rules=BASIC):
    if isinstance(sheet, list):
        sheet = "\n".join(sheet)
    paper, _ = read_sheet(sheet.encode() if isinstance(sheet, str) else sheet, Setup(rules))
    return paper


def each_row(change):
    return [",".join(change(line.split(","))) for line in LINES]


def headed(pattern):
    seats = [
        (seat, kind) for kind in ("bid", "tricks") for seat in ("North", "East", "South", "West")
    ]
    headings = (pattern.format(seat=s, kind=k, n=i % 4) for i, (s, k) in enumerate(seats))
    return [",".join(["Round #", *headings]), *ROWS]


SAME = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "commas in the headings": [line.replace(",", ";").replace(" ", ", ") for line in LINES],
    "a sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "windows line ends": CLEAN.replace("\n", "\r\n") + "\x1a",
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "a title": ['Friday "night"; at home, again', ",,,", "North bid too much", "", *LINES],
    "a title with commas": "Ann, Bo, Cy, Di\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n\n,,,,,,,,\n  \n"),
    "numbered empty rows": [*LINES, "9,,,,,,,,", "10"],
    "a remark": [*LINES[:3], "break for tea", *LINES[3:]],
    "totals": [*LINES, "Total,24,19,26,25,30,23,30,21"],
    "a repeated header": [*LINES[:3], HEADER, *LINES[3:]],
    "reversed columns": each_row(lambda cells: cells[::-1]),
    "no round column": each_row(lambda cells: cells[1:]),
    "other columns": each_row(lambda cells: ["", '"a, b\nc"', *cells, "7", ""]),
    "quotes and spaces": each_row(lambda cells: [f' "{cell}\xa0"' for cell in cells]),
    "upper case": CLEAN.upper(),
    "Nil": CLEAN.replace("nil", "Nil"),
    "0 for nil": CLEAN.replace("nil", "0"),
    "decimal commas": re.sub(r"(\d)", r"\1,00", CLEAN.replace(",", ";")),
    "named rounds": [HEADER, *(f"Round {row}" for row in ROWS)],
    **{
        pattern: headed(pattern)
        for pattern in (
            "{seat}_{kind}", "{seat}{kind}", "{kind} ({seat[0]})", "{seat}'s {kind}",
            '"{seat}\n{kind}"', "Seat {n} {kind}",
        )
    },
    **{
        encoding: f"{title}\n{CLEAN}".encode(encoding)
        for encoding, title in {
            "utf-8-sig": "♠", "utf-16": "♠", "utf-16-le": "♠", "utf-16-be": "♠", "utf-32": "♠",
            "cp1252": "Soirée", "mac-roman": "Soirée", "cp1251": "Пики", "shift-jis": "得点表",
        }.items()
    },
}  # fmt: skip


def test_the_sample_has_a_bag_penalty_and_a_winner():
    paper = read(CLEAN)
    assert [played.scores[0].points for played in paper.rounds] == [
        71, 222, 274, 327, 389, 360, 440, 510,
    ]  # fmt: skip
    assert (paper.scores, paper.winner) == ((Score(510, 0), Score(182, 2)), 0)


@pytest.mark.parametrize("form", SAME)
def test_a_sheet_reads_the_same_however_it_was_saved(form):
    assert read(SAME[form]) == read(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("title", ["", "é", "½", "\x1b[1mhi", "\x1b[1mhi!", "*#" * 40])
@pytest.mark.parametrize("separator", [",", "\xa0;"])
def test_a_sheet_of_one_round_opens_in_any_encoding(encoding, title, separator):
    sheet = "\n".join([title, *LINES[:2]]).replace(",", separator)
    assert read(sheet.encode(encoding)) == read(LINES[:2])


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("2,3,3,3,3,3,3,3,3", "the tricks add up to 12"),
        ("2,nil,3,nil,3,4,3,3,3", "partners may not both bid nil"),
        ("2,blind nil,3,3,3,4,3,3,3", "cannot bid blind nil"),
        ("2,14,3,3,3,4,3,3,3", "at most the hand size"),
        ("2,2.5,3,3,3,4,3,3,3", "North's bid must be .* not '2.5'"),
        ("2,-3,3,3,3,4,3,3,3", "North's bid must be .* not '-3'"),
        ("2,1 0,3,3,3,4,3,3,3", "North's bid must be .* not '1 0'"),
        ("2,1.000,3,3,3,4,3,3,3", "North's bid must be"),
        ("2,,3,3,3,4,3,3,3", "needs a bid from every seat"),
        ("2,3,3,3,3,7,3,3", "West's tricks must be a whole number, not empty"),
        ("2,3,3,3,3,4,3,3,3,1", "10 cells, but the header has 9"),
        ("2;3;3;3;3;4;3;3;3", "one cell holds a row"),
        ("2 3 3 3 nil 4 3 6 0", "one cell holds a row"),
        ("1,3,3,3,3,4,3,3,3", "round 2 comes next, but this row is round 1"),
        ("3,3,3,3,3,4,3,3,3", "round 2 comes next, but this row is round 3"),
        ('2,3,3,3,3,4,3,3,"3', "quotation marks"),
    ],
)
def test_a_row_that_cannot_be_right_is_named_by_its_line(row, fault):
    with pytest.raises(SpadesError, match=f"^line 6: .*{fault}"):
        read(['"Two\nlines"', HEADER, "", ROWS[0], row])


def test_a_round_after_the_end_is_refused():
    with pytest.raises(SpadesError, match=r"line 10: .*over: North-South won in round 8"):
        read([*LINES, "9,3,3,3,3,4,3,3,3"])


def test_a_round_above_the_header_is_not_taken_for_a_title():
    with pytest.raises(SpadesError, match="line 1: this round is above the header"):
        read([*ROWS, HEADER])


def test_ditto_marks_do_not_swallow_a_round():
    with pytest.raises(SpadesError, match="line 2: one cell holds a row"):
        read([f"{HEADER},Notes", f'{ROWS[0]},"', f'{ROWS[1]},"'])


@pytest.mark.parametrize(
    ("sheet", "fault"),
    [
        ("", "found no header"),
        (ROWS, "a row must name columns such as We bid"),
        (CLEAN.replace("West tricks", "West"), "line 1: the header has no column for West tricks"),
        (f"{HEADER},N bid", "line 1: columns 2 and 10 are both North bid"),
        (b"PK\x03\x04", "save the sheet as CSV"),
    ],
)
def test_a_sheet_without_a_whole_header_says_what_it_needs(sheet, fault):
    with pytest.raises(SpadesError, match=fault):
        read(sheet)


@pytest.mark.parametrize("spelling", ["blind nil", "Blind-Nil", "blind_nil", "blind", "BN"])
def test_blind_nil_has_several_spellings(spelling):
    (played,) = read([HEADER, f"1,{spelling},n,4,3,0,0,7,6"], presets.INTERNET).rounds
    assert played.bids == (BLIND_NIL, NIL, Bid(4), Bid(3))


def test_a_round_that_bids_itself_leaves_its_bids_blank():
    paper = read([HEADER, "1,,-,,,4,3,3,3"], Rules(first_round_bids_itself=True))
    assert paper.scores == (Score(70, 0), Score(60, 0))


def test_smaller_tables_number_their_seats():
    sheet = ["seat 0 bid,seat 1 bid,seat 2 bid,0 tricks,1 tricks,2 tricks", "5,6,7,6,6,5"]
    assert read(sheet, presets.THREE_PLAYERS).scores == (Score(51, 1), Score(60, 0), Score(-70, 0))
    with pytest.raises(SpadesError, match="the tricks add up to 12"):
        read(sheet, presets.TWO_PLAYERS)


def test_a_sheet_past_a_limit_is_refused():
    with pytest.raises(SpadesError, match="too large"):
        read(b" " * (MOST_CSV_BYTES + 1))
    endless = [HEADER, *[",7,7,7,7,4,3,3,3"] * (MOST_ROUNDS + 1)]
    with pytest.raises(SpadesError, match=r"line 1002: .* at most 1,000 rounds"):
        read(endless, Rules(floor=None))
