"""Who plays with whom, and what each seat's bid says of its hand."""

from functools import cache

from spades import NIL, Rules, State, View, score_round


def partner_of(rules: Rules, seat: int) -> int | None:
    """Give a seat's partner, if it has one."""
    return next((other for other in rules.teams[rules.team_of(seat)] if other != seat), None)


def usual_tricks(rules: Rules) -> float:
    """Give the tricks of an average hand."""
    return rules.hand_size / rules.players


def gives_hint(table: View | State, seat: int) -> bool:
    """Is a seat's number only a hint to its partner, who then bids for the team?"""
    rules = table.rules
    if rules.bidding != "team":
        return False
    team = rules.teams[rules.team_of(seat)]
    return seat == min(team, key=lambda each: (each - table.dealer - 1) % rules.players)


def hint_to(table: View | State, seat: int) -> int:
    """Give the partner's hint, which this seat's bid for the team includes; without one, 0."""
    partner = partner_of(table.rules, seat) if table.rules.bidding == "team" else None
    hint = table.bids[partner] if partner is not None and gives_hint(table, partner) else None
    return hint.tricks if hint else 0


def promised(view: View, seat: int) -> int | None:
    """Give the tricks that a seat's bid says its own hand will take; `None` if it says nothing."""
    bid = view.bids[seat]
    if bid is None or (bid.blind and bid.tricks):
        return None
    return max(bid.tricks - hint_to(view, seat), 0)


def tricks_count(table: View | State, seat: int) -> bool:
    """Do a seat's tricks count toward its team's contract?"""
    rules = table.rules
    return not rules.is_nil(table.bids[seat]) or _failed_nil_helps(rules.failed_nil_tricks)


@cache
def _failed_nil_helps(option: str) -> bool:
    """Ask the library whether a contract is made when the partner's nil takes every trick."""
    rules = Rules().replace(failed_nil_tricks=option)
    made = score_round(rules, [NIL, 1, 1, 1], [rules.hand_size, 0, 0, 0]).made
    return bool(made and made[0])
