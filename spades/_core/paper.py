"""Keeping score for a game that is played with real cards.

A round's bids and tricks may be given by seat or by team. The bids are accepted if some legal
sequence of bids results in them.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any, TypeAlias, TypeVar

from attrs import evolve

from spades._core.actions import BIDS, Bid, is_blind_number
from spades._core.bidding import Bidder, bids_itself, objections, open_bids, spades_bid, with_bid
from spades._core.cards import Suit
from spades._core.errors import LARGEST, SpadesError, in_order, instance, one_each, whole
from spades._core.legality import Objection
from spades._core.results import Bids, Round, Score
from spades._core.rules import Rules, check_seat, counts_spades, team_bidders
from spades._core.scoring import (
    TeamRound,
    as_scores,
    check_counts,
    contract_of,
    contracts_of,
    outcome_of_standings,
    scored_round,
)
from spades._core.words import listed

T = TypeVar("T")

BidEntry: TypeAlias = Bid | int | None
# A team's bids: one for each of its seats, or a single one that is the team's total.
_TeamBids: TypeAlias = tuple[Bid, ...]


class DealerNeededError(SpadesError):
    """The bids mean different things in different orders, and no dealer was given."""

    __module__ = "spades"


def score_round(
    rules: Rules,
    bids: Iterable[BidEntry | Sequence[BidEntry]] | None,
    tricks_won: Iterable[int | Sequence[int]],
    scores: Iterable[Score | int] | None = None,
    *,
    round_number: int = 1,
    dealer: int | None = None,
    forfeits: Iterable[int] | None = None,
    adjustments: Iterable[int] | None = None,
) -> Round:
    """Score a round from its bids and tricks, and each team's standing before it.

    `bids` and `tricks_won` each are indexed by seat or by team. A team's entry may be a pair, in
    the order of its seats, and a team with a nil needs one for both. `bids` is `None` in a round
    that bids itself. `forfeits` and `adjustments` are indexed by team (rule 6.13).

    Bids that the rules forbid, and tricks that do not add up to the hand size, raise
    `SpadesError`. So do bids whose order matters, if no `dealer` is given.

    >>> score_round(Rules(), bids=[3, 2, 4, 3], tricks_won=[4, 2, 4, 3]).scores[0]
    Score(points=71, bags=1, sets=0, set_streak=0)
    >>> played = score_round(Rules(), [(4, NIL), 6], [(6, 0), 7], forfeits=[0, 3])
    >>> [score.points for score in played.scores]
    [142, -60]
    """
    before = as_scores(instance("rules", rules, Rules), scores)
    number = whole("round_number", round_number, 1)
    dealer = None if dealer is None else check_seat(rules, dealer, "dealer")
    seat_bids, contracts = checked_bids(rules, bids, before, number, dealer)
    tricks = checked_tricks(rules, tricks_won)
    forfeited, adjusted = checked_penalties(rules, forfeits, adjustments)
    teams = [
        TeamRound(
            contract=contracts[team],
            taken=sum(tricks[team]),
            nils=_nils(rules, seats, seat_bids, tricks[team]),
            blind=any(is_blind_number(seat_bids[seat]) for seat in seats),
            forfeit=forfeited[team],
            adjustment=adjusted[team],
        )
        for team, seats in enumerate(rules.teams)
    ]
    seat_tricks = by_seat(rules, tricks)
    known = tuple(count for count in seat_tricks if count is not None)
    all_known = known if len(known) == rules.players else ()
    played = scored_round(rules, number, before, teams, dealer, seat_bids, all_known, ())
    return evolve(played, _seat_tricks=seat_tricks) if known and not all_known else played


def game_winner(rules: Rules, scores: Iterable[Score | int], rounds_played: int) -> int | None:
    """Name the team that has won with these standings or plain points, or `None` to play on.

    A game won by a Boston (rule 7.3) shows only in `Round.winner`. Standings that these rules
    cannot have raise `SpadesError`.

    >>> game_winner(Rules(), [510, 480], rounds_played=9)
    0
    """
    given = one_each("scores", scores, len(instance("rules", rules, Rules).teams), "team")
    standings = [s if isinstance(s, Score) else Score(whole("points", s), 0) for s in given]
    for score in standings:
        check_counts(rules, score)
    return outcome_of_standings(rules, whole("rounds_played", rounds_played, 0), standings)[0]


def checked_tricks(
    rules: Rules, tricks_won: Iterable[int | Sequence[int]]
) -> list[tuple[int, ...]]:
    """Return each team's tricks, by seat or as one total, if they add up to the hand size."""
    tricks = []
    for team, entry in enumerate(by_team(rules, "tricks_won", tricks_won)):
        seats = rules.teams[team]
        names = map(rules.seat_name, seats) if len(entry) == len(seats) else [rules.team_name(team)]
        counts = zip(names, entry, strict=True)
        tricks.append(tuple(whole(f"{who}'s tricks", n, 0, rules.hand_size) for who, n in counts))
    if (total := sum(map(sum, tricks))) != rules.hand_size:
        raise SpadesError(f"the tricks add up to {total}, but a round has {rules.hand_size}")
    return tricks


