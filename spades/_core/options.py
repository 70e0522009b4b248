"""Every option of `Rules`, declared once: its type, default, rule, description and range.

The reference, the comments in a rules file, `explain`, `spades.testing` and the test of the
record's schema all read these declarations. A default never changes.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from types import NoneType
from typing import Any, Literal, NamedTuple, get_args, get_origin

from attrs import field, fields, frozen

from spades._core.cards import ALL_CARDS, Card, Cards, as_cards, as_hand
from spades._core.custom import CustomRule, as_custom_rules
from spades._core.errors import (
    InvalidRulesError,
    SpadesError,
    UnknownOptionError,
    flag,
    whole,
    wrong_type,
)
from spades._core.immutable import Immutable
from spades._core.words import listed, unknown


class Option(NamedTuple):
    """One option of `Rules`, as it is declared."""

    name: str
    type: Any
    default: Any
    #: The number of the rule that it belongs to.
    rule: str
    #: What it does, for the reference and for comments in a rules file.
    description: str
    #: The least that a number may be (rule 8.8).
    least: int | None = None
    #: The lowest and highest numbers that tables are likely to use, which `spades.testing` draws.
    usual: tuple[int, int] | None = None
    #: What `explain` says when it is not at its default, if one sentence will do: `{}` is the
    #: value. It is `None` for options whose wording is in `_show/explanation.py`.
    sentence: str | None = None

    @property
    def choices(self) -> tuple[Any, ...]:
        """The values that it takes, if it takes one of a few."""
        return get_args(self.type) if get_origin(self.type) is Literal else ()

    @property
    def takes_none(self) -> bool:
        """Whether `None` switches it off."""
        return NoneType in get_args(self.type)

    def checked(self, value: object) -> object:
        """Return a value in its plain form, if it is of this option's type."""
        try:
            if self.type is bool:
                return flag(self.name, value)
            if self.choices:
                return self._chosen(value)
            if self.name == "players":
                return whole(self.name, value, 2, 4)
            if self.type is int or (self.type == int | None and value is not None):
                return whole(self.name, value)
        except SpadesError as error:
            raise InvalidRulesError(str(error), options=(self.name,)) from None
        return value

    def _chosen(self, value: object) -> object:
        if not isinstance(value, str):
            raise wrong_type(self.name, listed(map(repr, self.choices)), value)
        if value not in self.choices:
            raise SpadesError(unknown(self.name, value, self.choices))
        return self.choices[self.choices.index(value)]


def option(default: Any, rule: str, description: str, **more: Any) -> Any:
    """Declare an option. `more` may give its `least`, `usual` and `sentence`."""
    return field(default=default, metadata={"rule": rule, "description": description, **more})


def check_names(names: Iterable[object], known: Collection[str]) -> None:
    """Refuse the first name that is not an option, and suggest the one that was meant."""
    for name in names:
        if name not in known:
            raise UnknownOptionError(unknown("option", name, known), options=(str(name),))


def _ranked_cards(cards: Cards) -> tuple[Card, ...]:
    """Convert `top_trumps`, whose order is their rank."""
    with _reading("top_trumps"):
        return as_cards("top_trumps", cards)


def _removed_cards(cards: Cards | None) -> tuple[Card, ...] | None:
    """Convert `removed`, sorted so that equal decks make equal rules."""
    if cards is None:
        return None
    with _reading("removed"):
        return tuple(sorted(as_hand("removed", cards), key=ALL_CARDS.index))


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """Name the option in any fault with one of its cards."""
    try:
        yield
    except SpadesError as error:
        raise InvalidRulesError(f"{name}: {error}", options=(name,)) from None


_POINTS = {"least": 0, "usual": (0, 300)}


