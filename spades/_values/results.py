"""What stays on record: finished tricks and rounds, and the scores."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from attrs import field, frozen

from spades._values.actions import Bid
from spades._values.cards import Card
from spades._values.checks import integer, whole
from spades._values.extensible import ADDED, Extensible

Plays: TypeAlias = tuple[tuple[int, Card], ...]
Ending: TypeAlias = Literal["target", "floor", "rounds", "boston", "sets"]


def _points(points: int) -> int:
    return integer("points", points)


def _bags(bags: int) -> int:
    return whole("bags", bags, 0)


def _sets(sets: int) -> int:
    return whole("a count of sets", sets, 0)


def _plays(plays: Iterable[tuple[int, Card]]) -> Plays:
    return tuple((seat, card) for seat, card in plays)


@frozen(repr=False, getstate_setstate=False)
class Score(Extensible):
    """A team's standing. A count below 0 raises `SpadesError`.

    >>> Score(337, 7), Score(120, 0, sets=2)
    (Score(points=337, bags=7), Score(points=120, bags=0, sets=2))
    """

    #: Its points.
    points: int = field(converter=_points)
    #: The bags that it carries (rule 6.6).
    bags: int = field(converter=_bags)
    #: The times that it has been set, under `set_limit` (rule 6.12).
    sets: int = field(default=0, converter=_sets, metadata=ADDED)
    #: The times that it has been set since it last made a contract, under `set_streak_limit`.
    set_streak: int = field(default=0, converter=_sets, metadata=ADDED)


@frozen(weakref_slot=False)
class Trick:
    """A finished trick."""

    #: Its `(seat, card)` pairs, from the lead on.
    plays: Plays = field(converter=_plays)
    #: The seat that won it.
    winner: int


@frozen(repr=False, getstate_setstate=False)
class ScoreItems(Extensible):
    """What one team won or lost in a round, item by item, in signed points.

    >>> ScoreItems(contract=70, nil=-100, overtricks=2).total
    -28
    """

    #: For making or failing the contract (rules 6.4, 6.8 and 6.9).
    contract: int = 0
    #: For its nils (rule 6.1).
    nil: int = 0
    #: For its new bags (rule 6.5).
    overtricks: int = 0
    #: For reaching the bag limit (rule 6.6).
    bag_penalty: int = 0
    #: For a ten bid or a Boston (rules 6.7 and 6.10).
    bonus: int = 0
    #: What was added on paper, such as a penalty for a misdeal (rule 6.13).
    adjustment: int = field(default=0, metadata=ADDED)

    @property
    def total(self) -> int:
        """The change in the team's points."""
        played = self.contract + self.nil + self.overtricks + self.bag_penalty + self.bonus
        return played + self.adjustment


@frozen(repr=False, getstate_setstate=False)
class Round(Extensible):
    """A finished round.

    The fields from `contracts` on take no part in equality, and are `None` on a round that
    release 1.0 made.

    >>> played = score_round(Rules(), bids=[3, 2, 4, 3], tricks_won=[4, 2, 4, 3])
    >>> played.contracts, played.taken, played.made, played.winner
    ((7, 5), (8, 5), (True, True), None)
    """

    #: Rounds count from 1.
    number: int
    #: `None` if it was scored on paper without one.
    dealer: int | None
    #: By seat. Each is `None` in a round that bids itself, or where paper gave only the team's.
    bids: tuple[Bid | None, ...]
    #: In order; empty if it was scored on paper.
    tricks: tuple[Trick, ...]
    #: By seat; empty if paper gave only a team's total.
    tricks_won: tuple[int, ...]
    #: By team, what was won and lost.
    items: tuple[ScoreItems, ...]
    #: By team, after this round.
    scores: tuple[Score, ...]
    #: By team. Each is `None` in a round that bids itself.
    contracts: tuple[int | None, ...] | None = field(default=None, eq=False, repr=False)
    #: By team, all the tricks that it took, before any forfeit.
    taken: tuple[int, ...] | None = field(default=None, eq=False, repr=False)
    #: By team, whether it made its contract. Each is `None` in a round that bids itself.
    made: tuple[bool | None, ...] | None = field(default=None, eq=False, repr=False)
    #: The team that won the game with this round, or `None`.
    winner: int | None = field(default=None, eq=False, repr=False)
    #: Why the game ended: `"target"`, `"floor"`, `"rounds"`, `"boston"` or `"sets"`; or `None`.
    ending: Ending | None = field(default=None, eq=False, repr=False)
    # What paper gave, for the score sheet: each team's forfeit, and each seat's tricks if known.
    _forfeits: tuple[int, ...] = field(default=(), eq=False, repr=False, alias="_forfeits")
    _seat_tricks: tuple[int | None, ...] = field(
        default=(), eq=False, repr=False, alias="_seat_tricks"
    )
