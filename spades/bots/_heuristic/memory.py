"""What a careful player remembers: its own cards, and those that are still out."""

from functools import lru_cache
from typing import NamedTuple

from spades import Card, Rules, Suit, View

SPADES = Suit.SPADES
SIDE_SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS)


class Held(NamedTuple):
    """Where a card in the hand stands in its suit."""

    above: int  # Unseen cards that beat it.
    below: int  # Unseen cards that it beats.
    guards: int  # Lower cards in the same hand.
    length: int  # All of the suit's cards in that hand.

    @property
    def out(self) -> int:
        """The suit's unseen cards."""
        return self.above + self.below

    @property
    def earlier(self) -> int:
        """The higher cards in the same hand."""
        return self.length - 1 - self.guards


class Memory:
    """One seat's cards, set against those that it has not seen. Lists run from low to high."""

    def __init__(self, view: View) -> None:
        hand = set(view.hand or ())
        #: The plays of each trick so far, the one on the table included.
        self.tricks = [*(trick.plays for trick in view.tricks), view.trick]
        gone = {card for plays in self.tricks for _, card in plays}.union(view.discarded)
        self.rules = view.rules
        self.suit, self.place, self._suits = _deck(view.rules)
        self.mine: dict[Suit, list[Card]] = {}
        self.unseen: dict[Suit, list[Card]] = {}
        #: For any card, how many unseen cards of its suit it beats.
        self.below: dict[Card, int] = {}
        self.held: dict[Card, Held] = {}
        for suit, cards in self._suits.items():
            mine, unseen = self.mine.setdefault(suit, []), self.unseen.setdefault(suit, [])
            for card in cards:
                self.below[card] = len(unseen)
                if card in hand:
                    mine.append(card)
                elif card not in gone:
                    unseen.append(card)
            for guards, card in enumerate(mine):
                below = self.below[card]
                self.held[card] = Held(len(unseen) - below, below, guards, len(mine))

    def above(self, card: Card) -> int:
        """Count the unseen cards of its suit that beat a card."""
        return len(self.unseen[self.suit[card]]) - self.below[card]

    def best(self, suit: Suit, count: int) -> list[Card]:
        """List the deck's best cards of a suit, wherever they are."""
        return self._suits[suit][-count:]

    def sure_tricks(self) -> int:
        """Count the spades that win however they are played: a higher one beats only one."""
        on_table = [self.place[card] for _, card in self.tricks[-1] if self.suit[card] is SPADES]
        beaten = 0
        for card in reversed(self.mine[SPADES]):
            is_topped = bool(on_table) and max(on_table) > self.place[card]
            beaten += self.held[card].above + is_topped > beaten
        return len(self.mine[SPADES]) - beaten


@lru_cache(maxsize=64)
def _deck(rules: Rules) -> tuple[dict[Card, Suit], dict[Card, int], dict[Suit, list[Card]]]:
    """Give each card's suit, its place in deck order, and the cards of each suit."""
    suit = {card: rules.suit_of(card) for card in rules.deck}
    place = {card: place for place, card in enumerate(rules.deck)}
    return suit, place, {each: [c for c in suit if suit[c] is each] for each in Suit}
