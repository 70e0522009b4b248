"""A game at one moment: the `State`, which has every hand, and the `View` that one seat has."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, StrEnum
from typing import Any, ClassVar, Final, Protocol, TypeAlias, cast

from attrs import field, fields, frozen

from spades._core.actions import GIVES, PLAYS, Action, Discard, Keep, Play
from spades._core.cards import SUITS, Card, Cards, Suit, spelled
from spades._core.events import (
    Claimed,
    Interruption,
    Penalized,
    Redealt,
    Resigned,
    jsonable,
    jsonable_moves,
)
from spades._core.immutable import Immutable, constructor
from spades._core.results import Bids, Ending, Plays, Round, Score, Trick
from spades._core.rules import Rules, deck_indexes
from spades._core.scoreboard import Entry, Scoreboard, count_tricks
from spades._core.scoring import contracts_of

# A hand is held as the actions that would play its cards, in deck order, so that filtering it gives
# the legal actions with no conversion.
Hand: TypeAlias = tuple[Play, ...]
Hands: TypeAlias = tuple[Hand, ...]
# A round's actions as one seat saw them: a card given out of its sight is `None`.
SeenActions: TypeAlias = tuple[tuple[int, Action | None], ...]
Moves: TypeAlias = tuple[tuple[int, Action], ...]
HistoryEntry: TypeAlias = tuple[Card, ...] | tuple[int, Action] | Interruption
History: TypeAlias = tuple[HistoryEntry, ...]
_Legal: TypeAlias = tuple[Action, ...]


class Phase(StrEnum):
    """What the game is waiting for."""

    #: A call of `deal`.
    DEAL = "deal"
    #: A choice in the two-player draw (rule 2.3).
    DRAW = "draw"
    #: A bid, or a look at a hidden hand.
    BID = "bid"
    #: An answer or a card in the exchange between partners.
    EXCHANGE = "exchange"
    #: A card.
    PLAY = "play"
    #: Nothing: a team has won.
    OVER = "over"

    __repr__ = Enum.__str__


# These two are plain classes, so that `attrs.asdict` does not follow their links.


class Secrets:
    """What a state knows besides its hands. No card that is played changes it."""

    __slots__ = ("order", "past", "penalties", "seen")

    def __init__(
        self,
        order: tuple[int, ...],
        seen: tuple[tuple[Card, ...], ...],
        past: "Past | None",
        penalties: tuple[tuple[int, Penalized], ...] = (),
    ) -> None:
        # This round's deck after the cut, as indexes into `rules.deck`; empty until it is dealt.
        self.order: Final = order
        # For each seat, the cards that it has seen in the draw or in an exchange, in order.
        self.seen: Final = seen
        self.past: Final = past
        # Each penalty since the table was last cleared, after so many moves. The deal is one.
        self.penalties: Final = penalties

    def with_seen(self, seen: tuple[tuple[Card, ...], ...]) -> "Secrets":
        """Copy the secrets, with new lists of what each seat has seen."""
        return Secrets(self.order, seen, self.past, self.penalties)

    def with_penalty(self, moves: int, event: Penalized) -> "Secrets":
        """Copy the secrets, with one more penalty."""
        return Secrets(self.order, self.seen, self.past, (*self.penalties, (moves, event)))


class Past:
    """A round that was finished or cut short. Its state links to the `Past` before it."""

    __slots__ = ("end", "event_counts", "interruption")

    def __init__(self, end: "State", interruption: Claimed | Resigned | Redealt | None) -> None:
        # The state just before the table was cleared, and what cleared it, if not the last card.
        self.end: Final = end
        self.interruption: Final = interruption
        # A cache for `events`: how many each seat had when this round ended.
        self.event_counts: Final[dict[int | None, int]] = {}


@frozen(init=False, eq=False, repr=False, match_args=False, weakref_slot=False)
class PublicState(Immutable):
    """The public fields of a `State` or a `View`."""

    #: The house rules.
    rules: Rules
    #: What the game is waiting for.
    phase: Phase
    #: The seat whose turn it is; `None` in `DEAL` and `OVER`.
    to_act: int | None
    #: Each seat's bid, `None` until it is made. A blind number shows for both partners.
    bids: Bids
    #: The `(seat, card)` pairs on the table, from the lead on.
    trick: Plays
    #: This round's finished tricks.
    tricks: tuple[Trick, ...]
    #: Whether a spade has been played in this round.
    spades_broken: bool
    _scoreboard: Scoreboard = field(repr=False)
    # This round's actions before the first lead, as a spectator saw them.
    _pre_play: SeenActions = field(repr=False)
    # Worked out once, for both `legal_actions` and `apply`. A view has only its own seat's.
    _legal: tuple[Action, ...] = field(repr=False)

    # The picture for a notebook is drawn from a view, so `spades/__init__.py` adds this method.
    _repr_svg_: ClassVar[Callable[[Any], str]]

    def __init__(self, *_: Any, **__: Any) -> None:
        raise TypeError(
            f"a {type(self).__name__} cannot be made or changed field by field, since its fields "
            "depend on one another: use new_game, deal, apply and view"
        )

    @property
    def round_number(self) -> int:
        """The round in progress or about to be dealt; the last one, once the game is over."""
        return self._scoreboard.round_number

    @property
    def dealer(self) -> int:
        """The dealer of the round that `round_number` names."""
        return self._scoreboard.dealer

    @property
    def scores(self) -> tuple[Score, ...]:
        """Each team's standing."""
        return self._scoreboard.scores

    @property
    def rounds(self) -> tuple[Round, ...]:
        """The finished rounds, oldest first."""
        return tuple(entry for entry in entries_of(self) if isinstance(entry, Round))

    @property
    def winner(self) -> int | None:
        """The team that has won, or `None`."""
        return self._scoreboard.winner

    @property
    def ending(self) -> Ending | None:
        """Why the game is over, or `None`: as in `Round.ending`, or `"resignation"`."""
        return self._scoreboard.ending

    @property
    def forfeits(self) -> tuple[int, ...]:
        """By team, the tricks that it will forfeit when this round is scored (rule 9.4)."""
        return self._scoreboard.forfeits

    @property
    def adjustments(self) -> tuple[int, ...]:
        """By team, the points to add when a round is next scored (rule 9.4)."""
        return self._scoreboard.adjustments

    @property
    def is_over(self) -> bool:
        """Whether a team has won."""
        return self._scoreboard.winner is not None

    @property
    def contracts(self) -> tuple[int | None, ...]:
        """Each team's contract: `None` until the whole team has bid, and in a round that bids
        itself.
        """
        return contracts_of(self.rules, self.dealer, self.bids)

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """The tricks that each seat has taken in this round."""
        return tuple(count_tricks(self.rules, self.tricks))

    @property
    def voids(self) -> tuple[tuple[Suit, ...], ...]:
        """By seat, the suits that it has failed to follow in this round, in deck order."""
        suit_of = self.rules._suit
        shown: list[tuple[Suit, ...]] = [()] * self.rules.players
        for plays in (*[trick.plays for trick in self.tricks], self.trick):
            led = suit_of[plays[0][1]] if plays else 0
            for seat, card in plays:
                if suit_of[card] != led and SUITS[led] not in shown[seat]:
                    shown[seat] = tuple(sorted((*shown[seat], SUITS[led]), key=SUITS.index))
        return tuple(shown)

    def _actions(self, seen: Sequence[Sequence[Card]]) -> SeenActions:
        """List this round's actions.

        An exchanged card is filled in from `seen`, or left as `None` if it is not there.
        """
        # Partners see the same cards in the same order, so they read from one list.
        given = [iter(cards) for cards in seen[:2]]
        actions = []
        for seat, action in self._pre_play:
            card = None if action else next(given[seat % 2], None)
            actions.append((seat, GIVES[card] if card else action))
        for trick in self.tricks:
            actions += [(seat, PLAYS[card]) for seat, card in trick.plays]
        actions += [(seat, PLAYS[card]) for seat, card in self.trick]
        return tuple(actions)

    def _summary(self) -> Iterator[str]:
        """Describe the table for a `repr`."""
        yield f"round {self.round_number}"
        if self.to_act is not None:
            yield f"{self.phase}: {self.rules.seat_name(self.to_act)} to act"
        else:
            yield f"team {self.winner} has won" if self.is_over else "to be dealt"
        yield "scores " + " ".join(f"{score.points}/{score.bags}" for score in self.scores)
        for name, amounts in (("forfeits", self.forfeits), ("adjustments", self.adjustments)):
            if any(amounts):
                yield f"{name} {' '.join(map(str, amounts))}"
        if any(self.bids):
            yield "bids " + " ".join(str(bid.tricks) if bid else "-" for bid in self.bids)
        if self.tricks:
            yield "tricks " + " ".join(map(str, self.tricks_won))
        if self.trick:
            yield "table " + spelled(card for _, card in self.trick)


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
    # A card on the table stays in `_hands` until the trick is over: see `hand_of`.
    _hands: Hands = field(repr=False)
    _secrets: Secrets = field(repr=False)

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's cards, in deck order."""
        return tuple([cards_in(hand_of(self, seat)) for seat in range(self.rules.players)])

    @property
    def history(self) -> History:
        """In order, each deck as dealt, each `(seat, action)` and each interruption's event."""
        return tuple(entry for each in rounds_of(self) for entry in history_of(each))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return (
            self._key() == other._key()
            and start_of(self) == start_of(other)
            and self.history == other.history
        )

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"<State: {', '.join(self._summary())}>"

    def _moves(self) -> Moves:
        """List this round's actions. The state has seen every card given."""
        return cast(Moves, self._actions(self._secrets.seen))

    def _key(self) -> object:
        """Return a hash key that covers only the current round, so that its cost is constant."""
        return self.rules, self.round_number, self.scores, self._secrets.order, self._moves()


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

    # Checking a history takes the whole engine, so `spades/__init__.py` adds this static method.
    from_table: ClassVar["_FromTable"]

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
                received = self._pre_play.count((rules.partner_of(seat), None))
                sizes[seat] -= self._pre_play.count((seat, None))
                sizes[seat] += received if received == rules.exchange_cards else 0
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
        """Return the view ready for JSON, with values written as in events.

        It has every public field but `rounds`, so it does not grow with the game, and `legal`,
        which lists the seat's legal actions as text.

        >>> known = view(deal(new_game(), seed=7), EAST).to_dict()
        >>> known["phase"], known["hand"][:2], known["legal"][:2]
        ('bid', ['2C', '3C'], ['nil', 'bid 1'])
        """
        written = {name: jsonable(getattr(self, name)) for name in _JSON_FIELDS}
        written["actions"], written["legal"] = jsonable_moves(self.actions), jsonable(self._legal)
        return written | {"rules": self.rules.to_dict()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        parts = [*self._summary()]
        if self.hand:
            parts.append(f"hand {spelled(self.hand)}")
        if self.offered:
            parts.append(f"offered {self.offered}")
        who = "a spectator" if self.seat is None else self.rules.seat_name(self.seat)
        return f"<View of {who}: {', '.join(parts)}>"

    def _key(self) -> object:
        """Return the fields from which all the others, but for `rounds`, follow."""
        board = self.round_number, self.dealer, self.scores, self.forfeits, self.adjustments
        table = (
            self.phase,
            self.to_act,
            self.winner,
            self.ending,
            self._pre_play,
            self.tricks,
            self.trick,
        )
        return self.rules, board, table, self.seat, self._hand, self._seen

    def _draws(self, seat: int | None) -> list[Action | None]:
        return [a for by, a in self._pre_play if by == seat and isinstance(a, Keep | Discard)]

    def _chosen(self, choice: type[Keep | Discard]) -> tuple[Card, ...]:
        """List the cards kept, or those discarded.

        Each turn shows two cards: the choice applies to the first, and its opposite to the second.
        """
        return tuple(
            self._seen[2 * turn if isinstance(made, choice) else 2 * turn + 1]
            for turn, made in enumerate(self._draws(self.seat))
        )


class _FromTable(Protocol):
    def __call__(
        self,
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
        forfeits: Iterable[int] | None = None,
        adjustments: Iterable[int] | None = None,
    ) -> View: ...


# The fields that `View.to_dict` writes with `jsonable`.
_JSON_FIELDS = [
    name
    for name in dir(View)
    if not (name.startswith("_") or callable(getattr(View, name)))
    and name not in ("actions", "rounds", "rules")
]


# Reading a state or a view


def start_of(table: PublicState) -> tuple[int, int, tuple[Score, ...]]:
    """Return the round number, the dealer and the scores with which the game began."""
    board = table._scoreboard
    while board.last:
        board = board.last[0]
    return board.round_number, board.dealer, board.scores


def entries_of(table: PublicState) -> tuple[Entry, ...]:
    """List the finished rounds and the interruptions other than claims, oldest first."""
    board, entries = table._scoreboard, []
    while board.last:
        board, entry = board.last
        entries.append(entry)
    return tuple(reversed(entries))


def rounds_of(state: State) -> list[Past]:
    """List every round, thrown in or not, oldest first. The last may be waiting for its deal."""
    rounds = [Past(state, None)]
    while past := rounds[-1].end._secrets.past:
        rounds.append(past)
    return rounds[::-1]


def history_of(round_: Past) -> list[HistoryEntry]:
    """List one round's part of the history."""
    end = round_.end
    entries: list[HistoryEntry] = [deck_of(end), *end._moves()] if end._secrets.order else []
    for moves, event in reversed(end._secrets.penalties):
        entries.insert(moves, event)
    return [*entries, round_.interruption] if round_.interruption else entries


def deck_of(state: State) -> tuple[Card, ...]:
    """Return this round's deck as it was after the cut, top card first."""
    return tuple([state.rules.deck[index] for index in state._secrets.order])


def hand_of(state: State, seat: int) -> Hand:
    """Give a seat's hand, less any card that it has on the table."""
    if seat != state.to_act:
        for player, card in state.trick:
            if player == seat:
                return without_cards(state._hands, [(seat, card)])[seat]
    return state._hands[seat]


def actions_before_play(view: View) -> SeenActions:
    """List the round's actions before the first lead, with `None` for every card given."""
    return view._pre_play


def cards_seen(view: View) -> tuple[Card, ...]:
    """List the cards that a view's seat has seen in the draw or in an exchange, in order."""
    return view._seen


# Hands


def cards_in(hand: Hand) -> tuple[Card, ...]:
    """List a hand's cards."""
    return tuple([play.card for play in hand])


def sorted_hand(rules: Rules, cards: Iterable[Card]) -> Hand:
    """Sort cards into a hand."""
    return hand_from_indexes(rules, map(deck_indexes(rules).__getitem__, cards))


def hand_from_indexes(rules: Rules, indexes: Iterable[int]) -> Hand:
    """Make the hand of the cards with these indexes in deck order."""
    return (*map(rules._plays.__getitem__, sorted(indexes)),)


def with_cards(rules: Rules, hands: Hands, seat: int, cards: Iterable[Card]) -> Hands:
    """Return the hands after a seat has taken these cards."""
    hand = sorted_hand(rules, (*cards_in(hands[seat]), *cards))
    return (*hands[:seat], hand, *hands[seat + 1 :])


def without_cards(hands: Hands, cards: Iterable[tuple[int, Card]]) -> Hands:
    """Return the hands after each of these seats has parted with its card."""
    after = [*hands]
    for seat, card in cards:
        hand = [*after[seat]]
        hand.remove(PLAYS[card])
        after[seat] = tuple(hand)
    return tuple(after)


# Making a state or a view. Each function copies a state, with the fields named here replaced.

with_turn: Callable[[State, Phase, int, _Legal], State]
with_turn = constructor(State, "phase", "to_act", "_legal")

with_deal: Callable[[State, Secrets, Hands], State]
with_deal = constructor(State, "_secrets", "_hands")

with_bids: Callable[[State, Bids, SeenActions], State]
with_bids = constructor(State, "bids", "_pre_play")

view_of: Callable[[State, int | None, Hand | None, tuple[Card, ...], _Legal], View]
view_of = constructor(View, "seat", "_hand", "_seen", "_legal")

_view_with: Callable[[View, Scoreboard, _Legal], View] = constructor(View, "_scoreboard", "_legal")

_state, _FIELDS = constructor(State), [each.name for each in fields(State)]


def replaced(state: State, **changes: object) -> State:
    """Copy a state with any fields replaced."""
    return _state(*[changes[name] if name in changes else getattr(state, name) for name in _FIELDS])


def view_for_custom_rule(view: View, legal: _Legal) -> View:
    """Copy a view with these legal actions, and no earlier rounds or penalties (rule 10.1).

    A view does not tell when each penalty was given. If a rule could see them, a view's actions
    could not be checked against it.
    """
    return _view_with(view, Scoreboard(view.round_number, view.dealer, view.scores), legal)


def between_rounds(rules: Rules, board: Scoreboard, past: Past | None) -> State:
    """Make a state with no cards dealt: it waits for the next deal, or the game is over."""
    no_cards = ((),) * rules.players
    return _state(
        rules=rules,
        phase=Phase.DEAL if board.winner is None else Phase.OVER,
        to_act=None,
        bids=(None,) * rules.players,
        trick=(),
        tricks=(),
        spades_broken=False,
        _scoreboard=board,
        _pre_play=(),
        _legal=(),
        _hands=no_cards,
        _secrets=Secrets((), no_cards, past),
    )
