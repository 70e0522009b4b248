"""The search for earlier tricks, backwards from the last.

It deals in suits alone, since each trick's winner can be given the top card afterwards.
"""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from spades._knowledge.position.needs import CLUBS, Needs, Shape, last_shapes
from spades._rules import Rules
from spades._rules.deck import SPADES

# The tricks to try with one choice of voids before the next has its turn, with all the choices
# of one size before the next size has, and in all.
_TRIES_IN_A_TURN = 3_000
_TRIES_TO_A_SIZE = 20_000
_MOST_TRIES = 600_000


class Outline(NamedTuple):
    """A trick, but for its ranks."""

    leader: int
    #: By seat.
    suits: tuple[int, ...]
    winner: int


class _TurnIsOver(Exception):
    pass


class Search:
    """Finds tricks that meet some needs, of which the first is led by one of the `openers`."""

    def __init__(self, rules: Rules, openers: Collection[int]) -> None:
        self._rules, self._openers = rules, openers
        self._tries = self._turn_ends = 0
        self._dead_ends: set[tuple[Needs, int]] = set()
        self._hopes: dict[Needs, bool] = {}

    @property
    def gave_up(self) -> bool:
        """Whether it has reached the limit on its work."""
        return self._tries > _MOST_TRIES

    def with_fewest_voids(
        self, needs: Needs, leader: int, led: int | None, on_show: int
    ) -> list[Outline] | None:
        """Find tricks that let a seat lead a suit, with few voids besides those on show anyway.

        Choices of voids are tried from the smallest up. One that is slow to decide is put off,
        and so are all of a size once a few of them have been slow: more voids make it easier.
        Choices that are alike tend to be slow alike, so each size's are mixed.
        """
        free, spare = needs.voids & on_show, needs.voids & ~on_show
        voids = [1 << bit for bit in range(spare.bit_length()) if spare >> bit & 1]
        queues = [
            deque(sorted((free + sum(some) for some in combinations(voids, size)), key=_scattered))
            for size in range(len(voids) + 1)
        ]
        while any(queues) and not self.gave_up:
            for queue in queues:
                moves_on = self._tries + _TRIES_TO_A_SIZE
                while queue and self._tries < moves_on and not self.gave_up:
                    choice, self._turn_ends = queue.popleft(), self._tries + _TRIES_IN_A_TURN
                    chosen = needs._replace(voids=choice).before_a_lead(self._rules, led, [leader])
                    try:
                        found = self._tricks(chosen, leader)
                        if found is not None:
                            return found
                    except _TurnIsOver:
                        queue.append(choice)
        return None

    def _tricks(self, needs: Needs, winner: int) -> list[Outline] | None:
        """Find tricks, in order of play, of which this seat wins the last."""
        if not needs.tricks:
            return [] if winner in self._openers and needs.are_plain(self._rules) else None
        case = needs, winner
        if not needs.wins[winner] or case in self._dead_ends or not self._has_hope(needs):
            return None
        if needs.are_plain(self._rules):
            return self._plain_tricks(needs, winner) if needs.add_up(self._rules) else None
        # Plain tricks fit in anywhere, so keep them to pass the lead when nothing else will.
        for shape in sorted(self._shapes(needs), key=lambda shape: shape.is_plain):
            for leader in shape.leaders if winner in shape.winners(needs) else ():
                trick = Outline(leader, shape.suits, winner)
                if needs.tricks > 1 or self._may_open(trick):
                    left = shape.left_of(needs).before_a_lead(self._rules, shape.led, [leader])
                    found = self._tricks(left.before_a_win(winner), leader)
                    if found is not None:
                        return [*found, trick]
        self._dead_ends.add(case)
        return None

    def _has_hope(self, needs: Needs) -> bool:
        """Could the needs be met if a trick's winner did not have to lead the next?

        That leaves far fewer cases to try, for then all plain tricks can come first.
        """
        if needs not in self._hopes:
            self._hopes[needs] = needs.are_plain(self._rules) or (
                needs.add_up(self._rules) and any(map(self._has_hope, self._leavings(needs)))
            )
        return self._hopes[needs]

    def _leavings(self, needs: Needs) -> Iterator[Needs]:
        """List what each last trick that is not plain leaves, whoever leads and wins it."""
        for shape in self._shapes(needs):
            winners = shape.winners(needs)
            leaders = [seat for seat in shape.leaders if needs.wins[seat] or seat in self._openers]
            if winners and leaders and not shape.is_plain:
                left = shape.left_of(needs).before_a_lead(self._rules, shape.led, leaders)
                yield left if len(winners) > 1 else left.before_a_win(winners[0])

    def _shapes(self, needs: Needs) -> Iterator[Shape]:
        shapes: Iterable[Shape] = last_shapes(self._rules, needs)
        if self._tries > _TRIES_TO_A_SIZE:
            # The usual order is not working, and would lead every turn into the same dead ends.
            salt = self._turn_ends
            shapes = sorted(shapes, key=lambda s: _scattered(int.from_bytes(s.suits) + salt))
        for shape in shapes:
            self._tries += 1
            if self._tries > self._turn_ends:
                raise _TurnIsOver
            yield shape

    def _plain_tricks(self, needs: Needs, winner: int) -> list[Outline]:
        """Lead the suits in turn, clubs first, and let the seats take turns to win."""
        players, wins = self._rules.players, needs.before_a_win(winner).wins
        leads = _in_turn([cards // players for cards in needs.cards[:SPADES]])[: needs.tricks]
        winners = [*_in_turn(wins)[: needs.tricks - 1], winner]
        suits = [(suit,) * players for suit in leads]
        opener = next(
            seat for seat in self._openers if self._may_open(Outline(seat, suits[0], winners[0]))
        )
        return [*map(Outline, [opener, *winners], suits, winners)]

    def _may_open(self, trick: Outline) -> bool:
        """Where the lowest club must be led first, it wins only as the one club (rule 5.1)."""
        if self._rules.opening_lead != "lowest_club":
            return True
        is_beaten = trick.winner != trick.leader
        return trick.suits[trick.leader] == CLUBS and (is_beaten or trick.suits.count(CLUBS) == 1)


def _scattered(number: int) -> int:
    """Give a key that sorts neighbouring numbers far apart."""
    return number**3 * 40_503 % 65_537


def _in_turn(counts: Sequence[int]) -> list[int]:
    """Repeat each index as often as its count says, taking the indexes in turn."""
    return [index for lap in range(max(counts)) for index, n in enumerate(counts) if n > lap]
