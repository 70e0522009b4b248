"""When the game ends, and who wins (section 7 of the rules)."""

from collections.abc import Sequence
from typing import TypeAlias

from spades._rules import Rules
from spades._scoring.points import TeamRound, took_every_trick
from spades._values.results import Ending, Score

# The team that has won and why, or two `None`s to play on.
Outcome: TypeAlias = tuple[int | None, Ending | None]


def outcome(
    rules: Rules,
    round_number: int,
    teams: Sequence[TeamRound],
    made: Sequence[bool | None],
    scores: Sequence[Score],
) -> Outcome:
    """Say who has won after a round. A Boston comes before the standings."""
    if rules.boston_wins != "never":
        for index, team in enumerate(teams):
            if wins_by_boston(rules, team, made[index]):
                return index, "boston"
    return outcome_of_standings(rules, round_number, scores)


def wins_by_boston(rules: Rules, team: TeamRound, made: bool | None) -> bool:
    """A made contract of every trick wins; under `"always"`, so may taking them (rule 7.3)."""
    if made and team.contract == rules.hand_size:
        return True
    has_failed = made is False or any(tricks for _, tricks in team.nils)
    return rules.boston_wins == "always" and took_every_trick(rules, team) and not has_failed


def outcome_of_standings(rules: Rules, round_number: int, scores: Sequence[Score]) -> Outcome:
    """When the game is due to end, a team that alone has the most points wins (rule 7.2).

    It is also due when a team is out. Then only the others are compared, if any are left.
    """
    points = [score.points for score in scores]
    has_limit = rules.set_limit or rules.set_streak_limit
    out = [team for team, score in enumerate(scores) if is_out(rules, score)] if has_limit else []
    ending = "sets" if out else due_ending(rules, points, round_number)
    if ending is None:
        return None, None
    compared = [team for team in range(len(scores)) if team not in out] or out
    best = max(points[team] for team in compared)
    leader, *tied = (team for team in compared if points[team] == best)
    return (None, None) if tied else (leader, ending)


def due_ending(rules: Rules, points: Sequence[int], round_number: int) -> Ending | None:
    """The game is due to end at the target, at the floor, or after its last round (rule 7.1)."""
    margin = 1 if rules.must_exceed else 0
    if rules.target is not None and max(points) >= rules.target + margin:
        return "target"
    if rules.floor is not None and min(points) <= rules.floor - margin:
        return "floor"
    return "rounds" if rules.max_rounds is not None and round_number >= rules.max_rounds else None


def is_out(rules: Rules, score: Score) -> bool:
    """A team is out when one of its counts of sets is at its limit or above (rule 7.4)."""
    return (rules.set_limit is not None and score.sets >= rules.set_limit) or (
        rules.set_streak_limit is not None and score.set_streak >= rules.set_streak_limit
    )
