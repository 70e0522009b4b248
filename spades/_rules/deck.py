"""Which cards are in the deck, and in what order (rules 1.3 to 1.6)."""

from collections import Counter
from collections.abc import Mapping, Sequence

from spades._values.cards import JOKERS, USUAL_CARDS, Card, Suit
from spades._values.errors import InvalidRulesError
from spades._values.words import counted

# Where speed matters, a suit is known by its place in `Suit`.
SPADES = [*Suit].index(Suit.SPADES)

_FIRST_TO_GO = tuple(Card(rank + suit) for rank in "23456789TJQKA" for suit in "CHD")


def shares(players: int) -> int:
    """Say how many hands the deck makes. Two players discard half of it (rule 1.5)."""
    return 3 if players == 3 else 4


def build(
    players: int, top_trumps: Sequence[Card], removed: Sequence[Card] | None
) -> tuple[Card, ...]:
    """List the deck in deck order, or refuse it (rules 1.3, 1.5, 1.6 and 8.1)."""
    _check_lists(top_trumps, removed or ())
    cards = [card for card in USUAL_CARDS if card not in top_trumps] + [*reversed(top_trumps)]
    if removed is None:
        spare = [card for card in _FIRST_TO_GO if card not in top_trumps]
        removed = spare[: len(cards) % shares(players)]
    deck = tuple(card for card in cards if card not in removed)
    if not deck or len(deck) % shares(players):
        raise _refused(
            f"top_trumps and removed leave {counted(len(deck), 'card')}, but players={players} "
            f"needs a multiple of {shares(players)}, and at least {shares(players)}",
            "top_trumps",
            "removed",
            "players",
        )
    return deck


def strengths(suits: Mapping[Card, int]) -> dict[Card, dict[Card, int]]:
    """For each card led, rank the deck: spades, above the suit led, above the rest (rule 5.3)."""
    by_suit = [
        {card: place if suits[card] in (led, SPADES) else -1 for place, card in enumerate(suits)}
        for led in range(len(Suit))
    ]
    return {card: by_suit[suit] for card, suit in suits.items()}


def _check_lists(top_trumps: Sequence[Card], removed: Sequence[Card]) -> None:
    for option, cards in (("top_trumps", top_trumps), ("removed", removed)):
        for card, times in Counter(cards).items():
            if times > 1:
                raise _refused(f"{option} names {card} twice", option)
    for card in removed:
        if card in top_trumps:
            raise _refused(f"{card} is in both top_trumps and removed", "top_trumps", "removed")
        if card in JOKERS:
            why = f"removed names {card}, but a joker is in the deck only when top_trumps names it"
            raise _refused(why, "removed")


def _refused(why: str, *options: str) -> InvalidRulesError:
    return InvalidRulesError(f"{why} (rule 8.1)", options=options)
