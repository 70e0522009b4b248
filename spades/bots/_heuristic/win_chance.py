"""A team's chance of winning the game, from the way that a round ends."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import erf, prod, sqrt, tanh
from typing import NamedTuple

from spades import Rules, Score, State, View

from . import weights
from .scoring import Scorer

#: The most rounds that are worth looking ahead.
HORIZON = 12
#: A round's points count for up to this much, so that a decided game is still played well.
PRIDE, GREAT_ROUND = 0.005, 300


class Stakes(NamedTuple):
    """All that a round's ending is worth to a team depends on, but for the tricks."""

    scorer: Scorer
    team: int
    #: Whether other seats' bids are only imagined.
    is_guess: bool


def stakes_of(view: View, seat: int, table: View | State) -> Stakes:
    """Gather a seat's stakes. `table` is the view itself, or it with the last bids imagined."""
    rules, bids = view.rules, table.bids
    is_guess = sum(seen != bid for seen, bid in zip(view.bids, bids, strict=True)) > 1
    scorer = Scorer(rules, bids, table.contracts, view.scores, view.dealer, view.round_number)
    return Stakes(scorer, rules.team_of(seat), is_guess)


@lru_cache(maxsize=64)
def worth_of(stakes: Stakes) -> Callable[[tuple[int, ...]], float]:
    """Make a function from each seat's tricks to the team's chance, as the library scores them."""
    scorer, team, is_guess = stakes
    rules = scorer.rules

    @cache
    def worth(tricks: tuple[int, ...]) -> float:
        ended = scorer.ended(tricks)
        chance = win_chance(rules, ended.scores, scorer.number, team)
        if ended.winner is not None:
            has_won = float(ended.winner == team)
            # The real bids may not end the game where the imagined ones do.
            chance = (chance + has_won) / 2 if is_guess else has_won
        gains = [
            gain - bag_debt(rules, score.bags, HORIZON)
            for gain, score in zip(ended.gains, ended.scores, strict=True)
        ]
        return chance + PRIDE * tanh((gains.pop(team) - max(gains)) / GREAT_ROUND)

    return worth


def win_chance(rules: Rules, scores: Sequence[Score], rounds_played: int, team: int) -> float:
    """Guess a team's chance of winning a game that goes on from these standings."""
    rounds = rounds_left(rules, scores, rounds_played)
    points = [score.points - bag_debt(rules, score.bags, rounds) for score in scores]
    lead = points.pop(team) - max(points)
    on_points = logistic(lead / (weights.SWING * sqrt(rounds + weights.LAST_ROUND)))
    if rules.set_limit is None and rules.set_streak_limit is None:
        return on_points
    risks = [_risk_of_sets(rules, score, rounds) for score in scores]
    mine, theirs = risks.pop(team), prod(risks)
    return (1 - mine) * (theirs + (1 - theirs) * on_points) + mine * theirs * on_points


def logistic(x: float) -> float:
    """Turn any number into a chance: 0 gives a half."""
    return 0.5 + 0.5 * tanh(x / 2)


def rounds_left(rules: Rules, scores: Sequence[Score], rounds_played: int) -> float:
    """Guess how many more rounds a game will last, if it is not over."""
    left: float = HORIZON
    if rules.target is not None:
        left = min(left, 0.5 + (rules.target - max(each.points for each in scores)) / weights.PACE)
    if rules.max_rounds is not None:
        left = min(left, rules.max_rounds - rounds_played)
    return max(left, 1)


def bag_debt(rules: Rules, bags: int, rounds: float) -> float:
    """Give the penalties that a team with these bags can expect in so many more rounds."""
    if rules.bag_limit is None:
        return 0
    return rules.bag_penalty * _penalties(rules.bag_limit, bags, round(rounds, 1))


@lru_cache(maxsize=4096)
def _penalties(limit: int, bags: int, rounds: float) -> float:
    """Count the times that the bags are likely to reach the limit."""
    mean, spread = bags + weights.BAGS * rounds, weights.BAGS_SPREAD * sqrt(rounds)
    counts = range(limit, int(mean + 4 * spread) + 1, limit)
    return sum(0.5 + 0.5 * erf((mean - count + 0.5) / (spread * sqrt(2))) for count in counts)


def _risk_of_sets(rules: Rules, score: Score, rounds: float) -> float:
    """Give the chance that sets put a team out within so many rounds."""
    whole, part = divmod(rounds, 1)
    limits = rules.set_limit, rules.set_streak_limit
    sooner, later = (_out(limits, score.sets, score.set_streak, int(whole) + n) for n in (0, 1))
    return sooner + part * (later - sooner)


@lru_cache(maxsize=4096)
def _out(limits: tuple[int | None, int | None], sets: int, streak: int, rounds: int) -> float:
    if any(limit and count >= limit for count, limit in zip((sets, streak), limits, strict=True)):
        return 1.0
    if not rounds:
        return 0.0
    if_set = _out(limits, sets + 1, streak + 1, rounds - 1)
    return weights.SETS * if_set + (1 - weights.SETS) * _out(limits, sets, 0, rounds - 1)
