"""What a careful player remembers: which cards are still out, and who has shown a void."""

from bisect import bisect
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


def hiding_places(rules: Rules) -> int:
    """Count where an unseen card may be: in another hand or, with two players, discarded."""
    return max(rules.players - 1, 2)


class Memory:
    """One seat's cards, set against those that it has not seen. Lists run from low to high."""

    def __init__(self, view: View) -> None:
        rules, hand = view.rules, view.hand or ()
        tricks = [*(trick.plays for trick in view.tricks), view.trick]
        gone = {card for plays in tricks for _, card in plays}.union(view.discarded)

        self.suit = {card: rules.suit_of(card) for card in rules.deck}
        self.place = {card: place for place, card in enumerate(rules.deck)}
        self.mine: dict[Suit, list[Card]] = {suit: [] for suit in (*SIDE_SUITS, SPADES)}
        self.unseen: dict[Suit, list[Card]] = {suit: [] for suit in self.mine}
        for card, suit in self.suit.items():
            if card not in gone:
                (self.mine if card in hand else self.unseen)[suit].append(card)
        self._void: dict[Suit, set[int]] = {suit: set() for suit in self.mine}
        for plays in tricks:
            for seat, card in plays[1:]:
                if self.suit[card] is not (led := self.suit[plays[0][1]]) and seat != view.seat:
                    self._void[led].add(seat)
        self.places = hiding_places(rules)
        self.held = {card: self._measure(card) for card in hand}

    def below(self, card: Card) -> int:
        """Count the unseen cards of its suit that a card beats."""
        return bisect(self.unseen[self.suit[card]], self.place[card], key=self.place.__getitem__)

    def above(self, card: Card) -> int:
        """Count the unseen cards of its suit that beat a card."""
        return len(self.unseen[self.suit[card]]) - self.below(card)

    def lacks(self, seat: int, suit: Suit, count: int | None = None) -> float:
        """Give the chance that a seat has none of some unseen cards of a suit, or none at all."""
        if seat in self._void[suit]:
            return 1.0
        places = self.places - len(self._void[suit])
        return (1 - 1 / places) ** (len(self.unseen[suit]) if count is None else count)

    def ruffs(self, seat: int, suit: Suit) -> float:
        """Give the chance that a seat is out of a suit, and has a spade for it."""
        return 0.0 if suit is SPADES else self.lacks(seat, suit) * (1 - self.lacks(seat, SPADES))

    def beats(self, seat: int, card: Card, led: Suit) -> float:
        """Give the chance that a seat can beat the card that is winning a trick."""
        higher = 1 - self.lacks(seat, self.suit[card], self.above(card))
        if self.suit[card] is led:
            return higher + self.ruffs(seat, led)
        return higher * self.lacks(seat, led)

    def _measure(self, card: Card) -> Held:
        mine = self.mine[self.suit[card]]
        return Held(self.above(card), self.below(card), mine.index(card), len(mine))
