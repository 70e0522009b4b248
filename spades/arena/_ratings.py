"""Ratings on the Elo scale, fitted to all of a league's games at once."""

from collections import defaultdict
from collections.abc import Mapping
from math import isclose, log10
from statistics import fmean

from spades.arena._tally import Result

_MEAN_RATING = 1500
# A lead of this many points means odds of ten to one.
_TENFOLD = 400


def elo_ratings(results: Mapping[tuple[str, str], Result]) -> dict[str, float]:
    """Rate the bots, best first, so that each is expected to win as many games as it did.

    This is the Bradley-Terry model, solved by Zermelo's iteration. One drawn game is added to
    each match, or a bot that won or lost every game would have no finite rating.
    """
    wins: dict[str, float] = defaultdict(float)
    games: dict[str, dict[str, int]] = defaultdict(dict)
    for (a, b), result in results.items():
        wins[a] += result.wins + (result.draws + 1) / 2
        wins[b] += result.losses + (result.draws + 1) / 2
        games[a][b] = games[b][a] = result.games + 1

    strength = dict.fromkeys(wins, 1.0)
    while True:
        last = strength
        strength = {
            a: wins[a] / sum(games[a][b] / (last[a] + last[b]) for b in games[a]) for a in wins
        }
        if all(isclose(strength[name], last[name], rel_tol=1e-12) for name in wins):
            break

    points = {name: _TENFOLD * log10(strength[name]) for name in wins}
    shift = _MEAN_RATING - fmean(points.values())
    best_first = sorted(points, key=points.__getitem__, reverse=True)
    return {name: points[name] + shift for name in best_first}
