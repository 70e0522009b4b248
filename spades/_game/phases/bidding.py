"""The bidding (section 3 of the rules). What a team may bid is in `spades._rules.bids`."""

from spades._game.building import turn_of, with_bids
from spades._game.phases import exchange, play
from spades._game.public import Phase, PublicState
from spades._game.state import State
from spades._rules.bids import (
    bids_itself,
    blind_numbers,
    counts_spades,
    has_blind_nil,
    has_blind_numbers,
    last_bids,
    spades_told,
)
from spades._rules.deck import SPADES
from spades._values.actions import BLIND_NIL, LOOK, NIL, Action, Bid, Look

_BID = Phase.BID  # Looking up an enum's member is slow in Python 3.11.


def begin(state: State) -> State:
    """The dealer's left bids first, unless the round bids itself (rules 3.1 and 3.9)."""
    if bids_itself(state.rules, state._sheet.round_number):
        return play.begin(state)
    return ask(state, state.rules._clockwise[state._sheet.dealer][0])


def ask(state: State, seat: int) -> State:
    """Give the seat its turn."""
    return turn_of(state, _BID, seat, legal(state, seat))


def legal(state: State, seat: int) -> tuple[Action, ...]:
    """Look or bid blind; or else bid what the team, the hand and the table's total allow."""
    rules = state.rules
    if (rules.blind_nil or rules.blind_bid) and (blind := blind_bids(state, seat)):
        return LOOK, *blind
    bids = team_allows(state, seat)
    if counts_spades(rules):
        spades = len(state._hands[seat][SPADES])
        return tuple(bid for bid in bids if spades_told(rules, bid) in (None, spades))
    if not rules.exact_total and state.bids.count(None) == 1:
        partners = partners_bid(state, seat)
        others = sum(contract or 0 for contract in state.contracts)
        return last_bids(rules, bids, [partners] if partners else [], others)
    return bids


def act(state: State, seat: int, action: Bid | Look) -> State:
    """A look keeps the turn. Each seat bids once, clockwise (rule 3.1).

    A blind number is entered as the partner's bid too, so that its turn is skipped (rule 3.11).
    """
    rules, opening = state.rules, state._opening + ((seat, action),)
    if isinstance(action, Look):
        return ask(with_bids(state, state.bids, opening), seat)
    bids = [*state.bids]
    bids[seat] = action
    if action.blind and action.tricks and rules._has_partners:
        bids[rules._partner(seat)] = action
    after = with_bids(state, tuple(bids), opening)
    for waiting in rules._clockwise[seat]:
        if bids[waiting] is None:
            return ask(after, waiting)
    return exchange.begin(after)


def blind_bids(state: PublicState, seat: int) -> tuple[Bid, ...]:
    """List the blind bids that keep a seat's hand hidden: with none, the hand is shown."""
    rules = state.rules
    nil = (BLIND_NIL,) if rules.blind_nil and may_bid_blind_nil(state, seat) else ()
    return nil + blind_numbers(rules) if rules.blind_bid and may_go_blind(state, seat) else nil


def may_bid_blind_nil(state: PublicState, seat: int) -> bool:
    """A seat may bid blind nil until it looks or bids, if nil is legal for it (rule 3.8).

    Nil is open to every first bidder with a partner, and the partner's bid can only close it.
    So a hand that has been shown stays shown.
    """
    rules = state.rules
    return (
        _is_undecided(state, seat)
        and has_blind_nil(rules, state._sheet.points, rules.team_of(seat))
        and NIL in team_allows(state, seat)
    )


def may_go_blind(state: PublicState, seat: int) -> bool:
    """A seat's team may go blind until its first bidder has looked or bid (rule 3.11)."""
    rules, team = state.rules, state.rules.team_of(seat)
    first = rules._bidders[state.dealer][team][0]
    return _is_undecided(state, first) and has_blind_numbers(rules, state._sheet.points, team)


def team_allows(state: PublicState, seat: int) -> tuple[Bid, ...]:
    """List the bids that go with the partner's, or that leave it one (rules 3.1 to 3.6)."""
    bid = partners_bid(state, seat)
    return state.rules._open_bids[None if bid is None else bid.tricks]


def partners_bid(state: PublicState, seat: int) -> Bid | None:
    """Give the bid of a seat's partner, if it has a partner that has bid."""
    return state.bids[state.rules._partner(seat)] if state.rules._has_partners else None


def _is_undecided(state: PublicState, seat: int) -> bool:
    return state.bids[seat] is None and (seat, LOOK) not in state._opening
