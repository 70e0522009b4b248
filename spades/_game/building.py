"""Making new states and views: the one shortcut around immutability.

A frozen class's constructor sets each field through a function call, which would be most of
the cost of a move. So each value starts as an instance of a subclass whose fields can be
assigned, and assigning its `__class__` then freezes it. No such instance leaves this module.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from spades._game.hands import EMPTY, Hand
from spades._game.public import Phase, Sheet
from spades._game.state import Past, State
from spades._game.view import View
from spades._rules import Rules
from spades._values.actions import Action
from spades._values.cards import Card
from spades._values.results import Plays, Trick

# A phase's rule for what a seat may do. A state asks it once, and keeps the answer.
Legal: TypeAlias = Callable[[State, int], tuple[Action, ...]]


def _thawed(cls: type) -> Callable[[], Any]:
    assignable = {
        name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")
    }
    return type(cls.__name__, (cls,), {"__slots__": (), **assignable})


_new_state, _new_view, _new_trick = _thawed(State), _thawed(View), _thawed(Trick)


def between_rounds(rules: Rules, sheet: Sheet, past: Past | None) -> State:
    """Make a state with no cards out: it waits for the next deal, or the game is over."""
    new = _new_state()
    new.rules, new._sheet, new._past = rules, sheet, past
    new.phase = Phase.DEAL if sheet.winner is None else Phase.OVER
    new.to_act = None
    new.bids = (None,) * rules.players
    new._hands = (EMPTY,) * rules.players
    new._seen = ((),) * rules.players
    new.trick = new.tricks = new._opening = new._deck = new._legal = ()
    new.spades_broken = False
    new.__class__ = State
    return new  # type: ignore[no-any-return]


def advanced(
    state: State,
    seat: int | None,
    legal: Legal | None,
    hands: tuple[Hand, ...],
    trick: Plays,
    tricks: tuple[Trick, ...],
    spades_broken: bool,
    others: Mapping[str, object] | None = None,
) -> State:
    """Copy a state, but for the fields that a card changes, and any others.

    `seat` is to act in the copy, as `legal` allows.
    """
    new = _new_state()
    new.rules = state.rules
    new.phase = state.phase
    new.bids = state.bids
    new._sheet = state._sheet
    new._opening = state._opening
    new._seen = state._seen
    new._deck = state._deck
    new._past = state._past
    new.to_act = seat
    new._hands = hands
    new.trick = trick
    new.tricks = tricks
    new.spades_broken = spades_broken
    if others:
        for name in others:
            setattr(new, name, others[name])
    new._legal = legal(new, new.to_act) if legal else ()
    new.__class__ = State
    return new  # type: ignore[no-any-return]


def changed(
    state: State, seat: int | None = None, legal: Legal | None = None, /, **fields: object
) -> State:
    """Copy a state, but for these fields. Given a seat, it is to act, as `legal` allows."""
    return advanced(
        state, seat, legal, state._hands, state.trick, state.tricks, state.spades_broken, fields
    )


def view_of(
    state: State,
    seat: int | None,
    hand: Hand | None,
    seen: tuple[Card, ...],
    legal: tuple[Action, ...],
) -> View:
    """Make a view from the public fields of a state, and one seat's secrets."""
    new = _new_view()
    new.rules = state.rules
    new.phase = state.phase
    new.to_act = state.to_act
    new.bids = state.bids
    new.trick = state.trick
    new.tricks = state.tricks
    new.spades_broken = state.spades_broken
    new._sheet = state._sheet
    new._opening = state._opening
    new.seat = seat
    new._hand = hand
    new._seen = seen
    new._legal = legal
    new.__class__ = View
    return new  # type: ignore[no-any-return]


def trick_of(plays: Plays, winner: int) -> Trick:
    """Make a finished trick."""
    new = _new_trick()
    new.plays = plays
    new.winner = winner
    new.__class__ = Trick
    return new  # type: ignore[no-any-return]
