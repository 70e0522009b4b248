"""What is at stake: what the rules pay, and what points are worth in winning the game."""

from collections.abc import Sequence
from functools import lru_cache
from math import hypot, sqrt
from statistics import NormalDist

from spades import Bid, Rules, Score, View, score_round

# In a usual round a team gains about so many points and bags, and its lead swings by so much.
_PACE, _BAGS, _SWING = 55, 1.2, 110
# The most rounds that are worth looking ahead.
_HORIZON = 12


def partner_of(rules: Rules, seat: int) -> int | None:
    """Give a seat's partner, if it has one."""
    return next((other for other in rules.teams[rules.team_of(seat)] if other != seat), None)


def nil_stake(rules: Rules, bid: Bid | None) -> int:
    """Give the points that ride on a bid's nil: none for any other bid."""
    if bid is None or not rules.is_nil(bid):
        return 0
    return rules.blind_nil_bonus if bid.blind else rules.nil_bonus


@lru_cache(maxsize=64)
def any_bids(rules: Rules) -> Rules:
    """Give rules that score as these do but accept any bids, for asking "what if?"."""
    return rules.replace(
        bidding="free",
        zero_bid="nil" if rules.zero_bid == "nil" else "plain",
        double_nil=True,
        blind_nil_deficit=None,
        min_team_bid=0,
        cap_team_bid=False,
    )


@lru_cache(maxsize=64)
def _contracts_only(rules: Rules) -> Rules:
    return any_bids(rules).replace(
        solo=True, zero_bid="plain", blind_nil=False, exchange=False, bag_limit=None
    )


@lru_cache(maxsize=4096)
def contract_points(rules: Rules, contract: int, tricks: int) -> int:
    """Ask the library what a contract scores, leaving aside any penalty for bags."""
    rest = [0] * (rules.players - 2)
    bids = [min(contract, rules.hand_size), 0, *rest]
    won = [tricks, rules.hand_size - tricks, *rest]
    # Round 1 might bid itself.
    return score_round(_contracts_only(rules), bids, won, round_number=2).items[0].total


def set_cost(rules: Rules, contract: int) -> int:
    """Give the points between making a contract and falling one trick short."""
    if not 0 < contract <= rules.hand_size:
        return 0
    made, short = (contract_points(rules, contract, n) for n in (contract, contract - 1))
    return made - short


def rounds_left(rules: Rules, scores: Sequence[Score], round_number: int) -> float:
    """Guess how many rounds will follow the one with this number, if it leaves these scores."""
    left: list[float] = [_HORIZON]
    if rules.target is not None:
        left.append((rules.target - max(score.points for score in scores)) / _PACE)
    if rules.max_rounds is not None:
        left.append(rules.max_rounds - round_number)
    return max(min(left), 0)


@lru_cache(maxsize=4096)
def _penalties(limit: int, bags: int, rounds: float) -> float:
    """Count the times that the bags are likely to reach the limit."""
    reached = NormalDist(bags + _BAGS * rounds, 0.3 + 1.3 * sqrt(rounds))
    furthest = int(reached.mean + 3 * reached.stdev) + 1
    passed = bags // limit
    ahead = range((passed + 1) * limit, furthest + 1, limit)
    return passed + sum(1 - reached.cdf(count - 0.5) for count in ahead)


def bag_debt(rules: Rules, bags: int, rounds: float) -> float:
    """Give the penalties that a team with these bags can expect in so many more rounds."""
    if rules.bag_limit is None:
        return 0
    return rules.bag_penalty * _penalties(rules.bag_limit, bags, rounds)


def bag_cost(view: View, team: int) -> float:
    """Give the points that one more overtrick costs a team: below zero if it pays."""
    rules, bags = view.rules, view.scores[team].bags
    rounds = rounds_left(rules, view.scores, view.round_number)
    debt = bag_debt(rules, bags + 1, rounds) - bag_debt(rules, bags, rounds)
    return debt - rules.overtrick_points


def win_chance(lead: float, rounds: float) -> float:
    """Guess the chance that a lead holds, with so many rounds to come."""
    return 0.5 + 0.5 * lead / hypot(lead, 1.25 * _SWING * sqrt(rounds + 0.5))
