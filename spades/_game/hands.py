"""A hand in the form that makes play quick.

It is one tuple for each suit, in deck order, of the actions that would play its cards. The
cards that follow suit are then one lookup away, and are already the legal actions.
"""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from spades._rules import Rules
from spades._values.actions import PLAYS, Play
from spades._values.cards import Card

Hand: TypeAlias = tuple[tuple[Play, ...], ...]

EMPTY: Hand = ((), (), (), ())


def hands_of(rules: Rules, holders: Mapping[Card, int]) -> tuple[Hand, ...]:
    """Sort cards into hands, given the seat that holds each."""
    hands: list[tuple[list[Play], ...]] = [([], [], [], []) for _ in range(rules.players)]
    for card, suit in rules._suit.items():
        if card in holders:
            hands[holders[card]][suit].append(PLAYS[card])
    return tuple([(tuple(c), tuple(d), tuple(h), tuple(s)) for c, d, h, s in hands])


def cards_in(hand: Hand) -> tuple[Card, ...]:
    """List a hand's cards in deck order."""
    return tuple([play.card for suit in hand for play in suit])


def adding(
    rules: Rules, hands: tuple[Hand, ...], seat: int, cards: Iterable[Card]
) -> tuple[Hand, ...]:
    """Give the hands after a seat has taken these cards."""
    hand = hands_of(rules, dict.fromkeys((*cards_in(hands[seat]), *cards), seat))[seat]
    return (*hands[:seat], hand, *hands[seat + 1 :])


def without(hands: tuple[Hand, ...], seat: int, suit: int, play: Play) -> tuple[Hand, ...]:
    """Give the hands after a seat has parted with a card, which is of this suit."""
    after = [*hands]
    hand = [*after[seat]]
    held = [*hand[suit]]
    held.remove(play)
    hand[suit] = tuple(held)
    after[seat] = tuple(hand)
    return tuple(after)
