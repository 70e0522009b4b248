"""The statistics of a search: how each choice has done, and which may yet be the best."""

from math import sqrt
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from spades.bots._search.simulation import Ints

Floats: TypeAlias = NDArray[np.float64]
Indexes: TypeAlias = NDArray[np.intp]

#: The columns of a result: the chance of winning the game, the team's points, the growth of its
#: lead, whether it made its contract and all of its nils, the tricks that it bid (a nil counts as
#: a whole hand), whether it won by going out, and whether the game goes on.
CHANCE, POINTS, GAIN, MADE, NILS_MADE, TRICKS_BID, WENT_OUT, GOES_ON = range(8)
# Two more compare choices: the utility that the search maximizes, and the part of it that comes
# from deals in which the game goes on.
_UTILITY, _LATER_UTILITY, _COLUMNS = range(8, 11)

# What a point of lead adds to the chance of winning, so that where chances are nearly level,
# points decide. Where the game ends they only break a tie, and never hold back a team's last try.
_POINT_UTILITY, _POINTS_TIE_BREAK = 3e-4, 5e-5
# What each trick that a team bids beyond its need takes from a win by going out.
_NEEDLESS_TRICK = 3e-3
# The most that a point of the policy's score may count for, in the chance of winning.
_MOST_POINT_UTILITY = 2e-3
# Successive deals of the chain are correlated: so many are worth one independent deal.
_AUTOCORRELATION_TIME = 1.5
# A choice is dropped once it trails by so many standard errors.
_Z_SCORE = 2.2
# The points that some rare deal, which no batch has met yet, might make up.
_RARE_SWING = 150
# Divided by the root of the effort, the points that are not worth more searching.
_TOLERANCE = 160
# The least weight of the policy's scores, which is then enough to break a tie.
_LEAST_PRIOR_WEIGHT = 0.02
# The typical error of the policy's score for a bid and for a card, in points.
_BID_ERROR, _CARD_ERROR = 10.0, 3.0
# Real players may not answer an unusual bid as the rollouts do. So while the game goes on, the
# policy's bid keeps a head start of up to this share of that error, however many deals there are.
_HEAD_START = 0.5
# What is taken from the policy's score for a card that gives up a nil.
_BROKEN_NIL = 500


