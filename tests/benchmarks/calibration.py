"""Do the advice's chances mean what they say? `python -m tests.benchmarks.calibration`.

Four of one bot play whole games. At two moments of each round, drawn at random, the chances that
`advise` gives to the action taken are noted, and then whether each came true. The target is that
each band comes true within 5 points of its mean chance.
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
BANDS = {"win_chance": 10, "make_chance": 5, "nil_chance": 5}
MOMENTS, EFFORT, ROUND_LIMIT = 2, 60, 100


def forecasts(bot, rules, seed, effort):
    """Play a game, and give chances from each round: the name, the chance, and if it came true."""
    states, rng = list(game_states([bot] * rules.players, rules, seed, ROUND_LIMIT)), Random(seed)
    turns, end = defaultdict(list), states[-1]
    for before, after in pairwise(states):
        if before.to_act is not None:
            turns[before.round_number].append((before, after))
    for played, moves in zip(end.rounds, turns.values(), strict=True):
        for before, after in rng.sample(moves, MOMENTS):
            seat, action = after.history[-1]
            advice = advise(view(before, seat), effort=effort, seed=seed)
            chosen, team = next(a for a in advice if a.action == action), rules.team_of(seat)
            nils = [each for each in rules.teams[team] if rules.is_nil(played.bids[each])]
            nils_made = not any(played.tricks_won[each] for each in nils)
            results = end.winner == team, played.made[team], nils_made
            for name, came_true in zip(BANDS, results, strict=True):
                if (chance := getattr(chosen, name)) is not None:
                    yield name, chance, came_true


def describe(name, band, games):
    """`games` lists each game's forecasts in the band. They are alike, so errors go by game."""
    chances, wins = zip(*(each for game in games for each in game), strict=True)
    called, won = sum(chances) / len(chances), sum(wins) / len(wins)
    misses = [sum(win - chance - (won - called) for chance, win in game) for game in games]
    error = sqrt(sum(miss**2 for miss in misses)) / len(wins)
    return (
        f"{name:11} {band / BANDS[name]:4.0%} to {(band + 1) / BANDS[name]:4.0%}: {len(wins):5} "
        f"positions, called {called:5.1%}, came true {won:5.1%}, "
        f"off by {100 * (won - called):+.1f} ± {100 * error:.1f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", choices=BOTS, default="heuristic")
    parser.add_argument("--rules", nargs="+", default=["BASIC", "STANDARD"])
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--effort", type=int, default=EFFORT, help="of the advice")
    parser.add_argument("--seed", default="report")
    options = parser.parse_args()
    for rules in options.rules:
        bands = defaultdict(lambda: defaultdict(list))
        for game in range(options.games):
            setting = BOTS[options.bot], presets.get(rules), f"{options.seed}/{game}"
            for name, chance, came_true in forecasts(*setting, options.effort):
                band = min(int(BANDS[name] * chance), BANDS[name] - 1)
                bands[name, band][game].append((chance, came_true))
        print(f"\n{rules}, {options.games} games of {options.bot}")
        for (name, band), games in sorted(bands.items()):
            print(describe(name, band, games.values()), flush=True)


if __name__ == "__main__":
    main()
