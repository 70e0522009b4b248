"""What stays on record: finished tricks and rounds, and the scores."""

from collections.abc import Iterable
from typing import TypeAlias

from attrs import field, frozen

from spades._values.actions import Bid
from spades._values.cards import Card
from spades._values.checks import integer, whole

Plays: TypeAlias = tuple[tuple[int, Card], ...]


def _points(points: int) -> int:
    return points if type(points) is int else integer("points", points)


def _bags(bags: int) -> int:
    return bags if type(bags) is int and bags >= 0 else whole("bags", bags, 0)


def _plays(plays: Iterable[tuple[int, Card]]) -> Plays:
    return tuple((seat, card) for seat, card in plays)


@frozen
class Score:
    """A team's standing: its points, and the bags that it carries."""

    points: int = field(converter=_points)
    bags: int = field(converter=_bags)


@frozen(weakref_slot=False)
class Trick:
    """A finished trick: its `(seat, card)` pairs from the lead on, and the seat that won."""

    plays: Plays = field(converter=_plays)
    winner: int


@frozen
class ScoreItems:
    """What one team won or lost in a round, item by item, in signed points."""

    contract: int = 0
    nil: int = 0
    overtricks: int = 0
    bag_penalty: int = 0
    bonus: int = 0

    @property
    def total(self) -> int:
        """The change in the team's points."""
        return self.contract + self.nil + self.overtricks + self.bag_penalty + self.bonus


@frozen
class Round:
    """A finished round. One that was scored from paper has no dealer and no tricks."""

    number: int
    dealer: int | None
    #: By seat. Each is `None` in a round that bids itself.
    bids: tuple[Bid | None, ...]
    tricks: tuple[Trick, ...]
    #: By seat.
    tricks_won: tuple[int, ...]
    #: By team.
    items: tuple[ScoreItems, ...]
    #: By team, after this round.
    scores: tuple[Score, ...]
