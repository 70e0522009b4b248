"""What a seat knows of the cards: which are unseen, what its hand is worth, and who holds what."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from math import comb, inf, prod
from operator import mul, truediv
from typing import NamedTuple

from spades import Card, Rules, State, Suit, View, trick_winner

from . import weights

SPADES = Suit.SPADES
SIDE_SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS)
#: The size of the hands to which the weights were fitted.
FULL_HAND = 13
#: A suit is seldom led more often than this before someone is void in it.
ROUNDS_OF_A_SUIT = 3
#: So many of a side suit's top cards, and of the top spades, are likelier in a hand that bid more.
STRONG_SIDE_CARDS, STRONG_SPADES = 2, 6
#: The relative likelihood that a nil holds a strong card, or one that it could have shed safely.
NIL_LIKELIHOOD = 0.15


# Card counting


class Held(NamedTuple):
    """Where a card in the hand stands in its suit."""

    above: int  # Unseen cards that beat it.
    below: int  # Unseen cards that it beats.
    guards: int  # Lower cards in the same hand.
    length: int  # All of the suit's cards in that hand.

    @property
    def out(self) -> int:
        """The number of unseen cards in the suit."""
        return self.above + self.below

    @property
    def own_above(self) -> int:
        """The number of higher cards in the same hand."""
        return self.length - 1 - self.guards


class Memory:
    """A seat's own cards and those that it has not seen, by suit. Lists run from low to high."""

    def __init__(self, view: View) -> None:
        hand = set(view.hand or ())
        #: The plays of each trick so far, including the one on the table.
        self.tricks = [*(trick.plays for trick in view.tricks), view.trick]
        gone = {card for plays in self.tricks for _, card in plays}.union(view.discarded)
        self.rules = view.rules
        self.suit, self.index, self.by_suit = _deck(view.rules)
        self.mine: dict[Suit, list[Card]] = {}
        self.unseen: dict[Suit, list[Card]] = {}
        #: For any card, how many unseen cards of its suit it beats.
        self.below: dict[Card, int] = {}
        self.held: dict[Card, Held] = {}
        for suit, cards in self.by_suit.items():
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

    def sure_tricks(self) -> int:
        """Count the spades that must win a trick. Each higher spade can beat only one of them."""
        on_table = [self.index[card] for _, card in self.tricks[-1] if self.suit[card] is SPADES]
        beaten = 0
        for card in reversed(self.mine[SPADES]):
            is_topped = bool(on_table) and max(on_table) > self.index[card]
            beaten += self.held[card].above + is_topped > beaten
        return len(self.mine[SPADES]) - beaten


@lru_cache(maxsize=64)
def _deck(rules: Rules) -> tuple[dict[Card, Suit], dict[Card, int], dict[Suit, list[Card]]]:
    """Give each card's suit, its index in deck order, and the cards of each suit."""
    suit = {card: rules.suit_of(card) for card in rules.deck}
    index = {card: index for index, card in enumerate(rules.deck)}
    return suit, index, {each: [c for c in suit if suit[c] is each] for each in Suit}


# Hand evaluation


class HandValue(NamedTuple):
    """What a bid needs to know of a hand."""

    tricks: float
    sure: int
    #: Its `nil_risk`, after it has passed so many cards to its partner.
    risk: Callable[[int], float]


class Seating(NamedTuple):
    """The part of the rules on which a card's value depends. It is a cheap key for a cache."""

    players: int
    opponents: int

    @staticmethod
    def of(rules: Rules) -> "Seating":
        """Read it from the rules."""
        return Seating(rules.players, rules.players - len(rules.teams[0]))

    @property
    def places(self) -> int:
        """The number of places for an unseen card: other hands and, with two players, discards."""
        return max(self.players - 1, 2)

    def holds(self, count: int, among: int) -> float:
        """Give the chance that one other seat has at least `count` of `among` unseen cards."""
        return _binomial_tail(count, among, self.places)

    def higher(self, held: Held) -> int:
        """Estimate the higher cards that are in play, given that two players discard some."""
        return held.above - held.above // 3 if self.players == 2 else held.above


@cache
def _binomial_tail(count: int, among: int, places: int) -> float:
    ways = sum(comb(among, n) * (places - 1) ** (among - n) for n in range(count, among + 1))
    return float(ways / places**among)


def evaluate(cards: Memory) -> HandValue:
    """Evaluate a seat's hand for its bid."""
    sure = cards.sure_tricks()
    masters = [card for card, held in cards.held.items() if not held.above]
    trumps = sum(cards.suit[card] is SPADES for card in masters)
    if trumps > len(cards.unseen[SPADES]):  # It can draw every spade, and then cash its masters.
        sure += len(masters) - trumps
    return HandValue(max(expected_tricks(cards), sure), sure, partial(nil_risk, cards))


