"""How the round is likely to end, and what each ending does to the chance of winning the game.

The *value* of an ending is the team's chance of winning after it, plus a little for its points.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import erf, prod, sqrt, tanh
from typing import NamedTuple

from spades import NIL, Bid, Rules, Score, State, View, game_winner, score_round

from . import weights
from .cards import FULL_HAND, promised

#: A count of tricks with a lower probability than this is ignored.
NEGLIGIBLE = 0.008
#: The most tricks that are taken off the seats' estimates when the table has overbid.
MOST_OVERBID = 3
#: The most rounds that it looks ahead.
HORIZON = 12
#: A round's points add up to this much to a value, so that a decided game is still played well.
POINTS_TIE_BREAK, POINTS_SCALE = 0.005, 300
#: `score_round` accepts no greater score, though a game with huge bonuses can reach one.
MOST_POINTS = 2**63 - 1


# The tricks that are still to come


class Expectation(NamedTuple):
    """By seat, the mean and the relative variance of the tricks that it will still take."""

    tricks: list[float]
    variances: list[float]


def expect(view: View, seat: int, count: float | None) -> Expectation:
    """Estimate each seat's tricks from the bids, and from this seat's `count` if it sees its hand.

    The estimates seldom add up to the tricks that are left, so the difference is shared out in
    proportion to their variances.
    """
    rules, won = view.rules, view.tricks_won
    left = rules.hand_size - len(view.tricks)
    unbid = left / rules.players if count is None else (left - count) / (rules.players - 1)
    part = left / rules.hand_size
    nils = [each for each, bid in enumerate(view.bids) if rules.is_nil(bid) and not won[each]]
    covers = [rules.partner_of(nil) for nil in nils]

    def estimate(each: int) -> tuple[float, float]:
        if each in nils:
            return weights.NIL_TRICKS * part, weights.VARIANCE_NIL
        extra = weights.COVERING * part * (each in covers)
        if each == seat and count is not None:
            return count + extra, 1
        if (promise := promised(view, each)) is None:
            return unbid + extra, weights.VARIANCE_UNBID
        return max(promise - won[each], 0) + weights.MARGIN * part + extra, weights.VARIANCE_BID

    estimates = [estimate(each) for each in range(rules.players)]
    variances = [variance for _, variance in estimates]
    excess = max(left - sum(tricks for tricks, _ in estimates), -MOST_OVERBID) / sum(variances)
    return Expectation(
        [max(tricks + variance * excess, 0) for tricks, variance in estimates], variances
    )


class Forecast:
    """The distribution of a round's endings, for a seat that is `sure` of so many more tricks.

    `table` has all the bids: it is the view itself, or a state with the remaining bids predicted.
    """

    def __init__(
        self, view: View, seat: int, table: View | State, expected: Expectation, sure: int
    ) -> None:
        rules, bids, won = view.rules, table.bids, view.tricks_won
        team, self.left = rules.team_of(seat), rules.hand_size - len(view.tricks)
        self._value = value_function(view, seat, table)
        #: The seats whose nil can still be made.
        self.nils = [each for each, bid in enumerate(bids) if rules.is_nil(bid) and not won[each]]

        # One seat, the taker, is credited with all of a team's tricks, so that endings are few.
        self._won, shares, needs = [*won], {}, []
        for seats, contract in zip(rules.teams, table.contracts, strict=True):
            taker, *others = sorted(seats, key=lambda s: (s in self.nils, rules.is_nil(bids[s])))
            for other in others:
                if not rules.is_nil(bids[other]):
                    self._won[taker], self._won[other] = won[taker] + won[other], 0
            shares[taker] = sum(expected.tricks[s] for s in seats if s not in self.nils)
            need = (contract or 0) - sum(won[s] for s in seats if tricks_count(table, s))
            needs.append(need if 0 < need <= self.left else 0)
        self._taker = [*shares][team]
        mean, self._opponents = shares.pop(self._taker), shares

        ours = sum(expected.variances[each] for each in rules.teams[team])
        spread = weights.SPREAD * sqrt(ours * (1 - ours / sum(expected.variances)))
        spread *= (self.left / FULL_HAND) ** weights.SPREAD_GROWTH
        spread *= weights.SPREAD_ALONE if len(rules.teams[team]) == 1 else 1
        spread *= weights.SPREAD_NIL if self.nils else 1
        need, their_need = needs.pop(team), sum(needs)
        least = sure if not rules.is_nil(bids[seat]) or seat == self._taker else 0
        self._is_sweep = least == self.left

        def at_least(tricks: int) -> float:
            if tricks > self.left or (tricks and self._taker in self.nils):
                return 0
            if tricks <= least:
                return 1
            # Each side fights hardest for the tricks that its contract needs.
            shift = weights.OWN_NEED * (tricks <= need)
            shift -= weights.OPPONENTS_NEED * (tricks > self.left - their_need)
            return logistic((mean - tricks + 0.5) / spread + shift)

        #: At index n, the chance of at least n more tricks for the team, not counting its nils.
        self.at_least = [at_least(tricks) for tricks in range(self.left + 2)]

    def value(self, nils: Mapping[int, float]) -> float:
        """Give the expected value of the round, from the chance that each nil is made."""
        exactly = enumerate(more - fewer for more, fewer in pairwise(self.at_least))
        likely = {tricks: chance for tricks, chance in exactly if chance > NEGLIGIBLE}
        values = self.values(likely, nils)
        return sum(likely[tricks] * values[tricks] for tricks in likely) / sum(likely.values())

    def values(self, counts: Iterable[int], nils: Mapping[int, float]) -> dict[int, float]:
        """Give the expected value if the team takes each of these numbers of tricks."""
        outcomes = _nil_outcomes(nils)
        return {
            tricks: sum(
                chance * self._value(self._ending(tricks, failed)) for failed, chance in outcomes
            )
            for tricks in counts
        }

    def _ending(self, tricks: int, failed: list[int]) -> tuple[int, ...]:
        """Give each seat's tricks if the team takes so many more, and each failed nil takes one."""
        won, theirs, rest = [*self._won], self.left - tricks, sum(self._opponents.values())
        won[self._taker] += tricks
        *others, last = self._opponents
        for opponent in others:
            taken = round(theirs * self._opponents[opponent] / rest) if rest > 0 else 0
            won[opponent] += (taken := min(taken, theirs))
            theirs, rest = theirs - taken, rest - self._opponents[opponent]
        won[last] += theirs
        for nil in () if self._is_sweep else failed:
            losers = (s for s in (*self._opponents, self._taker) if won[s] > self._won[s])
            if not won[nil] and (loser := next(losers, None)) is not None:
                won[loser] -= 1
                won[nil] = 1
        return tuple(won)


