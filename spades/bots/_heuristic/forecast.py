"""How the round is likely to end: the tricks that the team will take, and what they are worth."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from spades import State, View

from . import weights
from .hand_value import FULL_HAND
from .seats import partner_of, promised, tricks_count
from .win_chance import logistic, stakes_of, worth_of

#: A count of tricks with less chance than this is not worth a thought.
NEGLIGIBLE = 0.008
#: A table that claims more than this many tricks too many is not to be believed.
MOST_OVERBID = 3


class Expectation(NamedTuple):
    """By seat, the tricks that it should yet take, and how doubtful that is."""

    tricks: list[float]
    doubts: list[float]


def expect(view: View, seat: int, count: float | None) -> Expectation:
    """Work out each seat's tricks from one hand's count, if it is seen, and the others' bids.

    These claims seldom add up to the tricks that are left. The difference is shared out, and the
    most doubtful claims move the most.
    """
    rules, won = view.rules, view.tricks_won
    left = rules.hand_size - len(view.tricks)
    unbid = left / rules.players if count is None else (left - count) / (rules.players - 1)
    part = left / rules.hand_size
    nils = [each for each, bid in enumerate(view.bids) if rules.is_nil(bid) and not won[each]]
    covers = [partner_of(rules, nil) for nil in nils]

    def claim(each: int) -> tuple[float, float]:
        if each in nils:
            return weights.NIL_TRICKS * part, weights.DOUBT_NIL
        extra = weights.COVERING * part * (each in covers)
        if each == seat and count is not None:
            return count + extra, 1
        if (promise := promised(view, each)) is None:
            return unbid + extra, weights.DOUBT_UNBID
        return max(promise - won[each], 0) + weights.MARGIN * part + extra, weights.DOUBT_BID

    claims = [claim(each) for each in range(rules.players)]
    doubts = [doubt for _, doubt in claims]
    excess = max(left - sum(tricks for tricks, _ in claims), -MOST_OVERBID) / sum(doubts)
    return Expectation([max(tricks + doubt * excess, 0) for tricks, doubt in claims], doubts)


class Forecast:
    """The endings of a round, as a seat that is `sure` of so many more tricks expects them.

    `table` has all the bids: it is the view itself, or the view with the last bids imagined.
    """

    def __init__(
        self, view: View, seat: int, table: View | State, expected: Expectation, sure: int
    ) -> None:
        rules, bids, won = view.rules, table.bids, view.tricks_won
        team, self.left = rules.team_of(seat), rules.hand_size - len(view.tricks)
        self._worth = worth_of(stakes_of(view, seat, table))
        #: The seats whose nil can still be made.
        self.nils = [each for each, bid in enumerate(bids) if rules.is_nil(bid) and not won[each]]

        # A team's tricks are all put down to one seat, its taker, which leaves few endings.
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
        mean, self._rivals = shares.pop(self._taker), shares

        ours = sum(expected.doubts[each] for each in rules.teams[team])
        spread = weights.SPREAD * sqrt(ours * (1 - ours / sum(expected.doubts)))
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
            effort = weights.EFFORT * (tricks <= need)
            effort -= weights.RESISTANCE * (tricks > self.left - their_need)
            return logistic((mean - tricks + 0.5) / spread + effort)

        #: By number, the chance that the team takes at least so many more tricks, live nils apart.
        self.at_least = [at_least(tricks) for tricks in range(self.left + 2)]

    def worth(self, nils: Mapping[int, float]) -> float:
        """Give the chance of winning the game, from the chance that each nil is made."""
        exactly = enumerate(more - fewer for more, fewer in pairwise(self.at_least))
        likely = {tricks: chance for tricks, chance in exactly if chance > NEGLIGIBLE}
        worths = self.worths(likely, nils)
        return sum(likely[tricks] * worths[tricks] for tricks in likely) / sum(likely.values())

    def worths(self, counts: Iterable[int], nils: Mapping[int, float]) -> dict[int, float]:
        """Give the same chance if the team takes each of these numbers of tricks."""
        fates = _fates(nils)
        return {
            tricks: sum(
                chance * self._worth(self._ending(tricks, failed)) for failed, chance in fates
            )
            for tricks in counts
        }

    def _ending(self, tricks: int, failed: list[int]) -> tuple[int, ...]:
        """Give each seat's tricks if the team takes so many more, and each failed nil takes one."""
        won, theirs, claimed = [*self._won], self.left - tricks, sum(self._rivals.values())
        won[self._taker] += tricks
        *others, last = self._rivals
        for rival in others:
            taken = round(theirs * self._rivals[rival] / claimed) if claimed > 0 else 0
            won[rival] += (taken := min(taken, theirs))
            theirs, claimed = theirs - taken, claimed - self._rivals[rival]
        won[last] += theirs
        for nil in () if self._is_sweep else failed:
            losers = (s for s in (*self._rivals, self._taker) if won[s] > self._won[s])
            if not won[nil] and (loser := next(losers, None)) is not None:
                won[loser] -= 1
                won[nil] = 1
        return tuple(won)


def _fates(nils: Mapping[int, float]) -> list[tuple[list[int], float]]:
    """List each set of nils that may fail together, with its chance."""
    fates: list[tuple[list[int], float]] = [([], 1.0)]
    for seat, made in nils.items():
        kept = [(failed, chance * made) for failed, chance in fates if made]
        fates = kept + [
            ([*failed, seat], chance * (1 - made)) for failed, chance in fates if made < 1
        ]
    return fates