class Results:
    """Running sums of the choices' results. Two are compared on the deals that both have had."""

    def __init__(self, prior: Floats, is_card: bool, penalties: Floats, breaks_nil: Floats) -> None:
        """Start from the policy's scores and any penalties, both in points.

        `breaks_nil` is 1 for each choice that gives up a nil of the seat's own team.
        """
        self._prior = prior - _BROKEN_NIL * breaks_nil
        self._error = _CARD_ERROR if is_card else _BID_ERROR
        self._head_start = 0 if is_card else _HEAD_START
        self._penalties, self._breaks_nil = penalties, breaks_nil
        # For each pair of choices: the deals that they shared, and the sums over those of the
        # differences and of their squares. An extra choice, the last, has 0 for every result.
        size = len(prior) + 1
        self._shared = np.zeros((size, size), int)
        self._sums, self._squares = np.zeros((2, size, size, _COLUMNS))

    @property
    def deals(self) -> Ints:
        """How many deals each choice has had."""
        return self._shared[:-1, -1]

    def by_prior(self) -> Indexes:
        """Give the choices in the order in which the policy would take them."""
        return np.argsort(self._penalties - self._prior, kind="stable")

    def add(self, choices: Indexes, results: Floats) -> None:
        """Add results, by choice, deal and column."""
        table = np.zeros((_COLUMNS, len(choices) + 1, results.shape[1]))
        table[:_UTILITY, :-1] = results.transpose(2, 0, 1)
        gaps, pairs = table[:, :, None] - table[:, None], np.ix_([*choices, -1], [*choices, -1])
        gaps[GOES_ON] = table[GOES_ON, :, None] * table[GOES_ON]
        point = np.where(gaps[GOES_ON], _POINT_UTILITY, _POINTS_TIE_BREAK)
        needless = table[WENT_OUT, :, None] * table[WENT_OUT] * gaps[TRICKS_BID]
        gaps[_UTILITY] = gaps[CHANCE] + point * gaps[GAIN] - _NEEDLESS_TRICK * needless
        gaps[_LATER_UTILITY] = gaps[_UTILITY] * gaps[GOES_ON]
        self._shared[pairs] += results.shape[1]
        self._sums[pairs] += gaps.sum(axis=-1).transpose(1, 2, 0)
        self._squares[pairs] += (gaps**2).sum(axis=-1).transpose(1, 2, 0)

    def differences(self, other: int = -1) -> tuple[Floats, Floats]:
        """Give each choice's mean results, less another's if given, and their standard errors.

        Under `GOES_ON` is the share of deals in which the game goes on after both.
        """
        shared = self._shared[:-1, other, None]
        means = self._sums[:-1, other] / shared
        variances = np.maximum(self._squares[:-1, other] / shared - means**2, 0)
        return means, np.sqrt(_AUTOCORRELATION_TIME * variances / np.maximum(shared - 1, 1))

    def estimates(self, best: int) -> tuple[Floats, Floats]:
        """Give each choice's results and their standard errors, if all shared deals with `best`.

        A choice is measured from the best wherever that cancels some of the luck of the deal.
        """
        (means, errors), (gaps, gap_errors) = self.differences(), self.differences(best)
        is_paired, paired_errors = gap_errors <= errors, np.hypot(errors[best], gap_errors)
        means = np.where(is_paired, means[best] + gaps, means)
        return means, np.where(is_paired, paired_errors, errors)

    def ratings(self, other: int) -> tuple[Floats, Floats]:
        """Give the points by which each choice beats another, and the standard errors.

        The results are shrunk toward the policy's scores, and more so the noisier they are.
        """
        # The utility of a point is read from how the choices differ, in utility and in points.
        squares = self._squares[:-1, other].sum(axis=0)
        point = sqrt(squares[_UTILITY] / max(squares[GAIN], 1))
        point = min(max(point, _POINTS_TIE_BREAK), _MOST_POINT_UTILITY)
        (means, errors), deals = self.differences(other), self._shared[:-1, other]
        # No partner forgives a nil that is given up, unless that wins or saves the game at once.
        breaks_nil = self._breaks_nil - self._breaks_nil[other]
        disowned = breaks_nil * np.maximum(breaks_nil * means[:, _LATER_UTILITY], 0)
        found, errors = (means[:, _UTILITY] - disowned) / point, errors[:, _UTILITY] / point
        prior = self._prior - self._prior[other]
        # A few deals that agree show no spread, and are little evidence all the same.
        noise = errors**2 + (_RARE_SWING**2 + found**2) / deals**2
        # Results that are far from the policy's scores show that it misjudges this position.
        variances = np.maximum(self._error**2, (found - prior) ** 2 - _Z_SCORE**2 * noise)
        weight = np.maximum(noise / (noise + variances), _LEAST_PRIOR_WEIGHT)
        ratings = (1 - weight) * found + weight * prior - self._penalties + self._penalties[other]
        head_start = self._head_start * prior.clip(-self._error, self._error)
        return ratings + means[:, GOES_ON] * head_start, errors

    def contenders(self, racing: Indexes, effort: int) -> Indexes:
        """Give the leader, and after it the choices that may yet be better by enough to matter.

        The first of `racing` has led so far, and the others must show that they beat it.
        """
        leader = racing[self.ratings(racing[0])[0][racing].argmax()]
        ratings, errors = self.ratings(leader)
        upper_bounds = ratings + _Z_SCORE * errors + _RARE_SWING / self.deals[leader]
        may_win = upper_bounds > _TOLERANCE / sqrt(effort)
        return np.array([leader, *(each for each in racing if each != leader and may_win[each])])
