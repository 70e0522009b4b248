"""What a player notices about a card and its suit. Each trait is a number, mostly from 0 to 1."""

from math import prod

from spades import Card

from .hand_value import side_danger, side_trick, spade_danger, spade_trick
from .memory import SPADES
from .turn import Turn


def rank(turn: Turn, card: Card) -> float:
    """The share of its suit's unseen cards that it beats."""
    held = turn.held[card]
    return held.below / held.out if held.out else 1.0


def master(turn: Turn, card: Card) -> float:
    """No unseen card of its suit beats it."""
    return not turn.held[card].above


def height(turn: Turn, card: Card) -> float:
    """It is a master, or nearly so."""
    return 0.6 ** turn.held[card].above


def lowest(turn: Turn, card: Card) -> float:
    """The hand has no worse card of its suit."""
    return turn.held[card].below == turn.below[turn.mine[turn.suit[card]][0]]


def highest(turn: Turn, card: Card) -> float:
    """The hand has no better card of its suit."""
    return turn.held[card].below == turn.below[turn.mine[turn.suit[card]][-1]]


def backed(turn: Turn, card: Card) -> float:
    """It is high, and the hand has another just as good."""
    equals = sum(turn.below[each] == turn.below[card] for each in turn.mine[turn.suit[card]])
    return (equals > 1) * height(turn, card)


def promise(turn: Turn, card: Card) -> float:
    """The chance that it would take a later trick, if kept."""
    value = spade_trick if turn.suit[card] is SPADES else side_trick
    return value(turn.seating, turn.held[card])


def live_master(turn: Turn, card: Card) -> float:
    """It is a master that no opponent can ruff."""
    if not master(turn, card):
        return 0.0
    return prod(1 - turn.hands.ruffs(seat, turn.suit[card]) for seat in turn.takers)


def unguards(turn: Turn, card: Card) -> float:
    """A better card needs it as a guard, while the cards above that one are played."""
    top = turn.held[turn.mine[turn.suit[card]][-1]]
    return 0.6**top.above if top.guards == top.above and not highest(turn, card) else 0.0


def danger(turn: Turn, card: Card) -> float:
    """The danger that it will have to take a trick, if kept."""
    value = spade_danger if turn.suit[card] is SPADES else side_danger
    return min(value(turn.seating, turn.held[card]), 1)


def escape(turn: Turn, card: Card) -> float:
    """It is low enough to lose a trick with, and the hand has few such in its suit."""
    held = turn.held[card]
    return 0.5**held.below / held.length if held.above else 0.0


def spade(turn: Turn, card: Card) -> float:
    """It is a trump."""
    return turn.suit[card] is SPADES


def high_spade(turn: Turn, card: Card) -> float:
    """Its rank, if it is a trump."""
    return spade(turn, card) * rank(turn, card)


def master_spade(turn: Turn, card: Card) -> float:
    """It is the best trump."""
    return spade(turn, card) * master(turn, card)


def long_spade(turn: Turn, card: Card) -> float:
    """It is a trump, from a hand with more of them than the next; below zero, with fewer."""
    held = turn.held[card]
    return spade(turn, card) * (held.length - held.out / turn.seating.places) / 2


def long_suit(turn: Turn, card: Card) -> float:
    """The hand has many cards of its suit."""
    return turn.held[card].length / 4


def dead_suit(turn: Turn, card: Card) -> float:
    """No other hand has its suit."""
    return not turn.held[card].out


def strong_suit(turn: Turn, card: Card) -> float:
    """The hand's best card of its suit is a master, or nearly so."""
    return height(turn, turn.mine[turn.suit[card]][-1])


def under_master(turn: Turn, card: Card) -> float:
    """The hand has a master in its suit, and this is not it."""
    return master(turn, turn.mine[turn.suit[card]][-1]) - master(turn, card)


def risky_suit(turn: Turn, card: Card) -> float:
    """The danger of the hand's other cards of its suit."""
    return min(sum(danger(turn, c) for c in turn.mine[turn.suit[card]] if c is not card), 1)


def shortens(turn: Turn, card: Card) -> float:
    """It brings a void nearer."""
    held = turn.held[card]
    return 1 / held.length if held.out else 0.0


def makes_ruff(turn: Turn, card: Card) -> float:
    """It brings a void nearer, in a hand with a trump to use there."""
    return shortens(turn, card) if turn.mine[SPADES] and turn.suit[card] is not SPADES else 0.0


def partner_ruffs(turn: Turn, card: Card) -> float:
    """The chance that the partner can ruff its suit, and the seat after cannot."""
    if turn.ally is None:
        return 0.0
    suit = turn.suit[card]
    return turn.hands.ruffs(turn.ally, suit) * (1 - turn.hands.ruffs(turn.opponents[-1], suit))
