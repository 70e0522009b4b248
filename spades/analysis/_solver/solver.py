"""Running the compiled search on one state, a slice at a time."""

from collections.abc import Callable

import numpy as np

from spades import Card, SpadesError, State
from spades.analysis._solver.goals import Goal
from spades.analysis._solver.memory import empty_memory
from spades.analysis._solver.nodes import NODE, SEARCH
from spades.analysis._solver.questions import Questions
from spades.analysis._solver.search import search_on
from spades.fast._tables import TABLE, laws_of, mask, table_of

# Cards to try in one call of compiled code, which cannot heed Ctrl-C: about 20 ms.
_SLICE = 200_000


class Solver:
    """Answers questions about one state. What it learns from each speeds up the next."""

    def __init__(self, state: State, goal_of: Callable[[State, int], Goal], limit: int) -> None:
        assert state.to_act is not None
        rules, team = state.rules, state.rules.team_of(state.to_act)
        goal, tricks_left = goal_of(state, team), rules.hand_size - len(state.tricks)
        self.questions = Questions(goal, rules.teams[team], state.tricks_won, tricks_left)
        self._rules, self._limit = rules, limit
        self._memory = empty_memory(tricks_left)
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
        self._root["ones"] = sum(seat % 2 << index for index, seat in enumerate(seats))
        self._root["twos"] = sum(seat // 2 << index for index, seat in enumerate(seats))

    def reaches(self, card: Card, value: int) -> bool:
        """After this card, can the team make sure of at least that value?"""
        root, search, laws = self._root, self._search, laws_of(self._rules)
        root["question"] = self.questions.about(value)
        root["untried"], root["reached"] = mask(self._rules, [card]), False
        arrays = self._tables, self._nodes, self.questions.array, *self._memory
        while not search_on(laws, search, *arrays, min(int(search["tried"]) + _SLICE, self._limit)):
            if search["tried"] == self._limit:
                raise SpadesError(
                    f"the position is not solved after trying limit={self._limit} cards: "
                    "raise the limit, or solve it later in the round"
                )
        return bool(root["reached"])
