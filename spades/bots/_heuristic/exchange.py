"""The exchange: which cards to pass to the partner."""

from spades import Action, Card, Exchange, Give, View, legal_actions

from .hand_value import dangers
from .memory import SPADES, Memory
from .seats import partner_of

#: The cards that come back are low side cards, so they guard some of a nil's high side cards.
GUARDED_BY_RETURN = 0.5
#: A spade that beats this share of the others may have to ruff and win. It serves the partner.
MIDDLING, MIDDLING_DANGER = 0.35, 0.2


def choose_exchange(view: View, seat: int) -> Action:
    """Always swap: a nil sheds its dangers, and any other hand can shorten a suit."""
    if Exchange() in legal_actions(view):
        return Exchange()
    rules, cards, partner = view.rules, Memory(view), partner_of(view.rules, seat)
    assert partner is not None
    danger_of = dangers(cards)

    def danger(card: Card) -> tuple[float, int]:
        held = cards.held[card]
        if cards.suit[card] is not SPADES:
            return GUARDED_BY_RETURN * danger_of[card], held.below
        is_middling = held.below + held.guards >= MIDDLING * (held.out + held.length)
        highest = max(danger_of[lower] for lower in cards.mine[SPADES][: held.guards + 1])
        return highest + MIDDLING_DANGER * is_middling, held.below + held.guards

    def use_as_cover(card: Card) -> tuple[bool, int, int]:
        held = cards.held[card]
        return cards.suit[card] is SPADES, held.below + held.guards, held.length

    def use(card: Card) -> tuple[bool, bool, int]:
        held = cards.held[card]
        return cards.suit[card] is SPADES, held.above <= min(held.guards, 1), held.length

    if rules.is_nil(view.bids[seat]):
        return Give(max(cards.held, key=danger))
    return Give(min(cards.held, key=use_as_cover if rules.is_nil(view.bids[partner]) else use))
