"""Events: the things that a seat is told, as values."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, ClassVar, TypeAlias, get_args

from attrs import frozen

from spades._core.actions import PLAYS, Action
from spades._core.cards import ALL_CARDS, Card
from spades._core.results import Round, Score, ScoreItems, Trick


@frozen
class _Event:
    _type: ClassVar[str]

    def to_dict(self) -> dict[str, Any]:
        """Return the event ready for JSON: its `type` and fields, with cards and actions as text.

        >>> Acted(1, Bid(3)).to_dict()
        {'type': 'acted', 'seat': 1, 'action': 'bid 3'}
        """
        return {"type": self._type, **jsonable(self)}


@frozen
class Dealt(_Event):
    """A round has been dealt."""

    _type = "dealt"
    round_number: int
    dealer: int


@frozen
class HandShown(_Event):
    """The seat sees its whole hand, once a round. Only that seat is told."""

    _type = "hand_shown"
    seat: int
    hand: tuple[Card, ...]


@frozen
class CardSeen(_Event):
    """The seat sees a card of the stock in the two-player draw. Only that seat is told."""

    _type = "card_seen"
    seat: int
    card: Card


@frozen
class Acted(_Event):
    """A seat has acted. `action` is `None` for a card given out of sight."""

    _type = "acted"
    seat: int
    action: Action | None


@frozen
class CardsReceived(_Event):
    """The seat takes its partner's cards into its hand. Only that seat is told."""

    _type = "cards_received"
    seat: int
    cards: tuple[Card, ...]


@frozen
class TrickWon(_Event):
    """A trick is finished."""

    _type = "trick_won"
    trick: Trick


@frozen
class RoundScored(_Event):
    """A round is finished."""

    _type = "round_scored"
    round: Round


@frozen
class GameOver(_Event):
    """A team has won."""

    _type = "game_over"
    winner: int


@frozen
class Claimed(_Event):
    """A seat shows its hand, and takes the remaining tricks (rule 9.1)."""

    _type = "claimed"
    seat: int
    hand: tuple[Card, ...]


@frozen
class Resigned(_Event):
    """A seat gives up the game for its team (rule 9.2)."""

    _type = "resigned"
    seat: int


@frozen
class Redealt(_Event):
    """The round is thrown in (rule 9.3). `dealer` is the seat that deals next."""

    _type = "redealt"
    dealer: int


@frozen
class Penalized(_Event):
    """A team is given a penalty, which counts when a round is next scored (rule 9.4)."""

    _type = "penalized"
    team: int
    forfeit: int
    adjustment: int


Interruption: TypeAlias = Claimed | Resigned | Redealt | Penalized
Event: TypeAlias = (
    Dealt | HandShown | CardSeen | Acted | CardsReceived | TrickWon | RoundScored | GameOver
    | Interruption
)  # fmt: skip


_WRITTEN_AS_TEXT = Card, *get_args(Action), StrEnum
# Cards and plays are most of what is written, so their text is looked up.
_TEXT: dict[object, str] = {each: str(each) for each in (*ALL_CARDS, *PLAYS.values())}


def jsonable(value: object) -> Any:
    """Write a value ready for JSON: cards, actions and phases as text, and tuples as lists."""
    if type(value) is tuple:
        return [each if type(each) is int else jsonable(each) for each in value]
    if value is None or type(value) is int:
        return value
    if type(value) is Trick:
        return {"plays": jsonable_moves(value.plays), "winner": value.winner}
    if isinstance(value, _WRITTEN_AS_TEXT):
        return _TEXT.get(value) or str(value)
    if isinstance(value, (_Event, Round, Score, ScoreItems)):
        names = type(value).__match_args__
        return {name: jsonable(getattr(value, name)) for name in names if name[0] != "_"}
    return value


def jsonable_moves(moves: Iterable[tuple[int, Card | Action | None]]) -> list[list[object]]:
    """Write `(seat, card)` or `(seat, action)` pairs as `jsonable` would, but more quickly."""
    return [[seat, _TEXT.get(move) or (move and str(move))] for seat, move in moves]
