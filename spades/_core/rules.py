"""House rules as data, and the seats, teams and deck that follow from them.

This is section 1 of the rules, and section 8, on the options that do not fit together.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial, wraps
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast, final

from attrs import evolve

from spades._core.actions import PLAYS, Bid, Play
from spades._core.cards import JOKERS, SPADES, SUITS, USUAL_CARDS, Card, Suit, spelled
from spades._core.custom import CustomRule, named_custom_rules
from spades._core.errors import InvalidRulesError, SpadesError, whole, wrong_type
from spades._core.options import OPTIONS, Options, check_names
from spades._core.words import counted, listed, quoted

T = TypeVar("T")

NORTH, EAST, SOUTH, WEST = range(4)

_OPTION_VALUES = attrgetter(*OPTIONS)
_COMPASS = ("North", "East", "South", "West")
_FIRST_REMOVED = tuple(Card(rank + suit) for rank in "23456789TJQKA" for suit in "CHD")


@final
class Rules(Options):
    """The options of a table, given by keyword. With none set, this is the basic game.

    An option that is unknown, out of range or at odds with another raises `InvalidRulesError`,
    which names it. A value of the wrong type raises `TypeError`.

    >>> rules = Rules(players=3, target=300)
    >>> rules.hand_size, rules.teams
    (17, ((0,), (1,), (2,)))
    """

    # These follow from the options, so they are not attrs fields: `attrs.asdict` gives the options
    # alone.
    __slots__ = (
        "_bidders", "_cache", "_index", "_partners", "_plays", "_plays_of_suit", "_strength",
        "_suit", "deck", "hand_size", "teams",
    )  # fmt: skip

    #: Every card in play: clubs, diamonds, hearts, spades, each from weakest to strongest.
    deck: tuple[Card, ...]
    #: The cards in a full hand, and so the tricks in a round.
    hand_size: int
    #: The seats of each team.
    teams: tuple[tuple[int, ...], ...]
    # By seat, its partner; and by dealer, the seats in bidding order.
    _partners: tuple[int | None, ...]
    _bidders: tuple[tuple[int, ...], ...]
    # Each card's index in deck order, and by index the action that plays it.
    _index: Mapping[Card, int]
    _plays: list[Play]
    # For each card, its suit in play as an index into `SUITS`, and the plays of that whole suit.
    _suit: Mapping[Card, int]
    _plays_of_suit: Mapping[Card, frozenset[Play]]
    # For each card led, the strength of every card in that trick.
    _strength: Mapping[Card, Mapping[Card, int]]
    # What `cached_per_rules` keeps.
    _cache: dict[object, Any]

    # Hidden from type checkers, which would use this signature instead of the one that attrs
    # generates.
    if not TYPE_CHECKING:  # pragma: no branch

        def __new__(cls, *_: Any, **options: Any) -> Self:
            """Check the keywords before `__init__` rejects them, to suggest the name that was
            meant.
            """
            check_names(options, OPTIONS)
            return super().__new__(cls)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        deck, in_pairs = _deck(self.players, self.top_trumps, self.removed), has_partners(self)
        suit = {card: SUITS.index(self.suit_of(card)) for card in deck}
        plays = [frozenset(PLAYS[c] for c in deck if suit[c] == each) for each in range(len(SUITS))]
        alone = tuple((seat,) for seat in range(self.players))
        derived = {
            "deck": deck,
            "hand_size": len(deck) // hands_in_deck(self.players),
            "teams": ((NORTH, SOUTH), (EAST, WEST)) if in_pairs else alone,
            "_partners": (SOUTH, WEST, NORTH, EAST) if in_pairs else (None,) * self.players,
            "_bidders": tuple(_bidding_order(self, dealer) for dealer in range(self.players)),
            "_index": {card: index for index, card in enumerate(deck)},
            "_plays": [PLAYS[card] for card in deck],
            "_suit": suit,
            "_plays_of_suit": {card: plays[suit[card]] for card in deck},
            "_strength": _strengths(suit),
            "_cache": {},
        }
        for name, value in derived.items():
            object.__setattr__(self, name, value)
        _check_conflicts(self)

    def team_of(self, seat: int) -> int:
        """Return the team that a seat plays for (rule 1.2). An unknown seat raises `SpadesError`.

        >>> Rules().team_of(SOUTH), Rules(solo=True).team_of(SOUTH)
        (0, 2)
        """
        return check_seat(self, seat) % len(self.teams)

    def partner_of(self, seat: int) -> int | None:
        """Give a seat's partner, or `None` if it plays alone (rule 1.2).

        An unknown seat raises `SpadesError`.

        >>> Rules().partner_of(NORTH), Rules(solo=True).partner_of(NORTH)
        (2, None)
        """
        return self._partners[check_seat(self, seat)]

    def bidders(self, dealer: int) -> tuple[int, ...]:
        """List the seats in bidding order (rule 3.13). An unknown dealer raises `SpadesError`.

        >>> Rules().bidders(dealer=NORTH)
        (1, 2, 3, 0)
        """
        return self._bidders[check_seat(self, dealer, "dealer")]

    def suit_of(self, card: Card) -> Suit:
        """Return a card's suit in play: a top trump is a spade (rule 1.4).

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
        """Is this bid a promise to take no trick? A bid of 0 is, unless `zero_bid="plain"` (rule
        3.2).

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
        seat = check_seat(self, seat)
        return _COMPASS[seat] if self.players == len(_COMPASS) else f"Seat {seat}"

    def team_name(self, team: int) -> str:
        """Name a team by its seats. An unknown team raises `SpadesError`.

        >>> Rules().team_name(0)
        'North-South'
        """
        seats = self.teams[whole("team", team, 0, len(self.teams) - 1)]
        return "-".join(map(self.seat_name, seats))

    def __init_subclass__(cls) -> None:
        raise TypeError("house rules are data: set options of Rules, in place of a subclass")

    def replace(self, **options: Any) -> "Rules":
        """Make the same rules, with these options changed. It raises as `Rules` does.

        >>> Rules(target=300).replace(blind_nil=True)
        Rules(blind_nil=True, target=300)
        """
        return evolve(self, **options)

    def to_dict(self) -> dict[str, Any]:
        """Return every option, ready for JSON: cards are text, and custom rules are their names.

        >>> Rules(top_trumps="BJ LJ").to_dict()["top_trumps"]
        ['BJ', 'LJ']
        """
        options = dict(zip(OPTIONS, _OPTION_VALUES(self), strict=True))
        options["top_trumps"] = [*map(str, self.top_trumps)]
        options["removed"] = None if self.removed is None else [*map(str, self.removed)]
        options["custom"] = [rule.name for rule in self.custom]
        return options

    @classmethod
    def from_dict(
        cls, options: Mapping[str, Any], /, *, custom: Iterable[CustomRule] = ()
    ) -> "Rules":
        """Make rules from outside data, in which any fault is an `InvalidRulesError`.

        The data only names its custom rules, so each must be among `custom`.

        >>> Rules.from_dict({"target": 300})
        Rules(target=300)
        """
        if not isinstance(options, Mapping):
            raise InvalidRulesError(f"rules must map options to values, not {quoted(options)}")
        check_names(options, OPTIONS)
        named = named_custom_rules(options.get("custom", ()), custom)
        try:
            return cls(**{**options, "custom": named})
        except TypeError as error:
            # The message of a wrong type begins with what it is about.
            at_fault = tuple(name for name in options if str(error).startswith(f"{name} "))
            raise InvalidRulesError(str(error), options=at_fault) from None

    def __repr__(self) -> str:
        custom = {"custom": self.custom} if self.custom else {}
        changed = (
            f"{name}={tuple(value) if isinstance(value, list) else value!r}"
            for name, value in (changed_options(self) | custom).items()
        )
        return f"Rules({', '.join(changed)})"

    def __reduce__(self) -> tuple[Callable[..., "Rules"], tuple[dict[str, Any]]]:
        return partial(Rules.from_dict, custom=self.custom), (changed_options(self),)


def changed_options(rules: Rules) -> dict[str, Any]:
    """Return the options that differ from their defaults, as `to_dict` writes them."""
    written = rules.to_dict().items()
    return {name: value for name, value in written if getattr(rules, name) != OPTIONS[name].default}


def cached_per_rules(function: Callable[[Rules], T]) -> Callable[[Rules], T]:
    """Have a function of the options alone run only once for each `Rules`."""

    @wraps(function)
    def cached(rules: Rules) -> T:
        try:
            return rules._cache[function]  # type: ignore[no-any-return]
        except KeyError:
            return cast(T, rules._cache.setdefault(function, function(rules)))

    return cached


@cached_per_rules
def without_narrowing(rules: Rules) -> Rules:
    """Return the same rules, in which no custom rule narrows bids or cards. Custom points stay."""
    if not any(rule.allows_bid or rule.allows_card for rule in rules.custom):
        return rules
    return rules.replace(
        custom=[evolve(r, allows_bid=None, allows_card=None) for r in rules.custom]
    )


def counts_spades(rules: Rules) -> bool:
    """Do bids count the spades in a hand, as in Whiz and Mirror (rule 3.5)?"""
    return rules.bidding in ("whiz", "mirror")


# The seats


def has_partners(rules: Rules) -> bool:
    """Four players form two teams, unless they play solo (rule 1.2)."""
    return rules.players == 4 and not rules.solo


def clockwise_from(rules: Rules, seat: int) -> tuple[int, ...]:
    """List all the seats clockwise, starting with this one. The next number is to the left."""
    return tuple([(seat + step) % rules.players for step in range(rules.players)])


def _bidding_order(rules: Rules, dealer: int) -> tuple[int, ...]:
    """The bidding goes clockwise from the dealer's left or the dealer, or by teams (rule 3.13)."""
    seats = clockwise_from(rules, dealer if rules.bidding_order == "dealer" else dealer + 1)
    return seats[::2] + seats[1::2] if rules.bidding_order == "teams" else seats


