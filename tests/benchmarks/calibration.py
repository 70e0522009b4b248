"""Do the advice's chances mean what they say? `python -m tests.benchmarks.calibration`.

Four of one bot play whole games. At two moments of each round, drawn at random, the chance that
`advise` gives to the action taken is noted, and then whether that team won. The target is that
each band is won within 5 points of its mean chance.
"""

import argparse
from collections import defaultdict
from itertools import pairwise
from math import sqrt
from random import Random

from spades import presets, view
from spades._core.runner import game_states
from spades.analysis import advise
from spades.bots import HeuristicBot, SearchBot

BOTS = {"heuristic": HeuristicBot(), "search": SearchBot(effort=60)}
BANDS, MOMENTS, EFFORT, ROUND_LIMIT = 10, 2, 60, 100


def forecasts(bot, rules, seed, effort):
    """Play a game, and give chances from each round, with whether each came true."""
    states, rng = list(game_states([bot] * rules.players, rules, seed, ROUND_LIMIT)), Random(seed)
    turns = defaultdict(list)
    for before, after in pairwise(states):
        if before.to_act is not None:
            turns[before.round_number].append((before, after))
    for before, after in (each for moves in turns.values() for each in rng.sample(moves, MOMENTS)):
        seat, action = after.history[-1]
        advice = advise(view(before, seat), effort=effort, seed=seed)
        chance = next(each.win_chance for each in advice if each.action == action)
        yield chance, states[-1].winner == rules.team_of(seat)


def describe(band, games):
    """`games` lists each game's forecasts in the band. They are alike, so errors go by game."""
    chances, wins = zip(*(each for game in games for each in game), strict=True)
    called, won = sum(chances) / len(chances), sum(wins) / len(wins)
    misses = [sum(win - chance - (won - called) for chance, win in game) for game in games]
    error = sqrt(sum(miss**2 for miss in misses)) / len(wins)
    return (
        f"{band / BANDS:4.0%} to {(band + 1) / BANDS:4.0%}: {len(wins):5} positions, called "
        f"{called:5.1%}, won {won:5.1%}, off by {100 * (won - called):+.1f} ± {100 * error:.1f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", choices=BOTS, default="heuristic")
    parser.add_argument("--rules", nargs="+", default=["BASIC", "STANDARD"])
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--effort", type=int, default=EFFORT, help="of the advice")
    parser.add_argument("--seed", default="report")
    options = parser.parse_args()
    for name in options.rules:
        bands = defaultdict(lambda: defaultdict(list))
        for game in range(options.games):
            setting = BOTS[options.bot], presets.get(name), f"{options.seed}/{game}"
            for chance, has_won in forecasts(*setting, options.effort):
                bands[min(int(BANDS * chance), BANDS - 1)][game].append((chance, has_won))
        print(f"\n{name}, {options.games} games of {options.bot}")
        for band, games in sorted(bands.items()):
            print(describe(band, games.values()), flush=True)


if __name__ == "__main__":
    main()
