"""One seat's account of a round, as users give it, and the faults that it shows by itself."""

from collections.abc import Iterable

from attrs import frozen

from spades._game.public import SeenActions
from spades._rules import Rules
from spades._values.actions import Action, Discard, Give, Keep, Play, parse_action
from spades._values.cards import Card, Cards, as_cards, as_hand
from spades._values.checks import in_order, wrong_type
from spades._values.errors import IllegalActionError, SpadesError, placed
from spades._values.words import counted

# No round has more actions than this for each card of the deck.
_ACTIONS_TO_A_CARD = 8


@frozen
class Account:
    """One seat's account of the round in progress."""

    seat: int | None
    hand: tuple[Card, ...] | None
    actions: SeenActions
    offered: Card | None
    drawn: tuple[Card, ...]
    discarded: tuple[Card, ...]
    # Whose turn it is, where that is known from elsewhere.
    to_act: int | None = None

    @classmethod
    def given(
        cls,
        rules: Rules,
        seat: int | None,
        hand: Cards | None,
        actions: Iterable[tuple[int, Action | str | None]],
        offered: Card | str | None,
        drawn: Cards,
        discarded: Cards,
        to_act: int | None = None,
    ) -> "Account":
        """Take an account in any of the forms that users may give."""
        return cls(
            None if seat is None else rules._seat(seat),
            None if hand is None else as_hand("hand", hand),
            as_actions(rules, actions),
            None if offered is None else Card(offered),
            as_cards("drawn", drawn),
            as_cards("discarded", discarded),
            None if to_act is None else rules._seat(to_act, "to_act"),
        )


def as_actions(rules: Rules, actions: Iterable[tuple[int, Action | str | None]]) -> SeenActions:
    """Take a round's `(seat, action)` pairs, whose actions may be text."""
    pairs = in_order("actions", actions)
    if len(pairs) > _ACTIONS_TO_A_CARD * len(rules.deck):
        raise SpadesError(f"{len(pairs)} actions are more than one round can have")
    return tuple(_move(rules, number, pair) for number, pair in enumerate(pairs, 1))


def _move(rules: Rules, number: int, pair: object) -> tuple[int, Action | None]:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise wrong_type(f"action {number}", "a (seat, action) pair", pair)
    by, action = rules._seat(pair[0], f"the seat of action {number}"), pair[1]
    try:
        action = parse_action(action) if isinstance(action, str) else action
        if isinstance(action, Play | Give):
            rules._check_cards("the action", [action.card])
        elif not isinstance(action, Action | None):
            raise wrong_type(f"action {number}", "an action, its text or None", action)
        return by, action
    except SpadesError as error:
        raise placed(error, f"action {number}") from None


def check_hand(rules: Rules, told: Account) -> None:
    """Refuse a hand that is impossible whatever the others hold."""
    if told.seat is None and (told.hand is not None or told.offered or told.drawn):
        raise SpadesError("a spectator sees no cards: pass hand=None, and no cards of the draw")
    rules._check_cards("the hand", told.hand or ())
    for index, move in enumerate(told.actions):
        if isinstance(move[1], Play) and move[1].card in (told.hand or ()):
            raise blamed(rules, index, move, SpadesError(f"{move[1].card} is still in the hand"))


def cards_seen(rules: Rules, told: Account) -> list[Card]:
    """List the cards that the seat has seen in the two-player draw, in the stock's order."""
    choices = [a for by, a in told.actions if by == told.seat and isinstance(a, Keep | Discard)]
    if rules.players > 2:
        if told.offered or told.drawn or told.discarded:
            raise SpadesError("offered, drawn and discarded belong to the two-player draw")
        return []
    if len(told.hand or ()) > len(told.drawn):
        raise SpadesError(
            "two players draw their hands: pass each keep and discard among the actions, "
            "and the seat's own cards as drawn and discarded"
        )
    if not len(choices) == len(told.drawn) == len(told.discarded):
        raise SpadesError(
            f"the seat has drawn {counted(len(choices), 'time')}, so drawn and discarded need "
            f"that many cards each, not {len(told.drawn)} and {len(told.discarded)}"
        )
    seen: list[Card] = []
    for choice, taken, dropped in zip(choices, told.drawn, told.discarded, strict=True):
        seen += (taken, dropped) if isinstance(choice, Keep) else (dropped, taken)
    seen += [told.offered] if told.offered else []
    rules._check_cards("the draw", seen)
    if len(seen) > 2 * rules.hand_size:
        raise SpadesError(f"a seat sees only {2 * rules.hand_size} cards in the draw (rule 2.3)")
    return seen


def blamed(
    rules: Rules, index: int, move: tuple[int, Action | None], error: SpadesError
) -> SpadesError:
    """Say which of a round's actions an error is about, and any reason that it has."""
    by, action = move
    reason = f" is illegal ({error.reason})" if isinstance(error, IllegalActionError) else ""
    return placed(error, f"action {index + 1} ({rules.seat_name(by)}: {action or 'give'}){reason}")
