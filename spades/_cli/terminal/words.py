"""The wording that the subcommands share."""

from collections.abc import Iterable

from spades import Bid, Rules
from spades._show.names import Names, seat_names, team_names


def seat_called(rules: Rules, name: str) -> int | None:
    """Find the seat that is meant by `south`, `S`, `seat 2` or `2`."""
    for seat, full in enumerate(map(str.lower, seat_names(rules))):
        initial = [] if full == f"seat {seat}" else [full[0]]
        if name.lower() in (full, f"seat {seat}", str(seat), *initial):
            return seat
    return None


def bid_name(rules: Rules, bid: Bid) -> str:
    """Write a bid as `3`, `nil`, `blind nil` or `blind 6`; as `0` at a table with no nil."""
    return str(bid) if bid.blind or rules.is_nil(bid) else str(bid.tricks)


def verdict(rules: Rules, winner: int | None, names: Names = None) -> str:
    """Say who has won."""
    if winner is None:
        return "The game is not over."
    team = team_names(rules, names)[winner]
    is_plural = " and " in team or team.lower() in ("we", "they")
    return f"{team} {'win' if is_plural else 'wins'}."


def spaced(things: Iterable[object]) -> str:
    """Set things side by side: `4H 9H QH`."""
    return " ".join(map(str, things))
