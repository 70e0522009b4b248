"""How a round is scored, and when the game ends (sections 6 and 7 of the rules)."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from attrs import define, evolve

from spades._core.actions import Bid, is_blind_number
from spades._core.cards import Card
from spades._core.custom import custom_points
from spades._core.errors import SpadesError, one_each, whole
from spades._core.immutable import constructor
from spades._core.results import Bids, Ending, Round, Score, ScoreItems, Trick
from spades._core.rules import Rules, clockwise_from, team_bidders
from spades._core.words import counted

_TRICK_POINTS = 10
_TEN_BID = 10
_NO_PENALTIES = (0, 0, 0, 0)

_items, _score, _round = constructor(ScoreItems), constructor(Score), constructor(Round)

# The team that has won and why, or two `None`s to play on.
_Outcome: TypeAlias = tuple[int | None, Ending | None]


# Contracts


def contract_of(rules: Rules, bids: Sequence[Bid]) -> int:
    """Return the contract of a whole team's bids, in bidding order: as a rule, their sum (rule
    6.2).

    A blind number is the contract by itself (rule 3.11). With team bids the second is, or the
    first if the second is a nil (rule 3.10).
    """
    first, last = bids[0], bids[-1]
    if len(bids) == 1 or is_blind_number(first):
        return first.tricks
    if rules.bidding == "team":
        return first.tricks if rules.is_nil(last) else last.tricks
    return first.tricks + last.tricks


def contracts_of(rules: Rules, dealer: int, bids: Bids) -> tuple[int | None, ...]:
    """Return each team's contract, or `None` until all of the team has bid."""
    contracts = []
    for seats in team_bidders(rules)[dealer]:
        own = [bid for seat in seats if (bid := bids[seat])]
        contracts.append(contract_of(rules, own) if len(own) == len(seats) else None)
    return tuple(contracts)


# What a team wins or loses


@define
class TeamRound:
    """What a team bid and took in a round: all that its score depends on."""

    #: `None` in a round that bids itself.
    contract: int | None
    #: All of its tricks, those of a nil bidder included.
    taken: int
    #: Each of its nils, with the tricks that the bidder took.
    nils: Sequence[tuple[Bid, int]] = ()
    #: Whether the contract is a blind number (rule 3.11).
    blind: bool = False
    #: Its penalties (rule 6.13).
    forfeit: int = 0
    adjustment: int = 0


def score_team(
    rules: Rules, team: TeamRound, before: Score
) -> tuple[ScoreItems, Score, bool | None]:
    """Return what a team wins or loses, its standing after that, and whether it made its contract.

    A contract is made when the counted tricks reach it (rule 6.2), and each beyond it is a bag
    (rule 6.5). A round that bids itself scores 10 a trick and nothing else (rule 6.8).
    """
    contract, (counted, nil_bags) = team.contract, counted_tricks(rules, team)
    if contract is None:
        items = ScoreItems(_TRICK_POINTS * counted, adjustment=team.adjustment)
        points = before.points + items.total
        return items, Score(points, before.bags, before.sets, before.set_streak), None
    made = counted >= contract
    new_bags = nil_bags + (counted - contract if made else 0)
    penalties, bags = carry_bags(rules, before.bags + new_bags)
    items = _items(
        contract_points(rules, contract, counted) * blind_factor(rules, team, made),
        nil_points(rules, team),
        new_bags * rules.overtrick_points,
        -penalties * rules.bag_penalty,
        bonus_points(rules, team, contract, made),
        team.adjustment,
        0,
    )
    sets, set_streak = count_sets(rules, before, made)
    return items, _score(before.points + items.total, bags, sets, set_streak), made


def nil_points(rules: Rules, team: TeamRound) -> int:
    """Each nil wins its bonus if the bidder took no trick, and loses it otherwise (rule 6.1)."""
    points = 0
    for bid, tricks in team.nils:
        bonus = rules.blind_nil_bonus if bid.blind else rules.nil_bonus
        points += -bonus if tricks else bonus
    return points


