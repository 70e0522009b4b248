"""The ways in which a new state or view is made from an old one, which stays as it was."""

from collections.abc import Callable
from typing import TypeAlias

from spades._game.hands import NO_HANDS, Hand, Hands
from spades._game.public import Bids, Phase, SeenActions, Sheet
from spades._game.state import Past, Secrets, State
from spades._game.view import View
from spades._rules import Rules
from spades._values.actions import Action
from spades._values.cards import Card
from spades._values.results import Plays, Trick
from spades._values.shortcut import constructor, copier, evolver

_Legal: TypeAlias = tuple[Action, ...]

#: A state, but for any fields given by keyword. Whose turn it is then follows with `turn_of`.
changed = evolver(State)

#: A state, but in this phase, with this seat to act, and with these actions open to it.
turn_of: Callable[[State, Phase, int, _Legal], State]
turn_of = copier(State, "phase", "to_act", "_legal")

#: A state, but for its deck and its hands.
with_deal: Callable[[State, Secrets, Hands], State]
with_deal = copier(State, "_secrets", "_hands")

#: A state, but for its bids and its actions before the first lead.
with_bids: Callable[[State, Bids, SeenActions], State]
with_bids = copier(State, "bids", "_opening")

#: A state, but for all that a card changes.
advanced: Callable[[State, Hands, Plays, tuple[Trick, ...], bool, int, _Legal], State]
advanced = copier(State, "_hands", "trick", "tricks", "spades_broken", "to_act", "_legal")

#: The public fields of a state, with one seat's secrets.
view_of: Callable[[State, int | None, Hand | None, tuple[Card, ...], _Legal], View]
view_of = copier(View, "seat", "_hand", "_seen", "_legal")

_state: Callable[..., State] = constructor(State)
_DEAL, _OVER = Phase.DEAL, Phase.OVER  # Looking up an enum's member is slow in Python 3.11.


def between_rounds(rules: Rules, sheet: Sheet, past: Past | None) -> State:
    """Make a state with no cards out: it waits for the next deal, or the game is over."""
    return _state(
        rules=rules,
        phase=_DEAL if sheet.winner is None else _OVER,
        to_act=None,
        bids=(None,) * rules.players,
        trick=(),
        tricks=(),
        spades_broken=False,
        _sheet=sheet,
        _opening=(),
        _legal=(),
        _hands=NO_HANDS,
        _secrets=Secrets((), ((),) * rules.players, past),
    )
