"""What a match keeps of its games: whole-number totals, and the figures that follow from them."""

from math import sqrt
from operator import add

from attrs import astuple, frozen

from spades._values.words import counted

# A normal variable falls within this many standard deviations of its mean 95% of the time.
_Z = 1.959964


@frozen
class Totals:
    """What one bot's teams did in a match. Totals can be added together."""

    #: Rounds played. A round counts once for each team that the bot held in it.
    rounds: int = 0
    points: int = 0
    #: Contracts of at least one trick, blind or not.
    contracts: int = 0
    contracts_made: int = 0
    #: Nils bid, blind or not.
    nils: int = 0
    nils_made: int = 0
    #: Bags taken, whether or not they were paid for.
    bags: int = 0

    @property
    def points_per_round(self) -> float:
        """A team's average score for a round."""
        return self.points / max(self.rounds, 1)

    @property
    def bags_per_round(self) -> float:
        """A team's average bags in a round."""
        return self.bags / max(self.rounds, 1)

    @property
    def contract_rate(self) -> float | None:
        """The share of contracts made; `None` if there were none."""
        return self.contracts_made / self.contracts if self.contracts else None

    @property
    def nil_rate(self) -> float | None:
        """The share of nils made; `None` if there were none."""
        return self.nils_made / self.nils if self.nils else None

    def __add__(self, other: "Totals") -> "Totals":
        if not isinstance(other, Totals):
            return NotImplemented
        return Totals(*map(add, astuple(self), astuple(other)))


@frozen
class Result:
    """How a match went for bot `a`. Its `str` is a small table."""

    wins: int
    losses: int
    #: Games that reached the limit on rounds.
    draws: int
    #: How many pairs of games gave `a` 0, ½, 1, 1½ and 2 wins, a draw being half a win.
    pairs: tuple[int, ...]
    #: The points, contracts, nils and bags of `a`.
    a: Totals
    #: The same for `b`.
    b: Totals

    @property
    def games(self) -> int:
        """How many games were played."""
        return self.wins + self.losses + self.draws

    @property
    def win_rate(self) -> float:
        """The share of games won, a draw being half a win."""
        return (self.wins + self.draws / 2) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% confidence interval for `win_rate`, lower end first.

        The two games of a pair share their deals, so a pair is one observation. As in the
        Agresti-Coull interval, about two lost pairs and two won are added to those played,
        so that a short or one-sided match does not pass for a certainty. They pull the mean
        toward a half, so the margin is laid on both sides of that mean and of `win_rate`.
        """
        imagined = _Z**2 / 2
        shares = [(halves / 4, count) for halves, count in enumerate(self.pairs)]
        weighted = [*shares, (0, imagined), (1, imagined)]
        size = sum(count for _, count in weighted)
        mean = sum(share * count for share, count in weighted) / size
        variance = sum((share - mean) ** 2 * count for share, count in weighted) / size
        margin = _Z * sqrt(variance / size)
        low, high = sorted([mean, self.win_rate])
        return max(low - margin, 0.0), min(high + margin, 1.0)

    def __str__(self) -> str:
        low, high = self.interval
        labels = "", "points a round", "contracts made", "nils made", "bags a round"
        ours, theirs = _column("a", self.a), _column("b", self.b)
        width = max(map(len, ours + theirs)) + 3
        rows = zip(labels, ours, theirs, strict=True)
        return "\n".join(
            [
                f"{counted(self.games, 'game')}: "
                f"a won {self.wins}, lost {self.losses} and drew {self.draws}",
                f"win rate {self.win_rate:.1%} (95% interval {low:.1%} to {high:.1%})",
                *(f"{label:<14}{a:>{width}}{b:>{width}}" for label, a, b in rows),
            ]
        )


def _column(name: str, totals: Totals) -> list[str]:
    def made(rate: float | None, tried: int) -> str:
        return "none bid" if rate is None else f"{rate:.1%} of {tried}"

    return [
        name,
        f"{totals.points_per_round:.1f}",
        made(totals.contract_rate, totals.contracts),
        made(totals.nil_rate, totals.nils),
        f"{totals.bags_per_round:.2f}",
    ]


def combined(one: Result, other: Result) -> Result:
    """Add up two parts of a match."""
    return Result(
        one.wins + other.wins,
        one.losses + other.losses,
        one.draws + other.draws,
        tuple(map(add, one.pairs, other.pairs)),
        one.a + other.a,
        one.b + other.b,
    )
