"""The cut and the deal (rule 2.2)."""

from collections.abc import Sequence

from spades._game.building import with_deal
from spades._game.hands import hand_at
from spades._game.phases import bidding, draw
from spades._game.state import Secrets, State
from spades._rules import Rules
from spades._values.cards import Card


def dealt(state: State, order: list[int], cut: int) -> State:
    """Cut, and then deal one card at a time, clockwise from the dealer's left (rule 2.2).

    `order` gives each card, top first, by its place in the deck order.
    """
    rules, order = state.rules, order[cut:] + order[:cut] if cut else order
    secrets = Secrets(tuple(order), state._secrets.seen, state._secrets.past)
    if rules.players == 2:
        return draw.begin(with_deal(state, secrets, state._hands))
    hands = [*state._hands]
    for turn, seat in enumerate(rules._clockwise[state._sheet.dealer]):
        hands[seat] = hand_at(rules, order[turn :: rules.players])
    return bidding.begin(with_deal(state, secrets, tuple(hands)))


def stacked(rules: Rules, dealer: int, hands: Sequence[Sequence[Card]]) -> tuple[Card, ...]:
    """Arrange the deck that deals these hands; for two players, if both always keep."""
    piles = [hands[seat] for seat in rules._clockwise[dealer]]
    if rules.players == 2:
        discards = [card for card in rules.deck if card not in hands[0] and card not in hands[1]]
        piles = [piles[0], discards[::2], piles[1], discards[1::2]]
    return tuple([card for turn in zip(*piles, strict=True) for card in turn])
