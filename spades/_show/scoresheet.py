"""The table that players keep on paper."""

from collections.abc import Iterable, Sequence

from spades._rules import Rules
from spades._values.actions import Bid
from spades._values.checks import in_order, instance
from spades._values.errors import SpadesError
from spades._values.results import Round

_WORDS = ("Round", "Team", "Bids", "Tricks")
_NUMBERS = ("Contract", "Nil", "Over", "Penalty", "Bonus", "Total", "Score", "Bags")


def scoresheet(rules: Rules, rounds: Iterable[Round]) -> str:
    """Lay out rounds as plain text: a line for each team, with its items and its standing."""
    instance("rules", rules, Rules)
    rows: list[Sequence[str]] = [_WORDS + _NUMBERS]
    for played in in_order("rounds", rounds):
        shape = len(instance("each round", played, Round).bids), len(played.scores)
        if shape != (rules.players, len(rules.teams)):
            raise SpadesError(f"round {played.number} has other seats or teams than these rules")
        rows += [_row(rules, played, team) for team in range(len(rules.teams))]
    if not (rules.ten_bid_bonus or rules.boston_bonus):
        bonus = rows[0].index("Bonus")
        rows = [[*row[:bonus], *row[bonus + 1 :]] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(_line(row, widths) for row in rows)


def written(rules: Rules, bid: Bid | None) -> str:
    """Write a bid in brief."""
    if bid is None:
        return "-"
    if rules.is_nil(bid):
        return "blind" if bid.blind else "nil"
    return str(bid) if bid._is_blind_number else str(bid.tricks)


def _row(rules: Rules, played: Round, team: int) -> list[str]:
    seats, won, score = rules.teams[team], played.items[team], played.scores[team]
    items = (won.contract, won.nil, won.overtricks, won.bag_penalty, won.bonus)
    return [
        "" if team else str(played.number),
        rules.team_name(team),
        "+".join(written(rules, played.bids[seat]) for seat in seats),
        "+".join(str(played.tricks_won[seat]) for seat in seats),
        *(str(points) if points else "." for points in items),
        f"{won.total:+}",
        str(score.points),
        str(score.bags),
    ]


def _line(row: Sequence[str], widths: Sequence[int]) -> str:
    return " ".join(
        cell.ljust(width) if column < len(_WORDS) else cell.rjust(width)
        for column, (cell, width) in enumerate(zip(row, widths, strict=True))
    )