def counted_tricks(rules: Rules, team: TeamRound) -> tuple[int, int]:
    """Return the tricks that count toward the contract, and those that are only bags.

    A nil bidder's tricks help, are only bags, or count for nothing (rule 6.3). A forfeit comes
    off the counted tricks, never below 0 (rule 6.13).
    """
    all_count = not team.nils or rules.failed_nil_tricks == "help"
    nil_tricks = 0 if all_count else sum(tricks for _, tricks in team.nils)
    counted = team.taken - nil_tricks - team.forfeit
    return counted if counted > 0 else 0, nil_tricks if rules.failed_nil_tricks == "bags" else 0


def contract_points(rules: Rules, contract: int, counted: int) -> int:
    """A made contract wins 10 a trick bid, and a failed one pays `set_penalty` (rule 6.4)."""
    if counted >= contract:
        return _TRICK_POINTS * contract
    if rules.set_penalty == "bid":
        return -_TRICK_POINTS * contract
    return -_TRICK_POINTS * (contract - counted) if rules.set_penalty == "shortfall" else 0


def blind_factor(rules: Rules, team: TeamRound, made: bool) -> int:
    """A blind contract doubles when made, and with `blind_set_doubled` when not (rule 6.9)."""
    return 2 if team.blind and (made or rules.blind_set_doubled) else 1


def carry_bags(rules: Rules, bags: int) -> tuple[int, int]:
    """Return the number of penalties that a count of bags costs, and the bags that are left.

    Each time it reaches the limit costs one, and it drops by the limit (rule 6.6). With
    `bags_reset` it costs just one, and returns to 0 (rule 6.11).
    """
    if rules.bag_limit is None or bags < rules.bag_limit:
        return 0, bags
    return (1, 0) if rules.bags_reset else divmod(bags, rules.bag_limit)


def bonus_points(rules: Rules, team: TeamRound, contract: int, made: bool) -> int:
    """A contract of ten or more, or a Boston, earns a bonus (rule 6.7) or a loss (rule 6.10)."""
    points = rules.boston_bonus if took_every_trick(rules, team) else 0
    if contract >= _TEN_BID:
        points += rules.ten_bid_bonus if made else -rules.ten_bid_penalty
    if contract == rules.hand_size:
        points += rules.boston_bid_stake if made else -rules.boston_bid_stake
    return points


def count_sets(rules: Rules, before: Score, made: bool) -> tuple[int, int]:
    """Count a team's sets, and its sets in a row.

    Each is counted only if the rules limit it (rule 6.12).
    """
    if made:
        return before.sets, 0
    return (
        0 if rules.set_limit is None else before.sets + 1,
        0 if rules.set_streak_limit is None else before.set_streak + 1,
    )


def took_every_trick(rules: Rules, team: TeamRound) -> bool:
    """A team that forfeits a trick has not taken every one (rule 6.13)."""
    return team.taken == rules.hand_size and not team.forfeit


# A whole round


