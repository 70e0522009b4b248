"""The whole truth about a game."""

from operator import add
from typing import Any, Final, TypeAlias, cast

from attrs import field, frozen

from spades._game.hands import Hands, cards_in
from spades._game.public import PublicState
from spades._values.actions import Action
from spades._values.cards import Card

Moves: TypeAlias = tuple[tuple[int, Action], ...]
History: TypeAlias = tuple[tuple[Card, ...] | tuple[int, Action], ...]


@frozen(init=False, eq=False, repr=False, match_args=False, weakref_slot=False)
class State(PublicState):  # type: ignore[override]
    """A game at one moment, with every hand. Keep it from players: show each a `View`.

    States come from `new_game`, `deal` and `apply`. Two are equal when their rules, start
    and history are. A `repr` shows no hidden card.

    >>> state = deal(new_game(), seed=7)
    >>> state.phase, state.to_act, len(state.hands[NORTH])
    (Phase.BID, 1, 13)
    """

    # `repr=False` keeps the secrets from printers that list a value's fields, such as Rich's.
    _hands: Hands = field(repr=False)
    _secrets: "Secrets" = field(repr=False)

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards, in deck order."""
        return tuple([cards_in(hand) for hand in self._hands[: self.rules.players]])

    @property
    def history(self) -> History:
        """Each deck as it was dealt and each `(seat, action)`, in one flat tuple."""
        entries: list[tuple[Card, ...] | tuple[int, Action]] = []
        for state in self._dealt():
            entries.append(state._deck)
            entries += state._moves()
        return tuple(entries)

    @property
    def _deck(self) -> tuple[Card, ...]:
        return tuple([self.rules.deck[place] for place in self._secrets.order])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self._moment() == other._moment() and self._story() == other._story()

    def __hash__(self) -> int:
        return hash(self._moment())

    def __repr__(self) -> str:
        return f"<State: {', '.join(self._summary())}>"

    def __reduce__(self) -> tuple[Any, ...]:
        from spades._pickling import reduce_state  # Loading one takes the whole engine.

        return reduce_state(self)

    def _moves(self) -> Moves:
        """List this round's actions. The state has seen every card given."""
        return cast(Moves, self._actions(self._secrets.seen))

    def _dealt(self) -> "list[State]":
        """List the latest state of each round that has been dealt, oldest first."""
        states, past = [self] if self._secrets.order else [], self._secrets.past
        while past:
            states.append(past.end)
            past = past.end._secrets.past
        return states[::-1]

    def _moment(self) -> object:
        """Give what tells most states apart, at a cost that does not grow with the game."""
        return self.rules, self.round_number, self.scores, self._secrets.order, self._moves()

    def _story(self) -> object:
        start, _ = self._sheet.unwound()
        return start.round_number, start.dealer, start.scores, self.history


class Secrets:
    """What a state hides besides its hands. No card that is played changes it."""

    __slots__ = ("order", "past", "seen")

    def __init__(
        self, order: tuple[int, ...], seen: tuple[tuple[Card, ...], ...], past: "Past | None"
    ) -> None:
        # This round's deck after the cut, by places in the deck order; empty until it is dealt.
        self.order: Final = order
        # For each seat, the cards that it has seen in the draw or in an exchange, in order.
        self.seen: Final = seen
        self.past: Final = past

    def seeing(self, seen: tuple[tuple[Card, ...], ...]) -> "Secrets":
        """Give the same secrets, but for what each seat has seen."""
        return Secrets(self.order, seen, self.past)


class Past:
    """The secrets of finished rounds: a chain with one link for each.

    Its running totals let `events` find a place in a long game without replaying it.
    """

    __slots__ = ("cards_seen", "end", "opening_actions", "rounds")

    def __init__(self, end: State) -> None:
        """Add a round as its last trick left it. That state's own past goes on from there."""
        rounds, actions, seen = 1, len(end._opening), tuple(map(len, end._secrets.seen))
        if past := end._secrets.past:
            rounds += past.rounds
            actions += past.opening_actions
            seen = tuple(map(add, seen, past.cards_seen))
        self.end: Final = end
        self.rounds: Final[int] = rounds
        self.opening_actions: Final[int] = actions
        self.cards_seen: Final[tuple[int, ...]] = seen
