"""What a team wins or loses in a round (section 6 of the rules)."""

from collections.abc import Sequence
from typing import NamedTuple

from spades._rules import Rules
from spades._values.actions import Bid
from spades._values.results import Score, ScoreItems
from spades._values.shortcut import constructor

_TRICK_POINTS = 10
_TEN_BID = 10

_items, _score = constructor(ScoreItems), constructor(Score)


class TeamRound(NamedTuple):
    """What a team bid and took in a round: all that its score depends on."""

    #: `None` in a round that bids itself.
    contract: int | None
    #: All of its tricks, those of a nil bidder included.
    taken: int
    #: Each of its nils, with the tricks that the bidder took.
    nils: Sequence[tuple[Bid, int]] = ()
    #: Whether the contract is a blind number (rule 3.11).
    blind: bool = False
    #: The penalties that only paper has (rule 6.13).
    forfeit: int = 0
    adjustment: int = 0


def score_team(
    rules: Rules, team: TeamRound, before: Score
) -> tuple[ScoreItems, Score, bool | None]:
    """Give what a team wins or loses, its standing after that, and whether it made its contract.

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
    """Give the tricks that count toward the contract, and those that are only bags.

    A nil bidder's tricks help, are only bags, or count for nothing (rule 6.3). A forfeit comes
    off the counted tricks, never below 0 (rule 6.13).
    """
    helps = rules.failed_nil_tricks == "help"
    apart = 0 if helps else sum([tricks for _, tricks in team.nils])
    counted = team.taken - apart - team.forfeit
    return counted if counted > 0 else 0, apart if rules.failed_nil_tricks == "bags" else 0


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
    """Give the number of penalties that a count of bags costs, and the bags that are left.

    Each time it reaches the limit costs one, and it drops by the limit (rule 6.6). With
    `bags_reset` it costs just one, and returns to 0 (rule 6.11).
    """
    if rules.bag_limit is None or bags < rules.bag_limit:
        return 0, bags
    return (1, 0) if rules.bags_reset else divmod(bags, rules.bag_limit)


def bonus_points(rules: Rules, team: TeamRound, contract: int, made: bool) -> int:
    """Ten bids and Bostons win a bonus (rule 6.7), and may lose one (rule 6.10)."""
    points = rules.boston_bonus if took_every_trick(rules, team) else 0
    if contract >= _TEN_BID:
        points += rules.ten_bid_bonus if made else -rules.ten_bid_penalty
    if contract == rules.hand_size:
        points += rules.boston_bid_stake if made else -rules.boston_bid_stake
    return points


def count_sets(rules: Rules, before: Score, made: bool) -> tuple[int, int]:
    """Count a team's sets, and those since it last made a contract, if limited (rule 6.12)."""
    if made:
        return before.sets, 0
    return (
        0 if rules.set_limit is None else before.sets + 1,
        0 if rules.set_streak_limit is None else before.set_streak + 1,
    )


def took_every_trick(rules: Rules, team: TeamRound) -> bool:
    """A team that forfeits a trick has not taken every one (rule 6.13)."""
    return team.taken == rules.hand_size and not team.forfeit
