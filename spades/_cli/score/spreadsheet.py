"""Reading a score sheet from CSV, however a spreadsheet or a person saved it."""

import csv
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import StringIO
from typing import BinaryIO, TypeAlias

from charset_normalizer import from_bytes

from spades import ParseError, Rules, SpadesError
from spades._cli.score.paper import Paper, read_bid, read_count, read_tricks
from spades._cli.terminal.words import seat_called
from spades._show.names import seat_names
from spades._values.words import listed

MOST_BYTES = 256 * 1024
MOST_ROUNDS = 1000
_MOST_TITLE_ROWS = _MOST_COLUMNS = 100
_DELIMITERS = ",;\t|"
# A few accents are too little to tell one code page from another. Latin-1 takes any bytes.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]

# A column is known by its proper heading, such as `North bid`, and a row by its first line.
Columns: TypeAlias = dict[str, int]
Row: TypeAlias = tuple[int, list[str]]

_ROUND = "Round"
_ROUND_HEADING = re.compile(r"(round|hand)( no| number)?")
_TOTALS = re.compile(r"(total|sum)s?:?", re.IGNORECASE)
_KINDS = {
    **dict.fromkeys(("bid", "bids"), "bid"),
    **dict.fromkeys(("tricks", "trick", "won", "taken", "books"), "tricks"),
}


def read_sheet(file: BinaryIO, rules: Rules) -> Paper:
    """Score every row. One that cannot be right raises a `SpadesError` that names its line."""
    text = _decoded(file.read(MOST_BYTES + 1))
    delimiter, (header_line, header) = _find_header(text, rules)
    with _on_line(header_line):
        columns = _columns(header, rules)
    paper = Paper(rules)
    for line, cells in _rows(text, delimiter, strict_after=header_line):
        if not any(cells):
            continue
        named = {heading: "".join(cells[at : at + 1]) for heading, at in columns.items()}
        with _on_line(line):
            if line < header_line:
                _check_title(named)
            elif cells != header and not _TOTALS.fullmatch(next(filter(None, cells))):
                _check_shape(cells, len(header), rules)
                if any(named[heading] for heading in _needed(rules)):
                    paper = _enter(paper, named)
    return paper


@contextmanager
def _on_line(line: int) -> Iterator[None]:
    try:
        yield
    except SpadesError as error:
        raise SpadesError(f"line {line}: {error}") from None


def _decoded(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ParseError("this is a workbook: save the sheet as CSV")
    if len(data) > MOST_BYTES:
        raise SpadesError(f"too large: a score sheet may have at most {MOST_BYTES:,} bytes")
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    # A sheet is too little like prose to be judged by its letters alone, but it has bids.
    return max(map(str, readings), key=lambda text: text.lower().count("bid"))


def _rows(text: str, delimiter: str, strict_after: int | None = None) -> Iterator[Row]:
    """Give each row, with its cells trimmed.

    Above the header anything goes. Below it, a quote left open would swallow rounds.
    """
    lines, line = StringIO(text.rstrip("\x1a\0"), newline=None), 1
    while True:
        strict = strict_after is not None and line > strict_after
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
        try:
            cells = next(reader, None)
        except csv.Error as error:
            if strict_after is None:
                return
            raise ParseError(f"line {line}: check the quotation marks ({error})") from None
        if cells is None:
            return
        yield line, [cell.replace("\ufeff", "").replace("\u200b", "").strip() for cell in cells]
        line += reader.line_num


def _find_header(text: str, rules: Rules) -> tuple[str, Row]:
    """Find the delimiter and the first row that name the most columns."""
    candidates = [
        (delimiter, row)
        for delimiter in _DELIMITERS
        for _, row in zip(range(_MOST_TITLE_ROWS + 1), _rows(text, delimiter), strict=False)
    ]

    def known(candidate: tuple[str, Row]) -> int:
        _, (_, cells) = candidate
        headings = {_heading(cell, rules) for cell in cells[:_MOST_COLUMNS]}
        return len(headings.intersection(_needed(rules)))

    best = max(candidates, key=known, default=None)
    if best is None or not known(best):
        raise ParseError(
            f"found no header for {rules.players} players: a row must name the columns "
            f"{listed(_needed(rules), 'and')}"
        )
    return best


def _needed(rules: Rules) -> list[str]:
    return [f"{seat} {kind}" for kind in ("bid", "tricks") for seat in seat_names(rules)]


def _heading(cell: str, rules: Rules) -> str | None:
    """Give the proper heading for `north_bid`, `Bid (N)` or `NorthBid`; `None` for a stranger."""
    plain = re.sub(r"['\u2019]s\b", "", cell[:100].lower())
    words = re.findall(r"north|east|south|west|seat|\d+|[^\W\d_]+", plain)
    if _ROUND_HEADING.fullmatch(" ".join(words)):
        return _ROUND
    kinds = {_KINDS[word] for word in words if word in _KINDS}
    name = " ".join(word for word in words if word not in _KINDS)
    if len(kinds) != 1:
        return None
    if (seat := seat_called(rules, name)) is not None:
        return f"{seat_names(rules)[seat]} {kinds.pop()}"
    is_absent_seat = re.fullmatch(r"(seat )?\d+", name)
    return f"{name.capitalize()} {kinds.pop()}" if is_absent_seat else None


def _columns(header: Sequence[str], rules: Rules) -> Columns:
    columns: Columns = {}
    for at, cell in enumerate(header[:_MOST_COLUMNS]):
        if heading := _heading(cell, rules):
            if heading in columns:
                raise ParseError(f"columns {columns[heading] + 1} and {at + 1} are both {heading}")
            columns[heading] = at
    if missing := [heading for heading in _needed(rules) if heading not in columns]:
        raise ParseError(f"the header has no column for {listed(missing)}")
    if extra := [heading for heading in columns if heading not in (_ROUND, *_needed(rules))]:
        raise ParseError(f"the header has {extra[0]}, but the rules seat {rules.players} players")
    return columns


def _check_shape(cells: Sequence[str], width: int, rules: Rules) -> None:
    """Refuse the signs that cells have slipped from under their headings."""
    entry = r"\b(?:\d\d?|nil|blind)\b"
    crowd = re.compile(rf"(?:{entry}[{_DELIMITERS} ]+){{{rules.players}}}{entry}", re.IGNORECASE)
    if any(map(crowd.search, cells)):
        raise ParseError("one cell holds a row of numbers: check separators and quotation marks")
    if any(cells[width:]):
        raise ParseError(f"the row has {len(cells)} cells, but the header has {width}")


def _check_title(cells: dict[str, str]) -> None:
    """Sorting a sheet can put rounds above its header."""
    if all(cell.isdecimal() for heading, cell in cells.items() if heading.endswith("tricks")):
        raise ParseError("this round is above the header")


def _enter(paper: Paper, cells: dict[str, str]) -> Paper:
    seats, expected = seat_names(paper.rules), paper.next_number
    entered = paper.after(
        [read_bid(cells[f"{seat} bid"], seat) for seat in seats],
        [read_tricks(cells[f"{seat} tricks"], seat) for seat in seats],
    )
    label = re.sub(r"(?i)^(round)?[\s#]*|\.$", "", cells.get(_ROUND, ""))
    if label and (number := read_count(label, "the round")) != expected:
        raise SpadesError(f"round {expected} comes next, but this row is round {number}")
    if expected > MOST_ROUNDS:
        raise SpadesError(f"a score sheet may have at most {MOST_ROUNDS:,} rounds")
    return entered