@cached_per_rules
def team_bidders(rules: Rules) -> tuple[tuple[tuple[int, ...], ...], ...]:
    """For each dealer and each team, list the team's seats in bidding order."""
    orders = map(rules.bidders, range(rules.players))
    return tuple(tuple(tuple(sorted(t, key=order.index)) for t in rules.teams) for order in orders)


def check_seat(rules: Rules, seat: object, name: str = "seat") -> int:
    """Return a seat as a plain `int`, if it is at this table."""
    if type(seat) is int and 0 <= seat < rules.players:
        return seat
    return whole(name, seat, 0, rules.players - 1)


# The deck


def hands_in_deck(players: int) -> int:
    """Return the deck's size divided by the hand size.

    It is 4 for two players, who discard half the deck (rule 1.5).
    """
    return 3 if players == 3 else 4


def _deck(
    players: int, top_trumps: Sequence[Card], removed: Sequence[Card] | None
) -> tuple[Card, ...]:
    """List the deck in deck order, or refuse it (rules 1.3, 1.5, 1.6 and 8.1)."""
    _check_lists(top_trumps, removed or ())
    cards = [card for card in USUAL_CARDS if card not in top_trumps] + [*reversed(top_trumps)]
    if removed is None:
        spare = [card for card in _FIRST_REMOVED if card not in top_trumps]
        removed = spare[: len(cards) % hands_in_deck(players)]
    deck = tuple(card for card in cards if card not in removed)
    if not deck or len(deck) % hands_in_deck(players):
        raise _bad_deck(
            f"top_trumps and removed leave {counted(len(deck), 'card')}, but players={players} "
            f"needs a multiple of {hands_in_deck(players)}, and at least {hands_in_deck(players)}",
            "top_trumps",
            "removed",
            "players",
        )
    return deck


