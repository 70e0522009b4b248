"""The questions that the search answers: can the team make sure of at least this value?

Points do not rise steadily with tricks: a trick can break a nil, or be one bag too many. So a
question is a set, of the ways to share the remaining tricks that reach the value. Equal sets
are one question, whatever value and whatever earlier tricks led to them.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from spades.analysis._solver.goals import Goal, Won

Question: TypeAlias = Any

#: More tricks than any round has.
NEVER = 99
QUESTION = np.dtype([("after", "u4", 4), ("least", "i4"), ("enough", "i4")])


class _Row(NamedTuple):
    #: For each seat, the number of the question that is left if it wins the next trick.
    after: tuple[int, ...]
    #: With fewer of the remaining tricks than this, the team is sure to fall short.
    least: int
    #: With this many or more, it is sure to reach the value.
    enough: int


# The two questions that are left after the last trick.
_MISSED, _REACHED = range(2)
_ENDS = _Row((0,) * 4, least=NEVER, enough=1), _Row((0,) * 4, least=0, enough=-NEVER)


class Questions:
    """Numbers the questions about one position, as they come to be asked."""

    def __init__(self, goal: Goal, team: Sequence[int], won: Won, tricks_left: int) -> None:
        self._team, self._start = team, won
        # What each tally of tricks becomes when each seat wins one more, the earliest first.
        self._next: dict[Won, list[Won]] = {}
        tallies = {won}
        for _ in range(tricks_left):
            for tally in tallies:
                self._next[tally] = [_one_more(tally, seat) for seat in goal.entered_under]
            tallies = {after for tally in tallies for after in self._next[tally]}
        self._worths = {tally: goal.worth(tally) for tally in tallies}
        self._rows = [*_ENDS]
        self._by_after: dict[tuple[int, ...], int] = {}
        self._by_value: dict[int, int] = {}
        #: The values of all the ways to share the remaining tricks, ascending.
        self.values = sorted(set(self._worths.values()))
        #: The questions so far, by number, as the search reads them.
        self.array = np.array(self._rows, QUESTION)

    def about(self, value: int) -> int:
        """Give the number of the question whether the team can reach a value."""
        if value not in self._by_value:
            numbers = {
                tally: _REACHED if worth >= value else _MISSED
                for tally, worth in self._worths.items()
            }
            for tally, following in reversed(self._next.items()):
                numbers[tally] = self._number(tuple([numbers[each] for each in following]))
            self._by_value[value] = numbers[self._start]
            added = np.array(self._rows[len(self.array) :], QUESTION)
            self.array = np.concatenate([self.array, added])
        return self._by_value[value]

    def _number(self, after: tuple[int, ...]) -> int:
        if after not in self._by_after:
            rows = [(self._rows[number], seat in self._team) for seat, number in enumerate(after)]
            least = min(row.least + is_ours for row, is_ours in rows)
            enough = max(row.enough + is_ours for row, is_ours in rows)
            self._by_after[after] = len(self._rows)
            self._rows.append(_Row(after + (0,) * (4 - len(after)), least, enough))
        return self._by_after[after]


def _one_more(won: Won, seat: int) -> Won:
    return (*won[:seat], won[seat] + 1, *won[seat + 1 :])
