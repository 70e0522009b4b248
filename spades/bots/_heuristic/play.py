"""The play: of the cards that make sense, the one whose traits best serve the seat's aims."""

from collections import defaultdict
from collections.abc import Callable

from spades import Card, Play, View

from . import play_weights
from .aims import Aim, aims_of
from .ending import second_thought
from .maxims import sensible
from .turn import Turn

#: An aim that matters less than this, next to the foremost, is forgotten.
FAINT = 0.02


def choose_card(view: View, seat: int) -> Play:
    """Choose a card."""
    turn = Turn(view, seat)
    cards = turn.distinct_cards()
    if len(cards) == 1:
        return Play(cards[0])
    aims = aims_of(turn)
    chosen = _favourite(turn, aims, sensible(turn, aims, cards))
    return second_thought(view, seat, Play(chosen), [Play(c) for c in cards if c is not chosen])


def _favourite(turn: Turn, aims: dict[Aim, float], cards: list[Card]) -> Card:
    """Give the card with the most merit: the lowest in deck order, of equals."""
    if len(cards) == 1:
        return cards[0]
    progress = turn.progress
    taste = defaultdict[Callable[[Turn, Card], float], float](float)
    for aim, habits in play_weights.WEIGHTS[turn.situation].items():
        if aims[aim] > FAINT * max(aims.values()):
            for trait, (early, late) in habits.items():
                taste[trait] += aims[aim] * (early + progress * (late - early))
    return max(cards, key=lambda card: sum(w * trait(turn, card) for trait, w in taste.items()))
