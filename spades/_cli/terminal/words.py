"""The wording that the subcommands share."""

from collections.abc import Iterable
from typing import Literal

from spades import SOUTH, Action, Bid, Rules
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


def bid_role(rules: Rules, dealer: int, seat: int, bid: Bid) -> Literal["own", "hint", "team"]:
    """Say whether a bid is the seat's own, a hint, or the team's contract (rules 3.10 and 3.11)."""
    if bid._is_blind_number and rules._has_partners:
        return "team"
    if rules.bidding != "team" or rules.is_nil(bid):
        return "own"
    first_bidder, _ = rules._bidders[dealer][rules.team_of(seat)]
    return "hint" if seat == first_bidder else "team"


def action_name(rules: Rules, action: Action) -> str:
    """Write an action as advice: `bid nil`, `play QS` or `look`."""
    return f"bid {bid_name(rules, action)}" if isinstance(action, Bid) else str(action)


def own_seat(rules: Rules) -> int:
    """Give the seat in which `play` puts the person."""
    return SOUTH if rules.players == 4 else 0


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
