"""How the round is likely to end, and what each ending does to the chance of winning the game.

The *value* of an ending is the team's chance of winning after it, plus a little for its points.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache, lru_cache
from itertools import pairwise
from math import sqrt, tanh
from typing import NamedTuple

from spades import Bid, Rules, Score, State, View, score_round
from spades.bots import win_chances

from . import weights
from .cards import FULL_HAND, promised

#: A count of tricks with a lower probability than this is ignored.
NEGLIGIBLE = 0.008
#: The most tricks that are taken off the seats' estimates when the table has overbid.
MOST_OVERBID = 3
#: A round's points add up to this much to a value, so 20 points count as 1% of the chance.
#: With less, a team that is far behind late in the game throws points away, and wins no more often.
POINTS_TIE_BREAK, POINTS_SCALE = 0.15, 300
#: The share of that which is left once the game is over, so that points never hold back a last try.
LAST_POINTS = 0.05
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
        for side, seats in enumerate(rules.teams):
            taker, *others = sorted(seats, key=lambda s: (s in self.nils, rules.is_nil(bids[s])))
            for other in others:
                if not rules.is_nil(bids[other]):
                    self._won[taker], self._won[other] = won[taker] + won[other], 0
            shares[taker] = sum(expected.tricks[s] for s in seats if s not in self.nils)
            need = tricks_needed(view, side, table)
            needs.append(need if need <= self.left else 0)
        self._taker = [*shares][team]
        mean, self._opponents = shares.pop(self._taker), shares

        ours = sum(expected.variances[each] for each in rules.teams[team])
        spread = weights.SPREAD * sqrt(ours * (1 - ours / sum(expected.variances)))
        spread *= (self.left / FULL_HAND) ** weights.SPREAD_GROWTH
        spread *= weights.SPREAD_ALONE if len(rules.teams[team]) == 1 else 1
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


def tricks_needed(view: View, team: int, table: View | State) -> int:
    """Count the tricks that a team's contract still needs. `table` is as in `Forecast`."""
    won = sum(view.tricks_won[s] for s in view.rules.teams[team] if tricks_count(table, s))
    contract = table.contracts[team]
    return max(contract + view.forfeits[team] - won, 0) if contract else 0


def tricks_count(table: View | State, seat: int) -> bool:
    """Do a seat's tricks count toward its team's contract?"""
    rules = table.rules
    return not rules.is_nil(table.bids[seat]) or rules.failed_nil_tricks == "help"


# The value of an ending


def value_function(
    view: View, seat: int, table: View | State
) -> Callable[[tuple[int, ...]], float]:
    """Make a function from each seat's tricks to their value. `table` is as in `Forecast`."""
    is_guess = sum(seen != bid for seen, bid in zip(view.bids, table.bids, strict=True)) > 1
    sheet = view.scores, view.dealer, view.round_number, view.forfeits, view.adjustments
    scorer = _Scorer(view.rules, table.bids, table.contracts, *sheet)
    return _value_function(scorer, view.rules.team_of(seat), is_guess)


@lru_cache(maxsize=64)
def _value_function(
    scorer: "_Scorer", team: int, is_guess: bool
) -> Callable[[tuple[int, ...]], float]:
    rules = scorer.rules
    bag_cost = rules.bag_penalty / rules.bag_limit if rules.bag_limit else 0

    @cache
    def value(tricks: tuple[int, ...]) -> float:
        gains, scores, winner = scorer.score(tricks)
        net = [gain - bag_cost * score.bags for gain, score in zip(gains, scores, strict=True)]
        points = POINTS_TIE_BREAK * tanh((net.pop(team) - max(net)) / POINTS_SCALE)
        chance = _win_chances(rules, scores, scorer.number + 1)[team]
        if winner is None and 0 < chance < 1:
            return chance + points
        # No points make up for the end of the game.
        has_won = chance if winner is None else winner == team
        result = 1 + POINTS_TIE_BREAK if has_won else -POINTS_TIE_BREAK
        if is_guess:  # The other seats' real bids may not end it.
            result = (result + _win_chances(_one_more_round(rules), scores, 1)[team]) / 2
        return result + LAST_POINTS * points

    return value


@lru_cache(maxsize=8)
def _one_more_round(rules: Rules) -> Rules:
    return rules.replace(target=None, floor=None, max_rounds=1)


class _Scorer(NamedTuple):
    """Scores a round with `score_round`, and caches the results, since a bid asks for dozens."""

    rules: Rules
    bids: tuple[Bid | None, ...]
    contracts: tuple[int | None, ...]
    scores: tuple[Score, ...]
    dealer: int
    number: int
    forfeits: tuple[int, ...]
    adjustments: tuple[int, ...]

    def score(self, tricks: tuple[int, ...]) -> tuple[list[int], tuple[Score, ...], int | None]:
        """Give the teams' gains and new scores after these tricks, and any winner by a Boston."""
        rules, known, winner = self.rules, _score_cache(self.rules), None
        taken = [sum([tricks[seat] for seat in seats]) for seats in rules.teams]
        keys = [self._key(team, total, tricks) for team, total in enumerate(taken)]
        # A Boston can end the game, and a custom rule's points can depend on the whole table.
        if rules.custom or rules.hand_size in taken or not all(key in known for key in keys):
            played = score_round(
                rules,
                self.bids,
                tricks,
                [_with_points(score, score.points) for score in self.scores],
                dealer=self.dealer,
                round_number=self.number,
                forfeits=self.forfeits,
                adjustments=self.adjustments,
            )
            results = [(won.total, played.scores[team]) for team, won in enumerate(played.items)]
            known.update(zip(keys, results, strict=True))
            winner = played.winner
        else:
            results = [known[key] for key in keys]
        pairs = zip(results, self.scores, strict=True)
        scores = [_with_points(after, before.points + gain) for (gain, after), before in pairs]
        return [gain for gain, _ in results], tuple(scores), winner

    def _key(self, team: int, taken: int, tricks: tuple[int, ...]) -> Hashable:
        """Give a team's key in the cache: everything that its gain depends on."""
        score = self.scores[team]
        unusual = [
            (bid.tricks, bid.blind, tricks[seat])
            for seat in self.rules.teams[team]
            if (bid := self.bids[seat]) and (bid.blind or not bid.tricks)
        ]
        counts = score.bags, score.sets, score.set_streak, self.forfeits[team]
        return self.contracts[team], taken, self.adjustments[team], *counts, *unusual


@lru_cache(maxsize=8)
def _score_cache(rules: Rules) -> dict[Hashable, tuple[int, Score]]:
    """Give the cache for these rules, from a key to the team's gain and its new score."""
    return {}


# Both of these check their arguments, which is slow, and the same few come up again and again.
_score, _win_chances = lru_cache(maxsize=4096)(Score), lru_cache(maxsize=4096)(win_chances)


def _with_points(score: Score, points: int) -> Score:
    points = max(-MOST_POINTS, min(points, MOST_POINTS))
    return _score(points, score.bags, score.sets, score.set_streak)


def logistic(x: float) -> float:
    """Turn log-odds into a probability."""
    return 0.5 + 0.5 * tanh(x / 2)
