"""Checking the scores that a table worked out for itself."""

from spades._cli.score.entries import number_in
from spades._cli.score.paper import Paper
from spades._cli.score.sheet.columns import Column
from spades._cli.score.sheet.rows import Row

# The place of the round, how far out the sheet is, the team, and the right number.
Slip = tuple[int, int, int, int]


def first_wrong_sum(paper: Paper, rows: list[Row], columns: list[Column]) -> str:
    """Give a warning of the first round that was added wrongly, if there is one."""
    slips = [slip for column in columns for slip in _slips(paper, rows, column)]
    if not slips:
        return ""
    at, error, team, right = min(slips)
    return (
        f"line {rows[at].line}: the sheet first adds up wrongly in round {paper.first_number + at}"
        f": it gives {paper.names.teams[team]} {right + error}, but the rules give {right}"
    )


def _slips(paper: Paper, rows: list[Row], column: Column) -> list[Slip]:
    """Compare a column with what it is nearest to: a team's running score, or each round's."""
    # A score may have its bags after it, as 153/3.
    numbers = [number_in(row.cell(column.at).partition("/")[0]) for row in rows]
    written = {at: n for at, n in enumerate(numbers[: len(paper.rounds)]) if n is not None}
    readings = [
        [(at, n - right[at], team, right[at]) for at, n in written.items() if n != right[at]]
        for team, seats in enumerate(paper.rules.teams)
        if set(column.seats) <= set(seats)
        for right in (
            [played.scores[team].points for played in paper.rounds],
            [played.items[team].total for played in paper.rounds],
        )
    ]
    slips = min(readings, key=lambda slips: (len(slips), [abs(slip[1]) for slip in slips]))
    # A column that is nobody's, and never a score, may be a total of tricks or of money.
    return slips if column.seats or len(slips) < len(written) else []
