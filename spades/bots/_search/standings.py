"""How the choices of a search compare, given their results so far and the policy's opinion."""

from collections.abc import Sequence
from math import sqrt
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Numbers: TypeAlias = NDArray[np.float64]
Places: TypeAlias = NDArray[np.intp]

#: The columns of a result: the chance of winning the game, the team's points, and its gain.
CHANCE, POINTS, GAIN = range(3)
# What a point counts for in itself, so that a game that is won or lost is still played well.
_POINT = 1e-5
# The most that a point of opinion may count for, in the chance of winning.
_DEAREST_POINT = 2e-3
# Neighbouring deals of a walk are alike: it takes so many to be worth an independent one.
_ALIKE = 1.5
# A choice is dropped once it trails by so many standard errors.
_CLEARLY = 2.2
# The points that some rare deal, which no batch has met yet, might make up.
_SURPRISE = 150
# Divided by the root of the effort, the points that are not worth searching on for.
_TRIFLE = 160
# The least weight of the policy's opinion, which is then enough to break a tie.
_LEAST_TRUST = 0.02


class Standings:
    """Sums of the choices' results. Two choices are compared on the deals that both have had."""

    def __init__(self, merits: Sequence[float], doubt: float, charges: Sequence[float]) -> None:
        """Start from the policy's merits, their likely error, and any charges, all in points."""
        self._merits, self._doubt, self._charges = np.array(merits), doubt, np.array(charges)
        size = len(merits)
        # For each pair: the deals that they shared, and the sums over those of the differences
        # and of their squares. The last column is the worth, and the last choice is a blank one.
        self._shared = np.zeros((size + 1, size + 1), int)
        self._sums, self._squares = np.zeros((2, size + 1, size + 1, 4))

    @property
    def deals(self) -> NDArray[np.int64]:
        """How many deals each choice has had."""
        return self._shared[:-1, -1]

    def add(self, places: Places, results: Numbers) -> None:
        """Enter results, by choice, deal and column."""
        table = np.zeros((4, len(places) + 1, results.shape[1]))
        table[:3, :-1] = results.transpose(2, 0, 1)
        table[-1] = table[CHANCE] + _POINT * table[GAIN]
        gaps, pairs = table[:, :, None] - table[:, None], np.ix_([*places, -1], [*places, -1])
        self._shared[pairs] += results.shape[1]
        self._sums[pairs] += gaps.sum(axis=-1).transpose(1, 2, 0)
        self._squares[pairs] += (gaps**2).sum(axis=-1).transpose(1, 2, 0)

    def gaps(self, other: int = -1) -> tuple[Numbers, Numbers]:
        """Give each choice's mean results, less another's if one is named, and their variances."""
        shared = self._shared[:-1, other, None]
        means = self._sums[:-1, other] / shared
        return means, np.maximum(self._squares[:-1, other] / shared - means**2, 0)

    def errors(self, other: int = -1) -> Numbers:
        """Give the standard errors of those means."""
        spare = np.maximum(self._shared[:-1, other, None] - 1, 1)
        errors: Numbers = np.sqrt(_ALIKE * self.gaps(other)[1] / spare)
        return errors

    def estimates(self, best: int) -> tuple[Numbers, Numbers]:
        """Give each choice's results and their standard errors, if all shared deals with `best`.

        A choice is measured from the best wherever that cancels some of the luck of the deal.
        """
        (own, _), errors, apart = self.gaps(), self.errors(), self.errors(best)
        is_alike, from_best = apart <= errors, own[best] + self.gaps(best)[0]
        from_best_errors = np.hypot(errors[best], apart)
        return np.where(is_alike, from_best, own), np.where(is_alike, from_best_errors, errors)

    def ratings(self, other: int) -> tuple[Numbers, Numbers]:
        """Give the points by which each choice beats another, and the standard errors.

        The less sure the results, the more the policy's opinion counts.
        """
        # The worth of a point is read from how the choices differ, in worth and in points.
        squares = self._squares[:-1, other].sum(axis=0)
        point = min(max(sqrt(squares[-1] / max(squares[GAIN], 1)), _POINT), _DEAREST_POINT)
        found, errors = self.gaps(other)[0][:, -1] / point, self.errors(other)[:, -1] / point
        expected = self._merits - self._merits[other]
        # Results that the policy's opinion cannot explain show that it is out of its depth.
        doubts = np.maximum(self._doubt**2, (found - expected) ** 2 - (_CLEARLY * errors) ** 2)
        trust = np.maximum(errors**2 / (errors**2 + doubts), _LEAST_TRUST)
        ratings = (1 - trust) * found + trust * expected
        return ratings - self._charges + self._charges[other], errors

    def contenders(self, racing: Places, effort: int) -> Places:
        """Give the leader, and after it the choices that may yet be better by enough to matter."""
        first = racing[self.gaps()[0][racing, -1].argmax()]
        leader = racing[self.ratings(first)[0][racing].argmax()]
        ratings, errors = self.ratings(leader)
        hope = ratings + _CLEARLY * errors + _SURPRISE / self.deals[leader]
        others = [each for each in racing if each != leader and hope[each] > _TRIFLE / sqrt(effort)]
        return np.array([leader, *others])
