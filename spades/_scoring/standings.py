"""The standings that users give, to start a game from or to score a round onto."""

from collections.abc import Iterable

from spades._rules import Rules
from spades._values.checks import one_each, whole
from spades._values.errors import SpadesError
from spades._values.results import Score
from spades._values.words import counted


def as_scores(rules: Rules, scores: Iterable[Score | int] | None) -> tuple[Score, ...]:
    """Take each team's standing, in any of the forms that users may give."""
    if scores is None:
        return (Score(0, 0),) * len(rules.teams)
    return tuple(
        _as_score(rules, score) for score in one_each("scores", scores, len(rules.teams), "team")
    )


def _as_score(rules: Rules, score: Score | int) -> Score:
    if not isinstance(score, Score):
        points = whole("a score", score)
        if not bags_are_last_digit(rules):
            raise SpadesError(
                f"under these rules a score of {points} does not tell how many bags the team "
                f"has: write Score({points}, bags) (rule 6.6)"
            )
        return Score(points, points % 10)
    if rules.bag_limit is not None and score.bags >= rules.bag_limit:
        raise SpadesError(
            f"a team cannot carry {counted(score.bags, 'bag')}: the count drops when it "
            f"reaches bag_limit={rules.bag_limit} (rule 6.6)"
        )
    check_counts(rules, score)
    whole("points", score.points)
    return score


def check_counts(rules: Rules, score: Score) -> None:
    """Refuse a standing that counts sets while these rules do not (rule 6.12)."""
    for count, limit in (("sets", "set_limit"), ("set_streak", "set_streak_limit")):
        if getattr(score, count) and getattr(rules, limit) is None:
            raise SpadesError(f"a team's {count} must be 0 while {limit} is None (rule 6.12)")


def bags_are_last_digit(rules: Rules) -> bool:
    """Do a team's bags always equal its points modulo 10 (rule 6.6)?"""
    amounts = [
        rules.overtrick_points - 1,
        rules.bag_penalty,
        rules.ten_bid_bonus,
        rules.ten_bid_penalty,
        rules.boston_bonus,
        rules.boston_bid_stake,
    ]
    if rules.zero_bid == "nil":
        amounts.append(rules.nil_bonus)
    if rules.blind_nil:
        amounts.append(rules.blind_nil_bonus)
    carries_tens = rules.bag_limit == 10 and not rules.bags_reset
    return carries_tens and all(amount % 10 == 0 for amount in amounts)
