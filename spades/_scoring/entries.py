"""What paper says of a round, which may go by seat or by team."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from spades._rules import Rules
from spades._values.checks import in_order, one_each

T = TypeVar("T")


def by_team(rules: Rules, name: str, values: Iterable[Any]) -> list[tuple[Any, ...]]:
    """Give each team's entry: a value for each of its seats, or a single one for the team."""
    given = in_order(name, values)
    if len(given) == len(rules.teams):
        return [
            one_each(f"{rules.team_name(team)}'s {name}", entry, len(rules.teams[team]), "seat")
            if isinstance(entry, tuple | list)
            else (entry,)
            for team, entry in enumerate(given)
        ]
    one_each(name, given, rules.players, "seat")
    return [(given[first], given[second]) for first, second in rules.teams]


def by_seat(rules: Rules, entries: Sequence[Sequence[T]]) -> tuple[T | None, ...]:
    """Give each seat's own value, or `None` where there is only its team's."""
    values: list[T | None] = [None] * rules.players
    for seats, entry in zip(rules.teams, entries, strict=True):
        if len(entry) == len(seats):
            for seat, value in zip(seats, entry, strict=True):
                values[seat] = value
    return tuple(values)
