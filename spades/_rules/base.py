"""The seats, the teams and the deck that follow from the options (section 1 of the rules)."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence

from spades._rules import deck
from spades._rules.options import Options
from spades._values.actions import PLAYS, Bid, Play
from spades._values.cards import Card, Suit, spelled
from spades._values.checks import whole, wrong_type
from spades._values.errors import SpadesError

NORTH, EAST, SOUTH, WEST = range(4)

_COMPASS = ("North", "East", "South", "West")
_SUITS = tuple(Suit)


class BaseRules(Options):
    """The part of `Rules` that the rules of bidding and the conflicts can ask about."""

    # These follow from the options, so they are no fields: `attrs.asdict` gives the options alone.
    __slots__ = (
        "_bidders", "_clockwise", "_has_partners", "_place", "_plays", "_spades_can_wait",
        "_strength", "_suit", "_suit_starts", "deck", "hand_size", "teams",
    )  # fmt: skip

    #: Every card in play: clubs, diamonds, hearts, spades, each from weakest to strongest.
    deck: tuple[Card, ...]
    #: The cards in a full hand, and so the tricks in a round.
    hand_size: int
    #: The seats of each team.
    teams: tuple[tuple[int, ...], ...]

    _has_partners: bool
    # Whether rule 5.4 or 5.5 is played at all.
    _spades_can_wait: bool
    # For each seat, the seats from its left round to itself.
    _clockwise: tuple[tuple[int, ...], ...]
    # For each dealer, the seats of each team in bidding order.
    _bidders: tuple[tuple[tuple[int, ...], ...], ...]
    # For each card, the place of its suit in `Suit`, and its own place in the deck order.
    _suit: Mapping[Card, int]
    _place: Mapping[Card, int]
    # The actions that play the deck's cards, and the places at which the last three suits start.
    _plays: tuple[Play, ...]
    _suit_starts: tuple[int, ...]
    # For each card led, the strength of every card in that trick.
    _strength: Mapping[Card, Mapping[Card, int]]

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        cards = deck.build(self.players, self.top_trumps, self.removed)
        suits = {card: _SUITS.index(self.suit_of(card)) for card in cards}
        seats, has_partners = tuple(range(self.players)), self.players == 4 and not self.solo
        teams = ((NORTH, SOUTH), (EAST, WEST)) if has_partners else tuple(zip(seats))
        clockwise = tuple(seats[seat + 1 :] + seats[: seat + 1] for seat in seats)
        self._derive(
            deck=cards,
            hand_size=len(cards) // deck.shares(self.players),
            teams=teams,
            _has_partners=has_partners,
            _spades_can_wait=self.must_break_spades or not self.spades_on_first_trick,
            _clockwise=clockwise,
            _bidders=tuple(
                tuple(tuple(sorted(team, key=order.index)) for team in teams) for order in clockwise
            ),
            _suit=suits,
            _place={card: place for place, card in enumerate(cards)},
            _plays=tuple(PLAYS[card] for card in cards),
            _suit_starts=tuple(bisect_left([*suits.values()], suit) for suit in (1, 2, 3)),
            _strength=deck.strengths(suits),
        )

    def team_of(self, seat: int) -> int:
        """Give the team that a seat plays for (rule 1.2). An unknown seat raises `SpadesError`.

        >>> Rules().team_of(SOUTH), Rules(solo=True).team_of(SOUTH)
        (0, 2)
        """
        return self._seat(seat) % len(self.teams)

    def partner_of(self, seat: int) -> int | None:
        """Give a seat's partner, or `None` if it plays alone (rule 1.2).

        An unknown seat raises `SpadesError`.

        >>> Rules().partner_of(NORTH), Rules(solo=True).partner_of(NORTH)
        (2, None)
        """
        seat = self._seat(seat)
        return self._partner(seat) if self._has_partners else None

    def bidders(self, dealer: int) -> tuple[int, ...]:
        """List the seats in bidding order (rule 3.1). An unknown dealer raises `SpadesError`.

        >>> Rules().bidders(dealer=NORTH)
        (1, 2, 3, 0)
        """
        return self._clockwise[self._seat(dealer, "dealer")]

    def suit_of(self, card: Card) -> Suit:
        """Give a card's suit in play: a top trump is a spade (rule 1.4).

        A joker that is not in the deck raises `SpadesError`.

        >>> Rules(top_trumps="2D").suit_of(Card("2D"))
        Suit.SPADES
        """
        card = Card(card) if type(card) is not Card else card
        if card in self.top_trumps:
            return Suit.SPADES
        if card.suit is None:
            raise SpadesError(f"{card} is not in this deck: top_trumps does not name it")
        return card.suit

    def is_nil(self, bid: Bid | None) -> bool:
        """Is this bid a promise to take no trick? A 0 is, but for `zero_bid="plain"` (rule 3.2).

        >>> Rules().is_nil(Bid(0)), Rules(zero_bid="plain").is_nil(Bid(0))
        (True, False)
        """
        if bid is not None and type(bid) is not Bid:
            raise wrong_type("bid", "a Bid or None", bid)
        return bid is not None and bid.tricks == 0 and self.zero_bid == "nil"

    def seat_name(self, seat: int) -> str:
        """Name a seat as messages do (rule 1.1). An unknown seat raises `SpadesError`.

        >>> Rules().seat_name(0), Rules(players=3).seat_name(0)
        ('North', 'Seat 0')
        """
        seat = self._seat(seat)
        return _COMPASS[seat] if self.players == len(_COMPASS) else f"Seat {seat}"

    def team_name(self, team: int) -> str:
        """Name a team by its seats. An unknown team raises `SpadesError`.

        >>> Rules().team_name(0)
        'North-South'
        """
        seats = self.teams[whole("team", team, 0, len(self.teams) - 1)]
        return "-".join(map(self.seat_name, seats))

    def _derive(self, **values: object) -> None:
        """Store what follows from the options, while the rules are being made."""
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def _seat(self, seat: object, name: str = "seat") -> int:
        return whole(name, seat, 0, self.players - 1)

    def _left(self, seat: int) -> int:
        return (seat + 1) % self.players

    def _partner(self, seat: int) -> int:
        """Give the seat opposite, at a table with partners."""
        return (seat + 2) % 4

    def _check_cards(self, name: str, cards: Sequence[Card], *, whole_deck: bool = False) -> None:
        """Refuse cards that are foreign to the deck, doubled, or missing from a whole deck."""
        distinct = set(cards)
        enough = len(self.deck) if whole_deck else 0
        if enough <= len(cards) == len(distinct) and distinct <= self._place.keys():
            return
        counts = Counter(cards)
        faults = {
            "not in this game": [card for card in counts if card not in self._place],
            "doubled": [card for card in counts if counts[card] > 1],
            "missing": [card for card in self.deck if whole_deck and card not in counts],
        }
        found = (f"{fault}: {spelled(wrong)}" for fault, wrong in faults.items() if wrong)
        raise SpadesError(f"cards in {name} are {'; '.join(found)}")
