"""What one seat knows."""

from collections.abc import Iterable
from typing import Any

from attrs import frozen

from spades._game.hands import Hand, cards_in
from spades._game.public import Phase, PublicState, SeenActions
from spades._rules import Rules
from spades._values.actions import Action, Discard, Keep
from spades._values.cards import Card, Cards, spelled
from spades._values.events import plain
from spades._values.results import Score


@frozen(init=False, eq=False, repr=False, match_args=False, weakref_slot=False)
class View(PublicState):  # type: ignore[override]
    """A game as one seat sees it. It holds nothing that the seat may not know.

    Views come from `view` and `View.from_table`. `rounds` takes no part in their equality
    or hash, so a view serves as the key of an information set.

    >>> known = view(deal(new_game(), seed=7), EAST)
    >>> known.hand[:2], known.hand_sizes
    ((Card('2C'), Card('3C')), (13, 13, 13, 13))
    """

    #: Whose view this is; `None` for a spectator.
    seat: int | None
    _hand: Hand | None
    # The cards that this seat has seen in the draw or in an exchange, in order.
    _seen: tuple[Card, ...]

    @property
    def hand(self) -> tuple[Card, ...] | None:
        """The seat's cards in deck order; `None` while hidden, and for a spectator."""
        return None if self._hand is None else cards_in(self._hand)

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        rules, seats = self.rules, range(self.rules.players)
        if self.to_act is None:
            return (0,) * rules.players
        if self.phase is Phase.DRAW:
            return tuple(len(self._draws(seat)) for seat in seats)
        sizes = [rules.hand_size - len(self.tricks)] * rules.players
        for seat, _ in self.trick:
            sizes[seat] -= 1
        if self.phase is Phase.EXCHANGE:
            for seat in seats:
                given = self._opening.count((seat, None))
                sizes[seat] -= given
                sizes[rules._partner(seat)] += given if given == rules.exchange_cards else 0
        return tuple(sizes)

    @property
    def actions(self) -> SeenActions:
        """This round's `(seat, action)` pairs; `(seat, None)` is a card given unseen."""
        seen: list[tuple[Card, ...]] = [(), ()]
        if self.seat is not None:
            seen[self.seat % 2] = self._seen
        return self._actions(seen)

    @property
    def offered(self) -> Card | None:
        """The card that this seat is deciding on in the two-player draw, or `None`."""
        return self._seen[-1] if self.phase is Phase.DRAW and self._legal else None

    @property
    def drawn(self) -> tuple[Card, ...]:
        """The cards that this seat has taken in the two-player draw, in order."""
        return self._chosen(Keep)

    @property
    def discarded(self) -> tuple[Card, ...]:
        """The cards that this seat has discarded in the two-player draw, in order."""
        return self._chosen(Discard)

    def to_dict(self) -> dict[str, Any]:
        """Give the view ready for JSON, with values written as in events.

        It has every public field but `rounds`, so it does not grow with the game, and `legal`,
        which lists the seat's legal actions as text.

        >>> known = view(deal(new_game(), seed=7), EAST).to_dict()
        >>> known["phase"], known["hand"][:2], known["legal"][:2]
        ('bid', ['2C', '3C'], ['nil', 'bid 1'])
        """
        written = {name: plain(getattr(self, name)) for name in _WRITTEN}
        return written | {"rules": self.rules.to_dict(), "legal": plain(self._legal)}

    @staticmethod
    def from_table(
        rules: Rules,
        *,
        seat: int | None,
        dealer: int,
        hand: Cards | None,
        actions: Iterable[tuple[int, Action | str | None]] = (),
        scores: Iterable[Score | int] | None = None,
        round_number: int = 1,
        offered: Card | str | None = None,
        drawn: Cards = (),
        discarded: Cards = (),
    ) -> "View":
        """Make the view of a game that runs elsewhere, such as at a real table.

        The arguments are as in `View`, so `hand` is the cards held now. Cards and actions
        may be text, and a missing `Look` is implied. An impossible history raises a
        `SpadesError` that names the action at fault. So does a moment at which the seat
        cannot tell whose turn it is: before another seat leads the lowest club.

        >>> hand = "2C 3C 4C 5C 2D 3D 4D 2H 3H 4H QS KS AS"
        >>> known = View.from_table(Rules(), seat=1, dealer=3, hand=hand, actions=[(0, "4")])
        >>> known.to_act, known.bids
        (1, (Bid(4), None, None, None))
        """
        # Checking a history takes the whole engine, which is built on this module.
        from spades._game.transitions import new_game
        from spades._knowledge.account import Account
        from spades._knowledge.reconstruction import view_from

        start = new_game(rules, dealer=dealer, scores=scores, round_number=round_number)
        return view_from(
            start, Account.given(rules, seat, hand, actions, offered, drawn, discarded)
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return self._known() == other._known()

    def __hash__(self) -> int:
        return hash(self._known())

    def __repr__(self) -> str:
        parts = [*self._summary()]
        if self.hand:
            parts.append(f"hand {spelled(self.hand)}")
        if self.offered:
            parts.append(f"offered {self.offered}")
        who = "a spectator" if self.seat is None else self.rules.seat_name(self.seat)
        return f"<View of {who}: {', '.join(parts)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        from spades._pickling import reduce_view  # Loading one takes the whole engine.

        return reduce_view(self)

    def _known(self) -> object:
        """Give the fields from which all the others, but for `rounds`, follow."""
        sheet = self.round_number, self.dealer, self.scores
        table = self.phase, self.to_act, self._opening, self.tricks, self.trick
        return self.rules, sheet, table, self.seat, self._hand, self._seen

    def _draws(self, seat: int | None) -> list[Action | None]:
        return [a for by, a in self._opening if by == seat and isinstance(a, Keep | Discard)]

    def _chosen(self, choice: type[Keep | Discard]) -> tuple[Card, ...]:
        """List the cards that met this fate: the one offered if so chosen, else the next."""
        return tuple(
            self._seen[2 * turn if isinstance(made, choice) else 2 * turn + 1]
            for turn, made in enumerate(self._draws(self.seat))
        )


_WRITTEN = [
    name
    for name in dir(View)
    if not (name.startswith("_") or name == "rounds" or callable(getattr(View, name)))
]
