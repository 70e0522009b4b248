"""A double-dummy solver: the exact value of each card, with all hands open.

A card's value is found by bisection. Each step is a null-window search, which only tells whether
the team can make sure of a given value. That search is compiled, in `_null_window`.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple, TypeAlias, cast

import numpy as np

from spades import Card, Phase, Play, SpadesError, State, legal_actions
from spades._core.errors import LARGEST, instance, whole
from spades._core.scoring import scored_round, team_rounds
from spades._core.words import unknown
from spades._engine import TABLE, compile_rules, mask, table_of
from spades.analysis._null_window import NEVER, NODE, SEARCH, TARGET, new_transpositions, run_search

#: Tricks, by seat.
Tally: TypeAlias = tuple[int, ...]

# One card's value is usually at or beside the last one's, so look there before bisecting.
_NEARBY_TRIES = 3
# The cards to try in one call of compiled code, which cannot notice Ctrl-C: about 20 ms.
_SLICE = 200_000


def solve(
    state: State, goal: Literal["tricks", "points"] = "tricks", *, limit: int | None = None
) -> dict[Play, int]:
    """Give the exact value of each legal card, with all hands open, in deck order.

    The team to act plays to raise the value, and all other seats to lower it. `"tricks"` is the
    team's tricks in the whole round. `"points"` is its points for the round, with nils, bags,
    custom points and any waiting penalty, less those of the best other team.

    >>> hands = ["2H AH", "2C 3H", "4H 5H", "3C KH"]
    >>> state = set_up(Rules(), hands=hands, bids=[3] * 4, tricks_won=[4, 3, 1, 3], to_act=NORTH)
    >>> solve(state)
    {Play(Card('2H')): 5, Play(Card('AH')): 7}
    >>> solve(state, "points")
    {Play(Card('2H')): -122, Play(Card('AH')): 1}

    `limit` is the most cards that the search may try, at five to ten million a second. Past it,
    for a state that is not in `Phase.PLAY`, and under a custom rule that narrows cards, this raises
    `SpadesError`. The search releases the GIL, stops at Ctrl-C, and keeps at most 70 MB of
    positions. The first call on a machine compiles it.
    """
    if instance("state", state, State).phase is not Phase.PLAY:
        raise SpadesError(f"solve needs a state in phase PLAY, not {state.phase.name}")
    if instance("goal", goal, str) not in _GOALS:
        raise SpadesError(unknown("goal", goal, _GOALS))
    solver = _Solver(state, _GOALS[goal], LARGEST if limit is None else whole("limit", limit, 1))
    values, found = solver.targets.values, {}
    index = len(values) // 2
    for play in cast(tuple[Play, ...], legal_actions(state)):
        index = _bisect(values, partial(solver.reaches, play.card), guess=index)
        found[play] = values[index]
    return found


def _bisect(values: list[int], reaches: Callable[[int], bool], guess: int) -> int:
    """Find the index of the greatest value that is reached. They ascend, and the first is."""
    low, high, tries = 0, len(values) - 1, 0
    while low < high:
        index = min(max(guess, low + 1), high) if tries < _NEARBY_TRIES else (low + high + 1) // 2
        low, high = (index, high) if reaches(values[index]) else (low, index - 1)
        tries += 1
    return low


class _Goal(NamedTuple):
    """What the end of a round is worth to the team that is to act."""

    value: Callable[[Tally], int]
    #: For each seat, the seat that its tricks are counted for. Where the value does not depend on
    #: which of two seats took a trick, counting them as one leaves far fewer tallies to value.
    counted_for: Sequence[int]
    #: The seats that will try to take no trick.
    nils: Sequence[int] = ()


def _tricks(state: State, team: int) -> _Goal:
    """Count the team's tricks."""
    seats, players = state.rules.teams[team], state.rules.players
    ours, theirs = seats[0], (seats[0] + 1) % players
    sides = [ours if seat in seats else theirs for seat in range(players)]
    return _Goal(lambda won: sum(won[seat] for seat in seats), sides)


def _points(state: State, team: int) -> _Goal:
    """Count the team's points for the round, less the best other team's."""
    rules, dealer, bids, scores = state.rules, state.dealer, state.bids, state.scores
    number, penalties = state.round_number, (state.forfeits, state.adjustments)

    def margin(won: Tally) -> int:
        teams = team_rounds(rules, dealer, bids, won, *penalties)
        played = scored_round(rules, number, scores, teams, dealer, bids, won, ())
        totals = [items.total for items in played.items]
        return totals.pop(team) - max(totals)

    nils = [seat for seat, bid in enumerate(bids) if rules.is_nil(bid)]
    teams = [rules.teams[rules.team_of(seat)] for seat in range(rules.players)]
    # Only a nil makes it matter which partner takes a trick (rule 6.2).
    sides = [seats[0] if set(seats).isdisjoint(nils) else seat for seat, seats in enumerate(teams)]
    return _Goal(margin, sides, nils)


