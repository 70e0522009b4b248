"""Checking the scores that a table worked out for itself."""

import re
from collections.abc import Iterator, Sequence

from spades._cli.score.entries import number_in
from spades._cli.score.paper import Paper
from spades._cli.score.sheet.cells import Cells
from spades._cli.score.sheet.header import Column
from spades._cli.score.sheet.headings import SCORE
from spades._values.words import listed

# The place of the round, how far out the sheet is, the team, and the right number.
Slip = tuple[int, int, int, int]


def wrong_sums(paper: Paper, rows: Sequence[Cells], closing: Sequence[Cells]) -> list[str]:
    """Warn of the first round that was added wrongly, or else of a wrong final score."""
    columns = rows[0].layout.of(SCORE) if rows else []
    slips = [slip for column in columns if (slip := _first_slip(paper, rows, column))]
    if slips:
        at, error, team, right = min(slips)
        return [
            f"line {rows[at].row.line}: the sheet first adds up wrongly in round "
            f"{paper.first_number + at}: it gives {paper.names.teams[team]} {right + error}, "
            f"but the rules give {right}"
        ]
    points = [score.points for score in paper.scores]
    for cells in closing:
        final = [number for number in map(number_in, cells.row.cells) if number is not None]
        is_score = len(final) == len(points) and re.search("(?i)final|score", cells.label)
        if is_score and sorted(final) != sorted(points):
            return [
                f"line {cells.row.line}: the sheet's final score is {listed(final, 'to')}, "
                f"but the rules give {listed(points, 'to')}"
            ]
    return []


def _first_slip(paper: Paper, rows: Sequence[Cells], column: Column) -> Slip | None:
    # A score may have its bags after it, as 153/3.
    written = [number_in(cells.under(column).partition("/")[0]) for cells in rows]
    readings = [
        [
            (at, number - right, team, right)
            for at, (number, right) in enumerate(zip(written, points, strict=False))
            if number not in (None, right)
        ]
        for team, points in _meanings(paper, column)
    ]
    slips = min(readings, key=lambda slips: (len(slips), [abs(slip[1]) for slip in slips]))
    # A column that is nobody's, and never a score, may be a total of tricks or of money.
    is_other = not column.seats and len(slips) == len(written) - written.count(None)
    return slips[0] if slips and not is_other else None


def _meanings(paper: Paper, column: Column) -> Iterator[tuple[int, list[int]]]:
    """Give what a column may hold: its team's running score, or its points for each round."""
    for team, seats in enumerate(paper.rules.teams):
        if not column.seats or column.seats[0] in seats:
            yield team, [played.scores[team].points for played in paper.rounds]
            yield team, [played.items[team].total for played in paper.rounds]
