"""Finished tricks and rounds, and the scores."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from attrs import Factory, field, frozen

from spades._core.actions import Bid
from spades._core.cards import Card
from spades._core.errors import integer, whole

Bids: TypeAlias = tuple[Bid | None, ...]
Plays: TypeAlias = tuple[tuple[int, Card], ...]
Ending: TypeAlias = Literal["target", "floor", "rounds", "boston", "sets", "resignation"]


def _points(points: int) -> int:
    return integer("points", points)


def _bags(bags: int) -> int:
    return whole("bags", bags, 0)


def _sets(sets: int) -> int:
    return whole("a count of sets", sets, 0)


def _plays(plays: Iterable[tuple[int, Card]]) -> Plays:
    return tuple((seat, card) for seat, card in plays)


@frozen
class Score:
    """A team's standing. A count below 0 raises `SpadesError`.

    >>> Score(337, 7)
    Score(points=337, bags=7, sets=0, set_streak=0)
    """

    #: Its points.
    points: int = field(converter=_points)
    #: The bags that it carries (rule 6.6).
    bags: int = field(converter=_bags)
    #: The times that it has been set, under `set_limit` (rule 6.12).
    sets: int = field(default=0, converter=_sets)
    #: The times that it has been set since it last made a contract, under `set_streak_limit`.
    set_streak: int = field(default=0, converter=_sets)


@frozen(weakref_slot=False)
class Trick:
    """A finished trick."""

    #: Its `(seat, card)` pairs, from the lead on.
    plays: Plays = field(converter=_plays)
    #: The seat that won it.
    winner: int


@frozen
class ScoreItems:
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
    #: What the table added, such as a penalty for a misdeal (rules 6.13 and 9.4).
    adjustment: int = 0
    #: By the table's custom rules (rule 10.2).
    custom: int = 0

    @property
    def total(self) -> int:
        """The change in the team's points."""
        played = self.contract + self.nil + self.overtricks + self.bag_penalty + self.bonus
        return played + self.adjustment + self.custom


@frozen
class Round:
    """A finished round.

    `winner` and `ending` take no part in equality. The fields from `contracts` on may be left out
    of a round made by hand. Each contract is then the sum of the team's bids.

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
    #: Those that were played, in order; empty if it was scored on paper.
    tricks: tuple[Trick, ...]
    #: By seat, claimed tricks included; empty if paper gave only a team's total.
    tricks_won: tuple[int, ...]
    #: By team, what was won and lost.
    items: tuple[ScoreItems, ...]
    #: By team, after this round.
    scores: tuple[Score, ...]
    #: By team. Each is `None` in a round that bids itself.
    contracts: tuple[int | None, ...] = field()
    #: By team, all the tricks that it took, before any forfeit.
    taken: tuple[int, ...] = field()
    #: By team, whether it made its contract. Each is `None` in a round that bids itself.
    made: tuple[bool | None, ...] = field()
    #: The team that won the game with this round, or `None`.
    winner: int | None = field(default=None, eq=False)
    #: Why the game ended: `"target"`, `"floor"`, `"rounds"`, `"boston"` or `"sets"`; or `None`.
    ending: Ending | None = field(default=None, eq=False)
    #: By team, the tricks that it forfeited (rule 6.13).
    forfeits: tuple[int, ...] = Factory(lambda self: (0,) * len(self.scores), takes_self=True)
    #: The seat that claimed the last tricks (rule 9.1), or `None`.
    claimed_by: int | None = None
    #: The cards that it showed.
    claimed: tuple[Card, ...] = ()
    # By seat, where paper gave the tricks of some seats but not of all. See `tricks_by_seat`.
    _seat_tricks: tuple[int | None, ...] = field(default=(), repr=False, alias="_seat_tricks")

    @contracts.default
    def _sums_of_bids(self) -> tuple[int | None, ...]:
        teams = [self.bids[team :: len(self.scores)] for team in range(len(self.scores))]
        return tuple(sum(b.tricks for b in bids if b) if all(bids) else None for bids in teams)

    @taken.default
    def _sums_of_tricks(self) -> tuple[int, ...]:
        teams = len(self.scores)
        return tuple(sum(self.tricks_won[team::teams]) for team in range(teams))

    @made.default
    def _made_by_points(self) -> tuple[bool | None, ...]:
        """Only a made contract wins points for it, and a contract of 0 is always made."""
        return tuple(
            None if contract is None else contract == 0 or items.contract > 0
            for contract, items in zip(self.contracts, self.items, strict=True)
        )


def tricks_by_seat(played: Round) -> tuple[int | None, ...]:
    """Return each seat's tricks, or `None` for a seat of which paper gave only its team's."""
    return played.tricks_won or played._seat_tricks or (None,) * len(played.bids)