def _check_lists(top_trumps: Sequence[Card], removed: Sequence[Card]) -> None:
    for option, cards in (("top_trumps", top_trumps), ("removed", removed)):
        for card, times in Counter(cards).items():
            if times > 1:
                raise _bad_deck(f"{option} names {card} twice", option)
    for card in removed:
        if card in top_trumps:
            raise _bad_deck(f"{card} is in both top_trumps and removed", "top_trumps", "removed")
        if card in JOKERS:
            why = f"removed names {card}, but a joker is in the deck only when top_trumps names it"
            raise _bad_deck(why, "removed")


def _bad_deck(why: str, *options: str) -> InvalidRulesError:
    return InvalidRulesError(f"{why} (rule 8.1)", options=options)


def _strengths(suit: Mapping[Card, int]) -> dict[Card, dict[Card, int]]:
    """For each card led, rank the deck: spades, above the suit led, above the rest (rule 5.3)."""
    by_suit = [
        {card: index if suit[card] in (led, SPADES) else -1 for index, card in enumerate(suit)}
        for led in range(len(SUITS))
    ]
    return {card: by_suit[led] for card, led in suit.items()}


def deck_indexes(rules: Rules) -> Mapping[Card, int]:
    """Return each card's index in deck order."""
    return rules._index


def suit_indexes(rules: Rules) -> Mapping[Card, int]:
    """Return each card's suit in play, as an index into `SUITS`."""
    return rules._suit


