"""A backtracking search for the tricks that led to a position, from the last to the first.

It chooses only suits, since each trick's winner can be given the top card afterwards. A seat
that does not follow suit shows a void, and so must hold none of that suit later. A *plain* trick
is one in which all follow a suit other than spades.
"""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from spades._core.cards import CLUBS, SPADES
from spades._core.rules import Rules
from spades._inference.constraints import suits_ruled_out

SUIT_INDEXES = range(4)


def void(seat: int, suit: int) -> int:
    """Return the bit that stands for a seat's having none of a suit."""
    return 1 << len(SUIT_INDEXES) * seat + suit


_IN_SUIT = [sum(void(seat, suit) for seat in range(4)) for suit in SUIT_INDEXES]
_VOID_IN_SIDE_SUITS = [sum(void(seat, suit) for suit in range(SPADES)) for seat in range(4)]


class Demands(NamedTuple):
    """What the first `tricks` tricks of a round must satisfy."""

    tricks: int
    #: By suit, the cards that they are made of. Two players leave some over, as discards.
    cards: tuple[int, ...]
    #: By seat, the most of them that it may win.
    wins: tuple[int, ...]
    #: By seat, the spades that it plays to them, where its bid tells (rule 3.5).
    spades: tuple[int | None, ...]
    #: The voids that they may show.
    voids: int
    #: Whether they must break spades, as a later lead may need (rule 5.4).
    must_break: bool = False

    def has_only_spades(self, seat: int) -> bool:
        """May the tricks show that a seat has no other suit?"""
        return not _VOID_IN_SIDE_SUITS[seat] & ~self.voids

    def given_next_winner(self, seat: int) -> "Demands":
        """Return the demands, given that this seat wins the next trick."""
        wins = self.wins
        return self._replace(wins=(*wins[:seat], wins[seat] - 1, *wins[seat + 1 :]))

    def given_next_lead(self, rules: Rules, led: int | None, leaders: Sequence[int]) -> "Demands":
        """Return the demands, given that one of these seats leads this suit to the next trick."""
        waits = led == SPADES and _spade_is_restricted(rules, None, not self.tricks)
        if waits and not any(map(self.has_only_spades, leaders)):
            return self._replace(must_break=True)
        return self

    def allow_plain_tricks(self, rules: Rules) -> bool:
        """Can plain tricks meet them: those in which all follow a suit other than spades?"""
        plain = sum([count // rules.players for count in self.cards[:SPADES]])
        return plain >= self.tricks and not (self.must_break or any(self.spades))

    def have_enough_cards(self, rules: Rules) -> bool:
        """Are there cards enough? A lead takes one of its suit from each seat that is not void."""
        seats, cards = range(rules.players), [*self.cards]
        may_lead_one = not _spade_is_restricted(rules, None, self.tricks == 1)
        needs_a_ruff = self.must_break and not (
            may_lead_one or any(map(self.has_only_spades, seats))
        )
        cards[SPADES] -= needs_a_ruff
        leads = [
            count // max(rules.players - (self.voids & _IN_SUIT[suit]).bit_count(), 1)
            for suit, count in enumerate(cards)
        ]
        if rules.opening_lead == "lowest_club" and self.tricks and not leads[CLUBS]:
            return False
        ruffs = [
            sum([leads[suit] for suit in range(SPADES) if self.voids & void(seat, suit)])
            for seat in seats
        ]
        if needs_a_ruff and not any(ruffs[seat] and self.wins[seat] for seat in seats):
            return False
        # The fewest and the most tricks that spades can be led to.
        fewest, most = max(self.tricks - sum(leads[:SPADES]), 0), leads[SPADES]
        for seat, spades in enumerate(self.spades):
            if spades is not None:
                fewest = max(fewest, spades - ruffs[seat])
                most = most if self.voids & void(seat, SPADES) else min(most, spades)
        return fewest <= most


class TrickSuits(NamedTuple):
    """The suits of a trick."""

    led: int
    #: By seat.
    suits: tuple[int, ...]

    @property
    def is_plain(self) -> bool:
        """Whether all follow a suit other than spades."""
        return self.led != SPADES and self.suits.count(self.led) == len(self.suits)

    @property
    def leaders(self) -> list[int]:
        """The seats that can have led it."""
        return [seat for seat, suit in enumerate(self.suits) if suit == self.led]

    def winners(self, demands: Demands) -> list[int]:
        """List the seats that can win it, given the top card (rule 5.3)."""
        best = SPADES if SPADES in self.suits else self.led
        return [seat for seat, suit in enumerate(self.suits) if suit == best and demands.wins[seat]]

    def demands_before(self, demands: Demands) -> Demands:
        """Return the demands on the tricks before this one, if it is the last."""
        suits = self.suits
        owed = zip(demands.spades, suits, strict=True)
        return Demands(
            demands.tricks - 1,
            tuple([count - suits.count(suit) for suit, count in enumerate(demands.cards)]),
            demands.wins,
            tuple([spades and spades - (suit == SPADES) for spades, suit in owed]),
            demands.voids & ~sum(map(void, range(len(suits)), suits)),
            demands.must_break and SPADES not in suits,
        )


def _spade_is_restricted(rules: Rules, led: int | None, is_first: bool) -> bool:
    """Before spades are broken, may a seat play a spade here only if it holds nothing else?"""
    ruled_out = suits_ruled_out(rules).get((led, is_first, False, SPADES), 0)
    return any(ruled_out >> suit & 1 for suit in SUIT_INDEXES if suit != led)


def _possible_last_tricks(rules: Rules, demands: Demands) -> Iterator[TrickSuits]:
    """List the suits that the last of the tricks can have."""
    for led in reversed(SUIT_INDEXES) if demands.tricks else ():
        choices = [_suits_open(rules, demands, seat, led) for seat in range(rules.players)]
        for suits in product(*choices):
            if led in suits and all(suits.count(suit) <= demands.cards[suit] for suit in suits):
                yield TrickSuits(led, suits)


def _suits_open(rules: Rules, demands: Demands, seat: int, led: int) -> list[int]:
    suits = [led]
    if demands.voids & void(seat, led):
        waits = _spade_is_restricted(rules, led, demands.tricks == 1)
        may_ruff = not waits or demands.has_only_spades(seat)
        suits += [suit for suit in SUIT_INDEXES if suit != led and (may_ruff or suit != SPADES)]
    if demands.spades[seat] in (0, demands.tricks):
        return [suit for suit in suits if (suit == SPADES) == (demands.spades[seat] != 0)]
    return suits


# How many tricks to try: with one choice of voids before the next choice, with all the choices
# of one size before the next size, and in all.
_TRIES_PER_CHOICE = 3_000
_TRIES_PER_SIZE = 20_000
_MOST_TRIES = 600_000


class PlannedTrick(NamedTuple):
    """A trick, but for its ranks."""

    leader: int
    #: By seat.
    suits: tuple[int, ...]
    winner: int


class _BudgetSpent(Exception):
    pass


class Search:
    """Finds tricks that meet some demands, of which the first is led by one of the `openers`."""

    def __init__(self, rules: Rules, openers: Collection[int]) -> None:
        self._rules, self._openers = rules, openers
        self._tries = self._budget_end = 0
        self._dead_ends: set[tuple[Demands, int]] = set()
        self._relaxed: dict[Demands, bool] = {}

    @property
    def gave_up(self) -> bool:
        """Whether it has reached the limit on its work."""
        return self._tries > _MOST_TRIES

    def with_fewest_voids(
        self, demands: Demands, leader: int, led: int | None, visible: int
    ) -> list[PlannedTrick] | None:
        """Find tricks that let a seat lead a suit, with few voids besides the `visible` ones.

        Choices of voids are tried from the smallest up. One that is slow to decide is put off,
        and so are all of a size once a few of them have been slow: more voids make it easier.
        Similar choices tend to be equally slow, so those of each size are tried in a scrambled
        order.
        """
        free, spare = demands.voids & visible, demands.voids & ~visible
        voids = [1 << bit for bit in range(spare.bit_length()) if spare >> bit & 1]
        queues = [
            deque(sorted((free + sum(some) for some in combinations(voids, size)), key=_scramble))
            for size in range(len(voids) + 1)
        ]
        while any(queues) and not self.gave_up:
            for queue in queues:
                size_limit = self._tries + _TRIES_PER_SIZE
                while queue and self._tries < size_limit and not self.gave_up:
                    choice, self._budget_end = queue.popleft(), self._tries + _TRIES_PER_CHOICE
                    chosen = demands._replace(voids=choice).given_next_lead(
                        self._rules, led, [leader]
                    )
                    try:
                        found = self._tricks(chosen, leader)
                        if found is not None:
                            return found
                    except _BudgetSpent:
                        queue.append(choice)
        return None

    def _tricks(self, demands: Demands, winner: int) -> list[PlannedTrick] | None:
        """Find tricks, in order of play, of which this seat wins the last."""
        if not demands.tricks:
            return (
                [] if winner in self._openers and demands.allow_plain_tricks(self._rules) else None
            )
        case = demands, winner
        if (
            not demands.wins[winner]
            or case in self._dead_ends
            or not self._is_relaxed_feasible(demands)
        ):
            return None
        if demands.allow_plain_tricks(self._rules):
            return (
                self._plain_tricks(demands, winner)
                if demands.have_enough_cards(self._rules)
                else None
            )
        # Plain tricks fit in anywhere, so keep them to pass the lead when nothing else will.
        for trick in sorted(self._last_tricks(demands), key=lambda trick: trick.is_plain):
            for leader in trick.leaders if winner in trick.winners(demands) else ():
                planned = PlannedTrick(leader, trick.suits, winner)
                if demands.tricks > 1 or self._may_open(planned):
                    left = trick.demands_before(demands).given_next_lead(
                        self._rules, trick.led, [leader]
                    )
                    found = self._tricks(left.given_next_winner(winner), leader)
                    if found is not None:
                        return [*found, planned]
        self._dead_ends.add(case)
        return None

    def _is_relaxed_feasible(self, demands: Demands) -> bool:
        """Could the demands be met if a trick's winner did not have to lead the next?

        That leaves far fewer cases to try, for then all plain tricks can come first.
        """
        if demands not in self._relaxed:
            self._relaxed[demands] = demands.allow_plain_tricks(self._rules) or (
                demands.have_enough_cards(self._rules)
                and any(map(self._is_relaxed_feasible, self._predecessors(demands)))
            )
        return self._relaxed[demands]

    def _predecessors(self, demands: Demands) -> Iterator[Demands]:
        """For each possible last trick that is not plain, yield the demands on the tricks before
        it.
        """
        for trick in self._last_tricks(demands):
            winners = trick.winners(demands)
            leaders = [
                seat for seat in trick.leaders if demands.wins[seat] or seat in self._openers
            ]
            if winners and leaders and not trick.is_plain:
                left = trick.demands_before(demands).given_next_lead(
                    self._rules, trick.led, leaders
                )
                yield left if len(winners) > 1 else left.given_next_winner(winners[0])

    def _last_tricks(self, demands: Demands) -> Iterator[TrickSuits]:
        tricks: Iterable[TrickSuits] = _possible_last_tricks(self._rules, demands)
        if self._tries > _TRIES_PER_SIZE:
            # The usual order is not working, and would lead every attempt into the same dead ends.
            salt = self._budget_end
            tricks = sorted(tricks, key=lambda s: _scramble(int.from_bytes(s.suits) + salt))
        for trick in tricks:
            self._tries += 1
            if self._tries > self._budget_end:
                raise _BudgetSpent
            yield trick

    def _plain_tricks(self, demands: Demands, winner: int) -> list[PlannedTrick]:
        """Lead the suits in turn, clubs first, and let the seats take turns to win."""
        players, wins = self._rules.players, demands.given_next_winner(winner).wins
        leads = _round_robin([cards // players for cards in demands.cards[:SPADES]])[
            : demands.tricks
        ]
        winners = [*_round_robin(wins)[: demands.tricks - 1], winner]
        suits = [(suit,) * players for suit in leads]
        opener = next(
            seat
            for seat in self._openers
            if self._may_open(PlannedTrick(seat, suits[0], winners[0]))
        )
        return [*map(PlannedTrick, [opener, *winners], suits, winners)]

    def _may_open(self, trick: PlannedTrick) -> bool:
        """Where the lowest club must be led first, it wins only as the one club (rule 5.1)."""
        if self._rules.opening_lead != "lowest_club":
            return True
        is_beaten = trick.winner != trick.leader
        return trick.suits[trick.leader] == CLUBS and (is_beaten or trick.suits.count(CLUBS) == 1)


def _scramble(number: int) -> int:
    """Return a key that sorts neighbouring numbers far apart."""
    return number**3 * 40_503 % 65_537


def _round_robin(counts: Sequence[int]) -> list[int]:
    """Repeat each index as often as its count says, taking the indexes in turn."""
    return [index for lap in range(max(counts)) for index, n in enumerate(counts) if n > lap]