@frozen(kw_only=True, repr=False, cache_hash=True)
class Options(Immutable):
    """The options, each checked for its type. `Rules` checks ranges and conflicts."""

    # 1. Table and deck
    players: int = option(4, "1.1", "How many play: 4, 3 or 2.")
    solo: bool = option(False, "1.2", "Whether four players each play alone, with no partners.")
    top_trumps: tuple[Card, ...] = field(
        default=(),
        converter=_ranked_cards,
        metadata={
            "rule": "1.4",
            "description": "Cards that count as spades and beat all others, highest first, as in "
            '["BJ", "LJ", "2S"]. BJ and LJ are the big and little jokers.',
        },
    )
    removed: tuple[Card, ...] | None = field(
        default=None,
        converter=_removed_cards,
        metadata={
            "rule": "1.5",
            "description": 'Cards taken out of the deck, as in ["2C", "2D"]. With None, the '
            "fewest low cards go that make the deal come out even.",
        },
    )

    # 3. Bidding
    bidding: Literal["free", "suicide", "whiz", "mirror", "team"] = option(
        "free",
        "3.5",
        "What a seat may bid. In Suicide exactly one partner bids nil; in Whiz a seat bids nil "
        "or its number of spades; in Mirror, its number of spades. With team bids, the first "
        "partner only hints, and the second bids the whole contract.",
    )
    bidding_order: Literal["left", "dealer", "teams"] = option(
        "left",
        "3.13",
        "Who bids when: clockwise from the dealer's left, clockwise from the dealer, or one team "
        "and then the other, with the dealer last.",
    )
    zero_bid: Literal["nil", "plain", "forbidden"] = option(
        "nil", "3.2", "What a bid of 0 is: a promise to take no trick, an ordinary bid, or illegal."
    )
    double_nil: bool = option(False, "3.3", "Whether partners may both bid nil.")
    blind_nil: bool = option(False, "3.8", "Whether a seat may bid nil before it sees its hand.")
    blind_nil_deficit: int | None = option(
        None, "3.8", "How far behind a team must be to bid blind nil, or None.", **_POINTS
    )
    blind_bid: int | None = option(
        None,
        "3.11",
        "The fewest tricks that a team may bid before it sees its cards, for double points, or "
        "None for no such bid.",
        least=1,
        usual=(1, 7),
    )
    blind_bid_deficit: int | None = option(
        100, "3.11", "How far behind a team must be to bid a blind number, or None.", **_POINTS
    )
    min_team_bid: int = option(
        0,
        "3.4",
        "The least contract that a team may bid.",
        least=0,
        usual=(0, 6),
        sentence="A contract must be at least {}.",
    )
    cap_team_bid: bool = option(
        False,
        "3.4",
        "Whether a team's contract may be no more than the tricks in a round.",
        sentence="A contract may be no more than the tricks in a round.",
    )
    exact_total: bool = option(
        True,
        "3.12",
        "Whether the last bid may make all the contracts add up to the tricks in a round.",
        sentence="The last bid may not make all the contracts add up to the tricks in a round, "
        "unless it is blind or there is no other.",
    )
    first_round_bids_itself: bool = option(
        False,
        "3.9",
        "Whether round 1 has no bids, and scores 10 points a trick.",
        sentence="Round 1 has no bids, and scores 10 points a trick.",
    )

    # 4. The exchange
    exchange: bool = option(False, "4.1", "Whether partners may swap cards after the bidding.")
    exchange_deficit: int | None = option(
        100, "4.1", "How far behind a team must be to swap, or None.", **_POINTS
    )
    exchange_bid: Literal["any", "nil", "blind_nil"] = option(
        "any", "4.1", 'What a seat must have bid to ask for a swap; "nil" includes blind nil.'
    )
    exchange_cards: int = option(
        2, "4.3", "How many cards go each way in a swap.", least=1, usual=(1, 4)
    )

    # 5. Play
    opening_lead: Literal["right", "left", "high_bidder", "lowest_club"] = option(
        "right", "5.1", "Who leads the first trick; right and left are the dealer's."
    )
    must_break_spades: bool = option(
        False, "5.4", "Whether spades may be led only after one has been played."
    )
    spades_on_first_trick: bool = option(
        True,
        "5.5",
        "Whether a seat with a choice may play a spade to the first trick.",
        sentence="No spade may go on the first trick from a player who has another legal card.",
    )

    # 6. Scoring
    nil_bonus: int = option(100, "6.1", "The points that a nil wins or loses.", **_POINTS)
    blind_nil_bonus: int = option(
        200, "6.1", "The points that a blind nil wins or loses.", **_POINTS
    )
    failed_nil_tricks: Literal["help", "bags", "ignored"] = option(
        "help",
        "6.3",
        "Whether a nil bidder's tricks count toward the contract, are only bags, or count for "
        "nothing.",
    )
    set_penalty: Literal["bid", "shortfall", "none"] = option(
        "bid", "6.4", "What a failed contract loses: 10 a trick bid, 10 a trick short, or nothing."
    )
    blind_set_doubled: bool = option(
        True, "6.9", "Whether a blind number that fails also loses double."
    )
    overtrick_points: int = option(
        1, "6.5", "The points for each bag, which is a trick beyond the contract.", usual=(-10, 10)
    )
    bag_limit: int | None = option(
        10,
        "6.6",
        "How many bags bring the penalty, or None for no penalty.",
        least=1,
        usual=(1, 12),
    )
    bag_penalty: int = option(100, "6.6", "The points lost at that limit.", **_POINTS)
    bags_reset: bool = option(
        False, "6.11", "Whether the bags return to 0 at the limit, with none carried over."
    )
    ten_bid_bonus: int = option(
        0,
        "6.7",
        "Extra points for making a contract of 10 or more.",
        sentence="Making a contract of 10 or more wins {} more.",
        **_POINTS,
    )
    ten_bid_penalty: int = option(
        0,
        "6.10",
        "Extra points lost for failing a contract of 10 or more.",
        sentence="Failing a contract of 10 or more loses {} more.",
        **_POINTS,
    )
    boston_bonus: int = option(
        0,
        "6.7",
        "Extra points for taking every trick, which is called a Boston.",
        sentence="Taking every trick wins {} more.",
        **_POINTS,
    )
    boston_bid_stake: int = option(
        0,
        "6.10",
        "Extra points won or lost on a contract of every trick.",
        sentence="A contract of every trick wins {0} more if made, and loses {0} more if not.",
        **_POINTS,
    )

    # 7. The end
    target: int | None = option(
        500, "7.1", "The high score that ends the game, or None.", usual=(0, 500)
    )
    floor: int | None = option(
        -200, "7.1", "The low score that ends the game, or None.", usual=(-300, 0)
    )
    must_exceed: bool = option(
        True, "7.1", "Whether a score must pass the target or the floor, not only reach it."
    )
    max_rounds: int | None = option(
        None, "7.1", "The number of rounds that ends the game, or None.", least=1, usual=(1, 5)
    )
    boston_wins: Literal["never", "bid", "always"] = option(
        "never",
        "7.3",
        "Whether taking every trick wins the game at once: never, only if it was bid, or always.",
    )
    set_limit: int | None = option(
        None,
        "7.4",
        "How many failed contracts put a team out of the game, or None.",
        least=1,
        usual=(1, 3),
    )
    set_streak_limit: int | None = option(
        None,
        "7.4",
        "How many failed contracts in a row put a team out of the game, or None.",
        least=1,
        usual=(1, 3),
    )

    # 10. Custom rules
    custom: tuple[CustomRule, ...] = field(
        default=(),
        converter=as_custom_rules,
        metadata={
            "rule": "10.1",
            "description": "The table's own rules, in order. A file holds only their names.",
        },
    )

    def __attrs_post_init__(self) -> None:
        for name, declared in OPTIONS.items():
            object.__setattr__(self, name, declared.checked(getattr(self, name)))


#: Each option's declaration, by name, in the order above.
OPTIONS = {
    each.name: Option(each.name, each.type, each.default, **each.metadata)
    for each in fields(Options)
}
