"""A hand in the form that makes play quick.

It is one tuple for each suit, in deck order, of the actions that would play its cards. The
cards that follow suit are then one lookup away, and are already the legal actions.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import TypeAlias

from spades._rules import Rules
from spades._values.actions import Play
from spades._values.cards import Card

Hand: TypeAlias = tuple[tuple[Play, ...], ...]
# Always four, by seat. At a smaller table the last are empty.
Hands: TypeAlias = tuple[Hand, ...]

NO_HANDS: Hands = (((), (), (), ()),) * 4


def hands_of(rules: Rules, cards: Sequence[Iterable[Card]]) -> Hands:
    """Sort each seat's cards into its hand."""
    return tuple([_hand_of(rules, held) for held in cards]) + NO_HANDS[len(cards) :]


def _hand_of(rules: Rules, cards: Iterable[Card]) -> Hand:
    return hand_at(rules, [rules._place[card] for card in cards])


def hand_at(rules: Rules, places: list[int]) -> Hand:
    """Make the hand of the cards at these places in the deck order."""
    order, plays = places.copy(), rules._plays
    order.sort()
    held = itemgetter(*order)(plays) if len(order) > 1 else tuple([plays[at] for at in order])
    diamonds, hearts, spades = rules._suit_starts
    d, h, s = bisect_left(order, diamonds), bisect_left(order, hearts), bisect_left(order, spades)
    return held[:d], held[d:h], held[h:s], held[s:]


def cards_in(hand: Hand) -> tuple[Card, ...]:
    """List a hand's cards in deck order."""
    return tuple([play.card for suit in hand for play in suit])


def adding(rules: Rules, hands: Hands, seat: int, cards: Iterable[Card]) -> Hands:
    """Give the hands after a seat has taken these cards."""
    hand = _hand_of(rules, (*cards_in(hands[seat]), *cards))
    return (*hands[:seat], hand, *hands[seat + 1 :])


def without(hands: Hands, seat: int, suit: int, play: Play) -> Hands:
    """Give the hands after a seat has parted with a card, which is of this suit."""
    # Every card played comes through here, and naming the four is quicker than copying to a list.
    a, b, c, d = hand = hands[seat]
    if hand[suit][0] is play:
        rest = hand[suit][1:]
    else:
        held = [*hand[suit]]
        held.remove(play)
        rest = tuple(held)
    if suit < 2:
        hand = (a, rest, c, d) if suit else (rest, b, c, d)
    else:
        hand = (a, b, rest, d) if suit == 2 else (a, b, c, rest)
    north, east, south, west = hands
    if seat < 2:
        return (north, hand, south, west) if seat else (hand, east, south, west)
    return (north, east, hand, west) if seat == 2 else (north, east, south, hand)
