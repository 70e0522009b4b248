"""The play: of the cards that make sense, the one whose traits best serve the seat's aims."""

from collections import defaultdict
from collections.abc import Callable

from spades import Card, Play, View

from . import play_weights
from .aims import aims_of
from .maxims import sensible
from .turn import Turn

#: An aim that matters less than this, next to the foremost, is forgotten.
FAINT = 0.02


def choose_card(view: View, seat: int) -> Play:
    """Choose a card: the lowest in deck order, of those that are equally good."""
    turn = Turn(view, seat)
    cards = turn.distinct_cards()
    if len(cards) == 1:
        return Play(cards[0])
    aims = aims_of(turn)
    cards = sensible(turn, aims, cards)
    if len(cards) == 1:
        return Play(cards[0])
    taste = defaultdict[Callable[[Turn, Card], float], float](float)
    for aim, habits in play_weights.WEIGHTS[turn.situation].items():
        if aims[aim] > FAINT * max(aims.values()):
            for trait, weight in habits.items():
                taste[trait] += aims[aim] * weight
    return Play(max(cards, key=lambda c: sum(w * trait(turn, c) for trait, w in taste.items())))