def strengths(rules: Rules, lead: Card) -> Mapping[Card, int]:
    """Return each card's strength in a trick with this lead: the strongest wins (rule 5.3)."""
    return rules._strength[lead]


def check_cards(
    rules: Rules, name: str, cards: Sequence[Card], *, whole_deck: bool = False
) -> None:
    """Refuse cards that are foreign to the deck, doubled, or missing from a whole deck."""
    counts, deck = Counter(cards), deck_indexes(rules)
    faults = {
        "not in this game": [card for card in counts if card not in deck],
        "doubled": [card for card, count in counts.items() if count > 1],
        "missing": [card for card in deck if card not in counts] if whole_deck else [],
    }
    if found := [f"{fault}: {spelled(wrong)}" for fault, wrong in faults.items() if wrong]:
        raise SpadesError(f"cards in {name} are {'; '.join(found)}")


# Options that do not fit together

# Each fault is the names of the options at odds, separated by spaces, and why they are.
_Faults = Iterator[tuple[str, str]]


def _check_conflicts(rules: Rules) -> None:
    """Refuse options that do not fit together, describing every conflict."""
    found: list[str] = []
    at_fault: list[str] = []
    for number, check in _CHECKS.items():
        for options, why in check(rules):
            settings = (f"{name}={getattr(rules, name)!r}" for name in options.split())
            found.append(f"{listed(settings, 'with')}: {why} (rule {number})")
            at_fault += options.split()
    if found:
        raise InvalidRulesError("; ".join(found), options=tuple(dict.fromkeys(at_fault)))


def _check_partners(rules: Rules) -> _Faults:
    """An exchange and Suicide need partners (rule 8.2)."""
    table = "solo" if rules.solo else "players"
    if rules.exchange and not has_partners(rules):
        yield f"exchange {table}", "an exchange needs partners"
    if rules.bidding == "suicide" and not has_partners(rules):
        yield f"bidding {table}", "Suicide needs partners"
    if rules.exchange and rules.exchange_cards > rules.hand_size:
        yield "exchange exchange_cards", f"the hand size is only {rules.hand_size}"


def _check_nil(rules: Rules) -> _Faults:
    """Options that depend on nil need `zero_bid="nil"` (rule 8.3)."""
    if rules.zero_bid != "nil":
        if rules.blind_nil:
            yield "blind_nil zero_bid", "blind nil needs zero_bid='nil'"
        if rules.bidding in ("suicide", "whiz"):
            yield "bidding zero_bid", "this bidding needs zero_bid='nil'"
        if rules.exchange and rules.exchange_bid != "any":
            yield "exchange exchange_bid zero_bid", "this exchange needs zero_bid='nil'"
    if rules.exchange and rules.exchange_bid == "blind_nil" and not rules.blind_nil:
        yield "exchange exchange_bid blind_nil", "nobody could ever exchange"


