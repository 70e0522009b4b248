"""Scoring a sheet, row by row."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from operator import itemgetter

from attrs import evolve

from spades import ParseError, SpadesError
from spades._cli.score.entries import UNFINISHED, read_number
from spades._cli.score.names import TableNames
from spades._cli.score.paper import Paper
from spades._cli.score.setup import Setup
from spades._cli.score.sheet.cells import Cells
from spades._cli.score.sheet.header import Header, headers, layout_of
from spades._cli.score.sheet.headings import ROUND, TRICKS
from spades._cli.score.sheet.own_scores import wrong_sums
from spades._cli.score.sheet.rows import Grid, Row, grids
from spades._cli.score.sheet.saved import is_setting, with_settings
from spades._values.words import listed, quoted

_MOST_TITLE_ROWS = 100


def read_sheet(data: bytes, setup: Setup) -> tuple[Paper, list[str]]:
    """Score a file, and give any warnings. A row that cannot be right raises `SpadesError`."""
    found = grids(data)
    setup = with_settings(setup, found)
    grid, header, warnings = _find_header(found, setup.table())
    with _on_line(header.rows[-1]):
        layout = layout_of(header.columns, setup.table())
    paper, closing = setup.paper(layout.names), []
    rounds: list[Cells] = []
    for row in grid.rows:
        if is_setting(row) or any(row.cells == each.cells for each in header.rows):
            continue
        cells = Cells(row, layout)
        with _on_line(row):
            if row.line < header.rows[0].line:
                cells.check_title()
            elif cells.is_closing():
                closing = [cells]
            elif cells.is_round(len(header.rows[-1].cells), grid.delimiter):
                # A game that is taken up from standings may go on with any round.
                may_renumber = bool(setup.start) and not (setup.round or rounds)
                paper, closing = _enter(paper, cells, may_renumber), []
                rounds.append(cells)
    assumed = [layout.assumed] if layout.assumed else []
    return paper, warnings + assumed + wrong_sums(paper, rounds, closing)


@contextmanager
def _on_line(row: Row) -> Iterator[None]:
    try:
        yield
    except SpadesError as error:
        raise SpadesError(f"line {row.line}: {error}") from None


def _find_header(found: list[Grid], names: TableNames) -> tuple[Grid, Header, list[str]]:
    """Find the first rows that name the most columns, with any delimiter or on any worksheet."""
    candidates = []
    for grid in found:
        tried = headers(grid.rows[: _MOST_TITLE_ROWS + 2], names)
        candidates += [(fit, grid, each) for each in tried if (fit := each.fit(names)) > 1]
    if not candidates:
        needed = [f"{seat} {kind}" for kind in ("bid", "tricks") for seat in names.seats]
        raise ParseError(
            f"found no header for {names.rules.players} players: a row must name the columns "
            f"{listed(needed, 'and')}, or each team's, such as We bid and We tricks"
        )
    _, grid, header = max(candidates, key=itemgetter(0))
    others = sorted({quoted(other.worksheet) for _, other, _ in candidates if other is not grid})
    warning = f"only the worksheet {quoted(grid.worksheet)} is scored, not "
    return grid, header, [warning + listed(others)] if grid.worksheet and others else []


def _enter(paper: Paper, cells: Cells, may_renumber: bool) -> Paper:
    label = re.sub(r"(?i)^(round|hand)?[\s#]*|\.$", "", cells.text(ROUND))
    number = read_number(label, "the round") if label else None
    if number and may_renumber:
        paper = evolve(paper, first_number=number)
    expected, entry = paper.next_number, cells.entry()
    if paper.in_play.bids:
        raise SpadesError(f"round {expected} has no tricks, but another round follows it")
    if number not in (None, expected):
        raise SpadesError(f"round {expected} comes next, but this row is round {number}")
    if entry.tricks and paper.lacks_dealer(entry):
        seats = listed(paper.names.seats)
        raise SpadesError(
            f"the order of these bids matters: name the Dealer in a column, as {seats}"
        )
    is_unfinished = any(cell.endswith(UNFINISHED) for cell in cells.all(TRICKS))
    if (seat := paper.untold_nil(entry)) is not None and not is_unfinished:
        team = paper.rules.teams[paper.rules.team_of(seat)]
        raise SpadesError(
            f"a nil needs its bidder's own tricks: write those of {paper.names.of(team)} for each "
            f"partner, in the same order as the bids, as {'6+0' if team.index(seat) else '0+6'}"
        )
    return paper.after(entry)
