"""The shuffle, the deal and the two-player draw (section 2 of the rules)."""

from collections.abc import Sequence
from hashlib import shake_256
from struct import unpack

from spades._core import bidding
from spades._core.actions import Discard, Keep
from spades._core.cards import Card
from spades._core.errors import SpadesError, instance, integer, wrong_type
from spades._core.rules import Rules, clockwise_from
from spades._core.state import (
    Phase,
    Secrets,
    State,
    deck_of,
    hand_from_indexes,
    replaced,
    with_cards,
    with_deal,
    with_turn,
)

_CHOICES = (Keep(), Discard())


# What a seed decides


def seeded_bytes(purpose: str, seed: int | str, count: int) -> bytes:
    """Derive bytes for one purpose from a seed, by a hash, so that they do not reveal it."""
    try:
        text = seed if isinstance(seed, str) else str(integer("seed", seed))
        return shake_256(f"spades/{purpose}/".encode() + text.encode()).digest(count)
    except TypeError:
        raise wrong_type("seed", "a whole number or text", seed) from None
    except ValueError:
        raise SpadesError("the seed cannot be written as UTF-8 text") from None


def first_dealer(rules: Rules, seed: int | str) -> int:
    """Draw the lot for the first deal (rules 2.1 and 2.4).

    A seed that is neither a whole number nor text raises `TypeError`.

    >>> first_dealer(Rules(), seed=7)
    3
    """
    (lot,) = _keys(seed, round_=0, count=1)
    return lot % instance("rules", rules, Rules).players


def shuffled(rules: Rules, seed: int | str, round_number: int, redeals: int) -> list[int]:
    """Sort the deck's indexes by their keys: smallest on top, ties in deck order (rule 2.4).

    Each redeal of a round has keys of its own (rule 9.3).
    """
    keys = [*_keys(seed, f"{round_number}.{redeals}" if redeals else round_number, len(rules.deck))]
    return sorted(range(len(keys)), key=keys.__getitem__)


def _keys(seed: int | str, round_: int | str, count: int) -> tuple[int, ...]:
    return unpack(f">{count}Q", seeded_bytes(f"1/{round_}", seed, 8 * count))


# The deal


def dealt(state: State, order: Sequence[int], cut: int) -> State:
    """Cut, and then deal one card at a time, clockwise from the dealer's left (rule 2.2).

    `order` gives the cards from the top down, each by its index in deck order.
    """
    rules, order = state.rules, (*order[cut:], *order[:cut])
    before = state._secrets
    secrets = Secrets(order, before.seen, before.past, before.penalties)
    if rules.players == 2:
        return _offer(with_deal(state, secrets, state._hands), 1 - state.dealer)
    hands, first = [*state._hands], state.dealer + 1
    for turn in range(rules.players):
        hands[(first + turn) % rules.players] = hand_from_indexes(
            rules, order[turn :: rules.players]
        )
    return bidding.begin(with_deal(state, secrets, tuple(hands)))


def stacked(rules: Rules, dealer: int, hands: Sequence[Sequence[Card]]) -> tuple[Card, ...]:
    """Arrange the deck that deals these hands; for two players, if both always keep."""
    piles = [hands[seat] for seat in clockwise_from(rules, dealer + 1)]
    if rules.players == 2:
        discards = [card for card in rules.deck if card not in hands[0] and card not in hands[1]]
        piles = [piles[0], discards[::2], piles[1], discards[1::2]]
    return tuple([card for turn in zip(*piles, strict=True) for card in turn])


# The two-player draw


def ask(state: State, seat: int) -> State:
    """Give the seat its turn in the draw. Either choice is always open."""
    return with_turn(state, Phase.DRAW, seat, _CHOICES)


def draw(state: State, seat: int, choice: Keep | Discard) -> State:
    """Take the offered card or the next, in turn until the stock is gone (rule 2.3)."""
    offered, following, *stock = state._secrets.order[2 * len(state._pre_play) :]
    taken = state.rules.deck[offered if isinstance(choice, Keep) else following]
    hands = with_cards(state.rules, state._hands, seat, [taken])
    drawn = replaced(state, _hands=hands, _pre_play=(*state._pre_play, (seat, choice)))
    return _offer(drawn, 1 - seat if stock else None)


def _offer(state: State, seat: int | None) -> State:
    """Show a seat the top card of the stock. With `None`, the draw is over."""
    seen = seen_in_draw(deck_of(state), state.dealer, turns=len(state._pre_play))
    shown = with_deal(state, state._secrets.with_seen(seen), state._hands)
    return bidding.begin(shown) if seat is None else ask(shown, seat)


def seen_in_draw(deck: tuple[Card, ...], dealer: int, turns: int) -> tuple[tuple[Card, ...], ...]:
    """List what each seat has seen: both cards of each of its turns, and one now on offer."""
    turned = deck[: 2 * turns + 1]
    by_turn: tuple[list[Card], list[Card]] = [], []
    for start in range(0, len(turned), 2):
        by_turn[start // 2 % 2].extend(turned[start : start + 2])
    first, second = map(tuple, by_turn)
    return (first, second) if dealer == 1 else (second, first)
