"""What a hand is worth: the tricks that it should take, and the danger that it is to a nil."""

from collections.abc import Callable
from functools import cache, partial
from math import comb, inf, prod
from typing import NamedTuple

from spades import Card, Rules

from . import weights
from .memory import SIDE_SUITS, SPADES, Held, Memory
from .seats import usual_tricks

#: The size of the hands to which the weights were fitted.
FULL_HAND = 13
#: A suit seldom goes round more often than this before someone is out of it.
ROUNDS_OF_A_SUIT = 3


class HandValue(NamedTuple):
    """What a bid needs to know of a hand."""

    tricks: float
    sure: int
    #: Its danger to a nil, after passing so many cards.
    danger: Callable[[int], float]


class Seating(NamedTuple):
    """What the value of a card depends on, of the rules."""

    players: int
    opponents: int

    @staticmethod
    def of(rules: Rules) -> "Seating":
        """Read it from the rules."""
        return Seating(rules.players, rules.players - len(rules.teams[0]))

    @property
    def places(self) -> int:
        """Where an unseen card may be: in another hand or, with two players, discarded."""
        return max(self.players - 1, 2)

    def holds(self, count: int, among: int) -> float:
        """Give the chance that one other seat has at least `count` of some unseen cards."""
        return _at_least(count, among, self.places)

    def rivals(self, held: Held) -> int:
        """Count the higher cards that are in play: two players discard some."""
        return held.above - held.above // 3 if self.players == 2 else held.above


def value_of(cards: Memory) -> HandValue:
    """Value the hand that a seat holds, for its bid."""
    sure = cards.sure_tricks()
    masters = [card for card, held in cards.held.items() if not held.above]
    trumps = sum(cards.suit[card] is SPADES for card in masters)
    if trumps > len(cards.unseen[SPADES]):  # It can draw every spade, and then cash its masters.
        sure += len(masters) - trumps
    return HandValue(max(likely_tricks(cards), sure), sure, partial(nil_danger, cards))


def typical_hands(rules: Rules) -> list[tuple[float, HandValue]]:
    """List the kinds of hand that a seat may find if it looks, each with its chance."""

    def kind(strength: float, danger: float) -> HandValue:
        return HandValue(
            strength * usual_tricks(rules), 0, lambda n: danger * weights.NIL_PASSED**n
        )

    return [(share, kind(strength, danger)) for share, strength, danger in weights.TYPICAL_HANDS]


def likely_tricks(cards: Memory) -> float:
    """Add up high cards, long spades, and ruffs with the spades that are left."""
    seating = Seating.of(cards.rules)
    high = sum(side_trick(seating, cards.held[c]) for s in SIDE_SUITS for c in cards.mine[s])
    spades = [spade_trick(seating, cards.held[card]) for card in cards.mine[SPADES]]
    ruffs = sum(ruff_chances(seating, len(cards.mine[s]), len(cards.unseen[s])) for s in SIDE_SUITS)
    spare = max(len(spades) - sum(spades), 0)
    ruffed = weights.RUFF * ruffs * spare / (ruffs + spare) if spare else 0
    scale = {2: weights.TWO_PLAYERS, 3: weights.THREE_PLAYERS, 4: 1}[seating.players]
    return max(min(scale * (high + sum(spades) + ruffed), len(cards.held)), cards.sure_tricks())


@cache
def side_trick(seating: Seating, held: Held) -> float:
    """A high card wins once those above it have fallen, if the opponents still follow suit."""
    rivals = seating.rivals(held)
    guarded = weights.SIDE_GUARDED if held.guards >= rivals else weights.SIDE_BARE
    follows = seating.holds(1 + held.earlier + rivals, held.out) ** seating.opponents
    return float(weights.SIDE * guarded**rivals * follows**weights.SIDE_RUFFED)


@cache
def spade_trick(seating: Seating, held: Held) -> float:
    """A spade wins by its rank, or by outlasting the opponents' spades."""
    rivals = seating.rivals(held)
    by_rank = (weights.SPADE_GUARDED if held.guards >= rivals else weights.SPADE_BARE) ** rivals
    outlasts = (1 - seating.holds(held.earlier + 1, held.out)) ** seating.opponents
    return by_rank + (1 - by_rank) * weights.SPADE_LONG * outlasts


@cache
def ruff_chances(seating: Seating, length: int, out: int) -> float:
    """Count the early rounds of a suit in which the hand is void and the opponents are not."""
    turns = range(length + 1, ROUNDS_OF_A_SUIT + 2)
    return sum(seating.holds(turn, out) ** seating.opponents for turn in turns)


def nil_danger(cards: Memory, passed: int = 0) -> float:
    """Add up a hand's dangers, but for the worst few that it passes to its partner.

    Beside a usual partner, the chance of making a nil is `exp(-danger)`.
    """
    each = sorted(dangers(cards).values(), reverse=True)
    return weights.NIL_BASE * len(each) / FULL_HAND + sum(each[passed:])


def dangers(cards: Memory) -> dict[Card, float]:
    """Give each card's danger to a nil. Short suits let it throw some side cards away."""
    seating = Seating.of(cards.rules)
    short = (max(ROUNDS_OF_A_SUIT - len(cards.mine[suit]), 0) for suit in SIDE_SUITS)
    kept = prod(weights.NIL_DISCARD**turns for turns in short)
    each = {
        card: spade_danger(seating, held)
        if cards.suit[card] is SPADES
        else side_danger(seating, held) * kept
        for card, held in cards.held.items()
    }
    return each | dict.fromkeys(cards.mine[SPADES][::-1][: cards.sure_tricks()], inf)


@cache
def side_danger(seating: Seating, held: Held) -> float:
    """A card is in danger once its guards are gone, if the opponents can still play under it."""
    ducked = seating.holds(held.guards + 1, held.below) ** weights.NIL_DUCKED
    uncovered = weights.NIL_SIDE_RANK ** seating.rivals(held)
    return float(weights.NIL_SIDE * ducked * uncovered * weights.NIL_GUARD**held.guards)


@cache
def spade_danger(seating: Seating, held: Held) -> float:
    """A spade cannot be thrown away, so it is in danger if it is high or if it lasts too long."""
    by_rank = weights.NIL_SPADE * weights.NIL_SPADE_RANK ** seating.rivals(held)
    outlasts = (1 - seating.holds(held.guards + 1, held.out)) ** weights.NIL_OUTLASTS
    return float(by_rank + weights.NIL_SPADE_LONG * outlasts)


@cache
def _at_least(count: int, among: int, places: int) -> float:
    ways = sum(comb(among, n) * (places - 1) ** (among - n) for n in range(count, among + 1))
    return float(ways / places**among)
