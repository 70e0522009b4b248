"""Each team's chance of winning the game, between rounds.

A team's strength is a weighted sum of a few features of its standing, and the chances are the
softmax of the strengths. `tests.fitting.chances` fits the weights to games of self-play. Each
weight is given at a few numbers of rounds left, and is interpolated between them.
"""

import json
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from math import exp, hypot, sqrt
from statistics import NormalDist

from spades import BLIND_NIL, NIL, Rules, Score
from spades._core.exchange import may_swap
from spades._core.scoring import meets_deficit

# Rough figures for a typical game: the points that a trick brings, and a team's bags in a round.
_TRICK_YIELD, _BAGS = 8, 1.3
#: A feature has a weight for each of these counts of the rounds to come.
ROUNDS = (0.5, 1.5, 3, 5, 12)
#: The value of a blind nil with the exchange depends on the deficit, in multiples of its bonus.
STAKES = (0.5, 0.75, 1, 1.25, 2)
# Under a limit on sets, each of the last so many has a feature of its own.
_LAST_SETS = 3


def rounds_left(rules: Rules, scores: Sequence[Score], number: int) -> float:
    """Guess how many rounds will follow the one with this number, if it leaves these scores."""
    left: list[float] = [ROUNDS[-1]]
    if rules.target is not None:
        pace = _TRICK_YIELD * rules.hand_size / len(rules.teams)
        left.append((rules.target - max([score.points for score in scores])) / pace + 0.5)
    if rules.max_rounds is not None:
        left.append(rules.max_rounds - number)
    return max(min(left), 0.5)


def bag_debt(rules: Rules, bags: int, rounds: float) -> float:
    """Give the penalties that a team with these bags can expect in so many more rounds."""
    if rules.bag_limit is None:
        return 0
    return rules.bag_penalty * _penalties(rules.bag_limit, bags, rounds)


def bag_cost(rules: Rules, scores: Sequence[Score], number: int, team: int) -> float:
    """Give the points that each of a team's next two overtricks costs: below zero if it pays."""
    bags, rounds = scores[team].bags, max(rounds_left(rules, scores, number - 1) - 1, 0)
    debt = bag_debt(rules, bags + 2, rounds) - bag_debt(rules, bags, rounds)
    return debt / 2 - rules.overtrick_points


def kind_of_game(rules: Rules) -> str:
    """Tell apart the kinds of game in which a lead is more or less safe."""
    if rules.players == 2:
        return "two players"
    if len(rules.teams) > 2:
        return "solo with no nils" if rules.zero_bid != "nil" else "solo"
    if rules.exchange and rules.blind_nil:
        return "blind swaps"
    if rules.bidding in ("suicide", "mirror"):
        return "forced bids"
    return "no nils" if rules.zero_bid != "nil" else "partners"


def blind_nil_pays(rules: Rules, points: Sequence[int], team: int) -> bool:
    """May the team bid blind nil, and for more than a nil is worth?"""
    is_open = rules.blind_nil and meets_deficit(points, team, rules.blind_nil_deficit)
    return is_open and rules.blind_nil_bonus > rules.nil_bonus


def standing_features(
    rules: Rules, scores: Sequence[Score], rounds: float
) -> list[dict[str, float]]:
    """Describe each team's standing. The unit of points is the swing of a typical round."""
    points, has_nils = [score.points for score in scores], rules.zero_bid == "nil"
    swing, top = hypot(6 * rules.hand_size, 0.6 * rules.nil_bonus * has_nils), max(points)
    owed = [top - score.points + bag_debt(rules, score.bags, rounds) for score in scores]
    game, teams = kind_of_game(rules), []
    for team, seats in enumerate(rules.teams):
        sizes = {f"behind, {game}": (owed[team] - min(owed)) / swing}
        if rules.floor is not None:
            sizes["near the floor"] = exp(-max(points[team] - rules.floor, 0) / swing)
        if rules.set_limit is not None:
            for sets in range(max(rules.set_limit - scores[team].sets, 1), _LAST_SETS + 1):
                sizes[f"out within {sets} sets"] = 1
        if rules.set_streak_limit is not None:
            in_a_row = rules.set_streak_limit - scores[team].set_streak
            sizes["out if set in the next round"] = in_a_row <= 1
        if may_swap(rules, points, seats[0], BLIND_NIL):
            if blind_nil_pays(rules, points, team):
                deficit = (top - points[team]) / rules.blind_nil_bonus
                for stakes, share in interpolation(STAKES, deficit):
                    sizes[f"may swap blind, {stakes} stakes behind"] = share
            elif may_swap(rules, points, seats[0], NIL):
                sizes["may swap on a nil"] = 1
        teams.append(sizes)
    return teams


def interpolation(marks: Sequence[float], value: float) -> tuple[tuple[float, float], ...]:
    """Give the marks on each side of a value, with their weights in a linear interpolation."""
    value = min(max(value, marks[0]), marks[-1])
    above = max(bisect_left(marks, value), 1)
    low, high = marks[above - 1], marks[above]
    return (low, (high - value) / (high - low)), (high, (value - low) / (high - low))


def win_chances(rules: Rules, scores: Sequence[Score], number: int) -> list[float]:
    """Give each team's chance, after the round with this number has left the game undecided."""
    rounds = rounds_left(rules, scores, number)
    weights = _weights_at(rounds)
    strengths = [
        sum([size * weights[name] for name, size in sizes.items()])
        for sizes in standing_features(rules, scores, rounds)
    ]
    odds = [exp(strength - max(strengths)) for strength in strengths]
    return [each / sum(odds) for each in odds]


@lru_cache(maxsize=1024)
def _weights_at(rounds: float) -> dict[str, float]:
    shares = [(ROUNDS.index(mark), share) for mark, share in interpolation(ROUNDS, rounds)]
    return {
        name: sum(weights[index] * share for index, share in shares)
        for name, weights in _weights().items()
    }


@cache
def _weights() -> dict[str, list[float]]:
    weights: dict[str, list[float]] = json.loads((files(__package__) / "chances.json").read_bytes())
    return weights


@lru_cache(maxsize=4096)
def _penalties(limit: int, bags: int, rounds: float) -> float:
    """Give the expected number of times that the bags reach the limit."""
    reached = NormalDist(bags % limit + _BAGS * rounds, 0.3 + 1.3 * sqrt(rounds))
    ahead = range(limit, int(reached.mean + 3 * reached.stdev) + 2, limit)
    return bags // limit + sum(1 - reached.cdf(count - 0.5) for count in ahead)