def team_rounds(
    rules: Rules,
    dealer: int,
    bids: Sequence[Bid | None],
    tricks_won: Sequence[int],
    forfeits: Sequence[int] = _NO_PENALTIES,
    adjustments: Sequence[int] = _NO_PENALTIES,
) -> list[TeamRound]:
    """Sum up each team's round, from every seat's bid and tricks, and each team's penalties."""
    teams = []
    for team, seats in enumerate(team_bidders(rules)[dealer]):
        own, taken, nils = [], 0, []
        for seat in seats:
            taken += tricks_won[seat]
            if bid := bids[seat]:
                own.append(bid)
                if not bid.tricks and rules.is_nil(bid):
                    nils.append((bid, tricks_won[seat]))
        contract = contract_of(rules, own) if own else None
        blind = is_blind_number(bids[seats[0]])
        teams.append(TeamRound(contract, taken, nils, blind, forfeits[team], adjustments[team]))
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
    claimed_by: int | None = None,
    claimed: tuple[Card, ...] = (),
) -> Round:
    """Score every team, and see who has won. The arguments after `teams` are only recorded."""
    items, scores, made, contracts, taken, forfeits = [], [], [], [], [], []
    for index, team in enumerate(teams):
        won, score, is_made = score_team(rules, team, before[index])
        items.append(won)
        scores.append(score)
        made.append(is_made)
        contracts.append(team.contract)
        taken.append(team.taken)
        forfeits.append(team.forfeit)
    by_team = tuple(contracts), tuple(taken), tuple(made)
    if rules.custom and None not in contracts:
        # Custom rules are shown only what any sheet has, so that play and paper agree (rule 10.2).
        on_sheet = tuple(b if rules.is_nil(b) or is_blind_number(b) else None for b in bids)
        so_far = Round(number, None, on_sheet, (), (), tuple(items), tuple(scores), *by_team)
        shown = evolve(so_far, forfeits=tuple(forfeits))
        items, scores = with_custom_points(rules, shown)
    winner, ending = outcome(rules, number, teams, made, scores)
    return _round(
        number, dealer, bids, tricks, tricks_won, tuple(items), tuple(scores), *by_team, winner,
        ending, tuple(forfeits), claimed_by, claimed, (),
    )  # fmt: skip


def with_custom_points(rules: Rules, shown: Round) -> tuple[list[ScoreItems], list[Score]]:
    """Ask the custom rules for each team's points, and add them as `custom` (rule 10.2)."""
    items, scores = [], []
    for team, (won, score) in enumerate(zip(shown.items, shown.scores, strict=True)):
        points = custom_points(rules.custom, shown, team)
        items.append(evolve(won, custom=points))
        scores.append(evolve(score, points=score.points + points))
    return items, scores


# The end of the game


def outcome(
    rules: Rules,
    round_number: int,
    teams: Sequence[TeamRound],
    made: Sequence[bool | None],
    scores: Sequence[Score],
) -> _Outcome:
    """Say who has won after a round. A Boston comes before the standings."""
    if rules.boston_wins != "never":
        for index, team in enumerate(teams):
            if wins_by_boston(rules, team, made[index]):
                return index, "boston"
    return outcome_of_standings(rules, round_number, scores)


def wins_by_boston(rules: Rules, team: TeamRound, made: bool | None) -> bool:
    """A team wins by bidding and making every trick, or under `"always"` by taking every trick
    without failing a nil or its contract (rule 7.3).
    """
    if made and team.contract == rules.hand_size:
        return True
    has_failed = made is False or any(tricks for _, tricks in team.nils)
    return rules.boston_wins == "always" and took_every_trick(rules, team) and not has_failed


def outcome_of_standings(rules: Rules, round_number: int, scores: Sequence[Score]) -> _Outcome:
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


def winner_by_resignation(rules: Rules, seat: int, scores: Sequence[Score]) -> int:
    """Of the other teams, the one with the most points wins; on a tie, the next clockwise.

    This is rule 9.2.
    """
    teams = [rules.team_of(each) for each in clockwise_from(rules, seat)]
    return max((team for team in teams if team != teams[0]), key=lambda team: scores[team].points)


def is_out(rules: Rules, score: Score) -> bool:
    """A team is out when one of its counts of sets is at its limit or above (rule 7.4)."""
    return (rules.set_limit is not None and score.sets >= rules.set_limit) or (
        rules.set_streak_limit is not None and score.set_streak >= rules.set_streak_limit
    )


# Standings


def meets_deficit(points: Sequence[int], team: int, deficit: int | None) -> bool:
    """Is the team at least that far behind the best of the others (rule 3.7)?"""
    if deficit is None:
        return True
    best_other = max([*points[:team], *points[team + 1 :]])
    return best_other - points[team] >= deficit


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
    """Do a team's bags always equal its points modulo 10 (rules 6.6 and 10.2)?"""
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
    has_custom_points = any(rule.points for rule in rules.custom)
    return carries_tens and not has_custom_points and all(amount % 10 == 0 for amount in amounts)
