"""The bidding (section 3 of the rules).

Both `apply` and `score_round` check bids with these rules.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeAlias

from attrs import define

from spades._core import exchange, play
from spades._core.actions import (
    BIDS,
    BLIND_BIDS,
    BLIND_NIL,
    LOOK,
    NIL,
    Action,
    Bid,
    Look,
    is_blind_number,
)
from spades._core.cards import Suit
from spades._core.legality import Objection, Reason, Rulebook, with_custom_rules
from spades._core.results import Bids, Score
from spades._core.rules import Rules, cached_per_rules, counts_spades, has_partners
from spades._core.scoring import contract_of, contracts_of, meets_deficit
from spades._core.state import Hand, Phase, PublicState, SeenActions, State, with_bids, with_turn

_Choices: TypeAlias = tuple[Bid, ...]
_NOT_ALLOWED = Reason.BID_NOT_ALLOWED


@define
class Bidder:
    """A seat that is to bid, and all that its choices depend on."""

    rules: Rules
    dealer: int
    scores: tuple[Score, ...]
    bids: Bids
    seat: int
    #: This round's actions so far, which show who has looked. Empty when scoring on paper.
    actions: SeenActions = ()
    #: `None` on paper, and while it is hidden.
    hand: Hand | None = None

    @property
    def partners_bid(self) -> Bid | None:
        """The partner's bid, if there is a partner that has bid."""
        partner = self.rules._partners[self.seat]
        return None if partner is None else self.bids[partner]

    def is_behind(self, deficit: int | None) -> bool:
        """Does the seat's team meet this deficit?"""
        points = [score.points for score in self.scores]
        return meets_deficit(points, self.rules.team_of(self.seat), deficit)

    def has_acted(self, seat: int | None) -> bool:
        """Has that seat looked or bid?"""
        return seat is not None and (self.bids[seat] is not None or (seat, LOOK) in self.actions)


def bidder_at(table: PublicState, seat: int, hand: Hand | None = None) -> Bidder:
    """Describe a seat of a state or a view."""
    board = table._scoreboard
    return Bidder(table.rules, board.dealer, board.scores, table.bids, seat, table._pre_play, hand)


# Transitions


def begin(state: State) -> State:
    """Start the bidding, or the play if the round bids itself."""
    return play.begin(state) if bids_itself(state.rules, state.round_number) else _ask_next(state)


def bids_itself(rules: Rules, round_number: int) -> bool:
    """With `first_round_bids_itself`, round 1 has no bidding (rule 3.9)."""
    return rules.first_round_bids_itself and round_number == 1


def ask(state: State, seat: int) -> State:
    """Give the seat its turn."""
    legal = legal_bids(state, seat, state._hands[seat])
    asked = with_turn(state, Phase.BID, seat, legal)
    if state.rules.custom:
        return with_custom_rules(asked, seat, None if LOOK in legal else state._hands[seat])
    return asked


def legal_bids(table: PublicState, seat: int, hand: Hand | None) -> tuple[Action, ...]:
    """List what the built-in rules allow. With a hidden hand, look or bid blind (rule 3.8)."""
    if blind := blind_bids(table, seat):
        return LOOK, *blind
    return open_bids(bidder_at(table, seat, hand))


def open_bids(bidder: Bidder) -> _Choices:
    """List the bids that the built-in rules allow a seat that has seen its hand."""
    return _SEAT_RULES.allowed(bidder, team_bids(bidder.rules)[bidder.partners_bid])


def act(state: State, seat: int, action: Bid | Look) -> State:
    """Record a bid or a look. After a look, the same seat is still to act."""
    bids = with_bid(state.rules, state.bids, seat, action) if type(action) is Bid else state.bids
    return _ask_next(with_bids(state, bids, state._pre_play + ((seat, action),)))


