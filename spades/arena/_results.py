"""The results of matches and leagues: totals, win rates, confidence intervals and ratings."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import product
from math import isclose, log10, sqrt
from operator import add, mul
from statistics import fmean

from attrs import astuple, field, frozen

from spades._core.words import counted

# The z-score of a two-sided 95% confidence interval.
_Z = 1.959964
# Student's t for the same interval, to within 2%, as a series in 1 / the degrees of freedom.
_STUDENT = _Z, 2.372, 2.823, 2.556, 2.995
# On the Elo scale, a lead of 400 points means odds of ten to one.
_MEAN_RATING, _ELO_SCALE = 1500, 400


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
    #: Bags taken, whether or not they led to a penalty.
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
    # All that `margin_interval` needs of the pairs of games: the sum of their `products`.
    _products: tuple[int, ...] = field(default=(0,) * 16, eq=False, repr=False, alias="_products")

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
        Agresti-Coull interval, about two lost pairs and two won pairs are added to the sample,
        so that a short or one-sided match still has a wide interval. That pulls the mean toward
        a half, so the interval covers the margin of error around both that mean and `win_rate`.
        """
        added = _Z**2 / 2
        shares = [(half_wins / 4, count) for half_wins, count in enumerate(self.pairs)]
        weighted = [*shares, (0, added), (1, added)]
        size = sum(count for _, count in weighted)
        mean = sum(share * count for share, count in weighted) / size
        variance = sum((share - mean) ** 2 * count for share, count in weighted) / size
        margin = _Z * sqrt(variance / size)
        low, high = sorted([mean, self.win_rate])
        return max(low - margin, 0.0), min(high + margin, 1.0)

    @property
    def margin(self) -> float:
        """The lead of `a` in points a round. It tells two bots apart sooner than `win_rate`."""
        return self.a.points_per_round - self.b.points_per_round

    @property
    def margin_interval(self) -> tuple[float, float] | None:
        """A 95% confidence interval for `margin`, lower end first.

        A pair of games is one observation. This is Student's interval, with the variance of the
        two ratios found by the delta method. It is `None` for a single pair, and for a result that
        was stored before release 2.0.0.
        """
        freedom, a, b = sum(self.pairs) - 1, self.a, self.b
        if not freedom or not any(self._products):
            return None
        slopes = [1 / a.rounds, -a.points / a.rounds**2, -1 / b.rounds, b.points / b.rounds**2]
        squares = sum(map(mul, self._products, (x * y for x, y in product(slopes, slopes))))
        student = sum(term / freedom**power for power, term in enumerate(_STUDENT))
        error = student * sqrt(max(squares, 0) * (freedom + 1) / freedom)
        return self.margin - error, self.margin + error

    def __str__(self) -> str:
        low, high = self.interval
        lead = f"margin {self.margin:+.1f} points a round"
        if bounds := self.margin_interval:
            lead += f" (95% interval {bounds[0]:+.1f} to {bounds[1]:+.1f})"
        labels = "", "points a round", "contracts made", "nils made", "bags a round"
        ours, theirs = _column("a", self.a), _column("b", self.b)
        width = max(map(len, ours + theirs)) + 3
        rows = zip(labels, ours, theirs, strict=True)
        return "\n".join(
            [
                f"{counted(self.games, 'game')}: "
                f"a won {self.wins}, lost {self.losses} and drew {self.draws}",
                f"win rate {self.win_rate:.1%} (95% interval {low:.1%} to {high:.1%})",
                lead,
                *(f"{label:<14}{a:>{width}}{b:>{width}}" for label, a, b in rows),
            ]
        )


# Loading through the constructor gives a default to a field that a stored result lacks.
Result.__setstate__ = lambda self, stored: self.__init__(**stored)  # type: ignore[attr-defined]


def products(a: Totals, b: Totals) -> tuple[int, ...]:
    """Multiply every two of the sides' points and rounds in one pair of games."""
    return tuple(x * y for x, y in product([a.points, a.rounds, b.points, b.rounds], repeat=2))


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
        tuple(map(add, one._products, other._products)),
    )


@frozen
class League:
    """How a league went. Its `str` is a table of the ratings, and one of the matches."""

    #: Each match, under the names of its bots `a` and `b`. `a` is the one that was listed first.
    results: dict[tuple[str, str], Result]
    #: By name, best first, on the Elo scale: 400 points more means odds of ten to one in a game.
    #: Their mean is 1500.
    ratings: dict[str, float]

    def __str__(self) -> str:
        width = max(map(len, ["bot", *self.ratings])) + 2
        lines = [f"{'bot':{width}}rating"]
        lines += [f"{name:{width}}{rating:6.0f}" for name, rating in self.ratings.items()]
        lines += ["", f"{'a':{width}}{'b':{width}}  won   lost   drew  win rate  95% interval"]
        for (a, b), result in self.results.items():
            low, high = result.interval
            lines.append(
                f"{a:{width}}{b:{width}}{result.wins:5} {result.losses:6} {result.draws:6}"
                f"{result.win_rate:10.1%}  {low:.1%} to {high:.1%}"
            )
        return "\n".join(lines)


def elo_ratings(results: Mapping[tuple[str, str], Result]) -> dict[str, float]:
    """Rate the bots, best first, so that each is expected to win as many games as it did.

    This is the Bradley-Terry model, solved by Zermelo's iteration. One drawn game is added to
    each match, or a bot that won or lost every game would have no finite rating.
    """
    wins: dict[str, float] = defaultdict(float)
    games: dict[str, dict[str, int]] = defaultdict(dict)
    for (a, b), result in results.items():
        wins[a] += result.wins + (result.draws + 1) / 2
        wins[b] += result.losses + (result.draws + 1) / 2
        games[a][b] = games[b][a] = result.games + 1

    strength = dict.fromkeys(wins, 1.0)
    while True:
        last = strength
        strength = {
            a: wins[a] / sum(games[a][b] / (last[a] + last[b]) for b in games[a]) for a in wins
        }
        if all(isclose(strength[name], last[name], rel_tol=1e-12) for name in wins):
            break

    points = {name: _ELO_SCALE * log10(strength[name]) for name in wins}
    shift = _MEAN_RATING - fmean(points.values())
    best_first = sorted(points, key=points.__getitem__, reverse=True)
    return {name: points[name] + shift for name in best_first}