def _nil_outcomes(nils: Mapping[int, float]) -> list[tuple[list[int], float]]:
    """List each set of nils that may fail together, with its chance."""
    outcomes: list[tuple[list[int], float]] = [([], 1.0)]
    for seat, made in nils.items():
        kept = [(failed, chance * made) for failed, chance in outcomes if made]
        outcomes = kept + [
            ([*failed, seat], chance * (1 - made)) for failed, chance in outcomes if made < 1
        ]
    return outcomes


def tricks_count(table: View | State, seat: int) -> bool:
    """Do a seat's tricks count toward its team's contract?"""
    rules = table.rules
    return not rules.is_nil(table.bids[seat]) or _failed_nil_helps(rules.failed_nil_tricks)


@cache
def _failed_nil_helps(option: str) -> bool:
    """Ask the library whether a contract is made when the partner's nil takes every trick."""
    rules = Rules().replace(failed_nil_tricks=option)
    return bool(score_round(rules, [NIL, 1, 1, 1], [rules.hand_size, 0, 0, 0]).made[0])


# The value of an ending


def value_function(
    view: View, seat: int, table: View | State
) -> Callable[[tuple[int, ...]], float]:
    """Make a function from each seat's tricks to their value. `table` is as in `Forecast`."""
    rules, bids = view.rules, table.bids
    is_guess = sum(seen != bid for seen, bid in zip(view.bids, bids, strict=True)) > 1
    scorer = _Scorer(rules, bids, table.contracts, view.scores, view.dealer, view.round_number)
    return _value_function(scorer, rules.team_of(seat), is_guess)


@lru_cache(maxsize=64)
def _value_function(
    scorer: "_Scorer", team: int, is_guess: bool
) -> Callable[[tuple[int, ...]], float]:
    rules = scorer.rules

    @cache
    def value(tricks: tuple[int, ...]) -> float:
        gains, scores, winner = scorer.score(tricks)
        chance = win_chance(rules, scores, scorer.number, team)
        if winner is not None:
            has_won = float(winner == team)
            # If other seats' bids are only predicted, the real ones may not end the game.
            chance = (chance + has_won) / 2 if is_guess else has_won
        net = [
            gain - bag_cost(rules, score.bags, HORIZON)
            for gain, score in zip(gains, scores, strict=True)
        ]
        return chance + POINTS_TIE_BREAK * tanh((net.pop(team) - max(net)) / POINTS_SCALE)

    return value