def typical_hands(rules: Rules) -> list[tuple[float, HandValue]]:
    """List the kinds of hand that a seat may find if it looks, each after its probability."""

    def kind(strength: float, risk: float) -> HandValue:
        tricks = strength * average_tricks(rules)
        return HandValue(tricks, 0, lambda passed: risk * weights.NIL_PASSED**passed)

    return [(share, kind(strength, risk)) for share, strength, risk in weights.TYPICAL_HANDS]


def average_tricks(rules: Rules) -> float:
    """Give the tricks of an average hand."""
    return rules.hand_size / rules.players


def expected_tricks(cards: Memory) -> float:
    """Add up the tricks from high cards, from long spades, and from ruffs with spare spades."""
    seating = Seating.of(cards.rules)
    high = sum(side_trick(seating, cards.held[c]) for s in SIDE_SUITS for c in cards.mine[s])
    spades = [spade_trick(seating, cards.held[card]) for card in cards.mine[SPADES]]
    ruffs = sum(ruff_chances(seating, len(cards.mine[s]), len(cards.unseen[s])) for s in SIDE_SUITS)
    spare = max(len(spades) - sum(spades), 0)
    ruffed = weights.RUFF * ruffs * spare / (ruffs + spare) if spare else 0
    scale = {2: weights.TWO_PLAYERS, 3: weights.THREE_PLAYERS, 4: 1}[seating.players]
    return max(min(scale * (high + sum(spades) + ruffed), len(cards.held)), cards.sure_tricks())


@cache
def side_trick(seating: Seating, held: Held) -> float:
    """Give the chance that a side card wins: those above it must fall while opponents follow."""
    higher = seating.higher(held)
    guarded = weights.SIDE_GUARDED if held.guards >= higher else weights.SIDE_BARE
    follows = seating.holds(1 + held.own_above + higher, held.out) ** seating.opponents
    return float(weights.SIDE * guarded**higher * follows**weights.SIDE_RUFFED)


@cache
def spade_trick(seating: Seating, held: Held) -> float:
    """Give the chance that a spade wins, by its rank or by outlasting the opponents' spades."""
    higher = seating.higher(held)
    by_rank = (weights.SPADE_GUARDED if held.guards >= higher else weights.SPADE_BARE) ** higher
    outlasts = (1 - seating.holds(held.own_above + 1, held.out)) ** seating.opponents
    return by_rank + (1 - by_rank) * weights.SPADE_LONG * outlasts


@cache
def ruff_chances(seating: Seating, length: int, out: int) -> float:
    """Estimate the early leads of a suit at which the hand is void and the opponents are not."""
    leads = range(length + 1, ROUNDS_OF_A_SUIT + 2)
    return sum(seating.holds(lead, out) ** seating.opponents for lead in leads)


def nil_risk(cards: Memory, passed: int = 0) -> float:
    """Add up a hand's risks to a nil, less the worst cards if it passes some to its partner.

    With an average partner, the chance of making the nil is `exp(-risk)`.
    """
    risks = sorted(card_risks(cards).values(), reverse=True)
    return weights.NIL_BASE * len(risks) / FULL_HAND + sum(risks[passed:])


def card_risks(cards: Memory) -> dict[Card, float]:
    """Give each card's risk to a nil. Short suits lower it, since they allow discards."""
    seating = Seating.of(cards.rules)
    discards = (max(ROUNDS_OF_A_SUIT - len(cards.mine[suit]), 0) for suit in SIDE_SUITS)
    kept = prod(weights.NIL_DISCARD**count for count in discards)
    risks = {
        card: spade_risk(seating, held)
        if cards.suit[card] is SPADES
        else side_risk(seating, held) * kept
        for card, held in cards.held.items()
    }
    return risks | dict.fromkeys(cards.mine[SPADES][::-1][: cards.sure_tricks()], inf)


@cache
def side_risk(seating: Seating, held: Held) -> float:
    """A side card is a risk once its guards are gone, if the opponents can still play under it."""
    ducked = seating.holds(held.guards + 1, held.below) ** weights.NIL_DUCKED
    uncovered = weights.NIL_SIDE_RANK ** seating.higher(held)
    return float(weights.NIL_SIDE * ducked * uncovered * weights.NIL_GUARD**held.guards)


@cache
def spade_risk(seating: Seating, held: Held) -> float:
    """A spade cannot be discarded, so it is a risk if it is high or if it outlasts the others."""
    by_rank = weights.NIL_SPADE * weights.NIL_SPADE_RANK ** seating.higher(held)
    outlasts = (1 - seating.holds(held.guards + 1, held.out)) ** weights.NIL_OUTLASTS
    return float(by_rank + weights.NIL_SPADE_LONG * outlasts)


