"""What a player notices about a card. Each trait is a number, mostly from 0 to 1."""

from math import prod

from spades import Card
from spades.bots._search.former.memory import SPADES
from spades.bots._search.former.turn import Turn


def rank(turn: Turn, card: Card) -> float:
    """The share of its suit's unseen cards that it beats."""
    held = turn.held[card]
    return held.below / held.out if held.out else 1.0


def master(turn: Turn, card: Card) -> float:
    """No unseen card of its suit beats it."""
    return not turn.held[card].above


def promise(turn: Turn, card: Card) -> float:
    """The chance that it would take a later trick, if kept."""
    return 0.5 ** turn.held[card].above * (1 - opponents_ruff(turn, card))


def spade(turn: Turn, card: Card) -> float:
    """It is a trump."""
    return turn.suit[card] is SPADES


def high_spade(turn: Turn, card: Card) -> float:
    """Its rank, if it is a trump."""
    return spade(turn, card) * rank(turn, card)


def long_spade(turn: Turn, card: Card) -> float:
    """It is a trump, from a hand with more of them than the next; below zero, with fewer."""
    held = turn.held[card]
    return spade(turn, card) * (held.length - held.out / turn.places) / 2


def long_suit(turn: Turn, card: Card) -> float:
    """The hand has many cards of its suit."""
    return turn.held[card].length / 4


def strong_suit(turn: Turn, card: Card) -> float:
    """The hand's best card of its suit is a master, or nearly so."""
    return 0.5 ** turn.held[turn.mine[turn.suit[card]][-1]].above


def makes_void(turn: Turn, card: Card) -> float:
    """It brings a ruff nearer."""
    can_ruff = turn.mine[SPADES] and turn.suit[card] is not SPADES
    return 1 / turn.held[card].length if can_ruff else 0.0


def opponents_ruff(turn: Turn, card: Card) -> float:
    """The chance that an opponent can ruff its suit."""
    return 1 - prod(1 - turn.ruffs(seat, turn.suit[card]) for seat in turn.opponents)


def partner_ruffs(turn: Turn, card: Card) -> float:
    """The chance that the partner can ruff its suit, and the seat after cannot."""
    if turn.partner is None:
        return 0.0
    suit = turn.suit[card]
    return turn.ruffs(turn.partner, suit) * (1 - turn.ruffs(turn.opponents[-1], suit))


def overtakes(turn: Turn, card: Card) -> float:
    """It beats every card on the table."""
    return turn.best(card)[0] == turn.seat


def takes(turn: Turn, card: Card) -> float:
    """The chance that a card already played, this one included, takes the trick for the team."""
    return turn.stands(card) if turn.best(card)[0] in (turn.seat, turn.ally) else 0.0


def partner_takes(turn: Turn, card: Card) -> float:
    """The chance that the partner, still to play, can step in where that fails."""
    if turn.ally is None or turn.ally not in turn.later:
        return 0.0
    return (1 - takes(turn, card)) * turn.beats(turn.ally, turn.best(card)[1], turn.led(card))


def frees_nil(turn: Turn, card: Card) -> float:
    """The chance that the nil is out of its suit, and so may throw a danger away."""
    return 0.0 if turn.target is None else turn.lacks(turn.target, turn.suit[card])


def exposes_nil(turn: Turn, card: Card) -> float:
    """The chance that the nil is left on top, or has to play over the best card."""
    nil, (leader, best), led = turn.target, turn.best(card), turn.led(card)
    if nil is None or nil not in turn.later:
        return leader == nil
    if turn.suit[best] is not led:
        return 0.0
    return turn.lacks(nil, led, turn.below(best)) - turn.lacks(nil, led)
