"""Cutting a state down to what one seat may know."""

from spades._game.building import view_of
from spades._game.phases.bidding import blind_bids
from spades._game.public import Phase
from spades._game.state import State
from spades._game.view import View
from spades._values.checks import instance

_BID = Phase.BID  # Looking up an enum's member is slow in Python 3.11.


def view(state: State, seat: int | None) -> View:
    """Give what a seat knows of the game. `seat=None` is a spectator.

    A seat that is not at the table raises `SpadesError`.

    >>> state = deal(new_game(), seed=7)
    >>> len(view(state, NORTH).hand), view(state, None).hand
    (13, None)
    """
    if type(state) is not State:
        instance("state", state, State)
    if seat is None:
        return view_of(state, None, None, (), ())
    if type(seat) is not int or not 0 <= seat < state.rules.players:
        seat = state.rules._seat(seat)
    hand = None if state.phase is _BID and blind_bids(state, seat) else state._hands[seat]
    legal = state._legal if seat == state.to_act else ()
    return view_of(state, seat, hand, state._secrets.seen[seat], legal)
