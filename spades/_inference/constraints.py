"""What one seat can work out about where the cards are."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import permutations, product
from typing import NamedTuple

from spades._core.actions import PLAYS, Action, Bid, Discard, Give, Keep, Play
from spades._core.bidding import spades_bid
from spades._core.cards import SPADES, Card
from spades._core.errors import SpadesError
from spades._core.legality import Reason
from spades._core.play import CARD_RULES, lowest_club
from spades._core.results import Plays, Trick
from spades._core.rules import Rules, cached_per_rules, suit_indexes
from spades._core.state import Phase, PublicState, SeenActions
from spades._inference.counting import Deals, Place

# A set of suits is a bit mask, with a bit for each index in `SUITS`.
_ANY_SUIT, _SPADES_ONLY = 0b1111, 1 << SPADES


class _Table(NamedTuple):
    rules: Rules
    trick: Plays
    tricks: tuple[Trick, ...]
    spades_broken: bool


@cached_per_rules
def suits_ruled_out(rules: Rules) -> Mapping[tuple[int | None, bool, bool, int], int]:
    """Ask the rules of play what a card proves: the suits that the seat cannot hold, since it would
    have had to play one instead.

    The key is the suit led (`None` for a lead), whether it is the first trick, whether spades
    are broken, and the card's own suit. Rule 5.1 is about one card, so it is left to callers.
    One card stands for each suit, so a built-in rule that looks at ranks would need more here.
    """
    sample = {suit: card for card, suit in suit_indexes(rules).items()}
    found: dict[tuple[int | None, bool, bool, int], int] = defaultdict(int)
    for led, is_first, broken in product((None, *sample), (False, True), (False, True)):
        trick = () if led is None else ((0, sample[led]),)
        table = _Table(rules, trick, () if is_first else (Trick((), 0),), broken)
        for suit, other in permutations(sample, 2):
            play = PLAYS[sample[suit]]
            objection = CARD_RULES.objections(table, [play, PLAYS[sample[other]]]).get(play)
            if objection and objection.reason is not Reason.MUST_LEAD_LOWEST_CLUB:
                found[led, is_first, broken, suit] |= 1 << other
    return dict(found)


class Constraints:
    """Follows a round's actions, and notes what each proves. A free bid proves nothing.

    The constraints describe the hands as at the first lead. A card passed in an unfinished exchange
    already counts as the partner's. An action that contradicts the constraints raises
    `SpadesError`.
    """

    def __init__(
        self, rules: Rules, seat: int | None, dealt: Collection[Card], aside: Collection[Card]
    ) -> None:
        """Start from the cards dealt to the seat, if it knows them, and any it saw put aside."""
        self.rules, self.seat = rules, seat
        # Whose each known card is: `None` for nobody's.
        self.owner: dict[Card, int | None] = dict.fromkeys(aside) | dict.fromkeys(dealt, seat)
        # For each seat's unknown cards: how many, of which suits, and how many are spades.
        self.room = [0 if rules.players == 2 else rules.hand_size] * rules.players
        self.suits = [_ANY_SUIT] * rules.players
        self.spades: list[int | None] = [None] * rules.players
        self._known_seat = seat if dealt else None
        if self._known_seat is not None:
            self.room[self._known_seat] = 0
        self._played: set[Card] = set()
        self._led: int | None = None
        self._suit, self._ruled_out = suit_indexes(rules), suits_ruled_out(rules)
        self._broken = False

    def learn(self, actions: SeenActions) -> None:
        """Take in the next actions."""
        for by, action in actions:
            if type(action) is Play:
                self._play(by, action.card)
            elif isinstance(action, Bid):
                self._bid(by, action)
            elif action is None or isinstance(action, Give):
                self._give(by, action)
            elif isinstance(action, Keep | Discard):
                self._draw(by)

    def holds(self, by: int, card: Card) -> None:
        """Note that a card is a seat's."""
        if card in self.owner:
            if self.owner[card] != by:
                raise SpadesError(
                    f"{card} cannot be {self.rules.seat_name(by)}'s: {self._why(card)}"
                )
            return
        suit, spades = self._suit[card], self.spades[by]
        if not self.room[by]:
            raise SpadesError(f"{self.rules.seat_name(by)} does not hold {card}")
        if not self.suits[by] >> suit & 1:
            name, word = self.rules.seat_name(by), self.rules.suit_of(card)
            raise SpadesError(f"{name}'s earlier cards show that it has no {word} left")
        self.owner[card] = by
        self.room[by] -= 1
        if spades is not None:
            self.spades[by] = spades = spades - (suit == SPADES)
            self._check_spades(by, spades)

    def deals(self) -> Deals:
        """Return all the ways to place the unknown cards.

        Each seat has two places, one for the spades that its bid revealed and one for its other
        cards. A last place takes the cards that nobody holds.
        """
        unseen: tuple[list[Card], ...] = [], [], [], []
        for card, suit in self._suit.items():
            if card not in self.owner:
                unseen[suit].append(card)
        places: list[Place] = []
        for room, suits, spades in zip(self.room, self.suits, self.spades, strict=True):
            places.append((spades or 0, suits & _SPADES_ONLY))
            places.append(
                (room - (spades or 0), suits if spades is None else suits & ~_SPADES_ONLY)
            )
        places.append((len(self.rules.deck) - len(self.owner) - sum(self.room), _ANY_SUIT))
        return Deals(unseen, places)

    def _draw(self, by: int) -> None:
        if self.rules.players > 2 or self._played or self.room[by] == self.rules.hand_size:
            raise SpadesError("there is no stock to draw from")
        self.room[by] += by != self._known_seat

    def _bid(self, by: int, bid: Bid) -> None:
        if by != self._known_seat and (spades := spades_bid(self.rules, bid)) is not None:
            self.spades[by] = spades
            self._check_spades(by, spades)

    def _give(self, by: int, action: Give | None) -> None:
        partner = self.rules.partner_of(by)
        if partner is None or not self.rules.exchange:
            raise SpadesError("this table has no exchange")
        if (action is None) == (self.seat in (by, partner)):
            raise SpadesError("a given card is seen by both partners and by nobody else (rule 4.4)")
        if action:
            self.holds(by, action.card)
            self.owner[action.card] = partner
        elif self.room[by]:
            self.room[by] -= 1
            self.room[partner] += 1
        else:
            raise SpadesError(f"{self.rules.seat_name(by)} has no card to give")

    def _play(self, by: int, card: Card) -> None:
        """A card shows that the seat held none that it had to play instead (rules 5.1 to 5.5)."""
        rules, turn = self.rules, len(self._played)
        if card in self._played:
            raise SpadesError(f"{card} has already been played")
        if not turn and rules.opening_lead == "lowest_club" and card is not lowest_club(rules):
            raise SpadesError(f"the first lead must be {lowest_club(rules)} (rule 5.1)")
        self.holds(by, card)
        self._played.add(card)
        suit, is_first = self._suit[card], turn < rules.players
        led = self._led if turn % rules.players else None
        self.suits[by] &= ~self._ruled_out.get((led, is_first, self._broken, suit), 0)
        self._led, self._broken = suit if led is None else led, self._broken or suit == SPADES

    def _check_spades(self, by: int, spades: int) -> None:
        if not 0 <= spades <= self.room[by]:
            name = self.rules.seat_name(by)
            raise SpadesError(f"{name} cannot hold the number of spades that it bid (rule 3.5)")

    def _why(self, card: Card) -> str:
        owner = self.owner[card]
        return "it was discarded" if owner is None else f"it is {self.rules.seat_name(owner)}'s"


def dealt_to(
    seat: int | None, hand: Sequence[Card] | None, actions: Sequence[tuple[int, Action | None]]
) -> set[Card]:
    """Work back from a seat's hand to the cards that it was dealt; none, if the hand is hidden."""
    if hand is None:
        return set()
    cards = set(hand)
    for by, action in reversed(actions):
        if by == seat and isinstance(action, Play | Give):
            cards.add(action.card)
        elif type(action) is Give:
            cards.discard(action.card)
    return cards


def awaits_lowest_club(table: PublicState) -> bool:
    """Is the seat to act known to hold the lowest club, since it must lead that now (rule 5.1)?"""
    is_first_lead = table.phase is Phase.PLAY and not (table.trick or table.tricks)
    return is_first_lead and table.rules.opening_lead == "lowest_club"
