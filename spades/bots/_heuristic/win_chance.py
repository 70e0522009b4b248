"""A team's chance of winning the game, from the way that a round ends."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import erf, prod, sqrt, tanh
from typing import NamedTuple

from attrs import evolve

from spades import Bid, Rules, Score, State, View, score_round

from . import weights

#: The most rounds that are worth looking ahead.
HORIZON = 12
#: A round's points count for up to this much, so that a decided game is still played well.
PRIDE, GREAT_ROUND = 0.005, 300
#: `score_round` takes no greater score, though a game for vast stakes can reach one.
MOST_POINTS = 2**63 - 1


class Stakes(NamedTuple):
    """All that a round's ending is worth to a team depends on, but for the tricks."""

    rules: Rules
    bids: tuple[Bid | None, ...]
    scores: tuple[Score, ...]
    dealer: int
    round_number: int
    team: int
    #: Whether other seats' bids are only imagined.
    is_guess: bool


def stakes_of(view: View, seat: int, table: View | State) -> Stakes:
    """Gather a seat's stakes. `table` is the view itself, or it with the last bids imagined."""
    rules, bids = view.rules, table.bids
    is_guess = sum(seen != bid for seen, bid in zip(view.bids, bids, strict=True)) > 1
    team = rules.team_of(seat)
    return Stakes(rules, bids, view.scores, view.dealer, view.round_number, team, is_guess)


@lru_cache(maxsize=64)
def worth_of(stakes: Stakes) -> Callable[[tuple[int, ...]], float]:
    """Make a function from each seat's tricks to the team's chance, as the library scores them."""
    rules, bids, scores, dealer, number, team, is_guess = stakes
    scores = tuple(evolve(s, points=max(-MOST_POINTS, min(s.points, MOST_POINTS))) for s in scores)

    @cache
    def worth(tricks: tuple[int, ...]) -> float:
        ended = score_round(rules, bids, tricks, scores, dealer=dealer, round_number=number)
        chance = win_chance(rules, ended.scores, number, team)
        if ended.winner is not None:
            has_won = float(ended.winner == team)
            # The real bids may not end the game where the imagined ones do.
            chance = (chance + has_won) / 2 if is_guess else has_won
        gains = [
            items.total - bag_debt(rules, score.bags, HORIZON)
            for items, score in zip(ended.items, ended.scores, strict=True)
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
