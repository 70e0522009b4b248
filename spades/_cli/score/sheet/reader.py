"""Scoring a sheet, row by row."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from attrs import evolve

from spades import ParseError, SpadesError
from spades._cli.score.entries import UNFINISHED, read_number
from spades._cli.score.paper import Paper
from spades._cli.score.setup import Setup
from spades._cli.score.sheet import header
from spades._cli.score.sheet.cells import Cells
from spades._cli.score.sheet.columns import layout_of
from spades._cli.score.sheet.header import PLAY, ROUND, SCORE, TRICKS
from spades._cli.score.sheet.own_scores import first_wrong_sum
from spades._cli.score.sheet.rows import Row, grids
from spades._cli.score.sheet.saved import take_options
from spades._core.words import listed, quoted


def read_sheet(data: bytes, setup: Setup) -> tuple[Paper, list[str]]:
    """Score a file, and give any warnings. A row that cannot be right raises `SpadesError`."""
    rows, left_out = _best_grid(data, setup)
    setup, rows = take_options(setup, rows)
    top = header.rows_of(rows)
    with _on_line(top[-1]):
        layout = layout_of(header.headings(top), setup.table())
    paper = setup.paper(layout.names)
    rounds: list[Row] = []
    for row in rows:
        cells, is_header = Cells(row, layout), any(row.cells == each.cells for each in top)
        with _on_line(row):
            if row.line < top[0].line:
                if all(cell.isdecimal() for cell in cells.all(TRICKS)):  # The sheet was sorted.
                    raise ParseError("this round is above the header")
            elif not (is_header or cells.is_closing(paper.next_number)):
                cells.check_shape(width=max(len(each.cells) for each in top))
                if cells.has(*PLAY):
                    # A game that is taken up from standings may go on with any round.
                    may_renumber = bool(setup.start) and not (setup.round or rounds)
                    paper = _enter(paper, cells, may_renumber)
                    rounds.append(row)
    warnings = [left_out, layout.warning, first_wrong_sum(paper, rounds, layout.of(SCORE))]
    return paper, [*filter(None, warnings)]


@contextmanager
def _on_line(row: Row) -> Iterator[None]:
    try:
        yield
    except SpadesError as error:
        raise SpadesError(f"line {row.line}: {error}") from None


def _best_grid(data: bytes, setup: Setup) -> tuple[list[Row], str]:
    """Choose the delimiter or the worksheet by its header, and warn of any other worksheets."""
    found = [(header.fullness(header.fullest(rows)), name, rows) for name, rows in grids(data)]
    found = [(fit, name, rows) for fit, name, rows in found if fit[0] > 1]
    if not found:
        seats = setup.table().seats
        needed = listed((f"{seat} {kind}" for kind in PLAY for seat in seats), "and")
        raise ParseError(
            f"found no header for {len(seats)} players: a row must name the columns {needed}, "
            "or each team's, such as We bid and We tricks"
        )
    _, name, rows = max(found, key=lambda each: each[0])
    others = [quoted(other) for _, other, _ in found if other != name]
    warning = f"only the worksheet {quoted(name)} is scored, not "
    return rows, warning + listed(others) if others else ""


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
