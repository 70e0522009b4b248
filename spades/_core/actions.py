"""What a seat can do, and how it is written."""

from collections.abc import Callable
from typing import Any, Self, TypeAlias, TypeVar, final
from weakref import WeakValueDictionary

from attrs import field, frozen

from spades._core.cards import ALL_CARDS, Card
from spades._core.errors import LARGEST, ParseError, flag, whole, wrong_type
from spades._core.immutable import Immutable
from spades._core.words import quoted

_A = TypeVar("_A", bound="_Action")
_INSTANCES: "WeakValueDictionary[tuple[object, ...], Any]" = WeakValueDictionary()


def _interned(kind: type[_A], **fields: object) -> _A:
    """Return the interned instance of an action, so that comparing two costs nothing."""
    key = kind, *fields.values()
    action: _A | None = _INSTANCES.get(key)
    if action is None:
        action = _INSTANCES[key] = object.__new__(kind)
        action.__attrs_init__(**fields)
    return action


@frozen(init=False, eq=False, repr=False)
class _Action(Immutable):
    def __new__(cls) -> Self:
        return _interned(cls)

    def __str__(self) -> str:
        return type(self).__name__.lower()

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def __reduce__(self) -> tuple[Callable[[str], "Action"], tuple[str]]:
        return parse_action, (str(self),)


@frozen(init=False, eq=False, repr=False)
class Bid(_Action):  # type: ignore[override]
    """Promise a number of tricks. `Bid(0)` is `NIL`. A negative number raises `SpadesError`.

    >>> print(Bid(3), NIL, BLIND_NIL, Bid(6, blind=True), sep=", ")
    bid 3, nil, blind nil, blind 6
    """

    #: How many.
    tricks: int
    #: Whether it is made unseen: a blind nil (rule 3.8), or a blind number (rule 3.11).
    blind: bool = field(kw_only=True)

    def __new__(cls, tricks: int, *, blind: bool = False) -> Self:
        return _interned(cls, tricks=whole("a bid", tricks, 0), blind=flag("blind", blind))

    def __str__(self) -> str:
        if self.tricks:
            return f"blind {self.tricks}" if self.blind else f"bid {self.tricks}"
        return "blind nil" if self.blind else "nil"

    def __repr__(self) -> str:
        return f"Bid({self.tricks}, blind=True)" if self.blind else f"Bid({self.tricks})"


class Look(_Action):
    """Look at a hidden hand, and so give up bidding blind (rules 3.8 and 3.11)."""

    __slots__ = ()


class Exchange(_Action):
    """Agree to swap cards with the partner (rule 4.2)."""

    __slots__ = ()


class Decline(_Action):
    """Turn down the exchange (rule 4.2)."""

    __slots__ = ()


class Keep(_Action):
    """Take the offered card, and discard the next (rule 2.3)."""

    __slots__ = ()


class Discard(_Action):
    """Discard the offered card, and take the next (rule 2.3)."""

    __slots__ = ()


@frozen(init=False, eq=False, repr=False)
class _CardAction(_Action):  # type: ignore[override]
    #: The card.
    card: Card

    def __new__(cls, card: Card) -> Self:
        if not isinstance(card, Card):
            raise wrong_type(f"the card to {cls.__name__.lower()}", "a Card", card)
        return _interned(cls, card=card)

    def __str__(self) -> str:
        return f"{type(self).__name__.lower()} {self.card}"

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.card!r})"


class Give(_CardAction):
    """Pass a card to the partner (rule 4.3)."""

    __slots__ = ()


@final
class Play(_CardAction):
    """Play a card to the trick."""

    __slots__ = ()


Action: TypeAlias = Bid | Look | Exchange | Decline | Give | Play | Keep | Discard

# Every action that can be legal is made here, before two threads could race to make it.
BIDS = tuple(Bid(tricks) for tricks in range(len(ALL_CARDS) // 3 + 1))
BLIND_BIDS = tuple(Bid(bid.tricks, blind=True) for bid in BIDS)
NIL = Bid(0)
BLIND_NIL = Bid(0, blind=True)
LOOK = Look()
GIVES = {card: Give(card) for card in ALL_CARDS}
PLAYS = {card: Play(card) for card in ALL_CARDS}

_PLAIN: tuple[Action, ...] = (NIL, BLIND_NIL, LOOK, Exchange(), Decline(), Keep(), Discard())
_BY_NAME = {str(action): action for action in _PLAIN}


def is_blind_number(bid: Bid | None) -> bool:
    """Is this a blind bid other than blind nil (rule 3.11)?"""
    return bid is not None and bid.blind and bid.tricks > 0


def _is_count(text: str) -> bool:
    return text.isdecimal() and len(text) <= len(str(LARGEST)) and int(text) <= LARGEST


def parse_action(text: str) -> Action:
    """Read an action as `str` writes it, in any letter case, or a bare `3` or `AS`.

    Other text raises `ParseError`. Whether the action is legal is for `apply` to say.

    >>> parse_action("Bid 3"), parse_action("10d")
    (Bid(3), Play(Card('TD')))
    """
    if not isinstance(text, str):
        raise wrong_type("an action", "text such as 'play AS'", text)
    match text.lower().split():
        case ["play", *card] if card:
            return Play(Card(" ".join(card)))
        case ["give", *card] if card:
            return Give(Card(" ".join(card)))
        case ["bid", number] | [number] if _is_count(number):
            return Bid(int(number))
        case ["blind", number] | ["bid", "blind", number] if _is_count(number):
            return Bid(int(number), blind=True)
        case ["bid", *words] if " ".join(words) in ("nil", "blind nil"):
            return _BY_NAME[" ".join(words)]
        case words if " ".join(words) in _BY_NAME:
            return _BY_NAME[" ".join(words)]
    try:
        return Play(Card(text))
    except ParseError:
        raise ParseError(
            f"{quoted(text)} is not an action: write bid 3, blind 6, {', '.join(_BY_NAME)}, "
            "give AS or play AS"
        ) from None
