"""A turn to play: how the trick stands, and how it may end after each card."""

from functools import cached_property
from math import prod
from typing import NamedTuple

from spades import Card, Play, Suit, View, legal_actions, trick_winner

from .hand_value import Seating
from .memory import Memory
from .other_hands import OtherHands
from .seats import partner_of, tricks_count


class Standing(NamedTuple):
    """A trick, once some card has been played to it."""

    led: Suit
    leader: int  # The seat that is winning it,
    best: Card  # with this card.
    stands: float  # The chance that no later opponent can beat that card, nils apart.


class Turn(Memory):
    """What the seat to play can tell about the table."""

    def __init__(self, view: View, seat: int) -> None:
        super().__init__(view)
        rules, won, partner = view.rules, view.tricks_won, partner_of(view.rules, seat)
        self.view, self.seat, self.partner, self.seating = view, seat, partner, Seating.of(rules)
        others = [(seat + step) % rules.players for step in range(1, rules.players)]
        nils = [other for other in others if rules.is_nil(view.bids[other]) and not won[other]]
        self.opponents = [other for other in others if other != partner]
        #: The opponents whose nil can still be made, and the rest of them.
        self.opposing_nils = [other for other in self.opponents if other in nils]
        self.takers = [other for other in self.opponents if other not in nils]
        #: The partner, if its nil can still be made; and if its tricks are as good as one's own.
        self.partner_nil = partner if partner in nils else None
        is_ally = partner is not None and partner not in nils and tricks_count(view, partner)
        self.ally = partner if is_ally else None
        #: The seats that have yet to play to this trick.
        self.later = others[: len(others) - len(view.trick)]
        self._table = [card for _, card in view.trick]
        #: The seat that is winning the trick, and its card. A seat that is to lead has none yet.
        self.leader = seat
        self._best: Card | None = None
        if view.trick:
            self.leader, self._best = view.trick[trick_winner(rules, self._table)]
        self._standings: dict[Card, Standing] = {}

    @cached_property
    def hands(self) -> OtherHands:
        """Where the unseen cards are likely to be."""
        return OtherHands(self.view, self.seat, self)

    @property
    def situation(self) -> str:
        """Is the seat leading, void in the suit led, or following it with so many still to play?"""
        if not self._table:
            return "leading"
        if not self.mine[self.suit[self._table[0]]]:
            return "void"
        return ("last", "last but one", "second of four")[len(self.later)]

    @property
    def progress(self) -> float:
        """The share of the round's tricks that have been played."""
        return len(self.view.tricks) / self.rules.hand_size

    def distinct_cards(self) -> list[Card]:
        """List the legal cards, but only the lowest of any that no card in play comes between."""
        distinct: dict[tuple[Suit, int, bool], Card] = {}
        for card in (each.card for each in legal_actions(self.view) if isinstance(each, Play)):
            is_over = self._best is None or self.place[card] > self.place[self._best]
            distinct.setdefault((self.suit[card], self.below[card], is_over), card)
        return [*distinct.values()]

    def overtakes(self, card: Card) -> bool:
        """Does a card beat all that are on the table?"""
        return self.after(card).leader == self.seat

    def after(self, card: Card) -> Standing:
        """Say how the trick stands once a card is played."""
        if card not in self._standings:
            cards, leader, best = [*self._table, card], self.seat, card
            if self._best and trick_winner(self.rules, cards) < len(self._table):
                leader, best = self.leader, self._best
            led = self.suit[cards[0]]
            threats = (seat for seat in self.takers if seat in self.later)
            stands = prod(1 - self.hands.beats(seat, best, led) for seat in threats)
            self._standings[card] = Standing(led, leader, best, stands)
        return self._standings[card]

    def exposure(self, nil: int, card: Card) -> float:
        """Give the chance that a card leaves a nil on top, or makes it play over the best card."""
        led, leader, best, _ = self.after(card)
        return self.hands.must_beat(nil, best, led) if nil in self.later else leader == nil
