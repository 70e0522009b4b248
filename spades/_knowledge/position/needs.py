"""What the tricks before a position have to account for, in suits alone.

A seat that does not follow suit shows a *void*, and so must hold none of that suit later.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from spades._game.phases.play import spades_must_wait
from spades._rules import Rules
from spades._rules.deck import SPADES

CLUBS = 0
SUITS = range(4)


def void(seat: int, suit: int) -> int:
    """Give the bit that stands for a seat's having none of a suit."""
    return 1 << len(SUITS) * seat + suit


_IN_SUIT = [sum(void(seat, suit) for seat in range(4)) for suit in SUITS]
_BUT_SPADES = [sum(void(seat, suit) for suit in range(SPADES)) for seat in range(4)]


class Needs(NamedTuple):
    """The demands on some number of tricks from the start of a round."""

    tricks: int
    #: By suit, the cards that they are made of. Two players leave some over, as discards.
    cards: tuple[int, ...]
    #: By seat, the most of them that it may win.
    wins: tuple[int, ...]
    #: By seat, the spades that it plays to them, where its bid tells (rule 3.5).
    spades: tuple[int | None, ...]
    #: The voids that they may show.
    voids: int
    #: Whether a later lead needs them to break spades (rule 5.4).
    must_break: bool = False

    def has_only_spades(self, seat: int) -> bool:
        """May the tricks show that a seat has no other suit?"""
        return not _BUT_SPADES[seat] & ~self.voids

    def before_a_win(self, seat: int) -> "Needs":
        """Count the trick after these as one of a seat's."""
        wins = self.wins
        return self._replace(wins=(*wins[:seat], wins[seat] - 1, *wins[seat + 1 :]))

    def before_a_lead(self, rules: Rules, led: int | None, leaders: Sequence[int]) -> "Needs":
        """Have the trick after these led by one of those seats."""
        waits = led == SPADES and spades_must_wait(rules, not self.tricks, True, False)
        if waits and not any(map(self.has_only_spades, leaders)):
            return self._replace(must_break=True)
        return self

    def are_plain(self, rules: Rules) -> bool:
        """Can plain tricks meet them: those in which all follow a suit other than spades?"""
        plain = sum([count // rules.players for count in self.cards[:SPADES]])
        return plain >= self.tricks and not (self.must_break or any(self.spades))

    def add_up(self, rules: Rules) -> bool:
        """Are there cards enough? A lead takes one of its suit from each seat that is not void."""
        seats, cards = range(rules.players), [*self.cards]
        needs_a_ruff = self.must_break and not any(map(self.has_only_spades, seats))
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


class Shape(NamedTuple):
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

    def winners(self, needs: Needs) -> list[int]:
        """List the seats that can win it, given the top card (rule 5.3)."""
        best = SPADES if SPADES in self.suits else self.led
        return [seat for seat, suit in enumerate(self.suits) if suit == best and needs.wins[seat]]

    def left_of(self, needs: Needs) -> Needs:
        """Give what is left to the tricks before, if this is the last."""
        suits = self.suits
        owed = zip(needs.spades, suits, strict=True)
        return Needs(
            needs.tricks - 1,
            tuple([count - suits.count(suit) for suit, count in enumerate(needs.cards)]),
            needs.wins,
            tuple([spades and spades - (suit == SPADES) for spades, suit in owed]),
            needs.voids & ~sum(map(void, range(len(suits)), suits)),
            needs.must_break and SPADES not in suits,
        )


def last_shapes(rules: Rules, needs: Needs) -> Iterator[Shape]:
    """List the suits that the last of the tricks can have."""
    for led in reversed(SUITS) if needs.tricks else ():
        choices = [_suits_open(rules, needs, seat, led) for seat in range(rules.players)]
        for suits in product(*choices):
            if led in suits and all(suits.count(suit) <= needs.cards[suit] for suit in suits):
                yield Shape(led, suits)


def _suits_open(rules: Rules, needs: Needs, seat: int, led: int) -> list[int]:
    suits = [led]
    if needs.voids & void(seat, led):
        waits = spades_must_wait(rules, needs.tricks == 1, False, False)
        may_ruff = not waits or needs.has_only_spades(seat)
        suits += [suit for suit in SUITS if suit != led and (may_ruff or suit != SPADES)]
    if needs.spades[seat] in (0, needs.tricks):
        return [suit for suit in suits if (suit == SPADES) == (needs.spades[seat] != 0)]
    return suits
