"""What a hand is worth before the first lead: its tricks, and its chance of taking none.

The constants were fitted to the tricks taken in self-play.
"""

from functools import cache
from math import comb, prod

from spades import Rules
from spades.bots._search.former.memory import SIDE_SUITS, SPADES, Held, Memory, hiding_places

#: How often a spare spade finds the ruff that a short suit offers.
RUFF_RATE = 0.8
#: By the number of players, what makes the count come out right on average.
SCALE = {2: 0.89, 3: 1.14, 4: 1.0}
#: The power to which a nil's chance falls when no partner covers it.
UNCOVERED = 6
#: The power to which the side suits' safety falls in a hand with no short suit to discard on.
NO_DISCARDS = 1.35


def likely_tricks(rules: Rules, cards: Memory) -> float:
    """Add up high cards, long spades, and ruffs with the spades that are left."""
    side = [cards.held[card] for suit in SIDE_SUITS for card in cards.mine[suit]]
    spades = [spade_trick(rules, cards.held[card]) for card in cards.mine[SPADES]]
    ruffs = sum(ruff_chances(rules, len(cards.mine[s]), len(cards.unseen[s])) for s in SIDE_SUITS)
    ruffed = RUFF_RATE * min(ruffs, len(spades) - sum(spades))
    high = sum(side_trick(rules, held) for held in side)
    return SCALE[rules.players] * (high + sum(spades) + ruffed)


def side_trick(rules: Rules, held: Held) -> float:
    """A high card wins once those above it have fallen, if the opponents still follow suit."""
    rivals = _rivals(rules, held)
    guarded = 1.0 if held.guards >= rivals else 0.2
    follows = _holds(rules, 1 + held.earlier + rivals, held.out)
    return guarded * 0.9**rivals * follows ** _opponents(rules)


def spade_trick(rules: Rules, held: Held) -> float:
    """A spade wins by its rank, or by outlasting the opponents' spades."""
    rivals = _rivals(rules, held)
    by_rank = (0.76 if held.guards >= rivals else 0.49) ** rivals
    by_length = 0.8 * (1 - _holds(rules, held.earlier + 1, held.out)) ** _opponents(rules)
    return _either(by_rank, by_length)


def ruff_chances(rules: Rules, length: int, out: int) -> float:
    """Count the early rounds of a suit in which the hand is void and the opponents are not."""
    return sum(_holds(rules, turn, out) ** _opponents(rules) for turn in range(length + 1, 4))


def nil_chance(rules: Rules, cards: Memory, *, shed: int = 0) -> float:
    """Give the chance of taking no trick beside a usual partner, less the worst `shed` cards."""
    relief = NO_DISCARDS * prod(discards(len(cards.mine[suit])) for suit in SIDE_SUITS)
    safe = [
        1 - spade_danger(rules, held)
        if cards.suit[card] is SPADES
        else (1 - side_danger(rules, held)) ** relief
        for card, held in cards.held.items()
    ]
    return prod(sorted(safe)[shed:])


def blind_nil_chance(rules: Rules, *, shed: int = 0) -> float:
    """Give the same chance for a hand that nobody has seen. It falls with each trick to dodge."""
    usual_game = (0.23, 0.55, 0.73, 0.82)[min(shed, 3)]
    return float(usual_game ** (rules.hand_size / rules.players / (13 / 4)))


def side_danger(rules: Rules, held: Held) -> float:
    """A card is in danger once its guards are gone, if the opponents can still play under it."""
    ducked = _holds(rules, held.guards + 1, held.below) ** 2
    return 0.95 * ducked * 0.65 ** _rivals(rules, held) * 0.7**held.guards


def spade_danger(rules: Rules, held: Held) -> float:
    """A spade cannot be thrown away, so it is in danger if it is high or if it lasts too long."""
    outlasts = (1 - _holds(rules, held.guards + 1, held.out)) ** 2.4
    return _either(0.53 ** _rivals(rules, held), outlasts)


def discards(length: int) -> float:
    """Give the share of a nil's dangers that is left after throwing some on a short suit."""
    return 0.8 ** max(3 - length, 0)


def _rivals(rules: Rules, held: Held) -> int:
    """Count the higher cards that are in play: two players discard some."""
    return held.above - held.above // 3 if rules.players == 2 else held.above


def _opponents(rules: Rules) -> int:
    return rules.players - len(rules.teams[0])


def _either(first: float, second: float) -> float:
    return 1 - (1 - first) * (1 - second)


def _holds(rules: Rules, count: int, among: int) -> float:
    """Give the chance that one other seat was dealt at least `count` of some unseen cards."""
    return _at_least(count, among, hiding_places(rules))


@cache
def _at_least(count: int, among: int, places: int) -> float:
    ways = sum(comb(among, n) * (places - 1) ** (among - n) for n in range(count, among + 1))
    return float(ways / places**among)
