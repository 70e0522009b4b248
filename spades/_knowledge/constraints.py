"""What one seat can work out about where the cards are."""

from collections.abc import Collection, Sequence

from spades._game.phases.play import lowest_club, spades_must_wait
from spades._game.public import SeenActions
from spades._knowledge.counting import Place, Sharing
from spades._rules import Rules
from spades._rules.bids import spades_told
from spades._rules.deck import SPADES
from spades._values.actions import Action, Bid, Discard, Give, Keep, Play
from spades._values.cards import Card
from spades._values.errors import SpadesError

_ANY_SUIT, _SPADES_ONLY = 0b1111, 1 << SPADES


class Constraints:
    """Follows a round's actions, and notes what each proves. A free bid proves nothing.

    Hands are reckoned as they stand at the first lead, with a card on its way in an exchange
    already at the partner's. An action that contradicts the constraints raises `SpadesError`.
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
        self._led = SPADES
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
        suit, spades = self.rules._suit[card], self.spades[by]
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

    def sharing(self) -> Sharing:
        """Give the ways to place the unknown cards.

        The places are each seat's counted spades and its other cards, and last nobody's cards.
        """
        unseen: tuple[list[Card], ...] = [], [], [], []
        for card, suit in self.rules._suit.items():
            if card not in self.owner:
                unseen[suit].append(card)
        places: list[Place] = []
        for room, suits, spades in zip(self.room, self.suits, self.spades, strict=True):
            places.append((spades or 0, suits & _SPADES_ONLY))
            places.append(
                (room - (spades or 0), suits if spades is None else suits & ~_SPADES_ONLY)
            )
        places.append((len(self.rules.deck) - len(self.owner) - sum(self.room), _ANY_SUIT))
        return Sharing(unseen, places)

    def _draw(self, by: int) -> None:
        if self.rules.players > 2 or self._played or self.room[by] == self.rules.hand_size:
            raise SpadesError("there is no stock to draw from")
        self.room[by] += by != self._known_seat

    def _bid(self, by: int, bid: Bid) -> None:
        if by != self._known_seat and (spades := spades_told(self.rules, bid)) is not None:
            self.spades[by] = spades
            self._check_spades(by, spades)

    def _give(self, by: int, action: Give | None) -> None:
        partner = self.rules._partner(by)
        if not self.rules.exchange:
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
        suit, leading = rules._suit[card], not turn % rules.players
        if leading:
            self._led = suit
        elif suit != self._led:
            self.suits[by] &= ~(1 << self._led)
        if suit == SPADES:
            chose = leading or self._led != SPADES
            if chose and spades_must_wait(rules, turn < rules.players, leading, self._broken):
                self.suits[by] = _SPADES_ONLY
            self._broken = True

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