def _nils(
    rules: Rules, seats: Sequence[int], bids: Sequence[Bid | None], tricks: Sequence[int]
) -> list[tuple[Bid, int]]:
    """Pair each of a team's nils with its bidder's tricks, which a total does not tell."""
    nils = []
    for place, seat in enumerate(seats):
        if (bid := bids[seat]) and rules.is_nil(bid):
            if len(tricks) < len(seats) and any(tricks):
                raise SpadesError(
                    f"{rules.seat_name(seat)} bid nil, so give each partner's tricks, not only "
                    "the team's (rule 6.1)"
                )
            nils.append((bid, tricks[place] if any(tricks) else 0))
    return nils


def checked_penalties(
    rules: Rules, forfeits: Iterable[int] | None, adjustments: Iterable[int] | None
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return each team's forfeit, and each team's adjustment (rule 6.13)."""
    return (
        _penalties(rules, "forfeit", forfeits, least=0),
        _penalties(rules, "adjustment", adjustments, least=-LARGEST),
    )


def _penalties(
    rules: Rules, name: str, amounts: Iterable[int] | None, least: int
) -> tuple[int, ...]:
    if amounts is None:
        return (0,) * len(rules.teams)
    given = enumerate(one_each(f"{name}s", amounts, len(rules.teams), "team"))
    return tuple(whole(f"{rules.team_name(team)}'s {name}", each, least) for team, each in given)


def by_team(rules: Rules, name: str, values: Iterable[Any]) -> list[tuple[Any, ...]]:
    """Return each team's entry: a value for each of its seats, or a single one for the team."""
    given = in_order(name, values)
    if len(given) == len(rules.teams):
        return [
            one_each(f"{rules.team_name(team)}'s {name}", entry, len(rules.teams[team]), "seat")
            if isinstance(entry, tuple | list)
            else (entry,)
            for team, entry in enumerate(given)
        ]
    one_each(name, given, rules.players, "seat")
    return [(given[first], given[second]) for first, second in rules.teams]


def by_seat(rules: Rules, entries: Sequence[Sequence[T]]) -> tuple[T | None, ...]:
    """Return each seat's own value, or `None` where there is only its team's."""
    values: list[T | None] = [None] * rules.players
    for seats, entry in zip(rules.teams, entries, strict=True):
        if len(entry) == len(seats):
            for seat, value in zip(seats, entry, strict=True):
                values[seat] = value
    return tuple(values)


# Checking the bids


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
    teams = [_team_bids(rules, team, entry, number) for team, entry in enumerate(entries)]
    if dealer is None and order_may_matter(rules):
        contracts = _contracts_for_any_dealer(rules, teams, before)
    else:
        contracts = _contracts(rules, teams, before, dealer or 0)
    if counts_spades(rules):
        _check_spades_bid(rules, teams)
    return by_seat(rules, teams), contracts


def order_may_matter(rules: Rules) -> bool:
    """Can the dealer change what bids mean, or which are legal (rules 3.10 and 3.12)?"""
    return rules.bidding == "team" or not rules.exact_total


def _team_bids(rules: Rules, team: int, entry: Sequence[Bid | None], number: int) -> _TeamBids:
    """Return a team's bids, if none is missing. A blind number stands for both partners."""
    made = tuple(bid for bid in entry if bid)
    if any(map(is_blind_number, made)):
        if len(set(made)) > 1:
            raise _refused(rules, team, made, "a blind number is the partner's bid too (rule 3.11)")
        return made[:1] * len(rules.teams[team])
    if len(made) < len(entry):
        raise SpadesError(f"round {number} needs a bid from every seat (rule 3.1)")
    return made


def _contracts_for_any_dealer(
    rules: Rules, teams: Sequence[_TeamBids], before: Sequence[Score]
) -> tuple[int | None, ...]:
    """Return the contracts, or the refusal, if every order of the bids comes to the same."""
    contracts, faults = set(), []
    for dealer in range(rules.players):
        try:
            contracts.add(_contracts(rules, teams, before, dealer))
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


def _contracts(
    rules: Rules, teams: Sequence[_TeamBids], before: Sequence[Score], dealer: int
) -> tuple[int | None, ...]:
    """Return each team's contract, if a legal bidding with this dealer can end with these bids."""
    faults = []
    for reading in product(
        *(_possible_seat_bids(rules, team, bids, dealer) for team, bids in enumerate(teams))
    ):
        bids = by_seat(rules, reading)
        if not (fault := _first_illegal_bid(rules, dealer, tuple(before), bids)):
            return contracts_of(rules, dealer, bids)
        faults.append(fault)
    # Report the error of the candidate that got furthest through the bidding.
    seat, objection = max(faults, key=lambda fault: rules.bidders(dealer).index(fault[0]))
    entry = teams[team := rules.team_of(seat)]
    raise _refused(rules, team, entry[:1] if is_blind_number(entry[0]) else entry, objection)


def _possible_seat_bids(rules: Rules, team: int, bids: _TeamBids, dealer: int) -> list[_TeamBids]:
    """List the bids, by seat, that a team's entry can stand for.

    A team's total is never split into a nil and a number.
    """
    seats = rules.teams[team]
    if len(bids) == len(seats):
        return [bids]
    numbers = [bid for bid in BIDS[: rules.hand_size + 1] if not rules.is_nil(bid)]
    pairs: list[_TeamBids] = [
        pair for pair in product(numbers, numbers) if contract_of(rules, pair) == bids[0].tricks
    ]
    if not pairs or bids[0].blind:
        why = "that needs a nil, so give each partner's bid (rule 3.2)"
        too_many = f"a bid is at most the hand size, {rules.hand_size} (rule 3.1)"
        raise _refused(rules, team, bids, too_many if bids[0].tricks > rules.hand_size else why)
    return pairs if team_bidders(rules)[dealer][team] == seats else [pair[::-1] for pair in pairs]


def _first_illegal_bid(
    rules: Rules, dealer: int, scores: tuple[Score, ...], bids: Bids
) -> tuple[int, Objection] | None:
    """Make these bids in bidding order, and give the first seat that the rules refuse, and why."""
    made: Bids = (None,) * rules.players
    for seat in rules.bidders(dealer):
        if made[seat] is None and (bid := bids[seat]):
            bidder = Bidder(rules, dealer, scores, made, seat)
            if bid not in open_bids(bidder) and (objection := objections(bidder, [bid]).get(bid)):
                return seat, objection
            made = with_bid(rules, made, seat, bid)
    return None


def _check_spades_bid(rules: Rules, teams: Sequence[_TeamBids]) -> None:
    """Whiz and Mirror bids count spades, so some deal must have their total (rule 3.5)."""
    total, other_cards = 0, len(rules.deck)
    for seats, bids in zip(rules.teams, teams, strict=True):
        for bid in bids:
            if (count := spades_bid(rules, bid)) is not None:
                total += count
                other_cards -= rules.hand_size * len(seats) // len(bids)
    spades = sum(rules.suit_of(card) is Suit.SPADES for card in rules.deck)
    if not 0 <= spades - total <= other_cards:
        raise SpadesError(
            f"{rules.bidding.title()} bids count spades: these add up to {total}, "
            f"but the deck has {spades} (rule 3.5)"
        )


def _refused(rules: Rules, team: int, bids: Sequence[Bid], why: object) -> SpadesError:
    who = listed(map(rules.seat_name, rules.teams[team]), "and")
    what = listed((bid if bid.blind else bid.tricks for bid in bids), "and")
    return SpadesError(f"{who} cannot bid {what}: {why}")
