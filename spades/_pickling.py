"""How values are pickled, and the migrations that keep every stored pickle loading.

A state or a view is pickled by what users can see of it. Such a pickle is flat however long the
game, does not depend on the inner form of either class, and for a view holds nothing that the
seat may not know. Stored pickles name the two functions that restore them, so both keep their
module, name and arguments.
"""

import copyreg
import sys
from collections.abc import Callable
from functools import reduce
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from spades._core.errors import BotError
from spades._core.game import view
from spades._core.history import after_entry
from spades._core.results import Round, Score, ScoreItems
from spades._core.rules import Rules
from spades._core.scoreboard import Entry, Scoreboard
from spades._core.state import (
    History,
    State,
    View,
    between_rounds,
    entries_of,
    start_of,
)
from spades._inference.from_table import Report, view_from

_Start = tuple[int, int, tuple[Score, ...]]


def restore_state(rules: Rules, start: _Start, history: History) -> State:
    """Replay a game from its first round's number, dealer and scores."""
    return reduce(after_entry, history, between_rounds(rules, Scoreboard(*start), None))


def restore_view(
    rules: Rules, start: _Start, entries: tuple[Entry, ...], seat: int | None, *current: Any
) -> View:
    """Fill in the scoreboard, and then take the seat's report of any round in progress."""
    board = Scoreboard(*start)
    for each in entries:
        if isinstance(each, Round):
            board = board.after_round(rules, each.bids, each.tricks, each.claimed_by, each.claimed)
        else:
            board = board.after_interruption(rules, each)
    waiting = between_rounds(rules, board, None)
    return view_from(waiting, Report(seat, *current)) if current else view(waiting, seat)


def _reduce_state(state: State) -> tuple[Callable[..., State], tuple[Any, ...]]:
    return restore_state, (state.rules, start_of(state), state.history)


def _reduce_view(known: View) -> tuple[Callable[..., View], tuple[Any, ...]]:
    current = known.hand, known.actions, known.offered, known.drawn, known.discarded, known.to_act
    in_progress = () if known.to_act is None else current
    return restore_view, (known.rules, start_of(known), entries_of(known), known.seat, *in_progress)


copyreg.pickle(State, _reduce_state)
copyreg.pickle(View, _reduce_view)


# Migrations


def _set_fields(value: Any, stored: dict[str, Any]) -> None:
    """Load a result through its constructor, so that a field that it lacks gets its default."""
    fields = dict(stored)
    if forfeits := fields.pop("_forfeits", ()):  # Release 1.1.0 kept them under this name.
        fields["forfeits"] = forfeits
    if fields.get("taken", ()) is None:  # A round of 1.0.0 that 1.1.0 pickled again.
        del fields["contracts"], fields["taken"], fields["made"]
    if fields.get("tricks_won") or set(fields.get("_seat_tricks", ())) == {None}:
        fields["_seat_tricks"] = ()  # It tells nothing that `tricks_won` does not.
    value.__init__(**fields)


for _kind in (Round, Score, ScoreItems):
    _kind.__setstate__ = _set_fields  # type: ignore[union-attr]

# Pickles of 1.0.0 and 1.1.0 name private modules. Later ones name only public modules.
# For each public module, these are the old private modules and packages whose classes and functions
# it now exports.
_MOVED = {
    "spades": "_actions _cards _errors _events _game _knowledge _options _paper _phases _results "
    "_rules _runner _scoresheet _scoring _table _values",
    "spades.analysis": "_advice _review",
    "spades.arena": "_league _tally",
    "spades.records": "_rules_file",
    "spades.rl": "_actions",
}


class _OldModules:
    """An import hook that stands in for an old module, or any name under one, on request."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, private = name.partition("._")
        if f"_{private.split('.')[0]}" not in _MOVED.get(package, "").split():
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        public = import_module(module.__name__.partition("._")[0])
        names = {name: value for name, value in vars(public).items() if not name.startswith("_")}
        vars(module).update(names, BotError=BotError)


sys.meta_path.append(_OldModules())
