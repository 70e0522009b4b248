"""Each team's chance of winning the game, between rounds.

The chances are the softmax of the teams' strengths. A team's strength is its gap to the leader,
measured against how far the scores may still swing, less its risk of going out by the floor or by
sets. Two things make sure that more points never lower a team's chance. Its bags and risks are
judged from its own standing alone, and only the leader's standing narrows the swing.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import erf, exp, hypot, log, sqrt

from spades import Rules, Score, game_winner
from spades._core.errors import in_order, whole

# `python -m tests.fitting.chances` fits these to games of `HeuristicBot`, and rewrites them.
PACE = 8.784  # The points that a team gains in a round, for each trick of an even share.
SWING = 3.4  # The lead that adds 1 to the log-odds with a round to go, for each trick of a hand.
NIL_SWING = 0.327  # The same, for each point of the nil bonus.
SWAP_SWING = 2.008  # The factor where a blind nil may exchange cards.
SWAP_GROWTH = 0.956  # There, the power of the rounds left by which it grows. Elsewhere that is 1/2.
SOLO_SWING = 0.331  # The factor with more than two teams.
LAST_ROUND = 0.885  # The rounds that are left for a team that is all but at the target.
BAGS = 0.788  # A team's mean bags in a round.
BAGS_SPREAD = 0.865  # Their standard deviation.
FLOOR_RISK = 0.801  # The log-odds that a team loses by being just above the floor.
SET_RATE = 0.063  # The share of contracts that fail.

# A longer game is taken to have so many rounds left.
_HORIZON = 20


def win_chances(
    rules: Rules, scores: Iterable[Score | int], round_number: int
) -> tuple[float, ...]:
    """Estimate each team's chance of winning from these standings, before that round is dealt.

    The teams are taken to be equally strong. More points never lower a team's chance, if its bags
    and sets stay the same. Plain points stand for a `Score` with no bags, as in `game_winner`.
    If the standings end the game, the winner's chance is 1. Standings that these rules cannot
    have raise `SpadesError`.

    >>> from spades import Rules, Score
    >>> [round(chance, 1) for chance in win_chances(Rules(), [Score(304, 4), Score(111, 1)], 6)]
    [0.8, 0.2]
    >>> win_chances(Rules(), [510, 480], 10)
    (1.0, 0.0)
    """
    given, played = in_order("scores", scores), whole("round_number", round_number, 1) - 1
    if (winner := game_winner(rules, given, played)) is not None:
        return tuple(float(team == winner) for team in range(len(given)))
    swing, points, risks = _swing(rules), [], []
    for each in given:
        score = each if isinstance(each, Score) else Score(each, 0)
        rounds = rounds_left(rules, score.points, played)
        points.append(score.points - bag_debt(rules, score.bags, rounds))
        risks.append(_risk_of_going_out(rules, score, rounds, swing))
    best = max(points)
    swing *= rounds_left(rules, best, played) ** (SWAP_GROWTH if _leads_fade(rules) else 0.5)
    odds = [exp((own - best) / swing - risk) for own, risk in zip(points, risks, strict=True)]
    total = sum(odds)
    return tuple([each / total for each in odds])


def rounds_left(rules: Rules, points: float, played: int) -> float:
    """Estimate the rounds that a team with these points needs to finish, after so many."""
    left: float = _HORIZON
    if rules.target is not None:
        pace = PACE * rules.hand_size / len(rules.teams)
        left = min(left, LAST_ROUND + max(rules.target - points, 0) / pace)
    return left if rules.max_rounds is None else min(left, max(rules.max_rounds - played, 1))


def bag_debt(rules: Rules, bags: int, rounds: float) -> float:
    """Give the points that a team with these bags can expect to lose in so many more rounds."""
    if rules.bag_limit is None:
        return 0
    return rules.bag_penalty * _penalties(rules.bag_limit, bags, round(rounds, 2))


@lru_cache(maxsize=16384)
def _penalties(limit: int, bags: int, rounds: float) -> float:
    """Give the expected number of bag penalties, taking the new bags to be normally distributed."""
    mean, spread = bags % limit + BAGS * rounds, BAGS_SPREAD * sqrt(2 * rounds)
    counts = range(limit, int(mean + 3 * spread) + 2, limit)
    return bags // limit + sum(0.5 + 0.5 * erf((mean - n + 0.5) / spread) for n in counts)


def _swing(rules: Rules) -> float:
    """Give the lead that adds 1 to the log-odds of winning, with one round to go."""
    nil_bonus = rules.nil_bonus if rules.zero_bid == "nil" else 0
    swing = hypot(SWING * rules.hand_size, NIL_SWING * nil_bonus)
    if len(rules.teams) > 2:
        return swing * SOLO_SWING
    return swing * SWAP_SWING if _leads_fade(rules) else swing


def _leads_fade(rules: Rules) -> bool:
    """A blind nil that may exchange cards is mostly made, so a team that is behind catches up."""
    return rules.blind_nil and rules.exchange


def _risk_of_going_out(rules: Rules, score: Score, rounds: float, swing: float) -> float:
    """Give the log-odds that a team loses for being near the floor, or near a limit on sets."""
    risk = 0.0
    if rules.floor is not None:
        risk += FLOOR_RISK * exp(min(rules.floor - score.points, 0) / swing)
    if rules.set_limit is not None or rules.set_streak_limit is not None:
        limits, (full, part) = (rules.set_limit, rules.set_streak_limit), divmod(rounds, 1)
        near, far = (_stays_in(limits, score.sets, score.set_streak, int(full) + n) for n in (0, 1))
        # A team that is out can still win, after a tie between the others.
        risk -= log(max(near + part * (far - near), 1e-9))
    return risk


@lru_cache(maxsize=4096)
def _stays_in(limits: tuple[int | None, int | None], sets: int, streak: int, rounds: int) -> float:
    """Give the chance that a team reaches neither limit on sets within so many rounds."""
    if any(limit and count >= limit for count, limit in zip((sets, streak), limits, strict=True)):
        return 0.0
    if not rounds:
        return 1.0
    if_set = _stays_in(limits, sets + 1, streak + 1, rounds - 1)
    return SET_RATE * if_set + (1 - SET_RATE) * _stays_in(limits, sets, 0, rounds - 1)
