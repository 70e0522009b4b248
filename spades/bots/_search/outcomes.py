"""How an imagined round ends: one number in compiled code, which the core then scores."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from spades import Bid, Round, Rules, Score
from spades._core.bidding import bids_itself
from spades._core.scoring import scored_round, team_rounds
from spades.bots._search.chances import bag_debt, rounds_left, win_chances
from spades.bots._search.layout import BLIND, PARTNERS, Position, Scene
from spades.fast._compiling import compiled
from spades.fast._tables import Laws

# Each seat has so many bits for its tricks, and then for the code of its bid.
_TRICK_BITS, _SEAT_BITS = 5, 11


@compiled
def packed(laws: Laws, scene: Scene, table: Position) -> int:
    """Pack the bids and tricks. Partners with no nil are pooled, which leaves few ways to end."""
    outcome = 0
    for seat in range(laws.players):
        partner, bid, won = scene.across[seat], max(table.bids[seat], 0), table.won[seat]
        if scene.kind == PARTNERS and bid and table.bids[partner]:
            won = (won + table.won[partner]) * (seat < partner)
            if scene.bids_for_team or table.blind[seat]:
                bid = table.contract[seat]
            else:
                bid = (table.contract[seat] + (seat < partner)) // 2
        code = bid + BLIND * table.blind[seat]
        outcome |= (code << _TRICK_BITS | won) << _SEAT_BITS * seat
    return outcome


def scored(rules: Rules, dealer: int, scores: Sequence[Score], number: int, outcome: int) -> Round:
    """Have the core score an outcome."""
    seats = [outcome >> _SEAT_BITS * seat & (1 << _SEAT_BITS) - 1 for seat in range(rules.players)]
    codes, won = zip(*[divmod(seat, 1 << _TRICK_BITS) for seat in seats], strict=True)
    has_bids = not bids_itself(rules, number)
    bids = tuple([_bid(code) if has_bids else None for code in codes])
    teams = team_rounds(rules, dealer, bids, won)
    return scored_round(rules, number, scores, teams, dealer, bids, won, ())


@lru_cache(maxsize=8)
def judge(
    rules: Rules, dealer: int, scores: tuple[Score, ...], number: int, team: int
) -> Callable[[int], tuple[float, float, float]]:
    """Make a function that values a round's outcomes for a team, and remembers them.

    It gives the chance of winning the game, the team's points, and the growth of its lead.
    """
    before = _lead([score.points for score in scores], team)

    @cache
    def value(outcome: int) -> tuple[float, float, float]:
        played = scored(rules, dealer, scores, number, outcome)
        points = [score.points for score in played.scores]
        gain: float = _lead(points, team) - before
        if played.winner is not None:
            return played.winner == team, played.items[team].total, gain
        rounds = rounds_left(rules, played.scores, number)
        debts = [bag_debt(rules, score.bags, rounds) for score in played.scores]
        gain -= debts.pop(team) - sum(debts) / len(debts)
        return win_chances(rules, played.scores, number)[team], played.items[team].total, gain

    return value


def _lead(points: Sequence[int], team: int) -> int:
    return points[team] - max([*points[:team], *points[team + 1 :]])


@cache
def _bid(code: int) -> Bid:
    return Bid(code % BLIND, blind=code >= BLIND)