# Inference from the other seats' bids and play


def gives_hint(table: View | State, seat: int) -> bool:
    """Is a seat's bid only a hint to its partner, who then bids for the team?"""
    rules = table.rules
    if rules.bidding != "team":
        return False
    order = rules.bidders(table.dealer)
    return rules.partner_of(seat) not in order[: order.index(seat)]


def hint_to(table: View | State, seat: int) -> int:
    """Give the partner's hint, which this seat's bid for the team includes, or else 0."""
    partner = table.rules.partner_of(seat) if table.rules.bidding == "team" else None
    hint = table.bids[partner] if partner is not None and gives_hint(table, partner) else None
    return hint.tricks if hint else 0


def promised(view: View, seat: int) -> int | None:
    """Give the tricks that a seat has bid for its own hand, or `None` if it has told nothing."""
    bid = view.bids[seat]
    if bid is None or (bid.blind and bid.tricks):
        return None
    return max(bid.tricks - hint_to(view, seat), 0)


class OtherHands:
    """The probability that each other seat holds each unseen card."""

    def __init__(self, view: View, seat: int, cards: Memory) -> None:
        self._cards, self._sizes = cards, view.hand_sizes
        unseen = [card for suit in cards.unseen.values() for card in suit]
        others = [other for other in range(view.rules.players) if other != seat]
        voids = view.voids
        rows = [_likelihoods(view, other, cards, unseen, voids[other]) for other in others]
        sizes = [self._sizes[other] for other in others]
        if discards := len(unseen) - sum(sizes):
            rows.append([1.0] * len(unseen))
            sizes.append(discards)
        # One step of iterative proportional fitting: a card is in one place, and a hand has a size.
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
        """Give the chance that a seat is void in a suit, and has a spade to ruff it with."""
        return 0.0 if suit is SPADES else self.lacks(seat, suit) * (1 - self.lacks(seat, SPADES))

    def beats(self, seat: int, card: Card, led: Suit) -> float:
        """Give the chance that a seat can beat the card that is winning a trick."""
        suit = self._cards.suit[card]
        higher = 1 - self.lacks(seat, suit, self._cards.below[card])
        return higher + self.ruffs(seat, led) if suit is led else higher * self.lacks(seat, led)

    def must_beat(self, seat: int, card: Card, led: Suit) -> float:
        """Give the chance that a seat's every legal card beats the one that is winning a trick."""
        suit, void = self._cards.suit[card], self.lacks(seat, led)
        only_higher = self.lacks(seat, suit, 0, self._cards.below[card])
        only_spades = prod(self.lacks(seat, side) for side in SIDE_SUITS)
        if suit is not led:
            return only_spades * only_higher
        return only_higher - void + (0 if led is SPADES else only_spades)


def _likelihoods(
    view: View, seat: int, cards: Memory, unseen: list[Card], voids: tuple[Suit, ...]
) -> list[float]:
    """Weigh each unseen card by how well it fits a seat's bid and play."""
    rules, fit = view.rules, dict.fromkeys(unseen, 1.0)
    is_nil = rules.is_nil(view.bids[seat])
    if (promise := promised(view, seat)) is not None:
        strength = NIL_LIKELIHOOD if is_nil else (1 + promise) / (1 + average_tricks(rules))
        for suit, whole_suit in cards.by_suit.items():
            strong = whole_suit[-(STRONG_SPADES if suit is SPADES else STRONG_SIDE_CARDS) :]
            fit.update((card, strength) for card in strong if card in fit)
    for suit in voids:
        fit.update(dict.fromkeys(cards.unseen[suit], 0.0))
    if is_nil and not view.tricks_won[seat]:
        for plays in cards.tricks:
            for turn, (player, card) in enumerate(plays):
                if turn and player == seat and cards.suit[card] is cards.suit[plays[0][1]]:
                    for better in _better_ducks(cards, [each for _, each in plays[:turn]], card):
                        fit[better] *= NIL_LIKELIHOOD
    return [*fit.values()]


def _better_ducks(cards: Memory, before: list[Card], card: Card) -> list[Card]:
    """List the unseen cards that a nil would have played instead: its highest that still lose."""
    suit, best = cards.suit[card], before[trick_winner(cards.rules, before)]
    if cards.suit[best] is not suit:
        return cards.unseen[suit][cards.below[card] :]
    is_over = cards.index[card] > cards.index[best]
    return cards.unseen[suit][0 if is_over else cards.below[card] : cards.below[best]]
