"""The bots against their targets: `python -m tests.benchmarks.strength [MATCH ...]`.

Each match is played under `BASIC` and `STANDARD`. `released` is the `HeuristicBot` of 1.1.0,
`mixed` is today's with that one as its partner, and `nonil` forbids a bid of 0. A bot's time is
CPU time, over the moves that were not forced. Three more checks are no matches:

- `tournament` counts the contracts that `HeuristicBot` makes under `TOURNAMENT`;
- `chances` compares `win_chances` with the games that `HeuristicBot` wins against itself;
- `blunders` counts each kind of blunder, for today's bot and the released one.

The matches of `SearchBot` take over an hour of CPU time in all.
"""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from math import sqrt
from statistics import mean

from spades import arena, presets
from spades.bots import HeuristicBot, RandomBot, SearchBot
from tests.benchmarks.plain import careful_bot, plain_bot
from tests.benchmarks.released import Released, Timed
from tests.bots.blunders import blunders, positions
from tests.fitting.chances import chances_in, finished_games

BOTS = {
    "random": RandomBot,
    "plain": lambda: plain_bot,
    "careful": lambda: careful_bot,
    "heuristic": lambda: Timed(HeuristicBot()),
    "search": lambda: Timed(SearchBot()),
    "released": lambda: Released("HeuristicBot"),
    "mixed": lambda: (HeuristicBot(), Released("HeuristicBot")),
}
# The games of each match, and what the first bot should achieve.
MATCHES = {
    "heuristic-heuristic": (600, "80% of contracts and 70% of nils"),
    "heuristic-random": (400, "99% of games"),
    "heuristic-plain": (400, "65% of games"),
    "heuristic-careful": (400, "65% of games"),
    "heuristic-released": (1000, "a margin of 0"),
    "heuristic-released-nonil": (1000, "a margin of 0"),
    "mixed-released": (1000, "a margin of 0"),
    "search-plain": (100, "80% of games"),
    "search-careful": (100, "80% of games"),
    "search-heuristic": (200, "65% of games"),
}


def report_match(name, rules, games, seed, executor):
    first, second, *variant = name.split("-")
    if variant:
        rules = rules.replace(zero_bid="forbidden", blind_nil=False, exchange=False)
    (usual_games, target), a, b = MATCHES[name], BOTS[first](), BOTS[second]()
    print(arena.match(a, b, rules, games=games or usual_games, seed=seed, executor=executor))
    print(f"target: {target}")
    for side, bot in ("a", a), ("b", b):
        if isinstance(bot, Timed) and bot.moves:
            print(f"{side} takes {bot}")


def report_tournament(games, seed):
    made = {False: [], True: []}
    for end in finished_games(presets.TOURNAMENT, games, seed):
        for each in end.rounds:
            for team, (seat, _) in enumerate(end.rules.teams):
                made[each.bids[seat].blind].append(each.made[team])
    seen, blind = made.values()
    print(
        f"made {mean(seen):.1%} of {len(seen)} contracts that were not blind (target: 80%), "
        f"and {sum(blind)} of {len(blind)} that were"
    )


def report_chances(rules, games, seed):
    """By the favourite's chance, print how often it won. The error is counted by whole games."""
    given, surprises = defaultdict(list), defaultdict(lambda: defaultdict(float))
    for game, end in enumerate(finished_games(rules, games, seed)):
        for chances in chances_in(end):
            band = min(int(10 * (best := max(chances))), 9)
            given[band].append(best)
            surprises[band][game] += (chances.index(best) == end.winner) - best
    for band, chances in sorted(given.items()):
        won = mean(chances) + sum(surprises[band].values()) / len(chances)
        error = sqrt(sum(each**2 for each in surprises[band].values())) / len(chances)
        print(f"{len(chances):5} standings: given {mean(chances):.1%}, won {won:.1%} ± {error:.1%}")


def report_blunders(rounds, seed):
    found = blunders([HeuristicBot(), Released("HeuristicBot")], positions(rounds, seed), 400)
    for kind, rows in found.items():
        today, released = map(sum, zip(*rows, strict=True))
        print(f"{kind}: {today} in {len(rows)} positions, and {released} for the released bot")


def main():
    names = [*MATCHES, "tournament", "chances", "blunders"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", help=f"any of {', '.join(names)}; by default, all")
    parser.add_argument("--rules", nargs="+", default=["BASIC", "STANDARD"])
    parser.add_argument("--games", type=int, help="for blunders, rounds")
    parser.add_argument("--seed", default="report")
    parser.add_argument("--processes", type=int, help="play on a pool, which leaves out the times")
    options = parser.parse_args()
    if unknown := [name for name in options.matches if name not in names]:
        parser.error(f"no such match: {', '.join(unknown)}")
    games, seed = options.games, options.seed
    with ProcessPoolExecutor(options.processes) if options.processes else nullcontext() as pool:
        for name in options.matches or names:
            for preset in options.rules if name not in ("tournament", "blunders") else [""]:
                print(f"\n{name} {preset}", flush=True)
                if name == "tournament":
                    report_tournament(games or 100, seed)
                elif name == "blunders":
                    report_blunders(games or 6000, seed)
                elif name == "chances":
                    report_chances(presets.get(preset), games or 400, seed)
                else:
                    report_match(name, presets.get(preset), games, seed, pool)


if __name__ == "__main__":
    main()