_GOALS = {"tricks": _tricks, "points": _points}


class _Targets:
    """Builds the targets of one position's null-window searches, as they are needed.

    Points do not rise steadily with tricks: a trick can break a nil, or be one bag too many. So a
    target is not a number of tricks, but the set of ways to share the remaining tricks that reach
    a value. The sets form a decision diagram, in which the winner of each trick leads to the next
    target. Equal sets get one index, so that their searches share the transposition table.
    """

    def __init__(self, goal: _Goal, team: Sequence[int], won: Tally, tricks_left: int) -> None:
        self._team, self._start = team, won
        # What each tally becomes when each seat wins one more trick, the earliest tallies first.
        self._successors: dict[Tally, list[Tally]] = {}
        tallies = {won}
        for _ in range(tricks_left):
            for tally in tallies:
                self._successors[tally] = [_one_more(tally, seat) for seat in goal.counted_for]
            tallies = {after for tally in tallies for after in self._successors[tally]}
        self._final_values = {tally: goal.value(tally) for tally in tallies}
        # Rows of `TARGET`. After the last trick, a target is either missed (0) or reached (1).
        self._rows: list[tuple[Tally, int, int]] = [((0,) * 4, NEVER, 1), ((0,) * 4, 0, -NEVER)]
        self._by_successors: dict[tuple[int, ...], int] = {}
        self._by_value: dict[int, int] = {}
        #: The values of all the ways to share the remaining tricks, ascending.
        self.values = sorted(set(self._final_values.values()))
        #: The targets so far, as the compiled search reads them.
        self.array = np.array(self._rows, TARGET)

    def index_of(self, value: int) -> int:
        """Give the index of the target of reaching at least this value."""
        if value not in self._by_value:
            indexes = {tally: int(final >= value) for tally, final in self._final_values.items()}
            for tally, successors in reversed(self._successors.items()):
                indexes[tally] = self._intern(tuple([indexes[each] for each in successors]))
            self._by_value[value] = indexes[self._start]
            added = np.array(self._rows[len(self.array) :], TARGET)
            self.array = np.concatenate([self.array, added])
        return self._by_value[value]

    def _intern(self, after: tuple[int, ...]) -> int:
        """Find or add the target that leads to these, by the seat that wins the next trick."""
        if after not in self._by_successors:
            rows = [(self._rows[index], seat in self._team) for seat, index in enumerate(after)]
            least = min(least + is_ours for (_, least, _), is_ours in rows)
            enough = max(enough + is_ours for (_, _, enough), is_ours in rows)
            self._by_successors[after] = len(self._rows)
            self._rows.append((after + (0,) * (4 - len(after)), least, enough))
        return self._by_successors[after]


def _one_more(won: Tally, seat: int) -> Tally:
    return (*won[:seat], won[seat] + 1, *won[seat + 1 :])


class _Solver:
    """Runs the searches of one state, which share one transposition table."""

    def __init__(self, state: State, goal_of: Callable[[State, int], _Goal], limit: int) -> None:
        assert state.to_act is not None
        rules, team = state.rules, state.rules.team_of(state.to_act)
        self._rules, self._compiled_rules, self._limit = rules, compile_rules(rules), limit
        goal, tricks_left = goal_of(state, team), rules.hand_size - len(state.tricks)
        self.targets = _Targets(goal, rules.teams[team], state.tricks_won, tricks_left)
        self._transpositions = new_transpositions(tricks_left)
        self._search = np.zeros(1, SEARCH)[0]
        self._search["team"] = sum(1 << seat for seat in rules.teams[team])
        self._search["nils"] = sum(1 << seat for seat in goal.nils)

        depths = tricks_left * rules.players + 1
        self._tables, self._nodes = np.zeros(depths, TABLE), np.zeros(depths, NODE)
        self._tables[0] = table_of(state)
        holder = {card: seat for seat, hand in enumerate(state.hands) for card in hand}
        holder |= {card: seat for seat, card in state.trick}
        seats = [holder[card] for card in rules.deck if card in holder]
        self._root = self._nodes[0]
        self._root["live"] = mask(rules, holder)
        self._root["low_bits"] = sum(seat % 2 << index for index, seat in enumerate(seats))
        self._root["high_bits"] = sum(seat // 2 << index for index, seat in enumerate(seats))

    def reaches(self, card: Card, value: int) -> bool:
        """After this card, can the team make sure of at least that value?"""
        root, search, rules = self._root, self._search, self._compiled_rules
        root["target"] = self.targets.index_of(value)
        root["untried"], root["reached"] = mask(self._rules, [card]), False
        arrays = self._tables, self._nodes, self.targets.array, *self._transpositions
        while not run_search(
            rules, search, *arrays, min(int(search["tried"]) + _SLICE, self._limit)
        ):
            if search["tried"] == self._limit:
                raise SpadesError(
                    f"the position is not solved after trying limit={self._limit} cards: "
                    "raise the limit, or solve it later in the round"
                )
        return bool(root["reached"])
