"""The wording that the subcommands share."""

from collections.abc import Iterable

from spades import Bid, Rules


def seat_names(rules: Rules) -> list[str]:
    """Name every seat, in order."""
    return [rules.seat_name(seat) for seat in range(rules.players)]


def seat_called(rules: Rules, name: str) -> int | None:
    """Find the seat that is meant by `south`, `S`, `seat 2` or `2`."""
    for seat, full in enumerate(map(str.lower, seat_names(rules))):
        initial = [] if full == f"seat {seat}" else [full[0]]
        if name.lower() in (full, f"seat {seat}", str(seat), *initial):
            return seat
    return None


def bid_name(rules: Rules, bid: Bid) -> str:
    """Write a bid as `3`, `nil` or `blind nil`; as `0` at a table with no nil."""
    return str(bid) if rules.is_nil(bid) else str(bid.tricks)


def verdict(rules: Rules, winner: int | None) -> str:
    """Say who has won."""
    return "The game is not over." if winner is None else f"{rules.team_name(winner)} wins."


def spaced(things: Iterable[object]) -> str:
    """Set things side by side: `4H 9H QH`."""
    return " ".join(map(str, things))
