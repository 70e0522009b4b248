"""Checking the bids that paper gives: could a legal bidding have ended with them?"""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import TypeAlias

from spades._rules import Rules
from spades._rules.bids import (
    TOTAL_OBJECTION,
    bids_itself,
    blind_objection,
    contract_of,
    counts_spades,
    last_bids,
    objection,
    spades_told,
)
from spades._scoring.entries import by_seat, by_team
from spades._values.actions import BIDS, Bid
from spades._values.cards import Suit
from spades._values.errors import SpadesError
from spades._values.results import Score
from spades._values.words import listed

BidEntry: TypeAlias = Bid | int | None
# A team's bids: one for each of its seats, or a single one that is the team's total.
_TeamBids: TypeAlias = tuple[Bid, ...]


class DealerNeededError(SpadesError):
    """The bids mean different things in different orders, and no dealer was given."""


def checked_bids(
    rules: Rules,
    bids: Iterable[BidEntry | Sequence[BidEntry]] | None,
    before: Sequence[Score],
    number: int,
    dealer: int | None = None,
) -> tuple[tuple[Bid | None, ...], tuple[int | None, ...]]:
    """Return each seat's bid where it is known, and each team's contract, if they are legal."""
    given = by_team(rules, "bids", [None] * rules.players if bids is None else bids)
    entries = [[b if b is None or isinstance(b, Bid) else Bid(b) for b in team] for team in given]
    if bids_itself(rules, number):
        if any(map(any, entries)):
            raise SpadesError("round 1 bids itself, so it has no bids (rule 3.9)")
        return (None,) * rules.players, (None,) * len(rules.teams)
    teams = [_whole(rules, team, entry, number) for team, entry in enumerate(entries)]
    _check_blind_bids(rules, teams, [score.points for score in before])
    if dealer is None and order_may_matter(rules):
        contracts = _contracts_whoever_dealt(rules, teams)
    else:
        contracts = _contracts(rules, teams, dealer or 0)
    if counts_spades(rules):
        _check_spades_told(rules, teams)
    return by_seat(rules, teams), contracts


def order_may_matter(rules: Rules) -> bool:
    """Can the dealer change what bids mean, or which are legal (rules 3.10 and 3.12)?"""
    return rules.bidding == "team" or not rules.exact_total


def _whole(rules: Rules, team: int, entry: Sequence[Bid | None], number: int) -> _TeamBids:
    """Return a team's bids, if none is missing. A blind number stands for both partners."""
    made = tuple(bid for bid in entry if bid)
    if any(bid._is_blind_number for bid in made):
        if len(set(made)) > 1:
            raise _refused(rules, team, made, "a blind number is the partner's bid too (rule 3.11)")
        return made[:1] * len(rules.teams[team])
    if len(made) < len(entry):
        raise SpadesError(f"round {number} needs a bid from every seat (rule 3.1)")
    return made


def _check_blind_bids(rules: Rules, teams: Sequence[_TeamBids], points: Sequence[int]) -> None:
    for team, bids in enumerate(teams):
        for bid in bids:
            if bid.blind and (fault := blind_objection(rules, points, team, bid)):
                raise _refused(rules, team, [bid], fault)


def _contracts_whoever_dealt(rules: Rules, teams: Sequence[_TeamBids]) -> tuple[int, ...]:
    """Give the contracts, or the refusal, if every order of the bids comes to the same."""
    contracts, faults = set(), []
    for dealer in range(rules.players):
        try:
            contracts.add(_contracts(rules, teams, dealer))
        except SpadesError as fault:
            faults.append(fault)
    if not contracts:
        raise faults[0]
    if faults or len(contracts) > 1:
        rule = "3.10" if rules.bidding == "team" else "3.12"
        raise DealerNeededError(
            f"the order of these bids matters, so give the dealer (rule {rule})"
        )
    return contracts.pop()


def _contracts(rules: Rules, teams: Sequence[_TeamBids], dealer: int) -> tuple[int, ...]:
    """Give each team's contract, if these bids are legal with this dealer."""
    ways = [_legal_ways(rules, team, bids, dealer) for team, bids in enumerate(teams)]
    contracts = tuple(contract_of(rules, first) for first, *_ in ways)
    if not rules.exact_total:
        # The partner of a seat that went blind has no turn (rule 3.11).
        turns = {
            team: seats[0] if teams[team][0]._is_blind_number else seats[-1]
            for team, seats in enumerate(rules._bidders[dealer])
        }
        team = max(turns, key=lambda team: rules._clockwise[dealer].index(turns[team]))
        others = sum(contracts) - contracts[team]
        if not any(_may_end_bidding(rules, way, others) for way in ways[team]):
            raise SpadesError(f"the bids come to {listed(contracts, 'and')}, but {TOTAL_OBJECTION}")
    return contracts


def _legal_ways(rules: Rules, team: int, bids: _TeamBids, dealer: int) -> list[_TeamBids]:
    """List the legal bids, in bidding order, that a team's entry can stand for."""
    seats = rules.teams[team]
    if len(bids) == len(seats):
        ways = [bids if rules._bidders[dealer][team] == seats else bids[::-1]]
    else:
        numbers = [bid for bid in BIDS[: rules.hand_size + 1] if not rules.is_nil(bid)]
        pairs = product(numbers, numbers)
        ways = [pair for pair in pairs if contract_of(rules, pair) == bids[0].tricks]
    if not ways:
        why = "that needs a nil, so give each partner's bid (rule 3.2)"
        too_many = f"a bid is at most the hand size, {rules.hand_size} (rule 3.1)"
        raise _refused(rules, team, bids, too_many if bids[0].tricks > rules.hand_size else why)
    legal = [way for way in ways if not objection(rules, way)]
    if not legal:
        raise _refused(rules, team, bids, objection(rules, ways[len(ways) // 2]))
    return legal


def _may_end_bidding(rules: Rules, bids: _TeamBids, others: int) -> bool:
    *partners, last = bids
    choices = rules._open_bids[partners[0].tricks if partners else None]
    return last.blind or last in last_bids(rules, choices, partners, others)


def _check_spades_told(rules: Rules, teams: Sequence[_TeamBids]) -> None:
    """Whiz and Mirror bids count spades, so some deal must bear them out (rule 3.5)."""
    told, untold_cards = 0, len(rules.deck)
    for seats, bids in zip(rules.teams, teams, strict=True):
        for bid in bids:
            if (count := spades_told(rules, bid)) is not None:
                told += count
                untold_cards -= rules.hand_size * len(seats) // len(bids)
    spades = sum(rules.suit_of(card) is Suit.SPADES for card in rules.deck)
    if not 0 <= spades - told <= untold_cards:
        raise SpadesError(
            f"{rules.bidding.title()} bids count spades: these add up to {told}, "
            f"but the deck has {spades} (rule 3.5)"
        )


def _refused(rules: Rules, team: int, bids: Sequence[Bid], why: object) -> SpadesError:
    who = listed(map(rules.seat_name, rules.teams[team]), "and")
    what = listed((bid if bid.blind else bid.tricks for bid in bids), "and")
    return SpadesError(f"{who} cannot bid {what}: {why}")
