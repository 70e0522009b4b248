"""The 54 cards, and their names."""

import re
from collections.abc import Iterable
from enum import Enum, IntEnum, StrEnum
from typing import TypeAlias

from attrs import field, frozen

from spades._core.errors import ParseError, in_order, wrong_type
from spades._core.immutable import Immutable
from spades._core.words import quoted


class Suit(StrEnum):
    """The four suits, in deck order."""

    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"

    __repr__ = Enum.__str__


class Rank(IntEnum):
    """What is printed on a card. How strong that makes it depends on the rules."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14
    LITTLE_JOKER = 15
    BIG_JOKER = 16

    __repr__ = Enum.__str__


@frozen(init=False, eq=False, repr=False, match_args=False)
class Card(Immutable):
    """A card, by any usual name: `Card("AS")`, `Card("10d")`, `Card("♠A")`, `Card("big joker")`.

    There is one object for each card. Cards have no `<`, since strength depends on the
    rules: `Rules.deck` lists each suit from weakest to strongest. Text that names no card
    raises `ParseError`.

    >>> Card("queen of spades"), Card("10♦").rank
    (Card('QS'), Rank.TEN)
    """

    #: What is printed on the card.
    rank: Rank
    #: The printed suit, `None` for a joker. `Rules.suit_of` gives the suit in play.
    suit: Suit | None
    _name: str = field(repr=False)

    def __new__(cls, text: "str | Card") -> "Card":
        if isinstance(text, Card):
            return text
        if not isinstance(text, str):
            raise wrong_type("a card", "a Card or text such as 'AS'", text)
        words = text.translate(_SYMBOLS).upper().split()
        try:
            return _BY_SPELLING["".join([_WORDS.get(word, word) for word in words])]
        except KeyError:
            raise ParseError(
                f"{quoted(text)} is not a card: write a rank (2 to 10, J, Q, K, A) and a suit "
                "(C, D, H, S), as in AS or 10D, or a joker (BJ, LJ)"
            ) from None

    def __str__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        return f"Card({self._name!r})"

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (self._name,)


Cards: TypeAlias = str | Iterable[Card | str]


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards that are separated by spaces or commas, or a hand by suits, keeping the order.

    A hand by suits is `♠AKJ4 ♥AK93 ♦Q2 ♣876`, or bridge's `AKJ4.AK93.Q2.876`. A suit may be empty
    or a dash, and jokers follow as `BJ LJ`. Any other text raises `ParseError`.

    >>> parse_cards("AS, 10h")
    (Card('AS'), Card('TH'))
    >>> parse_cards("AK..2. BJ") == parse_cards("♠AK ♥- ♦2 BJ") == parse_cards("AS KS 2D BJ")
    True
    """
    if not isinstance(text, str):
        raise wrong_type("cards", "text such as 'AS KS'", text)
    words = text.replace(",", " ").split()
    try:
        return tuple(map(Card, words))
    except ParseError:
        plain = " ".join(words).translate(_SYMBOLS).upper()
        plain = re.sub("[A-Z]+", lambda word: _WORDS.get(word[0], word[0]), plain)
        if plain.count(".") == len(SUITS) - 1 and not re.search("[CDHS]", plain):
            plain = "S {} H {} D {} C {}".format(*plain.split("."))
        elif "." not in plain and not re.match("([BL] ?J ?)*[CDHS].", plain):
            raise
    if (cards := _by_suits(plain)) is None:
        raise ParseError(
            f"{quoted(text)} is not a hand: write each suit before its ranks, as in "
            "S AKJ4 H AK93 D Q2 C 876, or all four in that order, as in AKJ4.AK93.Q2.876"
        )
    return cards


def _by_suits(text: str) -> tuple[Card, ...] | None:
    """Read suits that are each followed by their ranks, or return `None`."""
    # In "SAK QH", the queen is meant to be a heart. It must not be read as a spade.
    if re.search("[0-9TJQKA][CDHS]( |$)", text):
        return None
    cards, suit = [], ""
    for word in re.findall(r"[BL] ?J|10|[CDHS][: ]*(?:-+|VOID)?|\S", text):
        if word[0] in "CDHS":
            suit = word[0]
        elif card := _BY_SPELLING.get(word.replace(" ", "") if word[0] in "BL" else word + suit):
            cards.append(card)
        else:
            return None
    return tuple(cards)


def as_cards(name: str, cards: Cards) -> tuple[Card, ...]:
    """Take cards whose order matters, in any of the forms that users may give."""
    if isinstance(cards, str):
        return parse_cards(cards)
    given = in_order(name, cards)
    try:
        return tuple(map(Card, given))
    except TypeError as error:
        raise TypeError(f"{name} must hold cards: {error}") from None


def as_hand(name: str, cards: Cards) -> tuple[Card, ...]:
    """Take cards whose order does not matter, so that a set will do."""
    return as_cards(name, tuple(cards) if isinstance(cards, set | frozenset) else cards)


def spelled(cards: Iterable[Card]) -> str:
    """Write cards as `parse_cards` reads them."""
    return " ".join(map(str, cards))


def by_suit(cards: Iterable[Card]) -> str:
    """Write a hand in the short form that `parse_cards` reads: `♠AKJ4 ♥- ♦Q2 ♣876 BJ`."""
    ranked = sorted(cards, key=lambda card: -card.rank)
    suits = [
        symbol + ("".join([str(card)[0] for card in ranked if card.suit is suit]) or "-")
        for symbol, suit in zip("♠♥♦♣", reversed(SUITS), strict=True)
    ]
    return " ".join([*suits, *(str(card) for card in ranked if card in JOKERS)])


def _make(rank: Rank, suit: Suit | None, name: str) -> Card:
    card = object.__new__(Card)
    card.__attrs_init__(rank, suit, name)
    return card


def _spellings(card: Card) -> list[str]:
    if card.suit is None:
        return [str(card)]
    letter, suit = str(card)[0], str(card)[1]
    ranks = [letter, "10"] if card.rank is Rank.TEN else [letter]
    return [spelling for rank in ranks for spelling in (rank + suit, suit + rank)]


USUAL_CARDS = tuple(
    _make(rank, suit, letter + suit[0].upper())
    for suit in Suit
    for rank, letter in zip(Rank, "23456789TJQKA", strict=False)
)
JOKERS = (_make(Rank.LITTLE_JOKER, None, "LJ"), _make(Rank.BIG_JOKER, None, "BJ"))
ALL_CARDS = USUAL_CARDS + JOKERS

# Where speed matters, a suit is known by its index in `Suit`.
SUITS = tuple(Suit)
CLUBS, SPADES = SUITS.index(Suit.CLUBS), SUITS.index(Suit.SPADES)

# Phones put an invisible variation selector after a suit's symbol, and lengthen a dash.
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤\u2013\u2014", "CDHSCDHS--", "\ufe0e\ufe0f")
_WORDS = {
    **{rank.name: str(rank.value) for rank in Rank if rank <= Rank.TEN},
    **{word: word[0] for word in ("JACK", "QUEEN", "KING", "ACE", "BIG", "LITTLE", "JOKER")},
    **{word: word[0] for suit in Suit for word in (suit.name, suit.name.removesuffix("S"))},
    "DEUCE": "2",
    "SMALL": "L",
    "OF": "",
    "THE": "",
}
_BY_SPELLING = {spelling: card for card in ALL_CARDS for spelling in _spellings(card)}
