"""Keeping stored pickles loading, wherever the code that made them has moved.

A state or a view is pickled by what users can see of it. Such a pickle is flat however long the
game, does not depend on the inner form of either class, and for a view holds nothing that the
seat may not know. Stored pickles name the two functions that restore them, so both keep their
module, name and arguments.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any

from spades._game.building import between_rounds
from spades._game.public import Sheet
from spades._game.state import History, State
from spades._game.transitions import apply, deal
from spades._game.view import View
from spades._game.visibility import view
from spades._knowledge.account import Account
from spades._knowledge.reconstruction import view_from
from spades._rules import Rules
from spades._values.cards import Card
from spades._values.results import Round, Score

_Start = tuple[int, int, tuple[Score, ...]]

# The modules that pickles of release 1.0.0 name, and where their classes are now.
_MOVED = {
    "spades._actions": "spades._values.actions",
    "spades._cards": "spades._values.cards",
    "spades._errors": "spades._values.errors",
    "spades._events": "spades._values.events",
    "spades._options": "spades._values.errors",
    "spades._results": "spades._values.results",
    "spades._table": "spades._game.public",
}
sys.modules.update({old: import_module(new) for old, new in _MOVED.items()})


def _from_arena(name: str) -> Any:
    """Find a class that moved within the arena, which `import spades` must not import."""
    if name.startswith("_"):
        raise AttributeError(name)
    return getattr(import_module("spades.arena"), name)


for _old in "spades.arena._league", "spades.arena._tally":
    sys.modules[_old] = ModuleType(_old)
    vars(sys.modules[_old])["__getattr__"] = _from_arena


def restore_state(rules: Rules, start: _Start, history: History) -> State:
    """Replay a game from its first round's number, dealer and scores."""
    state = between_rounds(rules, Sheet(*start), None)
    for entry in history:
        match entry:
            case (int(), action) if not isinstance(action, Card):
                state = apply(state, action)
            case _:
                state = deal(state, deck=entry)  # type: ignore[arg-type]
    return state


def restore_view(
    rules: Rules, start: _Start, rounds: tuple[Round, ...], seat: int | None, *current: Any
) -> View:
    """Enter the finished rounds, and then take the seat's account of any in progress."""
    sheet = Sheet(*start)
    for played in rounds:
        sheet = sheet.after(rules, played.bids, played.tricks)
    waiting = between_rounds(rules, sheet, None)
    return view_from(waiting, Account(seat, *current)) if current else view(waiting, seat)


def reduce_state(state: State) -> tuple[Callable[..., State], tuple[Any, ...]]:
    """Say how to restore a state."""
    first, _ = state._sheet.unwound()
    start = first.round_number, first.dealer, first.scores
    return restore_state, (state.rules, start, state.history)


def reduce_view(known: View) -> tuple[Callable[..., View], tuple[Any, ...]]:
    """Say how to restore a view."""
    first, rounds = known._sheet.unwound()
    start = first.round_number, first.dealer, first.scores
    current = known.hand, known.actions, known.offered, known.drawn, known.discarded, known.to_act
    in_progress = () if known.to_act is None else current
    return restore_view, (known.rules, start, rounds, known.seat, *in_progress)
