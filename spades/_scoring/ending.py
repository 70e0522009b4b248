"""When the game ends, and who wins (section 7 of the rules)."""

from collections.abc import Sequence

from spades._rules import Rules


def is_due(rules: Rules, points: Sequence[int], round_number: int) -> bool:
    """The game is due to end at the target, at the floor, or after its last round (rule 7.1)."""
    margin = 1 if rules.must_exceed else 0
    return (
        (rules.target is not None and max(points) >= rules.target + margin)
        or (rules.floor is not None and min(points) <= rules.floor - margin)
        or (rules.max_rounds is not None and round_number >= rules.max_rounds)
    )


def winning_team(rules: Rules, points: Sequence[int], round_number: int) -> int | None:
    """When the game is due to end, a team that alone has the most points wins (rule 7.2)."""
    best = max(points)
    is_won = is_due(rules, points, round_number) and points.count(best) == 1
    return points.index(best) if is_won else None