def _check_forced_nil(rules: Rules) -> _Faults:
    """Suicide and Mirror decide who bids nil (rule 8.4)."""
    if rules.bidding == "suicide" and rules.double_nil:
        yield "bidding double_nil", "in Suicide exactly one partner bids nil"
    if rules.bidding == "mirror" and rules.blind_nil:
        yield "bidding blind_nil", "in Mirror the hand decides the bid"
    if rules.bidding == "mirror" and rules.zero_bid == "forbidden":
        yield "bidding zero_bid", "a seat with no spade must bid 0"


def _check_counted_spades(rules: Rules) -> _Faults:
    """Nothing may limit or change a bid that counts spades (rule 8.5)."""
    if counts_spades(rules):
        for option in ("min_team_bid", "cap_team_bid", "exchange"):
            if getattr(rules, option):
                yield f"bidding {option}", "here a bid counts the spades that were dealt"
        if has_partners(rules) and rules.zero_bid == "nil" and not rules.double_nil:
            yield "bidding double_nil", "both partners may hold no spade, so allow double_nil"


def _check_table(rules: Rules) -> _Faults:
    """Some options need a dealt hand, or a club (rule 8.6)."""
    if rules.players == 2 and rules.blind_nil:
        yield "players blind_nil", "two players see their cards as they draw them"
    if rules.opening_lead == "lowest_club":
        if rules.players == 2:
            yield "players opening_lead", "the lowest club may be discarded in the draw"
        if rules.suit_of(rules.deck[0]) is not Suit.CLUBS:
            yield "opening_lead", "removed and top_trumps leave no club in the deck"


def _check_some_bid(rules: Rules) -> _Faults:
    """A team must have a legal bid (rule 8.7)."""
    if rules.min_team_bid > rules.hand_size:
        yield "min_team_bid", f"the hand size is only {rules.hand_size}"
    must_bid_two = has_partners(rules) and rules.bidding == "free" and rules.zero_bid == "forbidden"
    if must_bid_two and rules.cap_team_bid and rules.hand_size == 1:
        yield "cap_team_bid zero_bid", "no bids are legal with a hand size of 1"


def _check_ranges(rules: Rules) -> _Faults:
    """The game must be able to end, and each number be in its range (rule 8.8)."""
    if rules.target is None and rules.max_rounds is None:
        yield "target max_rounds", "the game needs one of them to end"
    if rules.target is not None and rules.floor is not None and rules.floor >= rules.target:
        yield "floor target", "the floor must be below the target"
    for name, option in OPTIONS.items():
        value = getattr(rules, name)
        if option.least is not None and value is not None and value < option.least:
            yield name, f"it must be at least {option.least}"


def _check_bidding_options(rules: Rules) -> _Faults:
    """Team bids, blind numbers, `exact_total` and `bidding_order` each fit only some tables and
    kinds of bidding (rule 8.9).
    """
    table = "solo" if rules.solo else "players"
    if rules.bidding == "team" and not has_partners(rules):
        yield f"bidding {table}", "team bids need partners"
    if rules.bidding_order == "teams" and not has_partners(rules):
        yield f"bidding_order {table}", "bidding one team after the other needs partners"
    if rules.bidding == "team" and rules.opening_lead == "high_bidder":
        yield "bidding opening_lead", "a hint would win the lead for nothing"
    if rules.blind_bid is not None:
        if rules.bidding not in ("free", "team"):
            yield "blind_bid bidding", "this bidding leaves no room for a blind number"
        if rules.players == 2:
            yield "blind_bid players", "two players see their cards as they draw them"
        if rules.blind_bid > rules.hand_size:
            yield "blind_bid", f"the hand size is only {rules.hand_size}"
    if counts_spades(rules) and not rules.exact_total:
        yield "exact_total bidding", "here a bid counts the spades that were dealt"


_CHECKS = {
    "8.2": _check_partners,
    "8.3": _check_nil,
    "8.4": _check_forced_nil,
    "8.5": _check_counted_spades,
    "8.6": _check_table,
    "8.7": _check_some_bid,
    "8.8": _check_ranges,
    "8.9": _check_bidding_options,
}

BASIC = Rules()