def with_bid(rules: Rules, bids: Bids, seat: int, bid: Bid) -> Bids:
    """Add a seat's bid. A blind number is entered as its partner's bid too (rule 3.11)."""
    after = [*bids]
    after[seat] = bid
    if is_blind_number(bid) and (partner := rules.partner_of(seat)) is not None:
        after[partner] = bid
    return tuple(after)


def _ask_next(state: State) -> State:
    """Each seat that has no bid yet makes one, in bidding order (rule 3.1)."""
    for seat in state.rules._bidders[state._scoreboard.dealer]:
        if state.bids[seat] is None:
            return ask(state, seat)
    return exchange.begin(state)


def objections(bidder: Bidder, bids: Iterable[Bid]) -> dict[Bid, Objection]:
    """For each of these bids that the rules forbid, give the rule that does.

    Whether the hand is hidden is not asked here, since paper does not say who has looked.
    """
    team, asked = _Team(bidder.rules, bidder.partners_bid), [*bids]
    found = _BLIND_RULES.objections(bidder, [bid for bid in asked if bid.blind])
    # A blind nil is also a nil (rule 3.8). Only rule 3.11 applies to a blind number.
    left = [bid for bid in asked if bid not in found and not is_blind_number(bid)]
    found |= _TEAM_RULES.objections(team, left)
    # The seat's rules see every bid, since rule 3.12 depends on which others are left.
    return found | _SEAT_RULES.objections(bidder, team_bids(bidder.rules)[team.partners_bid])


# What a team may bid, whatever its cards and its score


class _Team(NamedTuple):
    rules: Rules
    partners_bid: Bid | None

    def keep(self, bids: _Choices, is_legal: Callable[[_Choices], bool]) -> _Choices:
        """Keep the bids with which the whole team's bids pass the test.

        If the partner has not bid yet, keep all: rule 3.6 looks ahead.
        """
        if self.partners_bid is not None:
            return tuple(bid for bid in bids if is_legal((self.partners_bid, bid)))
        return bids if has_partners(self.rules) else tuple(bid for bid in bids if is_legal((bid,)))


_TEAM_RULES = Rulebook[_Team, Bid]()


@_TEAM_RULES.rule(
    "3.1", _NOT_ALLOWED, lambda team: f"a bid is at most the hand size, {team.rules.hand_size}"
)
def at_most_the_hand_size(team: _Team, bids: _Choices) -> _Choices:
    """A bid is from 0 up to the hand size (rule 3.1)."""
    return tuple(bid for bid in bids if bid.tricks <= team.rules.hand_size)


@_TEAM_RULES.rule(
    "3.2", _NOT_ALLOWED, "a bid is at least 1", when=lambda rules: rules.zero_bid == "forbidden"
)
def no_zero(team: _Team, bids: _Choices) -> _Choices:
    """A bid of 0 is illegal (rule 3.2)."""
    return tuple(bid for bid in bids if bid.tricks)


@_TEAM_RULES.rule(
    "3.5",
    _NOT_ALLOWED,
    "in Suicide exactly one partner bids nil",
    when=lambda rules: rules.bidding == "suicide",
)
def exactly_one_nil(team: _Team, bids: _Choices) -> _Choices:
    """In Suicide, exactly one of the two partners bids nil (rule 3.5)."""
    return team.keep(bids, lambda both: sum(map(team.rules.is_nil, both)) == 1)


@_TEAM_RULES.rule(
    "3.3", _NOT_ALLOWED, "partners may not both bid nil", when=lambda rules: not rules.double_nil
)
def no_double_nil(team: _Team, bids: _Choices) -> _Choices:
    """Partners may not both bid nil (rule 3.3)."""
    return team.keep(bids, lambda both: sum(map(team.rules.is_nil, both)) < 2)


def _minimum_in_words(team: _Team) -> str:
    need = "contract must be" if team.rules.bidding == "team" else "bids must add up to"
    return f"a team's {need} at least {team.rules.min_team_bid}"


