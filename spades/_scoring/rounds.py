"""Putting a finished round on record: each team's score, and whether the game has ended."""

from collections.abc import Sequence

from spades._rules import Rules
from spades._rules.bids import contract_of
from spades._scoring.ending import outcome
from spades._scoring.points import TeamRound, score_team
from spades._values.actions import Bid
from spades._values.results import Round, Score, Trick
from spades._values.shortcut import constructor

_round = constructor(Round)


def team_rounds(
    rules: Rules, dealer: int, bids: Sequence[Bid | None], tricks_won: Sequence[int]
) -> list[TeamRound]:
    """Sum up each team's round, from every seat's bid and tricks."""
    teams = []
    for seats in rules._bidders[dealer]:
        made, taken, nils = [], 0, []
        for seat in seats:
            taken += tricks_won[seat]
            if bid := bids[seat]:
                made.append(bid)
                if not bid.tricks and rules.is_nil(bid):
                    nils.append((bid, tricks_won[seat]))
        contract = contract_of(rules, made) if made else None
        teams.append(TeamRound(contract, taken, nils, bool(made) and made[0]._is_blind_number))
    return teams


def scored_round(
    rules: Rules,
    number: int,
    before: Sequence[Score],
    teams: Sequence[TeamRound],
    dealer: int | None,
    bids: tuple[Bid | None, ...],
    tricks_won: tuple[int, ...],
    tricks: tuple[Trick, ...],
) -> Round:
    """Score every team, and see who has won. The arguments after `teams` are only recorded."""
    items, scores, made, contracts, taken = [], [], [], [], []
    for index, team in enumerate(teams):
        won, score, is_made = score_team(rules, team, before[index])
        items.append(won)
        scores.append(score)
        made.append(is_made)
        contracts.append(team.contract)
        taken.append(team.taken)
    winner, ending = outcome(rules, number, teams, made, scores)
    return _round(
        number, dealer, bids, tricks, tricks_won, tuple(items), tuple(scores), tuple(contracts),
        tuple(taken), tuple(made), winner, ending, (), (),
    )  # fmt: skip
