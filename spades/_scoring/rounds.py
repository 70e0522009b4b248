"""How a round is scored (section 6 of the rules)."""

from collections.abc import Sequence
from typing import NamedTuple

from spades._rules import Rules
from spades._rules.bids import contract_of
from spades._values.actions import Bid
from spades._values.results import Round, Score, ScoreItems, Trick

_TRICK_POINTS = 10
_TEN_BID = 10


class TeamRound(NamedTuple):
    """What a team bid and took in a round: all that its score depends on."""

    #: `None` in a round that bids itself.
    contract: int | None
    #: All of its tricks, those of a nil bidder included.
    taken: int
    #: Each of its nils, with the tricks that the bidder took.
    nils: Sequence[tuple[Bid, int]] = ()


def team_round(rules: Rules, bids: Sequence[Bid], tricks: Sequence[int]) -> TeamRound:
    """Sum up a team's bids, in bidding order, and the tricks of the same seats."""
    if not bids:
        return TeamRound(None, sum(tricks))
    nils = [(bid, tricks[turn]) for turn, bid in enumerate(bids) if rules.is_nil(bid)]
    return TeamRound(contract_of(rules, bids), sum(tricks), nils)


def finished_round(
    rules: Rules,
    number: int,
    before: Sequence[Score],
    bids: tuple[Bid | None, ...],
    tricks_won: tuple[int, ...],
    dealer: int | None = None,
    tricks: tuple[Trick, ...] = (),
) -> Round:
    """Score every team, from each seat's bid and tricks."""
    items, scores = [], []
    for team, seats in enumerate(rules.teams):
        made = [bid for seat in seats if (bid := bids[seat])]
        played = team_round(rules, made, [tricks_won[seat] for seat in seats])
        won, score = score_team(rules, played, before[team])
        items.append(won)
        scores.append(score)
    return Round(number, dealer, bids, tricks, tricks_won, tuple(items), tuple(scores))


def score_team(rules: Rules, team: TeamRound, before: Score) -> tuple[ScoreItems, Score]:
    """Give what a team wins or loses in a round, and its standing after it."""
    counted, nil_bags = counted_tricks(rules, team)
    if team.contract is None:
        # A round that bids itself scores 10 a trick and nothing else (rule 6.8).
        items, bags = ScoreItems(_TRICK_POINTS * counted), before.bags
    else:
        # Each counted trick beyond the contract is a bag (rule 6.5).
        new_bags = max(counted - team.contract, 0) + nil_bags
        penalties, bags = carry_bags(rules, before.bags + new_bags)
        items = ScoreItems(
            contract=contract_points(rules, team.contract, counted),
            nil=nil_points(rules, team),
            overtricks=new_bags * rules.overtrick_points,
            bag_penalty=-penalties * rules.bag_penalty,
            bonus=bonus_points(rules, team, team.contract, counted),
        )
    return items, Score(before.points + items.total, bags)


def nil_points(rules: Rules, team: TeamRound) -> int:
    """Each nil wins its bonus if the bidder took no trick, and loses it otherwise (rule 6.1)."""
    points = 0
    for bid, tricks in team.nils:
        bonus = rules.blind_nil_bonus if bid.blind else rules.nil_bonus
        points += -bonus if tricks else bonus
    return points


def counted_tricks(rules: Rules, team: TeamRound) -> tuple[int, int]:
    """A nil bidder's tricks help the contract, are only bags, or count for nothing (rule 6.3).

    Give the tricks that count toward the contract, and those that are only bags.
    """
    if rules.failed_nil_tricks == "help":
        return team.taken, 0
    nil_tricks = sum([tricks for _, tricks in team.nils])
    return team.taken - nil_tricks, nil_tricks if rules.failed_nil_tricks == "bags" else 0


def contract_points(rules: Rules, contract: int, counted: int) -> int:
    """A made contract wins 10 a trick bid, and a failed one pays `set_penalty` (rule 6.4)."""
    if counted >= contract:
        return _TRICK_POINTS * contract
    lost = {"bid": contract, "shortfall": contract - counted, "none": 0}
    return -_TRICK_POINTS * lost[rules.set_penalty]


def carry_bags(rules: Rules, bags: int) -> tuple[int, int]:
    """Each time the bags reach the limit, a penalty is due and they drop by it (rule 6.6).

    Give the number of penalties, and the bags that are left.
    """
    return (0, bags) if rules.bag_limit is None else divmod(bags, rules.bag_limit)


def bonus_points(rules: Rules, team: TeamRound, contract: int, counted: int) -> int:
    """A made contract of 10 or more wins a bonus, and so does taking every trick (rule 6.7)."""
    ten_bid = rules.ten_bid_bonus if counted >= contract >= _TEN_BID else 0
    return ten_bid + (rules.boston_bonus if team.taken == rules.hand_size else 0)