@_TEAM_RULES.rule("3.4", _NOT_ALLOWED, _minimum_in_words, when=lambda rules: rules.min_team_bid)
def at_least_the_minimum(team: _Team, bids: _Choices) -> _Choices:
    """A team's contract must be at least `min_team_bid` (rule 3.4)."""
    return team.keep(bids, lambda both: contract_of(team.rules, both) >= team.rules.min_team_bid)


@_TEAM_RULES.rule(
    "3.4",
    _NOT_ALLOWED,
    lambda team: f"a team's bids may add up to at most {team.rules.hand_size}",
    when=lambda rules: rules.cap_team_bid,
)
def at_most_the_cap(team: _Team, bids: _Choices) -> _Choices:
    """A team's contract may be no more than the hand size (rule 3.4)."""
    return team.keep(bids, lambda both: contract_of(team.rules, both) <= team.rules.hand_size)


@_TEAM_RULES.rule("3.6", _NOT_ALLOWED, "it would leave the partner no legal bid", when=has_partners)
def leave_the_partner_a_bid(team: _Team, bids: _Choices) -> _Choices:
    """A team's first bidder must leave its partner a legal bid (rule 3.6)."""
    if team.partners_bid is not None:
        return bids
    return tuple(bid for bid in bids if _TEAM_RULES.allowed(_Team(team.rules, bid), BIDS))


@cached_per_rules
def team_bids(rules: Rules) -> Mapping[Bid | None, _Choices]:
    """Map the partner's bid (`None` if it has not bid) to the bids that the team rules allow."""
    earlier = (*BIDS[: rules.hand_size + 1], BLIND_NIL) if has_partners(rules) else ()
    return {bid: _TEAM_RULES.allowed(_Team(rules, bid), BIDS) for bid in (None, *earlier)}


# What a seat may bid, given its cards and the other teams' bids

_SEAT_RULES = Rulebook[Bidder, Bid]()


def _count_in_words(bidder: Bidder) -> str:
    choice = "nil or " if bidder.rules.bidding == "whiz" else ""
    return f"a {bidder.rules.bidding.title()} bid is {choice}the number of spades held"


@_SEAT_RULES.rule("3.5", _NOT_ALLOWED, _count_in_words, when=counts_spades)
def bid_the_spades_held(bidder: Bidder, bids: _Choices) -> _Choices:
    """In Mirror a seat bids the number of spades it holds, and in Whiz that or nil (rule 3.5)."""
    if bidder.hand is None:
        return bids
    held = sum(bidder.rules.suit_of(each.card) is Suit.SPADES for each in bidder.hand)
    return tuple(bid for bid in bids if spades_bid(bidder.rules, bid) in (None, held))


def spades_bid(rules: Rules, bid: Bid) -> int | None:
    """Return the number of spades that a Whiz or Mirror bid reveals, or `None` (rule 3.5)."""
    if rules.bidding == "mirror" or (rules.bidding == "whiz" and bid.tricks):
        return bid.tricks
    return None


@_SEAT_RULES.rule(
    "3.12",
    _NOT_ALLOWED,
    "the contracts may not add up to the tricks in a round",
    when=lambda rules: not rules.exact_total,
)
def no_exact_total(bidder: Bidder, bids: _Choices) -> _Choices:
    """The last bid may not bring the contracts to the hand size, unless all would (rule 3.12)."""
    rules = bidder.rules

    def total(bid: Bid) -> int:
        ended = with_bid(rules, bidder.bids, bidder.seat, bid)
        return sum(contract or 0 for contract in contracts_of(rules, bidder.dealer, ended))

    is_last = bidder.bids.count(None) == 1
    return tuple(bid for bid in bids if not is_last or total(bid) != rules.hand_size) or bids


# Blind bids

_BLIND_RULES = Rulebook[Bidder, Bid]()


