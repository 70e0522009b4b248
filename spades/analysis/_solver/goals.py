"""What the end of a round is worth to the team that is to act."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from spades import State
from spades._core.scoring import score_team, team_rounds

#: Tricks, by seat.
Won: TypeAlias = tuple[int, ...]


class Goal(NamedTuple):
    """A way to value a round."""

    worth: Callable[[Won], int]
    #: For each seat, the seat that its tricks are entered under. Where the worth does not depend
    #: on which of two seats took a trick, entering them as one leaves far fewer ends to value.
    entered_under: Sequence[int]
    #: The seats that will try to take no trick.
    nils: Sequence[int] = ()


def tricks(state: State, team: int) -> Goal:
    """Count the team's tricks."""
    seats = state.rules.teams[team]
    ours, theirs = seats[0], (seats[0] + 1) % state.rules.players
    sides = [ours if seat in seats else theirs for seat in range(state.rules.players)]
    return Goal(lambda won: sum(won[seat] for seat in seats), sides)


def points(state: State, team: int) -> Goal:
    """Count the team's points for the round, less the best other team's."""
    rules = state.rules

    def margin(won: Won) -> int:
        rounds = zip(team_rounds(rules, state.dealer, state.bids, won), state.scores, strict=True)
        totals = [score_team(rules, played, before)[0].total for played, before in rounds]
        return totals.pop(team) - max(totals)

    nils = [seat for seat, bid in enumerate(state.bids) if rules.is_nil(bid)]
    teams = [rules.teams[rules.team_of(seat)] for seat in range(rules.players)]
    # Only a nil makes it matter which partner takes a trick (rule 6.2).
    under = [seats[0] if set(seats).isdisjoint(nils) else seat for seat, seats in enumerate(teams)]
    return Goal(margin, under, nils)


GOALS: dict[str, Callable[[State, int], Goal]] = {"tricks": tricks, "points": points}
