"""Changing the hand: the exchange between partners, and the two-player draw."""

from spades import Action, Bid, Card, Discard, Exchange, Give, Keep, View, legal_actions
from spades.bots._search.former.counting import side_danger, spade_danger
from spades.bots._search.former.memory import SPADES, Memory
from spades.bots._search.former.stakes import partner_of


def may_swap(view: View, seat: int, bid: Bid) -> bool:
    """Would this bid earn a seat the exchange? No view can tell until the bidding is over."""
    rules, team = view.rules, view.rules.team_of(seat)
    if not rules.exchange:
        return False
    deficit = view.scores[1 - team].points - view.scores[team].points
    qualifies = {"any": True, "nil": bid.tricks == 0, "blind_nil": bid.blind}[rules.exchange_bid]
    return qualifies and (rules.exchange_deficit is None or deficit >= rules.exchange_deficit)


def exchange(view: View, seat: int) -> Action:
    """Always swap: a nil sheds its dangers, and any other hand can shorten a suit."""
    if Exchange() in legal_actions(view):
        return Exchange()
    rules, cards, partner = view.rules, Memory(view), partner_of(view.rules, seat)
    assert partner is not None

    def danger(card: Card) -> float:
        held = cards.held[card]
        if cards.suit[card] is SPADES:
            return spade_danger(rules, held)
        # Of two equal dangers, the one in the shorter suit brings a void nearer.
        return side_danger(rules, held) + 0.01 * held.below / held.length

    def use_as_cover(card: Card) -> float:
        held = cards.held[card]
        return held.below + held.guards + 10 * (cards.suit[card] is SPADES) + 0.1 * held.length

    def use(card: Card) -> tuple[bool, bool, int]:
        held = cards.held[card]
        return cards.suit[card] is SPADES, held.above <= min(held.guards, 1), held.length

    if rules.is_nil(view.bids[seat]):
        return Give(max(cards.held, key=danger))
    return Give(min(cards.held, key=use_as_cover if rules.is_nil(view.bids[partner]) else use))


def draw(view: View) -> Action:
    """Keep a card that is better than an unknown one: a spade, or one of its suit's best."""
    assert view.offered is not None
    cards = Memory(view)
    is_good = cards.suit[view.offered] is SPADES or cards.above(view.offered) <= 1
    return Keep() if is_good else Discard()
