"""Where the unseen cards are likely to be, going by the voids, the bids and the nils' play."""

from math import prod
from operator import mul, truediv

from spades import Card, Suit, View, trick_winner

from .memory import SIDE_SUITS, SPADES, Memory
from .seats import promised, usual_tricks

#: A side suit's best cards, and the spades' best, are likelier in a hand that bid more.
STRONG_SIDE_CARDS, STRONG_SPADES = 2, 6
#: How likely a nil is to hold a strong card, or one that it could have played safely and did not.
UNLIKE_A_NIL = 0.15


class OtherHands:
    """For each other seat, its chance of holding each unseen card."""

    def __init__(self, view: View, seat: int, cards: Memory) -> None:
        self._cards, self._sizes = cards, view.hand_sizes
        unseen = [card for suit in cards.unseen.values() for card in suit]
        others = [other for other in range(view.rules.players) if other != seat]
        rows = [[*_likelihoods(view, other, cards, unseen).values()] for other in others]
        sizes = [self._sizes[other] for other in others]
        if discards := len(unseen) - sum(sizes):
            rows.append([1.0] * len(unseen))
            sizes.append(discards)
        # Each card is in one place, and each hand has its size. Scale the rows to meet both.
        columns = [*zip(*rows, strict=True)]
        totals = [sum(map(mul, column, sizes)) or 1 for column in columns]
        scales = [
            n / (sum(map(truediv, row, totals)) or 1) for row, n in zip(rows, sizes, strict=True)
        ]
        totals = [sum(map(mul, column, scales)) or 1 for column in columns]
        #: By seat and card.
        self.holds = {
            other: {
                c: fit * scale / total for c, fit, total in zip(unseen, row, totals, strict=True)
            }
            for other, row, scale in zip(others, rows, scales, strict=False)
        }
        self._lacks: dict[tuple[int, Suit, int, int | None], float] = {}

    def lacks(self, seat: int, suit: Suit, start: int = 0, stop: int | None = None) -> float:
        """Give the chance that a seat has none of a suit's unseen cards, or of a slice of them."""
        key = seat, suit, start, stop
        if key not in self._lacks:
            holds, size = self.holds[seat], self._sizes[seat]
            chance, room = 1.0, float(size)
            for card in self._cards.unseen[suit][start:stop]:
                # Each card that the hand lacks makes the next likelier to be in it.
                chance *= max(1 - holds[card] * size / room, 0) if room > 0 else size == 0
                room -= holds[card]
            self._lacks[key] = chance
        return self._lacks[key]

    def ruffs(self, seat: int, suit: Suit) -> float:
        """Give the chance that a seat is out of a suit, and has a spade for it."""
        return 0.0 if suit is SPADES else self.lacks(seat, suit) * (1 - self.lacks(seat, SPADES))

    def beats(self, seat: int, card: Card, led: Suit) -> float:
        """Give the chance that a seat can beat the card that is winning a trick."""
        suit = self._cards.suit[card]
        higher = 1 - self.lacks(seat, suit, self._cards.below[card])
        return higher + self.ruffs(seat, led) if suit is led else higher * self.lacks(seat, led)

    def must_beat(self, seat: int, card: Card, led: Suit) -> float:
        """Give the chance that all that a seat may play beats the card that is winning a trick."""
        suit, void = self._cards.suit[card], self.lacks(seat, led)
        only_higher = self.lacks(seat, suit, 0, self._cards.below[card])
        only_spades = prod(self.lacks(seat, side) for side in SIDE_SUITS)
        if suit is not led:
            return only_spades * only_higher
        return only_higher - void + (0 if led is SPADES else only_spades)


def _likelihoods(view: View, seat: int, cards: Memory, unseen: list[Card]) -> dict[Card, float]:
    """Weigh each unseen card by how well it fits what a seat has done."""
    rules, fit = view.rules, dict.fromkeys(unseen, 1.0)
    is_nil = rules.is_nil(view.bids[seat])
    if (promise := promised(view, seat)) is not None:
        strength = UNLIKE_A_NIL if is_nil else (1 + promise) / (1 + usual_tricks(rules))
        for suit in cards.unseen:
            strong = cards.best(suit, STRONG_SPADES if suit is SPADES else STRONG_SIDE_CARDS)
            fit.update((card, strength) for card in strong if card in fit)
    for plays in cards.tricks:
        for turn, (player, card) in enumerate(plays):
            if player != seat or not turn:
                continue
            if cards.suit[card] is not (led := cards.suit[plays[0][1]]):
                fit.update(dict.fromkeys(cards.unseen[led], 0.0))
            elif is_nil and not view.tricks_won[seat]:
                for skipped in _passed_over(cards, [each for _, each in plays[:turn]], card):
                    fit[skipped] *= UNLIKE_A_NIL
    return fit


def _passed_over(cards: Memory, before: list[Card], card: Card) -> list[Card]:
    """List the unseen cards that a nil would rather have followed with: the higher losers."""
    suit, best = cards.suit[card], before[trick_winner(cards.rules, before)]
    if cards.suit[best] is not suit:
        return cards.unseen[suit][cards.below[card] :]
    is_over = cards.place[card] > cards.place[best]
    return cards.unseen[suit][0 if is_over else cards.below[card] : cards.below[best]]
