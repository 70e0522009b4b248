"""What a card would do to the trick, and to the nils. Each trait is a number from 0 to 1."""

from math import prod

from spades import Card

from .card_traits import rank
from .seats import partner_of
from .turn import Turn


def overtakes(turn: Turn, card: Card) -> float:
    """It beats every card on the table."""
    return turn.overtakes(card)


def wins(turn: Turn, card: Card) -> float:
    """The chance that it takes the trick, though every later seat tries to."""
    led, leader, best, stands = turn.after(card)
    if leader != turn.seat:
        return 0.0
    return stands * prod(
        1 - turn.hands.beats(s, best, led) for s in turn.later if s == turn.partner
    )


def wins_high(turn: Turn, card: Card) -> float:
    """Its rank, if it beats every card on the table."""
    return overtakes(turn, card) * rank(turn, card)


def is_stuck(turn: Turn, card: Card) -> float:
    """The chance that it takes the trick if the opponents try to leave it there."""
    led, leader, best, _ = turn.after(card)
    if leader != turn.seat:
        return 0.0
    return prod(
        1 - (turn.hands.beats if seat == turn.ally else turn.hands.must_beat)(seat, best, led)
        for seat in turn.later
    )


def takes(turn: Turn, card: Card) -> float:
    """The chance that a card already played, this one included, takes the trick for the team."""
    standing = turn.after(card)
    return standing.stands if standing.leader in (turn.seat, turn.ally) else 0.0


def partner_takes(turn: Turn, card: Card) -> float:
    """The chance that the partner, still to play, can step in where that fails."""
    if turn.ally is None or turn.ally not in turn.later:
        return 0.0
    led, _, best, _ = turn.after(card)
    return (1 - takes(turn, card)) * turn.hands.beats(turn.ally, best, led)


def partner_masters(turn: Turn, card: Card) -> float:
    """The chance that the partner, still to play, has the master of the suit led."""
    led = turn.after(card).led
    if turn.ally is None or turn.ally not in turn.later or not turn.unseen[led]:
        return 0.0
    return (1 - takes(turn, card)) * turn.hands.holds[turn.ally][turn.unseen[led][-1]]


def exposes_partner(turn: Turn, card: Card) -> float:
    """The chance that the partner's nil is left on top, or has to play over the best card."""
    return 0.0 if turn.partner_nil is None else turn.exposure(turn.partner_nil, card)


def frees_partner(turn: Turn, card: Card) -> float:
    """The chance that the partner's nil is out of its suit."""
    return 0.0 if turn.partner_nil is None else turn.hands.lacks(turn.partner_nil, turn.suit[card])


def covers_partner(turn: Turn, card: Card) -> float:
    """It is high in a suit that the partner's nil may still hold."""
    if turn.partner_nil is None:
        return 0.0
    return rank(turn, card) * (1 - frees_partner(turn, card))


def exposes_opponent(turn: Turn, card: Card) -> float:
    """The chance that an opposing nil is left on top, or has to play over the best card."""
    return sum(turn.exposure(nil, card) for nil in turn.opposing_nils)


def traps_opponent(turn: Turn, card: Card) -> float:
    """The same chance, for a nil that no partner can still rescue."""
    trapped = (nil for nil in turn.opposing_nils if partner_of(turn.rules, nil) not in turn.later)
    return sum(turn.exposure(nil, card) for nil in trapped)
