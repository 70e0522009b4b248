"""The library's score for each ending of a round. It is remembered, since a bid asks for dozens."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from spades import Bid, Rules, Score, game_winner, score_round

#: The library takes no greater score, though a game for vast stakes can reach one.
MOST_POINTS = 2**63 - 1


class Ended(NamedTuple):
    """How a round leaves the teams."""

    gains: list[int]
    scores: list[Score]
    winner: int | None


class Scorer(NamedTuple):
    """A round in which all have bid, ready to be scored for any tricks."""

    rules: Rules
    bids: tuple[Bid | None, ...]
    contracts: tuple[int | None, ...]
    scores: tuple[Score, ...]
    dealer: int
    number: int

    def ended(self, tricks: tuple[int, ...]) -> Ended:
        """Score the round as if the seats took these tricks."""
        rules, ledger = self.rules, _ledger(self.rules)
        taken = [sum([tricks[seat] for seat in seats]) for seats in rules.teams]
        cases = [self._case(team, total, tricks) for team, total in enumerate(taken)]
        # A Boston can end the game in a way that the standings do not show.
        if rules.hand_size not in taken and all(case in ledger for case in cases):
            gains, scores = [], []
            for case, before in zip(cases, self.scores, strict=True):
                gain, after = ledger[case]
                gains.append(gain)
                scores.append(_with_points(after, before.points + gain))
            return Ended(gains, scores, game_winner(rules, scores, self.number))
        start = [_with_points(score, score.points) for score in self.scores]
        played = score_round(
            rules, self.bids, tricks, start, dealer=self.dealer, round_number=self.number
        )
        gains = [items.total for items in played.items]
        ledger.update(zip(cases, zip(gains, played.scores, strict=True), strict=True))
        return Ended(gains, [_with_points(s, s.points) for s in played.scores], played.winner)

    def _case(self, team: int, taken: int, tricks: tuple[int, ...]) -> Hashable:
        """Give all that a team's gain depends on: the other teams have no part in it."""
        score = self.scores[team]
        unusual = [
            (bid.tricks, bid.blind, tricks[seat])
            for seat in self.rules.teams[team]
            if (bid := self.bids[seat]) and (bid.blind or not bid.tricks)
        ]
        return self.contracts[team], taken, score.bags, score.sets, score.set_streak, *unusual


@lru_cache(maxsize=8)
def _ledger(rules: Rules) -> dict[Hashable, tuple[int, Score]]:
    """Give the gain and the new standing of each case that has been scored under these rules."""
    return {}


def _with_points(score: Score, points: int) -> Score:
    points = max(-MOST_POINTS, min(points, MOST_POINTS))
    return Score(points, score.bags, score.sets, score.set_streak)
