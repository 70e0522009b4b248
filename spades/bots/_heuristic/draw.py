"""The draw, with which two players make up their hands."""

from spades import Action, Discard, Keep, View

from .memory import SPADES, Memory


def choose_draw(view: View) -> Action:
    """Keep a card that is better than an unknown one: a spade, or one of its suit's best."""
    assert view.offered is not None
    cards = Memory(view)
    is_good = cards.suit[view.offered] is SPADES or cards.above(view.offered) <= 1
    return Keep() if is_good else Discard()
