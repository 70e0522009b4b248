"""The two-player draw (rule 2.3)."""

from spades._game.building import changed, turn_of
from spades._game.hands import adding
from spades._game.phases import bidding
from spades._game.public import Phase
from spades._game.state import State
from spades._values.actions import Discard, Keep
from spades._values.cards import Card

_CHOICES = (Keep(), Discard())


def begin(state: State) -> State:
    """The non-dealer draws first."""
    seen = cards_seen(state._deck, state.dealer, turns=0)
    offered = changed(state, _secrets=state._secrets.seeing(seen))
    return ask(offered, state.rules._left(state.dealer))


def ask(state: State, seat: int) -> State:
    """Give the seat its turn. Either choice is always open."""
    return turn_of(state, Phase.DRAW, seat, _CHOICES)


def act(state: State, seat: int, choice: Keep | Discard) -> State:
    """Take the offered card or the next, in turn until the stock is gone (rule 2.3)."""
    deck, turns = state._deck, len(state._opening)
    offered, following, *stock = deck[2 * turns :]
    taken = offered if isinstance(choice, Keep) else following
    drawn = changed(
        state,
        _hands=adding(state.rules, state._hands, seat, [taken]),
        _opening=(*state._opening, (seat, choice)),
        _secrets=state._secrets.seeing(cards_seen(deck, state.dealer, turns + 1)),
    )
    return ask(drawn, state.rules._left(seat)) if stock else bidding.begin(drawn)


def cards_seen(deck: tuple[Card, ...], dealer: int, turns: int) -> tuple[tuple[Card, ...], ...]:
    """List what each seat has seen: both cards of each of its turns, and one now on offer."""
    turned = deck[: 2 * turns + 1]
    by_turn: tuple[list[Card], list[Card]] = [], []
    for start in range(0, len(turned), 2):
        by_turn[start // 2 % 2].extend(turned[start : start + 2])
    first, second = map(tuple, by_turn)
    return (first, second) if dealer == 1 else (second, first)
