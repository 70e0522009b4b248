"""What a team may bid and what its bids mean, whether in play or on paper (section 3)."""

from collections.abc import Sequence
from typing import NamedTuple

from spades._rules.base import BaseRules
from spades._values.actions import BIDS, BLIND_BIDS, Bid


class Objection(NamedTuple):
    """The rule that forbids a bid, and what it says."""

    rule: str
    why: str

    def __str__(self) -> str:
        return f"{self.why} (rule {self.rule})"


TOTAL_OBJECTION = Objection("3.12", "the contracts may not add up to the tricks in a round")


def contract_of(rules: BaseRules, bids: Sequence[Bid]) -> int:
    """Give the contract of a whole team's bids, in bidding order: as a rule, their sum (rule 6.2).

    A blind number is the contract by itself (rule 3.11). With team bids the second is, or the
    first if the second is a nil (rule 3.10).
    """
    first, last = bids[0], bids[-1]
    if len(bids) == 1 or first._is_blind_number:
        return first.tricks
    if rules.bidding == "team":
        return first.tricks if rules.is_nil(last) else last.tricks
    return first.tricks + last.tricks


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
        need = "contract must be" if rules.bidding == "team" else "bids must add up to"
        return Objection("3.4", f"a team's {need} at least {rules.min_team_bid}")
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


def has_blind_numbers(rules: BaseRules, points: Sequence[int], team: int) -> bool:
    """Blind numbers are open to a team that meets `blind_bid_deficit` (rule 3.11)."""
    return rules.blind_bid is not None and meets_deficit(points, team, rules.blind_bid_deficit)


def blind_numbers(rules: BaseRules) -> tuple[Bid, ...]:
    """A blind number runs from `blind_bid` to the hand size, and meets the minimum (rule 3.11)."""
    assert rules.blind_bid is not None
    return BLIND_BIDS[max(rules.blind_bid, rules.min_team_bid) : rules.hand_size + 1]


def blind_objection(
    rules: BaseRules, points: Sequence[int], team: int, bid: Bid
) -> Objection | None:
    """Say why a team may not make this blind bid, even before it has seen a card."""
    if not bid.tricks:
        if not rules.blind_nil:
            return Objection("3.8", "this table has no blind nil")
        if not has_blind_nil(rules, points, team):
            return Objection("3.8", _behind(rules.blind_nil_deficit))
    elif rules.blind_bid is None:
        return Objection("3.11", "this table has no blind numbers")
    elif not has_blind_numbers(rules, points, team):
        return Objection("3.11", _behind(rules.blind_bid_deficit))
    elif bid not in (numbers := blind_numbers(rules)):
        return Objection("3.11", f"a blind number is from {numbers[0].tricks} to {rules.hand_size}")
    return None


def last_bids(
    rules: BaseRules, bids: tuple[Bid, ...], partners: Sequence[Bid], others: int
) -> tuple[Bid, ...]:
    """The last bid may not bring the contracts to the hand size, unless all would (rule 3.12).

    `bids` are otherwise legal, and `others` is the sum of the other teams' contracts.
    """
    exact = rules.hand_size - others
    return tuple(bid for bid in bids if contract_of(rules, (*partners, bid)) != exact) or bids


def _behind(deficit: int | None) -> str:
    return f"the team must be at least {deficit} points behind"
