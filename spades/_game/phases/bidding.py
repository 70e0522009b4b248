"""The bidding (section 3 of the rules). What a team may bid is in `spades._rules.bids`."""

from spades._game.building import changed
from spades._game.phases import exchange, play
from spades._game.public import Phase, PublicState
from spades._game.state import State
from spades._rules.bids import bids_itself, counts_spades, has_blind_nil, spades_told
from spades._rules.deck import SPADES
from spades._values.actions import BLIND_NIL, LOOK, NIL, Action, Bid, Look


def begin(state: State) -> State:
    """The dealer's left bids first, unless the round bids itself (rules 3.1 and 3.9)."""
    if bids_itself(state.rules, state.round_number):
        return play.begin(state)
    return changed(state, state.rules._left(state.dealer), legal, phase=Phase.BID)


def legal(state: State, seat: int) -> tuple[Action, ...]:
    """Look or bid blind; or else bid what the team may, and what the hand bears out (rule 3.5)."""
    if is_hidden(state, seat):
        return LOOK, BLIND_NIL
    rules, bids = state.rules, team_allows(state, seat)
    if counts_spades(rules):
        spades = len(state._hands[seat][SPADES])
        return tuple(bid for bid in bids if spades_told(rules, bid) in (None, spades))
    return bids


def act(state: State, seat: int, action: Bid | Look) -> State:
    """A look keeps the turn. Each seat bids once, clockwise (rule 3.1)."""
    opening = state._opening + ((seat, action),)
    if isinstance(action, Look):
        return changed(state, seat, legal, _opening=opening)
    bids = state.bids[:seat] + (action,) + state.bids[seat + 1 :]
    if all(bids):
        return exchange.begin(changed(state, bids=bids, _opening=opening))
    return changed(state, state.rules._left(seat), legal, bids=bids, _opening=opening)


def is_hidden(state: PublicState, seat: int) -> bool:
    """A hand is hidden while its seat could still bid blind nil (rule 3.8).

    Nil is open to every first bidder with a partner, and the partner's bid can only close it.
    So a hand that has been shown stays shown.
    """
    rules = state.rules
    return (
        rules.blind_nil
        and state.bids[seat] is None
        and (seat, LOOK) not in state._opening
        and has_blind_nil(rules, state._sheet.points, rules.team_of(seat))
        and NIL in team_allows(state, seat)
    )


def team_allows(state: PublicState, seat: int) -> tuple[Bid, ...]:
    """List the bids that go with the partner's, or that leave it one (rules 3.1 to 3.6)."""
    bid = partners_bid(state, seat)
    return state.rules._open_bids[None if bid is None else bid.tricks]


def partners_bid(state: PublicState, seat: int) -> Bid | None:
    """Give the bid of a seat's partner, if it has a partner that has bid."""
    return state.bids[state.rules._partner(seat)] if state.rules._has_partners else None