def blind_bids(table: PublicState, seat: int) -> _Choices:
    """List the blind bids still open to a seat. Its hand stays hidden while there are any (rule
    3.8).

    The partner's action can only remove blind bids, so a hand that has been shown stays shown.
    """
    rules = table.rules
    if not (rules.blind_nil or rules.blind_bid):
        return ()
    bidder = bidder_at(table, seat)
    if bidder.has_acted(seat):
        return ()
    may_bid_nil = NIL in team_bids(rules)[bidder.partners_bid]
    return _BLIND_RULES.allowed(bidder, BLIND_BIDS if may_bid_nil else BLIND_BIDS[1:])


def blind_numbers(rules: Rules) -> _Choices:
    """A blind number runs from `blind_bid` to the hand size, and meets the minimum (rule 3.11)."""
    assert rules.blind_bid is not None
    return BLIND_BIDS[max(rules.blind_bid, rules.min_team_bid) : rules.hand_size + 1]


def _without_blind_nil(bids: _Choices) -> _Choices:
    return tuple([bid for bid in bids if bid is not BLIND_NIL])


def _without_blind_numbers(bids: _Choices) -> _Choices:
    return (BLIND_NIL,) if BLIND_NIL in bids else ()


@_BLIND_RULES.rule(
    "3.11", _NOT_ALLOWED, "this table has no blind numbers", when=lambda rules: not rules.blind_bid
)
def no_blind_numbers(bidder: Bidder, bids: _Choices) -> _Choices:
    """A blind number needs the option `blind_bid` (rule 3.11)."""
    return _without_blind_numbers(bids)


@_BLIND_RULES.rule(
    "3.11",
    _NOT_ALLOWED,
    lambda bidder: f"the team must be at least {bidder.rules.blind_bid_deficit} points behind",
    when=lambda rules: rules.blind_bid,
)
def blind_number_when_behind(bidder: Bidder, bids: _Choices) -> _Choices:
    """A blind number is open only to a team that meets `blind_bid_deficit` (rule 3.11)."""
    return (
        bids if bidder.is_behind(bidder.rules.blind_bid_deficit) else _without_blind_numbers(bids)
    )


def _range_in_words(bidder: Bidder) -> str:
    numbers = blind_numbers(bidder.rules)
    return f"a blind number is from {numbers[0].tricks} to {numbers[-1].tricks}"


@_BLIND_RULES.rule("3.11", _NOT_ALLOWED, _range_in_words, when=lambda rules: rules.blind_bid)
def blind_number_in_range(bidder: Bidder, bids: _Choices) -> _Choices:
    """A blind number is one of `blind_numbers` (rule 3.11)."""
    return tuple([bid for bid in bids if bid is BLIND_NIL or bid in blind_numbers(bidder.rules)])


@_BLIND_RULES.rule(
    "3.11",
    _NOT_ALLOWED,
    "only a team's first bidder may go blind",
    when=lambda rules: rules.blind_bid,
)
def blind_number_first(bidder: Bidder, bids: _Choices) -> _Choices:
    """A team may go blind only until its first bidder has looked or bid (rule 3.11)."""
    is_too_late = bidder.has_acted(bidder.rules.partner_of(bidder.seat))
    return _without_blind_numbers(bids) if is_too_late else bids


@_BLIND_RULES.rule(
    "3.8", _NOT_ALLOWED, "this table has no blind nil", when=lambda rules: not rules.blind_nil
)
def no_blind_nil(bidder: Bidder, bids: _Choices) -> _Choices:
    """Blind nil needs the option `blind_nil` (rule 3.8)."""
    return _without_blind_nil(bids)


@_BLIND_RULES.rule(
    "3.8",
    _NOT_ALLOWED,
    lambda bidder: f"the team must be at least {bidder.rules.blind_nil_deficit} points behind",
    when=lambda rules: rules.blind_nil,
)
def blind_nil_when_behind(bidder: Bidder, bids: _Choices) -> _Choices:
    """Blind nil is open only to a team that meets `blind_nil_deficit` (rule 3.8)."""
    return bids if bidder.is_behind(bidder.rules.blind_nil_deficit) else _without_blind_nil(bids)