class _Scorer(NamedTuple):
    """Scores a round with `score_round`, and caches the results, since a bid asks for dozens."""

    rules: Rules
    bids: tuple[Bid | None, ...]
    contracts: tuple[int | None, ...]
    scores: tuple[Score, ...]
    dealer: int
    number: int

    def score(self, tricks: tuple[int, ...]) -> tuple[list[int], list[Score], int | None]:
        """Give the teams' gains and new scores, and any winner, after these tricks."""
        rules, known = self.rules, _score_cache(self.rules)
        taken = [sum([tricks[seat] for seat in seats]) for seats in rules.teams]
        keys = [self._key(team, total, tricks) for team, total in enumerate(taken)]
        # A Boston can end the game in a way that the standings do not show.
        if rules.hand_size not in taken and all(key in known for key in keys):
            gains, scores = [], []
            for key, before in zip(keys, self.scores, strict=True):
                gain, after = known[key]
                gains.append(gain)
                scores.append(_with_points(after, before.points + gain))
            return gains, scores, game_winner(rules, scores, self.number)
        start = [_with_points(score, score.points) for score in self.scores]
        played = score_round(
            rules, self.bids, tricks, start, dealer=self.dealer, round_number=self.number
        )
        gains = [items.total for items in played.items]
        known.update(zip(keys, zip(gains, played.scores, strict=True), strict=True))
        return gains, [_with_points(s, s.points) for s in played.scores], played.winner

    def _key(self, team: int, taken: int, tricks: tuple[int, ...]) -> Hashable:
        """Give a team's key in the cache: everything that its gain depends on."""
        score = self.scores[team]
        unusual = [
            (bid.tricks, bid.blind, tricks[seat])
            for seat in self.rules.teams[team]
            if (bid := self.bids[seat]) and (bid.blind or not bid.tricks)
        ]
        return self.contracts[team], taken, score.bags, score.sets, score.set_streak, *unusual


@lru_cache(maxsize=8)
def _score_cache(rules: Rules) -> dict[Hashable, tuple[int, Score]]:
    """Give the cache for these rules, from a key to the team's gain and its new score."""
    return {}


# `Score` checks its arguments, which is slow, and the same few scores come up again and again.
_score = lru_cache(maxsize=4096)(Score)


def _with_points(score: Score, points: int) -> Score:
    points = max(-MOST_POINTS, min(points, MOST_POINTS))
    return _score(points, score.bags, score.sets, score.set_streak)


def win_chance(rules: Rules, scores: Sequence[Score], rounds_played: int, team: int) -> float:
    """Estimate a team's chance of winning a game that goes on from these standings."""
    rounds = rounds_left(rules, scores, rounds_played)
    points = [score.points - bag_cost(rules, score.bags, rounds) for score in scores]
    lead = points.pop(team) - max(points)
    on_points = logistic(lead / (weights.LEAD_SCALE * sqrt(rounds + weights.EXTRA_ROUNDS)))
    if rules.set_limit is None and rules.set_streak_limit is None:
        return on_points
    risks = [_risk_of_sets(rules, score, rounds) for score in scores]
    mine, theirs = risks.pop(team), prod(risks)
    return (1 - mine) * (theirs + (1 - theirs) * on_points) + mine * theirs * on_points


def logistic(x: float) -> float:
    """Turn log-odds into a probability."""
    return 0.5 + 0.5 * tanh(x / 2)


def rounds_left(rules: Rules, scores: Sequence[Score], rounds_played: int) -> float:
    """Estimate how many more rounds a game will last, if it is not over."""
    left: float = HORIZON
    if rules.target is not None:
        left = min(
            left,
            0.5 + (rules.target - max(each.points for each in scores)) / weights.POINTS_A_ROUND,
        )
    if rules.max_rounds is not None:
        left = min(left, rules.max_rounds - rounds_played)
    return max(left, 1)


def bag_cost(rules: Rules, bags: int, rounds: float) -> float:
    """Give the points that a team with these bags can expect to lose in so many more rounds."""
    if rules.bag_limit is None:
        return 0
    return rules.bag_penalty * _penalties(rules.bag_limit, bags, round(rounds, 1))


@lru_cache(maxsize=4096)
def _penalties(limit: int, bags: int, rounds: float) -> float:
    """Give the expected number of bag penalties, taking the new bags to be normally distributed."""
    mean, spread = bags + weights.BAGS * rounds, weights.BAGS_SPREAD * sqrt(rounds)
    counts = range(limit, int(mean + 4 * spread) + 1, limit)
    return sum(0.5 + 0.5 * erf((mean - count + 0.5) / (spread * sqrt(2))) for count in counts)


def _risk_of_sets(rules: Rules, score: Score, rounds: float) -> float:
    """Give the chance that a team reaches a limit on sets within so many rounds."""
    whole, part = divmod(rounds, 1)
    limits = rules.set_limit, rules.set_streak_limit
    sooner, later = (_loses(limits, score.sets, score.set_streak, int(whole) + n) for n in (0, 1))
    return sooner + part * (later - sooner)


@lru_cache(maxsize=4096)
def _loses(limits: tuple[int | None, int | None], sets: int, streak: int, rounds: int) -> float:
    if any(limit and count >= limit for count, limit in zip((sets, streak), limits, strict=True)):
        return 1.0
    if not rounds:
        return 0.0
    if_set = _loses(limits, sets + 1, streak + 1, rounds - 1)
    return weights.SET_RATE * if_set + (1 - weights.SET_RATE) * _loses(limits, sets, 0, rounds - 1)
