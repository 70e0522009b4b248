"""The exact value of each card, with all hands open.

`goals` says what the end of a round is worth, and `questions` turns that into questions of yes
or no. `search` answers one, with the help of `bounds`, `memory` and `ordering`.
"""

from collections.abc import Callable
from functools import partial
from typing import Literal, cast

from spades import Phase, Play, SpadesError, State, legal_actions
from spades._core.errors import LARGEST, instance, whole
from spades._core.words import unknown
from spades.analysis._solver.goals import GOALS
from spades.analysis._solver.solver import Solver

# One card's value is usually at or beside the last one's, so look there before bisecting.
_NEARBY_TRIES = 3


def solve(
    state: State, goal: Literal["tricks", "points"] = "tricks", *, limit: int | None = None
) -> dict[Play, int]:
    """Give the exact value of each legal card, with all hands open, in deck order.

    The team to act plays to raise the value, and all other seats to lower it. `"tricks"` is the
    team's tricks in the whole round. `"points"` is its points for the round, with nils and
    bags, less those of the best other team.

    >>> hands = ["2H AH", "2C 3H", "4H 5H", "3C KH"]
    >>> state = set_up(Rules(), hands=hands, bids=[3] * 4, tricks_won=[4, 3, 1, 3], to_act=NORTH)
    >>> solve(state)
    {Play(Card('2H')): 5, Play(Card('AH')): 7}
    >>> solve(state, "points")
    {Play(Card('2H')): -122, Play(Card('AH')): 1}

    `limit` is the most cards that the search may try, at five to ten million a second. Past it,
    and for a state that is not in `Phase.PLAY`, this raises `SpadesError`. The search releases
    the GIL, heeds Ctrl-C, and keeps at most 70 MB of positions. The first call on a machine
    compiles it.
    """
    if instance("state", state, State).phase is not Phase.PLAY:
        raise SpadesError(f"solve needs a state in phase PLAY, not {state.phase.name}")
    if instance("goal", goal, str) not in GOALS:
        raise SpadesError(unknown("goal", goal, GOALS))
    solver = Solver(state, GOALS[goal], LARGEST if limit is None else whole("limit", limit, 1))
    values, found = solver.questions.values, {}
    index = len(values) // 2
    for play in cast(tuple[Play, ...], legal_actions(state)):
        index = _last_reached(values, partial(solver.reaches, play.card), guess=index)
        found[play] = values[index]
    return found


def _last_reached(values: list[int], reaches: Callable[[int], bool], guess: int) -> int:
    """Find the index of the greatest of the ascending values that is reached. The first is."""
    low, high, tries = 0, len(values) - 1, 0
    while low < high:
        index = min(max(guess, low + 1), high) if tries < _NEARBY_TRIES else (low + high + 1) // 2
        low, high = (index, high) if reaches(values[index]) else (low, index - 1)
        tries += 1
    return low
