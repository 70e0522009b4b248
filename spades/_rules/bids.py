"""What a team may bid and what its bids mean, whether in play or on paper (section 3)."""

from collections.abc import Sequence
from typing import NamedTuple

from spades._rules.base import BaseRules
from spades._values.actions import BIDS, Bid


class Objection(NamedTuple):
    """The rule that forbids a bid, and what it says."""

    rule: str
    why: str

    def __str__(self) -> str:
        return f"{self.why} (rule {self.rule})"


def contract_of(rules: BaseRules, bids: Sequence[Bid]) -> int:
    """A team's contract is the sum of its bids (rule 6.2)."""
    return sum([bid.tricks for bid in bids])


def objection(rules: BaseRules, bids: Sequence[Bid]) -> Objection | None:
    """Find the first rule that forbids a whole team's bids, in bidding order (rules 3.1 to 3.5)."""
    tricks, nils = [bid.tricks for bid in bids], sum(map(rules.is_nil, bids))
    contract = contract_of(rules, bids)
    if max(tricks) > rules.hand_size:
        return Objection("3.1", f"a bid is at most the hand size, {rules.hand_size}")
    if rules.zero_bid == "forbidden" and 0 in tricks:
        return Objection("3.2", "a bid is at least 1")
    if rules.bidding == "suicide" and nils != 1:
        return Objection("3.5", "in Suicide exactly one partner bids nil")
    if nils > 1 and not rules.double_nil:
        return Objection("3.3", "partners may not both bid nil")
    if contract < rules.min_team_bid:
        return Objection("3.4", f"a team's bids must add up to at least {rules.min_team_bid}")
    if rules.cap_team_bid and contract > rules.hand_size:
        return Objection("3.4", f"a team's bids may add up to at most {rules.hand_size}")
    return None


def bids_after(rules: BaseRules, *partners: Bid) -> tuple[Bid, ...]:
    """List the bids that complete a team's bidding, after its partner's if it has one."""
    bids = BIDS[: rules.hand_size + 1]
    return tuple(bid for bid in bids if objection(rules, (*partners, bid)) is None)


def first_bids(rules: BaseRules) -> tuple[Bid, ...]:
    """A team's first bidder must leave its partner a legal bid (rule 3.6)."""
    if not rules._has_partners:
        return bids_after(rules)
    bids = BIDS[: rules.hand_size + 1]
    return tuple(
        first for first in bids if any(objection(rules, (first, bid)) is None for bid in bids)
    )


def open_bids(rules: BaseRules) -> dict[int | None, tuple[Bid, ...]]:
    """List a seat's bids by the tricks that its partner has bid: `None` for no bid."""
    partners = BIDS[: rules.hand_size + 1] if rules._has_partners else ()
    return {None: first_bids(rules)} | {bid.tricks: bids_after(rules, bid) for bid in partners}


def counts_spades(rules: BaseRules) -> bool:
    """Do bids count the spades in a hand, as in Whiz and Mirror (rule 3.5)?"""
    return rules.bidding in ("whiz", "mirror")


def spades_told(rules: BaseRules, bid: Bid) -> int | None:
    """A Mirror bid is the number of spades held, and so is a Whiz bid but for nil (rule 3.5)."""
    if rules.bidding == "mirror" or (rules.bidding == "whiz" and bid.tricks):
        return bid.tricks
    return None


def meets_deficit(points: Sequence[int], team: int, deficit: int | None) -> bool:
    """Is the team at least that far behind the best of the others (rule 3.7)?"""
    if deficit is None:
        return True
    best_other = max([*points[:team], *points[team + 1 :]])
    return best_other - points[team] >= deficit


def has_blind_nil(rules: BaseRules, points: Sequence[int], team: int) -> bool:
    """Blind nil is open to a team that meets `blind_nil_deficit` (rule 3.8)."""
    return rules.blind_nil and meets_deficit(points, team, rules.blind_nil_deficit)


def bids_itself(rules: BaseRules, round_number: int) -> bool:
    """With `first_round_bids_itself`, round 1 has no bidding (rule 3.9)."""
    return rules.first_round_bids_itself and round_number == 1
