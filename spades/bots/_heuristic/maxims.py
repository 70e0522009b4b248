"""What every good player does without thinking. Each maxim rules out some of the cards."""

from collections.abc import Callable

from spades import Card

from .aims import Aim
from .memory import SPADES
from .turn import Turn

Aims = dict[Aim, float]

#: A trick that stands with this chance is as good as won.
SAFE = 0.999


def sensible(turn: Turn, aims: Aims, cards: list[Card]) -> list[Card]:
    """Narrow the cards that may follow to a trick by each maxim in turn, but never to none."""
    if turn.view.trick:
        for maxim in MAXIMS:
            cards = maxim(turn, aims, cards) or cards
    return cards


def stay_under_on_a_nil(turn: Turn, aims: Aims, cards: list[Card]) -> list[Card]:
    """A nil plays the highest card of a suit that loses."""
    if aims[Aim.NIL] <= aims[Aim.WIN]:
        return cards
    return [*{turn.suit[card]: card for card in _losers(turn, cards)}.values()]


def cover_the_partners_nil(turn: Turn, aims: Aims, cards: list[Card]) -> list[Card]:
    """Overtake the partner's nil."""
    if turn.leader != turn.partner_nil or aims[Aim.COVER] <= aims[Aim.DUCK]:
        return cards
    return [card for card in cards if turn.overtakes(card)]


def leave_an_opposing_nil_on_top(turn: Turn, aims: Aims, cards: list[Card]) -> list[Card]:
    """Do not rescue an opponent's nil, unless the trick or the partner's nil is worth more."""
    if turn.leader not in turn.opposing_nils:
        return cards
    cost = aims[Aim.WIN]
    if (nil := turn.partner_nil) is not None:
        cost += aims[Aim.COVER] * max(turn.exposure(nil, card) for card in cards)
    return _losers(turn, cards) if aims[Aim.ATTACK] > cost else cards


def duck_an_unwanted_trick(turn: Turn, aims: Aims, cards: list[Card]) -> list[Card]:
    """Leave an opponent the trick when nothing matters half as much as losing it."""
    is_unwanted = aims[Aim.DUCK] > 2 * (sum(aims.values()) - aims[Aim.DUCK])
    return _losers(turn, cards) if is_unwanted and turn.leader in turn.opponents else cards


def waste_no_spade(turn: Turn, aims: Aims, cards: list[Card]) -> list[Card]:
    """While tricks or cover are wanted, do not under-ruff, or ruff the partner's sure trick."""
    if not _is_thrifty(aims):
        return cards
    plain = [card for card in cards if turn.suit[card] is not SPADES]
    if plain and turn.leader == turn.ally and turn.after(plain[0]).stands > SAFE:
        return plain
    return [card for card in cards if card in plain or turn.overtakes(card)] if plain else cards


def spend_no_more_than_needed(turn: Turn, aims: Aims, cards: list[Card]) -> list[Card]:
    """While tricks or cover are wanted, lose with a suit's lowest card, and win as cheaply."""
    if not _is_thrifty(aims):
        return cards
    cheapest: dict[object, Card] = {}
    for card in cards:
        is_safe = turn.after(card).stands > SAFE and turn.partner_nil not in turn.later
        outcome = "loses" if not turn.overtakes(card) else "wins" if is_safe else card
        cheapest.setdefault((turn.suit[card], outcome), card)
    return [*cheapest.values()]


def _losers(turn: Turn, cards: list[Card]) -> list[Card]:
    return [card for card in cards if not turn.overtakes(card)]


def _is_thrifty(aims: Aims) -> bool:
    """Are high cards worth more than low ones?"""
    for_low = 2 * aims[Aim.DUCK] + aims[Aim.NIL] + aims[Aim.ATTACK] / 2
    return aims[Aim.WIN] + aims[Aim.COVER] > for_low


MAXIMS: tuple[Callable[[Turn, Aims, list[Card]], list[Card]], ...] = (
    stay_under_on_a_nil,
    cover_the_partners_nil,
    leave_an_opposing_nil_on_top,
    duck_an_unwanted_trick,
    waste_no_spade,
    spend_no_more_than_needed,
)
